/* A loop that branches on a term which grows with each turn never repeats a state, and each of its
 * questions is harder than the last. If the term has few inputs, they are made concrete: a
 * single byte on a path for each of its values, and otherwise on one more path. */
#include "lang/c/vm/core/machine.h"

enum {
  /* At each doubling of a path's branches, so many are looked at, to meet each one of a loop. */
  BRANCHES_SEEN = 8,
  BRANCHES_PER_NODE = 4, /* a term with fewer nodes than that makes has not grown with the loop */
  MOST_INPUTS = 4
};

typedef struct inputs {
  pw_term last;
  unsigned count;
  size_t nodes;
} inputs;

/* Stops at one input too many. */
static inputs inputs_of(const pw_terms *terms, pw_term left, pw_term right) {
  inputs found = {0};
  pw_map seen = {0};
  PW_VECTOR(pw_term) pending = {0};
  PW_PUSH(pending, left);
  PW_PUSH(pending, right);
  while (pending.count && found.count <= MOST_INPUTS) {
    pw_term term = PW_POP(pending);
    if (!term || (*pw_map_at(&seen, term))++) continue;
    pw_node node = pw_term_node(terms, term);
    for (unsigned i = 0; i < pw_term_op_info(node.op)->arity; i++) PW_PUSH(pending, node.words[i]);
    if (node.op != PW_OP_VARIABLE) continue;
    found.last = term;
    found.count++;
  }
  found.nodes = seen.count;
  pw_map_free(&seen);
  PW_RELEASE(pending);
  return found;
}

typedef struct settler {
  pw_machine *machine;
  pw_term byte;
} settler;

/* A term of the byte alone has one value by now, so this makes no more paths. */
static bool settle(void *context, pw_c_slot *slot) {
  const settler *self = context;
  if (!slot->term || slot->unwritten) return true;
  inputs own = inputs_of(self->machine->terms, slot->term, PW_NO_TERM);
  pw_sort sort = pw_term_sort(self->machine->terms, slot->term);
  pw_c_scalar value;
  if (own.count == 1 && own.last == self->byte &&
      pw_c_concretize(self->machine, slot, sort, &value))
    pw_c_set(slot, sort, value);
  return pw_c_running(self->machine);
}

void pw_c_stop_growth(pw_machine *machine, const pw_c_slot *left, const pw_c_slot *right) {
  uint32_t doubled = machine->branches - machine->branches % BRANCHES_SEEN;
  if (doubled & (doubled - 1) || !machine->path->wants.splits_cases) return;
  inputs found = inputs_of(machine->terms, left->term, right->term);
  if (found.count > MOST_INPUTS || found.nodes < doubled / BRANCHES_PER_NODE) return;
  machine->branches = doubled + BRANCHES_SEEN;
  uint64_t value;
  if (found.count == 1 && pw_term_sort(machine->terms, found.last) == 8) {
    if (pw_c_concretize_number(machine, &(pw_c_slot){.term = found.last}, &value))
      pw_c_visit_registers(machine, 1, settle, &(settler){machine, found.last});
  } else if (!pw_path_choose(machine->path, pw_c_site(machine, PW_C_AT_SECOND_CHECK), 2)) {
    pw_c_take_single_input(machine);
  }
}
