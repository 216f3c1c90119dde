/* Reading and writing the bytes of objects, concrete or not. */
#include "lang/c/vm/shadow.h"

#include <string.h>

static pw_c_object *object_at(const pw_machine *machine, const pw_c_spot *spot) {
  return &machine->memory.objects.items[spot->object];
}

bool pw_c_any_marked(const pw_c_object *object, uint32_t offset, uint32_t size) {
  if (!object->marks || !size) return false;
  const uint8_t *marks = object->marks + offset;
  return marks[0] || memcmp(marks, marks + 1, size - 1) != 0;
}

/* Puts the input's variables in those of these bytes that still stand for them. */
static void read_input(const pw_machine *machine, const pw_c_object *object, uint32_t offset,
                       uint32_t size) {
  pw_sort sort = machine->path->inputs->items[object->input].sort;
  uint32_t unit = pw_c_size(sort);
  pw_term *terms = pw_c_terms_of(object);
  for (uint32_t at = offset; at < offset + size; at++) {
    if (object->marks[at] != PW_C_UNREAD) continue;
    uint32_t element = at / unit, start = element * unit;
    pw_term term = pw_term_variable(machine->terms, sort, object->input, element);
    if (pw_c_width(sort) != 8 * unit)
      term = pw_term_convert(machine->terms, PW_OP_ZERO_EXTEND, (pw_sort)(8 * unit), term);
    for (uint32_t i = 0; i < unit; i++) {
      if (object->marks[start + i] != PW_C_UNREAD) continue;
      object->marks[start + i] = (uint8_t)(i + 1);
      terms[start + i] = term;
    }
  }
}

/* How many bytes from `offset` on, up to `most`, are all concrete or follow on in one term. */
static uint32_t run_length(const pw_c_object *object, uint32_t offset, uint32_t most) {
  const uint8_t *marks = object->marks + offset;
  const pw_term *terms = pw_c_terms_of(object) + offset;
  uint32_t length = 1;
  if (!marks[0])
    while (length < most && !marks[length]) length++;
  else
    while (length < most && marks[length] == marks[0] + length && terms[length] == terms[0])
      length++;
  return length;
}

static pw_term read_run(pw_terms *terms, const pw_c_object *object, uint32_t offset,
                        uint32_t length) {
  if (!object->marks[offset]) {
    pw_wide bits = 0;
    memcpy(&bits, object->bytes + offset, length);
    return pw_term_wide(terms, (pw_sort)(8 * length), bits);
  }
  pw_term whole = pw_c_terms_of(object)[offset];
  whole = pw_c_coerce(terms, whole, (pw_sort)pw_c_width(pw_term_sort(terms, whole)));
  return pw_term_extract(terms, whole, 8 * (object->marks[offset] - 1U), 8 * length);
}

