#include "lang/beam/ops/match.h"

#include "lang/beam/bits/compare.h"
#include "lang/beam/bits/size.h"
#include "lang/beam/bits/view.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/ops/segment_characters.h"
#include "lang/beam/ops/segment_numbers.h"
#include "lang/beam/value/number.h"

#include <assert.h>

typedef struct match {
  pw_beam_box box;
  const pw_beam_bits *whole;
  pw_beam_bits rest;
  bool at_end; /* of a whole whose size may be symbolic, where `rest` has no true offset */
} match;

enum { END_POSITION = -1 };

static match *match_of(pw_beam_value context) {
  assert(pw_beam_is_boxed(context, PW_BEAM_KIND_INTERNAL));
  return pw_beam_pointer_of(context);
}

static void advance(match *self, uint64_t size) {
  self->rest.offset += size;
  self->rest.size -= (int64_t)size;
}

static void finish(match *self) {
  self->rest = pw_beam_bits_slice(&self->rest, 0, 0);
  self->at_end = true;
}

pw_beam_value pw_beam_match_start(pw_beam *beam, pw_beam_value value) {
  if (pw_beam_is_boxed(value, PW_BEAM_KIND_INTERNAL)) return value;
  if (!pw_beam_is(beam, value, PW_BEAM_KINDS(BITS))) return PW_BEAM_NO_VALUE;
  const pw_beam_bits *bits = pw_beam_as_bits(pw_beam_force(beam, value));
  match *self = pw_beam_allocate(beam->heap, sizeof *self);
  *self = (match){{PW_BEAM_KIND_INTERNAL, 0}, bits, pw_beam_bits_normalize(*bits), false};
  return pw_beam_boxed(self);
}

/* The condition that so many units are left. */
static pw_term units_fit(pw_beam *beam, const pw_beam_bits *rest, pw_beam_value units,
                         uint32_t unit) {
  bool in_bytes = unit % 8 == 0;
  pw_beam_value left =
      in_bytes ? pw_beam_bits_byte_size(beam, rest) : pw_beam_bits_size(beam, rest);
  pw_beam_value size =
      pw_beam_number_multiply(beam, units, pw_beam_small(in_bytes ? unit / 8 : unit));
  pw_term negative = pw_beam_number_less(beam, units, pw_beam_small(0));
  return pw_term_not(beam->terms, pw_term_binary(beam->terms, PW_OP_OR, negative,
                                                 pw_beam_number_less(beam, left, size)));
}

/* The size of a segment in bits, or -1 if it is no size or is more than is left. */
static int64_t measure(pw_beam *beam, const pw_beam_bits *rest, pw_beam_value units,
                       uint32_t unit) {
  if (!pw_beam_is_small(units)) {
    if (!pw_beam_is(beam, units, PW_BEAM_KINDS(INTEGER))) return -1;
    units = pw_beam_force(beam, units);
  }
  if (pw_beam_is_term(units)) {
    pw_beam_decision decision = pw_beam_decision_open(beam);
    if (!pw_beam_decision_branch(decision, units_fit(beam, rest, units, unit))) return -1;
    pw_beam_decision_continue(decision);
    uint64_t size = pw_beam_bits_concretize_count(beam, units) * unit;
    pw_beam_decision_close(decision);
    return (int64_t)size;
  }
  if (!pw_beam_is_small(units) || (uint64_t)pw_beam_small_number(units) > PW_BEAM_SMALL_MAX >> 8)
    return -1;
  int64_t size = pw_beam_small_number(units) * unit;
  return pw_beam_bits_has(beam, rest, size) ? size : -1;
}

static pw_beam_value take_float(pw_beam *beam, match *self, pw_beam_segment_format format,
                                pw_beam_value units) {
  if (!pw_beam_is(beam, units, PW_BEAM_KINDS(INTEGER))) return PW_BEAM_NO_VALUE;
  unsigned size = pw_beam_segment_float_size(beam, pw_beam_force(beam, units), format.unit, 0);
  if (!size) return pw_beam_new_float(beam->heap, 0);
  pw_beam_decision decision = pw_beam_decision_open(beam);
  if (size > 64 || !pw_beam_bits_has(beam, &self->rest, size)) return PW_BEAM_NO_VALUE;
  pw_beam_decision_continue(decision);
  pw_beam_value number = pw_beam_segment_read_float(beam, &self->rest, size, format.little);
  pw_beam_decision_close(decision);
  if (number) advance(self, size);
  return number;
}

static pw_beam_value take_character(pw_beam *beam, match *self, pw_beam_segment_format format) {
  unsigned size = 0;
  pw_beam_value code = pw_beam_segment_read_character(beam, &self->rest, format, &size);
  if (code) advance(self, size);
  return code;
}

