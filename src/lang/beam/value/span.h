/* What the shape of an integer term says about its value, without asking the solver.
 *
 * Solvers handle integers well and bit-vectors well, and a mixture badly. So an integer that was
 * read from bytes is kept packed, as the extension of a bit-vector, for as long as its span shows
 * that no operation can wrap. */
#ifndef PW_LANG_BEAM_VALUE_SPAN_H
#define PW_LANG_BEAM_VALUE_SPAN_H

#include "term/term.h"

/* An end that reaches PW_SPAN_ENDLESS, or its negation, is no bound at all. */
enum { PW_SPAN_BITS = 124 };
#define PW_SPAN_ENDLESS ((pw_signed_wide)1 << PW_SPAN_BITS)

typedef struct pw_span {
  pw_signed_wide low, high;
} pw_span;

static inline bool pw_span_is_bounded(pw_span span) {
  return span.low > -PW_SPAN_ENDLESS && span.high < PW_SPAN_ENDLESS;
}

pw_span pw_span_of(const pw_terms *terms, pw_term integer);
/* The span of an arithmetic or bitwise operator's result. */
pw_span pw_span_apply(pw_op op, pw_span a, pw_span b);
pw_span pw_span_union(pw_span a, pw_span b);
/* The bits that hold a bounded span: with a sign bit only if it has negative values. */
unsigned pw_span_width(pw_span span);

/* Whether the integer is a constant or the extension of a bit-vector. */
bool pw_span_is_packed(const pw_terms *terms, pw_term integer);
/* The integer that a bit-vector stands for, given that it lies in the span. */
pw_term pw_span_unpack(pw_terms *terms, pw_term bits, pw_span span);
/* An arithmetic or bitwise operator on two integers, carried out on bit-vectors. PW_NO_TERM if
 * there is no width that is sure to hold the result. A divisor is not 0. */
pw_term pw_span_compute(pw_terms *terms, pw_op op, pw_term a, pw_term b);

/* Operators on integers, which keep packed operands packed. They include comparisons. */
pw_term pw_span_binary(pw_terms *terms, pw_op op, pw_term a, pw_term b);

static inline pw_term pw_span_constant(pw_terms *terms, int64_t number) {
  return pw_term_constant(terms, PW_SORT_INTEGER, (uint64_t)number);
}

#endif
