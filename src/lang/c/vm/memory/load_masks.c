#include "lang/c/vm/memory/load_masks.h"

#include "base/tunables.h"
#include "lang/c/vm/core/meter.h"
#include "lang/c/vm/core/places.h"
#include "lang/c/vm/core/questions.h"
#include "lang/c/vm/core/values.h"
#include "lang/c/vm/memory/objects.h"
#include "lang/c/vm/memory/resolve.h"
#include "lang/c/vm/memory/shadow.h"
#include "lang/c/vm/memory/updates.h"

#include <assert.h>
#include <string.h>

static pw_wide mask_of_cell(const pw_c_object *object, const pw_c_access *access, uint32_t cell) {
  assert(object->written);
  uint64_t offset = access->offset + (uint64_t)cell * access->stride;
  pw_wide written = object->grows_written ? ~(pw_wide)0 : 0;
  if (offset + access->size <= object->size)
    memcpy(&written, object->written + offset, access->size);
  else if (offset < object->size)
    memcpy(&written, object->written + offset, object->size - offset);
  return pw_c_unsigned((pw_sort)(8 * access->size), (pw_c_scalar)~written);
}

/* The first cell after `cell` that has another mask, or the count of cells. */
static uint32_t end_of_run(const pw_c_object *object, const pw_c_access *access, uint32_t cell) {
  pw_wide mask = mask_of_cell(object, access, cell);
  while (++cell < access->count && mask_of_cell(object, access, cell) == mask)
    if (access->offset + (uint64_t)cell * access->stride >= object->size) return access->count;
  return cell;
}

/* Whether the access falls on a cell before this one. */
static pw_term lies_before(pw_terms *terms, const pw_c_access *access, uint32_t cell) {
  if (!cell || cell == access->count) return pw_term_bool(cell);
  pw_sort sort = pw_term_sort(terms, access->index);
  pw_term bound =
      pw_term_constant(terms, sort, (uint64_t)pw_c_unsigned(sort, access->first + cell));
  return pw_term_binary(terms, access->is_signed ? PW_OP_SIGNED_LESS : PW_OP_UNSIGNED_LESS,
                        access->index, bound);
}

/* Most indexes stay in the written start of their array, which is cheap to ask. */
static bool stays_in_written_start(pw_c_machine *machine, const pw_c_access *access) {
  pw_c_object *object = pw_c_object_at(&machine->memory, access);
  if (!object->symbolic_size && pw_c_is_written(object, 0, object->size)) {
    pw_c_drop_written(&machine->memory, object);
    return true;
  }
  uint32_t start = (uint32_t)PW_MIN(PW_MAX(-access->first, 0), (int64_t)access->count - 1);
  if (mask_of_cell(object, access, start)) return false;
  uint32_t end = end_of_run(object, access, start);
  while (start && !mask_of_cell(object, access, start - 1)) start--;
  pw_c_charge_overhead(machine, (uint64_t)(end - start) * sizeof(pw_wide));
  pw_terms *terms = machine->terms;
  return pw_c_decide(machine, PW_C_AT_SECOND_CHECK,
                     pw_term_binary(terms, PW_OP_AND,
                                    pw_term_not(terms, lies_before(terms, access, start)),
                                    lies_before(terms, access, end)));
}

bool pw_c_reads_written_cells(pw_c_machine *machine, const pw_c_access *access) {
  machine->roots[0] = access->index;
  return !pw_c_object_at(&machine->memory, access)->written ||
         stays_in_written_start(machine, access);
}

/* PW_NO_TERM if there are too many runs. */
static pw_term mask_of_runs(pw_c_machine *machine, const pw_c_access *access) {
  const pw_c_object *object = pw_c_object_at(&machine->memory, access);
  pw_terms *terms = machine->terms;
  pw_term mask = PW_NO_TERM;
  pw_c_charge_overhead(machine, (uint64_t)object->size / access->stride * sizeof(pw_wide));
  for (uint32_t cell = 0, count = 0; cell < access->count;
       cell = end_of_run(object, access, cell)) {
    if (++count > PW_TUNED(c_mask_runs)) return PW_NO_TERM;
    pw_term own =
        pw_term_wide(terms, (pw_sort)(8 * access->size), mask_of_cell(object, access, cell));
    mask = mask ? pw_term_if(terms, lies_before(terms, access, cell), mask, own) : own;
  }
  return mask;
}

/* A mask that depends on the inputs is kept only on a path of its own, where it is not 0. */
static pw_term mask_of_access(pw_c_machine *machine, pw_c_access access) {
  pw_terms *terms = machine->terms;
  machine->roots[0] = access.index;
  if (access.index && stays_in_written_start(machine, &access)) return PW_NO_TERM;
  pw_term mask = access.index ? mask_of_runs(machine, &access) : PW_NO_TERM;
  if (!mask) {
    if (!pw_c_concretize_index(machine, &access)) return PW_NO_TERM;
    pw_wide bits = mask_of_cell(pw_c_object_at(&machine->memory, &access), &access, 0);
    if (!bits) return PW_NO_TERM;
    mask = pw_term_wide(terms, (pw_sort)(8 * access.size), bits);
  }
  if (pw_c_object_at(&machine->memory, &access)->has_updates)
    mask = pw_c_updates_read_mask(machine, &access, mask);
  machine->result_mask = mask;
  return pw_c_decide(machine, PW_C_AT_SECOND_CHECK, pw_c_coerce(terms, mask, PW_SORT_BOOL))
             ? mask
             : PW_NO_TERM;
}

pw_term pw_c_load_mask(pw_c_machine *machine, const pw_c_instruction *at,
                       const pw_c_access *access) {
  const pw_c_object *object = pw_c_object_at(&machine->memory, access);
  if (!object->written || machine->frame->function->is_optimised) return PW_NO_TERM;
  pw_term mask = mask_of_access(machine, *access);
  if (!mask) return PW_NO_TERM;
  machine->progress.has_unwritten = true;
  machine->last_unwritten.place = pw_c_user_place(machine);
  machine->last_unwritten.born = object->born;
  machine->last_unwritten.is_local = object->kind == PW_C_LOCAL;
  mask = pw_c_coerce(machine->terms, mask, (pw_sort)pw_c_width(at->sort));
  return at->detail ? pw_term_convert(machine->terms, PW_OP_ZERO_EXTEND, at->detail, mask) : mask;
}
