#include "lang/c/vm/memory/updates.h"

#include "base/tunables.h"
#include "lang/c/vm/core/concretize.h"
#include "lang/c/vm/core/meter.h"
#include "lang/c/vm/core/questions.h"
#include "lang/c/vm/core/values.h"
#include "lang/c/vm/memory/contents.h"
#include "lang/c/vm/memory/objects.h"
#include "lang/c/vm/memory/resolve.h"
#include "lang/c/vm/memory/shadow.h"

#include <assert.h>

enum { OFFSET_BITS = 32 };

/* Where in the machine's `roots` the value being built is kept, and the mask of a written value. */
enum { ROOT_VALUE = 1, ROOT_ZERO };

static pw_term number(pw_terms *terms, int64_t value) {
  return pw_term_constant(terms, OFFSET_BITS, (uint32_t)value);
}

/* The index, times `factor`. Offsets are far below 2^31, so nothing is lost in 32 bits. */
static pw_term scaled(pw_terms *terms, const pw_c_access *access, uint32_t factor) {
  if (!access->index) return number(terms, 0);
  pw_op op = pw_term_sort(terms, access->index) > OFFSET_BITS ? PW_OP_EXTRACT
             : access->is_signed                              ? PW_OP_SIGN_EXTEND
                                                              : PW_OP_ZERO_EXTEND;
  return pw_term_binary(terms, PW_OP_MULTIPLY,
                        pw_term_convert(terms, op, OFFSET_BITS, access->index),
                        number(terms, factor));
}

/* The offset at which the index would be 0. */
static int64_t origin(const pw_c_access *access) {
  return access->offset - (access->index ? access->first * access->stride : 0);
}

static int64_t last_offset(const pw_c_access *access) {
  return access->offset + (access->index ? (int64_t)(access->count - 1) * access->stride : 0);
}

/* Whether `access` starts `distance` bytes after `other`. */
static pw_term lies_at(pw_c_machine *machine, const pw_c_access *access, const pw_c_access *other,
                       int64_t distance) {
  pw_terms *terms = machine->terms;
  if (last_offset(access) - other->offset < distance ||
      access->offset - last_offset(other) > distance)
    return PW_FALSE;
  if (!access->index) return other->index ? lies_at(machine, other, access, -distance) : PW_TRUE;
  int64_t gap = origin(other) + distance - origin(access);
  uint32_t unit = (uint32_t)pw_c_common_divisor(access->stride, other->index ? other->stride : 0);
  if (gap % unit) return PW_FALSE;
  /* The access's cells are all those of the object, of which the path often allows only some. */
  if (!other->index)
    return pw_path_known(machine->path, pw_c_index_is(terms, access, gap / unit - access->first));
  pw_term right = pw_term_binary(terms, PW_OP_ADD, scaled(terms, other, other->stride / unit),
                                 number(terms, gap / unit));
  return pw_term_binary(terms, PW_OP_EQUAL, scaled(terms, access, access->stride / unit), right);
}

/* `value`, with the bytes that `written` covers if `value` starts `distance` bytes into it. */
static pw_term splice(pw_terms *terms, pw_term value, pw_term written, int distance) {
  int width = pw_term_sort(terms, value), shift = 8 * distance;
  int low = PW_MAX(0, -shift), high = PW_MIN(width, pw_term_sort(terms, written) - shift);
  pw_term result = pw_term_extract(terms, written, (unsigned)(low + shift), (unsigned)(high - low));
  if (low)
    result = pw_term_binary(terms, PW_OP_CONCAT, result,
                            pw_term_extract(terms, value, 0, (unsigned)low));
  if (high == width) return result;
  pw_term top = pw_term_extract(terms, value, (unsigned)high, (unsigned)(width - high));
  return pw_term_binary(terms, PW_OP_CONCAT, top, result);
}

static pw_term overlay_fill(pw_terms *terms, const pw_c_access *access, const pw_c_update *fill,
                            pw_term value) {
  pw_term length = pw_term_extract(terms, fill->length, 0, OFFSET_BITS), result = PW_NO_TERM;
  for (uint32_t i = 0; i < access->size; i++) {
    pw_term place = pw_term_binary(terms, PW_OP_ADD, scaled(terms, access, access->stride),
                                   number(terms, origin(access) + i - fill->access.offset));
    pw_term byte = pw_term_if(terms, pw_term_binary(terms, PW_OP_UNSIGNED_LESS, place, length),
                              fill->value, pw_term_extract(terms, value, 8 * i, 8));
    result = result ? pw_term_binary(terms, PW_OP_CONCAT, byte, result) : byte;
  }
  return result;
}

/* What the access holds after the write, if it held `value` before. */
static pw_term overlay(pw_c_machine *machine, const pw_c_access *access, const pw_c_update *update,
                       pw_term value) {
  pw_terms *terms = machine->terms;
  if (update->length) return overlay_fill(terms, access, update, value);
  for (int distance = 1 - (int)access->size; distance < (int)update->access.size; distance++) {
    machine->roots[ROOT_VALUE] = value;
    pw_term meets = lies_at(machine, access, &update->access, distance);
    if (meets != PW_FALSE)
      value = pw_term_if(terms, meets, splice(terms, value, update->value, distance), value);
  }
  return value;
}

