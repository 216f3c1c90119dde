#include "lang/beam/mutation/edit.h"

#include "base/tunables.h"
#include "lang/beam/input/member.h"
#include "lang/beam/mutation/generate.h"
#include "lang/beam/mutation/node.h"
#include "lang/beam/mutation/numbers.h"
#include "lang/beam/mutation/text.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/map.h"

enum { MOST_GENERATED = 100, LONGEST_PERIOD = 4 };

/* A container that is being edited. */
typedef struct edit {
  pw_beam_stock *stock;
  const pw_beam_shape *shape;
  pw_beam_node node;
  size_t step, length; /* the parts of an element, and how many elements there are */
} edit;

static edit open_container(pw_beam_stock *stock, const pw_beam_shape *shape, pw_beam_value value) {
  edit self = {stock, shape, pw_beam_node_open(&stock->heap, value), 0, 0};
  self.step = pw_beam_node_step(&self.node);
  self.length = self.node.count / self.step;
  return self;
}

static pw_beam_value close_container(const edit *self) {
  return pw_beam_node_close(&self->stock->heap, self->stock->atoms, &self->node);
}

/* In elements. */
static void splice(edit *self, size_t at, size_t removed, const pw_beam_value *added,
                   size_t count) {
  pw_beam_node_splice(&self->stock->heap, &self->node, at * self->step, removed * self->step, added,
                      count * self->step);
  self->length = self->node.count / self->step;
}

static size_t pick_gap(const edit *self) { return pw_beam_below(self->stock, self->length + 1); }

static pw_beam_value generate(pw_beam_stock *stock, const pw_beam_type *type) {
  stock->fuel = (int)pw_beam_some(stock, PW_TUNED(beam_generated_parts));
  return pw_beam_generate(stock, type);
}

/* ---- Edits of a container ---- */

static void insert_new(edit *self) {
  pw_beam_value added[2] = {0};
  if (self->shape->kind == PW_BEAM_KIND_MAP) {
    self->stock->fuel = 1 + (int)pw_beam_some(self->stock, PW_TUNED(beam_generated_parts));
    if (pw_beam_generate_entry(self->stock, self->shape, added))
      splice(self, self->length, 0, added, 1);
    return;
  }
  const pw_beam_type *type = pw_beam_node_type(&self->node, self->shape, 0);
  added[0] = type           ? generate(self->stock, type)
             : self->length ? self->node.parts[0]
                            : PW_BEAM_NO_VALUE;
  splice(self, pick_gap(self), 0, added, 1);
}

static void remove_some(edit *self) {
  size_t count = pw_beam_some(self->stock, self->length);
  splice(self, pw_beam_below(self->stock, self->length - count + 1), count, NULL, 0);
}

/* A map gets the entries of another. */
static void insert_slice(edit *self, const pw_beam_node *from) {
  size_t length = from->count / self->step, count = pw_beam_some(self->stock, length);
  if (!length) return;
  const pw_beam_value *first =
      from->parts + pw_beam_below(self->stock, length - count + 1) * self->step;
  splice(self, pick_gap(self), 0, first, count);
}

static void insert_own(edit *self) {
  pw_beam_node own = self->node;
  insert_slice(self, &own);
}

static void insert_known(edit *self) {
  pw_beam_value known = pw_beam_stock_pick(self->stock, self->shape->kind);
  if (!known) return;
  pw_beam_node other = pw_beam_node_open(&self->stock->heap, known);
  insert_slice(self, &other);
}

static void swap(edit *self) {
  size_t last = self->step - 1;
  pw_beam_value *a =
      &self->node.parts[pw_beam_below(self->stock, self->length) * self->step + last];
  pw_beam_value *b =
      &self->node.parts[pw_beam_below(self->stock, self->length) * self->step + last];
  pw_beam_value held = *a;
  *a = *b, *b = held;
}

static void repeat_to(edit *self, size_t length) {
  size_t period = pw_beam_some(self->stock, PW_MIN(self->length, LONGEST_PERIOD)),
         count = length - self->length;
  size_t at = pw_beam_below(self->stock, self->length - period + 1);
  pw_beam_value *added = pw_arena_new(&self->stock->heap, count, sizeof *added);
  for (size_t i = 0; i < count; i++) added[i] = self->node.parts[at + i % period];
  splice(self, at + period, 0, added, count);
}

/* A map's keys must differ, so its entries are generated. At times so are those of a list. */
static void resize(edit *self, size_t length) {
  if (length <= self->length) {
    splice(self, pw_beam_below(self->stock, length + 1), self->length - length, NULL, 0);
    return;
  }
  bool generates = self->step > 1 || pw_beam_one_in(self->stock, 4);
  for (size_t left = generates ? PW_MIN(length - self->length, MOST_GENERATED) : !self->length;
       left; left--)
    insert_new(self);
  if (self->step == 1 && length > self->length) repeat_to(self, length);
}

static void stretch(edit *self) { resize(self, pw_beam_draw_length(self->stock)); }

