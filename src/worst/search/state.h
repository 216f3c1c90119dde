/* What the parts of one search for patterns share. */
#ifndef PW_WORST_SEARCH_STATE_H
#define PW_WORST_SEARCH_STATE_H

#include "worst/core/effort.h"
#include "worst/search/material.h"
#include "worst/search/pool.h"
#include "worst/search/sizer.h"

/* A pattern that has been run at larger sizes, and may be proposed. */
typedef struct pw_lead {
  pw_pattern_set set;
  double forecast; /* the logarithm of its total at the size asked for */
  /* If a loop grows too fast on it: the culprit, and the least rung that shows it clearly. */
  pw_culprit culprit;
  uint64_t size, k, work;
} pw_lead;

typedef struct pw_pattern_search {
  pw_worst_context *context;
  pw_sizer sizer;
  pw_gauge gauge;
  pw_pool pool;
  pw_material material;
  double thrift;     /* below 1 where other methods are likely to win: scales what follows a find */
  bool is_direct;    /* patterns run at the size asked for, and nothing is extrapolated */
  uint64_t k;        /* otherwise they run with this many repetitions, and twice as many */
  uint64_t run_work; /* a pattern that takes more there is taken to be exponential */
  pw_map tried;      /* hashes of patterns */
  uint64_t patterns, patterns_at_news, effort_at_news;

  PW_VECTOR(pw_lead) loops;
  pw_lead costliest; /* of the other leads; its forecast is 0 if there is none */
  pw_known_culprits known;
  pw_culprits suspects;
  pw_map wasted; /* effort on ladders that led nowhere, by counter */
  uint64_t first_effort, probing_effort;
  size_t probe_at;
  uint64_t probe_size;
  double first_loop_time; /* on the budget's clock */
} pw_pattern_search;

/* It has found something new, and so waits longer for more. */
static inline void pw_note_news(pw_pattern_search *search) {
  search->patterns_at_news = search->patterns;
  search->effort_at_news = pw_effort_spent(search->context);
}

#endif
