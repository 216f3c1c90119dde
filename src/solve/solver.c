/* The solver's life, its stack, and the order in which the layers are asked. */
#include "solve/domain.h"
#include "solve/export.h"
#include "solve/general.h"
#include "solve/literal.h"
#include "solve/prover.h"

#include <string.h>

const char *pw_solver_layer_name(pw_layer layer) {
  static const char *const names[PW_LAYER_COUNT] = {"model", "domain", "order", "inverse",
                                                    "cache", "bits",   "z3"};
  return names[layer];
}

pw_solver *pw_solver_new(pw_terms *terms, const pw_solver_options *options) {
  pw_solver *solver = pw_memory_new(1, sizeof *solver);
  solver->terms = terms;
  solver->options = *options;
  PW_PUSH(solver->vertices, (pw_vertex){0});
  PW_PUSH(solver->edges, (pw_edge){0});
  PW_PUSH(solver->distincts, (pw_edge){0});
  for (unsigned i = 0; i < PW_WEIGHT_FIXED_COUNT; i++)
    PW_PUSH(solver->weights, (pw_weight){i == PW_WEIGHT_ONE, false});
  PW_PUSH(solver->sums, (pw_sum){0});
  PW_PUSH(solver->holes, (pw_hole){0});
  PW_PUSH(solver->sets, (pw_byte_set){0});
  PW_PUSH(solver->generals, PW_TRUE);
  PW_PUSH(solver->watches, (pw_watch){0});
  PW_PUSH(solver->marks, pw_state_frame(solver));
  pw_solver_reset(solver);
  return solver;
}

void pw_solver_free(pw_solver *solver) {
  if (!solver) return;
  void *arrays[] = {
      solver->vertices.items,     solver->spare_vertices.items, solver->slots.items,
      solver->moves.items,        solver->edges.items,          solver->distincts.items,
      solver->weights.items,      solver->sums.items,           solver->holes.items,
      solver->sets.items,         solver->domains.items,        solver->generals.items,
      solver->watches.items,      solver->marks.items,          solver->postponed.items,
      solver->pushes.items,       solver->value_memos.items,    solver->range_memos.items,
      solver->byte_memos.items,   solver->shape_sets.items,     solver->cache.answers.items,
      solver->cache.models.items, solver->step_values.items,    solver->conjuncts.items,
      solver->spine.items,        solver->pending.items,        solver->variable_memos.items};
  for (size_t i = 0; i < PW_COUNT(arrays); i++) free(arrays[i]);
  pw_names_free(&solver->byte_shapes);
  pw_names_free(&solver->cache.queries);
  pw_listing_free(&solver->listing);
  if (solver->abstraction != solver) pw_solver_free(solver->abstraction);
  pw_circuit_free(&solver->circuit);
  pw_z3_free(solver->z3);
  free(solver);
}

pw_solver_options *pw_solver_settings(pw_solver *solver) { return &solver->options; }

const pw_solver_counts *pw_solver_statistics(const pw_solver *solver) { return &solver->counts; }

static void forget_memos(pw_solver *solver) {
  solver->sweeps = pw_terms_peek(solver->terms)->sweeps;
  solver->version++;
  solver->oldest_range = solver->range_stamp + 1;
}

static inline void notice_sweeps(pw_solver *solver) {
  if (solver->sweeps != pw_terms_peek(solver->terms)->sweeps) forget_memos(solver);
}

/* One long path must not hold its memory against all later work. */
static pw_edge *shrink(pw_edge *edges, size_t *capacity) {
  enum { KEPT_EDGES = 1 << 20 };
  if (*capacity <= KEPT_EDGES) return edges;
  *capacity = KEPT_EDGES;
  return pw_memory_resize(edges, KEPT_EDGES, sizeof *edges);
}

void pw_solver_reset(pw_solver *solver) {
  solver->edges.count = solver->distincts.count = solver->marks.count = 1;
  solver->edges.items = shrink(solver->edges.items, &solver->edges.capacity);
  solver->distincts.items = shrink(solver->distincts.items, &solver->distincts.capacity);
  solver->domains.count = 0;
  pw_state_restore(solver, &solver->marks.items[0]);
  while (solver->vertices.count > 1) {
    pw_term term = PW_POP(solver->vertices).term;
    solver->slots.items[term] = 0;
  }
  solver->spare_vertices.count = solver->postponed.count = solver->moves.count = 0;
  solver->deferring = solver->refuted = solver->has_exact = false;
  solver->unchecked = UINT32_MAX;
  solver->last_direction = PW_UP;
  solver->crowding = solver->unused_value = 0;
  solver->spacing = 0;
  solver->random = (pw_random){0};
  forget_memos(solver);
}

size_t pw_solver_mark(pw_solver *solver) {
  pw_frame frame = pw_state_frame(solver);
  if (memcmp(&frame, &PW_LAST(solver->marks), sizeof frame) != 0) PW_PUSH(solver->marks, frame);
  return solver->marks.count - 1;
}

