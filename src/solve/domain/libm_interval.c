#include "solve/domain/libm_interval.h"

#include "term/value_float.h"

#include <float.h>

/* The error allowed for, in units in the last place. glibc's manual lists at most 5 for these. */
enum { MOST_ERROR = 16 };
/* Less than pi, so an interval this short has at most one peak, trough or pole. */
static const double SHORT_ARC = 3;

static double below(double bound) {
  if (bound == INFINITY) bound = DBL_MAX;
  return bound - MOST_ERROR * fmax(fabs(bound) * DBL_EPSILON, DBL_TRUE_MIN);
}

static pw_float_interval padded(pw_float_interval results, double least, double most) {
  return (pw_float_interval){fmax(below(results.low), least), fmin(-below(-results.high), most),
                             results.may_be_nan};
}

/* A zero stands for both of them, so it is no single argument. */
static bool is_point(pw_float_interval a) { return !a.may_be_nan && a.low == a.high && a.low != 0; }

static pw_float_interval exactly(double result) {
  return pw_float_interval_between(result, result);
}

/* Adds the peak or trough that lies within a short arc of the sine, the cosine or the tangent. */
static pw_float_interval with_turns(pw_op op, pw_float_interval a, pw_float_interval ends) {
  if (!(a.high - a.low < SHORT_ARC)) return (pw_float_interval){-INFINITY, INFINITY, false};
  double first = op == PW_OP_FLOAT_COS ? -sin(a.low) : cos(a.low);
  double last = op == PW_OP_FLOAT_COS ? -sin(a.high) : cos(a.high);
  bool peaks = first >= 0 && last <= 0, dips = first <= 0 && last >= 0;
  if (op == PW_OP_FLOAT_TAN) peaks = dips = peaks || dips;
  return (pw_float_interval){dips ? -INFINITY : ends.low, peaks ? INFINITY : ends.high, false};
}

static pw_float_interval unary(pw_op op, pw_float_interval a) {
  const pw_libm_function *function = pw_libm_function_of(op);
  if (is_point(a)) return exactly(function->apply(a.low));
  if (op == PW_OP_FLOAT_COSH) a = pw_float_interval_absolute(a);
  bool may_be_nan = a.may_be_nan || a.low < function->low || a.high > function->high;
  a = (pw_float_interval){fmax(a.low, function->low), fmin(a.high, function->high), false};
  if (a.low > a.high) return PW_ANY_DOUBLE;
  double first = function->apply(a.low), last = function->apply(a.high);
  pw_float_interval results = pw_float_interval_around(first, first, last, last);
  if (op >= PW_OP_FLOAT_SIN) results = with_turns(op, a, results);
  results.may_be_nan = may_be_nan;
  return padded(results, function->least, function->most);
}

/* For a function that is monotonic in each argument while the other is fixed. */
static pw_float_interval at_corners(double (*function)(double, double), pw_float_interval a,
                                    pw_float_interval b) {
  return pw_float_interval_around(function(a.low, b.low), function(a.low, b.high),
                                  function(a.high, b.low), function(a.high, b.high));
}

static pw_float_interval power(pw_float_interval base, pw_float_interval exponent) {
  pw_float_interval size =
      padded(at_corners(pow, pw_float_interval_absolute(base), exponent), 0, INFINITY);
  bool is_whole = exponent.low == exponent.high && fmod(exponent.low, 1) == 0;
  if (base.low > 0 || (base.low == 0 && exponent.low >= 0) ||
      (is_whole && fmod(exponent.low, 2) == 0))
    return size;
  if (is_whole && exponent.low > 0)
    return padded(at_corners(pow, base, exponent), -INFINITY, INFINITY);
  return (pw_float_interval){-size.high, size.high, !is_whole && base.low < 0};
}

/* The angle jumps along the negative half of the x axis. */
static pw_float_interval angle(pw_float_interval y, pw_float_interval x) {
  if (x.low > 0 || y.low > 0 || y.high < 0) return padded(at_corners(atan2, y, x), -M_PI, M_PI);
  return (pw_float_interval){-M_PI, M_PI, false};
}

/* fmod is exact. It has the sign of the dividend, and rises with that between two multiples. */
static pw_float_interval modulus(pw_float_interval a, pw_float_interval b) {
  pw_float_interval size = pw_float_interval_absolute(b);
  bool has_one_sign = a.low >= 0 || a.high <= 0;
  if (size.low == size.high && has_one_sign && a.high - a.low < size.low / 2 &&
      fmod(a.low, size.low) <= fmod(a.high, size.low))
    return (pw_float_interval){fmod(a.low, size.low), fmod(a.high, size.low), false};
  double most = nextafter(size.high, 0);
  return (pw_float_interval){fmin(fmax(a.low, -most), 0), fmax(fmin(a.high, most), 0),
                             size.low == 0 || isinf(a.low) || isinf(a.high)};
}

pw_float_interval pw_libm_interval_apply(pw_op op, pw_float_interval a, pw_float_interval b) {
  if (pw_term_ops[op].arity == 1) return unary(op, a);
  if (is_point(a) && is_point(b))
    return exactly((op == PW_OP_FLOAT_POW     ? pow
                    : op == PW_OP_FLOAT_ATAN2 ? atan2
                                              : fmod)(a.low, b.low));
  if (a.may_be_nan || b.may_be_nan) return PW_ANY_DOUBLE;
  return (op == PW_OP_FLOAT_POW ? power : op == PW_OP_FLOAT_ATAN2 ? angle : modulus)(a, b);
}
