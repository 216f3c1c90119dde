/* Between numbers and solver terms. No number here is lazy. */
#ifndef PW_LANG_BEAM_NUMBER_CONVERT_H
#define PW_LANG_BEAM_NUMBER_CONVERT_H

#include "lang/beam/code/bif.h"

/* A term of PW_SORT_INTEGER or PW_SORT_DOUBLE. */
pw_term pw_beam_number_term(pw_beam *beam, pw_beam_value number);
/* The inverse, which is concrete if the term is a constant. A bit-vector is read as unsigned. A
 * float must be finite. */
pw_beam_value pw_beam_number_from_term(pw_beam *beam, pw_term term);
/* The low `width` bits (1..128) of an integer, in two's complement. */
pw_term pw_beam_number_low_bits(pw_beam *beam, pw_beam_value integer, unsigned width);
/* The number, made concrete. Its other values are other paths. */
pw_beam_value pw_beam_number_concretize(pw_beam *beam, pw_beam_value number);

/* The number as a float, or PW_BEAM_NO_VALUE if it is too large. */
pw_beam_value pw_beam_number_as_float(pw_beam *beam, pw_beam_value number);

#endif
