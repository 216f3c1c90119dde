#include "solve/domain/float_interval.h"

static bool is_finite(pw_float_interval a) {
  return !a.may_be_nan && isfinite(a.low) && isfinite(a.high);
}

static pw_float_interval corners(double p, double q, double r, double s) {
  return (pw_float_interval){fmin(fmin(p, q), fmin(r, s)), fmax(fmax(p, q), fmax(r, s)), false};
}

/* Applies a function that never decreases. */
static pw_float_interval monotonic(double (*function)(double), pw_float_interval a) {
  return (pw_float_interval){function(a.low), function(a.high), a.may_be_nan};
}

static pw_float_interval arithmetic(pw_op op, pw_float_interval a, pw_float_interval b) {
  if (!is_finite(a) || !is_finite(b)) return PW_ANY_DOUBLE;
  if (op == PW_OP_FLOAT_ADD) return (pw_float_interval){a.low + b.low, a.high + b.high, false};
  if (op == PW_OP_FLOAT_SUBTRACT) return (pw_float_interval){a.low - b.high, a.high - b.low, false};
  if (op == PW_OP_FLOAT_MULTIPLY)
    return corners(a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high);
  if (b.low <= 0 && b.high >= 0) return PW_ANY_DOUBLE;
  return corners(a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high);
}

pw_float_interval pw_float_interval_apply(pw_op op, pw_float_interval a, pw_float_interval b) {
  bool are_numbers = !a.may_be_nan && !b.may_be_nan, are_apart = a.high < b.low || b.high < a.low;
  switch (op) {
  case PW_OP_FLOAT_NEGATE: return (pw_float_interval){-a.high, -a.low, a.may_be_nan};
  case PW_OP_FLOAT_ABS:
    return (pw_float_interval){fmax(fmax(a.low, -a.high), 0), fmax(-a.low, a.high), a.may_be_nan};
  case PW_OP_FLOAT_SQRT: return a.low < 0 ? PW_ANY_DOUBLE : monotonic(sqrt, a);
  case PW_OP_FLOAT_FLOOR: return monotonic(floor, a);
  case PW_OP_FLOAT_CEILING: return monotonic(ceil, a);
  case PW_OP_FLOAT_TRUNCATE: return monotonic(trunc, a);
  case PW_OP_FLOAT_ROUND: return monotonic(round, a);
  case PW_OP_FLOAT_IS_NAN: return pw_float_interval_truth(false, !a.may_be_nan);
  case PW_OP_EQUAL:
    return pw_float_interval_truth(false, are_apart && !(a.may_be_nan && b.may_be_nan));
  case PW_OP_FLOAT_EQUAL:
    return pw_float_interval_truth(are_numbers && a.low == b.high && a.high == b.low, are_apart);
  case PW_OP_FLOAT_LESS:
    return pw_float_interval_truth(are_numbers && a.high < b.low, a.low >= b.high);
  case PW_OP_FLOAT_AT_MOST:
    return pw_float_interval_truth(are_numbers && a.high <= b.low, a.low > b.high);
  default: return arithmetic(op, a, b);
  }
}
