#include "solve/difference/repair.h"

#include "base/heap.h"
#include "base/tunables.h"
#include "solve/domain/domain.h"

#include <assert.h>

/* Work on fewer arcs than this is not worth a look at the clock. */
enum { POLLED_FUEL = 1 << 15 };

typedef enum outcome {
  DONE,
  BLOCKED, /* a vertex was pushed out of its domain */
  CYCLE,
  OUT_OF_FUEL,
  UNSURE /* keys cannot decide it, or the budget is spent */
} outcome;

/* One attempt, in one direction. */
typedef struct attempt {
  pw_store *store;
  pw_direction direction;
  uint32_t new_arc;   /* the arc that is being satisfied; or 0 */
  bool prefers_round; /* floats move on to round numbers */
  int64_t fuel;       /* arcs that may still be visited */
  size_t first_move;
  pw_wide_key shortfall; /* once BLOCKED: the start went at least this much too far */
} attempt;

static inline bool is_farther(void *context, const void *left, const void *right) {
  (void)context;
  return ((const pw_pushed_vertex *)left)->distance > ((const pw_pushed_vertex *)right)->distance;
}

static const pw_heap_order farthest_first = {sizeof(pw_pushed_vertex), is_farther, NULL};

/* The vertex's key before this attempt. The vertex must move next, as that logs the key. */
static int64_t origin(const attempt *run, pw_vertex *vertex, pw_vertex_id id) {
  const pw_store *store = run->store;
  if (vertex->scratch >= run->first_move && vertex->scratch < store->model.moves.count &&
      store->model.moves.items[vertex->scratch].vertex == id)
    return pw_vertex_key(vertex, store->model.moves.items[vertex->scratch].pattern);
  vertex->scratch = (uint32_t)store->model.moves.count;
  return vertex->key;
}

/* Moves the vertex to the first allowed key at or beyond `need`, and queues it. `rounded` is as in
 * pw_pushed_vertex. */
static outcome push_vertex(attempt *run, pw_vertex_id id, pw_wide_key need, bool rounded) {
  pw_store *store = run->store;
  pw_vertex *vertex = pw_store_vertex(store, id);
  bool up = run->direction == PW_UP;
  if (vertex->sort == PW_SORT_INTEGER && (need > PW_INTEGER_KEYS || need < -PW_INTEGER_KEYS))
    return UNSURE;
  int64_t key = 0;
  if (!pw_domain_seek(store, vertex, need, run->direction, &key)) {
    run->shortfall = rounded ? 1 : up ? need - vertex->high : vertex->low - need;
    return BLOCKED;
  }
  if (run->prefers_round) key = pw_domain_round(store, vertex, key, run->direction);
  uint64_t moved = (uint64_t)key - (uint64_t)origin(run, vertex, id);
  pw_model_move(store, id, key);
  if (vertex->arcs[run->direction])
    PW_HEAP_PUSH(store->repair.queue, &farthest_first, NULL,
                 (pw_pushed_vertex){up ? moved : -moved, key, id, rounded || key != need});
  return DONE;
}

/* Pushes each neighbour whose arc the moved vertex violates. */
static outcome scan(attempt *run, const pw_pushed_vertex *push) {
  pw_store *store = run->store;
  pw_direction direction = run->direction;
  uint32_t at = pw_store_vertex(store, push->vertex)->arcs[direction];
  for (; at; at = store->graph.arcs.items[at].next[direction]) {
    if (--run->fuel < 0) return OUT_OF_FUEL;
    const pw_arc *arc = &store->graph.arcs.items[at];
    const pw_vertex *other = pw_store_vertex(store, arc->ends[!direction]);
    if (pw_vertex_is_large(other)) return UNSURE;
    pw_wide_key amount = pw_arc_amount(store, arc);
    pw_wide_key need = direction == PW_UP ? push->key + amount : push->key - amount;
    if (direction == PW_UP ? need <= other->key : need >= other->key) continue;
    /* Reaching the new arc again proves a cycle only if no vertex went farther than it had to. */
    bool is_back = run->new_arc &&
                   arc->ends[!direction] == store->graph.arcs.items[run->new_arc].ends[direction];
    if (is_back && !push->rounded) return CYCLE;
    if (is_back && run->prefers_round) return UNSURE;
    outcome result =
        push_vertex(run, arc->ends[!direction], need, push->rounded && at != run->new_arc);
    if (result != DONE) return result;
  }
  return DONE;
}

/* Whether each vertex that has moved is in its domain, and satisfies the arcs ahead of it.
 */
