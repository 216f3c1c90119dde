/* Concrete scalars of every sort, for folding constants and for the machine's general path.
 *
 * A scalar is held as its bits, sign-extended from its width, whatever its type: true is -1, and a
 * float is its IEEE pattern. Comparisons, signed or not, then need no width, and neither sign
 * extension nor a bit cast changes a value. */
#ifndef PW_LANG_C_BYTECODE_SCALAR_H
#define PW_LANG_C_BYTECODE_SCALAR_H

#include "term/term.h"

/* The sorts are those of terms, but with 1 for a Boolean, and this for x87's long double. */
enum { PW_C_SORT_EXTENDED = PW_SORT_DOUBLE + 1 };

typedef pw_signed_wide pw_c_scalar;

/* A comparison is the set of relations for which it holds. The numbering is that of LLVM's fcmp. */
enum { PW_C_EQUAL = 1, PW_C_GREATER = 2, PW_C_LESS = 4, PW_C_UNORDERED = 8, PW_C_SIGNED = 16 };

static inline unsigned pw_c_width(pw_sort sort) {
  if (!pw_sort_is_float(sort)) return sort;
  return sort == PW_SORT_FLOAT ? 32 : sort == PW_SORT_DOUBLE ? 64 : 80;
}

/* The bytes that a load or a store touches. */
static inline unsigned pw_c_size(pw_sort sort) { return (pw_c_width(sort) + 7) / 8; }
/* A wide scalar fills two registers. */
static inline bool pw_c_is_wide(pw_sort sort) { return pw_c_width(sort) > 64; }

/* The scalar whose low bits these are. */
static inline pw_c_scalar pw_c_wrap(pw_sort sort, pw_wide bits) {
  unsigned spare = 128 - pw_c_width(sort);
  return (pw_c_scalar)(bits << spare) >> spare;
}

static inline pw_wide pw_c_unsigned(pw_sort sort, pw_c_scalar value) {
  return (pw_wide)value & ~(pw_wide)0 >> (128 - pw_c_width(sort));
}

long double pw_c_to_real(pw_sort sort, pw_c_scalar value);
pw_c_scalar pw_c_from_real(pw_sort sort, long double real);

/* An arithmetic or bitwise operator of pw_term_binary, or one of its overflow tests. Overflow
 * wraps, a shift takes its count modulo the width as x86 does, and division by zero gives 0. */
pw_c_scalar pw_c_compute(pw_op op, pw_sort sort, pw_c_scalar left, pw_c_scalar right);
bool pw_c_compare(unsigned relations, pw_sort sort, pw_c_scalar left, pw_c_scalar right);
/* An operator of pw_term_convert, or PW_OP_FLOAT_NEGATE. */
pw_c_scalar pw_c_convert(pw_op op, pw_sort from, pw_sort to, pw_c_scalar value);

#endif
