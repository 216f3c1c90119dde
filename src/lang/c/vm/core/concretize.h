/* Concretization: a term becomes one value on this path, and its other values are other paths. */
#ifndef PW_LANG_C_VM_CORE_CONCRETIZE_H
#define PW_LANG_C_VM_CORE_CONCRETIZE_H

#include "lang/c/vm/core/machine.h"

/* The value as a concrete scalar. A term is concretized. */
bool pw_c_concretize(pw_c_machine *machine, const pw_c_slot *slot, pw_sort sort,
                     pw_c_scalar *value);
bool pw_c_concretize_number(pw_c_machine *machine, const pw_c_slot *slot, uint64_t *number);
/* Multiplies `size` by a count, which stays a term if the path keeps sizes symbolic. False if the
 * product does not fit in 64 bits, or the path has ended. */
bool pw_c_multiply_size(pw_c_machine *machine, const pw_c_slot *count, pw_c_slot *size);
/* Has the rest of the path follow a single input, as a concrete run would: every term is
 * concretized as it is fetched, with no fork. Another path must cover the other inputs. */
void pw_c_take_single_input(pw_c_machine *machine);
/* Substitutes the known values, or concretizes the register if the path has a single input. */
void pw_c_simplify_slot(pw_c_machine *machine, pw_c_slot *slot, pw_sort sort);

/* A register of this sort, simplified by what the path knows. */
static inline pw_c_slot *pw_c_fetch(pw_c_machine *machine, pw_c_register number, pw_sort sort) {
  pw_c_slot *slot = pw_c_slot_at(machine, number);
  if (slot->term && (machine->known.values.count || machine->progress.has_single_input))
    pw_c_simplify_slot(machine, slot, sort);
  return slot;
}
/* The constant that the path has fixed an index to, or else the index. A search for a worst case
 * must be able to steer one such as `child[key > node->key]`, which is therefore a branch. */
pw_term pw_c_settle_index(pw_c_machine *machine, pw_term index);

#endif
