/* Interval arithmetic on floats. Rounding is monotonic, so an operator's results at the ends of its
 * operands bound all the others. */
#ifndef PW_SOLVE_INTERVAL_H
#define PW_SOLVE_INTERVAL_H

#include "term/term.h"

#include <math.h>

/* Of a double, with both zeros as one; or of a Boolean, as 0 and 1. */
typedef struct pw_interval {
  double low, high;
  bool may_be_nan;
} pw_interval;

#define PW_ANY_DOUBLE ((pw_interval){-INFINITY, INFINITY, true})

static inline pw_interval pw_interval_truth(bool always, bool never) {
  return (pw_interval){always, !never, false};
}

/* NaN counts as the greatest value. */
static inline pw_interval pw_interval_between(double low, double high) {
  return isnan(low) ? PW_ANY_DOUBLE
                    : (pw_interval){low, isnan(high) ? INFINITY : high, isnan(high)};
}

/* An operator that takes doubles, and gives a double or a Boolean. */
pw_interval pw_interval_apply(pw_op op, pw_interval a, pw_interval b);

#endif
