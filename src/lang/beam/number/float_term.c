#include "lang/beam/number/float_term.h"

#include "lang/beam/number/interval.h"
#include "term/value_float.h"

#include <float.h>
#include <gmp.h>
#include <math.h>

pw_term pw_beam_float_constant(pw_terms *terms, double number) {
  return pw_value_term(terms, PW_SORT_DOUBLE, pw_value_from_real(PW_SORT_DOUBLE, number));
}

double pw_beam_float_number(const pw_terms *terms, pw_term constant) {
  return pw_value_real(PW_SORT_DOUBLE, pw_value_of(terms, constant));
}

double pw_beam_float_apply(pw_op op, double a, double b) {
  pw_node node = {.op = (uint8_t)op, .sort = PW_SORT_DOUBLE, .from = PW_SORT_DOUBLE};
  pw_value operands[] = {pw_value_from_real(node.from, a), pw_value_from_real(node.from, b)};
  return pw_value_real(node.sort, pw_value_apply_float(NULL, &node, operands));
}

double pw_beam_float_round_toward(const mpz_t integer, bool up) {
  int sign = mpz_sgn(integer);
  double inner = mpz_sizeinbase(integer, 2) > DBL_MAX_EXP ? sign * DBL_MAX : mpz_get_d(integer);
  if (up != (sign > 0) || mpz_cmp_d(integer, inner) == 0) return inner;
  return nextafter(inner, up ? INFINITY : -INFINITY);
}

double pw_beam_float_convert(const mpz_t integer) {
  double size = 0;
  for (size_t i = mpz_size(integer); i-- && isfinite(size);)
    size = ldexp(size, GMP_NUMB_BITS) + (double)mpz_getlimbn(integer, (mp_size_t)i);
  return mpz_sgn(integer) < 0 ? -size : size;
}

/* The least integer that rounds to infinity lies midway between DBL_MAX and the next power of 2. */
pw_term pw_beam_float_fits(pw_terms *terms, pw_term integer) {
  mpz_t limit;
  mpz_init_set_d(limit, DBL_MAX);
  mpz_setbit(limit, DBL_MAX_EXP - DBL_MANT_DIG - 1);
  pw_term below =
      pw_beam_integer_binary(terms, PW_OP_SIGNED_LESS, integer, pw_term_integer(terms, limit));
  mpz_neg(limit, limit);
  pw_term above =
      pw_beam_integer_binary(terms, PW_OP_SIGNED_LESS, pw_term_integer(terms, limit), integer);
  mpz_clear(limit);
  return pw_term_binary(terms, PW_OP_AND, below, above);
}

bool pw_beam_float_is_whole(const pw_terms *terms, pw_term term) {
  pw_term_view view = pw_term_open(terms, term);
  if (view.op == PW_OP_FLOAT_ADD && pw_term_is_constant(terms, view.operands[1]) &&
      pw_beam_float_number(terms, view.operands[1]) == 0)
    view = pw_term_open(terms, view.operands[0]);
  return (view.op >= PW_OP_FLOAT_FLOOR && view.op <= PW_OP_FLOAT_ROUND) ||
         view.op == PW_OP_SIGNED_TO_FLOAT || view.op == PW_OP_UNSIGNED_TO_FLOAT;
}

pw_term pw_beam_float_from_integer(pw_terms *terms, pw_term integer) {
  pw_term_view view = pw_term_open(terms, integer);
  if (view.op == PW_OP_ZERO_EXTEND)
    return pw_term_convert(terms, PW_OP_UNSIGNED_TO_FLOAT, PW_SORT_DOUBLE, view.operands[0]);
  /* Adding 0.0 only takes the sign off a zero. */
  if (view.op == PW_OP_FLOAT_TO_SIGNED && pw_beam_float_is_whole(terms, view.operands[0]))
    return pw_term_binary(terms, PW_OP_FLOAT_ADD, view.operands[0],
                          pw_beam_float_constant(terms, 0));
  if (view.op == PW_OP_SIGN_EXTEND) integer = view.operands[0];
  return pw_term_convert(terms, PW_OP_SIGNED_TO_FLOAT, PW_SORT_DOUBLE, integer);
}

pw_term pw_beam_float_absolute_or_zero(pw_terms *terms, pw_term term) {
  pw_term is_zero =
      pw_term_binary(terms, PW_OP_FLOAT_EQUAL, term, pw_beam_float_constant(terms, 0));
  return pw_term_if(terms, is_zero, term, pw_term_unary(terms, PW_OP_FLOAT_ABS, term));
}

pw_term pw_beam_float_ignore_zeros(const pw_terms *terms, pw_term term) {
  pw_term_view choice = pw_term_open(terms, term);
  if (choice.op != PW_OP_IF) return term;
  pw_term_view test = pw_term_open(terms, choice.operands[0]);
  pw_term_view otherwise = pw_term_open(terms, choice.operands[2]);
  bool is_absolute = otherwise.op == PW_OP_FLOAT_ABS &&
                     otherwise.operands[0] == choice.operands[1] && test.op == PW_OP_FLOAT_EQUAL &&
                     test.operands[0] == choice.operands[1] &&
                     pw_term_is_constant(terms, test.operands[1]) &&
                     pw_beam_float_number(terms, test.operands[1]) == 0;
  return is_absolute ? choice.operands[2] : term;
}
