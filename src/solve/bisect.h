/* Halving the domains of a query on floats until interval arithmetic decides each part. A monotonic
 * function of one variable takes a few hundred halvings, where Z3 takes a good part of a second. */
#ifndef PW_SOLVE_BISECT_H
#define PW_SOLVE_BISECT_H

#include "solve/state.h"

/* Whether the steps of the solver's listing at `roots` can all hold within the domains; if so,
 * `values` gets one for each variable. PW_UNKNOWN after `effort` steps, or if none is a float. */
pw_answer pw_bisect_solve(pw_solver *solver, const uint32_t *roots, size_t count, size_t effort,
                          pw_value *values);

#endif
