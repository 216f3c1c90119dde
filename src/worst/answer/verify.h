/* Runs inputs on the real runtime, which has the last word on their cost. Sizes are chosen by the
 * steps that they are forecast to take. */
#ifndef PW_WORST_ANSWER_VERIFY_H
#define PW_WORST_ANSWER_VERIFY_H

#include "base/finding.h"
#include "worst/race/candidate.h"

/* Runs the candidate's input of the size asked for or, if that would take too long, a smaller one
 * from the same recipe, and gives the size that ran. The input is refuted, and `why` is set, if it
 * crashes the program or reaches an unsupported operation. If no run finished it is undecided,
 * which is a gap, and the size is 0. */
pw_verdict pw_verify_input(pw_worst_context *context, pw_candidate *candidate,
                           const pw_inputs *inputs, uint64_t *size, pw_error *why);
/* The real cost of the candidate's input of a size, which may take `effort` to make; or PW_NO_COST
 * if it fails or takes too long. No size is run twice. */
uint64_t pw_verify_cost(pw_worst_context *context, pw_candidate *candidate, uint64_t size,
                        double effort);
/* When a real run is stopped. It cannot be limited in effort, as it runs in another process. */
double pw_verify_run_seconds(const pw_worst_context *context);
/* Whether the candidate's real runs so far suggest that one of this size would end in time. */
bool pw_verify_is_cheap(const pw_worst_context *context, const pw_candidate *candidate,
                        uint64_t size);

#endif
