#include "lang/beam/ops/construct.h"

#include "lang/beam/bits/size.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/ops/segment_characters.h"
#include "lang/beam/ops/segment_numbers.h"

/* The size of the result is guessed in order to allocate it once. A larger segment is left out of
 * the guess, since it may yet raise. */
enum { MAX_GUESSED_UNITS = 1 << 16 };

static uint64_t guess_size(const pw_beam_segment *segment) {
  if (pw_beam_is_small(segment->size)) {
    uint64_t units = (uint64_t)pw_beam_small_number(segment->size);
    return units <= MAX_GUESSED_UNITS ? units * segment->format.unit : 0;
  }
  if (!pw_beam_is_boxed(segment->value, PW_BEAM_KIND_BITS)) return 32;
  const pw_beam_bits *bits = pw_beam_as_bits(segment->value);
  return bits->extra ? 0 : (uint64_t)bits->size;
}

/* The size in bits. `source` is the bitstring that a binary segment is cut from, or NULL. */
static uint64_t pick_size(pw_beam *beam, const pw_beam_segment *segment,
                          const pw_beam_bits *source) {
  pw_beam_value units = pw_beam_expect(beam, segment->size, PW_BEAM_KINDS(INTEGER));
  int64_t unit = segment->format.unit;
  if (pw_beam_is_small(units) && (uint64_t)pw_beam_small_number(units) <= MAX_GUESSED_UNITS)
    return (uint64_t)(pw_beam_small_number(units) * unit);
  pw_beam_decision decision = pw_beam_decision_open(beam);
  if (pw_beam_decision_branch(decision, pw_beam_number_less(beam, units, pw_beam_small(0))))
    pw_beam_badarg(beam);
  if (pw_beam_is_term(units)) {
    pw_beam_value size = pw_beam_number_multiply(beam, units, pw_beam_small(unit));
    if (source && pw_beam_decision_branch(
                      decision, pw_beam_number_less(beam, pw_beam_bits_size(beam, source), size)))
      pw_beam_badarg(beam);
  } else if (pw_beam_number_within(beam, units, 0, PW_BEAM_SMALL_MAX / unit) == PW_FALSE) {
    pw_beam_error(beam, PW_BEAM_ATOM(beam, "system_limit"));
  }
  pw_beam_decision_continue(decision);
  uint64_t size = pw_beam_bits_concretize_count(beam, units) * (uint64_t)unit;
  pw_beam_decision_close(decision);
  return size;
}

static unsigned pick_float_size(pw_beam *beam, const pw_beam_segment *segment) {
  pw_beam_value units = pw_beam_expect(beam, segment->size, PW_BEAM_KINDS(INTEGER));
  unsigned size = pw_beam_segment_float_size(beam, units, segment->format.unit, 16);
  if (size > 64) pw_beam_badarg(beam);
  return size;
}

static bool is_concrete(const pw_beam_segment *segment) {
  if (!pw_beam_is_boxed(segment->value, PW_BEAM_KIND_BITS))
    return !pw_beam_is_lazy(segment->value) && !pw_beam_is_term(segment->value);
  const pw_beam_bits *bits = pw_beam_as_bits(segment->value);
  return !bits->extra && pw_beam_bits_are_concrete(bits, 0, (uint64_t)bits->size);
}

static pw_beam_bits binary_of(pw_beam *beam, const pw_beam_segment *segment) {
  pw_beam_bits bits = pw_beam_bits_expect(beam, segment->value);
  if (!segment->size) {
    if (!pw_beam_bits_divides(beam, &bits, segment->format.unit)) pw_beam_badarg(beam);
    return bits;
  }
  uint64_t size = pick_size(beam, segment, &bits);
  if (!pw_beam_bits_has(beam, &bits, (int64_t)size)) pw_beam_badarg(beam);
  return pw_beam_bits_slice(&bits, 0, size);
}

static void write_segment(pw_beam_writer *writer, const pw_beam_segment *segment) {
  pw_beam *beam = writer->beam;
  pw_beam_segment_format format = segment->format;
  if (format.type == PW_BEAM_SEGMENT_BINARY) {
    pw_beam_bits bits = binary_of(beam, segment);
    pw_beam_writer_bits(writer, &bits);
  } else if (format.type == PW_BEAM_SEGMENT_FLOAT) {
    pw_beam_value number = pw_beam_number_try_float(beam, segment->value);
    if (!number) pw_beam_badarg(beam);
    pw_beam_segment_write_float(writer, number, pick_float_size(beam, segment), format.little);
  } else {
    pw_beam_value integer = pw_beam_expect(beam, segment->value, PW_BEAM_KINDS(INTEGER));
    if (format.type == PW_BEAM_SEGMENT_INTEGER)
      pw_beam_segment_write_integer(writer, integer, pick_size(beam, segment, NULL), format.little);
    else if (!pw_beam_segment_write_character(writer, integer, format))
      pw_beam_badarg(beam);
  }
}

static void write_first_binary(pw_beam_writer *writer, const pw_beam_segment *segments,
                               size_t count) {
  pw_beam_bits bits = binary_of(writer->beam, segments);
  bool extends = true;
  if ((bits.offset + (uint64_t)bits.size) % 8)
    for (size_t i = 1; i < count; i++) extends &= is_concrete(&segments[i]);
  (extends ? pw_beam_writer_extend : pw_beam_writer_bits)(writer, &bits);
}

pw_beam_value pw_beam_construct(pw_beam *beam, const pw_beam_segment *segments, size_t count) {
  pw_beam_writer writer = {.beam = beam};
  for (size_t i = 0; i < count; i++) writer.expected += guess_size(&segments[i]);
  for (size_t i = 0; i < count; i++) {
    if (!i && segments[i].format.type == PW_BEAM_SEGMENT_BINARY)
      write_first_binary(&writer, segments, count);
    else
      write_segment(&writer, &segments[i]);
  }
  return pw_beam_writer_finish(&writer);
}