__attribute__((unused)) static bool moves_are_consistent(const attempt *run) {
  const pw_store *store = run->store;
  const pw_arc *arcs = store->graph.arcs.items;
  for (size_t i = run->first_move; i < store->model.moves.count; i++) {
    const pw_vertex *vertex = pw_store_vertex(store, store->model.moves.items[i].vertex);
    if (!pw_domain_allows(store, vertex, vertex->key)) return false;
    for (uint32_t at = vertex->arcs[run->direction]; at; at = arcs[at].next[run->direction])
      if (pw_arc_excess(store, &arcs[at]) > 0) return false;
  }
  return true;
}

/* Pushes `start` to `need`, and the graph after it. Undoes its moves unless it is DONE.
 */
static outcome propagate(attempt *run, pw_vertex_id start, pw_wide_key need) {
  pw_store *store = run->store;
  int64_t fuel = run->fuel;
  run->first_move = store->model.moves.count;
  store->repair.queue.count = 0;
  outcome result = push_vertex(run, start, need, false);
  while (result == DONE && store->repair.queue.count) {
    pw_pushed_vertex push = PW_HEAP_POP(store->repair.queue, &farthest_first, NULL);
    if (pw_store_vertex(store, push.vertex)->key == push.key) result = scan(run, &push);
  }
  pw_store_charge(store, (store->model.moves.count - run->first_move) * PW_TUNED(effort_move));
  if (result != DONE) pw_model_undo(store, run->first_move);
  assert(moves_are_consistent(run));
  uint64_t visited = (uint64_t)(fuel - run->fuel);
  pw_store_charge(store, visited * PW_TUNED(effort_arc));
  if (visited > PW_TUNED(repair_long_arcs)) store->repair.work += visited;
  return result;
}

/* Two ways to repair the model: one vertex going up, or one going down. */
typedef struct alternatives {
  pw_vertex_id starts[2];
  pw_wide_key needs[2];
  bool blocked[2];
  uint32_t new_arc;
} alternatives;

/* Tries both ways with growing fuel, until one succeeds or both are blocked. */
static outcome alternate(pw_store *store, alternatives ways, pw_direction first,
                         bool prefers_round) {
  for (int64_t fuel = PW_TUNED(repair_first_fuel); !ways.blocked[PW_UP] || !ways.blocked[PW_DOWN];
       fuel *= PW_TUNED(repair_fuel_growth)) {
    if (fuel >= POLLED_FUEL && pw_store_is_exhausted(store)) return UNSURE;
    for (unsigned second = 0; second < 2; second++) {
      pw_direction direction = first ^ second;
      if (ways.blocked[direction]) continue;
      attempt run = {store, direction, ways.new_arc, prefers_round, second ? fuel : fuel * 2, 0, 0};
      outcome result = propagate(&run, ways.starts[direction], ways.needs[direction]);
      if (result == DONE) store->repair.last_direction = direction;
      if (result != BLOCKED && result != OUT_OF_FUEL) return result;
      ways.blocked[direction] = result == BLOCKED;
    }
  }
  return BLOCKED;
}

/* Tries to keep floats round, and gives that up if it fails. */
static outcome repair_either_way(pw_store *store, const alternatives *ways, pw_direction first) {
  if (pw_sort_is_float(pw_store_vertex(store, ways->starts[PW_UP])->sort) &&
      !store->repair.spacing) {
    outcome result = alternate(store, *ways, first, true);
    if (result == DONE || result == CYCLE) return result;
  }
  return alternate(store, *ways, first, false);
}

static pw_answer answer_of(outcome result) {
  return result == DONE ? PW_SAT : result == UNSURE ? PW_UNKNOWN : PW_UNSAT;
}

/* Lowers the vertex as far as the arcs allow, but not below `floor`. Each blocked probe raises the
 * floor, and after a few it becomes a binary search. False if it is unsure. */
static bool minimize_key(pw_store *store, pw_vertex_id id, pw_wide_key floor) {
  const pw_vertex *vertex = pw_store_vertex(store, id);
  for (unsigned probes = 0; floor < vertex->key; probes++) {
    if (store->graph.arcs.count >= POLLED_FUEL && pw_store_is_exhausted(store)) return false;
    pw_wide_key target =
        probes < PW_TUNED(repair_direct_probes) ? floor : floor + (vertex->key - floor) / 2;
    attempt run = {store, PW_DOWN, 0, false, INT64_MAX, 0, 0};
    outcome result = propagate(&run, id, target);
    if (result == UNSURE) return false;
    if (result == BLOCKED) floor = target + run.shortfall;
  }
  return true;
}

/* For when neither end can satisfy the new arc alone. With the lower end as low as it can be,
 * raising the upper end finds a solution if there is any. */
