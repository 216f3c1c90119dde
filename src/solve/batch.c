/* Solving all edges at once, after Goldberg and Radzik. Each pass orders the vertices along the
 * edges that are tight or violated and relaxes them in that order, so a chain of any length takes
 * one pass. The first pass follows every edge that is not negative, which settles a plain order
 * outright. */
#include "solve/general.h"

typedef enum outcome { SOLVED, BLOCKED, CYCLE, UNSURE } outcome;

typedef struct visit {
  pw_vertex_id vertex;
  uint32_t edge, number;
} visit;

typedef struct batch {
  pw_solver *solver;
  pw_direction direction;
  bool prefers_round, first_pass;
  uint32_t *ranks; /* 0 if unvisited; then the lowest number reached; then a component's label */
  uint32_t visited, label;
  PW_VECTOR(visit) path;
  pw_vertex_list roots, open, finished;
} batch;

static pw_number pull(const batch *run, const pw_edge *edge) {
  return run->first_pass ? pw_edge_amount(run->solver, edge) : pw_edge_excess(run->solver, edge);
}

static void enter(batch *run, pw_vertex_id id) {
  run->ranks[id] = ++run->visited;
  PW_PUSH(run->open, id);
  PW_PUSH(run->path,
          (visit){id, pw_vertex_at(run->solver, id)->edges[run->direction], run->visited});
}