pw_beam_value pw_beam_edit_length(pw_beam_stock *stock, const pw_beam_shape *shape,
                                  pw_beam_value value, size_t length) {
  edit self = open_container(stock, shape, value);
  resize(&self, length);
  return close_container(&self);
}

/* ---- Going down ---- */

size_t pw_beam_edit_weight(pw_beam_value value) {
  switch (pw_beam_kind_of(value)) {
  case PW_BEAM_KIND_BITS:
  case PW_BEAM_KIND_CONS:
  case PW_BEAM_KIND_MAP:
  case PW_BEAM_KIND_TUPLE: return 4;
  case PW_BEAM_KIND_ATOM: return 1;
  default: return 2;
  }
}

/* Picks a part by rejection, so that a long list costs no more than a short one. False if it finds
 * none that can vary. */
static bool edit_part(edit *self) {
  enum { TRIES = 16, HEAVIEST = 4 };
  for (unsigned i = 0; i < TRIES; i++) {
    size_t index = pw_beam_below(self->stock, self->node.count);
    pw_beam_value *part = &self->node.parts[index];
    if (pw_beam_below(self->stock, HEAVIEST) >= pw_beam_edit_weight(*part)) continue;
    const pw_beam_type *type = pw_beam_node_type(&self->node, self->shape, index);
    if (!type) continue;
    *part = pw_beam_edit(self->stock, type, *part);
    return true;
  }
  return false;
}

static bool has_fixed_length(const pw_beam_shape *shape) {
  if (shape->kind == PW_BEAM_KIND_TUPLE) return shape->arity != PW_BEAM_ANY_ARITY;
  for (uint32_t i = 0; shape->kind == PW_BEAM_KIND_MAP && i < shape->arity; i++)
    if (!shape->fields[i].required || !shape->fields[i].literal) return false;
  return shape->kind == PW_BEAM_KIND_MAP;
}

static pw_beam_value edit_container(pw_beam_stock *stock, const pw_beam_shape *shape,
                                    pw_beam_value value) {
  enum { STRETCH = 32 };
  /* Each row is as likely as the next. */
  static void (*const edits[])(edit *) = {insert_new,   insert_new,  insert_new,  insert_own,
                                          insert_known, remove_some, remove_some, swap};
  edit self = open_container(stock, shape, value);
  bool is_fixed = has_fixed_length(shape);
  if (self.length && (is_fixed || pw_beam_one_in(stock, 2)) && edit_part(&self))
    return close_container(&self);
  if (is_fixed) return PW_BEAM_NO_VALUE;
  (pw_beam_one_in(stock, STRETCH) ? stretch
   : self.length                  ? edits[pw_beam_below(stock, PW_COUNT(edits))]
                                  : insert_new)(&self);
  return close_container(&self);
}

/* Text that is valid mostly stays so. */
static pw_beam_value edit_text(pw_beam_stock *stock, const pw_beam_shape *shape,
                               pw_beam_value value) {
  bool was_valid =
      shape->kind != PW_BEAM_KIND_BITS || pw_beam_bits_are_utf8(*pw_beam_as_bits(value));
  stock->havoc->focus = SIZE_MAX;
  do pw_beam_text_edit(stock);
  while (pw_beam_one_in(stock, 3));
  if (was_valid && pw_beam_one_in(stock, 2)) pw_beam_text_repair(&stock->text);
  return pw_beam_text_store(stock, shape);
}

/* A list is text if its type says so, and at times if it only could be. */
static bool is_text(pw_beam_stock *stock, const pw_beam_shape *shape, pw_beam_value value) {
  if (shape->example) return false;
  if (shape->kind == PW_BEAM_KIND_CONS &&
      pw_beam_below(stock, 8) >= (pw_beam_type_is_character(shape->list.head) ? 7 : 2))
    return false;
  if (shape->kind == PW_BEAM_KIND_ATOM && (shape->atom || !pw_beam_one_in(stock, 4))) return false;
  return pw_beam_text_load(stock, value, &stock->text);
}

pw_beam_value pw_beam_edit(pw_beam_stock *stock, const pw_beam_type *type, pw_beam_value value) {
  const pw_beam_shape *shape = pw_beam_shape_of(type, value);
  bool has_parts = pw_beam_edit_weight(value) > 2;
  if (!shape || pw_beam_one_in(stock, has_parts || type->count == 1 ? 10 : 3))
    return generate(stock, type);
  if (shape->kind != PW_BEAM_KIND_NIL && is_text(stock, shape, value))
    return edit_text(stock, shape, value);
  switch (shape->kind) {
  case PW_BEAM_KIND_INTEGER: return pw_beam_draw_integer(stock, shape, value);
  case PW_BEAM_KIND_FLOAT: return pw_beam_draw_float(stock, value);
  case PW_BEAM_KIND_CONS:
  case PW_BEAM_KIND_TUPLE:
  case PW_BEAM_KIND_MAP:
  case PW_BEAM_KIND_FUN: return edit_container(stock, shape, value);
  default: return generate(stock, type);
  }
}
