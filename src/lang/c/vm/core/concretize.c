#include "lang/c/vm/core/concretize.h"

#include "lang/c/vm/core/known.h"
#include "lang/c/vm/core/places.h"
#include "lang/c/vm/core/questions.h"
#include "lang/c/vm/core/values.h"

bool pw_c_concretize(pw_c_machine *machine, const pw_c_slot *slot, pw_sort sort,
                     pw_c_scalar *value) {
  pw_term term = slot->term;
  if (!term) {
    *value = pw_c_scalar_of(slot, sort);
    return true;
  }
  pw_term constant =
      pw_term_sort(machine->terms, term) == PW_SORT_BOOL
          ? pw_term_bool(pw_c_decide(machine, PW_C_AT_VALUE, term))
          : pw_path_concretize(machine->path, pw_c_site(machine, PW_C_AT_VALUE), term);
  *value = pw_c_running(machine) ? pw_c_constant_value(machine->terms, constant) : 0;
  if (pw_c_running(machine)) pw_c_known_add(machine, term, (uint64_t)*value);
  return pw_c_running(machine);
}

bool pw_c_concretize_number(pw_c_machine *machine, const pw_c_slot *slot, uint64_t *number) {
  pw_c_scalar value;
  bool running = pw_c_concretize(machine, slot, 64, &value);
  *number = (uint64_t)value;
  return running;
}

pw_term pw_c_settle_index(pw_c_machine *machine, pw_term index) {
  const pw_capabilities *wants = &machine->path->wants;
  pw_node node = pw_term_node(machine->terms, index);
  if (node.op != PW_OP_ZERO_EXTEND || node.from != PW_SORT_BOOL || wants->keeps_symbolic ||
      wants->finds_faults)
    return pw_path_known(machine->path, index);
  return pw_term_constant(machine->terms, node.sort,
                          pw_c_decide(machine, PW_C_AT_VALUE, node.words[0]));
}

bool pw_c_multiply_size(pw_c_machine *machine, const pw_c_slot *count, pw_c_slot *size) {
  pw_c_slot factors[2] = {*count, *size};
  const pw_c_slot *open = &factors[!count->term], *other = &factors[!!count->term];
  uint64_t factor, fixed, product;
  if (!pw_c_concretize_number(machine, other, &factor)) return false;
  if (!open->term || !factor || !machine->path->wants.keeps_symbolic) {
    if (!pw_c_concretize_number(machine, open, &fixed) ||
        __builtin_mul_overflow(fixed, factor, &product))
      return false;
    pw_c_put(size, (int64_t)product, PW_NO_TERM);
    return true;
  }
  pw_c_slot most[2] = {{.bits = (int64_t)(UINT64_MAX / factor)}};
  if (pw_c_decide(machine, PW_C_AT_SECOND_CHECK,
                  pw_c_relate(machine, PW_C_GREATER, 64, open, most)))
    return false;
  pw_c_set_term(machine, size, 64,
                pw_term_binary(machine->terms, PW_OP_MULTIPLY, pw_c_term_of(machine, open, 64),
                               pw_term_constant(machine->terms, 64, factor)));
  return pw_c_running(machine);
}

void pw_c_simplify_slot(pw_c_machine *machine, pw_c_slot *slot, pw_sort sort) {
  pw_c_scalar value;
  pw_term unwritten = slot->unwritten;
  if (!machine->progress.has_single_input)
    pw_c_set_term(machine, slot, sort, pw_c_known_substitute(machine, slot->term));
  else if (pw_c_concretize(machine, slot, sort, &value))
    pw_c_set(slot, sort, value);
  slot->unwritten = unwritten;
}

void pw_c_take_single_input(pw_c_machine *machine) {
  pw_path_narrow(machine->path, "");
  machine->progress.has_tried_single_input = machine->progress.has_single_input = true;
}
