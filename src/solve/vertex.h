/* Vertices, their keys, and the model that those make up. */
#ifndef PW_SOLVE_VERTEX_H
#define PW_SOLVE_VERTEX_H

#include "solve/state.h"

/* Valid until a vertex is added. Vertex 0 is always 0. */
static inline pw_vertex *pw_vertex_at(const pw_solver *solver, pw_vertex_id id) {
  return &solver->vertices.items[id];
}

/* A new vertex for the term, with the value 0 and every value allowed. */
pw_vertex_id pw_vertex_add(pw_solver *solver, pw_term term);

static inline pw_vertex_id pw_vertex_of(pw_solver *solver, pw_term variable) {
  pw_vertex_id id = pw_state_slot(solver, variable);
  return id ? id : pw_vertex_add(solver, variable);
}

static inline bool pw_vertex_is_byte(const pw_vertex *vertex) { return vertex->sort <= 8; }

/* Whether the key says too little for comparisons to go by. */
static inline bool pw_vertex_is_large(const pw_vertex *vertex) {
  return vertex->exact && !pw_sort_is_float(vertex->sort);
}

static inline bool pw_vertex_is_linked(const pw_vertex *vertex) {
  return vertex->edges[0] | vertex->edges[1] | vertex->distincts[0] | vertex->distincts[1];
}

/* The value less the key. */
static inline pw_number pw_vertex_bias(const pw_vertex *vertex) {
  return vertex->is_unsigned && vertex->sort == 64 ? (pw_number)1 << 63 : 0;
}

static inline uint64_t pw_vertex_mask(const pw_vertex *vertex) {
  return vertex->sort < 64 ? pw_sort_mask(vertex->sort) : UINT64_MAX;
}

/* A pattern is a bit-vector's bits, whichever way it is read; for other sorts it is the key. */
static inline uint64_t pw_vertex_pattern(const pw_vertex *vertex, int64_t key) {
  return ((uint64_t)key + (uint64_t)pw_vertex_bias(vertex)) & pw_vertex_mask(vertex);
}

static inline int64_t pw_vertex_key(const pw_vertex *vertex, uint64_t pattern) {
  if (vertex->sort < 64 && !vertex->is_unsigned) return pw_bits_signed(pattern, vertex->sort);
  return (int64_t)(pattern - (uint64_t)pw_vertex_bias(vertex));
}

/* The least and greatest keys of the vertex's sort. */
pw_range pw_vertex_extent(const pw_vertex *vertex);
/* Reads the value with the other signedness. The bounds are left to the caller. */
void pw_vertex_flip(pw_vertex *vertex);

int64_t pw_float_key(pw_sort sort, pw_value value);
pw_value pw_float_value(pw_sort sort, int64_t key);
/* The key of NaN, which is one more than that of infinity. */
int64_t pw_float_nan(pw_sort sort);

pw_value pw_vertex_decode(const pw_vertex *vertex, int64_t key);
/* The key of the value; `exact` says whether decoding would not give the value back. */
int64_t pw_vertex_encode(const pw_solver *solver, const pw_vertex *vertex, pw_value value,
                         bool *exact);
/* The key, which a derived variable takes from its sum. */
int64_t pw_vertex_current(const pw_solver *solver, const pw_vertex *vertex);
pw_value pw_vertex_value(const pw_solver *solver, pw_vertex_id id);

/* Changes the model and notes what it was, with no regard for constraints. */
static inline void pw_vertex_move(pw_solver *solver, pw_vertex_id id, int64_t key) {
  pw_vertex *vertex = pw_vertex_at(solver, id);
  PW_PUSH(solver->moves, (pw_move){pw_vertex_pattern(vertex, vertex->key), id, vertex->exact});
  vertex->key = key;
  vertex->exact = PW_NO_TERM;
  solver->version++;
}

void pw_vertex_assign(pw_solver *solver, pw_vertex_id id, pw_value value);
/* Takes back all but the first `count` moves. */
void pw_vertex_take_back(pw_solver *solver, size_t count);

/* The term's value in the model. */
pw_value pw_model_evaluate(pw_solver *solver, pw_term term);

#endif
