/* Interval arithmetic on floats. Rounding is monotonic, so an operator's results at the ends of its
 * operands bound all its other results. */
#ifndef PW_SOLVE_DOMAIN_FLOAT_INTERVAL_H
#define PW_SOLVE_DOMAIN_FLOAT_INTERVAL_H

#include "term/term.h"

#include <math.h>

/* Bounds on a double, with both zeros as one value; or on a Boolean, as 0 and 1. */
typedef struct pw_float_interval {
  double low, high;
  bool may_be_nan;
} pw_float_interval;

#define PW_ANY_DOUBLE ((pw_float_interval){-INFINITY, INFINITY, true})

static inline pw_float_interval pw_float_interval_truth(bool always, bool never) {
  return (pw_float_interval){always, !never, false};
}

/* NaN counts as the greatest value. */
static inline pw_float_interval pw_float_interval_between(double low, double high) {
  return isnan(low) ? PW_ANY_DOUBLE
                    : (pw_float_interval){low, isnan(high) ? INFINITY : high, isnan(high)};
}

static inline bool pw_float_interval_is_finite(pw_float_interval a) {
  return !a.may_be_nan && isfinite(a.low) && isfinite(a.high);
}

/* The least that holds four numbers. */
static inline pw_float_interval pw_float_interval_around(double p, double q, double r, double s) {
  return (pw_float_interval){fmin(fmin(p, q), fmin(r, s)), fmax(fmax(p, q), fmax(r, s)), false};
}

static inline pw_float_interval pw_float_interval_absolute(pw_float_interval a) {
  return (pw_float_interval){fmax(fmax(a.low, -a.high), 0), fmax(-a.low, a.high), a.may_be_nan};
}

/* An operator that takes doubles, and gives a double or a Boolean. */
pw_float_interval pw_float_interval_apply(pw_op op, pw_float_interval a, pw_float_interval b);

#endif
