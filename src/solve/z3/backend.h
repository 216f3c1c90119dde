/* The Z3 backend.
 *
 * Z3 does not always stop when it is interrupted, so it runs in a process of its own, which is
 * killed at the limit. A query that overruns, fills the memory or crashes costs only its answer. */
#ifndef PW_SOLVE_Z3_BACKEND_H
#define PW_SOLVE_Z3_BACKEND_H

#include "solve/z3/query.h"

typedef struct pw_z3 pw_z3;

/* The process starts with the first query. */
pw_z3 *pw_z3_new(void);
void pw_z3_free(pw_z3 *z3);
/* On PW_SAT, fills in a value for each of the DAG's variables. Passing the budget, an interrupt
 * and any error in Z3 all give PW_UNKNOWN. Adds the work done to `effort`. */
pw_answer pw_z3_solve(pw_z3 *z3, pw_terms *terms, const pw_z3_query *query, const pw_budget *budget,
                      pw_value *values, uint64_t *effort);

#endif
