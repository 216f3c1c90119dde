/* Numbers and characters as the bits of a segment. No value is lazy, and any may be symbolic. */
#ifndef PW_LANG_BEAM_OPS_SEGMENT_NUMBERS_H
#define PW_LANG_BEAM_OPS_SEGMENT_NUMBERS_H

#include "lang/beam/bits/writer.h"
#include "lang/beam/machine/decision.h"
#include "lang/beam/ops/match.h"

/* pw_beam_bits_has, as part of a decision. */
static inline bool pw_beam_bits_has_within(pw_beam_decision decision, const pw_beam_bits *bits,
                                           int64_t size) {
  if (bits->size >= size) return true;
  pw_beam_decision_continue(decision);
  bool has = pw_beam_bits_has(decision.beam, bits, size);
  pw_beam_decision_close(decision);
  return has;
}

/* These read the first `size` bits of a view that is known to have them. */
pw_beam_value pw_beam_segment_read_integer(pw_beam *beam, const pw_beam_bits *bits, uint64_t size,
                                           pw_beam_segment_format format);
/* `size` is 16, 32 or 64. PW_BEAM_NO_VALUE for an infinity or a NaN. */
pw_beam_value pw_beam_segment_read_float(pw_beam *beam, const pw_beam_bits *bits, unsigned size,
                                         bool little);

/* Which of 0, 16, 32 and 64 bits, from `least` up, an integer number of units comes to; or more
 * than 64 if none. One decision. */
unsigned pw_beam_segment_float_size(pw_beam *beam, pw_beam_value units, uint32_t unit,
                                    unsigned least);

void pw_beam_segment_write_integer(pw_beam_writer *writer, pw_beam_value integer, uint64_t size,
                                   bool little);
void pw_beam_segment_write_float(pw_beam_writer *writer, pw_beam_value number, unsigned size,
                                 bool little);

/* The character at the start of a view, in one of the UTF types, and its size in bits; or
 * PW_BEAM_NO_VALUE. One decision. */
pw_beam_value pw_beam_segment_read_character(pw_beam *beam, const pw_beam_bits *bits,
                                             pw_beam_segment_format format, unsigned *size);
/* Writes nothing and returns false unless the integer is a character. One decision. */
bool pw_beam_segment_write_character(pw_beam_writer *writer, pw_beam_value integer,
                                     pw_beam_segment_format format);
/* The condition that an integer is a character: in Unicode's range, and no surrogate. */
pw_term pw_beam_is_character(pw_beam *beam, pw_beam_value integer);

/* Of concrete bits. */
bool pw_beam_bits_are_utf8(pw_beam_bits bits);

#define PW_BEAM_FORMAT_UTF8 ((pw_beam_segment_format){.type = PW_BEAM_SEGMENT_UTF8})

#endif
