/* Gaussian elimination over GF(2), for equations that only XOR, shift and look up bits, as a CRC
 * does. Clause learning is slow on those.
 *
 * The equations are taken to be affine, and their matrix is read off by flipping each bit of the
 * model in turn. The solution is a guess, which is kept only if it satisfies the whole query. */
#ifndef PW_SOLVE_TACTIC_GAUSS_H
#define PW_SOLVE_TACTIC_GAUSS_H

#include "solve/tactic/query.h"

/* `effort` counts evaluations of nodes. It is for queries on bits that have XORs, and never
 * refutes. */
pw_answer pw_gauss_solve(pw_query *query, size_t effort);

#endif
