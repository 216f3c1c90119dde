#include "lang/c/vm/core/known.h"

#include "base/tunables.h"

#include <string.h>

/* Steps from `x + constant` or an extension of x to x, and from the term's value to that of x.
 * False for any other term. */
static bool descend(pw_terms *terms, pw_term *term, uint64_t *bits) {
  pw_node node = pw_term_node(terms, *term);
  bool extends = node.op == PW_OP_ZERO_EXTEND || node.op == PW_OP_SIGN_EXTEND;
  if (node.op == PW_OP_ADD && pw_term_is_constant(terms, node.words[1]))
    *bits -= pw_term_bits(terms, node.words[1]);
  else if (!extends || !pw_sort_is_bits(node.from))
    return false;
  *term = node.words[0];
  return true;
}

void pw_c_known_add(pw_c_machine *machine, pw_term term, uint64_t bits) {
  pw_terms *terms = machine->terms;
  pw_sort sort = pw_term_sort(terms, term);
  if (!machine->path->wants.splits_cases || sort > 64 || !PW_TUNED(c_known_values)) return;
  while (descend(terms, &term, &bits)) {
  }
  pw_node node = pw_term_node(terms, term);
  if (node.op == PW_OP_CONSTANT) return;
  if (node.op == PW_OP_CONCAT) {
    pw_c_known_add(machine, node.words[0], bits >> (node.sort - node.from));
    pw_c_known_add(machine, node.words[1], bits);
    return;
  }
  pw_term constant = pw_term_constant(terms, node.sort, node.sort ? bits : bits & 1);
  *pw_map_at(&machine->known.values, term) = constant;
  PW_PUSH(machine->known.pairs, term);
  PW_PUSH(machine->known.pairs, constant);
}

/* Bytes are left out, since the solver tracks the values that each may have more cheaply. */
void pw_c_known_add_equation(pw_c_machine *machine, pw_term condition, bool holds) {
  if (!PW_TUNED(c_known_equations)) return;
  pw_terms *terms = machine->terms;
  pw_node node = pw_term_node(terms, condition);
  if (holds == (node.op == PW_OP_NOT)) return;
  if (node.op == PW_OP_NOT) node = pw_term_node(terms, node.words[0]);
  if (node.op == PW_OP_EQUAL && node.from > 8 && pw_term_is_constant(terms, node.words[1]) &&
      pw_term_op(terms, node.words[0]) == PW_OP_VARIABLE)
    pw_c_known_add(machine, node.words[0], pw_term_bits(terms, node.words[1]));
}

static pw_term substitute(pw_c_machine *machine, pw_term term, int *steps) {
  if (pw_term_is_constant(machine->terms, term) || --*steps < 0) return term;
  const uint64_t *fact = pw_map_find(&machine->known.values, term);
  if (fact) return (pw_term)*fact;
  pw_node node = pw_term_node(machine->terms, term);
  pw_term operands[3] = {0};
  bool has_changed = false;
  for (unsigned i = 0; i < pw_term_op_info(node.op)->arity; i++) {
    operands[i] = substitute(machine, node.words[i], steps);
    has_changed |= operands[i] != node.words[i];
  }
  if (!has_changed) return term;
  pw_term_view view = pw_term_open(machine->terms, term);
  memcpy(view.operands, operands, sizeof operands);
  return pw_term_rebuild(machine->terms, &view);
}

pw_term pw_c_known_substitute(pw_c_machine *machine, pw_term term) {
  int steps = PW_TUNED(c_substitution_nodes);
  return machine->known.values.count ? substitute(machine, term, &steps) : term;
}

void pw_c_known_clear(pw_c_machine *machine) {
  enum { MOST_REUSED = 256 };
  if (machine->known.values.capacity > MOST_REUSED)
    pw_map_free(&machine->known.values);
  else if (machine->known.values.count)
    pw_map_clear(&machine->known.values);
  machine->known.pairs.count = 0;
}
