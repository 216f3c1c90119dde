/* UTF-8, UTF-16 and UTF-32 segments. No value is lazy, and any may be symbolic. */
#ifndef PW_LANG_BEAM_OPS_SEGMENT_CHARACTERS_H
#define PW_LANG_BEAM_OPS_SEGMENT_CHARACTERS_H

#include "lang/beam/bits/writer.h"
#include "lang/beam/code/segment.h"

#define PW_BEAM_FORMAT_UTF8 ((pw_beam_segment_format){.type = PW_BEAM_SEGMENT_UTF8})

/* The character at the start of a view, in one of the UTF types, and its size in bits; or
 * PW_BEAM_NO_VALUE. One decision. */
pw_beam_value pw_beam_segment_read_character(pw_beam *beam, const pw_beam_bits *bits,
                                             pw_beam_segment_format format, unsigned *size);
/* Writes nothing and returns false unless the integer is a character. One decision. */
bool pw_beam_segment_write_character(pw_beam_writer *writer, pw_beam_value integer,
                                     pw_beam_segment_format format);
/* The condition that an integer is a character: in Unicode's range, and no surrogate. */
pw_term pw_beam_is_character(pw_beam *beam, pw_beam_value integer);

#endif
