#include "solve/order.h"

enum { MAX_FLIPPED = 1 << 16 };

uint32_t pw_order_weight(pw_solver *solver, int64_t amount, bool defines_sum) {
  if (!defines_sum && (amount == 0 || amount == 1)) return amount ? PW_WEIGHT_ONE : PW_WEIGHT_ZERO;
  PW_PUSH(solver->weights, (pw_weight){amount, defines_sum});
  return (uint32_t)solver->weights.count - 1;
}

bool pw_order_states(const pw_solver *solver, pw_vertex_id from, pw_vertex_id to, pw_number amount,
                     unsigned recent) {
  for (unsigned end = 0; end < 2; end++) {
    uint32_t at = pw_vertex_at(solver, end ? to : from)->edges[end];
    for (unsigned seen = 0; at && seen < recent; seen++) {
      const pw_edge *edge = &solver->edges.items[at];
      if (edge->ends[0] == from && edge->ends[1] == to && pw_edge_amount(solver, edge) >= amount)
        return true;
      at = edge->next[end];
    }
  }
  return false;
}

/* Whether the newest disequality is a plain one between the edge's ends. */
static bool follows_distinct(const pw_solver *solver, pw_vertex_id from, pw_vertex_id to) {
  const pw_edge *pair = &PW_LAST(solver->distincts);
  return pair->weight == PW_WEIGHT_ZERO && ((pair->ends[0] == from && pair->ends[1] == to) ||
                                            (pair->ends[0] == to && pair->ends[1] == from));
}

/* An edge between a sum and its base is a bound on the derived variable, which intervals can use.
 */
static bool bound_part(pw_solver *solver, pw_vertex_id from, pw_vertex_id to, pw_number amount) {
  const pw_sum *above = &solver->sums.items[pw_vertex_at(solver, to)->sum];
  if (above->base == from)
    return pw_domain_exclude(solver, above->part, INT64_MIN, amount - above->offset - 1);
  const pw_sum *below = &solver->sums.items[pw_vertex_at(solver, from)->sum];
  return below->base != to ||
         pw_domain_exclude(solver, below->part, 1 - amount - below->offset, INT64_MAX);
}

pw_answer pw_order_add(pw_solver *solver, pw_vertex_id from, pw_vertex_id to, uint32_t weight) {
  const pw_vertex *lower = pw_vertex_at(solver, from), *upper = pw_vertex_at(solver, to);
  if (weight == PW_WEIGHT_ZERO && follows_distinct(solver, from, to)) weight = PW_WEIGHT_ONE;
  pw_number amount = solver->weights.items[weight].amount;
  if (lower->high + amount <= upper->low && weight != PW_WEIGHT_SAME) return PW_SAT;
  if (!bound_part(solver, from, to, amount)) return PW_UNSAT;
  pw_order_push(solver, from, to, weight);
  if (solver->deferring || lower->key + amount <= upper->key) return PW_SAT;
  pw_state_credit(solver, PW_LAYER_ORDER);
  return lower->low + amount > upper->high ? PW_UNSAT : pw_cascade_edge(solver);
}

/* Whether the edge is the newest at one of its ends. Inserting into a sorted sequence leaves
 * neighbours linked so. */
static bool links(const pw_solver *solver, pw_vertex_id from, pw_vertex_id to, int64_t amount) {
  const pw_edge *up = &solver->edges.items[pw_vertex_at(solver, from)->edges[PW_UP]];
  if (up->ends[1] == to && pw_edge_amount(solver, up) >= amount) return true;
  const pw_edge *down = &solver->edges.items[pw_vertex_at(solver, to)->edges[PW_DOWN]];
  return down->ends[0] == from && pw_edge_amount(solver, down) >= amount;
}

void pw_order_prune(pw_solver *solver) {
  const pw_frame *mark = &PW_LAST(solver->marks);
  pw_edge newest = PW_LAST(solver->edges);
  if (newest.weight > PW_WEIGHT_ONE) return;
  if (newest.weight == PW_WEIGHT_ONE && solver->distincts.count > mark->distincts &&
      follows_distinct(solver, newest.ends[0], newest.ends[1]))
    pw_distinct_pop(solver);
  if (solver->edges.count < (size_t)mark->edges + 2) return;
  pw_edge older = solver->edges.items[solver->edges.count - 2];
  bool same_from = older.ends[0] == newest.ends[0], same_to = older.ends[1] == newest.ends[1];
  if (older.weight > PW_WEIGHT_ONE || (!same_from && !same_to)) return;
  int64_t missing = pw_edge_amount(solver, &older) - pw_edge_amount(solver, &newest);
  bool implied = same_from && same_to ? missing <= 0
                 : same_from          ? links(solver, newest.ends[1], older.ends[1], missing)
                                      : links(solver, older.ends[0], newest.ends[0], missing);
  if (!implied) return;
  pw_order_pop(solver);
  pw_order_pop(solver);
  pw_order_push(solver, newest.ends[0], newest.ends[1], newest.weight);
}

