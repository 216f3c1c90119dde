/* Writes whose places depend on the inputs. They are kept in a journal, and a later read is a
 * choice among those that it may meet, so neither makes a path for each place. */
#include "lang/c/vm/shadow.h"

enum { MOST_ENTRIES = 256, MOST_CELLS_MERGED = 256, OFFSET_BITS = 32 };

/* Where in `held` the value that is being put together is, and what a write leaves of a mask. */
enum { HELD_VALUE = 1, HELD_ZERO };

static pw_term number(pw_terms *terms, int64_t value) {
  return pw_term_constant(terms, OFFSET_BITS, (uint32_t)value);
}

/* The index, times `factor`. Offsets are far below 2^31, so nothing is lost in 32 bits. */
static pw_term scaled(pw_terms *terms, const pw_c_spot *spot, uint32_t factor) {
  if (!spot->index) return number(terms, 0);
  pw_op op = pw_term_sort(terms, spot->index) > OFFSET_BITS ? PW_OP_EXTRACT
             : spot->is_signed                              ? PW_OP_SIGN_EXTEND
                                                            : PW_OP_ZERO_EXTEND;
  return pw_term_binary(terms, PW_OP_MULTIPLY, pw_term_convert(terms, op, OFFSET_BITS, spot->index),
                        number(terms, factor));
}

/* The offset at which the index would be 0. */
static int64_t origin(const pw_c_spot *spot) {
  return spot->offset - (spot->index ? spot->first * spot->stride : 0);
}

static int64_t last_offset(const pw_c_spot *spot) {
  return spot->offset + (spot->index ? (int64_t)(spot->count - 1) * spot->stride : 0);
}

