/* A query on bit-vectors as one on unbounded integers. Z3 decides sums, quotients and remainders
 * of integers at once, where their circuits take it very long. */
#ifndef PW_SOLVE_INTEGERS_H
#define PW_SOLVE_INTEGERS_H

#include "solve/state.h"

/* Whether the steps of the solver's listing at `roots` can all hold within the domains. What has no
 * meaning in integers may take any value, so PW_UNSAT is a proof, but after PW_SAT the `values`,
 * one for each variable, are only a guess. The solver must have its Z3. */
pw_answer pw_integers_solve(pw_solver *solver, const uint32_t *roots, size_t count,
                            const pw_budget *budget, pw_value *values);

#endif
