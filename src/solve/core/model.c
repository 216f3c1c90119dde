#include "solve/core/model.h"

#include "base/tunables.h"
#include "term/value_apply.h"

#include <assert.h>

pw_vertex_id pw_model_add_vertex(pw_store *store, pw_term term) {
  assert(!pw_store_slot(store, term));
  pw_vertex vertex = {.term = term, .sort = pw_term_sort(store->terms, term)};
  vertex.is_unsigned = vertex.sort <= 1;
  pw_interval extent = pw_vertex_extent(&vertex);
  vertex.low = extent.low;
  vertex.high = extent.high;
  pw_vertex_id id = (pw_vertex_id)store->model.vertices.count;
  if (store->model.spare.count)
    id = PW_POP(store->model.spare);
  else
    PW_PUSH(store->model.vertices, vertex);
  store->model.vertices.items[id] = vertex;
  PW_STORE_COVER(store->slots, term);
  store->slots.items[term] = id;
  return id;
}

pw_value pw_model_value(const pw_store *store, pw_vertex_id id) {
  const pw_vertex *vertex = pw_store_vertex(store, id);
  if (vertex->exact) return pw_value_of(store->terms, vertex->exact);
  return pw_vertex_decode(vertex, pw_model_key(store, vertex));
}

void pw_model_assign(pw_store *store, pw_vertex_id id, pw_value value) {
  pw_vertex *vertex = pw_store_vertex(store, id);
  bool exact = false;
  pw_model_move(store, id, pw_vertex_encode(store->terms, vertex, value, &exact));
  if (!exact) return;
  vertex->exact = pw_value_term(store->terms, vertex->sort, value);
  store->model.has_exact = true;
}

void pw_model_undo(pw_store *store, size_t count) {
  assert(count <= store->model.moves.count);
  while (store->model.moves.count > count) {
    pw_move move = PW_POP(store->model.moves);
    pw_vertex *vertex = pw_store_vertex(store, move.vertex);
    vertex->key = pw_vertex_key(vertex, move.pattern);
    vertex->exact = move.exact;
    store->model.version++;
  }
}

/* Reads a constant, a variable, or a sum that is a vertex. False for any other term. */
static inline bool read_leaf(const pw_store *store, pw_term term, const pw_node *node,
                             pw_value *value) {
  if (node->op == PW_OP_CONSTANT) {
    *value = pw_node_value(node);
    return true;
  }
  if (node->op != PW_OP_VARIABLE && (node->op != PW_OP_ADD || !pw_store_slot(store, term)))
    return false;
  *value = pw_model_value(store, pw_store_slot(store, term));
  return true;
}

/* False if the term has more than `*fuel` operators. */
static bool evaluate_directly(const pw_store *store, pw_term term, int *fuel, pw_value *value) {
  pw_node node = pw_term_node(store->terms, term);
  if (read_leaf(store, term, &node, value)) return true;
  if (--*fuel < 0) return false;
  pw_value operands[3];
  for (unsigned i = 0; i < pw_term_ops[node.op].arity; i++)
    if (!evaluate_directly(store, node.words[i], fuel, &operands[i])) return false;
  *value = pw_value_apply(store->terms, &node, operands);
  return true;
}

static bool recall(const pw_store *store, pw_term term, pw_value *value) {
  pw_node node = pw_term_node(store->terms, term);
  if (read_leaf(store, term, &node, value)) return true;
  if (term >= store->memos.values.count ||
      store->memos.values.items[term].stamp != store->model.version)
    return false;
  *value = store->memos.values.items[term].value;
  return true;
}

pw_value pw_model_evaluate(pw_store *store, pw_term term) {
  pw_value value = {0};
  int fuel = PW_TUNED(model_direct_nodes);
  if (recall(store, term, &value)) return value;
  bool is_known = evaluate_directly(store, term, &fuel, &value);
  pw_store_charge(store,
                  (uint64_t)(PW_TUNED(model_direct_nodes) - fuel) * PW_TUNED(effort_model_node));
  if (is_known) return value;
  PW_PUSH(store->scratch.pending, term);
  while (store->scratch.pending.count) {
    pw_store_charge(store, PW_TUNED(effort_model_node));
    pw_term top = PW_LAST(store->scratch.pending);
    pw_node node = pw_term_node(store->terms, top);
    pw_value operands[3];
    unsigned next = 0, arity = pw_term_ops[node.op].arity;
    while (next < arity && recall(store, node.words[next], &operands[next])) next++;
    if (next < arity) {
      PW_PUSH(store->scratch.pending, node.words[next]);
      continue;
    }
    value = pw_value_apply(store->terms, &node, operands);
    PW_STORE_COVER(store->memos.values, top);
    store->memos.values.items[top] = (pw_value_memo){value, store->model.version};
    store->scratch.pending.count--;
  }
  return value;
}

/* Whether the term has at most `*fuel` nodes, and no value so large that evaluating it builds
 * terms. */
static bool is_small(const pw_terms *terms, pw_term term, int *fuel) {
  pw_node node = pw_term_node(terms, term);
  if (--*fuel < 0 || (node.sort > 64 && !pw_sort_is_float(node.sort))) return false;
  for (unsigned i = 0; i < pw_term_ops[node.op].arity; i++)
    if (!is_small(terms, node.words[i], fuel)) return false;
  return true;
}

bool pw_model_plainly_violates(const pw_store *store, pw_term condition) {
  enum { MOST_NODES = 32 };
  pw_value value = {0};
  return is_small(store->terms, condition, &(int){MOST_NODES}) &&
         evaluate_directly(store, condition, &(int){MOST_NODES}, &value) && !value.bits;
}
