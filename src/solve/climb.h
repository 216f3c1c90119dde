/* Hill climbing on a query of bit-vectors and floats that Z3 is likely to find slow. A condition on
 * a hash, a quotient or a float is hard to reason about, but often holds for one value in a few
 * dozen. */
#ifndef PW_SOLVE_CLIMB_H
#define PW_SOLVE_CLIMB_H

#include "solve/state.h"

/* Changes `values`, one for each variable of the solver's listing, until all the steps at `roots`
 * hold. False if `effort` steps of evaluation fail, or the query is not of such a kind. */
bool pw_climb_model(pw_solver *solver, const uint32_t *roots, size_t count, size_t effort,
                    pw_value *values);

#endif
