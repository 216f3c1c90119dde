#include "explore/target/case.h"

#include <string.h>

static const uint32_t ABSENT = UINT32_MAX;

size_t pw_fields_find(const pw_fields *fields, const char *name) {
  size_t at = 0;
  while (at < fields->count && strcmp(fields->items[at].shape.name, name) != 0) at++;
  return at;
}

void pw_case_open(pw_case *opened, const pw_fields *fields, pw_span bytes) {
  opened->fields = fields;
  for (size_t k = 0, at = 0; k < fields->count; k++) {
    uint32_t size = ABSENT;
    if (at < bytes.size) memcpy(&size, bytes.bytes + at, sizeof size);
    at += sizeof size;
    opened->parts[k] = size == ABSENT ? (pw_span){0} : (pw_span){bytes.bytes + at, size};
    at += opened->parts[k].size;
  }
}

void pw_case_add_part(pw_text *bytes, pw_span part) {
  uint32_t size = part.bytes ? (uint32_t)part.size : ABSENT;
  pw_text_append(bytes, &size, sizeof size);
  if (part.bytes) pw_text_append(bytes, part.bytes, part.size);
}

pw_span pw_case_find(const pw_case *opened, const char *name) {
  size_t at = pw_fields_find(opened->fields, name);
  return at < opened->fields->count ? opened->parts[at] : (pw_span){0};
}

/* The machine is little-endian, so an element is the first bytes of its value. */
static pw_input input_of(const pw_field *field, pw_span part) {
  pw_input input = field->shape;
  size_t unit = pw_field_unit(field);
  input.count = part.size / unit;
  if (input.count != field->shape.count) {
    input.rank = PW_MAX(input.rank, 1);
    input.dimensions[0] = (uint32_t)(input.count / field->step);
  }
  input.values = pw_memory_new(input.count + 1, sizeof *input.values);
  for (size_t i = 0; i < input.count; i++) memcpy(&input.values[i], part.bytes + i * unit, unit);
  return input;
}

void pw_case_to_inputs(const pw_case *opened, size_t count, pw_inputs *inputs) {
  const pw_fields *fields = opened->fields;
  inputs->size = fields->size;
  inputs->count = 0;
  for (size_t k = 0; k < count; k++) {
    const pw_field *field = &fields->items[k];
    if (!opened->parts[k].bytes && k >= fields->declared) continue;
    pw_input input = inputs->items[inputs->count++] = input_of(field, opened->parts[k]);
    if (field->sets_size) inputs->size = input.count / field->step;
  }
}

void pw_case_from_inputs(const pw_fields *fields, const pw_inputs *inputs, pw_text *bytes) {
  pw_text part = {0};
  for (size_t k = 0; k < fields->count; k++) {
    const pw_field *field = &fields->items[k];
    const pw_input *input = NULL;
    for (size_t i = 0; i < inputs->count; i++)
      if (!strcmp(inputs->items[i].name, field->shape.name)) input = &inputs->items[i];
    pw_text_clear(&part);
    size_t unit = input ? pw_field_unit(&(pw_field){.shape.sort = input->sort}) : 0;
    for (size_t i = 0; input && i < input->count; i++)
      pw_text_append(&part, &input->values[i], unit);
    pw_case_add_part(bytes, input || !field->is_optional ? pw_span_of(&part) : (pw_span){0});
  }
  pw_text_free(&part);
}

/* ---- Structured cases ---- */

void pw_fields_make_structured(pw_fields *fields) {
  fields->is_structured = true;
  fields->count = 2;
  fields->items[0] =
      (pw_field){.shape = {.name = "entry", .sort = 32, .count = 1}, .least = 1, .step = 1};
  fields->items[1] = (pw_field){
      .shape = {.name = "structure", .sort = 8, .rank = 1, .count = PW_MOST_STRUCTURE_BYTES},
      .step = 1};
}

void pw_case_add_structured(pw_text *bytes, size_t entry, pw_span structure) {
  uint32_t number = (uint32_t)entry;
  pw_case_add_part(bytes, (pw_span){(const uint8_t *)&number, sizeof number});
  pw_case_add_part(bytes, structure);
}

size_t pw_case_entry(const pw_case *opened) {
  uint32_t number = 0;
  if (opened->fields->is_structured && opened->parts[0].bytes)
    memcpy(&number, opened->parts[0].bytes, sizeof number);
  return number;
}
