#include "fuzz/mutation/mutant.h"

#include "fuzz/mutation/havoc.h"

#include <assert.h>
#include <math.h>
#include <string.h>

void pw_mutant_load(pw_mutant *mutant, const pw_case *from) {
  mutant->fields = from->fields;
  mutant->leader = 0;
  for (size_t k = 0; k < from->fields->count; k++) {
    mutant->parts[k].size = 0;
    mutant->is_absent[k] = !from->parts[k].bytes;
    if (from->parts[k].bytes)
      pw_text_append(&mutant->parts[k], from->parts[k].bytes, from->parts[k].size);
  }
}

/* A whole number wraps around into its range, so that no value of it is favoured. */
static uint64_t within_range(pw_input element) {
  if (pw_input_is_float(&element)) {
    double value = pw_input_real(&element, 0);
    if (isnan(value)) value = 0;
    if (element.bounded && value <= (double)element.low)
      return pw_input_encode(&element, element.low);
    if (element.bounded && value >= (double)element.high)
      return pw_input_encode(&element, element.high);
    return pw_input_encode_real(element.sort, value);
  }
  uint64_t low = (uint64_t)element.low, span = (uint64_t)element.high - low;
  uint64_t above = (uint64_t)pw_input_integer(&element, 0) - low;
  return pw_input_encode(&element, (int64_t)(low + (above > span ? above % (span + 1) : above)));
}

static void conform_values(const pw_field *field, pw_text *part) {
  if (!field->shape.bounded && (field->is_open || !pw_input_is_float(&field->shape))) return;
  size_t unit = pw_field_unit(field);
  pw_input element = field->shape;
  for (size_t at = 0; at < part->size; at += unit) {
    uint64_t bits = 0;
    memcpy(&bits, part->bytes + at, unit);
    element.values = &bits;
    bits = within_range(element);
    memcpy(part->bytes + at, &bits, unit);
  }
}

static size_t steps_of(const pw_mutant *self, size_t k) {
  const pw_field *field = &self->fields->items[k];
  size_t count = self->parts[k].size / pw_field_unit(field);
  return PW_MAX(PW_MIN(count, field->shape.count), field->least) / field->step;
}

static size_t leader_of(const pw_mutant *self, size_t k) {
  const pw_field *fields = self->fields->items;
  if (!fields[k].tie) return k;
  if (fields[self->leader].tie == fields[k].tie) return self->leader;
  size_t first = 0;
  while (fields[first].tie != fields[k].tie) first++;
  return first;
}

void pw_mutant_write(pw_mutant *mutant, pw_text *bytes) {
  for (size_t k = 0; k < mutant->fields->count; k++) {
    const pw_field *field = &mutant->fields->items[k];
    pw_text *part = &mutant->parts[k];
    size_t size = steps_of(mutant, leader_of(mutant, k)) * field->step * pw_field_unit(field);
    if (size != part->size) pw_havoc_resize(part, size);
    conform_values(field, part);
    pw_case_add_part(bytes,
                     mutant->is_absent[k] && field->is_optional ? (pw_span){0} : pw_span_of(part));
  }
}

void pw_mutant_enlist(pw_mutant *mutant, pw_batch *batch) {
  uint32_t size = 0;
  size_t start = batch->cases.size;
  pw_text_append(&batch->cases, &size, sizeof size);
  pw_mutant_write(mutant, &batch->cases);
  size = (uint32_t)(batch->cases.size - start - sizeof size);
  memcpy(batch->cases.bytes + start, &size, sizeof size);
  batch->case_count++;
}

pw_text *pw_mutant_restructure(pw_mutant *mutant) {
  assert(mutant->fields->is_structured);
  pw_text_clear(&mutant->parts[1]);
  return &mutant->parts[1];
}

void pw_mutant_free(pw_mutant *mutant) {
  for (size_t k = 0; k < PW_MAX_INPUTS; k++) pw_text_free(&mutant->parts[k]);
}

void pw_batch_clear(pw_batch *batch) {
  pw_text_clear(&batch->cases);
  batch->case_count = batch->described = batch->kept.count = 0;
}

pw_span pw_batch_next(pw_span *rest) {
  uint32_t size;
  memcpy(&size, rest->bytes, sizeof size);
  pw_span next = {rest->bytes + sizeof size, size};
  *rest = (pw_span){next.bytes + size, rest->size - sizeof size - size};
  return next;
}

void pw_batch_free(pw_batch *batch) {
  pw_text_free(&batch->cases);
  PW_RELEASE(batch->kept);
  PW_RELEASE(batch->sizes);
  PW_RELEASE(batch->runs);
  PW_RELEASE(batch->hits);
  PW_RELEASE(batch->comparisons);
}