static pw_answer move_both_ends(pw_store *store, alternatives ways) {
  pw_arc arc = PW_LAST(store->graph.arcs);
  pw_store_pop_arc(store);
  bool is_lowest = minimize_key(store, arc.ends[0], ways.needs[PW_DOWN]);
  pw_graph_push_arc(store, arc.ends[0], arc.ends[1], arc.weight);
  if (!is_lowest) return PW_UNKNOWN;
  if (pw_arc_excess(store, &arc) <= 0) return PW_SAT;
  ways.needs[PW_UP] = pw_store_vertex(store, arc.ends[1])->key + pw_arc_excess(store, &arc);
  ways.blocked[PW_DOWN] = true;
  return answer_of(alternate(store, ways, PW_UP, false));
}

/* Takes a vertex that has just moved alone further, to leave room on both sides of it for later
 * values. A pivot, which the previous arc also compared, goes nearly up to its next neighbour,
 * since the values that it is yet to be compared with will need the room behind it. */
static void leave_room(pw_store *store, pw_vertex_id id, pw_direction direction) {
  pw_vertex *vertex = pw_store_vertex(store, id);
  if (vertex->excluded || pw_vertex_is_byte(vertex)) return;
  pw_wide_key room =
      pw_direction_sign(direction) * (pw_graph_limit(store, vertex, direction) - vertex->key);
  pw_wide_key step = PW_MIN(room / 2, store->repair.spacing);
  bool is_pivot = store->graph.arcs.items[store->graph.arcs.count - 2].ends[!direction] == id;
  if (is_pivot && vertex->arcs[direction] && PW_TUNED(repair_pivots)) step = room - step;
  vertex->key = (int64_t)(vertex->key + pw_direction_sign(direction) * step);
}

/* Which end to try first. An end with no arcs ahead of it moves at no cost. Otherwise an end that
 * the previous arc shares is probably a pivot, and moving it once is cheaper than moving each value
 * that it is compared with. */
static pw_direction likelier_direction(const pw_store *store, const pw_arc *arc) {
  if (!pw_store_vertex(store, arc->ends[1])->arcs[PW_UP]) return PW_UP;
  if (!pw_store_vertex(store, arc->ends[0])->arcs[PW_DOWN]) return PW_DOWN;
  if (!PW_TUNED(repair_pivots)) return store->repair.last_direction;
  const pw_arc *last = &store->graph.arcs.items[store->graph.arcs.count - 2];
  if (last->ends[1] == arc->ends[1]) return PW_UP;
  return last->ends[0] == arc->ends[0] ? PW_DOWN : store->repair.last_direction;
}

pw_answer pw_repair_arc(pw_store *store) {
  pw_arc arc = PW_LAST(store->graph.arcs);
  const pw_vertex *lower = pw_store_vertex(store, arc.ends[0]);
  const pw_vertex *upper = pw_store_vertex(store, arc.ends[1]);
  pw_wide_key amount = pw_arc_amount(store, &arc);
  alternatives ways = {.starts = {arc.ends[1], arc.ends[0]},
                       .needs = {lower->key + amount, upper->key - amount},
                       .new_arc = (uint32_t)store->graph.arcs.count - 1};
  size_t before = store->model.moves.count;
  outcome result = repair_either_way(store, &ways, likelier_direction(store, &arc));
  if (result == BLOCKED) return move_both_ends(store, ways);
  if (result == DONE && store->repair.spacing && store->model.moves.count == before + 1 &&
      arc.weight != PW_WEIGHT_SAME)
    leave_room(store, ways.starts[store->repair.last_direction], store->repair.last_direction);
  assert(result != DONE || pw_arc_excess(store, &arc) <= 0);
  return answer_of(result);
}

pw_answer pw_repair_domain(pw_store *store, pw_vertex_id id) {
  const pw_vertex *vertex = pw_store_vertex(store, id);
  if (store->is_deferring || pw_domain_allows(store, vertex, vertex->key)) return PW_SAT;
  pw_store_credit(store, pw_vertex_is_linked(vertex) ? PW_LAYER_DIFFERENCE : PW_LAYER_DOMAIN);
  alternatives ways = {.starts = {id, id}, .needs = {vertex->key, vertex->key}};
  return answer_of(repair_either_way(store, &ways, vertex->key > vertex->high ? PW_DOWN : PW_UP));
}

bool pw_repair_try_move(pw_store *store, pw_vertex_id id, int64_t key) {
  pw_direction direction = key >= pw_store_vertex(store, id)->key ? PW_UP : PW_DOWN;
  attempt run = {store, direction, 0, false, PW_TUNED(repair_guess_fuel), 0, 0};
  return propagate(&run, id, key) == DONE;
}