static __attribute__((noinline)) pw_beam_value
take(pw_beam *beam, pw_beam_value context, pw_beam_segment_format format, pw_beam_value size) {
  match *self = match_of(context);
  if (format.type >= PW_BEAM_SEGMENT_UTF8) return take_character(beam, self, format);
  if (!size) {
    pw_beam_bits rest = self->rest;
    return pw_beam_match_skip(beam, context, format, size) ? pw_beam_bits_value(beam, rest)
                                                           : PW_BEAM_NO_VALUE;
  }
  if (format.type == PW_BEAM_SEGMENT_FLOAT) return take_float(beam, self, format, size);
  int64_t count = measure(beam, &self->rest, size, format.unit);
  if (count < 0) return PW_BEAM_NO_VALUE;
  bool is_binary = format.type == PW_BEAM_SEGMENT_BINARY;
  if (!is_binary && count > PW_BEAM_MAX_INTEGER_BITS) return PW_BEAM_NO_VALUE;
  pw_beam_value value =
      is_binary ? pw_beam_bits_value(beam, pw_beam_bits_slice(&self->rest, 0, (uint64_t)count))
                : pw_beam_segment_read_integer(beam, &self->rest, (uint64_t)count, format);
  advance(self, (uint64_t)count);
  return value;
}

/* Most segments are one concrete byte, or a character that is one. */
pw_beam_value pw_beam_match_take(pw_beam *beam, pw_beam_value context,
                                 pw_beam_segment_format format, pw_beam_value size) {
  match *self = match_of(context);
  const pw_beam_bits *rest = &self->rest;
  const pw_beam_store *store = rest->store;
  if (rest->size < 8 || rest->offset % 8 || rest->offset + 8 > store->used || store->terms)
    return take(beam, context, format, size);
  uint8_t byte = store->bytes[rest->offset / 8];
  bool is_byte = format.type == PW_BEAM_SEGMENT_INTEGER && !format.is_signed &&
                 ((format.unit == 1 && size == pw_beam_small(8)) ||
                  (format.unit == 8 && size == pw_beam_small(1)));
  if (!is_byte && (format.type != PW_BEAM_SEGMENT_UTF8 || byte > 0x7F))
    return take(beam, context, format, size);
  advance(self, 8);
  return pw_beam_small(byte);
}

bool pw_beam_match_skip(pw_beam *beam, pw_beam_value context, pw_beam_segment_format format,
                        pw_beam_value size) {
  match *self = match_of(context);
  if (format.type >= PW_BEAM_SEGMENT_UTF8)
    return take_character(beam, self, format) != PW_BEAM_NO_VALUE;
  if (!size) {
    if (!pw_beam_bits_divides(beam, &self->rest, format.unit)) return false;
    finish(self);
    return true;
  }
  if (format.type == PW_BEAM_SEGMENT_FLOAT)
    return take_float(beam, self, format, size) != PW_BEAM_NO_VALUE;
  int64_t count = measure(beam, &self->rest, size, format.unit);
  if (count >= 0) advance(self, (uint64_t)count);
  return count >= 0;
}

bool pw_beam_match_literal(pw_beam *beam, pw_beam_value context, const uint8_t *bytes,
                           uint64_t size) {
  match *self = match_of(context);
  pw_beam_store store = {.bytes = (uint8_t *)bytes, .used = size};
  pw_beam_bits literal = {.store = &store, .size = (int64_t)size};
  pw_beam_decision decision = pw_beam_decision_open(beam);
  if (!pw_beam_bits_has(beam, &self->rest, literal.size) ||
      !pw_beam_decision_branch(decision, pw_beam_bits_agree(beam, &self->rest, &literal, size)))
    return false;
  advance(self, size);
  return true;
}

bool pw_beam_match_has(pw_beam *beam, pw_beam_value context, uint64_t size, uint32_t unit) {
  const pw_beam_bits *rest = &match_of(context)->rest;
  if (size > PW_BEAM_SMALL_MAX) return false;
  pw_beam_bits after = pw_beam_bits_after(rest, size);
  /* A wrong number of odd bits needs no question. */
  if (unit % 8 == 0 && after.size & 7) return false;
  return pw_beam_bits_has(beam, rest, (int64_t)size) && pw_beam_bits_divides(beam, &after, unit);
}

bool pw_beam_match_has_exactly(pw_beam *beam, pw_beam_value context, uint64_t size) {
  return size <= PW_BEAM_SMALL_MAX &&
         pw_beam_bits_has_exactly(beam, &match_of(context)->rest, (int64_t)size);
}

pw_beam_value pw_beam_match_rest(pw_beam *beam, pw_beam_value context) {
  return pw_beam_bits_value(beam, match_of(context)->rest);
}

pw_beam_value pw_beam_match_position(pw_beam *beam, pw_beam_value context) {
  (void)beam;
  const match *self = match_of(context);
  return pw_beam_small(self->at_end ? END_POSITION
                                    : (int64_t)(self->rest.offset - self->whole->offset));
}

void pw_beam_match_seek(pw_beam *beam, pw_beam_value context, pw_beam_value position) {
  (void)beam;
  match *self = match_of(context);
  int64_t at = pw_beam_small_number(position);
  if (at == END_POSITION) {
    finish(self);
    return;
  }
  self->rest = pw_beam_bits_normalize(pw_beam_bits_after(self->whole, (uint64_t)at));
  self->at_end = false;
}
