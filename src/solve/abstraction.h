/* Refutation by abstraction: each compared term becomes a fresh variable, and a second solver
 * decides the comparisons in difference logic.
 *
 * Comparisons that hold of no values at all cannot hold of these terms' values. The second solver
 * has no Z3, and does not abstract again. */
#ifndef PW_SOLVE_ABSTRACTION_H
#define PW_SOLVE_ABSTRACTION_H

#include "solve/tactic/query.h"

/* Gives up at once on a query of more than `effort` nodes. The answer is never PW_SAT. */
pw_answer pw_abstraction_solve(pw_query *query, size_t effort);

#endif
