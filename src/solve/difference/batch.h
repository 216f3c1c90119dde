/* Solving all domains and arcs at once, by Goldberg and Radzik's variant of Bellman-Ford.
 *
 * Each pass sorts the vertices topologically along the arcs that are tight or violated, and relaxes
 * them in that order, so a chain of any length takes one pass. The first pass follows every arc
 * whose weight is not negative, which solves a plain partial order outright. */
#ifndef PW_SOLVE_DIFFERENCE_BATCH_H
#define PW_SOLVE_DIFFERENCE_BATCH_H

#include "solve/core/store.h"

/* Gives every vertex the least non-negative value that satisfies all domains and arcs, or where
 * there is none, a value near 0. Its moves are not logged. */
pw_answer pw_batch_solve(pw_store *store);

#endif
