/* The model: reading and changing the values of vertices, and evaluating terms under them.
 *
 * Each change is logged as a move, so that a failed query can undo it. Nothing here checks a
 * constraint. */
#ifndef PW_SOLVE_CORE_MODEL_H
#define PW_SOLVE_CORE_MODEL_H

#include "solve/core/store.h"

/* A new vertex for the term, with the value 0 and every value allowed. */
pw_vertex_id pw_model_add_vertex(pw_store *store, pw_term term);

/* The variable's vertex, which is added if it has none. */
static inline pw_vertex_id pw_model_vertex_of(pw_store *store, pw_term variable) {
  pw_vertex_id id = pw_store_slot(store, variable);
  return id ? id : pw_model_add_vertex(store, variable);
}

/* The vertex's key, which for a derived variable is computed from its sum. */
static inline int64_t pw_model_key(const pw_store *store, const pw_vertex *vertex) {
  return vertex->is_derived ? pw_store_derived_key(store, vertex) : vertex->key;
}

pw_value pw_model_value(const pw_store *store, pw_vertex_id id);

static inline void pw_model_move(pw_store *store, pw_vertex_id id, int64_t key) {
  pw_vertex *vertex = pw_store_vertex(store, id);
  PW_PUSH(store->model.moves, (pw_move){pw_vertex_pattern(vertex, vertex->key), id, vertex->exact});
  vertex->key = key;
  vertex->exact = PW_NO_TERM;
  store->model.version++;
}

/* pw_model_move, for a value that may have no key of its own. */
void pw_model_assign(pw_store *store, pw_vertex_id id, pw_value value);
/* Undoes all but the first `count` moves. */
void pw_model_undo(pw_store *store, size_t count);

/* The term's value. A small term is walked directly, and a larger one is memoized until the model
 * changes. */
pw_value pw_model_evaluate(pw_store *store, pw_term term);
/* For assertions: whether the condition is small, and false. It changes nothing. */
bool pw_model_plainly_violates(const pw_store *store, pw_term condition);

#endif
