/* Interval analysis of integer terms: what a term's shape says about its value, without the
 * solver.
 *
 * Solvers handle integers well and bit-vectors well, and a mixture badly. So an integer that was
 * read from bytes is kept packed, which means as the extension of a bit-vector, for as long as
 * its interval shows that no operation can wrap. */
#ifndef PW_LANG_BEAM_NUMBER_INTERVAL_H
#define PW_LANG_BEAM_NUMBER_INTERVAL_H

#include "term/term.h"

/* An end at plus or minus PW_BEAM_INTERVAL_INFINITY is no bound at all. */
enum { PW_BEAM_INTERVAL_BITS = 124 };
#define PW_BEAM_INTERVAL_INFINITY ((pw_signed_wide)1 << PW_BEAM_INTERVAL_BITS)

typedef struct pw_beam_interval {
  pw_signed_wide low, high;
} pw_beam_interval;

static inline bool pw_beam_interval_is_bounded(pw_beam_interval range) {
  return range.low > -PW_BEAM_INTERVAL_INFINITY && range.high < PW_BEAM_INTERVAL_INFINITY;
}

pw_beam_interval pw_beam_interval_of(const pw_terms *terms, pw_term integer);
/* The interval of an arithmetic or bitwise operator's result. */
pw_beam_interval pw_beam_interval_apply(pw_op op, pw_beam_interval a, pw_beam_interval b);
pw_beam_interval pw_beam_interval_union(pw_beam_interval a, pw_beam_interval b);
/* The bits that hold a bounded interval: with a sign bit only if it has negative values. */
unsigned pw_beam_interval_width(pw_beam_interval range);

/* Whether the integer is a constant or the extension of a bit-vector. */
bool pw_beam_is_packed(const pw_terms *terms, pw_term integer);
/* The integer that a bit-vector stands for, given that it lies in the interval. */
pw_term pw_beam_packed_from_bits(pw_terms *terms, pw_term bits, pw_beam_interval range);
/* An arithmetic or bitwise operator on two integers, carried out on bit-vectors. PW_NO_TERM if
 * there is no width that is sure to hold the result. A divisor is not 0. */
pw_term pw_beam_packed_compute(pw_terms *terms, pw_op op, pw_term a, pw_term b);

/* Operators on integers, which keep packed operands packed. They include comparisons. */
pw_term pw_beam_integer_binary(pw_terms *terms, pw_op op, pw_term a, pw_term b);

static inline pw_term pw_beam_integer_constant(pw_terms *terms, int64_t number) {
  return pw_term_constant(terms, PW_SORT_INTEGER, (uint64_t)number);
}

#endif
