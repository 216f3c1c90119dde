#include "lang/beam/fuzz/substitution.h"

#include "base/utf8.h"
#include "lang/beam/input/member.h"
#include "lang/beam/mutation/edit.h"
#include "lang/beam/mutation/generate.h"
#include "lang/beam/mutation/node.h"
#include "lang/beam/mutation/text.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/ground.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/map.h"
#include "lang/beam/value/number.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { MOST_VISITS = 2048, LONGEST = 1 << 16, LONGEST_GUESS = 300 };

/* How a part of the input may have become what the branch saw. */
typedef enum relation { NO_RELATION, SAME, SPELLED, LENGTH, OFFSET, LACKS_KEY } relation;

/* The walk is made twice: to pick a place by its weight, and then to change it. */
typedef struct substitution {
  pw_beam_stock *stock;
  pw_beam_operands operands;
  pw_text sought, written;
  bool is_spelled; /* as texts; two numbers are spelled anew for each place */
  size_t visits, total;
  size_t picked; /* the number of a visit */
  relation relation;
  size_t form, picked_form; /* of a number */
  bool is_changing;
} substitution;

/* ---- How the operands are spelled ---- */

enum {
  CHARACTER,
  BYTE,
  DECIMAL,
  BIG_ENDIAN_2,
  BIG_ENDIAN_4,
  LITTLE_ENDIAN_2,
  LITTLE_ENDIAN_4,
  FORMS
};

static void spell_number(int64_t number, size_t form, pw_text *text) {
  uint8_t bytes[sizeof number];
  size_t size = form == BIG_ENDIAN_2 || form == LITTLE_ENDIAN_2 ? 2 : form >= BIG_ENDIAN_4 ? 4 : 1;
  if (form == DECIMAL) {
    pw_text_format(text, "%" PRId64, number);
  } else if (form == CHARACTER && pw_utf8_is_scalar((uint64_t)number)) {
    pw_text_append(text, bytes, pw_utf8_encode((uint32_t)number, bytes));
  } else {
    for (size_t i = 0; i < size; i++)
      bytes[form >= LITTLE_ENDIAN_2 ? i : size - 1 - i] = (uint8_t)((uint64_t)number >> 8 * i);
    pw_text_append(text, bytes, size);
  }
}

static bool are_small(const substitution *self) {
  return pw_beam_is_small(self->operands.seen) && pw_beam_is_small(self->operands.wanted);
}

static void spell_numbers(substitution *self, size_t form) {
  self->form = form;
  self->sought.size = self->written.size = 0;
  spell_number(pw_beam_small_number(self->operands.seen), form, &self->sought);
  spell_number(pw_beam_small_number(self->operands.wanted), form, &self->written);
}

/* Where the sought text stands in the stock's, at random; or SIZE_MAX. The rest of a bitstring that
 * is being matched, or nothing at all, is first sought at the end. */
static size_t find_text(substitution *self) {
  const pw_text *text = &self->stock->text, *sought = &self->sought;
  if (sought->size > text->size) return SIZE_MAX;
  size_t last = text->size - sought->size, found = SIZE_MAX;
  if (!sought->size)
    return self->operands.kind == PW_BEAM_BRANCH_PREFIX || pw_beam_one_in(self->stock, 2)
               ? last
               : pw_beam_below(self->stock, last + 1);
  if (self->operands.kind == PW_BEAM_BRANCH_PREFIX &&
      !memcmp(text->bytes + last, sought->bytes, sought->size))
    return last;
  const char *at = text->bytes, *end = at + text->size;
  for (size_t seen = 0; (at = memmem(at, (size_t)(end - at), sought->bytes, sought->size)); at++)
    if (pw_beam_one_in(self->stock, ++seen)) found = (size_t)(at - text->bytes);
  return found;
}

/* Whether the stock's text has what was seen, in some form that has room for what is wanted. */
static bool has_spelling(substitution *self) {
  if (!are_small(self)) return self->is_spelled && find_text(self) != SIZE_MAX;
  pw_beam_value larger = PW_MAX(self->operands.seen, self->operands.wanted);
  size_t first = pw_beam_below(self->stock, FORMS);
  for (size_t i = 0; i < FORMS; i++) {
    size_t form = (first + i) % FORMS;
    if ((form == BYTE && larger > pw_beam_small(UINT8_MAX)) ||
        (form > DECIMAL && larger <= pw_beam_small(UINT8_MAX)))
      continue;
    spell_numbers(self, form);
    if (find_text(self) != SIZE_MAX) return true;
  }
  return false;
}

