/* What `worst` finds. A result owns all that is in it but the names of inputs and files, which are
 * the target's, and those of methods. */
#ifndef PW_WORST_CORE_RESULT_H
#define PW_WORST_CORE_RESULT_H

#include "base/finding.h"
#include "base/text.h"
#include "explore/target/target.h"
#include "solve/solver.h"
#include "worst/growth/class.h"
#include "worst/growth/points.h"

#include <jansson.h>

/* How long an input takes in a build like the user's own. It is only shown, never judged. */
typedef struct pw_timed_run {
  uint64_t size;
  uint64_t bytes; /* of the input, if all that grows in it is text; else 0 */
  double seconds;
} pw_timed_run;

/* Zeroed is none. */
typedef struct pw_timing {
  size_t count;
  pw_timed_run runs[2]; /* the smaller first */
} pw_timing;

/* One slow input, and what is known of it. */
typedef struct pw_worst_answer {
  bool found;
  /* If no input was found. Growth and costs may still be known, from smaller sizes. */
  pw_error why_not;

  pw_inputs inputs;
  const char *method;   /* the name of the one that made it */
  const char *baseline; /* which one, if a baseline won; else NULL */
  bool proven; /* every path of the size asked for was run; else the cost is a lower bound */
  /* Whether real runs cost what the interpreter predicted. If they refute it, `growth` is from real
   * runs alone. */
  pw_verdict verdict;
  pw_growth growth;
  pw_cost_points curve; /* the sizes that the growth was fitted to */

  uint64_t measured;      /* on the real runtime, at the size asked for */
  uint64_t random;        /* likewise, of a random input */
  double predicted;       /* at the size asked for; negative if there is no prediction */
  uint64_t verified_size; /* 0 if no real run succeeded */
  uint64_t verified_cost, verified_random;
  pw_timing timing;

  size_t predicates;            /* templates of the generator, or sites of the policy */
  PW_VECTOR(char *) model_text; /* the generator or policy, one line at a time */
  const char *satisfiability;   /* "sat", "unsat" or "unknown"; NULL if nothing was solved */
  pw_text smt;                  /* the path condition that was solved, if wanted and there is one */

  uint64_t profile_size;
  uint64_t profile_total;
  pw_profile hottest; /* costliest first */
} pw_worst_answer;

/* A loop that grows faster than the limit. */
typedef struct pw_slow_loop {
  pw_place place;
  const char *function; /* the target's; may be NULL */
  pw_growth growth;     /* of its own turns */
  pw_cost_point turns;  /* at the largest size at which they were counted */
  /* Its input: 0 for the result's answer, or the position in `loop_answers` plus 1. */
  size_t answer;
} pw_slow_loop;

/* What the search for patterns has done. */
typedef struct pw_search_figures {
  uint64_t patterns, runs;
  size_t covered, edges; /* the second is 0 where lines stand for edges */
  bool counts_lines;
  double first_loop_seconds; /* from its start; 0 if it found none */
} pw_search_figures;

typedef struct pw_contender {
  const char *name; /* "generator", "policy", "sorted", "random"... */
  uint64_t cost;
} pw_contender;

typedef struct pw_worst_result {
  pw_worst_answer answer;
  PW_VECTOR(pw_worst_answer) others; /* the rest of the `top` inputs, costliest first */
  /* The answer breaks the limit on growth, at its hottest line. `kind` is NULL if it does not. */
  pw_finding violation;
  PW_VECTOR(pw_slow_loop) loops; /* costliest first */
  PW_VECTOR(pw_worst_answer) loop_answers;
  bool is_explained; /* the answer's own growth is that of some of those loops */
  pw_search_figures search;

  pw_cost_points samples; /* the small sizes that were explored */
  uint64_t race_size;
  PW_VECTOR(pw_contender) race; /* costliest first */
  json_t *learned;              /* what a later run needs to skip exploring; NULL if nothing */

  struct {
    double explore, model, predict, verify;
  } seconds;
  pw_solver_counts solver;
} pw_worst_result;

/* An answer with no input, and no cost known. */
pw_worst_answer pw_worst_empty_answer(uint64_t size);
void pw_worst_free_answer(pw_worst_answer *answer);
void pw_worst_free(pw_worst_result *result);

#endif
