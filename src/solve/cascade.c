/* Repairing the model after one new edge or one narrowed domain: move a vertex, and let it push its
 * neighbours. The vertex pushed farthest goes next, so each is scanned about once. */
#include "solve/order.h"

enum { FIRST_FUEL = 8, LONG_CASCADE = 128, POLLED_FUEL = 1 << 15, NUDGE_FUEL = 1 << 12 };

typedef enum outcome { DONE, BLOCKED, CYCLE, OUT_OF_FUEL, UNSURE } outcome;

typedef struct cascade {
  pw_solver *solver;
  pw_direction direction;
  uint32_t new_edge; /* a cascade that comes round to this edge has found a cycle; or 0 */
  bool prefers_round;
  int64_t fuel;
  size_t first_move;
  pw_number shortfall; /* once BLOCKED: the start went at least this much too far */
} cascade;

static void enqueue(pw_solver *solver, pw_push push) {
  PW_PUSH(solver->pushes, push);
  pw_push *heap = solver->pushes.items;
  size_t at = solver->pushes.count - 1;
  for (; at && heap[(at - 1) / 2].distance < push.distance; at = (at - 1) / 2)
    heap[at] = heap[(at - 1) / 2];
  heap[at] = push;
}

static pw_push dequeue(pw_solver *solver) {
  pw_push *heap = solver->pushes.items;
  pw_push top = heap[0], last = PW_POP(solver->pushes);
  size_t at = 0, count = solver->pushes.count;
  for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
    if (child + 1 < count && heap[child + 1].distance > heap[child].distance) child++;
    if (heap[child].distance <= last.distance) break;
    heap[at] = heap[child];
  }
  heap[at] = last;
  return top;
}

/* The vertex's key before this cascade. */
static int64_t origin(const cascade *run, pw_vertex *vertex, pw_vertex_id id) {
  const pw_solver *solver = run->solver;
  if (vertex->scratch >= run->first_move && vertex->scratch < solver->moves.count &&
      solver->moves.items[vertex->scratch].vertex == id)
    return pw_vertex_key(vertex, solver->moves.items[vertex->scratch].pattern);
  vertex->scratch = (uint32_t)solver->moves.count;
  return vertex->key;
}

/* `rounded` says that some vertex on the way here went farther than its edge asked. */
static outcome shift(cascade *run, pw_vertex_id id, pw_number need, bool rounded) {
  pw_solver *solver = run->solver;
  pw_vertex *vertex = pw_vertex_at(solver, id);
  bool up = run->direction == PW_UP;
  if (vertex->sort == PW_SORT_INTEGER && (need > PW_INTEGER_KEYS || need < -PW_INTEGER_KEYS))
    return UNSURE;
  int64_t key = 0;
  if (!pw_domain_seek(solver, vertex, need, run->direction, &key)) {
    run->shortfall = rounded ? 1 : up ? need - vertex->high : vertex->low - need;
    return BLOCKED;
  }
  if (run->prefers_round) key = pw_domain_round(solver, vertex, key, run->direction);
  uint64_t moved = (uint64_t)key - (uint64_t)origin(run, vertex, id);
  pw_vertex_move(solver, id, key);
  if (vertex->edges[run->direction])
    enqueue(solver, (pw_push){up ? moved : -moved, key, id, rounded || key != need});
  return DONE;
}

static outcome scan(cascade *run, const pw_push *push) {
  pw_solver *solver = run->solver;
  pw_direction direction = run->direction;
  uint32_t at = pw_vertex_at(solver, push->vertex)->edges[direction];
  for (; at; at = solver->edges.items[at].next[direction]) {
    if (--run->fuel < 0) return OUT_OF_FUEL;
    const pw_edge *edge = &solver->edges.items[at];
    const pw_vertex *other = pw_vertex_at(solver, edge->ends[!direction]);
    if (pw_vertex_is_large(other)) return UNSURE;
    pw_number amount = pw_edge_amount(solver, edge);
    pw_number need = direction == PW_UP ? push->key + amount : push->key - amount;
    if (direction == PW_UP ? need <= other->key : need >= other->key) continue;
    /* Coming round proves a cycle only if the weights alone did it. */
    bool came_round = run->new_edge &&
                      edge->ends[!direction] == solver->edges.items[run->new_edge].ends[direction];
    if (came_round && !push->rounded) return CYCLE;
    if (came_round && run->prefers_round) return UNSURE;
    outcome result = shift(run, edge->ends[!direction], need, push->rounded && at != run->new_edge);
    if (result != DONE) return result;
  }
  return DONE;
}

