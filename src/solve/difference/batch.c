#include "solve/difference/batch.h"

#include "base/tunables.h"
#include "solve/core/general.h"
#include "solve/difference/graph.h"
#include "solve/domain/domain.h"

#include <assert.h>

typedef enum outcome { SOLVED, BLOCKED, CYCLE, UNSURE } outcome;

typedef struct visit {
  pw_vertex_id vertex;
  uint32_t arc, number;
} visit;

typedef struct batch {
  pw_store *store;
  pw_direction direction;
  bool prefers_round, first_pass;
  uint32_t *ranks; /* 0 if unvisited; then the lowest number reached; then a component's label */
  uint32_t visited, label;
  PW_VECTOR(visit) path;
  pw_vertex_list roots, open, finished;
} batch;

/* A pass follows the arcs for which this is not negative. A cycle on which it is positive has no
 * solution. */
static pw_wide_key tension(const batch *run, const pw_arc *arc) {
  return run->first_pass ? pw_arc_amount(run->store, arc) : pw_arc_excess(run->store, arc);
}

static void enter(batch *run, pw_vertex_id id) {
  run->ranks[id] = ++run->visited;
  PW_PUSH(run->open, id);
  PW_PUSH(run->path,
          (visit){id, pw_store_vertex(run->store, id)->arcs[run->direction], run->visited});
}

/* Tarjan's algorithm for strongly connected components. Their labels count down from the top, so
 * each is above every visit number. */
static void find_components(batch *run, pw_vertex_id root) {
  enter(run, root);
  while (run->path.count) {
    visit *top = &PW_LAST(run->path);
    if (top->arc) {
      const pw_arc *arc = &run->store->graph.arcs.items[top->arc];
      pw_vertex_id other = arc->ends[!run->direction];
      bool followed = tension(run, arc) >= 0;
      if (followed && !run->ranks[other]) {
        enter(run, other);
        continue;
      }
      if (followed) run->ranks[top->vertex] = PW_MIN(run->ranks[top->vertex], run->ranks[other]);
      top->arc = arc->next[run->direction];
      continue;
    }
    run->path.count--;
    if (run->ranks[top->vertex] != top->number) continue;
    run->label--;
    for (pw_vertex_id member = 0; member != top->vertex;) {
      member = PW_POP(run->open);
      run->ranks[member] = run->label;
      PW_PUSH(run->finished, member);
    }
  }
}

static bool has_cycle(const batch *run) {
  const pw_arc *arcs = run->store->graph.arcs.items;
  for (size_t i = 0; i < run->finished.count; i++) {
    uint32_t at = pw_store_vertex(run->store, run->finished.items[i])->arcs[run->direction];
    for (; at; at = arcs[at].next[run->direction])
      if (run->ranks[arcs[at].ends[0]] == run->ranks[arcs[at].ends[1]] &&
          tension(run, &arcs[at]) > 0)
        return true;
  }
  return false;
}

/* Steps the key on until the general constraints on this vertex alone hold. Puts it back if they do
 * not soon. */
static void satisfy_unary(const batch *run, pw_vertex *vertex) {

  pw_store *store = run->store;
  int64_t start = vertex->key;
  for (unsigned step = 0; step < PW_TUNED(batch_unary_steps); step++) {
    store->model.version++;
    if (!pw_general_violated_alone(store, vertex)) return;
    if (!pw_domain_seek(store, vertex, (pw_wide_key)vertex->key + pw_direction_sign(run->direction),
                        run->direction, &vertex->key))
      break;
  }
  vertex->key = start;
}

static outcome relax(batch *run, pw_vertex_id id) {
  pw_store *store = run->store;
  pw_direction direction = run->direction;
  pw_vertex *vertex = pw_store_vertex(store, id);
  /* Only in the first pass, since on a cycle of equations the stepping could go on for ever. */
  if (run->prefers_round && run->first_pass && vertex->watches) satisfy_unary(run, vertex);
  for (uint32_t at = vertex->arcs[direction]; at;
       at = store->graph.arcs.items[at].next[direction]) {
    const pw_arc *arc = &store->graph.arcs.items[at];
    pw_wide_key excess = pw_arc_excess(store, arc);
    if (excess <= 0) continue;
    pw_vertex_id other_id = arc->ends[!direction];
    pw_vertex *other = pw_store_vertex(store, other_id);
    pw_wide_key need = other->key + pw_direction_sign(direction) * excess;
    if (other->sort == PW_SORT_INTEGER && (need > PW_INTEGER_KEYS || need < -PW_INTEGER_KEYS))
      return UNSURE;
    int64_t key = 0;
    if (!pw_domain_seek(store, other, need, direction, &key)) return BLOCKED;
    other->key = run->prefers_round ? pw_domain_round(store, other, key, direction) : key;
    if (!run->ranks[other_id]) PW_PUSH(run->roots, other_id);
  }
  return SOLVED;
}