static pw_term gather(const pw_machine *machine, const pw_c_object *object, uint32_t offset,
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
static pw_term whole_term(const pw_machine *machine, const pw_c_object *object, uint32_t offset,
                          uint32_t size) {
  if (object->marks[offset] != 1 || run_length(object, offset, size) != size) return PW_NO_TERM;
  pw_term term = pw_c_terms_of(object)[offset];
  return pw_c_size(pw_term_sort(machine->terms, term)) == size ? term : PW_NO_TERM;
}

void pw_c_read(pw_machine *machine, const pw_c_spot *spot, pw_sort sort, pw_c_slot *value) {
  const pw_c_object *object = object_at(machine, spot);
  uint32_t size = pw_c_size(sort), offset = spot->offset;
  if (!pw_c_any_marked(object, offset, size)) {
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

/* The object, ready for these bytes to be written; or NULL. */
static pw_c_object *open_for_write(pw_machine *machine, const pw_c_spot *spot, uint32_t size,
                                   bool of_terms) {
  pw_c_object *object = object_at(machine, spot);
  if (!object->writable && !pw_c_prepare_write(machine, spot->object, spot->offset, size))
    return NULL;
  return !of_terms || object->marks || pw_c_add_marks(machine, spot->object) ? object : NULL;
}

static void clear_marks(const pw_c_object *object, uint32_t offset, uint32_t size) {
  if (object->marks) memset(object->marks + offset, 0, size);
}

static bool put_bytes(pw_machine *machine, const pw_c_spot *spot, const void *bytes,
                      uint32_t size) {
  const pw_c_object *object = open_for_write(machine, spot, size, false);
  if (!object) return false;
  memmove(object->bytes + spot->offset, bytes, size);
  clear_marks(object, spot->offset, size);
  return true;
}

bool pw_c_write_bytes(pw_machine *machine, const pw_c_spot *spot, const void *bytes,
                      uint32_t size) {
  if (!put_bytes(machine, spot, bytes, size)) return false;
  pw_c_note_written(machine, spot, size);
  return true;
}

/* Stores the term as many times as fill `size` bytes. */
static bool write_term(pw_machine *machine, const pw_c_spot *spot, pw_term term, uint32_t size) {
  const pw_c_object *object = open_for_write(machine, spot, size, true);
  if (!object) return false;
  uint8_t *marks = object->marks + spot->offset;
  pw_term *terms = pw_c_terms_of(object) + spot->offset;
  uint32_t unit = pw_c_size(pw_term_sort(machine->terms, term));
  for (uint32_t i = 0, mark = 1; i < size; i++, mark = mark == unit ? 1 : mark + 1) {
    marks[i] = (uint8_t)mark;
    terms[i] = term;
  }
  pw_c_note_written(machine, spot, size);
  return true;
}

bool pw_c_write_value(pw_machine *machine, const pw_c_spot *spot, pw_sort sort,
                      const pw_c_slot *value) {
  uint32_t size = pw_c_size(sort), width = pw_c_width(sort);
  if (!value->term) {
    pw_wide bits = pw_c_unsigned(sort, pw_c_scalar_of(value, sort));
    return pw_c_write_bytes(machine, spot, &bits, size);
  }
  pw_term term = value->term;
  if (pw_c_width(pw_term_sort(machine->terms, term)) != width)
    term = pw_c_coerce(machine->terms, term, (pw_sort)width);
  if (width != 8 * size)
    term = pw_term_convert(machine->terms, PW_OP_ZERO_EXTEND, (pw_sort)(8 * size), term);
  return write_term(machine, spot, term, size);
}

static bool copy_values(pw_machine *machine, const pw_c_spot *to, const pw_c_spot *from,
                        uint32_t size) {
  const pw_c_object *source = object_at(machine, from);
  if (!pw_c_any_marked(source, from->offset, size))
    return put_bytes(machine, to, source->bytes + from->offset, size);
  read_input(machine, source, from->offset, size);
  const pw_c_object *target = open_for_write(machine, to, size, true);
  if (!target) return false;
  memmove(target->bytes + to->offset, source->bytes + from->offset, size);
  memmove(target->marks + to->offset, source->marks + from->offset, size);
  memmove(pw_c_terms_of(target) + to->offset, pw_c_terms_of(source) + from->offset,
          size * sizeof(pw_term));
  return true;
}

bool pw_c_copy(pw_machine *machine, const pw_c_spot *to, const pw_c_spot *from, uint32_t size) {
  if (!copy_values(machine, to, from, size)) return false;
  pw_c_copy_written(machine, to, from, size);
  return true;
}

bool pw_c_fill(pw_machine *machine, const pw_c_spot *spot, const pw_c_slot *byte, uint32_t size) {
  if (byte->term) return write_term(machine, spot, pw_c_term_of(machine, byte, 8), size);
  const pw_c_object *object = open_for_write(machine, spot, size, false);
  if (!object) return false;
  memset(object->bytes + spot->offset, (uint8_t)byte->bits, size);
  pw_c_note_written(machine, spot, size);
  clear_marks(object, spot->offset, size);
  return true;
}

void pw_c_keep_stored_terms(pw_machine *machine) {
  for (size_t i = 0; i < machine->memory.journal.count; i++) {
    const pw_c_entry *entry = &machine->memory.journal.items[i];
    pw_terms_keep(machine->terms, entry->spot.index);
    pw_terms_keep(machine->terms, entry->value);
    pw_terms_keep(machine->terms, entry->length);
  }
  for (size_t number = 0; number < machine->memory.objects.count; number++) {
    const pw_c_object *object = &machine->memory.objects.items[number];
    pw_terms_keep(machine->terms, object->extent);
    if (!object->marks) continue;
    const pw_term *terms = pw_c_terms_of(object);
    pw_term last = PW_NO_TERM;
    for (uint32_t i = 0; i < object->size; i++) {
      if (!object->marks[i] || object->marks[i] == PW_C_UNREAD || terms[i] == last) continue;
      last = terms[i];
      pw_terms_keep(machine->terms, last);
    }
  }
}