static pw_beam_value respell(substitution *self, const pw_beam_shape *shape, pw_beam_value value) {
  pw_beam_stock *stock = self->stock;
  pw_beam_text_load(stock, value, &stock->text);
  if (are_small(self)) spell_numbers(self, self->picked_form);
  size_t at = find_text(self), removed = self->sought.size;
  if (self->operands.kind == PW_BEAM_BRANCH_PREFIX) removed = PW_MIN(removed, self->written.size);
  /* The wanted text may also go before what is there. */
  if (pw_beam_one_in(stock, self->operands.kind == PW_BEAM_BRANCH_PREFIX ? 2 : 4)) removed = 0;
  pw_havoc_replace(&stock->text, at, removed, pw_span_of(&self->written));
  return pw_beam_text_store(stock, shape);
}

/* ---- Numbers ---- */

/* SIZE_MAX if the value has none. */
static size_t length_of(pw_beam_value value) {
  if (pw_beam_is_boxed(value, PW_BEAM_KIND_BITS)) return (size_t)pw_beam_as_bits(value)->size / 8;
  if (pw_beam_is_boxed(value, PW_BEAM_KIND_MAP)) return pw_beam_map_size(value);
  size_t length = 0;
  PW_BEAM_EACH (cell, value) length++;
  return length ? length : SIZE_MAX;
}

static int64_t shortfall(const substitution *self) {
  return pw_beam_small_number(self->operands.wanted) - pw_beam_small_number(self->operands.seen);
}

static pw_beam_value resize(substitution *self, const pw_beam_shape *shape, pw_beam_value value) {
  size_t length = length_of(value) + (size_t)shortfall(self);
  if (shape->kind != PW_BEAM_KIND_BITS)
    return pw_beam_edit_length(self->stock, shape, value, length);
  pw_beam_text_load(self->stock, value, &self->stock->text);
  pw_beam_text_resize(self->stock, length);
  return pw_beam_text_store(self->stock, shape);
}

/* An order is passed at the bound, or just beside it. */
static pw_beam_value step_aside(pw_beam_stock *stock, pw_beam_value bound) {
  int step = (int)pw_beam_below(stock, 3) - 1;
  if (pw_beam_is_small(bound))
    return pw_beam_new_integer(&stock->heap, pw_beam_small_number(bound) + step);
  if (!step || !pw_beam_is_boxed(bound, PW_BEAM_KIND_FLOAT)) return bound;
  double next = nextafter(pw_beam_number_double(bound), step > 0 ? INFINITY : -INFINITY);
  return isfinite(next) ? pw_beam_new_float(&stock->heap, next) : bound;
}

/* ---- Places ---- */

static void consider(substitution *self, relation how, size_t weight) {
  if (pw_beam_below(self->stock, self->total += weight) >= weight) return;
  self->picked = self->visits;
  self->relation = how;
  self->picked_form = self->form;
}

/* What the branch saw may be the very value or length, or only depend on it. */
static void weigh_numbers(substitution *self, pw_beam_value value) {
  enum { EXACT = 32, GUESSED = 1 };
  size_t length = length_of(value), wanted = length + (size_t)shortfall(self);
  if (pw_beam_is_small(value)) consider(self, OFFSET, GUESSED);
  if (length == SIZE_MAX) return;
  bool is_exact = pw_beam_small((int64_t)length) == self->operands.seen;
  if (wanted <= (is_exact ? LONGEST : LONGEST_GUESS))
    consider(self, LENGTH, is_exact ? EXACT : GUESSED);
}

static void weigh(substitution *self, const pw_beam_type *type, const pw_beam_shape *shape,
                  pw_beam_value value) {
  enum { EXACT = 64, TEXT = 32, ANY_MAP = 4 };
  pw_beam_operands operands = self->operands;
  bool is_same = pw_beam_kind_of(value) == pw_beam_kind_of(operands.seen) &&
                 pw_beam_same_ground(value, operands.seen);
  if (operands.kind == PW_BEAM_BRANCH_KEYS || operands.kind == PW_BEAM_BRANCH_FIELDS) {
    if (shape->kind == PW_BEAM_KIND_MAP && pw_beam_shape_field_of_ground(shape, operands.wanted))
      consider(self, LACKS_KEY, is_same ? EXACT : ANY_MAP);
    return;
  }
  if (is_same && pw_beam_type_admits_ground(type, operands.wanted)) consider(self, SAME, EXACT);
  if (are_small(self)) weigh_numbers(self, value);
  bool is_named = shape->example || (shape->kind == PW_BEAM_KIND_ATOM &&
                                     (shape->atom || pw_beam_is_atom(operands.seen)));
  if (!is_named && value != PW_BEAM_NIL &&
      pw_beam_text_load(self->stock, value, &self->stock->text) && has_spelling(self))
    consider(self, SPELLED, TEXT);
}

