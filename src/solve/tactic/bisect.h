/* Branch and prune on floats: halving the domains until interval propagation refutes a box, or its
 * midpoint is a model.
 *
 * A monotonic function of one variable takes a few hundred halvings, where Z3 takes a good part of
 * a second. */
#ifndef PW_SOLVE_TACTIC_BISECT_H
#define PW_SOLVE_TACTIC_BISECT_H

#include "solve/tactic/query.h"

/* `effort` counts evaluations of nodes. It gives up at once unless the query has a float, and few
 * variables. */
pw_answer pw_bisect_solve(pw_query *query, size_t effort);

#endif
