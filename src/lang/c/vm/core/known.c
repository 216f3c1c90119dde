/* Terms whose values the path has fixed. A cursor that has been fixed once is then a number again,
 * where it would otherwise grow into a sum that only Z3 can reason about. */
#include "lang/c/vm/core/machine.h"

#include <string.h>

/* Moves to the operand whose value follows from the term's, if there is one. */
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

void pw_c_known_add(pw_machine *machine, pw_term term, uint64_t bits) {
  pw_terms *terms = machine->terms;
  pw_sort sort = pw_term_sort(terms, term);
  if (!machine->path->wants.splits_cases || sort > 64) return;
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
  *pw_map_at(&machine->facts, term) = constant;
  PW_PUSH(machine->fixed_terms, term);
  PW_PUSH(machine->fixed_terms, constant);
}

/* Bytes are left alone: the solver keeps their sets at less cost than facts have. */
void pw_c_known_add_equation(pw_machine *machine, pw_term condition, bool holds) {
  pw_terms *terms = machine->terms;
  pw_node node = pw_term_node(terms, condition);
  if (holds == (node.op == PW_OP_NOT)) return;
  if (node.op == PW_OP_NOT) node = pw_term_node(terms, node.words[0]);
  if (node.op == PW_OP_EQUAL && node.from > 8 && pw_term_is_constant(terms, node.words[1]) &&
      pw_term_op(terms, node.words[0]) == PW_OP_VARIABLE)
    pw_c_known_add(machine, node.words[0], pw_term_bits(terms, node.words[1]));
}

static bool is_input(const pw_terms *terms, pw_term term) {
  pw_node node = pw_term_node(terms, term);
  if (node.op == PW_OP_ZERO_EXTEND || node.op == PW_OP_SIGN_EXTEND)
    return is_input(terms, node.words[0]);
  return node.op == PW_OP_VARIABLE;
}

/* The solver is quick to compare two inputs, but not two terms of them. */
void pw_c_settle_pair(pw_machine *machine, const pw_c_instruction *at) {
  if (!machine->path->wants.splits_cases || at->sort > 64) return;
  const pw_c_register numbers[] = {at->left, (pw_c_register)at->immediate};
  for (unsigned i = 0; i < 2; i++) {
    pw_c_slot *slot = pw_c_slot_at(machine, numbers[i]);
    if (!slot->term || is_input(machine->terms, slot->term)) continue;
    pw_term known = pw_path_known(machine->path, pw_c_term_of(machine, slot, at->sort));
    if (pw_term_is_constant(machine->terms, known)) pw_c_set_term(machine, slot, at->sort, known);
  }
}

enum { MOST_FLAGS = 8, MOST_FLAG_STEPS = 48 };

typedef struct flags {
  pw_term items[MOST_FLAGS];
  unsigned count, steps;
} flags;

static bool gather_flags(const pw_terms *terms, pw_term term, flags *found) {
  pw_node node = pw_term_node(terms, term);
  if (node.op == PW_OP_VARIABLE || ++found->steps > MOST_FLAG_STEPS) return false;
  if (node.sort == PW_SORT_BOOL) {
    if (found->count == MOST_FLAGS) return false;
    found->items[found->count++] = term;
    return true;
  }
  for (unsigned i = 0; i < pw_term_op_info(node.op)->arity; i++)
    if (!gather_flags(terms, node.words[i], found)) return false;
  return true;
}

void pw_c_split_cases(pw_machine *machine, pw_term term, unsigned fewest) {
  flags found = {0};
  if (!machine->path->wants.splits_cases || !gather_flags(machine->terms, term, &found) ||
      found.count < fewest)
    return;
  machine->roots[0] = term;
  for (unsigned i = 0; i < found.count && pw_c_running(machine); i++) {
    if (i) pw_path_join(machine->path);
    pw_c_known_add(machine, found.items[i], pw_c_decide(machine, PW_C_AT_DECISION, found.items[i]));
  }
}

static pw_term substitute(pw_machine *machine, pw_term term, int *steps) {
  if (pw_term_is_constant(machine->terms, term) || --*steps < 0) return term;
  const uint64_t *fact = pw_map_find(&machine->facts, term);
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

pw_term pw_c_known_substitute(pw_machine *machine, pw_term term) {
  enum { MOST_STEPS = 12 };
  int steps = MOST_STEPS;
  return machine->facts.count ? substitute(machine, term, &steps) : term;
}

void pw_c_simplify_slot(pw_machine *machine, pw_c_slot *slot, pw_sort sort) {
  pw_c_scalar value;
  pw_term unwritten = slot->unwritten;
  if (!machine->has_single_input)
    pw_c_set_term(machine, slot, sort, pw_c_known_substitute(machine, slot->term));
  else if (pw_c_concretize(machine, slot, sort, &value))
    pw_c_set(slot, sort, value);
  slot->unwritten = unwritten;
}

void pw_c_consider_probe(pw_machine *machine, const pw_c_instruction *at,
                         const pw_c_slot *operand) {
  enum { FAR = 1 << 20, SIGNED_GREATER = PW_C_SIGNED | PW_C_GREATER };
  pw_path *path = machine->path;
  machine->has_tried_single_input = true;
  if (!pw_path_choose(path, pw_c_site(machine, PW_C_AT_SECOND_CHECK), 2)) return;
  if (pw_sort_is_bits(at->sort) && at->sort >= 32)
    pw_c_decide(
        machine, PW_C_AT_CHECK,
        pw_c_relate(machine, SIGNED_GREATER, at->sort, operand, (pw_c_slot[2]){{.bits = FAR}}));
  pw_c_take_single_input(machine);
}

void pw_c_take_single_input(pw_machine *machine) {
  pw_path_narrow(machine->path, "");
  machine->has_tried_single_input = machine->has_single_input = true;
}

void pw_c_known_clear(pw_machine *machine) {
  enum { MOST_REUSED = 256 };
  if (machine->facts.capacity > MOST_REUSED)
    pw_map_free(&machine->facts);
  else if (machine->facts.count)
    pw_map_clear(&machine->facts);
  machine->fixed_terms.count = 0;
  machine->has_tried_single_input = machine->has_single_input = false;
}
