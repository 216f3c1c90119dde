#include "lang/c/vm/memory/cells.h"

#include "base/tunables.h"
#include "lang/c/vm/core/meter.h"
#include "lang/c/vm/core/values.h"
#include "lang/c/vm/memory/contents.h"
#include "lang/c/vm/memory/resolve.h"
#include "lang/c/vm/memory/tables.h"
#include "lang/c/vm/memory/updates.h"

/* Whether the term is an input, a number in several bytes of one, or a sum of those. */
static bool is_simple_index(const pw_terms *terms, pw_term term, unsigned depth) {
  pw_node node = pw_term_node(terms, term);
  if (node.op == PW_OP_CONSTANT || node.op == PW_OP_VARIABLE) return true;
  if (depth == PW_TUNED(c_simple_index_depth)) return false;
  if (node.op == PW_OP_ZERO_EXTEND || node.op == PW_OP_SIGN_EXTEND)
    return is_simple_index(terms, node.words[0], depth + 1);
  bool joins = node.op == PW_OP_ADD || node.op == PW_OP_SUBTRACT || node.op == PW_OP_CONCAT ||
               node.op == PW_OP_OR || node.op == PW_OP_SHIFT_LEFT;
  return joins && is_simple_index(terms, node.words[0], depth + 1) &&
         is_simple_index(terms, node.words[1], depth + 1);
}

/* `is_textual` says that the access reads a byte of input, or ends a string. */
static bool should_fork(pw_c_machine *machine, const pw_c_access *access, bool is_textual) {
  const pw_c_object *object = &machine->memory.objects.items[access->object];
  if (object->has_updates || object->symbolic_size) return false;
  /* An array of structures. */
  if (access->stride > access->size && access->count <= PW_TUNED(c_fork_structures)) return true;
  if (!is_simple_index(machine->terms, access->index, 0)) return false;
  if (is_textual && access->count <= PW_TUNED(c_fork_text_cells)) return true;
  if ((uint64_t)machine->progress.fork_factor * access->count > PW_TUNED(c_fork_factor))
    return false;
  machine->progress.fork_factor *= access->count;
  return true;
}

/* An if-then-else over the cells that are not 0; or PW_NO_TERM if there are too many. */
static pw_term choose_cell(pw_c_machine *machine, const pw_c_access *access) {
  pw_terms *terms = machine->terms;
  pw_term zero = pw_term_constant(terms, (pw_sort)(8 * access->size), 0), value = zero;
  if (access->count > PW_TUNED(c_scanned_cells)) return PW_NO_TERM;
  pw_c_charge_overhead(machine, (uint64_t)access->count * sizeof(pw_c_access));
  pw_c_access cell = *access;
  for (uint32_t i = access->count, choices = 0; i--;) {
    cell.offset = access->offset + i * access->stride;
    pw_term content = pw_c_read_bits(machine, &cell);
    if (content == zero) continue;
    if (++choices > PW_TUNED(c_choice_cells)) return PW_NO_TERM;
    value = pw_term_if(terms, pw_c_index_is(terms, access, i), content, value);
  }
  return value;
}

/* What the object's bytes hold, without its updates; or PW_NO_TERM if the index is to be
 * concretized. */
static pw_term read_cells(pw_c_machine *machine, pw_c_access access, bool is_pointer) {
  if (!access.index) return pw_c_read_bits(machine, &access);
  /* The part of an object of symbolic size that its bytes have not grown to is still 0. */
  uint32_t size = machine->memory.objects.items[access.object].size;
  if (size < access.offset + access.size)
    return pw_term_constant(machine->terms, 8 * access.size, 0);
  access.count = PW_MIN(access.count, (size - access.offset - access.size) / access.stride + 1);
  pw_term value = pw_c_table_term(machine, &access);
  if (value && (!is_pointer || access.count <= PW_TUNED(c_pointer_table_cells))) return value;
  return should_fork(machine, &access, access.size == 1) ? PW_NO_TERM
                                                         : choose_cell(machine, &access);
}

bool pw_c_load_cells(pw_c_machine *machine, const pw_c_access *access, pw_sort sort,
                     bool is_pointer, pw_c_slot *result) {
  if (pw_c_is_wide(sort)) return false;
  machine->roots[0] = access->index;
  pw_term value = read_cells(machine, *access, is_pointer);
  if (!value) return false;
  if (machine->memory.objects.items[access->object].has_updates)
    value = pw_c_updates_read(machine, access, value);
  if (pw_c_width(sort) != 8 * access->size) value = pw_c_coerce(machine->terms, value, sort);
  pw_c_set_term(machine, result, sort, value);
  return true;
}

bool pw_c_store_cells(pw_c_machine *machine, const pw_c_access *access, pw_sort sort,
                      const pw_c_slot *value) {
  if (pw_c_is_wide(sort) || pw_c_width(sort) != 8 * access->size ||
      machine->memory.objects.items[access->object].kind == PW_C_READ_ONLY)
    return false;
  machine->roots[0] = access->index;
  bool ends_text = access->size == 1 && !value->term && !value->bits;
  if (access->index && should_fork(machine, access, ends_text)) return false;
  if (access->index || pw_c_updates_may_overlap(machine, access))
    pw_c_updates_add(machine, (pw_c_update){*access, pw_c_term_of(machine, value, 8 * access->size),
                                            PW_NO_TERM});
  else
    pw_c_write_value(machine, access, sort, value);
  return true;
}
