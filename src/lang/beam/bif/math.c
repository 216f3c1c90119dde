/* Module math. A symbolic argument is tested against the function's domain, and the result is a
 * term. number/float_bounds.h turns most tests of that back into bounds on the argument. */
#include "lang/beam/bif/bifs.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/machine/decision.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/number/float_bounds.h"
#include "lang/beam/number/float_overflow.h"
#include "lang/beam/number/float_term.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/value/number.h"
#include "term/value_float.h"

#include <float.h>
#include <math.h>

/* The greatest arguments with finite results. */
#define EXP_LIMIT 0x1.62e42fefa39efp+9
#define COSH_LIMIT 0x1.633ce8fb9f87dp+9
#define BELOW_ONE 0x1.fffffffffffffp-1

static pw_beam_value argument(pw_beam *beam, pw_beam_value value) {
  return pw_beam_number_to_float(beam, pw_beam_expect(beam, value, PW_BEAM_KINDS_NUMBER));
}

static pw_term within(pw_beam *beam, pw_beam_value number, double low, double high) {
  if (pw_beam_is_term(number))
    return pw_beam_float_within(beam->terms, pw_beam_as_term(number), low, high);
  return pw_term_bool(pw_beam_number_double(number) >= low &&
                      pw_beam_number_double(number) <= high);
}

static pw_beam_value in_domain(pw_beam *beam, pw_beam_value value, double low, double high) {
  pw_beam_value number = argument(beam, value);
  if (!pw_beam_branch(beam, within(beam, number, low, high))) pw_beam_badarith(beam);
  return number;
}

#define UNARY_FUNCTIONS(X)                                                                         \
  X(acos, ACOS, -1, 1)                                                                             \
  X(acosh, ACOSH, 1, INFINITY)                                                                     \
  X(asin, ASIN, -1, 1)                                                                             \
  X(asinh, ASINH, -INFINITY, INFINITY)                                                             \
  X(atan, ATAN, -INFINITY, INFINITY)                                                               \
  X(atanh, ATANH, -BELOW_ONE, BELOW_ONE)                                                           \
  X(cos, COS, -INFINITY, INFINITY)                                                                 \
  X(cosh, COSH, -COSH_LIMIT, COSH_LIMIT)                                                           \
  X(erf, ERF, -INFINITY, INFINITY)                                                                 \
  X(erfc, ERFC, -INFINITY, INFINITY)                                                               \
  X(exp, EXP, -INFINITY, EXP_LIMIT)                                                                \
  X(log, LOG, DBL_TRUE_MIN, INFINITY)                                                              \
  X(log10, LOG10, DBL_TRUE_MIN, INFINITY)                                                          \
  X(log2, LOG2, DBL_TRUE_MIN, INFINITY)                                                            \
  X(sin, SIN, -INFINITY, INFINITY)                                                                 \
  X(sinh, SINH, -COSH_LIMIT, COSH_LIMIT)                                                           \
  X(tan, TAN, -INFINITY, INFINITY)                                                                 \
  X(tanh, TANH, -INFINITY, INFINITY)

static pw_beam_value apply_unary(pw_beam *beam, pw_op op, pw_beam_value number) {
  if (pw_beam_is_term(number) && pw_libm_function_of(op)->slope)
    pw_beam_rely_on(beam, PW_BEAM_ASSUME_MONOTONIC_MATH);
  return pw_beam_number_float_step(beam, op, number);
}

#define DEFINE(name, OP, low, high)                                                                \
  static pw_beam_value bif_##name(pw_beam *beam, const pw_beam_value *arguments) {                 \
    return apply_unary(beam, PW_OP_FLOAT_##OP, in_domain(beam, arguments[0], low, high));          \
  }
UNARY_FUNCTIONS(DEFINE)

static pw_beam_value bif_sqrt(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_number_float_step(beam, PW_OP_FLOAT_SQRT,
                                   in_domain(beam, arguments[0], 0, INFINITY));
}

