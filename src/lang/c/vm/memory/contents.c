#include "lang/c/vm/memory/contents.h"

#include "lang/c/vm/core/values.h"
#include "lang/c/vm/memory/objects.h"
#include "lang/c/vm/memory/shadow.h"

#include <assert.h>
#include <string.h>

bool pw_c_any_symbolic(const pw_c_object *object, uint32_t offset, uint32_t size) {
  if (!object->tags || !size) return false;
  const uint8_t *tags = object->tags + offset;
  return tags[0] || memcmp(tags, tags + 1, size - 1) != 0;
}

/* Puts the input's variables in those of these bytes that still stand for them. */
static void read_input(const pw_c_machine *machine, const pw_c_object *object, uint32_t offset,
                       uint32_t size) {
  pw_sort sort = machine->path->inputs->items[object->input].sort;
  uint32_t unit = pw_c_size(sort);
  pw_term *terms = pw_c_terms_of(object);
  for (uint32_t at = offset; at < offset + size; at++) {
    if (object->tags[at] != PW_C_UNREAD) continue;
    uint32_t element = at / unit, start = element * unit;
    pw_term term = pw_term_variable(machine->terms, sort, object->input, element);
    if (pw_c_width(sort) != 8 * unit)
      term = pw_term_convert(machine->terms, PW_OP_ZERO_EXTEND, (pw_sort)(8 * unit), term);
    for (uint32_t i = 0; i < unit; i++) {
      if (object->tags[start + i] != PW_C_UNREAD) continue;
      object->tags[start + i] = (uint8_t)(i + 1);
      terms[start + i] = term;
    }
  }
}

/* How many bytes from `offset` on, up to `most`, are all concrete or follow on in one term. */
static uint32_t run_length(const pw_c_object *object, uint32_t offset, uint32_t most) {
  const uint8_t *tags = object->tags + offset;
  const pw_term *terms = pw_c_terms_of(object) + offset;
  uint32_t length = 1;
  if (!tags[0])
    while (length < most && !tags[length]) length++;
  else
    while (length < most && tags[length] == tags[0] + length && terms[length] == terms[0]) length++;
  return length;
}

static pw_term read_run(pw_terms *terms, const pw_c_object *object, uint32_t offset,
                        uint32_t length) {
  if (!object->tags[offset]) {
    pw_wide bits = 0;
    memcpy(&bits, object->bytes + offset, length);
    return pw_term_wide(terms, (pw_sort)(8 * length), bits);
  }
  pw_term whole = pw_c_terms_of(object)[offset];
  whole = pw_c_coerce(terms, whole, (pw_sort)pw_c_width(pw_term_sort(terms, whole)));
  return pw_term_extract(terms, whole, 8 * (object->tags[offset] - 1U), 8 * length);
}

static pw_term gather(const pw_c_machine *machine, const pw_c_object *object, uint32_t offset,
                      uint32_t size) {
  pw_term low = PW_NO_TERM;
  for (uint32_t end = offset + size, length; offset < end; offset += length) {
    length = run_length(object, offset, end - offset);
    pw_term high = read_run(machine->terms, object, offset, length);
    low = low ? pw_term_binary(machine->terms, PW_OP_CONCAT, high, low) : high;
  }
  return low;
}

/* The term that is exactly these bytes, if there is one. */
static pw_term whole_term(const pw_c_machine *machine, const pw_c_object *object, uint32_t offset,
                          uint32_t size) {
  if (object->tags[offset] != 1 || run_length(object, offset, size) != size) return PW_NO_TERM;
  pw_term term = pw_c_terms_of(object)[offset];
  return pw_c_size(pw_term_sort(machine->terms, term)) == size ? term : PW_NO_TERM;
}

void pw_c_read(pw_c_machine *machine, const pw_c_access *access, pw_sort sort, pw_c_slot *value) {
  const pw_c_object *object = pw_c_object_at(&machine->memory, access);
  uint32_t size = pw_c_size(sort), offset = access->offset;
  assert((uint64_t)offset + size <= object->size);
  if (!pw_c_any_symbolic(object, offset, size)) {
    pw_wide bits = 0;
    memcpy(&bits, object->bytes + offset, size);
    pw_c_set(value, sort, pw_c_wrap(sort, bits));
    return;
  }
  pw_term term = whole_term(machine, object, offset, size);
  if (!term) {
    read_input(machine, object, offset, size);
    term = whole_term(machine, object, offset, size);
  }
  if (!term) term = gather(machine, object, offset, size);
  if (pw_c_width(sort) != 8 * size) term = pw_c_coerce(machine->terms, term, sort);
  pw_c_set_term(machine, value, sort, term);
}

pw_term pw_c_read_bits(pw_c_machine *machine, const pw_c_access *access) {
  pw_sort sort = (pw_sort)(8 * access->size);
  pw_c_slot value[2];
  pw_c_read(machine, access, sort, value);
  return pw_c_term_of(machine, value, sort);
}

