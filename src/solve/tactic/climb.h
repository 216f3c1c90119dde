/* Stochastic hill climbing on the number of violated constraints, from the present model.
 *
 * A condition on a hash, a quotient or a float is hard to reason about, but often holds for one
 * value in a few dozen. */
#ifndef PW_SOLVE_TACTIC_CLIMB_H
#define PW_SOLVE_TACTIC_CLIMB_H

#include "solve/tactic/query.h"

/* `effort` counts evaluations of nodes. It gives up at once on a query without such arithmetic, and
 * never refutes. */
pw_answer pw_climb_solve(pw_query *query, size_t effort);

#endif
