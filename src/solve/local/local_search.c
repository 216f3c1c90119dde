#include "solve/local/local_search.h"

#include "base/tunables.h"
#include "solve/difference/repair.h"
#include "solve/domain/domain.h"
#include "solve/local/field.h"
#include "solve/local/invert.h"

/* These take less time than a look at the clock is worth. */
enum { UNPOLLED_ATTEMPTS = 4 };

/* Moves the variable to the value, or as near as its domain lets it. */
static void try_value(pw_store *store, pw_term variable, pw_value value) {
  pw_vertex_id id = pw_model_vertex_of(store, variable);
  const pw_vertex *vertex = pw_store_vertex(store, id);
  bool exact = false;
  int64_t key = pw_vertex_encode(store->terms, vertex, value, &exact);
  bool allowed = pw_domain_allows(store, vertex, key);
  if (allowed && !pw_vertex_is_linked(vertex) && !vertex->is_derived) {
    pw_model_assign(store, id, value);
    return;
  }
  if (pw_vertex_is_large(vertex) || (exact && !pw_sort_is_float(vertex->sort))) return;
  key = pw_domain_nearest(store, vertex, key);
  if (!vertex->is_derived) {
    pw_repair_try_move(store, id, key);
    return;
  }
  pw_vertex_id total = store->graph.sums.items[vertex->sum].total;
  const pw_vertex *sum = pw_store_vertex(store, total);
  pw_wide_key wanted = (pw_wide_key)sum->key + key - pw_model_key(store, vertex);
  pw_repair_try_move(store, total, pw_domain_nearest(store, sum, wanted));
}

/* What is violated once the checksum fields have been repaired; or PW_NO_TERM. */
static pw_term find_violation(pw_store *store, const pw_unchecked *unchecked) {
  pw_term violated = pw_violation_find(store, unchecked);
  if (!violated) return PW_NO_TERM;
  pw_store_credit(store, PW_LAYER_LOCAL_SEARCH);
  return pw_field_repair(store, unchecked, violated);
}

bool pw_local_search_run(pw_store *store, const pw_unchecked *unchecked, pw_attempts attempts) {
  pw_term first = find_violation(store, unchecked);
  if (!first) return true;
  size_t start = store->model.moves.count;
  uint64_t effort_before = store->counts.effort;
  for (unsigned attempt = attempts.first; attempt < attempts.end; attempt++) {
    if (store->counts.effort - effort_before >= attempts.effort) break;
    if (attempt >= UNPOLLED_ATTEMPTS && pw_store_is_exhausted(store)) break;
    pw_term violated = first;
    unsigned steps = PW_TUNED(local_first_steps) + attempt / PW_TUNED(local_attempts_per_step);
    for (unsigned step = 0; step < steps; step++) {
      pw_store_charge(store, PW_TUNED(effort_local_step));
      pw_value value = {0};
      pw_term variable = pw_invert_guess(store, violated, attempt, &value);
      if (variable) try_value(store, variable, value);
      violated = find_violation(store, unchecked);
      if (!violated) return true;
    }
    pw_model_undo(store, start);
  }
  return false;
}
