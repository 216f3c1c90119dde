/* Storing a constraint in the cheapest form that says the same. */
#ifndef PW_SOLVE_LITERAL_H
#define PW_SOLVE_LITERAL_H

#include "solve/state.h"

/* Stores the constraint and, unless solving is deferred, moves the model to satisfy all domains and
 * edges. Disequalities and general constraints are left for the caller to check, and so is cleaning
 * up after any answer but PW_SAT. With `postpones`, parts that are best stored once the simple ones
 * are known go to the solver's `postponed`. */
pw_answer pw_literal_store(pw_solver *solver, pw_term constraint, bool postpones);
/* Whether it is cheap to see that the stored constraints imply the condition. */
bool pw_literal_is_implied(pw_solver *solver, pw_term condition);

#endif
