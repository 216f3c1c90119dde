/* Terms whose values the path has fixed. A cursor that has been fixed once is then a number again,
 * where it would otherwise grow into a sum that only Z3 can reason about. */
#include "lang/c/vm/machine.h"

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

void pw_c_learn(pw_machine *machine, pw_term term, uint64_t bits) {
  pw_sort sort = pw_term_sort(machine->terms, term);
  if (!machine->path->hunting || !pw_sort_is_bits(sort) || sort > 64) return;
  do {
    uint64_t *fact = pw_map_at(&machine->facts, term);
    *fact = (uint64_t)pw_c_wrap(pw_term_sort(machine->terms, term), bits);
    PW_PUSH(machine->fixed_terms, term);
  } while (descend(machine->terms, &term, &bits));
}

void pw_c_apply_fact(pw_machine *machine, pw_c_slot *slot, pw_sort sort) {
  const uint64_t *fact = pw_map_find(&machine->facts, slot->term);
  if (fact && !pw_c_is_wide(sort)) pw_c_put(slot, (int64_t)*fact, PW_NO_TERM);
}

void pw_c_forget_facts(pw_machine *machine) {
  enum { MOST_REUSED = 256 };
  if (machine->facts.capacity > MOST_REUSED)
    pw_map_free(&machine->facts);
  else if (machine->facts.count)
    pw_map_clear(&machine->facts);
  machine->fixed_terms.count = 0;
}