static pw_beam_value bif_floor(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_number_float_step(beam, PW_OP_FLOAT_FLOOR, argument(beam, arguments[0]));
}

static pw_beam_value bif_ceil(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_number_float_step(beam, PW_OP_FLOAT_CEILING, argument(beam, arguments[0]));
}

static pw_beam_value apply_binary(pw_beam *beam, pw_op op, pw_beam_value a, pw_beam_value b) {
  if (!pw_beam_is_term(a) && !pw_beam_is_term(b))
    return pw_beam_number_finite(
        beam, pw_beam_float_apply(op, pw_beam_number_double(a), pw_beam_number_double(b)));
  pw_term left = pw_beam_number_term(beam, a);
  return pw_beam_number_from_term(
      beam, pw_term_binary(beam->terms, op, left, pw_beam_number_term(beam, b)));
}

static pw_beam_value bif_atan2(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value y = argument(beam, arguments[0]);
  return apply_binary(beam, PW_OP_FLOAT_ATAN2, y, argument(beam, arguments[1]));
}

static pw_beam_value bif_fmod(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value x = argument(beam, arguments[0]), y = argument(beam, arguments[1]);
  if (pw_beam_branch(beam, within(beam, y, 0, 0))) pw_beam_badarith(beam);
  return apply_binary(beam, PW_OP_FLOAT_FMOD, x, y);
}

/* The condition that a float has no fraction. */
static pw_term is_whole(pw_beam *beam, pw_beam_value number) {
  pw_terms *terms = beam->terms;
  pw_term term = pw_beam_number_term(beam, number);
  if (pw_beam_float_is_whole(terms, term)) return PW_TRUE;
  return pw_term_binary(terms, PW_OP_FLOAT_EQUAL, pw_term_unary(terms, PW_OP_FLOAT_FLOOR, term),
                        term);
}

static pw_beam_value bif_pow(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value base = argument(beam, arguments[0]), power = argument(beam, arguments[1]);
  if (!pw_beam_is_term(base) && !pw_beam_is_term(power))
    return apply_binary(beam, PW_OP_FLOAT_POW, base, power);
  if (within(beam, power, 2, 2) == PW_TRUE) return pw_beam_number_multiply(beam, base, base);
  pw_terms *terms = beam->terms;
  pw_term has_pole = pw_term_binary(terms, PW_OP_AND, within(beam, base, 0, 0),
                                    within(beam, power, -INFINITY, -DBL_TRUE_MIN));
  pw_term is_complex =
      pw_term_binary(terms, PW_OP_AND, within(beam, base, -INFINITY, -DBL_TRUE_MIN),
                     pw_term_not(terms, is_whole(beam, power)));
  pw_beam_decision decision = pw_beam_decision_open(beam);
  if (pw_beam_decision_branch(decision, has_pole) || pw_beam_decision_branch(decision, is_complex))
    pw_beam_badarith(beam);
  /* An even power is monotonic in the size of its base. */
  if (!pw_beam_is_term(power) && fmod(pw_beam_number_double(power), 2) == 0)
    base = pw_beam_number_float_step(beam, PW_OP_FLOAT_ABS, base);
  pw_beam_rely_on(beam, PW_BEAM_ASSUME_MONOTONIC_MATH);
  pw_beam_value result = apply_binary(beam, PW_OP_FLOAT_POW, base, power);
  if (!pw_beam_decision_branch(decision, pw_beam_float_is_finite(terms, pw_beam_as_term(result),
                                                                 !beam->seeks_float_overflow)))
    pw_beam_badarith(beam);
  return result;
}

#define LIST(name, OP, low, high) {"math", #name, 1, bif_##name},

const pw_beam_bif pw_beam_bifs_math[] = {
    {"math", "sqrt", 1, bif_sqrt},   {"math", "floor", 1, bif_floor}, {"math", "ceil", 1, bif_ceil},
    {"math", "atan2", 2, bif_atan2}, {"math", "fmod", 2, bif_fmod},   {"math", "pow", 2, bif_pow},
    UNARY_FUNCTIONS(LIST){0},
};
