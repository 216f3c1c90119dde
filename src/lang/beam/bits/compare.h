/* Comparing bitstrings. No value is lazy. */
#ifndef PW_LANG_BEAM_BITS_COMPARE_H
#define PW_LANG_BEAM_BITS_COMPARE_H

#include "lang/beam/code/bif.h"
#include "lang/beam/value/bits.h"

/* The conditions a =:= b and a < b, which are PW_TRUE or PW_FALSE for concrete bitstrings. They ask
 * the path only what they must in order to build a term: a size, when both are symbolic or one is
 * that of a concatenation. */
pw_term pw_beam_bits_equal(pw_beam *beam, pw_beam_value a, pw_beam_value b);
pw_term pw_beam_bits_less(pw_beam *beam, pw_beam_value a, pw_beam_value b);
/* The condition that the first `size` bits, which both views have, are the same. */
pw_term pw_beam_bits_agree(pw_beam *beam, const pw_beam_bits *a, const pw_beam_bits *b,
                           uint64_t size);

#endif
