/* Times slow inputs at two sizes, which is what goes into a bug report.
 *
 * Nothing here reaches the ledger, so no verdict depends on a time. A run that fails, or for which
 * there is no time left, is left out. */
#ifndef PW_WORST_ANSWER_TIMING_H
#define PW_WORST_ANSWER_TIMING_H

#include "worst/core/result.h"
#include "worst/race/candidate.h"

/* Times inputs that have values. False if the call did not return, or cannot be timed. */
bool pw_timing_run(pw_worst_context *context, const pw_inputs *inputs, pw_timed_run *run);
/* Times the recipe's input of a size at which it has been verified, and a smaller one. If that is
 * too quick to tell anything, and its inputs are quick to make, it times larger ones instead. */
pw_timing pw_timing_measure(pw_worst_context *context, const pw_recipe *recipe, uint64_t size,
                            pw_growth growth);
/* Sets the timing of the candidate's answer, if that grows fast or runs long enough to be worth a
 * build. */
void pw_timing_add(pw_worst_context *context, const pw_candidate *candidate,
                   pw_worst_answer *answer);

#endif