/* The object, ready for these bytes to be written; or NULL. */
static pw_c_object *open_for_write(pw_c_machine *machine, const pw_c_access *access, uint32_t size,
                                   bool of_terms) {
  pw_c_object *object = pw_c_object_at(&machine->memory, access);
  assert(!access->index && (uint64_t)access->offset + size <= object->size);
  if (!object->writable && !pw_c_prepare_write(machine, access->object, access->offset, size))
    return NULL;
  return !of_terms || object->tags || pw_c_add_tags(machine, access->object) ? object : NULL;
}

static void clear_tags(const pw_c_object *object, uint32_t offset, uint32_t size) {
  if (object->tags) memset(object->tags + offset, 0, size);
}

static bool put_bytes(pw_c_machine *machine, const pw_c_access *access, const void *bytes,
                      uint32_t size) {
  const pw_c_object *object = open_for_write(machine, access, size, false);
  if (!object) return false;
  memmove(object->bytes + access->offset, bytes, size);
  clear_tags(object, access->offset, size);
  return true;
}

bool pw_c_write_bytes(pw_c_machine *machine, const pw_c_access *access, const void *bytes,
                      uint32_t size) {
  if (!put_bytes(machine, access, bytes, size)) return false;
  pw_c_note_written(machine, access, size);
  return true;
}

/* Stores the term as many times as fill `size` bytes. */
static bool write_term(pw_c_machine *machine, const pw_c_access *access, pw_term term,
                       uint32_t size) {
  const pw_c_object *object = open_for_write(machine, access, size, true);
  if (!object) return false;
  uint8_t *tags = object->tags + access->offset;
  pw_term *terms = pw_c_terms_of(object) + access->offset;
  uint32_t unit = pw_c_size(pw_term_sort(machine->terms, term));
  for (uint32_t i = 0, tag = 1; i < size; i++, tag = tag == unit ? 1 : tag + 1) {
    tags[i] = (uint8_t)tag;
    terms[i] = term;
  }
  pw_c_note_written(machine, access, size);
  return true;
}

bool pw_c_write_value(pw_c_machine *machine, const pw_c_access *access, pw_sort sort,
                      const pw_c_slot *value) {
  uint32_t size = pw_c_size(sort), width = pw_c_width(sort);
  if (!value->term) {
    pw_wide bits = pw_c_unsigned(sort, pw_c_scalar_of(value, sort));
    return pw_c_write_bytes(machine, access, &bits, size);
  }
  pw_term term = value->term;
  if (pw_c_width(pw_term_sort(machine->terms, term)) != width)
    term = pw_c_coerce(machine->terms, term, (pw_sort)width);
  if (width != 8 * size)
    term = pw_term_convert(machine->terms, PW_OP_ZERO_EXTEND, (pw_sort)(8 * size), term);
  return write_term(machine, access, term, size);
}

static bool copy_values(pw_c_machine *machine, const pw_c_access *to, const pw_c_access *from,
                        uint32_t size) {
  const pw_c_object *source = pw_c_object_at(&machine->memory, from);
  assert(!from->index && (uint64_t)from->offset + size <= source->size);
  if (!pw_c_any_symbolic(source, from->offset, size))
    return put_bytes(machine, to, source->bytes + from->offset, size);
  read_input(machine, source, from->offset, size);
  const pw_c_object *target = open_for_write(machine, to, size, true);
  if (!target) return false;
  memmove(target->bytes + to->offset, source->bytes + from->offset, size);
  memmove(target->tags + to->offset, source->tags + from->offset, size);
  memmove(pw_c_terms_of(target) + to->offset, pw_c_terms_of(source) + from->offset,
          size * sizeof(pw_term));
  return true;
}

bool pw_c_copy(pw_c_machine *machine, const pw_c_access *to, const pw_c_access *from,
               uint32_t size) {
  if (!copy_values(machine, to, from, size)) return false;
  pw_c_copy_written(machine, to, from, size);
  return true;
}

bool pw_c_fill(pw_c_machine *machine, const pw_c_access *access, const pw_c_slot *byte,
               uint32_t size) {
  if (byte->term) return write_term(machine, access, pw_c_term_of(machine, byte, 8), size);
  const pw_c_object *object = open_for_write(machine, access, size, false);
  if (!object) return false;
  memset(object->bytes + access->offset, (uint8_t)byte->bits, size);
  pw_c_note_written(machine, access, size);
  clear_tags(object, access->offset, size);
  return true;
}

void pw_c_keep_stored_terms(pw_c_machine *machine) {
  for (size_t i = 0; i < machine->memory.updates.count; i++) {
    const pw_c_update *update = &machine->memory.updates.items[i];
    pw_terms_keep(machine->terms, update->access.index);
    pw_terms_keep(machine->terms, update->value);
    pw_terms_keep(machine->terms, update->length);
  }
  for (size_t number = 0; number < machine->memory.objects.count; number++) {
    const pw_c_object *object = &machine->memory.objects.items[number];
    pw_terms_keep(machine->terms, object->symbolic_size);
    if (!object->tags) continue;
    const pw_term *terms = pw_c_terms_of(object);
    pw_term last = PW_NO_TERM;
    for (uint32_t i = 0; i < object->size; i++) {
      if (!object->tags[i] || object->tags[i] == PW_C_UNREAD || terms[i] == last) continue;
      last = terms[i];
      pw_terms_keep(machine->terms, last);
    }
  }
}
