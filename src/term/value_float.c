#include "term/value_float.h"

#include <float.h>
#include <math.h>

static double large_to_real(const pw_terms *terms, pw_sort to, pw_value value) {
  mpz_t number;
  mpz_init(number);
  pw_value_get_integer(terms, PW_SORT_INTEGER, value, number);
  double sign = mpz_sgn(number);
  mpz_abs(number, number);
  /* Keeps the top 62 bits, with a sticky bit for the rest, so that they round as the whole number
   * does. */
  size_t cut = mpz_sizeinbase(number, 2) - 62;
  bool inexact = mpz_scan1(number, 0) < cut;
  mpz_tdiv_q_2exp(number, number, cut);
  uint64_t top = mpz_get_ui(number) | inexact;
  mpz_clear(number);
  double rounded = to == PW_SORT_FLOAT ? (double)(float)top : (double)top;
  return sign * ldexp(rounded, cut > 2000 ? 2000 : (int)cut);
}

static double whole_to_real(const pw_terms *terms, const pw_node *node, pw_value value) {
  bool integer = node->from == PW_SORT_INTEGER;
  if (integer && value.high) return large_to_real(terms, node->sort, value);
  unsigned width = integer ? 64 : node->from ? node->from : 1;
  pw_wide bits = pw_value_wide(terms, value);
  bool negative = (integer || node->op == PW_OP_SIGNED_TO_FLOAT) && bits >> (width - 1);
  if (negative) bits = -bits & pw_wide_mask(width);
  double size = node->sort == PW_SORT_FLOAT ? (double)(float)bits : (double)bits;
  return negative ? -size : size;
}

pw_conversion pw_value_conversion(const pw_node *node) {
  bool is_unsigned = node->op == PW_OP_FLOAT_TO_UNSIGNED;
  unsigned width = node->sort + is_unsigned <= 32 ? 32 : node->sort <= 64 ? 64 : PW_MAX_WIDTH;
  double half = ldexp(1, (int)width - 1);
  return (pw_conversion){width, -half, is_unsigned && node->sort == width ? 2 * half : half};
}

static pw_value real_to_integer(pw_terms *terms, double real) {
  if (!isfinite(real)) return (pw_value){0};
  mpz_t number;
  mpz_init_set_d(number, real);
  pw_value value = pw_value_from_integer(terms, number);
  mpz_clear(number);
  return value;
}

static pw_value real_to_whole(pw_terms *terms, const pw_node *node, double real) {
  if (node->sort == PW_SORT_INTEGER) return real_to_integer(terms, real);
  pw_conversion conversion = pw_value_conversion(node);
  double whole = trunc(real);
  if (!(whole >= conversion.low && whole < conversion.limit)) whole = conversion.low;
  pw_wide size = (pw_wide)fabs(whole);
  return pw_value_from_wide(terms, node->sort, whole < 0 ? -size : size);
}

const pw_libm_function *pw_libm_function_of(pw_op op) {
#define ALL -INFINITY, INFINITY
#define ROW(name) [PW_OP_FLOAT_##name - PW_OP_FLOAT_EXP]
  static const pw_libm_function functions[] = {
      ROW(EXP) = {exp, 1, ALL, 0, INFINITY}, ROW(LOG) = {log, 1, 0, INFINITY, ALL},
      ROW(LOG2) = {log2, 1, 0, INFINITY, ALL}, ROW(LOG10) = {log10, 1, 0, INFINITY, ALL},
      ROW(ASIN) = {asin, 1, -1, 1, -M_PI_2, M_PI_2}, ROW(ATAN) = {atan, 1, ALL, -M_PI_2, M_PI_2},
      ROW(SINH) = {sinh, 1, ALL, ALL}, ROW(TANH) = {tanh, 1, ALL, -1, 1},
      ROW(ASINH) = {asinh, 1, ALL, ALL}, ROW(ACOSH) = {acosh, 1, 1, INFINITY, 0, INFINITY},
      ROW(ATANH) = {atanh, 1, -1, 1, ALL}, ROW(ERF) = {erf, 1, ALL, -1, 1},
      ROW(ACOS) = {acos, -1, -1, 1, 0, M_PI}, ROW(ERFC) = {erfc, -1, ALL, 0, 2},
      ROW(COSH) = {cosh, 0, ALL, 1, INFINITY}, ROW(SIN) = {sin, 0, -DBL_MAX, DBL_MAX, -1, 1},
      ROW(COS) = {cos, 0, -DBL_MAX, DBL_MAX, -1, 1},
      /* No double is nearer than 2^-61 to a pole. */
      ROW(TAN) = {tan, 0, -DBL_MAX, DBL_MAX, -0x1p62, 0x1p62}};
#undef ROW
#undef ALL
  return op >= PW_OP_FLOAT_EXP && op <= PW_OP_FLOAT_TAN ? &functions[op - PW_OP_FLOAT_EXP] : NULL;
}

static double calculate(pw_op op, double a, double b) {
  switch (op) {
  case PW_OP_FLOAT_NEGATE: return -a;
  case PW_OP_FLOAT_ABS: return fabs(a);
  case PW_OP_FLOAT_SQRT: return sqrt(a);
  case PW_OP_FLOAT_FLOOR: return floor(a);
  case PW_OP_FLOAT_CEILING: return ceil(a);
  case PW_OP_FLOAT_TRUNCATE: return trunc(a);
  case PW_OP_FLOAT_ROUND: return round(a);
  case PW_OP_FLOAT_ADD: return a + b;
  case PW_OP_FLOAT_SUBTRACT: return a - b;
  case PW_OP_FLOAT_MULTIPLY: return a * b;
  case PW_OP_FLOAT_DIVIDE: return a / b;
  case PW_OP_FLOAT_POW: return pow(a, b);
  case PW_OP_FLOAT_ATAN2: return atan2(a, b);
  case PW_OP_FLOAT_FMOD: return fmod(a, b);
  default: return pw_op_is_libm(op) ? pw_libm_function_of(op)->apply(a) : a;
  }
}

static bool compare(pw_op op, double a, double b) {
  switch (op) {
  case PW_OP_FLOAT_IS_NAN: return isnan(a);
  case PW_OP_FLOAT_EQUAL: return a == b;
  case PW_OP_FLOAT_LESS: return a < b;
  case PW_OP_FLOAT_AT_MOST: return a <= b;
  default: return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
  }
}

pw_value pw_value_apply_float(pw_terms *terms, const pw_node *node, const pw_value *operands) {
  if (!pw_sort_is_float(node->from)) {
    if (node->op == PW_OP_REINTERPRET) return operands[0];
    return pw_value_from_real(node->sort, whole_to_real(terms, node, operands[0]));
  }
  double a = pw_value_real(node->from, operands[0]);
  double b = pw_term_ops[node->op].arity > 1 ? pw_value_real(node->from, operands[1]) : 0;
  if (node->op == PW_OP_REINTERPRET) return pw_value_from_real(node->from, a);
  if (node->sort == PW_SORT_BOOL) return (pw_value){compare(node->op, a, b), PW_NO_TERM};
  if (!pw_sort_is_float(node->sort)) return real_to_whole(terms, node, a);
  return pw_value_from_real(node->sort, calculate(node->op, a, b));
}
