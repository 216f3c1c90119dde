/* Incremental repair of the potentials, after one new arc or one narrowed domain.
 *
 * One vertex moves, and pushes its neighbours along the arcs that it violates. As in Dijkstra's
 * algorithm, the vertex that was pushed farthest is scanned next, so each is scanned about once. A
 * push that comes back to the new arc has found a cycle that no model satisfies. Raising one end
 * and lowering the other are tried alternately with growing fuel, so a repair costs about as much
 * as the cheaper of the two. */
#ifndef PW_SOLVE_DIFFERENCE_REPAIR_H
#define PW_SOLVE_DIFFERENCE_REPAIR_H

#include "solve/difference/graph.h"

/* On any answer but PW_SAT, these two leave undoing their moves to the caller. */

/* Satisfies the newest arc, which is the only one violated. */
pw_answer pw_repair_arc(pw_store *store);
/* Brings the vertex back into its domain, unless solving is deferred. */
pw_answer pw_repair_domain(pw_store *store, pw_vertex_id id);

/* Moves the vertex to the key, or the first allowed one beyond it, and repairs the arcs. False,
 * with nothing moved, if that is impossible or takes much work. */
bool pw_repair_try_move(pw_store *store, pw_vertex_id id, int64_t key);

#endif
