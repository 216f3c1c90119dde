/* The calls to Z3 that decide a query. They take no limit and may never return, so they are only
 * made in the prover's process (solve/prover.h), and a context ends with that. */
#ifndef PW_SOLVE_CONTEXT_H
#define PW_SOLVE_CONTEXT_H

#include "solve/prover.h"

typedef struct pw_z3_context pw_z3_context;

/* Takes milliseconds. */
pw_z3_context *pw_z3_context_new(void);
/* As pw_z3_solve. Of the listing it reads only the steps. */
pw_answer pw_z3_context_solve(pw_z3_context *z3, pw_terms *terms, const pw_z3_query *query,
                              pw_value *values);

#endif
