/* Declared inputs as the solver sees them. */
#ifndef PW_EXPLORE_TARGET_VARIABLES_H
#define PW_EXPLORE_TARGET_VARIABLES_H

#include "explore/target/inputs.h"
#include "solve/solver.h"

/* Defers the range of every element to an empty solver, which must then be settled. A float is
 * never NaN. Large inputs are left half done if the solver's budget ends, and it says how. */
pw_limit pw_variables_bound(pw_terms *terms, pw_solver *solver, const pw_inputs *inputs);
/* Whether pw_solver_defer_range can bound the input's elements, each when it is first used. */
bool pw_variables_has_plain_range(const pw_input *input);
/* As pw_variables_bound, for the inputs that have no plain range. */
pw_limit pw_variables_bound_others(pw_terms *terms, pw_solver *solver, const pw_inputs *inputs);
/* Gives inputs that have no values those of the solver's model. An element of a plain range that
 * the solver has not met is as near to 0 as it can be. */
void pw_variables_read(pw_terms *terms, pw_solver *solver, pw_inputs *inputs);
/* left < right, in the order of the input's type. */
pw_term pw_variables_less(pw_terms *terms, const pw_input *input, pw_term left, pw_term right);

/* That two terms of any sort have the same value; for floats, the same bits. */
pw_term pw_variables_same(pw_terms *terms, pw_term left, pw_term right);

#endif
