/* General constraints: those that fit neither a domain nor the difference graph.
 *
 * Each is stored as its term, and is on the watch list of every vertex that it depends on, so it is
 * evaluated again only when one of those moves. */
#ifndef PW_SOLVE_CORE_GENERAL_H
#define PW_SOLVE_CORE_GENERAL_H

#include "solve/core/model.h"

/* Stores the constraint, which is not a variable, and leaves the model alone. */
void pw_general_push(pw_store *store, pw_term constraint);

static inline bool pw_general_holds(pw_store *store, uint32_t general) {
  return pw_model_evaluate(store, store->generals.constraints.items[general]).bits;
}

/* A violated general constraint that depends on the vertex, or PW_NO_TERM. */
pw_term pw_general_violated(pw_store *store, const pw_vertex *vertex);
/* The same, among those that depend on no other vertex. */
pw_term pw_general_violated_alone(pw_store *store, const pw_vertex *vertex);

#endif
