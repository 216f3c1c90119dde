/* Exhaustive enumeration of the variables' domains, 64 assignments at a time. */
#ifndef PW_SOLVE_TACTIC_ENUMERATE_H
#define PW_SOLVE_TACTIC_ENUMERATE_H

#include "solve/tactic/query.h"

/* Gives up at once if the assignments times the nodes are more than `effort`, or a variable is a
 * float. */
pw_answer pw_enumerate_solve(pw_query *query, size_t effort);
/* For a hash, whose circuit is large and whose models are often many: it starts at the present
 * model even if it cannot finish, and stops after `effort` evaluations. */
pw_answer pw_enumerate_hash(pw_query *query, size_t effort);
/* The most evaluations that pw_enumerate_solve would take; or 0 if it would give up. */
size_t pw_enumerate_cost(const pw_query *query, size_t effort);

#endif
