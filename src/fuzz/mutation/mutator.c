#include "fuzz/mutation/mutator.h"

#include "base/tunables.h"

#include <string.h>

static size_t below(pw_mutator *self, size_t bound) { return pw_havoc_below(&self->havoc, bound); }

static size_t count_edits(pw_mutator *self) {
  return 1 + below(self, (size_t)1 << below(self, PW_TUNED(havoc_stack_bits) + 1));
}

/* The bits of a size, so a buffer gets more edits than a flag, but not all of them. */
static size_t weight_of(const pw_field *field) {
  return (size_t)(64 - __builtin_clzll(pw_field_most_bytes(field) + 1));
}

static size_t pick_field(pw_mutator *self, const pw_fields *fields) {
  size_t picked = 0;
  for (size_t k = 0, total = 0; fields->count > 1 && k < fields->count; k++) {
    size_t weight = weight_of(&fields->items[k]);
    if (below(self, total += weight) < weight) picked = k;
  }
  return picked;
}

static void use_field(pw_mutator *self, size_t field, size_t unit) {
  pw_havoc *havoc = &self->havoc;
  havoc->unit = unit;
  havoc->focus = SIZE_MAX;
  havoc->donors.count = 0;
  for (size_t i = 0; i < self->donors.count; i++)
    if (self->donors.items[i].parts[field].bytes)
      PW_PUSH(havoc->donors, self->donors.items[i].parts[field]);
}

/* Inputs of one call are often compared with each other. */
static void borrow_from_neighbour(pw_mutator *self, pw_mutant *mutant, size_t k) {
  size_t other = below(self, mutant->fields->count);
  if (other != k) {
    mutant->parts[k].size = 0;
    pw_text_append(&mutant->parts[k], pw_text_string(&mutant->parts[other]),
                   mutant->parts[other].size);
    pw_havoc_resize(&mutant->parts[k], mutant->parts[k].size / self->havoc.unit * self->havoc.unit);
  }
}

static void edit_field(pw_mutator *self, pw_mutant *mutant, size_t k) {
  enum { RARELY = 16 };
  const pw_field *field = &mutant->fields->items[k];
  pw_text *part = &mutant->parts[k];
  size_t unit = self->havoc.unit;
  bool is_typed = unit > 1 || !field->shape.rank || (field->shape.bounded && !field->shape.is_text);
  mutant->is_absent[k] = field->is_optional && !mutant->is_absent[k] && !below(self, RARELY);
  if (mutant->fields->count > 1 && !below(self, RARELY)) {
    borrow_from_neighbour(self, mutant, k);
  } else if (is_typed && part->size && below(self, 2)) {
    uint64_t bits = pw_draw_element(&self->draw, &field->shape);
    memcpy(part->bytes + below(self, part->size / unit) * unit, &bits, unit);
  } else {
    pw_havoc_edit(&self->havoc, part, pw_field_most_bytes(field));
  }
}

void pw_mutator_mutate(pw_mutator *mutator, pw_mutant *mutant) {
  const pw_fields *fields = mutant->fields;
  for (size_t left = count_edits(mutator), k = SIZE_MAX; left && fields->count; left--) {
    if (k == SIZE_MAX || (fields->count > 1 && below(mutator, 2))) {
      mutant->leader = k = pick_field(mutator, fields);
      use_field(mutator, k, pw_field_unit(&fields->items[k]));
    }
    edit_field(mutator, mutant, k);
  }
}

void pw_mutator_mutate_part(pw_mutator *mutator, size_t field, pw_text *bytes, size_t most) {
  use_field(mutator, field, 1);
  for (size_t left = count_edits(mutator); left; left--)
    pw_havoc_edit(&mutator->havoc, bytes, most);
}

void pw_mutator_free(pw_mutator *mutator) {
  pw_havoc_free(&mutator->havoc);
  PW_RELEASE(mutator->draw.dictionary);
  PW_RELEASE(mutator->donors);
}