/* Whether `spot` starts `distance` bytes after `other`. */
static pw_term lies_at(pw_machine *machine, const pw_c_spot *spot, const pw_c_spot *other,
                       int64_t distance) {
  pw_terms *terms = machine->terms;
  if (last_offset(spot) - other->offset < distance || spot->offset - last_offset(other) > distance)
    return PW_FALSE;
  if (!spot->index) return other->index ? lies_at(machine, other, spot, -distance) : PW_TRUE;
  int64_t gap = origin(other) + distance - origin(spot);
  uint32_t unit = (uint32_t)pw_c_common_divisor(spot->stride, other->index ? other->stride : 0);
  if (gap % unit) return PW_FALSE;
  /* The spot's cells are all those of the object, of which the path often allows only some. */
  if (!other->index)
    return pw_path_known(machine->path, pw_c_index_is(terms, spot, gap / unit - spot->first));
  pw_term right = pw_term_binary(terms, PW_OP_ADD, scaled(terms, other, other->stride / unit),
                                 number(terms, gap / unit));
  return pw_term_binary(terms, PW_OP_EQUAL, scaled(terms, spot, spot->stride / unit), right);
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

static pw_term overlay_fill(pw_terms *terms, const pw_c_spot *spot, const pw_c_entry *fill,
                            pw_term value) {
  pw_term length = pw_term_extract(terms, fill->length, 0, OFFSET_BITS), result = PW_NO_TERM;
  for (uint32_t i = 0; i < spot->size; i++) {
    pw_term place = pw_term_binary(terms, PW_OP_ADD, scaled(terms, spot, spot->stride),
                                   number(terms, origin(spot) + i - fill->spot.offset));
    pw_term byte = pw_term_if(terms, pw_term_binary(terms, PW_OP_UNSIGNED_LESS, place, length),
                              fill->value, pw_term_extract(terms, value, 8 * i, 8));
    result = result ? pw_term_binary(terms, PW_OP_CONCAT, byte, result) : byte;
  }
  return result;
}

/* What the spot holds after the write, if it held `value` before. */
static pw_term overlay(pw_machine *machine, const pw_c_spot *spot, const pw_c_entry *entry,
                       pw_term value) {
  pw_terms *terms = machine->terms;
  if (entry->length) return overlay_fill(terms, spot, entry, value);
  for (int distance = 1 - (int)spot->size; distance < (int)entry->spot.size; distance++) {
    machine->held[HELD_VALUE] = value;
    pw_term meets = lies_at(machine, spot, &entry->spot, distance);
    if (meets != PW_FALSE)
      value = pw_term_if(terms, meets, splice(terms, value, entry->value, distance), value);
  }
  return value;
}

static pw_term overlay_all(pw_machine *machine, const pw_c_spot *spot, pw_term value, bool clears) {
  const pw_c_memory *memory = &machine->memory;
  for (size_t i = 0; i < memory->journal.count && pw_c_running(machine); i++) {
    if (memory->journal.items[i].spot.object != spot->object) continue;
    pw_c_entry entry = memory->journal.items[i];
    if (clears)
      entry.value = machine->held[HELD_ZERO] =
          pw_term_constant(machine->terms, pw_term_sort(machine->terms, entry.value), 0);
    value = overlay(machine, spot, &entry, value);
  }
  pw_c_labour(machine, memory->journal.count * sizeof(pw_c_entry));
  return value;
}

pw_term pw_c_journal_read(pw_machine *machine, const pw_c_spot *spot, pw_term value) {
  return overlay_all(machine, spot, value, false);
}

pw_term pw_c_journal_read_mask(pw_machine *machine, const pw_c_spot *spot, pw_term mask) {
  return overlay_all(machine, spot, mask, true);
}

bool pw_c_journal_meets(pw_machine *machine, const pw_c_spot *spot) {
  const pw_c_memory *memory = &machine->memory;
  for (size_t i = memory->journal.count; i--;) {
    const pw_c_entry *entry = &memory->journal.items[i];
    if (entry->spot.object != spot->object) continue;
    if (entry->length) return true;
    for (int distance = 1 - (int)spot->size; distance < (int)entry->spot.size; distance++)
      if (lies_at(machine, spot, &entry->spot, distance) != PW_FALSE) return true;
  }
  return false;
}

void pw_c_journal_write(pw_machine *machine, pw_c_entry entry) {
  pw_c_memory *memory = &machine->memory;
  pw_c_object *object = &memory->objects.items[entry.spot.object];
  object->is_journaled = true;
  object->readable = object->writable = 0;
  PW_PUSH(memory->journal, entry);
  if (memory->journal.count > MOST_ENTRIES)
    pw_c_journal_settle(machine, memory->journal.items[0].spot.object);
}

static bool store(pw_machine *machine, const pw_c_spot *spot, pw_term term) {
  pw_sort sort = (pw_sort)(8 * spot->size);
  pw_c_slot value[2];
  pw_c_set_term(machine, value, sort, term);
  return pw_c_write_value(machine, spot, sort, value);
}

static bool settle_cells(pw_machine *machine, const pw_c_entry *entry) {
  pw_c_spot cell = {.object = entry->spot.object, .size = entry->spot.size};
  for (uint32_t i = 0; i < entry->spot.count; i++) {
    cell.offset = entry->spot.offset + i * entry->spot.stride;
    pw_term meets = lies_at(machine, &entry->spot, &cell, 0);
    if (meets == PW_FALSE) continue;
    if (meets != PW_TRUE &&
        !pw_c_is_written(&machine->memory.objects.items[cell.object], cell.offset, cell.size))
      pw_c_take_for_granted(machine, "a cell that a store may have reached has been written");
    pw_term old = pw_c_read_bits(machine, &cell);
    if (!store(machine, &cell, pw_term_if(machine->terms, meets, entry->value, old))) return false;
  }
  return pw_c_running(machine);
}

static bool settle_entry(pw_machine *machine, const pw_c_entry *entry) {
  pw_c_spot spot = entry->spot;
  if (spot.index && spot.count <= MOST_CELLS_MERGED &&
      !machine->memory.objects.items[spot.object].extent)
    return settle_cells(machine, entry);
  if (!entry->length) return pw_c_pin_index(machine, &spot) && store(machine, &spot, entry->value);
  uint64_t length;
  if (!pw_c_fix_number(machine, &(pw_c_slot){.term = entry->length}, &length)) return false;
  spot.size = (uint32_t)length;
  pw_c_slot byte[2];
  pw_c_set_term(machine, byte, 8, entry->value);
  return pw_c_pin_index(machine, &spot) && pw_c_fill(machine, &spot, byte, spot.size);
}

bool pw_c_journal_settle(pw_machine *machine, uint32_t object) {
  pw_c_memory *memory = &machine->memory;
  if (!memory->objects.items[object].is_journaled) return true;
  for (size_t i = 0; i < memory->journal.count; i++)
    if (memory->journal.items[i].spot.object == object &&
        !settle_entry(machine, &memory->journal.items[i]))
      return false;
  pw_c_journal_drop(memory, object);
  return true;
}

void pw_c_journal_move(pw_machine *machine, uint32_t from, uint32_t to) {
  pw_c_memory *memory = &machine->memory;
  for (size_t i = 0; i < memory->journal.count; i++)
    if (memory->journal.items[i].spot.object == from) memory->journal.items[i].spot.object = to;
  memory->objects.items[to].is_journaled = memory->objects.items[from].is_journaled;
}

void pw_c_journal_drop(pw_c_memory *memory, uint32_t number) {
  size_t kept = 0;
  for (size_t i = 0; i < memory->journal.count; i++)
    if (memory->journal.items[i].spot.object != number)
      memory->journal.items[kept++] = memory->journal.items[i];
  memory->journal.count = kept;
  pw_c_object *object = &memory->objects.items[number];
  object->is_journaled = false;
  pw_c_restore_limits(object);
}
