/* Conversions and the arithmetic operators. */
#include "lang/beam/number/number.h"

#include "lang/beam/lazy/force.h"
#include "lang/beam/machine/decision.h"
#include "lang/beam/number/float_term.h"
#include "lang/beam/number/interval.h"

#include <math.h>

/* ---- Between values and terms ---- */

pw_term pw_beam_number_term(pw_beam *beam, pw_beam_value number) {
  if (pw_beam_is_term(number)) return pw_beam_as_term(number);
  if (pw_beam_is_small(number))
    return pw_beam_integer_constant(beam->terms, pw_beam_small_number(number));
  if (pw_beam_number_is_float(number))
    return pw_beam_float_constant(beam->terms, pw_beam_number_double(number));
  pw_beam_number_view view;
  return pw_term_integer(beam->terms, pw_beam_number_read(number, &view));
}

pw_beam_value pw_beam_number_from_term(pw_beam *beam, pw_term term) {
  pw_terms *terms = beam->terms;
  if (pw_term_sort(terms, term) == PW_SORT_DOUBLE)
    return pw_term_is_constant(terms, term)
               ? pw_beam_new_float(beam->heap, pw_beam_float_number(terms, term))
               : (pw_beam_value)term << 3 | PW_BEAM_TAG_FLOAT_TERM;
  term = pw_term_convert(terms, PW_OP_ZERO_EXTEND, PW_SORT_INTEGER, term);
  if (!pw_term_is_constant(terms, term)) return (pw_beam_value)term << 3 | PW_BEAM_TAG_INTEGER_TERM;
  pw_term_get_integer(terms, term, beam->scratch[0]);
  return pw_beam_new_bignum(beam->heap, beam->scratch[0]);
}

/* Whether the integer is packed, or a multiple of one that is. */
static bool has_cheap_bits(const pw_terms *terms, pw_term integer) {
  pw_term_view view = pw_term_open(terms, integer);
  bool is_multiple = view.op == PW_OP_MULTIPLY && pw_term_is_constant(terms, view.operands[1]);
  return pw_beam_is_packed(terms, is_multiple ? view.operands[0] : integer);
}

/* Each integer that becomes bits costs the solver much, so `n`, `n - 1` and `n rem 256` share one.
 */
static pw_term low_bits(pw_terms *terms, pw_term integer, unsigned width, unsigned depth) {
  pw_term_view view = pw_term_open(terms, integer);
  if (depth && view.op == PW_OP_SIGNED_REMAINDER && pw_term_is_constant(terms, view.operands[1]) &&
      pw_term_extract(terms, view.operands[1], 0, width) == pw_term_constant(terms, width, 0))
    return low_bits(terms, view.operands[0], width, depth - 1);
  bool is_sum = view.op == PW_OP_ADD || view.op == PW_OP_SUBTRACT;
  bool is_binary = is_sum ? has_cheap_bits(terms, view.operands[1])
                          : view.op == PW_OP_MULTIPLY && has_cheap_bits(terms, integer);
  if (!depth || (!is_binary && view.op != PW_OP_NEGATE))
    return pw_term_extract(terms, integer, 0, width);
  for (unsigned i = 0; i <= is_binary; i++)
    view.operands[i] = low_bits(terms, view.operands[i], width, depth - 1);
  return pw_term_rebuild(terms, &view);
}

pw_term pw_beam_number_low_bits(pw_beam *beam, pw_beam_value integer, unsigned width) {
  enum { MAX_DEPTH = 8 };
  return low_bits(beam->terms, pw_beam_number_term(beam, integer), width, MAX_DEPTH);
}

pw_beam_value pw_beam_number_concretize(pw_beam *beam, pw_beam_value number) {
  if (!pw_beam_is_term(number)) return number;
  return pw_beam_number_from_term(beam, pw_beam_concretize(beam, pw_beam_as_term(number)));
}

pw_term pw_beam_number_within(pw_beam *beam, pw_beam_value integer, int64_t low, int64_t high) {
  if (pw_beam_is_small(integer))
    return pw_term_bool(pw_beam_small_number(integer) >= low &&
                        pw_beam_small_number(integer) <= high);
  if (low > high) return PW_FALSE;
  pw_beam_value least = pw_beam_new_integer(beam->heap, low);
  if (low == high) return pw_beam_number_equal(beam, integer, least);
  pw_terms *terms = beam->terms;
  pw_term below = pw_beam_number_less(beam, integer, least);
  pw_term above = pw_beam_number_less(beam, pw_beam_new_integer(beam->heap, high), integer);
  return pw_term_binary(terms, PW_OP_AND, pw_term_not(terms, below), pw_term_not(terms, above));
}

