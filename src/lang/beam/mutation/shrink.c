#include "lang/beam/mutation/shrink.h"

#include "base/utf8.h"
#include "lang/beam/mutation/generate.h"
#include "lang/beam/mutation/node.h"
#include "lang/beam/mutation/numbers.h"
#include "lang/beam/mutation/text.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A long sequence is cut in at most so many places for each size of piece. */
enum { MOST_CUTS = 48, SHORT_PIECE = 4, MOST_HOISTED = 8, MOST_HALVINGS = 70 };

typedef struct shrinker {
  pw_beam_stock *stock;
  size_t *skipped;
  pw_beam_value *shrunk;
} shrinker;

/* Whether the wanted way is among the next `count`. It is then the one at `skipped`. */
static bool is_among(const shrinker *self, size_t count) {
  if (*self->skipped < count) return true;
  *self->skipped -= count;
  return false;
}

static bool give(const shrinker *self, pw_beam_value value) {
  *self->shrunk = value;
  return true;
}

/* Picks a piece to remove from a sequence: large ones first, and from the end. */
static bool pick_cut(const shrinker *self, size_t length, size_t *at, size_t *size) {
  for (*size = length; *size;
       *size = *size > SHORT_PIECE ? PW_MAX(*size / 2, SHORT_PIECE) : *size - 1) {
    size_t room = length - *size;
    size_t stride = PW_MAX(*size > SHORT_PIECE ? *size / 2 : 1, room / MOST_CUTS + 1);
    if (!is_among(self, (room + stride - 1) / stride + 1)) continue;
    *at = room - PW_MIN(*self->skipped * stride, room);
    return true;
  }
  return false;
}

/* ---- Numbers ---- */

/* A round number first, and then a binary search for the least. */
static bool shrink_integer(const shrinker *self, pw_beam_value value) {
  enum { POSITIVE, ONE, ROUND, HALVING };
  pw_beam_stock *stock = self->stock;
  pw_beam_number_view view;
  mpz_srcptr number = pw_beam_number_read(value, &view);
  if (!mpz_sgn(number) ||
      !is_among(self, HALVING + PW_MIN(mpz_sizeinbase(number, 2), MOST_HALVINGS)))
    return false;
  switch (*self->skipped) {
  case POSITIVE: mpz_abs(stock->number, number); break;
  case ONE: mpz_set_si(stock->number, mpz_sgn(number)); break;
  case ROUND: mpz_ui_pow_ui(stock->number, 10, mpz_sizeinbase(number, 10) / 2); break;
  default:
    mpz_tdiv_q_2exp(stock->other, number, *self->skipped - HALVING + 1);
    if (!mpz_sgn(stock->other)) mpz_set_si(stock->other, mpz_sgn(number));
    mpz_sub(stock->number, number, stock->other);
  }
  return give(self, pw_beam_new_bignum(&stock->heap, stock->number));
}

static bool shrink_float(const shrinker *self, pw_beam_value value) {
  enum { DIGITS = 16 };
  double number = pw_beam_number_double(value), root = copysign(sqrt(fabs(number)), number);
  const double plain[] = {1, -1, 0.5, fabs(number), root, trunc(number), number / 10, number / 2};
  if (is_among(self, PW_COUNT(plain)))
    return give(self, pw_beam_new_float(&self->stock->heap, plain[*self->skipped]));
  if (!is_among(self, 2 * (size_t)DIGITS)) return false;
  /* To each number of digits, it is first cut off and then rounded. */
  char text[40];
  size_t decimals = *self->skipped / 2;
  snprintf(text, sizeof text, "%+.*e", *self->skipped % 2 ? (int)decimals : DIGITS, number);
  if (*self->skipped % 2 == 0) memset(text + strlen("+0.") + decimals, '0', DIGITS - decimals);
  number = strtod(text, NULL);
  return give(self,
              isfinite(number) ? pw_beam_new_float(&self->stock->heap, number) : PW_BEAM_NO_VALUE);
}

/* ---- Binaries and names ---- */

static bool simplify_bytes(const shrinker *self, pw_text *text) {
  static const uint8_t plain[] = {'a', '0', '1', 0};
  size_t at, size;
  if (pick_cut(self, text->size, &at, &size)) {
    pw_havoc_replace(text, at, size, (pw_span){0});
  } else if (is_among(self, 1)) {
    pw_beam_text_repair(text);
  } else if (pick_cut(self, text->size, &at, &size)) {
    while (size--) text->bytes[at + size] = 'a';
  } else if (is_among(self, text->size * PW_COUNT(plain))) {
    uint32_t code;
    at = *self->skipped / PW_COUNT(plain);
    size = pw_utf8_decode(text->bytes + at, text->size - at, &code);
    pw_havoc_replace(text, at, PW_MAX(size, 1),
                     (pw_span){&plain[*self->skipped % PW_COUNT(plain)], 1});
  } else {
    return false;
  }
  return true;
}

