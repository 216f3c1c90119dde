/* Exhaustive enumeration of the variables' domains, 64 assignments at a time. */
#ifndef PW_SOLVE_TACTIC_ENUMERATE_H
#define PW_SOLVE_TACTIC_ENUMERATE_H

#include "solve/tactic/query.h"

/* Gives up at once if the assignments times the nodes are more than `effort`, or a variable is a
 * float. */
pw_answer pw_enumerate_solve(pw_query *query, size_t effort);
/* The most evaluations that it would take; or 0 if it would give up. */
size_t pw_enumerate_cost(const pw_query *query, size_t effort);

#endif
