/* Module math. The solver has no theory of most of it: a symbolic argument is tested against the
 * function's domain, and then takes one value. */
#include "lang/beam/bif/bifs.h"
#include "lang/beam/lazy/concretize.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/machine/question.h"
#include "lang/beam/number/float_bounds.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/value/number.h"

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

static double settle(pw_beam *beam, pw_beam_value number, const char *function) {
  return pw_beam_number_double(pw_beam_concretize_value(beam, number, function));
}

#define UNARY_FUNCTIONS(X)                                                                         \
  X(acos, -1, 1)                                                                                   \
  X(acosh, 1, INFINITY)                                                                            \
  X(asin, -1, 1)                                                                                   \
  X(asinh, -INFINITY, INFINITY)                                                                    \
  X(atan, -INFINITY, INFINITY)                                                                     \
  X(atanh, -BELOW_ONE, BELOW_ONE)                                                                  \
  X(cos, -INFINITY, INFINITY)                                                                      \
  X(cosh, -COSH_LIMIT, COSH_LIMIT)                                                                 \
  X(erf, -INFINITY, INFINITY)                                                                      \
  X(erfc, -INFINITY, INFINITY)                                                                     \
  X(exp, -INFINITY, EXP_LIMIT)                                                                     \
  X(log, DBL_TRUE_MIN, INFINITY)                                                                   \
  X(log10, DBL_TRUE_MIN, INFINITY)                                                                 \
  X(log2, DBL_TRUE_MIN, INFINITY)                                                                  \
  X(sin, -INFINITY, INFINITY)                                                                      \
  X(sinh, -COSH_LIMIT, COSH_LIMIT)                                                                 \
  X(tan, -INFINITY, INFINITY)                                                                      \
  X(tanh, -INFINITY, INFINITY)

#define DEFINE(name, low, high)                                                                    \
  static pw_beam_value bif_##name(pw_beam *beam, const pw_beam_value *arguments) {                 \
    pw_beam_value number = in_domain(beam, arguments[0], low, high);                               \
    return pw_beam_number_finite(beam, name(settle(beam, number, "math:" #name "/1")));            \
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

static pw_beam_value bif_atan2(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value y = argument(beam, arguments[0]), x = argument(beam, arguments[1]);
  double rise = settle(beam, y, "math:atan2/2");
  return pw_beam_number_finite(beam, atan2(rise, settle(beam, x, "math:atan2/2")));
}

static pw_beam_value bif_fmod(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value x = argument(beam, arguments[0]), y = argument(beam, arguments[1]);
  if (pw_beam_branch(beam, within(beam, y, 0, 0))) pw_beam_badarith(beam);
  double dividend = settle(beam, x, "math:fmod/2");
  return pw_beam_number_finite(beam, fmod(dividend, settle(beam, y, "math:fmod/2")));
}

static pw_beam_value bif_pow(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value base = argument(beam, arguments[0]), power = argument(beam, arguments[1]);
  if (pw_beam_is_term(base) && within(beam, power, 2, 2) == PW_TRUE)
    return pw_beam_number_multiply(beam, base, base);
  if (pw_beam_branch(beam, within(beam, base, 0, 0)) &&
      !pw_beam_branch(beam, within(beam, power, 0, INFINITY)))
    pw_beam_badarith(beam);
  double exponent = settle(beam, power, "math:pow/2");
  if (exponent != trunc(exponent)) base = in_domain(beam, base, 0, INFINITY);
  return pw_beam_number_finite(beam, pow(settle(beam, base, "math:pow/2"), exponent));
}

#define LIST(name, low, high) {"math", #name, 1, bif_##name},

const pw_beam_bif pw_beam_bifs_math[] = {
    {"math", "sqrt", 1, bif_sqrt},   {"math", "floor", 1, bif_floor}, {"math", "ceil", 1, bif_ceil},
    {"math", "atan2", 2, bif_atan2}, {"math", "fmod", 2, bif_fmod},   {"math", "pow", 2, bif_pow},
    UNARY_FUNCTIONS(LIST){0},
};
