/* Propagating a wanted value down a term, by inverse value computation.
 *
 * At each operator one operand is picked and the others keep their present values. That gives the
 * value wanted of the operand, and so on down to a variable. The result is only a guess, which the
 * caller must check. */
#ifndef PW_SOLVE_LOCAL_INVERT_H
#define PW_SOLVE_LOCAL_INVERT_H

#include "solve/core/store.h"

/* Guesses a value of one variable that brings the violated constraint closer to holding. Later
 * attempts are more random. Returns the variable, or PW_NO_TERM. */
pw_term pw_invert_guess(pw_store *store, pw_term constraint, unsigned attempt, pw_value *value);

#endif
