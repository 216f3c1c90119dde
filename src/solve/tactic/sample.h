/* Random sampling for nonlinear arithmetic on unbounded integers. Z3 is slow on products and on
 * nested divisions, which small numbers often satisfy. */
#ifndef PW_SOLVE_TACTIC_SAMPLE_H
#define PW_SOLVE_TACTIC_SAMPLE_H

#include "solve/tactic/query.h"

/* `effort` counts evaluations of nodes. It gives up at once on a query without such arithmetic, and
 * never refutes. */
pw_answer pw_sample_solve(pw_query *query, size_t effort);

#endif
