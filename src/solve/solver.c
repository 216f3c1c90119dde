#include "solve/solver.h"

#include "base/tunables.h"
#include "solve/constraint/affine.h"
#include "solve/constraint/export.h"
#include "solve/constraint/internalize.h"
#include "solve/cross_check.h"
#include "solve/deferred.h"
#include "solve/difference/difference.h"
#include "solve/difference/reduction.h"
#include "solve/domain/bytes.h"
#include "solve/incremental.h"
#include "solve/independence.h"
#include "solve/local/field.h"
#include "solve/z3/context.h"

#include <assert.h>

struct pw_solver {
  pw_store store;
  pw_deferral deferral;
  pw_portfolio portfolio;
};

const char *pw_solver_layer_name(pw_layer layer) {
  static const char *const names[PW_LAYER_COUNT] = {[PW_LAYER_MODEL] = "model",
                                                    [PW_LAYER_DOMAIN] = "domain",
                                                    [PW_LAYER_DIFFERENCE] = "order",
                                                    [PW_LAYER_LOCAL_SEARCH] = "inverse",
                                                    [PW_LAYER_CACHE] = "cache",
                                                    [PW_LAYER_BITS] = "bits",
                                                    [PW_LAYER_Z3] = "z3"};
  return names[layer];
}

const char *pw_solver_z3_version(void) { return pw_z3_version(); }

pw_solver *pw_solver_new(pw_terms *terms, const pw_solver_options *options) {
  pw_solver *solver = pw_memory_new(1, sizeof *solver);
  pw_store_init(&solver->store, terms, options);
  return solver;
}

pw_solver *pw_solver_new_inner(pw_terms *terms) {
  pw_solver *solver = pw_solver_new(terms, &(pw_solver_options){0});
  solver->portfolio.backends.is_inner = true;
  return solver;
}

void pw_solver_free(pw_solver *solver) {
  if (!solver) return;
  pw_store_free(&solver->store);
  PW_RELEASE(solver->deferral.postponed);
  pw_portfolio_free(&solver->portfolio);
  free(solver);
}

pw_solver_options *pw_solver_settings(pw_solver *solver) { return &solver->store.options; }

const pw_solver_counts *pw_solver_statistics(const pw_solver *solver) {
  return &solver->store.counts;
}

void pw_solver_reset(pw_solver *solver) {
  pw_store_reset(&solver->store);
  solver->deferral.postponed.count = 0;
  solver->deferral.refuted = PW_NO_TERM;
  solver->deferral.is_in_order = false;
}

size_t pw_solver_mark(pw_solver *solver) {
  assert(!solver->store.is_deferring);
  return pw_store_mark(&solver->store);
}

void pw_solver_undo(pw_solver *solver, size_t mark) {
  assert(!solver->store.is_deferring);
  pw_store_undo(&solver->store, mark);
}

/* The store, with no memo left from before the last sweep of the terms. */
static inline pw_store *current_store(pw_solver *solver) {
  pw_store *store = &solver->store;
  if (store->memos.sweeps != pw_terms_peek(store->terms)->sweeps) pw_store_forget(store);
  return store;
}

static pw_store *begin_query(pw_solver *solver) {
  pw_store *store = current_store(solver);
  store->model.moves.count = 0;
  store->layer = PW_LAYER_MODEL;
  return store;
}

static pw_answer end_query(pw_store *store, pw_answer answer) {
  if (answer == PW_UNSAT) pw_store_credit(store, PW_LAYER_DOMAIN);
  if (answer == PW_UNKNOWN)
    store->counts.unknown++;
  else
    store->counts.answered[store->layer]++;
  return answer;
}

__attribute__((unused)) static bool is_condition(const pw_store *store, pw_term term) {
  return pw_term_is_live(store->terms, term) && pw_term_sort(store->terms, term) == PW_SORT_BOOL;
}

/* A `room` of 0 allows no narrowing. */
static inline pw_answer add_fast(pw_store *store, pw_term constraint, uint64_t room) {
  if (pw_difference_add_fast(store, constraint)) return PW_SAT;
  if (room && pw_affine_add_fast(store, constraint)) return PW_SAT;
  if (room) pw_affine_narrow(store, constraint, room);
  return pw_bytes_add_fast(store, constraint);
}

static inline pw_answer add(pw_solver *solver, pw_term constraint, uint64_t room) {
  pw_store *store = begin_query(solver);
  assert(!store->is_deferring && is_condition(store, constraint));
  pw_store_charge(store, PW_TUNED(effort_add));
  pw_answer answer = add_fast(store, constraint, room);
  if (answer == PW_UNKNOWN) answer = pw_incremental_add(store, &solver->portfolio, constraint);
  if (answer == PW_UNKNOWN) {
    answer = pw_independence_solve(store, &solver->portfolio, constraint, true);
    /* The model now satisfies the constraint, so adding it moves nothing. */
    if (answer == PW_SAT && pw_incremental_add(store, NULL, constraint) != PW_SAT)
      answer = PW_UNKNOWN;
  }
  if (store->repair.work) pw_incremental_relabel(store);
  if (room && pw_reduction_is_due(store)) pw_reduction_run(store);
  assert(answer != PW_SAT || !pw_model_plainly_violates(store, constraint));
  if (store->options.cross_check && answer != PW_UNKNOWN && store->layer != PW_LAYER_Z3)
    store->counts.disagreements +=
        pw_cross_check_one(store, &solver->portfolio.backends, constraint, answer);
  return end_query(store, answer);
}

