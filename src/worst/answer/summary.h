/* Fills in what a result says of an input: its model, costs, growth and hottest lines. */
#ifndef PW_WORST_ANSWER_SUMMARY_H
#define PW_WORST_ANSWER_SUMMARY_H

#include "worst/core/result.h"
#include "worst/race/candidate.h"

/* The candidate's generator or policy, which is worth showing even if it gave no input. */
void pw_summary_add_model(const pw_worst_context *context, const pw_candidate *candidate,
                          pw_worst_answer *answer);
/* Its method, costs and growth, once the answer has its `verified_size`. `samples` are the costs of
 * the sizes that were explored. */
void pw_summary_add_costs(pw_worst_context *context, const pw_candidates *candidates,
                          pw_candidate *candidate, const pw_cost_points *samples,
                          pw_worst_answer *answer);
void pw_summary_add_profile(pw_worst_context *context, const pw_candidate *candidate,
                            pw_worst_answer *answer);

#endif
