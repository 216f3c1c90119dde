/* A query: a slice of the constraints, laid out as a DAG to be solved from scratch by tactics.
 *
 * A tactic is one method of deciding a query. Each suits some kind of query, and gives PW_UNKNOWN
 * at once for the others. */
#ifndef PW_SOLVE_TACTIC_QUERY_H
#define PW_SOLVE_TACTIC_QUERY_H

#include "solve/core/model.h"
#include "solve/sat/lookup.h"
#include "solve/z3/backend.h"

/* What tactics keep between queries, since it is costly to set up. All of it is made on first use.
 */
typedef struct pw_backends {
  pw_circuit circuit;
  pw_diagrams diagrams;
  pw_z3 *z3;
  struct pw_solver *abstraction; /* see solve/abstraction.h */
  bool is_inner;                 /* these belong to the `abstraction` of another solver */
} pw_backends;

/* The conjunction of the nodes at `roots`. The constraints must include the domains of their
 * variables, which tactics also read from the store. */
typedef struct pw_query {
  pw_store *store;
  pw_backends *backends;
  pw_dag *dag; /* the store's scratch DAG, so a store has one query at a time */
  PW_VECTOR(uint32_t) roots;
  pw_value *values; /* one for each variable of the DAG */
} pw_query;

/* Spends at most about `effort`, in the tactic's own unit. After PW_SAT the query's values are a
 * model, which the caller must still check. */
typedef pw_answer pw_tactic(pw_query *query, size_t effort);

/* The variables among `vertices` get values even if no constraint mentions them. It may be NULL. */
pw_query pw_query_new(pw_store *store, pw_backends *backends, const pw_term_list *constraints,
                      const pw_vertex_list *vertices);
void pw_query_free(pw_query *query);

/* The vertex of the variable at this position in the DAG. */
static inline const pw_vertex *pw_query_vertex(const pw_query *query, size_t variable) {
  return pw_store_vertex(query->store,
                         pw_model_vertex_of(query->store, query->dag->variables.items[variable]));
}

/* Whether every node is a Boolean or a bit-vector. */
bool pw_query_is_on_bits(const pw_query *query);
/* Whether it calls a function of libm, which Z3 knows nothing of. */
bool pw_query_has_libm(const pw_query *query);
/* Whether it has enough XORs and products to be taken for a hash. */
bool pw_query_is_hash(const pw_query *query);
/* Sets the values to those of the store's model. */
void pw_query_start_from_model(pw_query *query);
/* Evaluates every node under the values, into the store's scratch values, and counts the roots that
 * are false. */
size_t pw_query_count_violated(const pw_query *query);

static inline bool pw_query_is_satisfied(const pw_query *query) {
  return !pw_query_count_violated(query);
}

/* Given values that satisfy the query, takes back as many of their differences from the store's
 * model as it can, a variable and then a bit at a time. `effort` counts evaluations of nodes. */
void pw_query_stay_near_model(pw_query *query, size_t effort);

/* Puts `posed` to the Z3 backend, for at most `seconds` of the store's budget. */
pw_answer pw_query_run_z3(pw_query *query, const pw_z3_query *posed, double seconds,
                          pw_value *values);

#endif
