/* The order graph: constraints x + weight <= y and x + weight != y between vertices.
 *
 * Domains and edges are closed under taking the greater, or the lesser, of two solutions vertex by
 * vertex. So pushing values one way until every edge holds finds a solution if any lies that way.
 */
#ifndef PW_SOLVE_ORDER_H
#define PW_SOLVE_ORDER_H

#include "solve/domain.h"

static inline int64_t pw_edge_amount(const pw_solver *solver, const pw_edge *edge) {
  return solver->weights.items[edge->weight].amount;
}

/* By how much the model violates the edge; for a disequality, 0 is a violation. */
static inline pw_number pw_edge_excess(const pw_solver *solver, const pw_edge *edge) {
  return (pw_number)pw_vertex_at(solver, edge->ends[0])->key + pw_edge_amount(solver, edge) -
         pw_vertex_at(solver, edge->ends[1])->key;
}

uint32_t pw_order_weight(pw_solver *solver, int64_t amount, bool defines_sum);

/* Stores an edge and leaves the model alone. */
static inline void pw_order_push(pw_solver *solver, pw_vertex_id from, pw_vertex_id to,
                                 uint32_t weight) {
  uint32_t *up = &pw_vertex_at(solver, from)->edges[PW_UP];
  uint32_t *down = &pw_vertex_at(solver, to)->edges[PW_DOWN];
  PW_PUSH(solver->edges, (pw_edge){{from, to}, {*up, *down}, weight});
  *up = *down = (uint32_t)solver->edges.count - 1;
}

static inline void pw_order_pop(pw_solver *solver) {
  const pw_edge *edge = &PW_POP(solver->edges);
  for (unsigned end = 0; end < 2; end++)
    pw_vertex_at(solver, edge->ends[end])->edges[end] = edge->next[end];
}

static inline void pw_distinct_pop(pw_solver *solver) {
  const pw_edge *pair = &PW_POP(solver->distincts);
  for (unsigned end = 0; end < 2; end++)
    pw_vertex_at(solver, pair->ends[end])->distincts[end] = pair->next[end];
}

/* Whether one of the `recent` newest edges at either end says from + amount <= to, or more. */
bool pw_order_states(const pw_solver *solver, pw_vertex_id from, pw_vertex_id to, pw_number amount,
                     unsigned recent);
/* Stores an edge, and moves the model to satisfy it unless solving is deferred. */
pw_answer pw_order_add(pw_solver *solver, pw_vertex_id from, pw_vertex_id to, uint32_t weight);
/* The commonest query, in few instructions: a comparison of two variables that the model satisfies,
 * or will once a variable with nothing in its way has moved. False, with nothing changed, for any
 * other. */
bool pw_order_add_at_once(pw_solver *solver, pw_term constraint);
/* Drops what the newest edge makes redundant, if that came just before it and since the last mark.
 */
void pw_order_prune(pw_solver *solver);
/* Makes the vertex's keys those of its signed or unsigned value. False if its edges forbid that. */
bool pw_order_read_as(pw_solver *solver, pw_vertex_id id, bool is_unsigned);
/* How far the vertex could go, as far as bounds and edges say, with no other moving. */
pw_number pw_order_limit(const pw_solver *solver, const pw_vertex *vertex, pw_direction direction);

/* These move the model, and on any answer but PW_SAT leave taking it back to the caller. */

/* Satisfies the newest edge, which is the only one violated. */
pw_answer pw_cascade_edge(pw_solver *solver);
/* Brings the vertex back into its domain. */
pw_answer pw_cascade_domain(pw_solver *solver, pw_vertex_id id);
/* Moves the vertex to the key or the first allowed one beyond, if that takes little work. */
bool pw_cascade_nudge(pw_solver *solver, pw_vertex_id id, int64_t key);
/* Gives every vertex the least non-negative value that satisfies all domains and edges, or where
 * there is none, a value near 0. Its moves are not noted. */
pw_answer pw_batch_solve(pw_solver *solver);
/* Sets values far apart in the same order, so that later ones fit between without a cascade. */
bool pw_spread_values(pw_solver *solver);

/* Stores first + weight != second and leaves the model alone. */
void pw_distinct_push(pw_solver *solver, pw_vertex_id first, pw_vertex_id second, uint32_t weight);
/* If an edge already orders the pair loosely, finds the strict edge that says both. */
bool pw_distinct_as_edge(pw_solver *solver, pw_vertex_id first, pw_vertex_id second, int64_t amount,
                         pw_edge *strict);
/* A violated disequality of the vertex, or 0. */
uint32_t pw_distinct_violated(const pw_solver *solver, const pw_vertex *vertex);
/* Satisfies the disequalities first..end-1, and those of every vertex that has moved. */
pw_answer pw_distinct_repair(pw_solver *solver, uint32_t first, uint32_t end);

#endif
