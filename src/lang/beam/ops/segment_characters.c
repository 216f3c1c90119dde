#include "lang/beam/ops/segment_characters.h"

#include "base/utf8.h"
#include "lang/beam/bits/size.h"
#include "lang/beam/bits/store.h"
#include "lang/beam/bits/valid_text.h"
#include "lang/beam/bits/view.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/ops/segment_numbers.h"

enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00 };
enum { LAST_SURROGATE = 0xDFFF, FIRST_PAIR = 0x10000 };

pw_term pw_beam_is_character(pw_beam *beam, pw_beam_value integer) {
  pw_term in_range = pw_beam_number_within(beam, integer, 0, PW_UTF8_LAST_CODE);
  pw_term surrogate = pw_beam_number_within(beam, integer, HIGH_SURROGATE, LAST_SURROGATE);
  if (surrogate == PW_FALSE) return in_range;
  return pw_term_if(beam->terms, surrogate, PW_FALSE, in_range);
}

static pw_term concatenate(pw_terms *terms, pw_term high, pw_term low) {
  return pw_term_binary(terms, PW_OP_CONCAT, high, low);
}

/* ---- Reading ---- */

/* The first bytes of the sequences of 2, 3 and 4. After the first and the last of them the second
 * byte's range is narrower, as it is after 0xED, which starts the surrogates. */
typedef struct lead_bytes {
  uint8_t first, last, least_second, most_second;
} lead_bytes;
static const lead_bytes leads[] = {
    {0xC2, 0xDF, 0x80, 0xBF}, {0xE0, 0xEF, 0xA0, 0xBF}, {0xF0, 0xF4, 0x90, 0x8F}};

/* The condition that the first `count` bytes are one character. */
static pw_term is_sequence(pw_beam *beam, const pw_beam_bits *bits, unsigned count) {
  pw_terms *terms = beam->terms;
  const lead_bytes *lead = &leads[count - 2];
  pw_beam_value first = pw_beam_bits_byte(beam, bits, 0), second = pw_beam_bits_byte(beam, bits, 1);
  pw_term valid = pw_beam_number_within(beam, first, lead->first, lead->last);
  for (unsigned i = 1; i < count; i++)
    valid =
        pw_term_binary(terms, PW_OP_AND, valid,
                       pw_beam_number_within(beam, pw_beam_bits_byte(beam, bits, i), 0x80, 0xBF));
  if (count == 2) return valid;
  const int64_t narrow[2][3] = {
      {lead->first, lead->least_second, 0xFF},
      {count == 3 ? 0xED : lead->last, 0, count == 3 ? 0x9F : lead->most_second}};
  for (unsigned i = 0; i < 2; i++) {
    pw_term applies = pw_beam_number_within(beam, first, narrow[i][0], narrow[i][0]);
    pw_term fits = pw_beam_number_within(beam, second, narrow[i][1], narrow[i][2]);
    valid = pw_term_binary(terms, PW_OP_AND, valid, pw_term_if(terms, applies, fits, PW_TRUE));
  }
  return valid;
}

static pw_beam_value read_utf8(pw_beam_decision decision, const pw_beam_bits *bits,
                               unsigned *size) {
  pw_beam *beam = decision.beam;
  *size = 8;
  if (!pw_beam_bits_has_within(decision, bits, 8)) return PW_BEAM_NO_VALUE;
  pw_beam_value first = pw_beam_bits_byte(beam, bits, 0);
  if (pw_beam_decision_branch(decision, pw_beam_number_within(beam, first, 0, 0x7F))) return first;
  if (!bits->extra && pw_beam_bits_are_concrete(bits, 0, (uint64_t)PW_MIN(bits->size, 32)))
    return pw_beam_bits_load_utf8(bits, size);
  for (unsigned count = 2; count <= 4; count++) {
    *size = 8 * count;
    if (!pw_beam_bits_has_within(decision, bits, *size)) break;
    if (!pw_beam_decision_branch(decision, is_sequence(beam, bits, count))) continue;
    pw_term code = pw_beam_bits_read(beam, bits, count + 1, 7 - count);
    for (uint64_t i = 1; i < count; i++)
      code = concatenate(beam->terms, code, pw_beam_bits_read(beam, bits, 8 * i + 2, 6));
    return pw_beam_number_from_term(beam, code);
  }
  return PW_BEAM_NO_VALUE;
}

static pw_beam_value read_utf16(pw_beam_decision decision, const pw_beam_bits *bits,
                                pw_beam_segment_format format, unsigned *size) {
  pw_beam *beam = decision.beam;
  *size = 16;
  if (!pw_beam_bits_has_within(decision, bits, 16)) return PW_BEAM_NO_VALUE;
  pw_beam_value high = pw_beam_segment_read_integer(beam, bits, 16, format);
  if (pw_beam_decision_branch(decision, pw_beam_is_character(beam, high))) return high;
  *size = 32;
  if (!pw_beam_bits_has_within(decision, bits, 32)) return PW_BEAM_NO_VALUE;
  pw_beam_bits rest = pw_beam_bits_after(bits, 16);
  pw_beam_value low = pw_beam_segment_read_integer(beam, &rest, 16, format);
  pw_term paired = pw_term_binary(beam->terms, PW_OP_AND,
                                  pw_beam_number_within(beam, high, 0, LOW_SURROGATE - 1),
                                  pw_beam_number_within(beam, low, LOW_SURROGATE, LAST_SURROGATE));
  if (!pw_beam_decision_branch(decision, paired)) return PW_BEAM_NO_VALUE;
  pw_term code = concatenate(beam->terms, pw_beam_number_low_bits(beam, high, 10),
                             pw_beam_number_low_bits(beam, low, 10));
  return pw_beam_number_add(beam, pw_beam_number_from_term(beam, code), pw_beam_small(FIRST_PAIR));
}

