#include "solve/tactic/enumerate.h"

#include "base/tunables.h"
#include "solve/domain/domain.h"
#include "term/columns.h"

enum { BLOCKS_PER_POLL = 256 };

/* The variables, as the digits of a counter. */
typedef struct digit {
  const pw_vertex *vertex;
  int64_t key, start; /* it goes round from `start` */
  uint64_t *lanes;
} digit;

typedef struct counter {
  pw_query *query;
  digit *digits;
  pw_column *columns; /* by node; NULL if some value needs more than 64 bits */
  bool *is_root;
  bool has_ended;
} counter;

static pw_signed_wide count_values(const pw_store *store, const pw_vertex *vertex) {
  if (!pw_vertex_is_byte(vertex)) return (pw_signed_wide)vertex->high - vertex->low + 1;
  pw_byte_set set = pw_domain_set(store, vertex);
  int members = 0;
  for (unsigned i = 0; i < 4; i++) members += __builtin_popcountll(set.words[i]);
  return members;
}

static void advance(counter *self) {
  for (digit *at = self->digits; at->vertex; at++) {
    const pw_vertex *vertex = at->vertex;
    at->key = at->key < vertex->high ? at->key + 1 : vertex->low;
    if (vertex->excluded) at->key = pw_domain_nearest(self->query->store, vertex, at->key);
    if (at->key != at->start) return;
  }
  self->has_ended = true;
}

/* The first lane in which every root holds, or -1. */
static int run_block(const counter *self) {
  const pw_dag *dag = self->query->dag;
  pw_store_charge(self->query->store, dag->nodes.count * PW_TUNED(effort_block_node));
  uint64_t alive = UINT64_MAX;
  for (size_t at = 0; alive && at < dag->nodes.count; at++) {
    pw_columns_compute(dag, self->query->store->terms, at, self->columns);
    for (unsigned lane = 0; self->is_root[at] && lane < PW_LANES; lane++)
      alive &= ~((self->columns[at][lane] ^ 1) << lane);
  }
  return alive ? __builtin_ctzll(alive) : -1;
}

static bool try_many(counter *self) {
  for (unsigned lane = 0; lane < PW_LANES; lane++) {
    for (const digit *at = self->digits; at->vertex; at++)
      at->lanes[lane] = pw_vertex_pattern(at->vertex, at->key);
    advance(self);
  }
  int lane = run_block(self);
  for (size_t i = 0; lane >= 0 && self->digits[i].vertex; i++)
    self->query->values[i] = (pw_value){self->digits[i].lanes[lane], PW_NO_TERM};
  return lane >= 0;
}

static bool try_one(counter *self) {
  for (size_t i = 0; self->digits[i].vertex; i++)
    self->query->values[i] = pw_vertex_decode(self->digits[i].vertex, self->digits[i].key);
  advance(self);
  return pw_query_is_satisfied(self->query);
}

static void lay_out_columns(counter *self) {
  const pw_dag *dag = self->query->dag;
  self->columns = pw_columns_new(dag);
  for (size_t at = 0; at < dag->nodes.count; at++) {
    const pw_node *node = &dag->nodes.items[at];
    if (node->op == PW_OP_VARIABLE) self->digits[node->words[0]].lanes = self->columns[at];
  }
}

static bool fits_columns(const pw_dag *dag) {
  return dag->nodes.count <= PW_TUNED(enumerate_block_nodes) && pw_columns_fit(dag);
}

size_t pw_enumerate_cost(const pw_query *query, size_t effort) {
  const pw_dag *dag = query->dag;
  pw_signed_wide work =
      (pw_signed_wide)dag->nodes.count * (fits_columns(dag) ? 1 : PW_TUNED(enumerate_wide_cost));
  for (size_t i = 0; i < dag->variables.count; i++) {
    const pw_vertex *vertex = pw_query_vertex(query, i);
    work *= count_values(query->store, vertex);
    if (pw_sort_is_float(vertex->sort) || work > effort) return 0;
  }
  return (size_t)work;
}

/* Tries at most so many blocks, from the least values or from the model's. */
static pw_answer enumerate(pw_query *query, bool starts_at_model, size_t blocks) {
  pw_store *store = query->store;
  if (pw_store_is_exhausted(store)) return PW_UNKNOWN;
  size_t variables = query->dag->variables.count, nodes = query->dag->nodes.count;
  bool has_columns = fits_columns(query->dag);

  counter self = {.query = query,
                  .digits = pw_memory_new(variables + 1, sizeof(digit)),
                  .is_root = pw_memory_new(nodes, sizeof(bool))};
  for (size_t i = 0; i < variables; i++) {
    const pw_vertex *vertex = pw_query_vertex(query, i);
    int64_t start = starts_at_model ? pw_domain_nearest(store, vertex, vertex->key) : vertex->low;
    self.digits[i] = (digit){.vertex = vertex, .key = start, .start = start};
  }
  for (size_t i = 0; i < query->roots.count; i++) self.is_root[query->roots.items[i]] = true;
  if (has_columns) lay_out_columns(&self);
  pw_answer answer = PW_UNSAT;
  for (size_t block = 1; answer == PW_UNSAT && !self.has_ended; block++) {
    if (has_columns ? try_many(&self) : try_one(&self))
      answer = PW_SAT;
    else if (!self.has_ended &&
             (block >= blocks || (block % BLOCKS_PER_POLL == 0 && pw_store_is_exhausted(store))))
      answer = PW_UNKNOWN;
  }
  free(self.digits);
  free(self.is_root);
  free(self.columns);
  return answer;
}

pw_answer pw_enumerate_solve(pw_query *query, size_t effort) {
  return pw_enumerate_cost(query, effort) ? enumerate(query, false, SIZE_MAX) : PW_UNKNOWN;
}

pw_answer pw_enumerate_hash(pw_query *query, size_t effort) {
  size_t blocks = effort / PW_LANES / query->dag->nodes.count;
  if (!blocks || !pw_query_is_hash(query) || !pw_query_is_on_bits(query) ||
      !fits_columns(query->dag))
    return PW_UNKNOWN;
  /* The counter points at vertices, so all of them must exist first. */
  for (size_t i = 0; i < query->dag->variables.count; i++) pw_query_vertex(query, i);
  return enumerate(query, true, blocks);
}