/* Moves the vertex if nothing but its bounds could object. */
static inline bool slide(pw_solver *solver, pw_vertex *vertex, pw_direction direction,
                         pw_number key) {
  if (vertex->edges[direction] | vertex->distincts[0] | vertex->distincts[1] | vertex->watches |
      vertex->gaps)
    return false;
  key += pw_direction_sign(direction) * solver->spacing;
  if (key < vertex->low || key > vertex->high) return false;
  if (vertex->sort == PW_SORT_INTEGER && (key > PW_INTEGER_KEYS || key < -PW_INTEGER_KEYS))
    return false;
  vertex->key = (int64_t)key;
  solver->version++;
  solver->layer = PW_LAYER_ORDER;
  return true;
}

bool pw_order_add_at_once(pw_solver *solver, pw_term constraint) {
  const pw_node *nodes = pw_terms_peek(solver->terms)->nodes, *node = &nodes[constraint];
  bool strict = node->op != PW_OP_NOT;
  if (!strict) node = &nodes[node->words[0]];
  if (node->op != PW_OP_SIGNED_LESS && node->op != PW_OP_UNSIGNED_LESS) return false;
  pw_vertex_id from = pw_state_slot(solver, node->words[!strict]);
  pw_vertex_id to = pw_state_slot(solver, node->words[strict]);
  if (!from || !to || (node->from > 64 && node->from != PW_SORT_INTEGER)) return false;
  pw_vertex *lower = pw_vertex_at(solver, from), *upper = pw_vertex_at(solver, to);
  bool is_unsigned = node->op == PW_OP_UNSIGNED_LESS;
  if ((lower->sum | lower->exact | upper->sum | upper->exact) ||
      lower->is_unsigned != is_unsigned || upper->is_unsigned != is_unsigned ||
      lower->high <= upper->low)
    return false;
  strict = strict || follows_distinct(solver, from, to);
  if ((strict ? lower->key >= upper->key : lower->key > upper->key) &&
      !slide(solver, upper, PW_UP, (pw_number)lower->key + strict) &&
      !slide(solver, lower, PW_DOWN, (pw_number)upper->key - strict))
    return false;
  pw_order_push(solver, from, to, strict ? PW_WEIGHT_ONE : PW_WEIGHT_ZERO);
  pw_order_prune(solver);
  return true;
}

/* Adds the far ends of a list to the group. False if one of them is tied by more than == or !=. */
static bool gather(pw_solver *solver, const pw_edge *edges, uint32_t at, unsigned end,
                   uint32_t weight, pw_vertex_list *group) {
  for (; at; at = edges[at].next[end]) {
    pw_vertex_id id = edges[at].ends[!end];
    pw_vertex *other = pw_vertex_at(solver, id);
    const pw_vertex *first = pw_vertex_at(solver, group->items[0]);
    if (edges[at].weight != weight || other->sort != first->sort ||
        other->is_unsigned != first->is_unsigned)
      return false;
    if (other->scratch < group->count && group->items[other->scratch] == id) continue;
    other->scratch = (uint32_t)group->count;
    PW_PUSH(*group, id);
  }
  return group->count <= MAX_FLIPPED;
}

/* Equations and disequalities hold however both sides are read, so long as it is the same way. */
static bool flip_group(pw_solver *solver, pw_vertex_id id) {
  pw_vertex_list group = {0};
  PW_PUSH(group, id);
  pw_vertex_at(solver, id)->scratch = 0;
  bool free_to_flip = true;
  for (size_t i = 0; i < group.count && free_to_flip; i++) {
    const pw_vertex *vertex = pw_vertex_at(solver, group.items[i]);
    for (unsigned end = 0; end < 2 && free_to_flip; end++)
      free_to_flip =
          gather(solver, solver->edges.items, vertex->edges[end], end, PW_WEIGHT_SAME, &group) &&
          gather(solver, solver->distincts.items, vertex->distincts[end], end, PW_WEIGHT_ZERO,
                 &group);
  }
  for (size_t i = 0; i < group.count && free_to_flip; i++) pw_domain_flip(solver, group.items[i]);
  PW_RELEASE(group);
  return free_to_flip;
}

bool pw_order_read_as(pw_solver *solver, pw_vertex_id id, bool is_unsigned) {
  const pw_vertex *vertex = pw_vertex_at(solver, id);
  if (vertex->is_unsigned == is_unsigned || vertex->sort > 64) return true;
  if (vertex->sum || vertex->sort == PW_SORT_BOOL) return false;
  if (pw_vertex_is_linked(vertex)) return flip_group(solver, id);
  pw_domain_flip(solver, id);
  return true;
}

pw_number pw_order_limit(const pw_solver *solver, const pw_vertex *vertex, pw_direction direction) {
  int sign = pw_direction_sign(direction);
  pw_number reach = sign * (pw_number)(direction == PW_UP ? vertex->high : vertex->low);
  if (vertex->sort == PW_SORT_INTEGER) reach = PW_MIN(reach, PW_INTEGER_KEYS);
  for (uint32_t at = vertex->edges[direction]; at; at = solver->edges.items[at].next[direction]) {
    const pw_edge *edge = &solver->edges.items[at];
    pw_number other = pw_vertex_at(solver, edge->ends[!direction])->key;
    reach = PW_MIN(reach, (direction == PW_UP ? other : -other) - pw_edge_amount(solver, edge));
  }
  return sign * reach;
}
