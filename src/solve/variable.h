/* Terms of one variable. A loop that goes on computing with an input builds ever longer ones, so
 * nothing here walks all of a term each time. */
#ifndef PW_SOLVE_VARIABLE_H
#define PW_SOLVE_VARIABLE_H

#include "solve/state.h"

/* The term's variable if it has just one; else PW_NO_TERM. */
pw_term pw_variable_of(pw_solver *solver, pw_term term);
/* Whether the variable can only be what it is in the model. */
bool pw_variable_is_fixed(const pw_solver *solver, pw_term variable);

#endif