/* Tarjan's strongly connected components. Labels count down from the top, above every number. */
static void explore(batch *run, pw_vertex_id root) {
  enter(run, root);
  while (run->path.count) {
    visit *top = &PW_LAST(run->path);
    if (top->edge) {
      const pw_edge *edge = &run->solver->edges.items[top->edge];
      pw_vertex_id other = edge->ends[!run->direction];
      bool followed = pull(run, edge) >= 0;
      if (followed && !run->ranks[other]) {
        enter(run, other);
        continue;
      }
      if (followed) run->ranks[top->vertex] = PW_MIN(run->ranks[top->vertex], run->ranks[other]);
      top->edge = edge->next[run->direction];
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
  const pw_edge *edges = run->solver->edges.items;
  for (size_t i = 0; i < run->finished.count; i++) {
    uint32_t at = pw_vertex_at(run->solver, run->finished.items[i])->edges[run->direction];
    for (; at; at = edges[at].next[run->direction])
      if (run->ranks[edges[at].ends[0]] == run->ranks[edges[at].ends[1]] &&
          pull(run, &edges[at]) > 0)
        return true;
  }
  return false;
}

/* Steps on until the constraints on this variable alone hold, if they soon do. */
static void suit_watchers(const batch *run, pw_vertex *vertex) {
  enum { MAX_STEPS = 64 };
  pw_solver *solver = run->solver;
  int64_t start = vertex->key;
  for (unsigned step = 0; step < MAX_STEPS; step++) {
    solver->version++;
    if (!pw_general_violated_alone(solver, vertex)) return;
    if (!pw_domain_seek(solver, vertex, (pw_number)vertex->key + pw_direction_sign(run->direction),
                        run->direction, &vertex->key))
      break;
  }
  vertex->key = start;
}

static outcome relax(batch *run, pw_vertex_id id) {
  pw_solver *solver = run->solver;
  pw_direction direction = run->direction;
  pw_vertex *vertex = pw_vertex_at(solver, id);
  /* Only once, as on a cycle of equations the steps could go on for ever. */
  if (run->prefers_round && run->first_pass && vertex->watches) suit_watchers(run, vertex);
  for (uint32_t at = vertex->edges[direction]; at; at = solver->edges.items[at].next[direction]) {
    const pw_edge *edge = &solver->edges.items[at];
    pw_number excess = pw_edge_excess(solver, edge);
    if (excess <= 0) continue;
    pw_vertex_id other_id = edge->ends[!direction];
    pw_vertex *other = pw_vertex_at(solver, other_id);
    pw_number need = other->key + pw_direction_sign(direction) * excess;
    if (other->sort == PW_SORT_INTEGER && (need > PW_INTEGER_KEYS || need < -PW_INTEGER_KEYS))
      return UNSURE;
    int64_t key = 0;
    if (!pw_domain_seek(solver, other, need, direction, &key)) return BLOCKED;
    other->key = run->prefers_round ? pw_domain_round(solver, other, key, direction) : key;
    if (!run->ranks[other_id]) PW_PUSH(run->roots, other_id);
  }
  return SOLVED;
}

static bool pushes_on(const batch *run, pw_vertex_id id) {
  const pw_edge *edges = run->solver->edges.items;
  uint32_t at = pw_vertex_at(run->solver, id)->edges[run->direction];
  while (at && pw_edge_excess(run->solver, &edges[at]) <= 0) at = edges[at].next[run->direction];
  return at;
}

static outcome pass(batch *run) {
  run->visited = 0;
  run->label = UINT32_MAX;
  for (size_t i = 0; i < run->roots.count; i++) {
    pw_vertex_id root = run->roots.items[i];
    if (!run->ranks[root] && (run->first_pass || pushes_on(run, root))) explore(run, root);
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
  for (pw_vertex_id id = 1; id < run->solver->vertices.count; id++)
    if (pw_vertex_at(run->solver, id)->edges[direction]) PW_PUSH(run->roots, id);
  outcome result = SOLVED;
  size_t work = 0;
  for (run->first_pass = true; result == SOLVED && run->roots.count; run->first_pass = false) {
    if (work > POLLED_VISITS && pw_state_exhausted(run->solver)) return UNSURE;
    result = pass(run);
    work = (work > POLLED_VISITS ? 0 : work) + run->visited;
  }
  return result;
}

static int64_t preferred(const pw_solver *solver, const pw_vertex *vertex) {
  int64_t key = pw_domain_nearest(solver, vertex, -pw_vertex_bias(vertex));
  return pw_domain_round(solver, vertex, key, key < 0 ? PW_DOWN : PW_UP);
}

/* Finds the least solution of all, and from it the greatest that is no higher than need be. */
static outcome solve_from_below(batch *run) {
  pw_solver *solver = run->solver;
  bool bottomless = false;
  for (pw_vertex_id id = 1; id < solver->vertices.count; id++) {
    pw_vertex *vertex = pw_vertex_at(solver, id);
    if (!(vertex->edges[PW_UP] | vertex->edges[PW_DOWN])) continue;
    bool endless = vertex->sort == PW_SORT_INTEGER && vertex->low == INT64_MIN;
    vertex->key = endless ? -PW_INTEGER_KEYS : vertex->low;
    bottomless |= endless;
  }
  outcome result = relax_all(run, PW_UP, false);
  if (result != SOLVED) return result == BLOCKED && bottomless ? UNSURE : result;
  for (pw_vertex_id id = 1; id < solver->vertices.count; id++) {
    pw_vertex *vertex = pw_vertex_at(solver, id);
    int64_t wanted = preferred(solver, vertex);
    vertex->key = PW_MAX(vertex->key, wanted);
  }
  return relax_all(run, PW_DOWN, false);
}

static outcome solve_from_zero(batch *run, pw_direction direction) {
  for (pw_vertex_id id = 1; id < run->solver->vertices.count; id++) {
    pw_vertex *vertex = pw_vertex_at(run->solver, id);
    vertex->key = preferred(run->solver, vertex);
    vertex->exact = PW_NO_TERM;
  }
  return relax_all(run, direction, true);
}

pw_answer pw_batch_solve(pw_solver *solver) {
  batch run = {.solver = solver, .ranks = pw_memory_new(solver->vertices.count, sizeof(uint32_t))};
  outcome result = solve_from_zero(&run, PW_UP);
  if (result == BLOCKED) result = solve_from_zero(&run, PW_DOWN);
  if (result == BLOCKED) result = solve_from_below(&run);
  solver->version++;
  free(run.ranks);
  PW_RELEASE(run.path);
  PW_RELEASE(run.roots);
  PW_RELEASE(run.open);
  PW_RELEASE(run.finished);
  return result == SOLVED ? PW_SAT : result == UNSURE ? PW_UNKNOWN : PW_UNSAT;
}
