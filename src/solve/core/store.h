/* The constraint store: what every layer of the solver reads and changes. Private to src/solve.
 *
 * It holds a stack of constraints in the forms of solve/core/forms.h, and a model. Between two
 * calls of the solver the model satisfies every constraint, unless solving is deferred.
 * Backtracking pops the constraints and keeps the model, which still satisfies the rest. */
#ifndef PW_SOLVE_CORE_STORE_H
#define PW_SOLVE_CORE_STORE_H

#include "base/memory.h"
#include "base/random.h"
#include "solve/core/memos.h"
#include "term/dag.h"

#include <assert.h>

/* What a vertex was before it moved. */
typedef struct pw_move {
  uint64_t pattern;
  pw_vertex_id vertex;
  pw_term exact;
} pw_move;

/* The vertices, whose keys are the model. See solve/core/model.h. */
typedef struct pw_model {
  PW_VECTOR(pw_vertex) vertices;
  pw_vertex_list spare;     /* the vertices of sums that were undone */
  PW_VECTOR(pw_move) moves; /* the undo log of the present query */
  uint64_t version;         /* changes whenever a value does */
  bool has_exact;           /* some vertex has had an `exact` value since the last reset */
} pw_model;

/* A vertex that has moved, and whose arcs are yet to be checked. */
typedef struct pw_pushed_vertex {
  uint64_t distance; /* from its key before the repair */
  int64_t key;
  pw_vertex_id vertex;
  bool rounded; /* it, or a vertex that pushed it, went farther than an arc required */
} pw_pushed_vertex;

/* What the repair of the difference graph keeps between queries. */
typedef struct pw_repair_state {
  PW_VECTOR(pw_pushed_vertex) queue; /* a heap */
  pw_direction last_direction;       /* of the last repair that succeeded */
  uint64_t work;                     /* arcs visited by long repairs since the last relabelling */
  int64_t spacing;       /* between keys after the last relabelling; 0 if there was none */
  uint64_t unused_value; /* the next to try for a vertex that must differ from many */
  size_t next_reduction; /* the number of arcs at which redundant ones are next dropped */
  pw_direction reduced_direction;
} pw_repair_state;

/* Buffers that are kept only to save allocation. */
typedef struct pw_store_scratch {
  pw_dag dag;
  PW_VECTOR(pw_value) values; /* by node of `dag` */
  pw_term_list conjuncts, spine, pending;
} pw_store_scratch;

/* A point to backtrack to: the height of each stack. */
typedef struct pw_store_scope {
  uint32_t arcs, disequalities, weights, sums, holes, sets, domains, generals, watches;
} pw_store_scope;

typedef struct pw_store {
  pw_terms *terms;
  pw_solver_options options;
  pw_solver_counts counts;
  pw_layer layer;            /* the costliest that the present query has needed */
  bool is_deferring;         /* constraints are stored, but the model is not repaired */
  PW_VECTOR(uint32_t) slots; /* by handle: a term's vertex, or its index among the generals */
  pw_model model;
  pw_domains domains;
  pw_graph graph;
  pw_generals generals;
  PW_VECTOR(pw_store_scope) marks; /* the first is the empty store's */
  pw_repair_state repair;
  pw_random random;
  pw_memos memos;
  pw_store_scratch scratch;
} pw_store;

/* The store borrows the terms. */
void pw_store_init(pw_store *store, pw_terms *terms, const pw_solver_options *options);
void pw_store_free(pw_store *store);
/* Drops every constraint, mark and vertex. */
void pw_store_reset(pw_store *store);
/* Invalidates all memos. It must be called after a sweep of the terms. */
void pw_store_forget(pw_store *store);
/* Keeps the terms that the store refers to through the next sweep. */
void pw_store_keep(const pw_store *store);

/* Grows a vector that is indexed by handle until it includes `term`. New entries are zero. */
#define PW_STORE_COVER(vector, term)                                                               \
  ((term) >= (vector).count ? (void)((vector).items = pw_store_cover(                              \
                                         (vector).items, &(vector).count, &(vector).capacity,      \
                                         (term), sizeof *(vector).items))                          \
                            : (void)0)
void *pw_store_cover(void *items, size_t *count, size_t *capacity, pw_term term, size_t size);

static inline uint32_t pw_store_slot(const pw_store *store, pw_term term) {
  return term < store->slots.count ? store->slots.items[term] : 0;
}

/* Valid until a vertex is added. Vertex 0 is a dummy whose value is always 0. */
static inline pw_vertex *pw_store_vertex(const pw_store *store, pw_vertex_id id) {
  assert(id < store->model.vertices.count);
  return &store->model.vertices.items[id];
}

/* Notes that the present query needed the layer. */
static inline void pw_store_credit(pw_store *store, pw_layer layer) {
  if (layer > store->layer) store->layer = layer;
}

/* Adds to the effort that is counted, which no answer depends on unless the budget has a meter. */
static inline void pw_store_charge(pw_store *store, uint64_t effort) {
  store->counts.effort += effort;
}

/* Whether the budget is spent. It reads the clock, so loops call it only now and then. */
static inline bool pw_store_is_exhausted(pw_store *store) {
  return pw_budget_poll(&store->options.budget) != PW_LIMIT_NONE;
}

/* ---- Backtracking ---- */

static inline pw_store_scope pw_store_take_scope(const pw_store *store) {
  return (pw_store_scope){
      (uint32_t)store->graph.arcs.count,      (uint32_t)store->graph.disequalities.count,
      (uint32_t)store->graph.weights.count,   (uint32_t)store->graph.sums.count,
      (uint32_t)store->domains.holes.count,   (uint32_t)store->domains.sets.count,
      (uint32_t)store->domains.trail.count,   (uint32_t)store->generals.constraints.count,
      (uint32_t)store->generals.watches.count};
}

/* Drops what was stored since the scope was taken. A derived variable goes back to the value that
 * it had when its sum was made. */
void pw_store_restore(pw_store *store, const pw_store_scope *scope);
/* As pw_solver_mark and pw_solver_undo. */
size_t pw_store_mark(pw_store *store);
void pw_store_undo(pw_store *store, size_t mark);

static inline void pw_store_pop_arc(pw_store *store) {
  assert(store->graph.arcs.count > 1);
  const pw_arc *arc = &PW_POP(store->graph.arcs);
  for (unsigned end = 0; end < 2; end++)
    pw_store_vertex(store, arc->ends[end])->arcs[end] = arc->next[end];
}

static inline void pw_store_pop_disequality(pw_store *store) {
  assert(store->graph.disequalities.count > 1);
  const pw_arc *pair = &PW_POP(store->graph.disequalities);
  for (unsigned end = 0; end < 2; end++)
    pw_store_vertex(store, pair->ends[end])->disequalities[end] = pair->next[end];
}

/* The key of a derived variable, which follows from its sum. */
static inline int64_t pw_store_derived_key(const pw_store *store, const pw_vertex *part) {
  const pw_sum *sum = &store->graph.sums.items[part->sum];
  return (int64_t)(pw_store_vertex(store, sum->total)->key - sum->offset -
                   pw_store_vertex(store, sum->base)->key);
}

#endif
