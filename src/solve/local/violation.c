#include "solve/local/violation.h"

#include "solve/constraint/export.h"
#include "solve/core/general.h"
#include "solve/difference/disequality.h"

pw_term pw_violation_find(pw_store *store, const pw_unchecked *unchecked) {
  for (uint32_t at = unchecked->first_general; at < unchecked->end_general; at++)
    if (!pw_general_holds(store, at)) return store->generals.constraints.items[at];
  for (uint32_t at = unchecked->first_disequality; at < unchecked->end_disequality; at++)
    if (!pw_arc_excess(store, &store->graph.disequalities.items[at]))
      return pw_export_disequality(store, at);
  for (size_t i = store->model.moves.count; i > 0; i--) {
    const pw_vertex *vertex = pw_store_vertex(store, store->model.moves.items[i - 1].vertex);
    pw_term general = pw_general_violated(store, vertex);
    if (general) return general;
    uint32_t pair = pw_disequality_violated(store, vertex);
    if (pair) return pw_export_disequality(store, pair);
  }
  return PW_NO_TERM;
}

bool pw_violation_exists(pw_store *store) {
  for (uint32_t at = 1; at < store->generals.constraints.count; at++)
    if (!pw_general_holds(store, at)) return true;
  for (uint32_t at = 1; at < store->graph.disequalities.count; at++)
    if (!pw_arc_excess(store, &store->graph.disequalities.items[at])) return true;
  return false;
}
