/* A partial transitive reduction of the whole graph.
 *
 * A quicksort compares each element with one pivot after another, and the pivots with each other.
 * All but the last arc of each element then follow from the rest, so n^2 comparisons need only some
 * n arcs. */
#ifndef PW_SOLVE_DIFFERENCE_REDUCTION_H
#define PW_SOLVE_DIFFERENCE_REDUCTION_H

#include "solve/difference/graph.h"

/* Arcs are renumbered, so there must be no mark to go back to. */
static inline bool pw_reduction_is_due(const pw_store *store) {
  return store->graph.arcs.count >= store->repair.next_reduction && store->marks.count == 1;
}

/* Drops arcs that a newer one at the same vertex implies, with a short path of others. */
void pw_reduction_run(pw_store *store);

#endif
