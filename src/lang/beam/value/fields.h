/* Numbers and characters as the bits of a segment. No value is lazy, and any may be symbolic. */
#ifndef PW_LANG_BEAM_VALUE_FIELDS_H
#define PW_LANG_BEAM_VALUE_FIELDS_H

#include "lang/beam/value/bits_writer.h"
#include "lang/beam/value/decision.h"
#include "lang/beam/value/segments.h"

/* pw_bits_has, as part of a decision. */
static inline bool pw_decision_has(pw_decision decision, const pw_bits *bits, int64_t size) {
  if (bits->size >= size) return true;
  pw_decision_continue(decision);
  bool has = pw_bits_has(decision.beam, bits, size);
  pw_decision_close(decision);
  return has;
}

/* These read the first `size` bits of a view that is known to have them. */
pw_value pw_field_read_integer(pw_beam *beam, const pw_bits *bits, uint64_t size,
                               pw_segment_format format);
/* `size` is 16, 32 or 64. PW_NO_VALUE for an infinity or a NaN. */
pw_value pw_field_read_float(pw_beam *beam, const pw_bits *bits, unsigned size, bool little);

/* Which of 0, 16, 32 and 64 bits, from `least` up, an integer number of units comes to; or more
 * than 64 if none. One decision. */
unsigned pw_field_float_size(pw_beam *beam, pw_value units, uint32_t unit, unsigned least);

void pw_field_write_integer(pw_writer *writer, pw_value integer, uint64_t size, bool little);
void pw_field_write_float(pw_writer *writer, pw_value number, unsigned size, bool little);

/* The character at the start of a view, in one of the UTF types, and its size in bits; or
 * PW_NO_VALUE. One decision. */
pw_value pw_field_read_character(pw_beam *beam, const pw_bits *bits, pw_segment_format format,
                                 unsigned *size);
/* Writes nothing and returns false unless the integer is a character. One decision. */
bool pw_field_write_character(pw_writer *writer, pw_value integer, pw_segment_format format);
/* The condition that an integer is a character: in Unicode's range, and no surrogate. */
pw_term pw_field_is_character(pw_beam *beam, pw_value integer);

/* Of concrete bits. */
bool pw_field_is_utf8(pw_bits bits);

#define PW_FORMAT_UTF8 ((pw_segment_format){.type = PW_SEGMENT_UTF8})

#endif
