/* A short local search: guess a value from a violated constraint, move there, and go on from
 * whatever that violates. Every step keeps the domains and edges satisfied. */
#include "solve/general.h"

enum { ATTEMPTS = 24, FIRST_STEPS = 3, UNPOLLED_ATTEMPTS = 4 };

/* Moves the variable to the value, or as near as its domain lets it. */
static void try_value(pw_solver *solver, pw_term variable, pw_value value) {
  pw_vertex_id id = pw_vertex_of(solver, variable);
  const pw_vertex *vertex = pw_vertex_at(solver, id);
  bool exact = false;
  int64_t key = pw_vertex_encode(solver, vertex, value, &exact);
  bool allowed = pw_domain_allows(solver, vertex, key);
  if (allowed && !pw_vertex_is_linked(vertex) && !vertex->is_derived) {
    pw_vertex_assign(solver, id, value);
    return;
  }
  if (pw_vertex_is_large(vertex) || (exact && !pw_sort_is_float(vertex->sort))) return;
  key = pw_domain_nearest(solver, vertex, key);
  if (!vertex->is_derived) {
    pw_cascade_nudge(solver, id, key);
    return;
  }
  pw_vertex_id total = solver->sums.items[vertex->sum].total;
  const pw_vertex *sum = pw_vertex_at(solver, total);
  pw_number wanted = (pw_number)sum->key + key - pw_vertex_current(solver, vertex);
  pw_cascade_nudge(solver, total, pw_domain_nearest(solver, sum, wanted));
}

bool pw_repair_model(pw_solver *solver, const pw_suspects *suspects) {
  pw_term first = pw_general_find_violated(solver, suspects);
  if (!first) return true;
  pw_state_credit(solver, PW_LAYER_INVERSE);
  size_t start = solver->moves.count;
  for (unsigned attempt = 0; attempt < ATTEMPTS; attempt++) {
    if (attempt >= UNPOLLED_ATTEMPTS && pw_state_exhausted(solver)) break;
    pw_term violated = first;
    for (unsigned step = 0; step < FIRST_STEPS + attempt / 4; step++) {
      pw_value value = {0};
      pw_term variable = pw_invert_guess(solver, violated, attempt, &value);
      if (variable) try_value(solver, variable, value);
      violated = pw_general_find_violated(solver, suspects);
      if (!violated) return true;
    }
    pw_vertex_take_back(solver, start);
  }
  return false;
}
