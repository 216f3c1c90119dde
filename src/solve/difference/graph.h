/* The constraint graph of difference logic: arcs x + weight <= y, and disequalities x + weight !=
 * y.
 *
 * The model's keys are the graph's potentials: they satisfy every arc. Nothing here changes them.
 * The solutions of domains and arcs form a lattice under the vertex-by-vertex minimum and maximum,
 * so pushing keys in one direction until every arc holds finds a solution if any lies that way. */
#ifndef PW_SOLVE_DIFFERENCE_GRAPH_H
#define PW_SOLVE_DIFFERENCE_GRAPH_H

#include "solve/core/model.h"

static inline int64_t pw_arc_amount(const pw_store *store, const pw_arc *arc) {
  return store->graph.weights.items[arc->weight].amount;
}

/* By how much the model violates the arc, if the result is positive. A disequality is violated if
 * it is 0. */
static inline pw_wide_key pw_arc_excess(const pw_store *store, const pw_arc *arc) {
  return (pw_wide_key)pw_store_vertex(store, arc->ends[0])->key + pw_arc_amount(store, arc) -
         pw_store_vertex(store, arc->ends[1])->key;
}

/* The index of a weight with this amount, which is stored unless it is a fixed one. */
uint32_t pw_graph_weight(pw_store *store, int64_t amount, bool defines_sum);

/* Stores an arc and leaves the model alone. */
static inline void pw_graph_push_arc(pw_store *store, pw_vertex_id from, pw_vertex_id to,
                                     uint32_t weight) {
  assert(from && to && weight < store->graph.weights.count);
  uint32_t *up = &pw_store_vertex(store, from)->arcs[PW_UP];
  uint32_t *down = &pw_store_vertex(store, to)->arcs[PW_DOWN];
  PW_PUSH(store->graph.arcs, (pw_arc){{from, to}, {*up, *down}, weight});
  *up = *down = (uint32_t)store->graph.arcs.count - 1;
}

/* Stores first + weight != second and leaves the model alone. */
void pw_graph_push_disequality(pw_store *store, pw_vertex_id first, pw_vertex_id second,
                               uint32_t weight);

/* Whether one of the `recent` newest arcs at either end implies from + amount <= to. */
bool pw_graph_implies(const pw_store *store, pw_vertex_id from, pw_vertex_id to, pw_wide_key amount,
                      unsigned recent);
/* The farthest key that its bounds and arcs let the vertex reach while no other vertex moves. */
pw_wide_key pw_graph_limit(const pw_store *store, const pw_vertex *vertex, pw_direction direction);
/* Whether the model satisfies every arc. */
bool pw_graph_is_satisfied(const pw_store *store);

#endif
