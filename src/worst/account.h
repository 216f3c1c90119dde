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
/* Its method, costs and growth. */
void pw_account_winner(pw_study *study, const pw_runners *runners, const pw_runner *winner,
                       const pw_measurement *measured);

#endif
