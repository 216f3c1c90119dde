/* A runner that measures in the interpreter, with a counter for the cost of each line. */
#ifndef PW_WORST_GAUGE_LINES_H
#define PW_WORST_GAUGE_LINES_H

#include "worst/core/context.h"

/* It borrows the context's executor, and adds to `counted` each line that it meets. */
pw_runner *pw_line_runner_new(pw_worst_context *context, pw_instrumentation *counted);
/* Interprets the case within this much work, and notes what was left out if it does not return.
 * `profile` may be NULL. */
pw_outcome pw_interpret_case(pw_worst_context *context, pw_span bytes, uint64_t size,
                             const pw_budget *budget, uint64_t most_work, pw_profile *profile);

#endif
