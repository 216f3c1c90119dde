#include "solve/difference/difference.h"

#include "solve/difference/repair.h"
#include "solve/domain/domain.h"

/* Whether the newest disequality is from != to. */
static bool just_made_unequal(const pw_store *store, pw_vertex_id from, pw_vertex_id to) {
  const pw_arc *pair = &PW_LAST(store->graph.disequalities);
  return pair->weight == PW_WEIGHT_ZERO && ((pair->ends[0] == from && pair->ends[1] == to) ||
                                            (pair->ends[0] == to && pair->ends[1] == from));
}

/* An arc between a sum's total and its base bounds the derived variable. Stores that bound too, for
 * interval propagation. False if it cannot hold. */
static bool bound_part(pw_store *store, pw_vertex_id from, pw_vertex_id to, pw_wide_key amount) {
  const pw_sum *above = &store->graph.sums.items[pw_store_vertex(store, to)->sum];
  if (above->base == from)
    return pw_domain_exclude(store, above->part, INT64_MIN, amount - above->offset - 1);
  const pw_sum *below = &store->graph.sums.items[pw_store_vertex(store, from)->sum];
  return below->base != to ||
         pw_domain_exclude(store, below->part, 1 - amount - below->offset, INT64_MAX);
}

pw_answer pw_difference_add(pw_store *store, pw_vertex_id from, pw_vertex_id to, uint32_t weight) {
  const pw_vertex *lower = pw_store_vertex(store, from), *upper = pw_store_vertex(store, to);
  if (weight == PW_WEIGHT_ZERO && just_made_unequal(store, from, to)) weight = PW_WEIGHT_ONE;
  pw_wide_key amount = store->graph.weights.items[weight].amount;
  if (lower->high + amount <= upper->low && weight != PW_WEIGHT_SAME) return PW_SAT;
  if (!bound_part(store, from, to, amount)) return PW_UNSAT;
  pw_graph_push_arc(store, from, to, weight);
  if (store->is_deferring || lower->key + amount <= upper->key) return PW_SAT;
  pw_store_credit(store, PW_LAYER_DIFFERENCE);
  return lower->low + amount > upper->high ? PW_UNSAT : pw_repair_arc(store);
}

/* Whether the newest arc at either end implies from + amount <= to. Inserting into a sorted
 * sequence leaves neighbours linked in that way. */
static bool newest_implies(const pw_store *store, pw_vertex_id from, pw_vertex_id to,
                           int64_t amount) {
  const pw_arc *up = &store->graph.arcs.items[pw_store_vertex(store, from)->arcs[PW_UP]];
  if (up->ends[1] == to && pw_arc_amount(store, up) >= amount) return true;
  const pw_arc *down = &store->graph.arcs.items[pw_store_vertex(store, to)->arcs[PW_DOWN]];
  return down->ends[0] == from && pw_arc_amount(store, down) >= amount;
}

void pw_difference_prune(pw_store *store) {
  const pw_store_scope *mark = &PW_LAST(store->marks);
  pw_arc newest = PW_LAST(store->graph.arcs);
  if (newest.weight > PW_WEIGHT_ONE) return;
  if (newest.weight == PW_WEIGHT_ONE && store->graph.disequalities.count > mark->disequalities &&
      just_made_unequal(store, newest.ends[0], newest.ends[1]))
    pw_store_pop_disequality(store);
  if (store->graph.arcs.count < (size_t)mark->arcs + 2) return;
  pw_arc older = store->graph.arcs.items[store->graph.arcs.count - 2];
  bool same_from = older.ends[0] == newest.ends[0], same_to = older.ends[1] == newest.ends[1];
  if (older.weight > PW_WEIGHT_ONE || (!same_from && !same_to)) return;
  int64_t missing = pw_arc_amount(store, &older) - pw_arc_amount(store, &newest);
  bool implied = same_from && same_to ? missing <= 0
                 : same_from ? newest_implies(store, newest.ends[1], older.ends[1], missing)
                             : newest_implies(store, older.ends[0], newest.ends[0], missing);
  if (!implied) return;
  pw_store_pop_arc(store);
  pw_store_pop_arc(store);
  pw_graph_push_arc(store, newest.ends[0], newest.ends[1], newest.weight);
}

/* Moves the vertex to the key, plus the spacing, if only its bounds constrain it in that direction.
 * The move is not logged. */
static inline bool move_alone(pw_store *store, pw_vertex *vertex, pw_direction direction,
                              pw_wide_key key) {
  if (vertex->arcs[direction] | vertex->disequalities[0] | vertex->disequalities[1] |
      vertex->watches | vertex->excluded)
    return false;
  key += pw_direction_sign(direction) * store->repair.spacing;
  if (key < vertex->low || key > vertex->high) return false;
  if (vertex->sort == PW_SORT_INTEGER && (key > PW_INTEGER_KEYS || key < -PW_INTEGER_KEYS))
    return false;
  vertex->key = (int64_t)key;
  store->model.version++;
  store->layer = PW_LAYER_DIFFERENCE;
  return true;
}

bool pw_difference_order_fast(pw_store *store, pw_vertex_id from, pw_vertex_id to, bool strict) {
  pw_vertex *lower = pw_store_vertex(store, from), *upper = pw_store_vertex(store, to);
  if (lower->high <= upper->low) return false;
  strict = strict || just_made_unequal(store, from, to);
  if ((strict ? lower->key >= upper->key : lower->key > upper->key) &&
      !move_alone(store, upper, PW_UP, (pw_wide_key)lower->key + strict) &&
      !move_alone(store, lower, PW_DOWN, (pw_wide_key)upper->key - strict))
    return false;
  pw_graph_push_arc(store, from, to, strict ? PW_WEIGHT_ONE : PW_WEIGHT_ZERO);
  pw_difference_prune(store);
  return true;
}

bool pw_difference_add_fast(pw_store *store, pw_term constraint) {
  const pw_node *nodes = pw_terms_peek(store->terms)->nodes, *node = &nodes[constraint];
  bool strict = node->op != PW_OP_NOT;
  if (!strict) node = &nodes[node->words[0]];
  if (node->op != PW_OP_SIGNED_LESS && node->op != PW_OP_UNSIGNED_LESS) return false;
  pw_vertex_id from = pw_store_slot(store, node->words[!strict]);
  pw_vertex_id to = pw_store_slot(store, node->words[strict]);
  if (!from || !to || (node->from > 64 && node->from != PW_SORT_INTEGER)) return false;
  const pw_vertex *lower = pw_store_vertex(store, from), *upper = pw_store_vertex(store, to);
  bool is_unsigned = node->op == PW_OP_UNSIGNED_LESS;
  return !(lower->sum | lower->exact | upper->sum | upper->exact) &&
         lower->is_unsigned == is_unsigned && upper->is_unsigned == is_unsigned &&
         pw_difference_order_fast(store, from, to, strict);
}