static bool shrink_text(const shrinker *self, const pw_beam_shape *shape, pw_beam_value value) {
  pw_beam_stock *stock = self->stock;
  pw_beam_text_load(stock, value, &stock->text);
  if (!simplify_bytes(self, &stock->text)) return false;
  if (shape->kind == PW_BEAM_KIND_ATOM) return give(self, pw_beam_text_store(stock, shape));
  return give(self,
              pw_beam_new_bits(&stock->heap, stock->text.bytes, 8 * (uint64_t)stock->text.size));
}

/* ---- Containers ---- */

static bool shrink(const shrinker *self, const pw_beam_type *type, pw_beam_value value);

static bool give_node(const shrinker *self, const pw_beam_node *node) {
  return give(self, pw_beam_node_close(&self->stock->heap, self->stock->atoms, node));
}

/* The elements of a list all at once, or a long one would take thousands of runs. */
static bool flatten(const shrinker *self, const pw_beam_shape *shape, pw_beam_node *node) {
  size_t at, size;
  if (shape->kind != PW_BEAM_KIND_CONS || !pick_cut(self, node->count, &at, &size)) return false;
  pw_beam_value plain = pw_beam_type_is_character(shape->list.head)
                            ? pw_beam_small('a')
                            : pw_beam_generate_simplest(self->stock, shape->list.head);
  while (size--) node->parts[at + size] = plain;
  return true;
}

static bool shrink_container(const shrinker *self, const pw_beam_shape *shape,
                             pw_beam_value value) {
  pw_beam_node node = pw_beam_node_open(&self->stock->heap, value);
  size_t step = pw_beam_node_step(&node), at, size;
  if (is_among(self, PW_MIN(node.count, MOST_HOISTED)))
    return give(self, node.parts[*self->skipped]);
  if ((shape->kind != PW_BEAM_KIND_TUPLE || shape->arity == PW_BEAM_ANY_ARITY) &&
      pick_cut(self, node.count / step, &at, &size)) {
    pw_beam_node_splice(&self->stock->heap, &node, at * step, size * step, NULL, 0);
    return give_node(self, &node);
  }
  if (flatten(self, shape, &node)) return give_node(self, &node);
  if (shape->kind == PW_BEAM_KIND_CONS && node.tail != PW_BEAM_NIL &&
      shrink(self, shape->list.tail, node.tail)) {
    node.tail = *self->shrunk;
    return give_node(self, &node);
  }
  for (size_t i = 0; i < node.count; i++) {
    const pw_beam_type *type = pw_beam_node_type(&node, shape, i);
    if (!type || (node.parts[i] == pw_beam_small('a') && pw_beam_is_cons(value)) ||
        !shrink(self, type, node.parts[i]))
      continue;
    node.parts[i] = *self->shrunk;
    return give_node(self, &node);
  }
  return false;
}

static bool shrink(const shrinker *self, const pw_beam_type *type, pw_beam_value value) {
  const pw_beam_shape *shape = pw_beam_shape_of(type, value);
  if (is_among(self, 1)) return give(self, pw_beam_generate_simplest(self->stock, type));
  if (!shape) return false;
  if (type->count > 1 && is_among(self, 1))
    return give(self, pw_beam_generate_simplest(self->stock,
                                                &(pw_beam_type){.shapes = &shape, .count = 1}));
  switch (shape->kind) {
  case PW_BEAM_KIND_INTEGER: return shrink_integer(self, value);
  case PW_BEAM_KIND_FLOAT: return shrink_float(self, value);
  case PW_BEAM_KIND_ATOM: return !shape->atom && shrink_text(self, shape, value);
  case PW_BEAM_KIND_BITS: return shrink_text(self, shape, value);
  default: return shrink_container(self, shape, value);
  }
}

bool pw_beam_shrink(pw_beam_stock *stock, const pw_beam_type *type, pw_beam_value value,
                    size_t *skipped, pw_beam_value *shrunk) {
  return shrink(&(shrinker){stock, skipped, shrunk}, type, value);
}
