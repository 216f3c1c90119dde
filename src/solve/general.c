#include "solve/general.h"

#include "solve/export.h"

static void watch(pw_solver *solver, pw_vertex_id id, uint32_t general) {
  pw_vertex *vertex = pw_vertex_at(solver, id);
  if (solver->watches.items[vertex->watches].general == general) return;
  PW_PUSH(solver->watches, (pw_watch){id, general, vertex->watches});
  vertex->watches = (uint32_t)solver->watches.count - 1;
}

void pw_general_push(pw_solver *solver, pw_term constraint) {
  uint32_t general = (uint32_t)solver->generals.count;
  PW_PUSH(solver->generals, constraint);
  PW_COVER(solver->slots, constraint);
  solver->slots.items[constraint] = general;
  pw_listing *listing = &solver->listing;
  pw_listing_clear(listing);
  pw_listing_add(listing, solver->terms, constraint);
  for (size_t i = 0; i < listing->variables.count; i++) {
    pw_vertex_id id = pw_vertex_of(solver, listing->variables.items[i]);
    const pw_vertex *vertex = pw_vertex_at(solver, id);
    if (vertex->is_derived) {
      watch(solver, solver->sums.items[vertex->sum].total, general);
      watch(solver, solver->sums.items[vertex->sum].base, general);
    } else {
      watch(solver, id, general);
    }
  }
}

static bool holds(pw_solver *solver, uint32_t general) {
  return pw_model_evaluate(solver, solver->generals.items[general]).bits;
}

pw_term pw_general_violated(pw_solver *solver, const pw_vertex *vertex) {
  for (uint32_t at = vertex->watches; at; at = solver->watches.items[at].next) {
    uint32_t general = solver->watches.items[at].general;
    if (general < solver->unchecked && !holds(solver, general))
      return solver->generals.items[general];
  }
  return PW_NO_TERM;
}

pw_term pw_general_violated_alone(pw_solver *solver, const pw_vertex *vertex) {
  const pw_watch *watches = solver->watches.items;
  for (uint32_t at = vertex->watches; at; at = watches[at].next) {
    /* The watches of one constraint are stored side by side. */
    uint32_t general = watches[at].general;
    bool alone = watches[at - 1].general != general &&
                 (at + 1 == solver->watches.count || watches[at + 1].general != general);
    if (alone && !holds(solver, general)) return solver->generals.items[general];
  }
  return PW_NO_TERM;
}

pw_term pw_general_find_violated(pw_solver *solver, const pw_suspects *suspects) {
  for (uint32_t at = suspects->first_general; at < suspects->end_general; at++)
    if (!holds(solver, at)) return solver->generals.items[at];
  for (uint32_t at = suspects->first_distinct; at < suspects->end_distinct; at++)
    if (!pw_edge_excess(solver, &solver->distincts.items[at]))
      return pw_export_distinct(solver, at);
  for (size_t i = solver->moves.count; i > 0; i--) {
    const pw_vertex *vertex = pw_vertex_at(solver, solver->moves.items[i - 1].vertex);
    pw_term general = pw_general_violated(solver, vertex);
    if (general) return general;
    uint32_t pair = pw_distinct_violated(solver, vertex);
    if (pair) return pw_export_distinct(solver, pair);
  }
  return PW_NO_TERM;
}
