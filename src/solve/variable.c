#include "solve/variable.h"

/* In place of a term's only variable. It has PW_NO_TERM if there is none. */
#define SEVERAL UINT32_MAX

enum { GLANCE_STEPS = 32 };

/* False if a short look finds a second variable, as it does in most large terms. */
static bool glance(const pw_terms *terms, pw_term term, pw_term *variable, int *steps) {
  pw_node node = pw_term_node(terms, term);
  if (node.op == PW_OP_VARIABLE) {
    if (!*variable) *variable = term;
    return *variable == term;
  }
  for (unsigned i = pw_term_ops[node.op].arity; i > 0 && --*steps > 0; i--)
    if (!glance(terms, node.words[i - 1], variable, steps)) return false;
  return true;
}

static bool recall(const pw_solver *solver, pw_term term, pw_term *variable) {
  pw_op op = pw_term_op(solver->terms, term);
  *variable = op == PW_OP_VARIABLE ? term : PW_NO_TERM;
  if (op <= PW_OP_VARIABLE) return true;
  if (term >= solver->variable_memos.count) return false;
  *variable = solver->variable_memos.items[term].variable;
  return solver->variable_memos.items[term].stamp == solver->sweeps + 1;
}

pw_term pw_variable_of(pw_solver *solver, pw_term term) {
  pw_term only = PW_NO_TERM;
  int steps = GLANCE_STEPS;
  if (!glance(solver->terms, term, &only, &steps)) return PW_NO_TERM;
  if (steps <= 0 && !recall(solver, term, &only)) PW_PUSH(solver->pending, term);
  while (solver->pending.count) {
    pw_term top = PW_LAST(solver->pending), part = PW_NO_TERM;
    pw_node node = pw_term_node(solver->terms, top);
    unsigned next = 0, arity = pw_term_ops[node.op].arity;
    for (only = PW_NO_TERM; next < arity && recall(solver, node.words[next], &part); next++)
      if (part && part != only) only = only ? SEVERAL : part;
    if (next < arity && only != SEVERAL) {
      PW_PUSH(solver->pending, node.words[next]);
      continue;
    }
    PW_COVER(solver->variable_memos, top);
    solver->variable_memos.items[top] = (pw_variable_memo){solver->sweeps + 1, only};
    solver->pending.count--;
  }
  return only == SEVERAL ? PW_NO_TERM : only;
}

bool pw_variable_is_fixed(const pw_solver *solver, pw_term variable) {
  pw_vertex_id id = pw_state_slot(solver, variable);
  if (!id || solver->deferring) return false;
  const pw_vertex *vertex = &solver->vertices.items[id];
  /* The two zeroes of a float share a key, and so do the values of more than 64 bits. */
  return vertex->low == vertex->high && vertex->key == vertex->low && !vertex->is_derived &&
         (vertex->sort <= 64 || vertex->sort == PW_SORT_INTEGER);
}