/* Takes its moves back unless it is DONE. */
static outcome propagate(cascade *run, pw_vertex_id start, pw_number need) {
  pw_solver *solver = run->solver;
  int64_t fuel = run->fuel;
  run->first_move = solver->moves.count;
  solver->pushes.count = 0;
  outcome result = shift(run, start, need, false);
  while (result == DONE && solver->pushes.count) {
    pw_push push = dequeue(solver);
    if (pw_vertex_at(solver, push.vertex)->key == push.key) result = scan(run, &push);
  }
  if (result != DONE) pw_vertex_take_back(solver, run->first_move);
  if (fuel - run->fuel > LONG_CASCADE) solver->crowding += (uint64_t)(fuel - run->fuel);
  return result;
}

/* Two ways to repair the model: one vertex going up, or one going down. */
typedef struct choice {
  pw_vertex_id starts[2];
  pw_number needs[2];
  bool blocked[2];
  uint32_t new_edge;
} choice;

/* Tries both ways with growing fuel, so that the cost is close to that of the cheaper. */
static outcome race(pw_solver *solver, choice ways, pw_direction first, bool prefers_round) {
  for (int64_t fuel = FIRST_FUEL; !ways.blocked[PW_UP] || !ways.blocked[PW_DOWN]; fuel *= 4) {
    if (fuel >= POLLED_FUEL && pw_state_exhausted(solver)) return UNSURE;
    for (unsigned turn = 0; turn < 2; turn++) {
      pw_direction direction = first ^ turn;
      if (ways.blocked[direction]) continue;
      cascade run = {solver, direction, ways.new_edge, prefers_round, turn ? fuel : fuel * 2, 0, 0};
      outcome result = propagate(&run, ways.starts[direction], ways.needs[direction]);
      if (result == DONE) solver->last_direction = direction;
      if (result != BLOCKED && result != OUT_OF_FUEL) return result;
      ways.blocked[direction] = result == BLOCKED;
    }
  }
  return BLOCKED;
}

static outcome choose(pw_solver *solver, const choice *ways, pw_direction first) {
  if (pw_sort_is_float(pw_vertex_at(solver, ways->starts[PW_UP])->sort) && !solver->spacing) {
    outcome result = race(solver, *ways, first, true);
    if (result == DONE || result == CYCLE) return result;
  }
  return race(solver, *ways, first, false);
}

static pw_answer answer_of(outcome result) {
  return result == DONE ? PW_SAT : result == UNSURE ? PW_UNKNOWN : PW_UNSAT;
}

/* Lowers the vertex as far as the edges allow, but not below `floor`. */
static bool sink(pw_solver *solver, pw_vertex_id id, pw_number floor) {
  const pw_vertex *vertex = pw_vertex_at(solver, id);
  for (unsigned probes = 0; floor < vertex->key; probes++) {
    if (solver->edges.count >= POLLED_FUEL && pw_state_exhausted(solver)) return false;
    pw_number target = probes < 3 ? floor : floor + (vertex->key - floor) / 2;
    cascade run = {solver, PW_DOWN, 0, false, INT64_MAX, 0, 0};
    outcome result = propagate(&run, id, target);
    if (result == UNSURE) return false;
    if (result == BLOCKED) floor = target + run.shortfall;
  }
  return true;
}

/* Neither end can go all the way. With the lower end as low as it can be, raising the other finds a
 * solution if there is any. */
