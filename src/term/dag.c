#include "term/dag.h"

#include "term/value_apply.h"

#include <assert.h>
#include <string.h>

static bool is_listed(const pw_dag *dag, pw_term term) {
  uint32_t position = dag->positions.items[term];
  return position < dag->sources.count && dag->sources.items[position] == term;
}

static void append(pw_dag *dag, pw_term term, pw_node node) {
  for (unsigned i = 0; i < pw_term_ops[node.op].arity; i++)
    node.words[i] = dag->positions.items[node.words[i]];
  if (node.op == PW_OP_VARIABLE) {
    node.words[0] = (uint32_t)dag->variables.count;
    node.words[1] = 0;
    PW_PUSH(dag->variables, term);
  }
  dag->positions.items[term] = (uint32_t)dag->nodes.count;
  PW_PUSH(dag->nodes, node);
  PW_PUSH(dag->sources, term);
}

uint32_t pw_dag_add(pw_dag *dag, const pw_terms *terms, pw_term term) {
  assert(pw_term_is_live(terms, term));
  size_t known = dag->positions.count, limit = pw_terms_peek(terms)->limit;
  if (known < limit) {
    PW_RESERVE(dag->positions, limit);
    memset(dag->positions.items + known, 0, (limit - known) * sizeof(uint32_t));
    dag->positions.count = limit;
  }
  if (!is_listed(dag, term)) PW_PUSH(dag->pending, term);
  while (dag->pending.count) {
    pw_term top = PW_LAST(dag->pending);
    pw_node node = pw_term_node(terms, top);
    unsigned next = 0, arity = pw_term_ops[node.op].arity;
    while (next < arity && is_listed(dag, node.words[next])) next++;
    if (next < arity) {
      PW_PUSH(dag->pending, node.words[next]);
    } else {
      append(dag, top, node);
      dag->pending.count--;
    }
  }
  return dag->positions.items[term];
}

size_t pw_dag_make_key(pw_dag *dag, const pw_terms *terms) {
  pw_node trailer = {0};
  for (size_t at = 0; at < dag->nodes.count; at++)
    if (dag->nodes.items[at].op == PW_OP_CONSTANT && dag->nodes.items[at].words[2])
      trailer.words[0] = pw_terms_peek(terms)->sweeps;
  PW_PUSH(dag->nodes, trailer);
  return dag->nodes.count-- * sizeof(pw_node);
}

void pw_dag_evaluate(const pw_dag *dag, pw_terms *terms, const pw_value *variables,
                     pw_value *values) {
  for (size_t at = 0; at < dag->nodes.count; at++) {
    const pw_node *node = &dag->nodes.items[at];
    if (node->op <= PW_OP_VARIABLE) {
      values[at] = node->op == PW_OP_CONSTANT ? pw_node_value(node) : variables[node->words[0]];
      continue;
    }
    pw_value operands[3];
    for (unsigned i = 0; i < pw_term_ops[node->op].arity; i++) operands[i] = values[node->words[i]];
    values[at] = pw_value_apply(terms, node, operands);
  }
}

void pw_dag_clear(pw_dag *dag) { dag->nodes.count = dag->sources.count = dag->variables.count = 0; }

void pw_dag_free(pw_dag *dag) {
  PW_RELEASE(dag->nodes);
  PW_RELEASE(dag->sources);
  PW_RELEASE(dag->variables);
  PW_RELEASE(dag->positions);
  PW_RELEASE(dag->pending);
}
