/* A gauge runs batches of inputs, and counts how often each takes each edge of the program.
 *
 * It uses the target's runners, which for C are native. Where there are none, or they are not worth
 * building, the interpreter runs the inputs, and each line stands for an edge. Either way the
 * counts are the same on every machine, and the work is charged to the context as effort. */
#ifndef PW_WORST_GAUGE_GAUGE_H
#define PW_WORST_GAUGE_GAUGE_H

#include "worst/core/context.h"

/* What one run counted. */
typedef struct pw_reading {
  pw_end end; /* PW_END_EFFORT if it passed the limit on work */
  uint64_t size;
  uint64_t work;  /* how long it took, in edges of native code */
  uint64_t total; /* the sum of its counts */
  pw_hit *hits;   /* in the order of their counters */
  size_t hit_count;
} pw_reading;

typedef struct pw_gauge {
  pw_worst_context *context;
  pw_budget budget; /* the caller may change it between batches */
  /* The interpreter's grows as lines are reached. */
  const pw_instrumentation *counted;
  bool counts_lines;
  size_t edges; /* of the program, but for auxiliary ones; 0 if it counts lines */
  uint64_t runs;

  /* Of the last batch. Their hits last until the next is run. */
  PW_VECTOR(pw_reading) readings;
  PW_VECTOR(pw_comparison) comparisons;

  struct pw_gauge_inside *inside;
} pw_gauge;

/* It must not move. If the target's runners cannot be built, that is a warning. */
void pw_gauge_open(pw_gauge *gauge, pw_worst_context *context, pw_budget budget);
void pw_gauge_close(pw_gauge *gauge);

/* Adds inputs with values to the next batch. */
void pw_gauge_add(pw_gauge *gauge, const pw_inputs *inputs);
/* Runs what has been added, each within this much work, and gives each a reading. Those that the
 * budget leaves no time for end as PW_END_TIME. Runs that fail are noted in the context's ledger,
 * unless they are larger than the size asked for. With `compares`, the first run's failed
 * comparisons are kept. */
void pw_gauge_run(pw_gauge *gauge, uint64_t most_work, bool compares);
bool pw_gauge_may_go_on(pw_gauge *gauge);

static inline const pw_counted_edge *pw_gauge_edge(const pw_gauge *gauge, uint32_t counter) {
  return &gauge->counted->edges.items[gauge->counted->counters.items[counter]];
}

/* Such an edge's count is a set of bits, which says how far a comparison got. */
static inline bool pw_edge_is_mark(const pw_counted_edge *edge) {
  return edge->is_auxiliary && edge->role == PW_EDGE_PLAIN;
}

/* One counter's count. */
uint32_t pw_reading_count(const pw_reading *reading, uint32_t counter);
/* A copy, whose hits the caller frees. */
pw_reading pw_reading_copy(const pw_reading *reading);

#endif
