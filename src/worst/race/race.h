/* Races recipes in the interpreter, at sizes that double up to the one asked for or as far as is
 * cheap. No method is trusted alone, and the same runs give each recipe its curve of costs. */
#ifndef PW_WORST_RACE_RACE_H
#define PW_WORST_RACE_RACE_H

#include "worst/core/recipe.h"

typedef struct pw_candidate {
  pw_recipe *recipe;
  pw_cost_points curve;
  uint64_t effort;        /* of the last run on the curve */
  double make_seconds[2]; /* to make that run's input, and the one before */
  /* Its share of the leader's cost, at the largest size up to the one asked for at which it ran; or
   * negative if it failed there. */
  double score;
  uint64_t size, cost; /* that size, and its cost or a lower bound on it */
  pw_error why;        /* it failed */
  pw_answer answer;    /* what the solver said then */
  bool cut_off;        /* its run at that size was too long to finish */
  bool retired,
      is_slow; /* it has left the race; it has left because its inputs take long to make */
  const struct pw_candidate
      *twin; /* during the race: one that costs the same, and runs in its place */

  /* After the race. */
  bool was_scaled, fell; /* its input of the size asked for was tried; and did not stand */
  bool was_hurried;      /* it fell when it had only been given a short try */
  pw_cost_points real;   /* what the real runtime has measured */
  double real_seconds;   /* of the largest of those runs */
  uint64_t unfinished;   /* the least size whose real run was cut off, or 0 */
} pw_candidate;

typedef PW_VECTOR(pw_candidate) pw_candidates;

/* Gives one candidate for each recipe, best first. Among equals, what explains itself comes first.
 */
void pw_race_run(pw_worst_context *context, const pw_recipes *recipes, pw_candidates *candidates);
/* The interpreter's cost for one more input of the candidate's, or PW_NO_COST. */
uint64_t pw_candidate_interpret(pw_worst_context *context, pw_candidate *candidate, uint64_t size,
                                pw_budget budget);
/* Records what was left out, if a run of the candidate's input of this size did not return. */
void pw_candidate_note(const pw_worst_context *context, const pw_candidate *candidate,
                       uint64_t size, const pw_outcome *outcome);
/* The cost at a size, if the candidate grows on as it did in the race; negative if unknown. */
double pw_candidate_forecast(const pw_candidate *candidate, uint64_t size);
/* The effort that the candidate's input of a size would take to run; negative if unknown. */
double pw_candidate_effort(const pw_candidate *candidate, uint64_t size);
/* About how long its input of the size asked for will take to make. */
double pw_candidate_seconds(const pw_worst_context *context, const pw_candidate *candidate);
void pw_candidates_free(pw_candidates *candidates);

#endif
