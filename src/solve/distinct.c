/* Disequalities cost nothing until the model violates one. Then one end steps aside if it can, and
 * otherwise both orders of the pair are tried in the graph. */
#include "solve/general.h"

enum { RECENT_EDGES = 4, NEAR_CANDIDATES = 4, CANDIDATES = 12, MAX_BRANCHES = 256 };

void pw_distinct_push(pw_solver *solver, pw_vertex_id first, pw_vertex_id second, uint32_t weight) {
  uint32_t *left = &pw_vertex_at(solver, first)->distincts[0];
  uint32_t *right = &pw_vertex_at(solver, second)->distincts[1];
  PW_PUSH(solver->distincts, (pw_edge){{first, second}, {*left, *right}, weight});
  *left = *right = (uint32_t)solver->distincts.count - 1;
}

/* The edge that puts first + amount below second, or above it. */
static pw_edge strict_edge(pw_solver *solver, pw_vertex_id first, pw_vertex_id second,
                           int64_t amount, bool above) {
  return (pw_edge){.ends = {above ? second : first, above ? first : second},
                   .weight = pw_order_weight(solver, above ? 1 - amount : 1 + amount, false)};
}

bool pw_distinct_as_edge(pw_solver *solver, pw_vertex_id first, pw_vertex_id second, int64_t amount,
                         pw_edge *strict) {
  bool above = pw_order_states(solver, second, first, -amount, RECENT_EDGES);
  if (!above && !pw_order_states(solver, first, second, amount, RECENT_EDGES)) return false;
  *strict = strict_edge(solver, first, second, amount, above);
  return true;
}

uint32_t pw_distinct_violated(const pw_solver *solver, const pw_vertex *vertex) {
  for (unsigned end = 0; end < 2; end++)
    for (uint32_t at = vertex->distincts[end]; at; at = solver->distincts.items[at].next[end])
      if (!pw_edge_excess(solver, &solver->distincts.items[at])) return at;
  return 0;
}

/* A few keys next to the present one, and then keys that no vertex has been given yet. Many
 * vertices that must all differ would otherwise step through each other's values one by one. */
static pw_number candidate(pw_solver *solver, const pw_vertex *vertex, int64_t present,
                           pw_range window, unsigned attempt) {
  pw_number size = (pw_number)window.high - window.low + 1;
  if (size <= 256) return window.low + ((pw_number)present - window.low + attempt + 1) % size;
  if (attempt < NEAR_CANDIDATES)
    return (pw_number)present + (attempt % 2 ? -1 : 1) * (int)(attempt / 2 + 1);
  pw_number unused = NEAR_CANDIDATES + solver->unused_value++;
  if (pw_sort_is_float(vertex->sort))
    unused = pw_float_key(vertex->sort, pw_value_from_real(vertex->sort, (double)unused));
  unused -= pw_vertex_bias(vertex);
  if (unused >= window.low && unused <= window.high) return unused;
  return window.low + (unused + pw_vertex_bias(vertex)) % size;
}

static bool has_many(const pw_solver *solver, const pw_vertex *vertex) {
  return solver->distincts.items[vertex->distincts[0]].next[0] ||
         solver->distincts.items[vertex->distincts[1]].next[1];
}

static bool step_aside(pw_solver *solver, pw_vertex_id id) {
  const pw_vertex *vertex = pw_vertex_at(solver, id);
  if (solver->has_exact && vertex->sort == PW_SORT_INTEGER) return false;
  pw_range window = {(int64_t)pw_order_limit(solver, vertex, PW_DOWN),
                     (int64_t)pw_order_limit(solver, vertex, PW_UP)};
  int64_t present = vertex->key;
  pw_number others = (pw_number)window.high - window.low;
  unsigned attempt = others >= 256 && has_many(solver, vertex) ? NEAR_CANDIDATES : 0;
  size_t before = solver->moves.count;
  for (; attempt < (others < 256 ? others : CANDIDATES); attempt++) {
    pw_number key = candidate(solver, vertex, present, window, attempt);
    if (key < window.low || key > window.high || !pw_domain_allows(solver, vertex, key)) continue;
    key = pw_domain_round(solver, vertex, (int64_t)key, key > present ? PW_UP : PW_DOWN);
    if (key < window.low || key > window.high) continue;
    pw_vertex_move(solver, id, (int64_t)key);
    if (!pw_general_violated(solver, vertex) && !pw_distinct_violated(solver, vertex)) return true;
    pw_vertex_take_back(solver, before);
  }
  return false;
}

/* What remains to be looked at. */
typedef struct cursor {
  uint32_t next, end;
  size_t move;
} cursor;

static uint32_t next_violated(const pw_solver *solver, cursor *at) {
  for (; at->next < at->end; at->next++)
    if (!pw_edge_excess(solver, &solver->distincts.items[at->next])) return at->next;
  for (; at->move < solver->moves.count; at->move++) {
    uint32_t found =
        pw_distinct_violated(solver, pw_vertex_at(solver, solver->moves.items[at->move].vertex));
    if (found) return found;
  }
  return 0;
}

static pw_answer search(pw_solver *solver, cursor at, int *branches);

static pw_answer try_both_orders(pw_solver *solver, const pw_edge *pair, cursor at, int *branches) {
  if (--*branches < 0 || pw_vertex_is_large(pw_vertex_at(solver, pair->ends[0])) ||
      pw_vertex_is_large(pw_vertex_at(solver, pair->ends[1])))
    return PW_UNKNOWN;
  size_t moves = solver->moves.count, weights = solver->weights.count;
  pw_answer answer = PW_UNSAT;
  for (unsigned above = 0; above < 2 && answer == PW_UNSAT; above++) {
    pw_edge edge =
        strict_edge(solver, pair->ends[0], pair->ends[1], pw_edge_amount(solver, pair), above);
    pw_order_push(solver, edge.ends[0], edge.ends[1], edge.weight);
    answer = pw_cascade_edge(solver);
    if (answer == PW_SAT) answer = search(solver, at, branches);
    pw_order_pop(solver);
    solver->weights.count = weights;
    if (answer != PW_SAT) pw_vertex_take_back(solver, moves);
  }
  return answer;
}

static pw_answer search(pw_solver *solver, cursor at, int *branches) {
  for (uint32_t found = next_violated(solver, &at); found; found = next_violated(solver, &at)) {
    pw_state_credit(solver, PW_LAYER_ORDER);
    pw_edge pair = solver->distincts.items[found];
    /* The end with fewer ties is the cheaper to move, and the newer end usually has fewer. */
    bool crowded[2] = {has_many(solver, pw_vertex_at(solver, pair.ends[0])),
                       has_many(solver, pw_vertex_at(solver, pair.ends[1]))};
    unsigned first = crowded[0] != crowded[1] ? crowded[0] : pair.ends[1] > pair.ends[0];
    if (!step_aside(solver, pair.ends[first]) && !step_aside(solver, pair.ends[!first]))
      return try_both_orders(solver, &pair, at, branches);
  }
  return PW_SAT;
}

pw_answer pw_distinct_repair(pw_solver *solver, uint32_t first, uint32_t end) {
  int branches = MAX_BRANCHES;
  return search(solver, (cursor){first, end, 0}, &branches);
}