bool pw_beam_number_pick(pw_beam *beam, pw_beam_value value, int64_t low, int64_t high,
                         int64_t *number) {
  if (pw_beam_is_small(value)) {
    *number = pw_beam_small_number(value);
    return *number >= low && *number <= high;
  }
  pw_beam_decision decision = pw_beam_decision_open(beam);
  if (!pw_beam_is(beam, value, PW_BEAM_KINDS(INTEGER))) return false;
  value = pw_beam_force(beam, value);
  if (!pw_beam_decision_branch(decision, pw_beam_number_within(beam, value, low, high)))
    return false;
  pw_beam_decision_continue(decision);
  *number = low == high ? low : pw_beam_small_number(pw_beam_number_concretize(beam, value));
  pw_beam_decision_close(decision);
  return true;
}

/* ---- What the operators share ---- */

void pw_beam_number_badarith(pw_beam *beam) { pw_beam_error(beam, PW_BEAM_ATOM(beam, "badarith")); }

void pw_beam_number_operands(pw_beam *beam, pw_beam_kinds kinds, pw_beam_value *a,
                             pw_beam_value *b) {
  if (!pw_beam_is(beam, *a, kinds) || !pw_beam_is(beam, *b, kinds)) pw_beam_number_badarith(beam);
  *a = pw_beam_force(beam, *a);
  *b = pw_beam_force(beam, *b);
}

void pw_beam_number_limit(pw_beam *beam, uint64_t bits) {
  if (bits > PW_BEAM_MAX_INTEGER_BITS) pw_beam_error(beam, PW_BEAM_ATOM(beam, "system_limit"));
}

pw_beam_value pw_beam_number_result(pw_beam *beam, const mpz_t number) {
  pw_beam_number_limit(beam, mpz_size(number) * GMP_NUMB_BITS);
  if (mpz_size(number) > 2) pw_beam_charge(beam, mpz_size(number) / 2);
  return pw_beam_new_bignum(beam->heap, number);
}

/* ---- Floats ---- */

static double integer_to_double(pw_beam_value integer) {
  if (pw_beam_is_small(integer)) return (double)pw_beam_small_number(integer);
  pw_beam_number_view view;
  return pw_beam_float_convert(pw_beam_number_read(integer, &view));
}

static bool fits_float(pw_beam *beam, pw_term integer) {
  if (pw_beam_is_packed(beam->terms, integer)) return true;
  if (beam->seeks_float_overflow)
    return pw_beam_branch(beam, pw_beam_float_fits(beam->terms, integer));
  pw_beam_rely_on(beam, PW_BEAM_ASSUME_NO_FLOAT_OVERFLOW);
  return true;
}

pw_beam_value pw_beam_number_try_float(pw_beam *beam, pw_beam_value a) {
  if (!pw_beam_is(beam, a, PW_BEAM_KINDS_NUMBER)) return PW_BEAM_NO_VALUE;
  a = pw_beam_force(beam, a);
  if (pw_beam_number_is_float(a)) return a;
  if (pw_beam_is_term(a)) {
    if (!fits_float(beam, pw_beam_as_term(a))) return PW_BEAM_NO_VALUE;
    return pw_beam_number_from_term(beam,
                                    pw_beam_float_from_integer(beam->terms, pw_beam_as_term(a)));
  }
  double number = integer_to_double(a);
  return isfinite(number) ? pw_beam_new_float(beam->heap, number) : PW_BEAM_NO_VALUE;
}

pw_beam_value pw_beam_number_to_float(pw_beam *beam, pw_beam_value a) {
  pw_beam_value converted = pw_beam_number_try_float(beam, a);
  if (!converted) pw_beam_number_badarith(beam);
  return converted;
}

pw_beam_value pw_beam_number_finite(pw_beam *beam, double number) {
  if (!isfinite(number)) pw_beam_number_badarith(beam);
  return pw_beam_new_float(beam->heap, number);
}

pw_beam_value pw_beam_number_float_step(pw_beam *beam, pw_op op, pw_beam_value number) {
  if (pw_beam_is_term(number))
    return pw_beam_number_from_term(beam, pw_term_unary(beam->terms, op, pw_beam_as_term(number)));
  return pw_beam_new_float(beam->heap, pw_beam_float_apply(op, pw_beam_number_double(number), 0));
}

