#include "lang/beam/ops/segment_numbers.h"

#include "lang/beam/bits/store.h"
#include "lang/beam/machine/decision.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/number/integer.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/ops/bitwise.h"
#include "lang/beam/value/number.h"

#include <gmp.h>
#include <math.h>
#include <string.h>

/* Where the `width` bits from bit `low` of a number lie in its segment. */
static uint64_t place_of(uint64_t size, uint64_t low, unsigned width, bool little) {
  return little ? low : size - low - width;
}

unsigned pw_beam_segment_float_size(pw_beam *beam, pw_beam_value units, uint32_t unit,
                                    unsigned least) {
  pw_beam_decision decision = pw_beam_decision_open(beam);
  unsigned size = least;
  for (; size <= 64; size = PW_MAX(2 * size, 16))
    if (size % unit == 0 &&
        pw_beam_decision_branch(decision,
                                pw_beam_number_within(beam, units, size / unit, size / unit)))
      break;
  return size;
}

/* ---- Reading ---- */

static uint64_t load_word(const pw_beam_bits *bits, uint64_t at, unsigned width, bool little) {
  const uint8_t *bytes = bits->store->bytes;
  at += bits->offset;
  if (!little || width <= 8) return pw_beam_bits_load(bytes, at, width);
  unsigned whole = width / 8 * 8;
  uint64_t word = __builtin_bswap64(pw_beam_bits_load(bytes, at, whole)) >> (64 - whole);
  return whole == width ? word
                        : pw_beam_bits_load(bytes, at + whole, width - whole) << whole | word;
}

static pw_term read_word(pw_beam *beam, const pw_beam_bits *bits, uint64_t at, unsigned width,
                         bool little) {
  if (!little) return pw_beam_bits_read(beam, bits, at, width);
  pw_term word = PW_NO_TERM;
  for (unsigned end = width; end;) {
    unsigned start = (end - 1) / 8 * 8;
    pw_term piece = pw_beam_bits_read(beam, bits, at + start, end - start);
    word = word ? pw_term_binary(beam->terms, PW_OP_CONCAT, word, piece) : piece;
    end = start;
  }
  return word;
}

static pw_beam_value load_bignum(pw_beam *beam, const pw_beam_bits *bits, uint64_t size,
                                 pw_beam_segment_format format) {
  mpz_ptr number = beam->scratch[0], range = beam->scratch[1];
  mp_size_t count = (mp_size_t)((size + 63) / 64);
  mp_limb_t *limbs = mpz_limbs_write(number, count);
  for (uint64_t low = 0; low < size; low += 64) {
    unsigned width = (unsigned)PW_MIN(size - low, 64);
    limbs[low / 64] =
        load_word(bits, place_of(size, low, width, format.little), width, format.little);
  }
  mpz_limbs_finish(number, count);
  if (format.is_signed && mpz_tstbit(number, size - 1)) {
    mpz_set_ui(range, 0);
    mpz_setbit(range, size);
    mpz_sub(number, number, range);
  }
  return pw_beam_number_result(beam, number);
}

/* An integer that is wider than any bit-vector is read as a sum of shifted pieces. */
static pw_beam_value read_symbolic(pw_beam *beam, const pw_beam_bits *bits, uint64_t size,
                                   pw_beam_segment_format format) {
  pw_beam_value number = PW_BEAM_NO_VALUE;
  for (uint64_t end = size; end;) {
    uint64_t low = (end - 1) / PW_MAX_WIDTH * PW_MAX_WIDTH;
    unsigned width = (unsigned)(end - low);
    pw_term word =
        read_word(beam, bits, place_of(size, low, width, format.little), width, format.little);
    if (!number && format.is_signed)
      word = pw_term_convert(beam->terms, PW_OP_SIGN_EXTEND, PW_SORT_INTEGER, word);
    pw_beam_value piece = pw_beam_number_from_term(beam, word);
    if (number) {
      pw_beam_charge(beam, PW_MAX_WIDTH / 8);
      piece =
          pw_beam_number_add(beam, pw_beam_number_bsl(beam, number, pw_beam_small(width)), piece);
    }
    number = piece;
    end = low;
  }
  return number;
}

