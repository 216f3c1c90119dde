/* Making values of views, and reading bits that a view is known to have. */
#ifndef PW_LANG_BEAM_BITS_VIEW_H
#define PW_LANG_BEAM_BITS_VIEW_H

#include "lang/beam/code/bif.h"
#include "lang/beam/value/bits.h"

/* The view as a value in the heap. */
pw_beam_value pw_beam_bits_value(pw_beam *beam, pw_beam_bits bits);

/* The byte at an index, as an integer that may be symbolic. */
pw_beam_value pw_beam_bits_byte(pw_beam *beam, const pw_beam_bits *bits, uint64_t index);
/* The whole bytes as a list, which fixes the size. */
pw_beam_value pw_beam_bits_list(pw_beam *beam, pw_beam_bits bits, pw_beam_value tail);
/* As pw_beam_bits_bytes, or NULL if the size or any byte is symbolic. */
const uint8_t *pw_beam_bits_concrete_bytes(pw_beam *beam, const pw_beam_bits *bits);

#endif
