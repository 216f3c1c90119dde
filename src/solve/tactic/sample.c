#include "solve/tactic/sample.h"

#include "base/tunables.h"
#include "solve/domain/domain.h"

enum { ROUNDS_PER_POLL = 256 };

static bool is_hard(const pw_node *nodes, const pw_node *node) {
  if (node->sort != PW_SORT_INTEGER) return pw_op_is_libm(node->op);
  if (node->op == PW_OP_MULTIPLY) return nodes[node->words[1]].op != PW_OP_CONSTANT;
  return node->op == PW_OP_SIGNED_DIVIDE || node->op == PW_OP_SIGNED_REMAINDER;
}

static bool has_hard_node(const pw_dag *dag) {
  for (size_t at = 0; at < dag->nodes.count; at++)
    if (is_hard(dag->nodes.items, &dag->nodes.items[at])) return true;
  return false;
}

/* A log-uniform number: each length in bits is as likely as any other, up to a limit that is
 * usually small. */
static pw_wide_key magnitude(pw_random *random) {
  uint64_t bits = pw_random_below(random, pw_random_below(random, 4) ? PW_TUNED(sample_small_bits)
                                                                     : PW_TUNED(sample_large_bits));
  return pw_random_below(random, UINT64_C(2) << bits);
}

/* A key near 0, near an end of the domain or the present key, or a constant of the query. */
static pw_wide_key guess_key(pw_query *query, const pw_vertex *vertex) {
  pw_random *random = &query->store->random;
  const pw_dag *dag = query->dag;
  const pw_node *node = &dag->nodes.items[pw_random_below(random, dag->nodes.count)];
  if (node->op == PW_OP_CONSTANT && node->sort == vertex->sort && pw_random_below(random, 2))
    return (int64_t)pw_node_value(node).bits;
  pw_wide_key from = pw_random_below(random, 4) ? 0 : vertex->key;
  if (from <= vertex->low) return vertex->low + magnitude(random);
  if (from >= vertex->high) return vertex->high - magnitude(random);
  return pw_random_below(random, 4) ? from + magnitude(random) : from - magnitude(random);
}

static void guess_values(pw_query *query) {
  pw_store *store = query->store;
  const pw_dag *dag = query->dag;
  for (size_t i = 0; i < dag->variables.count; i++) {
    pw_term variable = dag->variables.items[i];
    const pw_vertex *vertex = pw_query_vertex(query, i);
    /* Among many variables, most must stay as they are for the older constraints to hold. */
    bool stays = pw_sort_is_float(vertex->sort) ||
                 pw_random_below(&store->random, i + 1) >= PW_TUNED(sample_free_variables);
    query->values[i] =
        stays
            ? pw_model_evaluate(store, variable)
            : pw_vertex_decode(vertex, pw_domain_nearest(store, vertex, guess_key(query, vertex)));
  }
}

pw_answer pw_sample_solve(pw_query *query, size_t effort) {
  if (!has_hard_node(query->dag)) return PW_UNKNOWN;
  for (size_t round = 1; round <= effort / query->dag->nodes.count; round++) {
    if (round % ROUNDS_PER_POLL == 0 && pw_store_is_exhausted(query->store)) break;
    guess_values(query);
    if (pw_query_is_satisfied(query)) return PW_SAT;
  }
  return PW_UNKNOWN;
}
