/* Floats as solver terms, and their conversions from integers. Every float term that a value
 * holds is finite. */
#ifndef PW_LANG_BEAM_NUMBER_FLOAT_TERM_H
#define PW_LANG_BEAM_NUMBER_FLOAT_TERM_H

#include "term/node.h"

#include <gmp.h>

pw_term pw_beam_float_constant(pw_terms *terms, double number);
double pw_beam_float_number(const pw_terms *terms, pw_term constant);
/* An operator from floats to a float. A unary one ignores `b`. */
double pw_beam_float_apply(pw_op op, double a, double b);
/* What the real VM makes of an integer, which may be infinite. That rounds at each limb, so it is
 * not always the nearest double, as a term's value is. */
double pw_beam_float_convert(const mpz_t integer);
/* The nearest double at or above the integer, or with `up` false, at or below it. */
double pw_beam_float_round_toward(const mpz_t integer, bool up);

/* The condition that an integer term is not too large to become a float. */
pw_term pw_beam_float_fits(pw_terms *terms, pw_term integer);
/* Such a term as a float. */
pw_term pw_beam_float_from_integer(pw_terms *terms, pw_term integer);
/* Whether the shape of a float term shows that it has no fraction. */
bool pw_beam_float_is_whole(const pw_terms *terms, pw_term term);
/* The absolute value, except that -0.0 keeps its sign. */
pw_term pw_beam_float_absolute_or_zero(pw_terms *terms, pw_term term);
/* The plain absolute value if the term is such a one, which is equal to it; else the term. */
pw_term pw_beam_float_ignore_zeros(const pw_terms *terms, pw_term term);

#endif