static pw_term overlay_all(pw_c_machine *machine, const pw_c_access *access, pw_term value,
                           bool clears) {
  const pw_c_memory *memory = &machine->memory;
  for (size_t i = 0; i < memory->updates.count && pw_c_running(machine); i++) {
    if (memory->updates.items[i].access.object != access->object) continue;
    pw_c_update update = memory->updates.items[i];
    if (clears)
      update.value = machine->roots[ROOT_ZERO] =
          pw_term_constant(machine->terms, pw_term_sort(machine->terms, update.value), 0);
    value = overlay(machine, access, &update, value);
  }
  pw_c_charge_overhead(machine, memory->updates.count * sizeof(pw_c_update));
  return value;
}

pw_term pw_c_updates_read(pw_c_machine *machine, const pw_c_access *access, pw_term value) {
  return overlay_all(machine, access, value, false);
}

pw_term pw_c_updates_read_mask(pw_c_machine *machine, const pw_c_access *access, pw_term mask) {
  return overlay_all(machine, access, mask, true);
}

bool pw_c_updates_may_overlap(pw_c_machine *machine, const pw_c_access *access) {
  const pw_c_memory *memory = &machine->memory;
  for (size_t i = memory->updates.count; i--;) {
    const pw_c_update *update = &memory->updates.items[i];
    if (update->access.object != access->object) continue;
    if (update->length) return true;
    for (int distance = 1 - (int)access->size; distance < (int)update->access.size; distance++)
      if (lies_at(machine, access, &update->access, distance) != PW_FALSE) return true;
  }
  return false;
}

void pw_c_updates_add(pw_c_machine *machine, pw_c_update update) {
  pw_c_memory *memory = &machine->memory;
  pw_c_object *object = &memory->objects.items[update.access.object];
  assert(!object->dead && object->kind != PW_C_READ_ONLY);
  assert(pw_term_sort(machine->terms, update.value) ==
         (update.length ? 8 : 8 * update.access.size));
  object->has_updates = true;
  object->readable = object->writable = 0;
  PW_PUSH(memory->updates, update);
  if (memory->updates.count > PW_TUNED(c_updates))
    pw_c_updates_flush(machine, memory->updates.items[0].access.object);
}

static bool store(pw_c_machine *machine, const pw_c_access *access, pw_term term) {
  pw_sort sort = (pw_sort)(8 * access->size);
  pw_c_slot value[2];
  pw_c_set_term(machine, value, sort, term);
  return pw_c_write_value(machine, access, sort, value);
}

static bool flush_into_cells(pw_c_machine *machine, const pw_c_update *update) {
  pw_c_access cell = {.object = update->access.object, .size = update->access.size};
  for (uint32_t i = 0; i < update->access.count; i++) {
    cell.offset = update->access.offset + i * update->access.stride;
    pw_term meets = lies_at(machine, &update->access, &cell, 0);
    if (meets == PW_FALSE) continue;
    if (meets != PW_TRUE &&
        !pw_c_is_written(&machine->memory.objects.items[cell.object], cell.offset, cell.size))
      pw_c_note_assumption(machine, "a cell that a store may have reached has been written");
    pw_term old = pw_c_read_bits(machine, &cell);
    if (!store(machine, &cell, pw_term_if(machine->terms, meets, update->value, old))) return false;
  }
  return pw_c_running(machine);
}

static bool flush_update(pw_c_machine *machine, const pw_c_update *update) {
  pw_c_access access = update->access;
  if (access.index && access.count <= PW_TUNED(c_flushed_cells) &&
      !machine->memory.objects.items[access.object].symbolic_size)
    return flush_into_cells(machine, update);
  if (!update->length)
    return pw_c_concretize_index(machine, &access) && store(machine, &access, update->value);
  uint64_t length;
  if (!pw_c_concretize_number(machine, &(pw_c_slot){.term = update->length}, &length)) return false;
  access.size = (uint32_t)length;
  pw_c_slot byte[2];
  pw_c_set_term(machine, byte, 8, update->value);
  return pw_c_concretize_index(machine, &access) && pw_c_fill(machine, &access, byte, access.size);
}

bool pw_c_updates_flush(pw_c_machine *machine, uint32_t object) {
  pw_c_memory *memory = &machine->memory;
  if (!memory->objects.items[object].has_updates) return true;
  for (size_t i = 0; i < memory->updates.count; i++)
    if (memory->updates.items[i].access.object == object &&
        !flush_update(machine, &memory->updates.items[i]))
      return false;
  pw_c_discard_updates(memory, object);
  return true;
}

void pw_c_updates_move(pw_c_machine *machine, uint32_t from, uint32_t to) {
  pw_c_memory *memory = &machine->memory;
  assert(memory->objects.items[from].symbolic_size && memory->objects.items[to].symbolic_size);
  for (size_t i = 0; i < memory->updates.count; i++)
    if (memory->updates.items[i].access.object == from) memory->updates.items[i].access.object = to;
  memory->objects.items[to].has_updates = memory->objects.items[from].has_updates;
}
