/* Disequalities, handled lazily: they cost nothing until the model violates one.
 *
 * Then one end moves to a free value if it has one. Otherwise a case split tries x < y and x > y as
 * arcs. */
#ifndef PW_SOLVE_DIFFERENCE_DISEQUALITY_H
#define PW_SOLVE_DIFFERENCE_DISEQUALITY_H

#include "solve/difference/graph.h"

/* If a recent arc says that first + amount <= second, or >=, finds the strict arc that implies both
 * it and first + amount != second. */
bool pw_disequality_as_arc(pw_store *store, pw_vertex_id first, pw_vertex_id second, int64_t amount,
                           pw_arc *strict);
/* A violated disequality of the vertex, or 0. */
uint32_t pw_disequality_violated(pw_store *store, const pw_vertex *vertex);
/* Satisfies the disequalities first..end-1, and those of every vertex that has moved. On any answer
 * but PW_SAT the caller must undo the moves. */
pw_answer pw_disequality_repair(pw_store *store, uint32_t first, uint32_t end);

#endif
