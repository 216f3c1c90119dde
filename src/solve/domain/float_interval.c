#include "solve/domain/float_interval.h"

#include "solve/domain/libm_interval.h"

/* Applies a function that never decreases. */
static pw_float_interval monotonic(double (*function)(double), pw_float_interval a) {
  return (pw_float_interval){function(a.low), function(a.high), a.may_be_nan};
}

static pw_float_interval arithmetic(pw_op op, pw_float_interval a, pw_float_interval b) {
  if (!pw_float_interval_is_finite(a) || !pw_float_interval_is_finite(b)) return PW_ANY_DOUBLE;
  if (op == PW_OP_FLOAT_ADD) return (pw_float_interval){a.low + b.low, a.high + b.high, false};
  if (op == PW_OP_FLOAT_SUBTRACT) return (pw_float_interval){a.low - b.high, a.high - b.low, false};
  if (op == PW_OP_FLOAT_MULTIPLY)
    return pw_float_interval_around(a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high);
  if (b.low <= 0 && b.high >= 0) return PW_ANY_DOUBLE;
  return pw_float_interval_around(a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high);
}

pw_float_interval pw_float_interval_apply(pw_op op, pw_float_interval a, pw_float_interval b) {
  bool are_numbers = !a.may_be_nan && !b.may_be_nan, are_apart = a.high < b.low || b.high < a.low;
  switch (op) {
  case PW_OP_FLOAT_NEGATE: return (pw_float_interval){-a.high, -a.low, a.may_be_nan};
  case PW_OP_FLOAT_ABS: return pw_float_interval_absolute(a);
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
  default: return pw_op_is_libm(op) ? pw_libm_interval_apply(op, a, b) : arithmetic(op, a, b);
  }
}
