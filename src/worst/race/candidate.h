/* A candidate is a recipe in the race, with all that has been measured of it. */
#ifndef PW_WORST_RACE_CANDIDATE_H
#define PW_WORST_RACE_CANDIDATE_H

#include "worst/core/recipe.h"

/* What the real runtime has measured. */
typedef struct pw_real_runs {
  pw_cost_points costs;
  uint64_t unfinished; /* the least size whose run was cut off, or 0 */
  double seconds;      /* of the largest run that finished; only to explain a cut-off */
} pw_real_runs;

/* What came of making and verifying a candidate's input of the size asked for. */
typedef enum pw_final_state {
  PW_FINAL_UNTRIED,
  PW_FINAL_PASSED,
  PW_FINAL_FAILED,
  PW_FINAL_POSTPONED /* it had only a short try, which was not enough */
} pw_final_state;

typedef struct pw_candidate {
  const pw_recipe *recipe;
  pw_cost_points curve;    /* the interpreter's costs */
  uint64_t steps;          /* that the interpreter took for the last of those */
  double making_effort[2]; /* for that input, and for the one before */
  bool is_slow;            /* it left the race because its inputs take too much effort to make */

  /* Its share of the leader's cost, at the largest size up to the one asked for at which it ran; or
   * negative if it failed there. */
  double score;
  uint64_t size, cost; /* that size, and its cost or a lower bound on it */
  bool was_cut_off;    /* its run at that size was too long to finish */
  pw_make_failure failure;

  pw_real_runs real;
  pw_final_state final;
} pw_candidate;

typedef PW_VECTOR(pw_candidate) pw_candidates;

/* Whether it was tried at the size asked for, and gave no input. */
static inline bool pw_candidate_is_set_aside(const pw_candidate *candidate) {
  return candidate->final == PW_FINAL_FAILED || candidate->final == PW_FINAL_POSTPONED;
}

/* Whether it may be the answer, by the --method asked for. */
bool pw_candidate_is_allowed(const pw_worst_context *context, const pw_candidate *candidate);
/* Records what was left out, if a run of the candidate's input of this size did not return. */
void pw_candidate_note(const pw_worst_context *context, const pw_candidate *candidate,
                       uint64_t size, const pw_outcome *outcome);

/* The cost at a size, if the candidate grows on as it did in the race; negative if unknown. */
double pw_candidate_forecast(const pw_candidate *candidate, uint64_t size);
/* Likewise, the steps that its input of that size would take to run. */
double pw_candidate_forecast_steps(const pw_candidate *candidate, uint64_t size);
/* The effort that its input of that size would take to make; 0 if the race has made one as large.
 */
double pw_candidate_forecast_making(const pw_candidate *candidate, uint64_t size);

void pw_candidates_free(pw_candidates *candidates);

#endif
