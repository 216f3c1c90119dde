#include "lang/c/vm/monitor/divergence.h"

#include "base/tunables.h"
#include "lang/c/vm/core/concretize.h"
#include "lang/c/vm/core/live_registers.h"
#include "lang/c/vm/core/places.h"
#include "lang/c/vm/core/questions.h"
#include "lang/c/vm/core/values.h"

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
  while (pending.count && found.count <= PW_TUNED(c_growth_inputs)) {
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

typedef struct fixed_byte {
  pw_c_machine *machine;
  pw_term byte;
} fixed_byte;

/* A term of the byte alone has one value by now, so this makes no more paths. */
static bool concretize_dependent(void *context, pw_c_slot *slot) {
  const fixed_byte *self = context;
  if (!slot->term || slot->unwritten) return true;
  inputs own = inputs_of(self->machine->terms, slot->term, PW_NO_TERM);
  pw_sort sort = pw_term_sort(self->machine->terms, slot->term);
  pw_c_scalar value;
  if (own.count == 1 && own.last == self->byte &&
      pw_c_concretize(self->machine, slot, sort, &value))
    pw_c_set(slot, sort, value);
  return pw_c_running(self->machine);
}

void pw_c_consider_growing_term(pw_c_machine *machine, const pw_c_slot *left,
                                const pw_c_slot *right) {
  uint32_t doubled =
      machine->progress.branches - machine->progress.branches % PW_TUNED(c_growth_window);
  if (doubled & (doubled - 1)) return;
  inputs found = inputs_of(machine->terms, left->term, right->term);
  if (found.count > PW_TUNED(c_growth_inputs) || found.nodes < doubled / PW_TUNED(c_growth_ratio))
    return;
  machine->progress.branches = doubled + PW_TUNED(c_growth_window);
  uint64_t value;
  if (found.count == 1 && pw_term_sort(machine->terms, found.last) == 8) {
    if (pw_c_concretize_number(machine, &(pw_c_slot){.term = found.last}, &value))
      pw_c_visit_registers(machine, 1, concretize_dependent, &(fixed_byte){machine, found.last});
  } else if (!pw_path_choose(machine->path, pw_c_site(machine, PW_C_AT_SECOND_CHECK), 2)) {
    pw_c_take_single_input(machine);
  }
}

void pw_c_consider_deep_recursion(pw_c_machine *machine, const pw_c_instruction *at,
                                  const pw_c_slot *operand) {
  enum { SIGNED_GREATER = PW_C_SIGNED | PW_C_GREATER };
  pw_path *path = machine->path;
  machine->progress.has_tried_single_input = true;
  if (!pw_path_choose(path, pw_c_site(machine, PW_C_AT_SECOND_CHECK), 2)) return;
  if (pw_sort_is_bits(at->sort) && at->sort >= 32)
    pw_c_decide(machine, PW_C_AT_CHECK,
                pw_c_relate(machine, SIGNED_GREATER, at->sort, operand,
                            (pw_c_slot[2]){{.bits = PW_TUNED(c_recursion_input)}}));
  pw_c_take_single_input(machine);
}