pw_beam_value pw_beam_segment_read_integer(pw_beam *beam, const pw_beam_bits *bits, uint64_t size,
                                           pw_beam_segment_format format) {
  if (!size) return pw_beam_small(0);
  if (!pw_beam_bits_are_concrete(bits, 0, size)) return read_symbolic(beam, bits, size, format);
  if (size > 60) return load_bignum(beam, bits, size, format);
  uint64_t word = load_word(bits, 0, (unsigned)size, format.little);
  if (format.is_signed && word >> (size - 1)) word -= UINT64_C(1) << size;
  return pw_beam_small((int64_t)word);
}

/* A finite half-precision float, as a double. */
static pw_term widen_half(pw_terms *terms, pw_term half) {
  const uint64_t scale = (uint64_t)(1023 + 1008) << 52;
  /* With its fields put in a double's, it is 2^1008 times too small, even if it is subnormal. */
  pw_term word = pw_term_extract(terms, half, 15, 1);
  word = pw_term_binary(terms, PW_OP_CONCAT, word, pw_term_constant(terms, 6, 0));
  word = pw_term_binary(terms, PW_OP_CONCAT, word, pw_term_extract(terms, half, 0, 15));
  word = pw_term_binary(terms, PW_OP_CONCAT, word, pw_term_constant(terms, 42, 0));
  return pw_term_binary(terms, PW_OP_FLOAT_MULTIPLY,
                        pw_term_convert(terms, PW_OP_REINTERPRET, PW_SORT_DOUBLE, word),
                        pw_term_constant(terms, PW_SORT_DOUBLE, scale));
}

static pw_beam_value load_float(pw_beam *beam, uint64_t word, unsigned size) {
  uint32_t narrow = (uint32_t)word;
  float single = 0;
  double number = 0;
  memcpy(&single, &narrow, sizeof single);
  memcpy(&number, &word, sizeof number);
  if (size == 32) number = single;
  return isfinite(number) ? pw_beam_new_float(beam->heap, number) : PW_BEAM_NO_VALUE;
}

pw_beam_value pw_beam_segment_read_float(pw_beam *beam, const pw_beam_bits *bits, unsigned size,
                                         bool little) {
  if (size > 16 && pw_beam_bits_are_concrete(bits, 0, size))
    return load_float(beam, load_word(bits, 0, size, little), size);
  pw_terms *terms = beam->terms;
  pw_term word = read_word(beam, bits, 0, size, little);
  unsigned width = size == 16 ? 5 : size == 32 ? 8 : 11;
  pw_term exponent = pw_term_extract(terms, word, size - 1 - width, width);
  pw_term highest = pw_term_constant(terms, (pw_sort)width, UINT64_MAX);
  if (pw_beam_branch(beam, pw_term_binary(terms, PW_OP_EQUAL, exponent, highest)))
    return PW_BEAM_NO_VALUE;
  if (size == 16) return pw_beam_number_from_term(beam, widen_half(terms, word));
  word =
      pw_term_convert(terms, PW_OP_REINTERPRET, size == 32 ? PW_SORT_FLOAT : PW_SORT_DOUBLE, word);
  return pw_beam_number_from_term(beam,
                                  pw_term_convert(terms, PW_OP_FLOAT_RESIZE, PW_SORT_DOUBLE, word));
}

/* ---- Writing ---- */

static void store_word(pw_beam_writer *writer, uint64_t word, unsigned width, bool little) {
  if (little && width > 8) {
    unsigned whole = width / 8 * 8;
    pw_beam_writer_word(writer, __builtin_bswap64(word) >> (64 - whole), whole);
    if (whole < width) pw_beam_writer_word(writer, word >> whole, width - whole);
  } else {
    pw_beam_writer_word(writer, word, width);
  }
}

static void write_word(pw_beam_writer *writer, pw_term word, bool little) {
  pw_terms *terms = writer->beam->terms;
  unsigned width = pw_term_sort(terms, word), step = little ? 8 : width;
  for (unsigned low = 0; low < width; low += step)
    pw_beam_writer_term(writer, pw_term_extract(terms, word, low, PW_MIN(step, width - low)));
}

/* A limb of a concrete integer in two's complement. `first` is its lowest limb that is not 0. */
static uint64_t limb_of(mpz_srcptr number, uint64_t index, uint64_t first) {
  uint64_t limb = mpz_getlimbn(number, (mp_size_t)index);
  return mpz_sgn(number) >= 0 ? limb : index <= first ? -limb : ~limb;
}

