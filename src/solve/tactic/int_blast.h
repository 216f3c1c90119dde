/* Int-blasting: a query on bit-vectors put to Z3 as one on unbounded integers.
 *
 * Z3 decides sums, quotients and remainders of integers at once, where their circuits take it very
 * long. An operator that has no meaning in integers may take any value. This over-approximates, so
 * a refutation is a proof, and a model counts only if it satisfies the real query. */
#ifndef PW_SOLVE_TACTIC_INT_BLAST_H
#define PW_SOLVE_TACTIC_INT_BLAST_H

#include "solve/tactic/query.h"

/* `effort` is Z3's limit in microseconds. It gives up at once on a query without arithmetic. */
pw_answer pw_int_blast_solve(pw_query *query, size_t effort);

#endif
