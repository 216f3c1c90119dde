/* A loop that branches on a term which grows with each turn never repeats a state, and each of its
 * questions is harder than the last. If the term has few inputs, they are made concrete. */
#include "lang/c/vm/machine.h"

enum {
  /* At each doubling of a path's branches, so many are looked at, to meet each one of a loop. */
  BRANCHES_SEEN = 8,
  BRANCHES_PER_NODE = 8, /* a term with fewer nodes than that makes has not grown with the loop */
  MOST_INPUTS = 4,
  /* All values of one byte can be tried. Other inputs may narrow the search, so they wait. */
  FEWEST_FOR_MANY_VALUES = 1 << 12
};

typedef struct inputs {
  pw_term items[MOST_INPUTS + 1];
  unsigned count, bits;
  size_t nodes;
} inputs;

/* Stops at one input too many. */
static inputs inputs_of(const pw_terms *terms, const pw_c_slot *left, const pw_c_slot *right) {
  inputs found = {0};
  pw_map seen = {0};
  PW_VECTOR(pw_term) pending = {0};
  PW_PUSH(pending, left->term);
  PW_PUSH(pending, right->term);
  while (pending.count && found.count <= MOST_INPUTS) {
    pw_term term = PW_POP(pending);
    if (!term || (*pw_map_at(&seen, term))++) continue;
    pw_node node = pw_term_node(terms, term);
    for (unsigned i = 0; i < pw_term_op_info(node.op)->arity; i++) PW_PUSH(pending, node.words[i]);
    if (node.op != PW_OP_VARIABLE) continue;
    found.items[found.count++] = term;
    found.bits += pw_c_width(node.sort);
  }
  found.nodes = seen.count;
  pw_map_free(&seen);
  PW_RELEASE(pending);
  return found;
}

typedef struct settler {
  pw_machine *machine;
  const inputs *fixed;
} settler;

static bool is_among(const inputs *all, pw_term input) {
  for (unsigned i = 0; i < all->count; i++)
    if (all->items[i] == input) return true;
  return false;
}

/* A term of fixed inputs has one value, so this makes no more paths. */
static bool settle(void *context, pw_c_slot *slot) {
  const settler *self = context;
  if (!slot->term || slot->unwritten) return true;
  inputs own = inputs_of(self->machine->terms, slot, slot);
  for (unsigned i = 0; i < own.count; i++)
    if (!is_among(self->fixed, own.items[i])) return true;
  pw_sort sort = pw_term_sort(self->machine->terms, slot->term);
  pw_c_scalar value;
  if (pw_c_fix(self->machine, slot, sort, &value)) pw_c_set(slot, sort, value);
  return pw_c_running(self->machine);
}

void pw_c_stop_growth(pw_machine *machine, const pw_c_slot *left, const pw_c_slot *right) {
  uint32_t branches = machine->branches, doubled = branches - branches % BRANCHES_SEEN;
  if (doubled & (doubled - 1) || !machine->path->hunting) return;
  inputs found = inputs_of(machine->terms, left, right);
  if (found.count > MOST_INPUTS || found.nodes < branches / BRANCHES_PER_NODE ||
      (found.bits > 8 && branches < FEWEST_FOR_MANY_VALUES))
    return;
  pw_c_scalar value;
  for (unsigned i = 0; i < found.count; i++)
    if (!pw_c_fix(machine, &(pw_c_slot){.term = found.items[i]}, 64, &value)) return;
  pw_c_visit_registers(machine, 1, settle, &(settler){machine, &found});
}
