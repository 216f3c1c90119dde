/* The whole query put to Z3, the last resort. Two kinds of query that it is slow on are first
 * approximated: unbounded integers that are taken apart into bits, and conversions between those
 * and floats. */
#ifndef PW_SOLVE_TACTIC_SMT_H
#define PW_SOLVE_TACTIC_SMT_H

#include "solve/tactic/query.h"

/* `effort` is the limit in microseconds of each call to Z3. */
pw_answer pw_smt_solve(pw_query *query, size_t effort);
/* The same without the approximation of integers by bit-vectors, for a second opinion. */
pw_answer pw_smt_check(pw_query *query, double seconds);

#endif