pw_answer pw_solver_add(pw_solver *solver, pw_term constraint) {
  return add(solver, constraint, 0);
}

pw_answer pw_solver_add_narrowing(pw_solver *solver, pw_term constraint, uint64_t room) {
  return add(solver, constraint, PW_MAX(room, 1));
}

void pw_solver_defer(pw_solver *solver, pw_term constraint) {
  assert(is_condition(&solver->store, constraint));
  pw_store_charge(&solver->store, PW_TUNED(effort_defer));
  pw_deferred_add(current_store(solver), &solver->deferral, constraint);
}

void pw_solver_defer_comparison(pw_solver *solver, pw_op op, pw_term left, pw_term right,
                                bool holds) {
  pw_store_charge(&solver->store, PW_TUNED(effort_defer) / 2);
  pw_deferred_compare(current_store(solver), &solver->deferral, op, left, right, holds);
}

void pw_solver_defer_range(pw_solver *solver, pw_term variable, bool is_unsigned, int64_t low,
                           int64_t high) {
  if (pw_store_slot(&solver->store, variable)) return;
  pw_store_charge(&solver->store, PW_TUNED(effort_add));
  pw_deferred_bound(current_store(solver), variable, is_unsigned, (pw_interval){low, high});
}

void pw_solver_defer_in_order(pw_solver *solver) {
  pw_deferred_keep_order(current_store(solver), &solver->deferral);
}

pw_answer pw_solver_settle(pw_solver *solver) {
  if (!solver->store.is_deferring) return PW_SAT;
  pw_store *store = begin_query(solver);
  pw_answer answer = pw_deferred_settle(store, &solver->deferral, &solver->portfolio);
  if (store->options.cross_check && answer != PW_UNKNOWN)
    store->counts.disagreements +=
        pw_cross_check_all(store, &solver->portfolio.backends, solver->deferral.refuted, answer);
  return end_query(store, answer);
}

bool pw_solver_suggest(pw_solver *solver, pw_term variable, pw_term value) {
  pw_store *store = begin_query(solver);
  pw_node node = pw_term_node(store->terms, variable);
  if (node.op != PW_OP_VARIABLE || node.sort > 64) return false;
  pw_vertex_id id = pw_model_vertex_of(store, variable);
  const pw_vertex *vertex = pw_store_vertex(store, id);
  int64_t key = pw_vertex_key(vertex, pw_term_bits(store->terms, value));
  if (pw_vertex_is_linked(vertex) || vertex->watches || vertex->sum ||
      !pw_domain_allows(store, vertex, key))
    return false;
  pw_store_charge(store, PW_TUNED(effort_add));
  if (key != vertex->key) pw_model_move(store, id, key);
  return true;
}

static pw_term atom_of(const pw_solver *solver, pw_term condition) {
  pw_node node = pw_term_node(solver->store.terms, condition);
  return node.op == PW_OP_NOT ? node.words[0] : condition;
}

bool pw_solver_is_checksum(const pw_solver *solver, pw_term condition) {
  return pw_field_is_checksum(&solver->store, atom_of(solver, condition));
}

bool pw_solver_mend_checksum(pw_solver *solver, pw_term condition) {
  return pw_solver_is_checksum(solver, condition) &&
         pw_field_mend(begin_query(solver), atom_of(solver, condition));
}

void pw_solver_minimize(pw_solver *solver) { pw_incremental_minimize(begin_query(solver)); }

uint64_t pw_solver_bits(pw_solver *solver, pw_term term) {
  return pw_model_evaluate(current_store(solver), term).bits;
}

pw_term pw_solver_value(pw_solver *solver, pw_term term) {
  pw_store *store = current_store(solver);
  return pw_value_term(store->terms, pw_term_sort(store->terms, term),
                       pw_model_evaluate(store, term));
}

pw_term pw_solver_known(pw_solver *solver, pw_term term) {
  pw_term value = pw_solver_value(solver, term);
  pw_term same = pw_term_binary(solver->store.terms, PW_OP_EQUAL, term, value);
  return pw_internalize_is_implied(&solver->store, same) ? value : term;
}

void pw_solver_export(pw_solver *solver, pw_term_list *constraints) {
  pw_export_append_all(&solver->store, constraints);
}

void pw_solver_keep(pw_solver *solver) {
  pw_terms *terms = solver->store.terms;
  pw_store_keep(&solver->store);
  for (size_t i = 0; i < solver->deferral.postponed.count; i++)
    pw_terms_keep(terms, solver->deferral.postponed.items[i]);
  pw_terms_keep(terms, solver->deferral.refuted);
}
