/* Symbolic bitstrings whose values the test knows. */
#ifndef PW_TESTS_SUPPORT_LANG_BEAM_PINNED_BITS_H
#define PW_TESTS_SUPPORT_LANG_BEAM_PINNED_BITS_H

#include "base/random.h"
#include "support/lang/beam_pinned.h"

/* An input, of symbolic size, that has the value of a concrete bitstring. */
pw_beam_value pinned_input(pw_beam *beam, pw_beam_value bits);
/* The same value in a random form: concrete or not, aligned or not, whole or a concatenation. */
pw_beam_value pinned_bits(pw_beam *beam, pw_random *random, pw_beam_value bits);

#endif
