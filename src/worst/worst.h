/* Which input of size n is slowest? The analysis behind `pathwise worst`, for any target.
 *
 * It is an algorithm portfolio. Each method (methods/) proposes recipes, which make an input of any
 * size. The recipes race at small sizes (race/), and the best are made at the size asked for and
 * run on the real runtime (answer/). */
#ifndef PW_WORST_WORST_H
#define PW_WORST_WORST_H

#include "worst/core/options.h"
#include "worst/core/result.h"

/* Gives the `method` of the options for what --method says: NULL for "auto". */
bool pw_worst_find_method(const char *name, const char **method, pw_error *error);

/* False on bad input: a size at which the call makes no sense, or a `learned` that does not fit.
 * Finding no input is not an error. Either way the caller frees the result. */
bool pw_worst_run(pw_target *target, const pw_worst_options *options, pw_worst_result *result,
                  pw_error *error);

#endif
