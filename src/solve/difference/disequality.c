#include "solve/difference/disequality.h"

#include "base/tunables.h"
#include "solve/core/general.h"
#include "solve/difference/repair.h"
#include "solve/domain/domain.h"

/* The arc that puts first + amount below second, or above it. */
static pw_arc strict_arc(pw_store *store, pw_vertex_id first, pw_vertex_id second, int64_t amount,
                         bool above) {
  return (pw_arc){.ends = {above ? second : first, above ? first : second},
                  .weight = pw_graph_weight(store, above ? 1 - amount : 1 + amount, false)};
}

bool pw_disequality_as_arc(pw_store *store, pw_vertex_id first, pw_vertex_id second, int64_t amount,
                           pw_arc *strict) {
  bool above = pw_graph_implies(store, second, first, -amount, PW_TUNED(disequality_recent_arcs));
  if (!above && !pw_graph_implies(store, first, second, amount, PW_TUNED(disequality_recent_arcs)))
    return false;
  *strict = strict_arc(store, first, second, amount, above);
  return true;
}

uint32_t pw_disequality_violated(pw_store *store, const pw_vertex *vertex) {
  const pw_arc *pairs = store->graph.disequalities.items;
  uint32_t at = 0, passed = 0;
  for (unsigned end = 0; end < 2 && !at; end++)
    for (at = vertex->disequalities[end]; at && pw_arc_excess(store, &pairs[at]); passed++)
      at = pairs[at].next[end];
  pw_store_charge(store, (passed + (at != 0)) * PW_TUNED(effort_arc));
  return at;
}

/* The key to try at this attempt. A small window is tried in order. In a large one, a few
 * neighbours of the present key come first, and then keys that no vertex has been given yet: many
 * vertices that must all differ would otherwise step through each other's values one by one. */
static pw_wide_key candidate(pw_store *store, const pw_vertex *vertex, int64_t present,
                             pw_interval window, unsigned attempt) {
  pw_wide_key size = (pw_wide_key)window.high - window.low + 1;
  if (size <= PW_TUNED(disequality_small_window))
    return window.low + ((pw_wide_key)present - window.low + attempt + 1) % size;
  if (attempt < PW_TUNED(disequality_near_candidates))
    return (pw_wide_key)present + (attempt % 2 ? -1 : 1) * (int)(attempt / 2 + 1);
  pw_wide_key unused = PW_TUNED(disequality_near_candidates) + store->repair.unused_value++;
  if (pw_sort_is_float(vertex->sort))
    unused = pw_key_from_float(vertex->sort, pw_value_from_real(vertex->sort, (double)unused));
  unused -= pw_vertex_bias(vertex);
  if (unused >= window.low && unused <= window.high) return unused;
  return window.low + (unused + pw_vertex_bias(vertex)) % size;
}

/* Whether the vertex has several disequalities at one end. */
static bool has_many(const pw_store *store, const pw_vertex *vertex) {
  return store->graph.disequalities.items[vertex->disequalities[0]].next[0] ||
         store->graph.disequalities.items[vertex->disequalities[1]].next[1];
}

/* Moves the vertex alone to a key that violates nothing, if one is soon found. */
static bool move_to_free_key(pw_store *store, pw_vertex_id id) {
  const pw_vertex *vertex = pw_store_vertex(store, id);
  if (store->model.has_exact && vertex->sort == PW_SORT_INTEGER) return false;
  pw_interval window = {(int64_t)pw_graph_limit(store, vertex, PW_DOWN),
                        (int64_t)pw_graph_limit(store, vertex, PW_UP)};
  int64_t present = vertex->key;
  pw_wide_key others = (pw_wide_key)window.high - window.low;
  bool is_small = others < PW_TUNED(disequality_small_window);
  unsigned attempt =
      !is_small && has_many(store, vertex) ? PW_TUNED(disequality_near_candidates) : 0;
  size_t before = store->model.moves.count;
  for (; attempt < (is_small ? others : PW_TUNED(disequality_candidates)); attempt++) {
    pw_wide_key key = candidate(store, vertex, present, window, attempt);
    if (key < window.low || key > window.high || !pw_domain_allows(store, vertex, key)) continue;
    key = pw_domain_round(store, vertex, (int64_t)key, key > present ? PW_UP : PW_DOWN);
    if (key < window.low || key > window.high) continue;
    pw_model_move(store, id, (int64_t)key);
    if (!pw_general_violated(store, vertex) && !pw_disequality_violated(store, vertex)) return true;
    pw_model_undo(store, before);
  }
  return false;
}

/* The disequalities next..end-1, and the moves from `move` on, are yet to be checked. */
typedef struct cursor {
  uint32_t next, end;
  size_t move;
} cursor;

static uint32_t next_violated(pw_store *store, cursor *at) {
  for (; at->next < at->end; at->next++)
    if (!pw_arc_excess(store, &store->graph.disequalities.items[at->next])) return at->next;
  for (; at->move < store->model.moves.count; at->move++) {
    uint32_t found = pw_disequality_violated(
        store, pw_store_vertex(store, store->model.moves.items[at->move].vertex));
    if (found) return found;
  }
  return 0;
}

static pw_answer search(pw_store *store, cursor at, int *splits);

static pw_answer split(pw_store *store, const pw_arc *pair, cursor at, int *splits) {
  if (--*splits < 0 || pw_vertex_is_large(pw_store_vertex(store, pair->ends[0])) ||
      pw_vertex_is_large(pw_store_vertex(store, pair->ends[1])))
    return PW_UNKNOWN;
  size_t moves = store->model.moves.count, weights = store->graph.weights.count;
  pw_answer answer = PW_UNSAT;
  for (unsigned above = 0; above < 2 && answer == PW_UNSAT; above++) {
    pw_arc arc = strict_arc(store, pair->ends[0], pair->ends[1], pw_arc_amount(store, pair), above);
    pw_graph_push_arc(store, arc.ends[0], arc.ends[1], arc.weight);
    answer = pw_repair_arc(store);
    if (answer == PW_SAT) answer = search(store, at, splits);
    pw_store_pop_arc(store);
    store->graph.weights.count = weights;
    if (answer != PW_SAT) pw_model_undo(store, moves);
  }
  return answer;
}

static pw_answer search(pw_store *store, cursor at, int *splits) {
  for (uint32_t found = next_violated(store, &at); found; found = next_violated(store, &at)) {
    pw_store_credit(store, PW_LAYER_DIFFERENCE);
    pw_arc pair = store->graph.disequalities.items[found];
    /* The end with fewer disequalities is the cheaper to move, and the newer end usually has fewer.
     */
    bool is_constrained[2] = {has_many(store, pw_store_vertex(store, pair.ends[0])),
                              has_many(store, pw_store_vertex(store, pair.ends[1]))};
    unsigned first =
        is_constrained[0] != is_constrained[1] ? is_constrained[0] : pair.ends[1] > pair.ends[0];
    if (!move_to_free_key(store, pair.ends[first]) && !move_to_free_key(store, pair.ends[!first]))
      return split(store, &pair, at, splits);
  }
  return PW_SAT;
}

pw_answer pw_disequality_repair(pw_store *store, uint32_t first, uint32_t end) {
  int splits = PW_TUNED(disequality_splits);
  return search(store, (cursor){first, end, 0}, &splits);
}
