/* The operators on floats, applied to values.
 *
 * A double holds over twice a float's digits, so single-precision arithmetic that is done in
 * doubles and rounded again is exact. */
#ifndef PW_TERM_VALUE_FLOAT_H
#define PW_TERM_VALUE_FLOAT_H

#include "term/value.h"

/* A float becomes a bit-vector as in clang's code for x86-64. If it is at least `low`
 * and less than `limit`, the result is the low bits of its whole part; otherwise they are those of
 * `low`, the least number of `width` bits. At 128 bits real programs call a library, and libraries
 * differ. An unbounded integer gets 0 for NaN and the infinities. */
typedef struct pw_conversion {
  unsigned width;
  double low, limit;
} pw_conversion;

pw_conversion pw_value_conversion(const pw_node *node);

/* A function of libm that takes one argument. */
typedef struct pw_libm_function {
  double (*apply)(double);
  int slope;          /* 1 if the exact function rises, -1 if it falls, and 0 if it does both */
  double low, high;   /* its domain, outside which it gives NaN */
  double least, most; /* bounds on its results */
} pw_libm_function;

/* NULL for any other operator. */
const pw_libm_function *pw_libm_function_of(pw_op op);

/* pw_value_apply, for a node whose operands or result are floats. */
pw_value pw_value_apply_float(pw_terms *terms, const pw_node *node, const pw_value *operands);

#endif
