#include "solve/difference/graph.h"

#include <assert.h>

uint32_t pw_graph_weight(pw_store *store, int64_t amount, bool defines_sum) {
  if (!defines_sum && (amount == 0 || amount == 1)) return amount ? PW_WEIGHT_ONE : PW_WEIGHT_ZERO;
  /* Sums of like elements have the same two weights each. */
  size_t count = store->graph.weights.count;
  for (size_t at = count - 1; defines_sum && at >= PW_WEIGHT_FIXED_COUNT && at + 4 >= count; at--)
    if (store->graph.weights.items[at].defines_sum &&
        store->graph.weights.items[at].amount == amount)
      return (uint32_t)at;
  PW_PUSH(store->graph.weights, (pw_weight){amount, defines_sum});
  return (uint32_t)store->graph.weights.count - 1;
}

void pw_graph_push_disequality(pw_store *store, pw_vertex_id first, pw_vertex_id second,
                               uint32_t weight) {
  assert(first && second && weight < store->graph.weights.count);
  uint32_t *left = &pw_store_vertex(store, first)->disequalities[0];
  uint32_t *right = &pw_store_vertex(store, second)->disequalities[1];
  PW_PUSH(store->graph.disequalities, (pw_arc){{first, second}, {*left, *right}, weight});
  *left = *right = (uint32_t)store->graph.disequalities.count - 1;
}

bool pw_graph_implies(const pw_store *store, pw_vertex_id from, pw_vertex_id to, pw_wide_key amount,
                      unsigned recent) {
  for (unsigned end = 0; end < 2; end++) {
    uint32_t at = pw_store_vertex(store, end ? to : from)->arcs[end];
    for (unsigned seen = 0; at && seen < recent; seen++) {
      const pw_arc *arc = &store->graph.arcs.items[at];
      if (arc->ends[0] == from && arc->ends[1] == to && pw_arc_amount(store, arc) >= amount)
        return true;
      at = arc->next[end];
    }
  }
  return false;
}

pw_wide_key pw_graph_limit(const pw_store *store, const pw_vertex *vertex, pw_direction direction) {
  int sign = pw_direction_sign(direction);
  pw_wide_key reach = sign * (pw_wide_key)(direction == PW_UP ? vertex->high : vertex->low);
  if (vertex->sort == PW_SORT_INTEGER) reach = PW_MIN(reach, PW_INTEGER_KEYS);
  for (uint32_t at = vertex->arcs[direction]; at;
       at = store->graph.arcs.items[at].next[direction]) {
    const pw_arc *arc = &store->graph.arcs.items[at];
    pw_wide_key other = pw_store_vertex(store, arc->ends[!direction])->key;
    reach = PW_MIN(reach, (direction == PW_UP ? other : -other) - pw_arc_amount(store, arc));
  }
  return sign * reach;
}

bool pw_graph_is_satisfied(const pw_store *store) {
  for (size_t at = 1; at < store->graph.arcs.count; at++)
    if (pw_arc_excess(store, &store->graph.arcs.items[at]) > 0) return false;
  return true;
}
