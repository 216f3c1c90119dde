/* Integer and float segments. No value is lazy, and any may be symbolic. A little-endian segment
 * has its whole bytes first, and then its top bits. */
#ifndef PW_LANG_BEAM_OPS_SEGMENT_NUMBERS_H
#define PW_LANG_BEAM_OPS_SEGMENT_NUMBERS_H

#include "lang/beam/bits/writer.h"
#include "lang/beam/code/segment.h"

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

#endif