static bool violates_an_arc(const batch *run, pw_vertex_id id) {
  const pw_arc *arcs = run->store->graph.arcs.items;
  uint32_t at = pw_store_vertex(run->store, id)->arcs[run->direction];
  while (at && pw_arc_excess(run->store, &arcs[at]) <= 0) at = arcs[at].next[run->direction];
  return at;
}

static outcome pass(batch *run) {
  run->visited = 0;
  run->label = UINT32_MAX;
  for (size_t i = 0; i < run->roots.count; i++) {
    pw_vertex_id root = run->roots.items[i];
    if (!run->ranks[root] && (run->first_pass || violates_an_arc(run, root)))
      find_components(run, root);
  }
  run->roots.count = 0;
  outcome result = has_cycle(run) ? CYCLE : SOLVED;
  while (run->finished.count) {
    pw_vertex_id id = PW_POP(run->finished);
    run->ranks[id] = 0;
    if (result == SOLVED) result = relax(run, id);
  }
  return result;
}

static outcome relax_all(batch *run, pw_direction direction, bool prefers_round) {
  enum { POLLED_VISITS = 1 << 16 };
  run->direction = direction;
  run->prefers_round = prefers_round;
  run->roots.count = 0;
  for (pw_vertex_id id = 1; id < run->store->model.vertices.count; id++)
    if (pw_store_vertex(run->store, id)->arcs[direction]) PW_PUSH(run->roots, id);
  outcome result = SOLVED;
  size_t work = 0;
  for (run->first_pass = true; result == SOLVED && run->roots.count; run->first_pass = false) {
    if (work > POLLED_VISITS && pw_store_is_exhausted(run->store)) return UNSURE;
    result = pass(run);
    pw_store_charge(run->store, run->visited * PW_TUNED(effort_batch_vertex));
    work = (work > POLLED_VISITS ? 0 : work) + run->visited;
  }
  return result;
}

static int64_t preferred(const pw_store *store, const pw_vertex *vertex) {
  int64_t key = pw_domain_nearest(store, vertex, -pw_vertex_bias(vertex));
  return pw_domain_round(store, vertex, key, key < 0 ? PW_DOWN : PW_UP);
}

/* For when neither direction works from 0. Finds the least solution of all, raises each key towards
 * its preferred value, and relaxes downwards from there. */
static outcome solve_from_below(batch *run) {
  pw_store *store = run->store;
  bool has_unbounded = false;
  for (pw_vertex_id id = 1; id < store->model.vertices.count; id++) {
    pw_vertex *vertex = pw_store_vertex(store, id);
    if (!(vertex->arcs[PW_UP] | vertex->arcs[PW_DOWN])) continue;
    bool is_unbounded = vertex->sort == PW_SORT_INTEGER && vertex->low == INT64_MIN;
    vertex->key = is_unbounded ? -PW_INTEGER_KEYS : vertex->low;
    has_unbounded |= is_unbounded;
  }
  outcome result = relax_all(run, PW_UP, false);
  if (result != SOLVED) return result == BLOCKED && has_unbounded ? UNSURE : result;
  for (pw_vertex_id id = 1; id < store->model.vertices.count; id++) {
    pw_vertex *vertex = pw_store_vertex(store, id);
    int64_t wanted = preferred(store, vertex);
    vertex->key = PW_MAX(vertex->key, wanted);
  }
  return relax_all(run, PW_DOWN, false);
}

static outcome solve_from_zero(batch *run, pw_direction direction) {
  for (pw_vertex_id id = 1; id < run->store->model.vertices.count; id++) {
    pw_vertex *vertex = pw_store_vertex(run->store, id);
    vertex->key = preferred(run->store, vertex);
    vertex->exact = PW_NO_TERM;
  }
  return relax_all(run, direction, true);
}

pw_answer pw_batch_solve(pw_store *store) {
  batch run = {.store = store,
               .ranks = pw_memory_new(store->model.vertices.count, sizeof(uint32_t))};
  outcome result = solve_from_zero(&run, PW_UP);
  if (result == BLOCKED) result = solve_from_zero(&run, PW_DOWN);
  if (result == BLOCKED) result = solve_from_below(&run);
  assert(result != SOLVED || pw_graph_is_satisfied(store));
  store->model.version++;
  free(run.ranks);
  PW_RELEASE(run.path);
  PW_RELEASE(run.roots);
  PW_RELEASE(run.open);
  PW_RELEASE(run.finished);
  return result == SOLVED ? PW_SAT : result == UNSURE ? PW_UNKNOWN : PW_UNSAT;
}
