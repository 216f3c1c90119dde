/* Solving for a few variables, with all others pinned to their values in the present model.
 *
 * The free ones are those nearest to the top of the violated constraints: the field that a checksum
 * is compared with, or the last bytes that go into it. What does not depend on them folds to
 * constants, and the rest goes to other tactics. Their number doubles until that succeeds.
 */
#ifndef PW_SOLVE_TACTIC_PIN_H
#define PW_SOLVE_TACTIC_PIN_H

#include "solve/tactic/query.h"

/* `effort` is in the solver's own unit. It is for large queries on bits, and never refutes. */
pw_answer pw_pin_solve(pw_query *query, size_t effort);

#endif
