/* Evaluating terms in the model. Small ones are walked directly; larger ones go through a memo that
 * lasts until the model changes. */
#include "solve/vertex.h"

enum { DIRECT_STEPS = 24 };

static inline bool read_leaf(const pw_solver *solver, pw_term term, const pw_node *node,
                             pw_value *value) {
  if (node->op == PW_OP_CONSTANT) {
    *value = pw_node_value(node);
    return true;
  }
  if (node->op != PW_OP_VARIABLE && (node->op != PW_OP_ADD || !pw_state_slot(solver, term)))
    return false;
  *value = pw_vertex_value(solver, pw_state_slot(solver, term));
  return true;
}

static bool evaluate_directly(pw_solver *solver, pw_term term, int *steps, pw_value *value) {
  pw_node node = pw_term_node(solver->terms, term);
  if (read_leaf(solver, term, &node, value)) return true;
  if (--*steps < 0) return false;
  pw_value operands[3];
  for (unsigned i = 0; i < pw_term_ops[node.op].arity; i++)
    if (!evaluate_directly(solver, node.words[i], steps, &operands[i])) return false;
  *value = pw_value_apply(solver->terms, &node, operands);
  return true;
}

static bool recall(const pw_solver *solver, pw_term term, pw_value *value) {
  pw_node node = pw_term_node(solver->terms, term);
  if (read_leaf(solver, term, &node, value)) return true;
  if (term >= solver->value_memos.count || solver->value_memos.items[term].stamp != solver->version)
    return false;
  *value = solver->value_memos.items[term].value;
  return true;
}

pw_value pw_model_evaluate(pw_solver *solver, pw_term term) {
  pw_value value = {0};
  int steps = DIRECT_STEPS;
  if (recall(solver, term, &value) || evaluate_directly(solver, term, &steps, &value)) return value;
  PW_PUSH(solver->pending, term);
  while (solver->pending.count) {
    pw_term top = PW_LAST(solver->pending);
    pw_node node = pw_term_node(solver->terms, top);
    pw_value operands[3];
    unsigned next = 0, arity = pw_term_ops[node.op].arity;
    while (next < arity && recall(solver, node.words[next], &operands[next])) next++;
    if (next < arity) {
      PW_PUSH(solver->pending, node.words[next]);
      continue;
    }
    value = pw_value_apply(solver->terms, &node, operands);
    PW_COVER(solver->value_memos, top);
    solver->value_memos.items[top] = (pw_value_memo){value, solver->version};
    solver->pending.count--;
  }
  return value;
}