static pw_beam_value read_utf32(pw_beam_decision decision, const pw_beam_bits *bits,
                                pw_beam_segment_format format, unsigned *size) {
  *size = 32;
  if (!pw_beam_bits_has_within(decision, bits, 32)) return PW_BEAM_NO_VALUE;
  pw_beam_value code = pw_beam_segment_read_integer(decision.beam, bits, 32, format);
  return pw_beam_decision_branch(decision, pw_beam_is_character(decision.beam, code))
             ? code
             : PW_BEAM_NO_VALUE;
}

pw_beam_value pw_beam_segment_read_character(pw_beam *beam, const pw_beam_bits *bits,
                                             pw_beam_segment_format format, unsigned *size) {
  pw_beam_decision decision = pw_beam_decision_open(beam);
  format.is_signed = false;
  beam->reads_text |= format.type == PW_BEAM_SEGMENT_UTF8;
  pw_beam_value code = format.type == PW_BEAM_SEGMENT_UTF8 ? read_utf8(decision, bits, size)
                       : format.type == PW_BEAM_SEGMENT_UTF16
                           ? read_utf16(decision, bits, format, size)
                           : read_utf32(decision, bits, format, size);
  pw_beam_decision_close(decision);
  if (format.type == PW_BEAM_SEGMENT_UTF8 && bits->store->text_size &&
      pw_beam_bits_has(beam, bits, 8))
    pw_beam_valid_text_note(beam, bits, code ? *size : 0);
  return code;
}

/* ---- Writing ---- */

/* A byte that has `width` bits of the code, from bit `low`, below a marker. */
static void write_marked(pw_beam_writer *writer, pw_beam_value code, unsigned low, unsigned width,
                         unsigned marker) {
  if (pw_beam_is_small(code)) {
    uint64_t digits = (uint64_t)pw_beam_small_number(code) >> low & ((1U << width) - 1);
    pw_beam_writer_word(writer, marker | digits, 8);
    return;
  }
  pw_terms *terms = writer->beam->terms;
  pw_term digits =
      pw_term_extract(terms, pw_beam_number_low_bits(writer->beam, code, 21), low, width);
  pw_term top = pw_term_constant(terms, (pw_sort)(8 - width), marker >> width);
  pw_beam_writer_term(writer, concatenate(terms, top, digits));
}

static bool is_below(pw_beam_decision decision, pw_beam_value code, int64_t bound) {
  return pw_beam_decision_branch(decision,
                                 pw_beam_number_less(decision.beam, code, pw_beam_small(bound)));
}

/* For a character that is not ASCII. */
static void write_utf8(pw_beam_writer *writer, pw_beam_decision decision, pw_beam_value code) {
  unsigned more = is_below(decision, code, 0x800)        ? 1
                  : is_below(decision, code, FIRST_PAIR) ? 2
                                                         : 3;
  write_marked(writer, code, 6 * more, 6 - more, 0xFF80U >> more & 0xFF);
  while (more--) write_marked(writer, code, 6 * more, 6, 0x80);
}

static void write_pair(pw_beam_writer *writer, pw_beam_value code, bool little) {
  pw_beam *beam = writer->beam;
  pw_terms *terms = beam->terms;
  pw_term digits = pw_beam_number_low_bits(
      beam, pw_beam_number_subtract(beam, code, pw_beam_small(FIRST_PAIR)), 20);
  for (unsigned i = 0; i < 2; i++) {
    pw_term unit = concatenate(terms, pw_term_constant(terms, 6, (HIGH_SURROGATE >> 10) + i),
                               pw_term_extract(terms, digits, i ? 0 : 10, 10));
    pw_beam_segment_write_integer(writer, pw_beam_number_from_term(beam, unit), 16, little);
  }
}

bool pw_beam_segment_write_character(pw_beam_writer *writer, pw_beam_value integer,
                                     pw_beam_segment_format format) {
  pw_beam *beam = writer->beam;
  beam->reads_text = true;
  pw_beam_decision decision = pw_beam_decision_open(beam);
  if (format.type == PW_BEAM_SEGMENT_UTF8 &&
      pw_beam_decision_branch(decision, pw_beam_number_within(beam, integer, 0, 0x7F)))
    pw_beam_writer_byte(writer, integer);
  else if (!pw_beam_decision_branch(decision, pw_beam_is_character(beam, integer)))
    return false;
  else if (format.type == PW_BEAM_SEGMENT_UTF8)
    write_utf8(writer, decision, integer);
  else if (format.type == PW_BEAM_SEGMENT_UTF32)
    pw_beam_segment_write_integer(writer, integer, 32, format.little);
  else if (is_below(decision, integer, FIRST_PAIR))
    pw_beam_segment_write_integer(writer, integer, 16, format.little);
  else
    write_pair(writer, integer, format.little);
  return true;
}
