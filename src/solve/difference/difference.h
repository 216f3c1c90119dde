/* Adding difference constraints one at a time, and dropping those that become redundant. */
#ifndef PW_SOLVE_DIFFERENCE_DIFFERENCE_H
#define PW_SOLVE_DIFFERENCE_DIFFERENCE_H

#include "solve/difference/graph.h"

/* Stores from + weight <= to, and repairs the model unless solving is deferred. On any answer but
 * PW_SAT the caller must undo both. */
pw_answer pw_difference_add(pw_store *store, pw_vertex_id from, pw_vertex_id to, uint32_t weight);
/* The fast path for sorting: stores a comparison of two variables if the model satisfies it, or
 * will once one of them has moved without disturbing any other. Otherwise false, with nothing
 * changed. */
bool pw_difference_add_fast(pw_store *store, pw_term constraint);
/* The same for from < to, or from <= to, on vertices that are plain variables. */
bool pw_difference_order_fast(pw_store *store, pw_vertex_id from, pw_vertex_id to, bool strict);
/* A local transitive reduction: drops the previous arc and the newest disequality if the newest arc
 * implies them, unless a mark lies between. */
void pw_difference_prune(pw_store *store);

#endif
