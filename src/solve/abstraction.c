#include "solve/abstraction.h"

#include "solve/solver.h"

/* The group of the variables that stand for terms, by their position in the DAG. */
#define OPAQUE_GROUP UINT32_MAX

/* Whether the node is a widened variable, perhaps plus a constant, or a difference of variables.
 * Those are kept, since difference logic may read them once it has all the bounds. */
static bool is_transparent(const pw_node *nodes, const pw_node *node) {
  if (node->op == PW_OP_SUBTRACT)
    return nodes[node->words[0]].op == PW_OP_VARIABLE && nodes[node->words[1]].op == PW_OP_VARIABLE;
  if (node->op == PW_OP_ADD && nodes[node->words[1]].op == PW_OP_CONSTANT)
    node = &nodes[node->words[0]];
  return (node->op == PW_OP_ZERO_EXTEND || node->op == PW_OP_SIGN_EXTEND) &&
         nodes[node->words[0]].op == PW_OP_VARIABLE;
}

static pw_term opaque(const pw_query *query, uint32_t position) {
  pw_node node = query->dag->nodes.items[position];
  if (node.op <= PW_OP_VARIABLE || is_transparent(query->dag->nodes.items, &node))
    return query->dag->sources.items[position];
  return pw_term_variable(query->store->terms, node.sort, OPAQUE_GROUP, position);
}

static pw_term abstract(const pw_query *query, uint32_t root) {
  pw_terms *terms = query->store->terms;
  pw_node node = query->dag->nodes.items[root];
  if (node.op == PW_OP_NOT) return pw_term_not(terms, abstract(query, node.words[0]));
  if (node.op < PW_OP_EQUAL || node.op > PW_OP_UNSIGNED_LESS) return opaque(query, root);
  return pw_term_binary(terms, node.op, opaque(query, node.words[0]), opaque(query, node.words[1]));
}

pw_answer pw_abstraction_solve(pw_query *query, size_t effort) {
  pw_backends *backends = query->backends;
  if (backends->is_inner || query->dag->nodes.count > effort) return PW_UNKNOWN;
  if (!backends->abstraction) backends->abstraction = pw_solver_new_inner(query->store->terms);
  pw_solver *inner = backends->abstraction;
  uint64_t before = pw_solver_statistics(inner)->effort;
  pw_solver_settings(inner)->budget = query->store->options.budget;
  for (size_t i = 0; i < query->roots.count; i++)
    pw_solver_defer(inner, abstract(query, query->roots.items[i]));
  pw_answer answer = pw_solver_settle(inner);
  pw_solver_reset(inner);
  pw_store_charge(query->store, pw_solver_statistics(inner)->effort - before);
  return answer == PW_UNSAT ? PW_UNSAT : PW_UNKNOWN;
}
