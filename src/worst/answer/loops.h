/* Under a limit on growth, gives a result of its own to each loop that breaks it.
 *
 * The candidates are first surveyed on a gauge, which follows each suspect loop past the constants
 * that the program compares against. Those that still grow too fast then get a verified input. */
#ifndef PW_WORST_ANSWER_LOOPS_H
#define PW_WORST_ANSWER_LOOPS_H

#include "worst/answer/finalist.h"

typedef struct pw_surveyed_loop {
  pw_slow_loop loop;
  pw_cost_points curve; /* of its turns */
  double turn_cost;     /* about the least that one of them costs */
  pw_candidate *candidate;
} pw_surveyed_loop;

/* Zeroed is empty. */
typedef struct pw_survey {
  PW_VECTOR(pw_surveyed_loop) loops;
  PW_VECTOR(const pw_candidate *) explained; /* whose growth is that of some of them */
} pw_survey;

/* Comes before any finalist, since it may set the context's `bend_size`. */
void pw_loops_survey(pw_final_round *round, pw_survey *survey);
/* Adds the loops to the round's result once the best is chosen, and frees the survey. */
void pw_loops_report(pw_final_round *round, pw_survey *survey, const pw_finalist *best);

#endif