void pw_solver_undo(pw_solver *solver, size_t mark) {
  const pw_frame *frame = &solver->marks.items[mark];
  for (size_t at = frame->sums; at < solver->sums.count; at++) {
    pw_vertex *part = pw_vertex_at(solver, solver->sums.items[at].part);
    part->key = pw_vertex_current(solver, part);
  }
  pw_state_restore(solver, frame);
  solver->marks.count = mark + 1;
}

static void begin(pw_solver *solver) {
  notice_sweeps(solver);
  solver->moves.count = 0;
  solver->layer = PW_LAYER_MODEL;
}

static pw_answer count(pw_solver *solver, pw_answer answer) {
  if (answer == PW_UNSAT) pw_state_credit(solver, PW_LAYER_DOMAIN);
  if (answer == PW_UNKNOWN)
    solver->counts.unknown++;
  else
    solver->counts.answered[solver->layer]++;
  return answer;
}

/* With domains and edges satisfied, sees to the rest. */
static pw_answer mend(pw_solver *solver, const pw_suspects *suspects) {
  if (solver->distincts.count > 1) {
    pw_answer answer = pw_distinct_repair(solver, suspects->first_distinct, suspects->end_distinct);
    if (answer == PW_UNSAT || (answer == PW_SAT && solver->generals.count == 1)) return answer;
  } else if (solver->generals.count == 1) {
    return PW_SAT;
  }
  return pw_repair_model(solver, suspects) ? PW_SAT : PW_UNKNOWN;
}

static pw_answer add_cheaply(pw_solver *solver, pw_term constraint) {
  pw_frame before = pw_state_frame(solver);
  pw_answer answer = pw_literal_store(solver, constraint, false);
  if (answer == PW_SAT)
    answer = mend(solver, &(pw_suspects){before.generals, (uint32_t)solver->generals.count,
                                         before.distincts, (uint32_t)solver->distincts.count});
  if (answer != PW_SAT) {
    pw_vertex_take_back(solver, 0);
    pw_state_restore(solver, &before);
  } else if (solver->edges.count == (size_t)before.edges + 1) {
    pw_order_prune(solver);
  }
  return answer;
}

/* Keeps the moves made so far only if every constraint still holds. */
static bool confirm_moves(pw_solver *solver) {
  pw_suspects all = {1, (uint32_t)solver->generals.count, 1, (uint32_t)solver->distincts.count};
  size_t moves = solver->moves.count;
  solver->moves.count = 0;
  bool valid = !pw_general_find_violated(solver, &all);
  solver->moves.count = moves;
  return valid;
}

/* Spreading costs about the size of the graph, so it waits until cascades have cost as much. */
static void relieve_crowding(pw_solver *solver) {
  size_t size = solver->vertices.count * 8 + solver->edges.count + solver->distincts.count +
                solver->watches.count * 4;
  if (solver->crowding < size + 4096 || solver->edges.count == 1) return;
  solver->crowding = solver->moves.count = 0;
  if (!pw_spread_values(solver) || !confirm_moves(solver)) pw_vertex_take_back(solver, 0);
}

static void cross_check(pw_solver *solver, pw_term constraint, pw_answer answer) {
  if (answer == PW_UNKNOWN || solver->layer == PW_LAYER_Z3) return;
  pw_slice slice = {0};
  pw_export_component(solver, constraint, SIZE_MAX, &slice);
  pw_component_cross_check(solver, &slice.constraints, answer);
  pw_slice_free(&slice);
}

pw_answer pw_solver_add(pw_solver *solver, pw_term constraint) {
  begin(solver);
  pw_answer answer =
      pw_order_add_at_once(solver, constraint) ? PW_SAT : pw_bytes_add_at_once(solver, constraint);
  if (answer == PW_UNKNOWN) answer = add_cheaply(solver, constraint);
  if (answer == PW_UNKNOWN) {
    answer = pw_component_solve(solver, constraint, true);
    /* The model now satisfies it, so storing it moves nothing. */
    if (answer == PW_SAT && add_cheaply(solver, constraint) != PW_SAT) answer = PW_UNKNOWN;
  }
  if (solver->crowding) relieve_crowding(solver);
  if (solver->options.cross_check) cross_check(solver, constraint, answer);
  return count(solver, answer);
}

static void store_deferred(pw_solver *solver, pw_term constraint, bool postpones) {
  if (solver->refuted) return;
  pw_frame before = pw_state_frame(solver);
  solver->refuted = pw_literal_store(solver, constraint, postpones) == PW_UNSAT;
  if (!solver->refuted) return;
  /* It is kept as it came, so that the stack can still be exported. */
  pw_state_restore(solver, &before);
  solver->postponed.count = 0;
  PW_PUSH(solver->postponed, constraint);
}

void pw_solver_defer(pw_solver *solver, pw_term constraint) {
  notice_sweeps(solver);
  solver->deferring = true;
  store_deferred(solver, constraint, true);
}

