#include "lang/c/vm/primitives/copy.h"

#include "base/tunables.h"
#include "lang/c/ir/cost.h"
#include "lang/c/vm/core/concretize.h"
#include "lang/c/vm/core/detail.h"
#include "lang/c/vm/core/meter.h"
#include "lang/c/vm/core/values.h"
#include "lang/c/vm/memory/concrete.h"
#include "lang/c/vm/memory/contents.h"
#include "lang/c/vm/memory/load_masks.h"
#include "lang/c/vm/memory/objects.h"
#include "lang/c/vm/memory/resolve.h"
#include "lang/c/vm/memory/tables.h"
#include "lang/c/vm/memory/updates.h"

/* For memmove and memset, which share their first and last parameters and their result. False if
 * there is nothing to write. */
static bool begin_writing(pw_c_machine *machine, const pw_c_slot *arguments, pw_c_slot *result,
                          uint64_t *size, pw_c_access *to) {
  *result = arguments[0];
  if (!pw_c_check_length(machine, arguments, arguments + 2, "write", PW_C_AT_CHECK) ||
      !pw_c_concretize_number(machine, arguments + 2, size) || !*size ||
      !pw_c_resolve_pointer(machine, arguments, *size, "write", to))
    return false;
  if (!(machine->at->flags & PW_C_UNCOUNTED))
    pw_c_charge(machine, PW_COST_STEPS, pw_c_copy_cost(*size));
  return true;
}

/* Compilers copy a structure onto itself with memcpy, so that much is allowed. */
static bool check_apart(pw_c_machine *machine, const pw_c_access *to, const pw_c_access *from) {
  uint32_t distance = PW_MAX(to->offset, from->offset) - PW_MIN(to->offset, from->offset);
  if (!machine->path->wants.finds_faults || to->object != from->object || !distance ||
      distance >= to->size)
    return true;
  pw_c_detail_object(machine, to->object);
  machine->path->outcome.reason = "overlap";
  pw_path_end(machine->path, PW_END_OUT_OF_BOUNDS,
              "memcpy of %u bytes from offset %u to offset %u of one object, which overlap",
              to->size, from->offset, to->offset);
  return false;
}

/* Copies a small structure from a table at a symbolic index, as one lookup. False if this is no
 * such copy. */
static bool copy_entry(pw_c_machine *machine, const pw_c_access *to, const pw_c_access *from) {
  const pw_c_object *table = pw_c_object_at(&machine->memory, from);
  if (!from->index || !machine->path->wants.keeps_symbolic ||
      from->size > PW_TUNED(c_copied_entry_bytes) || from->size & (from->size - 1) ||
      from->count <= PW_TUNED(c_fork_structures) || from->object == to->object ||
      table->has_updates || table->symbolic_size)
    return false;
  pw_sort sort = (pw_sort)(8 * from->size);
  pw_c_slot entry[2];
  if (!pw_c_reads_written_cells(machine, from) || !pw_c_look_up(machine, from, sort, entry))
    return false;
  if (pw_c_running(machine)) pw_c_write_value(machine, to, sort, entry);
  return true;
}

void pw_c_run_copy(pw_c_machine *machine, const pw_c_slot *arguments, pw_c_slot *result,
                   bool may_overlap) {
  uint64_t size;
  pw_c_access to, from;
  if (pw_c_check_length(machine, arguments + 1, arguments + 2, "read", PW_C_AT_SECOND_CHECK) &&
      begin_writing(machine, arguments, result, &size, &to) &&
      pw_c_resolve(machine, &(pw_c_address){.base = arguments + 1}, size, "read", &from) &&
      !copy_entry(machine, &to, &from) && pw_c_concretize_access(machine, &from) &&
      (may_overlap || check_apart(machine, &to, &from)))
    pw_c_copy(machine, &to, &from, (uint32_t)size);
}

/* Fills part of a large block, and keeps the length symbolic. False if this is no such fill. */
static bool fill_symbolically(pw_c_machine *machine, const pw_c_slot *arguments) {
  uint64_t number = (uint64_t)arguments->bits >> 32;
  if (!machine->path->wants.keeps_symbolic || !arguments[2].term || arguments->term ||
      number >= machine->memory.objects.count)
    return false;
  pw_c_object *object = &machine->memory.objects.items[number];
  pw_c_access access = {.object = (uint32_t)number,
                        .offset = pw_c_offset_of(object, (uint64_t)arguments->bits)};
  uint32_t room = object->symbolic_size ? PW_C_MAX_OBJECT : object->size;
  if (room < (uint64_t)access.offset + PW_TUNED(c_symbolic_fill) || object->is_out_of_scope ||
      object->kind == PW_C_READ_ONLY)
    return false;
  pw_c_slot byte = arguments[1];
  if (!access.offset && object->symbolic_size == pw_c_term_of(machine, arguments + 2, 64))
    pw_c_drop_written(&machine->memory, object);
  bool changes_nothing =
      !object->size && !object->has_updates && !object->written && !byte.term && !byte.bits;
  if (pw_c_check_length(machine, arguments, arguments + 2, "write", PW_C_AT_CHECK) &&
      !changes_nothing)
    pw_c_updates_add(machine, (pw_c_update){access, pw_c_term_of(machine, &byte, 8),
                                            pw_c_term_of(machine, arguments + 2, 64)});
  return true;
}

void pw_c_run_memset(pw_c_machine *machine, const pw_c_slot *arguments, pw_c_slot *result) {
  uint64_t size;
  pw_c_access to;
  *result = arguments[0];
  if (!fill_symbolically(machine, arguments) &&
      begin_writing(machine, arguments, result, &size, &to))
    pw_c_fill(machine, &to, arguments + 1, (uint32_t)size);
}
