/* Trying every value of a query's variables, many at a time. */
#ifndef PW_SOLVE_ENUMERATE_H
#define PW_SOLVE_ENUMERATE_H

#include "solve/state.h"

/* Whether the steps of the solver's listing at `roots` can all hold within the domains; if so,
 * `values` gets one for each variable. PW_UNKNOWN, at once, unless the values times the steps are
 * more than `least_work` and at most `most_work`. */
pw_answer pw_enumerate_solve(pw_solver *solver, const uint32_t *roots, size_t count,
                             size_t least_work, size_t most_work, pw_value *values);

#endif