static pw_beam_value add_key(substitution *self, const pw_beam_shape *shape, pw_beam_value map) {
  enum { FUEL = 3 };
  pw_beam_stock *stock = self->stock;
  pw_beam_value key = self->operands.wanted;
  stock->fuel = FUEL;
  pw_beam_value entry[] = {
      key, pw_beam_generate(stock, pw_beam_shape_field_of_ground(shape, key)->value)};
  pw_beam_node node = pw_beam_node_open(&stock->heap, map);
  pw_beam_node_splice(&stock->heap, &node, 0, 0, entry, 2);
  return pw_beam_node_close(&stock->heap, stock->atoms, &node);
}

static pw_beam_value change(substitution *self, const pw_beam_shape *shape, pw_beam_value value) {
  switch (self->relation) {
  case SPELLED: return respell(self, shape, value);
  case LENGTH: return resize(self, shape, value);
  case OFFSET:
    return pw_beam_new_integer(&self->stock->heap, pw_beam_small_number(value) + shortfall(self));
  case LACKS_KEY: return add_key(self, shape, value);
  default: return self->operands.wanted;
  }
}

/* True once it has changed the value. */
static bool visit(substitution *self, const pw_beam_type *type, pw_beam_value *value) {
  const pw_beam_shape *shape =
      type && self->visits < MOST_VISITS ? pw_beam_shape_of(type, *value) : NULL;
  if (!shape) return false;
  self->visits++;
  if (!self->is_changing) weigh(self, type, shape, *value);
  if (self->is_changing && self->visits == self->picked) {
    *value = change(self, shape, *value);
    return true;
  }
  pw_beam_node node = pw_beam_node_open(&self->stock->heap, *value);
  for (size_t i = 0; i < node.count; i++) {
    if (!visit(self, pw_beam_node_type(&node, shape, i), &node.parts[i])) continue;
    *value = pw_beam_node_close(&self->stock->heap, self->stock->atoms, &node);
    return true;
  }
  return false;
}

/* Two lists or tuples are often built from parts that the input has apart. */
static void go_to_difference(pw_beam_stock *stock, pw_beam_operands *operands) {
  while (pw_beam_kind_of(operands->seen) == pw_beam_kind_of(operands->wanted) &&
         !pw_beam_is_boxed(operands->seen, PW_BEAM_KIND_MAP) && pw_beam_one_in(stock, 2)) {
    pw_beam_node seen = pw_beam_node_open(&stock->heap, operands->seen);
    pw_beam_node wanted = pw_beam_node_open(&stock->heap, operands->wanted);
    size_t differences = 0;
    for (size_t i = 0; i < PW_MIN(seen.count, wanted.count); i++)
      if (seen.parts[i] != wanted.parts[i] && pw_beam_one_in(stock, ++differences))
        operands->seen = seen.parts[i], operands->wanted = wanted.parts[i];
    if (!differences) return;
  }
}

bool pw_beam_substitute(pw_beam_stock *stock, pw_beam_operands operands,
                        const pw_beam_type *const *types, pw_beam_value *arguments, size_t arity) {
  if (operands.kind <= PW_BEAM_BRANCH_ORDER) go_to_difference(stock, &operands);
  if (operands.kind == PW_BEAM_BRANCH_ORDER) operands.wanted = step_aside(stock, operands.wanted);
  substitution self = {.stock = stock, .operands = operands};
  self.is_spelled = pw_beam_text_load(stock, operands.seen, &self.sought) &&
                    pw_beam_text_load(stock, operands.wanted, &self.written);
  for (size_t i = 0; i < arity; i++) visit(&self, types[i], &arguments[i]);
  self.visits = 0;
  self.is_changing = true;
  for (size_t i = 0; self.relation && i < arity && !visit(&self, types[i], &arguments[i]); i++) {
  }
  pw_text_free(&self.sought);
  pw_text_free(&self.written);
  return self.relation;
}
