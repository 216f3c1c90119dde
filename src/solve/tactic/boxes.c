#include "solve/tactic/boxes.h"

#include "base/tunables.h"
#include "solve/domain/float_interval.h"
#include "solve/domain/interval.h"

typedef struct search {
  const pw_dag *dag;
  const uint32_t *roots;
  size_t count;
  pw_float_interval *bounds; /* by node; those of the leaves are the box */
  size_t boxes_left;
} search;

/* Whether the node's bounds are computed from its operands'. Any other node is a leaf. */
static bool is_propagated(const pw_node *node) {
  if (node->op <= PW_OP_LOOKUP || (node->sort != PW_SORT_BOOL && node->sort != PW_SORT_DOUBLE))
    return false;
  if (node->from == PW_SORT_DOUBLE) return node->op != PW_OP_FLOAT_RESIZE;
  return node->op == PW_OP_IF || node->op == PW_OP_NOT || node->op == PW_OP_AND ||
         node->op == PW_OP_OR;
}

static pw_float_interval propagate(const pw_node *node, const pw_float_interval *bounds) {
  pw_float_interval a = bounds[node->words[0]];
  pw_float_interval b = pw_term_ops[node->op].arity > 1 ? bounds[node->words[1]] : a;
  if (node->op == PW_OP_NOT) return pw_float_interval_truth(a.high == 0, a.low == 1);
  if (node->op == PW_OP_AND)
    return pw_float_interval_truth(a.low + b.low == 2, a.high + b.high < 2);
  if (node->op == PW_OP_OR) return pw_float_interval_truth(a.low + b.low > 0, a.high + b.high == 0);
  if (node->op != PW_OP_IF) return pw_float_interval_apply(node->op, a, b);
  pw_float_interval c = bounds[node->words[2]];
  if (a.low == a.high) return a.low == 1 ? b : c;
  return (pw_float_interval){fmin(b.low, c.low), fmax(b.high, c.high),
                             b.may_be_nan || c.may_be_nan};
}

static pw_float_interval leaf(pw_store *store, const pw_dag *dag, size_t at) {
  const pw_node *node = &dag->nodes.items[at];
  if (node->sort != PW_SORT_DOUBLE) return pw_float_interval_truth(false, false);
  if (node->op == PW_OP_CONSTANT) {
    double value = pw_value_real(PW_SORT_DOUBLE, pw_node_value(node));
    return pw_float_interval_between(value, value);
  }
  if (node->op == PW_OP_VARIABLE) {
    const pw_vertex *vertex =
        pw_store_vertex(store, pw_model_vertex_of(store, dag->sources.items[at]));
    return pw_float_interval_between(
        pw_value_real(PW_SORT_DOUBLE, pw_vertex_decode(vertex, vertex->low)),
        pw_value_real(PW_SORT_DOUBLE, pw_vertex_decode(vertex, vertex->high)));
  }
  if (node->op != PW_OP_SIGNED_TO_FLOAT || node->from != PW_SORT_INTEGER) return PW_ANY_DOUBLE;
  pw_interval range = pw_interval_of(store, dag->sources.items[node->words[0]]);
  return pw_float_interval_between(range.low == INT64_MIN ? -INFINITY : (double)range.low,
                                   range.high == INT64_MAX ? INFINITY : (double)range.high);
}

/* The first double of the upper part, or NaN if no constant, of either sign, cuts the interval. */
static double find_cut(const search *self, pw_float_interval whole) {
  for (size_t i = 0; i < 2 * self->dag->nodes.count; i++) {
    const pw_node *node = &self->dag->nodes.items[i / 2];
    if (node->op != PW_OP_CONSTANT || node->sort != PW_SORT_DOUBLE) continue;
    double value = pw_value_real(PW_SORT_DOUBLE, pw_node_value(node));
    if (i % 2) value = -value;
    if (whole.low < value && value < whole.high) return value;
    if (whole.low == value && value < whole.high && fabs(value) < 0x1p1023)
      return nextafter(value, INFINITY);
    if (whole.low < value && value == whole.high && fabs(value) < 0x1p1023) return value;
  }
  return NAN;
}

static bool refute_box(search *self) {
  const pw_node *nodes = self->dag->nodes.items;
  size_t node_count = self->dag->nodes.count;
  if (!self->boxes_left) return false;
  self->boxes_left--;
  for (size_t at = 0; at < node_count; at++)
    if (is_propagated(&nodes[at])) self->bounds[at] = propagate(&nodes[at], self->bounds);
  for (size_t i = 0; i < self->count; i++)
    if (self->bounds[self->roots[i]].high == 0) return true;
  for (size_t at = 0; at < node_count; at++) {
    if (nodes[at].op != PW_OP_VARIABLE || nodes[at].sort != PW_SORT_DOUBLE) continue;
    pw_float_interval whole = self->bounds[at];
    double cut = find_cut(self, whole);
    if (isnan(cut)) continue;
    self->bounds[at].high = nextafter(cut, -INFINITY);
    bool is_refuted = refute_box(self);
    self->bounds[at] = (pw_float_interval){cut, whole.high, whole.may_be_nan};
    is_refuted = is_refuted && refute_box(self);
    self->bounds[at] = whole;
    return is_refuted;
  }
  return false;
}

pw_answer pw_boxes_solve(pw_query *query, size_t effort) {
  const pw_dag *dag = query->dag;
  size_t count = dag->nodes.count, first = 0;
  while (first < count && dag->nodes.items[first].sort != PW_SORT_DOUBLE) first++;
  if (first == count || count > PW_TUNED(boxes_nodes)) return PW_UNKNOWN;
  search self = {dag, query->roots.items, query->roots.count,
                 pw_memory_new(count, sizeof(pw_float_interval)), effort};
  for (size_t at = 0; at < count; at++) self.bounds[at] = leaf(query->store, dag, at);
  bool is_refuted = refute_box(&self);
  free(self.bounds);
  return is_refuted ? PW_UNSAT : PW_UNKNOWN;
}