static pw_beam_value on_floats(pw_beam *beam, pw_op op, pw_beam_value a, pw_beam_value b) {
  a = pw_beam_number_to_float(beam, a);
  b = pw_beam_number_to_float(beam, b);
  if (!pw_beam_is_term(a) && !pw_beam_is_term(b))
    return pw_beam_number_finite(
        beam, pw_beam_float_apply(op, pw_beam_number_double(a), pw_beam_number_double(b)));
  pw_beam_decision decision = pw_beam_decision_open(beam);
  if (op == PW_OP_FLOAT_DIVIDE &&
      pw_beam_decision_branch(decision, pw_beam_number_equal(beam, b, pw_beam_small(0))))
    pw_beam_number_badarith(beam);
  pw_term left = pw_beam_number_term(beam, a);
  pw_term result = pw_term_binary(beam->terms, op, left, pw_beam_number_term(beam, b));
  if (!pw_beam_decision_branch(
          decision, pw_beam_float_is_finite(beam->terms, result, !beam->seeks_float_overflow)))
    pw_beam_number_badarith(beam);
  return pw_beam_number_from_term(beam, result);
}

/* ---- Operators ---- */

static pw_beam_value on_integers(pw_beam *beam, pw_op op, pw_beam_value a, pw_beam_value b) {
  if (pw_beam_is_term(a) || pw_beam_is_term(b)) {
    pw_term left = pw_beam_number_term(beam, a);
    return pw_beam_number_from_term(
        beam, pw_beam_integer_binary(beam->terms, op, left, pw_beam_number_term(beam, b)));
  }
  pw_beam_number_view left, right;
  mpz_srcptr x = pw_beam_number_read(a, &left), y = pw_beam_number_read(b, &right);
  mpz_ptr result = beam->scratch[0];
  switch (op) {
  case PW_OP_ADD: mpz_add(result, x, y); break;
  case PW_OP_SUBTRACT: mpz_sub(result, x, y); break;
  case PW_OP_MULTIPLY: mpz_mul(result, x, y); break;
  case PW_OP_SIGNED_DIVIDE: mpz_tdiv_q(result, x, y); break;
  default: mpz_tdiv_r(result, x, y);
  }
  if (mpz_size(x) > mpz_size(result) + 2) pw_beam_charge(beam, mpz_size(x) / 2);
  return pw_beam_number_result(beam, result);
}

static pw_beam_value on_numbers(pw_beam *beam, pw_op op, pw_op float_op, pw_beam_value a,
                                pw_beam_value b) {
  pw_beam_number_operands(beam, PW_BEAM_KINDS_NUMBER, &a, &b);
  if (pw_beam_number_is_float(a) || pw_beam_number_is_float(b))
    return on_floats(beam, float_op, a, b);
  return on_integers(beam, op, a, b);
}

pw_beam_value pw_beam_number_add(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  return on_numbers(beam, PW_OP_ADD, PW_OP_FLOAT_ADD, a, b);
}

pw_beam_value pw_beam_number_subtract(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  return on_numbers(beam, PW_OP_SUBTRACT, PW_OP_FLOAT_SUBTRACT, a, b);
}

pw_beam_value pw_beam_number_multiply(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  return on_numbers(beam, PW_OP_MULTIPLY, PW_OP_FLOAT_MULTIPLY, a, b);
}

pw_beam_value pw_beam_number_divide(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  pw_beam_number_operands(beam, PW_BEAM_KINDS_NUMBER, &a, &b);
  if (!pw_beam_number_is_float(a) && pw_beam_tag_of(b) == PW_BEAM_TAG_INTEGER_TERM)
    pw_beam_rely_on(beam, PW_BEAM_ASSUME_EXACT_QUOTIENTS);
  return on_floats(beam, PW_OP_FLOAT_DIVIDE, a, b);
}

static pw_beam_value divide_integers(pw_beam *beam, pw_op op, pw_beam_value a, pw_beam_value b) {
  pw_beam_number_operands(beam, PW_BEAM_KINDS(INTEGER), &a, &b);
  if (pw_beam_branch(beam, pw_beam_number_equal(beam, b, pw_beam_small(0))))
    pw_beam_number_badarith(beam);
  return on_integers(beam, op, a, b);
}

pw_beam_value pw_beam_number_div(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  return divide_integers(beam, PW_OP_SIGNED_DIVIDE, a, b);
}

pw_beam_value pw_beam_number_rem(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  return divide_integers(beam, PW_OP_SIGNED_REMAINDER, a, b);
}

pw_beam_value pw_beam_number_negate(pw_beam *beam, pw_beam_value a) {
  pw_beam_value zero = pw_beam_small(0);
  pw_beam_number_operands(beam, PW_BEAM_KINDS_NUMBER, &a, &zero);
  if (!pw_beam_number_is_float(a)) return on_integers(beam, PW_OP_SUBTRACT, zero, a);
  return pw_beam_number_float_step(beam, PW_OP_FLOAT_NEGATE, a);
}
