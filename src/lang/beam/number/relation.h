/* Comparisons of numbers as conditions. No number here is lazy. Against a constant, an integer
 * is never turned into a float. */
#ifndef PW_LANG_BEAM_NUMBER_RELATION_H
#define PW_LANG_BEAM_NUMBER_RELATION_H

#include "lang/beam/code/bif.h"

/* The release of OTP from which 0.0 and -0.0 are not exactly equal. */
enum { PW_BEAM_FIRST_WITH_TWO_ZEROS = 27 };

/* The conditions a < b and a == b. */
pw_term pw_beam_number_less(pw_beam *beam, pw_beam_value a, pw_beam_value b);
pw_term pw_beam_number_equal(pw_beam *beam, pw_beam_value a, pw_beam_value b);
/* The condition that an integer is in low..high. */
pw_term pw_beam_number_within(pw_beam *beam, pw_beam_value integer, int64_t low, int64_t high);

/* For numbers of one kind: whether they may be 0.0 and -0.0, and the release tells those apart. */
bool pw_beam_compare_signs_matter(const pw_beam *beam, pw_beam_value a, pw_beam_value b);

#endif
