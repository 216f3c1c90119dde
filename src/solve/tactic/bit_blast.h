/* Bit-blasting: a query on Booleans and bit-vectors as a circuit for our CDCL solver.
 *
 * Each word is only as wide as interval propagation shows that it needs to be, and the initial
 * phases are the present model. */
#ifndef PW_SOLVE_TACTIC_BIT_BLAST_H
#define PW_SOLVE_TACTIC_BIT_BLAST_H

#include "solve/tactic/query.h"

/* `effort` counts visits to clauses. */
pw_answer pw_bit_blast_solve(pw_query *query, size_t effort);

#endif
