#include "lang/c/bytecode/scalar.h"

#include <math.h>

typedef union pun {
  pw_wide bits;
  float single;
  double twice;
  long double extended;
} pun;

long double pw_c_to_real(pw_sort sort, pw_c_scalar value) {
  pun pun = {(pw_wide)value};
  return sort == PW_SORT_FLOAT ? pun.single : sort == PW_SORT_DOUBLE ? pun.twice : pun.extended;
}

pw_c_scalar pw_c_from_real(pw_sort sort, long double real) {
  pun pun = {0};
  if (sort == PW_SORT_FLOAT) pun.single = (float)real;
  if (sort == PW_SORT_DOUBLE) pun.twice = (double)real;
  if (sort == PW_C_SORT_EXTENDED) pun.extended = real;
  return pw_c_wrap(sort, pun.bits);
}

#define APPLY(op, left, right)                                                                     \
  ((op) == PW_OP_FLOAT_ADD        ? (left) + (right)                                               \
   : (op) == PW_OP_FLOAT_SUBTRACT ? (left) - (right)                                               \
   : (op) == PW_OP_FLOAT_MULTIPLY ? (left) * (right)                                               \
                                  : (left) / (right))

/* Each sort computes in its own precision: a wider one would round twice. */
static pw_c_scalar compute_real(pw_op op, pw_sort sort, pun left, pun right) {
  pun result = {0};
  if (sort == PW_SORT_FLOAT) result.single = APPLY(op, left.single, right.single);
  if (sort == PW_SORT_DOUBLE) result.twice = APPLY(op, left.twice, right.twice);
  if (sort == PW_C_SORT_EXTENDED) result.extended = APPLY(op, left.extended, right.extended);
  return pw_c_wrap(sort, result.bits);
}

static bool fits(pw_op op, pw_sort sort, pw_c_scalar left, pw_c_scalar right) {
  pw_c_scalar exact;
  bool overflows = op == PW_OP_ADD_FITS        ? __builtin_add_overflow(left, right, &exact)
                   : op == PW_OP_SUBTRACT_FITS ? __builtin_sub_overflow(left, right, &exact)
                                               : __builtin_mul_overflow(left, right, &exact);
  return !overflows && exact == pw_c_wrap(sort, (pw_wide)exact);
}

static pw_wide compute_integer(pw_op op, pw_sort sort, pw_c_scalar left, pw_c_scalar right) {
  pw_wide a = pw_c_unsigned(sort, left), b = pw_c_unsigned(sort, right);
  switch (op) {
  case PW_OP_ADD: return a + b;
  case PW_OP_SUBTRACT: return a - b;
  case PW_OP_MULTIPLY: return a * b;
  case PW_OP_SIGNED_DIVIDE: return right == 0 ? 0 : right == -1 ? -a : (pw_wide)(left / right);
  case PW_OP_SIGNED_REMAINDER: return right == 0 || right == -1 ? 0 : (pw_wide)(left % right);
  case PW_OP_UNSIGNED_DIVIDE: return b ? a / b : 0;
  case PW_OP_UNSIGNED_REMAINDER: return b ? a % b : 0;
  case PW_OP_AND: return a & b;
  case PW_OP_OR: return a | b;
  case PW_OP_XOR: return a ^ b;
  case PW_OP_SHIFT_LEFT: return a << (unsigned)b % sort;
  case PW_OP_SHIFT_RIGHT: return a >> (unsigned)b % sort;
  case PW_OP_SHIFT_RIGHT_SIGNED: return (pw_wide)(left >> (unsigned)b % sort);
  default: return fits(op, sort, left, right) ? ~(pw_wide)0 : 0;
  }
}

pw_c_scalar pw_c_compute(pw_op op, pw_sort sort, pw_c_scalar left, pw_c_scalar right) {
  if (pw_sort_is_float(sort))
    return compute_real(op, sort, (pun){(pw_wide)left}, (pun){(pw_wide)right});
  return pw_c_wrap(sort, compute_integer(op, sort, left, right));
}

bool pw_c_compare(unsigned relations, pw_sort sort, pw_c_scalar left, pw_c_scalar right) {
  if (pw_sort_is_float(sort)) {
    long double a = pw_c_to_real(sort, left), b = pw_c_to_real(sort, right);
    return relations & (a < b    ? PW_C_LESS
                        : a > b  ? PW_C_GREATER
                        : a == b ? PW_C_EQUAL
                                 : PW_C_UNORDERED);
  }
  bool less = relations & PW_C_SIGNED ? left < right : (pw_wide)left < (pw_wide)right;
  return relations & (left == right ? PW_C_EQUAL : less ? PW_C_LESS : PW_C_GREATER);
}

static pw_c_scalar integer_to_real(pw_sort to, bool negative, pw_wide magnitude) {
  long double real = to == PW_SORT_FLOAT    ? (float)magnitude
                     : to == PW_SORT_DOUBLE ? (double)magnitude
                                            : (long double)magnitude;
  return pw_c_from_real(to, negative ? -real : real);
}

/* What does not fit is undefined in C. Programs lean on x86's answers, so these are given: it
 * converts to a signed number of 32 or 64 bits (or 16, from a long double), and gives the least of
 * them on failure. */
static pw_c_scalar real_to_integer(pw_sort to, bool is_signed, pw_sort from, pw_c_scalar value) {
  long double real = pw_c_to_real(from, value);
  if (!is_signed && real >= 0 && real < ldexpl(1, to)) return pw_c_wrap(to, (pw_wide)real);
  int needed = is_signed ? to : to + 1;
  int through = needed <= 32 ? 32 : to <= 64 ? 64 : 128;
  if (from == PW_C_SORT_EXTENDED && needed <= 16) through = 16;
  long double whole = truncl(real), limit = ldexpl(1, through - 1);
  if (whole >= -limit && whole < limit) return pw_c_wrap(to, (pw_wide)(pw_c_scalar)whole);
  return pw_c_wrap(to, (pw_wide)1 << (through - 1));
}

pw_c_scalar pw_c_convert(pw_op op, pw_sort from, pw_sort to, pw_c_scalar value) {
  pw_wide bits = (pw_wide)value;
  switch (op) {
  case PW_OP_ZERO_EXTEND: return pw_c_wrap(to, pw_c_unsigned(from, value));
  case PW_OP_SIGNED_TO_FLOAT: return integer_to_real(to, value < 0, value < 0 ? -bits : bits);
  case PW_OP_UNSIGNED_TO_FLOAT: return integer_to_real(to, false, pw_c_unsigned(from, value));
  case PW_OP_FLOAT_TO_SIGNED: return real_to_integer(to, true, from, value);
  case PW_OP_FLOAT_TO_UNSIGNED: return real_to_integer(to, false, from, value);
  case PW_OP_FLOAT_RESIZE: return pw_c_from_real(to, pw_c_to_real(from, value));
  case PW_OP_FLOAT_NEGATE: return pw_c_wrap(to, bits ^ (pw_wide)1 << (pw_c_width(to) - 1));
  default: return pw_c_wrap(to, bits);
  }
}
