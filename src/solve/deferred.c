#include "solve/deferred.h"

#include "solve/constraint/export.h"
#include "solve/constraint/internalize.h"
#include "solve/difference/batch.h"
#include "solve/difference/disequality.h"
#include "solve/difference/signedness.h"
#include "solve/domain/domain.h"
#include "solve/incremental.h"
#include "solve/independence.h"

#include <assert.h>

static void internalize(pw_store *store, pw_deferral *deferral, pw_term constraint,
                        pw_term_list *postponed) {
  assert(store->is_deferring);
  if (deferral->refuted) return;
  pw_store_scope before = pw_store_take_scope(store);
  if (pw_internalize_constraint(store, constraint, postponed) != PW_UNSAT) return;
  pw_store_restore(store, &before);
  deferral->postponed.count = 0;
  deferral->refuted = constraint;
}

void pw_deferred_add(pw_store *store, pw_deferral *deferral, pw_term constraint) {
  store->is_deferring = true;
  internalize(store, deferral, constraint, deferral->is_in_order ? NULL : &deferral->postponed);
}

void pw_deferred_compare(pw_store *store, pw_deferral *deferral, pw_op op, pw_term left,
                         pw_term right, bool holds) {
  store->is_deferring = true;
  if (deferral->refuted) return;
  pw_node node = {
      .op = (uint8_t)op, .from = pw_term_sort(store->terms, left), .words = {left, right}};
  pw_store_scope before = pw_store_take_scope(store);
  pw_answer answer;
  if (pw_internalize_comparison(store, &node, holds, deferral->is_in_order, &answer)) {
    if (answer == PW_SAT) return;
    pw_store_restore(store, &before);
  }
  pw_term atom = pw_term_binary(store->terms, op, left, right);
  pw_deferred_add(store, deferral, holds ? atom : pw_term_not(store->terms, atom));
}

void pw_deferred_bound(pw_store *store, pw_term variable, bool is_unsigned, pw_interval range) {
  assert(store->marks.count == 1 && range.low <= range.high);
  store->is_deferring = true;
  size_t trail = store->domains.trail.count;
  pw_vertex_id id = pw_model_add_vertex(store, variable);
  pw_signedness_set(store, id, is_unsigned);
  pw_wide_key bias = pw_vertex_bias(pw_store_vertex(store, id));
  pw_domain_exclude(store, id, INT64_MIN, range.low - bias - 1);
  pw_domain_exclude(store, id, range.high - bias + 1, INT64_MAX);
  /* A byte's set would be popped, so only a byte needs its trail. */
  if (!pw_vertex_is_byte(pw_store_vertex(store, id))) store->domains.trail.count = trail;
}

/* Claims that a sum does not overflow are stored first, since comparisons of the sum rely on them.
 */
static void store_postponed(pw_store *store, pw_deferral *deferral) {
  for (unsigned pass = 0; pass < 2; pass++)
    for (size_t i = 0; i < deferral->postponed.count; i++) {
      pw_term constraint = deferral->postponed.items[i];
      bool is_first = pw_term_op(store->terms, constraint) == PW_OP_ADD_FITS;
      if (is_first == !pass) internalize(store, deferral, constraint, NULL);
    }
  PW_RELEASE(deferral->postponed);
}

void pw_deferred_keep_order(pw_store *store, pw_deferral *deferral) {
  store->is_deferring = deferral->is_in_order = true;
  store_postponed(store, deferral);
}

/* Disequalities that a later arc makes strict become arcs. */
static void order_disequalities(pw_store *store) {
  for (size_t at = 1; at < store->graph.disequalities.count; at++) {
    pw_arc pair = store->graph.disequalities.items[at], strict;
    if (pw_disequality_as_arc(store, pair.ends[0], pair.ends[1], pw_arc_amount(store, &pair),
                              &strict))
      pw_graph_push_arc(store, strict.ends[0], strict.ends[1], strict.weight);
  }
}

/* If keys cannot hold the solution, each arc that is left violated goes to the portfolio. */
static pw_answer settle_arcs(pw_store *store, pw_portfolio *portfolio) {
  pw_answer answer = pw_batch_solve(store);
  if (answer != PW_UNKNOWN) return answer;
  for (uint32_t at = 1; at < store->graph.arcs.count; at++) {
    if (pw_arc_excess(store, &store->graph.arcs.items[at]) <= 0) continue;
    answer = pw_independence_solve(store, portfolio, pw_export_arc(store, at), false);
    if (answer != PW_SAT) return answer;
  }
  return PW_SAT;
}

static pw_answer settle_one(pw_store *store, pw_portfolio *portfolio,
                            const pw_unchecked *unchecked) {
  store->model.moves.count = 0;
  pw_term violated = pw_violation_find(store, unchecked);
  if (!violated) return PW_SAT;
  enum { REPAIRS_PER_POLL = 64 };
  if ((unchecked->first_general + unchecked->first_disequality) % REPAIRS_PER_POLL == 0 &&
      pw_store_is_exhausted(store))
    return PW_UNKNOWN;
  pw_answer answer = pw_incremental_repair(store, NULL, unchecked);
  if (answer != PW_UNKNOWN) return answer;
  pw_model_undo(store, 0);
  return pw_independence_solve(store, portfolio, violated, true);
}

static pw_answer settle_rest(pw_store *store, pw_portfolio *portfolio) {
  pw_answer answer = PW_SAT;
  store->generals.unchecked = 1;
  for (uint32_t at = 1; answer == PW_SAT && at < store->graph.disequalities.count; at++)
    answer = settle_one(store, portfolio, &(pw_unchecked){0, 0, at, at + 1});
  for (uint32_t at = 1; answer == PW_SAT && at < store->generals.constraints.count; at++) {
    store->generals.unchecked = at + 1;
    answer = settle_one(store, portfolio, &(pw_unchecked){at, at + 1, 0, 0});
  }
  store->generals.unchecked = UINT32_MAX;
  return answer;
}

pw_answer pw_deferred_settle(pw_store *store, pw_deferral *deferral, pw_portfolio *portfolio) {
  pw_store_credit(store, PW_LAYER_DOMAIN);
  store_postponed(store, deferral);
  order_disequalities(store);
  store->is_deferring = deferral->is_in_order = false;
  if (store->graph.arcs.count > 1) pw_store_credit(store, PW_LAYER_DIFFERENCE);
  pw_answer answer = deferral->refuted ? PW_UNSAT : settle_arcs(store, portfolio);
  return answer == PW_SAT ? settle_rest(store, portfolio) : answer;
}