static void store_integer(pw_beam_writer *writer, pw_beam_value integer, uint64_t size,
                          bool little) {
  pw_beam_number_view view;
  mpz_srcptr number = pw_beam_number_read(integer, &view);
  uint64_t count = (size + 63) / 64, first = mpz_scan1(number, 0) / 64;
  for (uint64_t i = 0; i < count; i++) {
    uint64_t index = little ? i : count - 1 - i;
    store_word(writer, limb_of(number, index, first), (unsigned)PW_MIN(size - 64 * index, 64),
               little);
  }
}

static void write_symbolic(pw_beam_writer *writer, pw_beam_value integer, uint64_t size,
                           bool little) {
  pw_beam *beam = writer->beam;
  uint64_t count = (size + PW_MAX_WIDTH - 1) / PW_MAX_WIDTH;
  for (uint64_t i = 0; i < count; i++) {
    uint64_t low = (little ? i : count - 1 - i) * PW_MAX_WIDTH;
    pw_beam_value piece =
        low ? pw_beam_number_bsr(beam, integer, pw_beam_small((int64_t)low)) : integer;
    pw_beam_charge(beam, 1);
    write_word(writer,
               pw_beam_number_low_bits(beam, piece, (unsigned)PW_MIN(size - low, PW_MAX_WIDTH)),
               little);
  }
}

void pw_beam_segment_write_integer(pw_beam_writer *writer, pw_beam_value integer, uint64_t size,
                                   bool little) {
  if (size > 64) {
    pw_beam_reserve(writer->beam, size / 8);
    pw_beam_charge(writer->beam, size / 64);
  }
  if (pw_beam_is_small(integer) && size <= 64)
    store_word(writer, (uint64_t)pw_beam_small_number(integer), (unsigned)size, little);
  else if (pw_beam_is_term(integer))
    write_symbolic(writer, integer, size, little);
  else
    store_integer(writer, integer, size, little);
}

static pw_term with_word(pw_terms *terms, pw_op op, pw_term word, uint64_t constant) {
  return pw_term_binary(terms, op, word, pw_term_constant(terms, 64, constant));
}

/* The bits of a double, rounded to those of a half-precision float. */
static pw_term narrow_to_half(pw_terms *terms, pw_term word) {
  const uint64_t least_normal = 0x3F10000000000000, too_large = 0x40EFFE0000000000;
  const uint64_t rebias_and_round = (UINT64_C(1) << 41) - 1 - (UINT64_C(1008) << 52);
  pw_term size = with_word(terms, PW_OP_AND, word, INT64_MAX);
  /* Adding 2^28 shifts a subnormal's digits to the bottom, and rounds them. */
  pw_term small = pw_term_binary(
      terms, PW_OP_FLOAT_ADD, pw_term_convert(terms, PW_OP_REINTERPRET, PW_SORT_DOUBLE, size),
      pw_term_constant(terms, PW_SORT_DOUBLE, UINT64_C(0x41B0000000000000)));
  small = pw_term_extract(terms, pw_term_convert(terms, PW_OP_REINTERPRET, 64, small), 0, 15);
  pw_term odd = pw_term_convert(terms, PW_OP_ZERO_EXTEND, 64, pw_term_extract(terms, size, 42, 1));
  pw_term normal =
      with_word(terms, PW_OP_ADD, pw_term_binary(terms, PW_OP_ADD, size, odd), rebias_and_round);
  pw_term half = pw_term_if(terms, with_word(terms, PW_OP_UNSIGNED_LESS, size, least_normal), small,
                            pw_term_extract(terms, normal, 42, 15));
  half = pw_term_if(terms, with_word(terms, PW_OP_UNSIGNED_LESS, size, too_large), half,
                    pw_term_constant(terms, 15, 0x7C00));
  return pw_term_binary(terms, PW_OP_CONCAT, pw_term_extract(terms, word, 63, 1), half);
}

void pw_beam_segment_write_float(pw_beam_writer *writer, pw_beam_value number, unsigned size,
                                 bool little) {
  pw_terms *terms = writer->beam->terms;
  pw_term word = pw_beam_number_term(writer->beam, number);
  if (size == 32) word = pw_term_convert(terms, PW_OP_FLOAT_RESIZE, PW_SORT_FLOAT, word);
  word = pw_term_convert(terms, PW_OP_REINTERPRET, size == 32 ? 32 : 64, word);
  if (size == 16) word = narrow_to_half(terms, word);
  if (pw_term_is_constant(terms, word))
    store_word(writer, pw_term_bits(terms, word), size, little);
  else
    write_word(writer, word, little);
}
