#include "solve/tactic/query.h"

#include "base/tunables.h"

pw_query pw_query_new(pw_store *store, pw_backends *backends, const pw_term_list *constraints,
                      const pw_vertex_list *vertices) {
  pw_dag *dag = &store->scratch.dag;
  pw_query query = {.store = store, .backends = backends, .dag = dag};
  pw_dag_clear(dag);
  for (size_t i = 0; i < constraints->count; i++)
    PW_PUSH(query.roots, pw_dag_add(dag, store->terms, constraints->items[i]));
  for (size_t i = 0; vertices && i < vertices->count; i++) {
    pw_term term = pw_store_vertex(store, vertices->items[i])->term;
    if (pw_term_op(store->terms, term) == PW_OP_VARIABLE) pw_dag_add(dag, store->terms, term);
  }
  query.values = pw_memory_new(dag->variables.count + 1, sizeof *query.values);
  return query;
}

void pw_query_free(pw_query *query) {
  PW_RELEASE(query->roots);
  free(query->values);
}

bool pw_query_is_on_bits(const pw_query *query) {
  for (size_t at = 0; at < query->dag->nodes.count; at++)
    if (query->dag->nodes.items[at].sort > PW_MAX_WIDTH) return false;
  return true;
}

bool pw_query_has_libm(const pw_query *query) {
  for (size_t at = 0; at < query->dag->nodes.count; at++)
    if (pw_op_is_libm(query->dag->nodes.items[at].op)) return true;
  return false;
}

bool pw_query_is_hash(const pw_query *query) {
  size_t mixes = 0;
  for (size_t at = 0; at < query->dag->nodes.count; at++) {
    const pw_node *node = &query->dag->nodes.items[at];
    mixes += node->op == PW_OP_XOR || node->op == PW_OP_MULTIPLY;
  }
  return mixes >= PW_TUNED(climb_hash_operators);
}

void pw_query_start_from_model(pw_query *query) {
  for (size_t i = 0; i < query->dag->variables.count; i++)
    query->values[i] = pw_model_evaluate(query->store, query->dag->variables.items[i]);
}

size_t pw_query_count_violated(const pw_query *query) {
  pw_store *store = query->store;
  PW_RESERVE(store->scratch.values, query->dag->nodes.count);
  pw_value *results = store->scratch.values.items;
  pw_store_charge(store, query->dag->nodes.count * PW_TUNED(effort_query_node));
  pw_dag_evaluate(query->dag, store->terms, query->values, results);
  size_t violated = 0;
  for (size_t i = 0; i < query->roots.count; i++) violated += !results[query->roots.items[i]].bits;
  return violated;
}

/* Keeps the value if the query still holds with it. */
static void try_value(pw_query *query, size_t variable, pw_value value, size_t *trials) {
  if (!*trials) return;
  --*trials;
  pw_value before = query->values[variable];
  query->values[variable] = value;
  if (!pw_query_is_satisfied(query)) query->values[variable] = before;
}

void pw_query_stay_near_model(pw_query *query, size_t effort) {
  const pw_dag *dag = query->dag;
  size_t trials = effort / dag->nodes.count;
  for (unsigned by_bits = 0; by_bits < 2; by_bits++)
    for (size_t i = 0; i < dag->variables.count; i++) {
      if (pw_term_sort(query->store->terms, dag->variables.items[i]) > 64) continue;
      pw_value old = pw_model_evaluate(query->store, dag->variables.items[i]);
      uint64_t changed = old.bits ^ query->values[i].bits;
      if (changed && !by_bits) try_value(query, i, old, &trials);
      if (!by_bits || !(changed & (changed - 1))) continue;
      for (; changed; changed &= changed - 1)
        try_value(query, i, (pw_value){query->values[i].bits ^ (changed & -changed), PW_NO_TERM},
                  &trials);
    }
}

pw_answer pw_query_run_z3(pw_query *query, const pw_z3_query *posed, double seconds,
                          pw_value *values) {
  pw_store *store = query->store;
  if (pw_store_is_exhausted(store)) return PW_UNKNOWN;
  if (!query->backends->z3) query->backends->z3 = pw_z3_new();
  pw_budget budget = pw_budget_part(&store->options.budget, seconds);
  return pw_z3_solve(query->backends->z3, store->terms, posed, &budget, values,
                     &store->counts.effort);
}
