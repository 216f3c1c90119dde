/* Fills in what a result says about its input: the model, the race, growth and the hottest lines.
 */
#ifndef PW_WORST_ANSWER_SUMMARY_H
#define PW_WORST_ANSWER_SUMMARY_H

#include "worst/answer/verify.h"

/* The candidate's generator or policy, which is worth showing even if it gave no input. */
void pw_summary_model(pw_worst_context *context, const pw_candidate *candidate);
/* The standings, and the recipes to save: the winner's first, if there is one. */
void pw_summary_race(pw_worst_context *context, const pw_candidates *candidates,
                     const pw_candidate *winner, size_t input_count);
void pw_summary_hottest(pw_worst_context *context, const pw_candidate *winner);
/* Its method, costs and growth. `verified_size` is that of its real run, or 0. `samples` are the
 * costs of the sizes that were explored. */
void pw_summary_costs(pw_worst_context *context, const pw_candidates *candidates,
                      pw_candidate *candidate, uint64_t verified_size,
                      const pw_cost_points *samples);

#endif
