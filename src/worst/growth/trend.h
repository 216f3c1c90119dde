/* Empirical complexity: finds the class of a curve of costs by fitting a * n^d + b through three
 * points, and extrapolates it. */
#ifndef PW_WORST_GROWTH_TREND_H
#define PW_WORST_GROWTH_TREND_H

#include "worst/growth/class.h"
#include "worst/growth/points.h"

/* The points are in order of size. It takes three, and the largest sizes count most. */
pw_growth pw_growth_fit(const pw_cost_points *curve);

/* What the end of a curve says of growth. */
typedef struct pw_trend {
  pw_growth growth;
  bool is_settled;   /* the last sizes agree on it; if not, larger ones should be measured */
  pw_growth at_most; /* what the growth may turn out to be, if it is not settled */
  size_t first;      /* the points before this one lie before a bend, and were not read */
} pw_trend;

/* Like pw_growth_fit, but reads nothing across a bend: a cap, a full buffer, a switch of algorithm,
 * or a steep term that is just overtaking a flat one. */
pw_trend pw_growth_trend(const pw_cost_points *curve);
/* The cost at a size, by a function of that growth through the last points; negative if none. */
double pw_growth_extrapolate(pw_growth growth, const pw_cost_points *curve, uint64_t size);
/* The last point that has had only a small fraction of the curve's rise, or NULL. */
const pw_cost_point *pw_growth_foot(const pw_cost_points *curve);

#endif