static pw_answer meet(pw_solver *solver, choice ways) {
  pw_edge edge = PW_LAST(solver->edges);
  pw_order_pop(solver);
  bool sunk = sink(solver, edge.ends[0], ways.needs[PW_DOWN]);
  pw_order_push(solver, edge.ends[0], edge.ends[1], edge.weight);
  if (!sunk) return PW_UNKNOWN;
  if (pw_edge_excess(solver, &edge) <= 0) return PW_SAT;
  ways.needs[PW_UP] = pw_vertex_at(solver, edge.ends[1])->key + pw_edge_excess(solver, &edge);
  ways.blocked[PW_DOWN] = true;
  return answer_of(race(solver, ways, PW_UP, false));
}

/* Takes a vertex that has just moved alone further, to leave room on both sides of it. A pivot goes
 * up to its neighbour, since the values that it is compared with will need the room between. */
static void leave_room(pw_solver *solver, pw_vertex_id id, pw_direction direction) {
  pw_vertex *vertex = pw_vertex_at(solver, id);
  if (vertex->gaps || pw_vertex_is_byte(vertex)) return;
  pw_number room =
      pw_direction_sign(direction) * (pw_order_limit(solver, vertex, direction) - vertex->key);
  pw_number step = PW_MIN(room / 2, solver->spacing);
  bool is_pivot = solver->edges.items[solver->edges.count - 2].ends[!direction] == id;
  if (is_pivot && vertex->edges[direction]) step = room - step;
  vertex->key = (int64_t)(vertex->key + pw_direction_sign(direction) * step);
}

/* An end with nothing to push moves for free. Otherwise the end that the last edge had too is
 * likely a pivot, and moving that once spares moving each value that it is compared with. */
static pw_direction likelier_direction(const pw_solver *solver, const pw_edge *edge) {
  if (!pw_vertex_at(solver, edge->ends[1])->edges[PW_UP]) return PW_UP;
  if (!pw_vertex_at(solver, edge->ends[0])->edges[PW_DOWN]) return PW_DOWN;
  const pw_edge *last = &solver->edges.items[solver->edges.count - 2];
  if (last->ends[1] == edge->ends[1]) return PW_UP;
  return last->ends[0] == edge->ends[0] ? PW_DOWN : solver->last_direction;
}

pw_answer pw_cascade_edge(pw_solver *solver) {
  pw_edge edge = PW_LAST(solver->edges);
  const pw_vertex *lower = pw_vertex_at(solver, edge.ends[0]);
  const pw_vertex *upper = pw_vertex_at(solver, edge.ends[1]);
  pw_number amount = pw_edge_amount(solver, &edge);
  choice ways = {.starts = {edge.ends[1], edge.ends[0]},
                 .needs = {lower->key + amount, upper->key - amount},
                 .new_edge = (uint32_t)solver->edges.count - 1};
  size_t before = solver->moves.count;
  outcome result = choose(solver, &ways, likelier_direction(solver, &edge));
  if (result == BLOCKED) return meet(solver, ways);
  if (result == DONE && solver->spacing && solver->moves.count == before + 1 &&
      edge.weight != PW_WEIGHT_SAME)
    leave_room(solver, ways.starts[solver->last_direction], solver->last_direction);
  return answer_of(result);
}

pw_answer pw_cascade_domain(pw_solver *solver, pw_vertex_id id) {
  const pw_vertex *vertex = pw_vertex_at(solver, id);
  if (solver->deferring || pw_domain_allows(solver, vertex, vertex->key)) return PW_SAT;
  pw_state_credit(solver, pw_vertex_is_linked(vertex) ? PW_LAYER_ORDER : PW_LAYER_DOMAIN);
  choice ways = {.starts = {id, id}, .needs = {vertex->key, vertex->key}};
  return answer_of(choose(solver, &ways, vertex->key > vertex->high ? PW_DOWN : PW_UP));
}

bool pw_cascade_nudge(pw_solver *solver, pw_vertex_id id, int64_t key) {
  pw_direction direction = key >= pw_vertex_at(solver, id)->key ? PW_UP : PW_DOWN;
  cascade run = {solver, direction, 0, false, NUDGE_FUEL, 0, 0};
  return propagate(&run, id, key) == DONE;
}
