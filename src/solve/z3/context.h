/* The calls to Z3 that decide a query.
 *
 * They take no limit and may never return, so they are made only in the backend's process
 * (solve/z3/backend.h). A context lasts as long as that process. */
#ifndef PW_SOLVE_Z3_CONTEXT_H
#define PW_SOLVE_Z3_CONTEXT_H

#include "solve/z3/query.h"

typedef struct pw_z3_context pw_z3_context;

/* This takes milliseconds, so the process does it before its first query. */
pw_z3_context *pw_z3_context_new(void);
/* As pw_z3_solve. It reads only the `nodes` of the DAG. */
pw_answer pw_z3_context_solve(pw_z3_context *z3, pw_terms *terms, const pw_z3_query *query,
                              pw_value *values);

/* The work done since the last call, in Z3's own measure, which does not depend on a clock. */
uint64_t pw_z3_context_take_work(pw_z3_context *z3);
/* The version of the linked library. Any process may call this. */
const char *pw_z3_version(void);

#endif