/* Sums that are said to fit come first, as comparisons of them rely on it. */
static void store_postponed(pw_solver *solver) {
  for (unsigned pass = 0; pass < 2; pass++)
    for (size_t i = 0; i < solver->postponed.count; i++) {
      pw_term constraint = solver->postponed.items[i];
      bool is_first = pw_term_op(solver->terms, constraint) == PW_OP_ADD_FITS;
      if (is_first == !pass) store_deferred(solver, constraint, false);
    }
  for (size_t at = 1; at < solver->distincts.count; at++) {
    pw_edge pair = solver->distincts.items[at], strict;
    if (pw_distinct_as_edge(solver, pair.ends[0], pair.ends[1], pw_edge_amount(solver, &pair),
                            &strict))
      pw_order_push(solver, strict.ends[0], strict.ends[1], strict.weight);
  }
}

static pw_answer settle_edges(pw_solver *solver) {
  pw_answer answer = pw_batch_solve(solver);
  if (answer != PW_UNKNOWN) return answer;
  for (uint32_t at = 1; at < solver->edges.count; at++) {
    if (pw_edge_excess(solver, &solver->edges.items[at]) <= 0) continue;
    answer = pw_component_solve(solver, pw_export_edge(solver, at), false);
    if (answer != PW_SAT) return answer;
  }
  return PW_SAT;
}

static pw_answer settle_one(pw_solver *solver, const pw_suspects *suspects) {
  solver->moves.count = 0;
  pw_term violated = pw_general_find_violated(solver, suspects);
  if (!violated) return PW_SAT;
  enum { REPAIRS_PER_POLL = 64 };
  if ((suspects->first_general + suspects->first_distinct) % REPAIRS_PER_POLL == 0 &&
      pw_state_exhausted(solver))
    return PW_UNKNOWN;
  pw_answer answer = mend(solver, suspects);
  if (answer != PW_UNKNOWN) return answer;
  pw_vertex_take_back(solver, 0);
  return pw_component_solve(solver, violated, true);
}

/* Takes disequalities and general constraints in order, as if each had just been added. */
static pw_answer settle_rest(pw_solver *solver) {
  pw_answer answer = PW_SAT;
  solver->unchecked = 1;
  for (uint32_t at = 1; answer == PW_SAT && at < solver->distincts.count; at++)
    answer = settle_one(solver, &(pw_suspects){0, 0, at, at + 1});
  for (uint32_t at = 1; answer == PW_SAT && at < solver->generals.count; at++) {
    solver->unchecked = at + 1;
    answer = settle_one(solver, &(pw_suspects){at, at + 1, 0, 0});
  }
  solver->unchecked = UINT32_MAX;
  return answer;
}

static void cross_check_all(pw_solver *solver, pw_answer answer) {
  pw_term_list constraints = {0};
  pw_solver_export(solver, &constraints);
  if (solver->refuted) PW_PUSH(constraints, solver->postponed.items[0]);
  pw_component_cross_check(solver, &constraints, answer);
  PW_RELEASE(constraints);
}

pw_answer pw_solver_settle(pw_solver *solver) {
  if (!solver->deferring) return PW_SAT;
  begin(solver);
  pw_state_credit(solver, PW_LAYER_DOMAIN);
  store_postponed(solver);
  solver->deferring = false;
  if (solver->edges.count > 1) pw_state_credit(solver, PW_LAYER_ORDER);
  pw_answer answer = solver->refuted ? PW_UNSAT : settle_edges(solver);
  if (answer == PW_SAT) answer = settle_rest(solver);
  if (solver->options.cross_check && answer != PW_UNKNOWN) cross_check_all(solver, answer);
  PW_RELEASE(solver->postponed);
  return count(solver, answer);
}

void pw_solver_tidy(pw_solver *solver) {
  begin(solver);
  for (pw_vertex_id id = 1; id < solver->vertices.count; id++)
    pw_vertex_move(solver, id, pw_vertex_at(solver, id)->key);
  if (pw_batch_solve(solver) == PW_SAT && confirm_moves(solver))
    solver->spacing = 0;
  else
    pw_vertex_take_back(solver, 0);
}

uint64_t pw_solver_bits(pw_solver *solver, pw_term term) {
  notice_sweeps(solver);
  return pw_model_evaluate(solver, term).bits;
}

pw_term pw_solver_value(pw_solver *solver, pw_term term) {
  notice_sweeps(solver);
  return pw_value_term(solver->terms, pw_term_sort(solver->terms, term),
                       pw_model_evaluate(solver, term));
}

pw_term pw_solver_known(pw_solver *solver, pw_term term) {
  pw_term value = pw_solver_value(solver, term);
  pw_term same = pw_term_binary(solver->terms, PW_OP_EQUAL, term, value);
  return pw_literal_is_implied(solver, same) ? value : term;
}

void pw_solver_keep(pw_solver *solver) {
  pw_terms *terms = solver->terms;
  for (size_t i = 0; i < solver->generals.count; i++)
    pw_terms_keep(terms, solver->generals.items[i]);
  for (size_t i = 0; i < solver->postponed.count; i++)
    pw_terms_keep(terms, solver->postponed.items[i]);
  for (size_t i = 1; i < solver->sums.count; i++)
    pw_terms_keep(terms, pw_vertex_at(solver, solver->sums.items[i].total)->term);
  for (size_t i = 1; solver->has_exact && i < solver->vertices.count; i++)
    pw_terms_keep(terms, solver->vertices.items[i].exact);
}
