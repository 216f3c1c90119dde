/* Fills in what a result says about its input: the model, the race, growth and the hottest lines.
 */
#ifndef PW_WORST_ACCOUNT_H
#define PW_WORST_ACCOUNT_H

#include "worst/verify.h"

/* The runner's generator or policy, which is worth showing even if it gave no input. */
void pw_account_model(pw_study *study, const pw_runner *runner);
/* The standings, and the recipes to save: the winner's first, if there is one. */
void pw_account_race(pw_study *study, const pw_runners *runners, const pw_runner *winner,
                     size_t input_count);
void pw_account_hottest(pw_study *study, const pw_runner *winner);
/* Its method, costs and growth. `verified_size` is that of its real run, or 0. `samples` are the
 * costs of the sizes that were explored. */
void pw_account_costs(pw_study *study, const pw_runners *runners, pw_runner *runner,
                      uint64_t verified_size, const pw_cost_points *samples);

#endif
