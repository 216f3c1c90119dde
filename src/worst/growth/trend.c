#include "worst/growth/trend.h"

#include "base/memory.h"
#include "base/tunables.h"

#include <assert.h>
#include <math.h>

/* n log n looks like degree 1 + 1 / ln n, or less beside a large linear term, but always more than
 * this above 1. The manual states this and the other bounds between classes. */
static const double LEAST_LOGARITHM = 0.025;

typedef struct triple {
  double size[3], cost[3];
} triple;

/* The last point and two before it, each about four times smaller where the curve is long enough:
 * wide steps even out the noise of rounding and of random inputs. */
static triple pick(const pw_cost_points *curve) {
  assert(curve->count >= 3);
  double span = (double)PW_LAST(*curve).size /
                (double)PW_MAX(curve->items[0].size, PW_TUNED(worst_fit_least_size));
  double ratio = PW_MIN(sqrt(span), PW_TUNED(worst_fit_spacing)) * PW_TUNED(worst_fit_slack);
  triple chosen;
  size_t at = curve->count - 1;
  for (size_t slot = 3; slot-- > 0;) {
    chosen.size[slot] = (double)curve->items[at].size;
    chosen.cost[slot] = (double)curve->items[at].cost;
    if (slot) at--;
    while (slot && at >= slot &&
           (double)curve->items[at].size * PW_MAX(ratio, PW_TUNED(worst_fit_least_spacing)) >
               chosen.size[slot])
      at--;
  }
  return chosen;
}

/* (n^degree - 1) / degree, which is log n at degree 0. */
static double power(double size, double degree) {
  return fabs(degree) < 1e-9 ? log(size) : expm1(degree * log(size)) / degree;
}

/* The degree d for which a * n^d + b passes through the three points. */
static double apparent_degree(const triple *points) {
  double wanted = (points->cost[2] - points->cost[1]) / (points->cost[1] - points->cost[0]);
  double low = -4, high = 64;
  for (int round = 0; round < 50; round++) {
    double degree = (low + high) / 2;
    double ratio = power(points->size[2] / points->size[1], degree) /
                   -power(points->size[0] / points->size[1], degree);
    *(ratio < wanted ? &low : &high) = degree;
  }
  return low;
}

/* The logarithm of a polynomial cost rises evenly with log n, and of an exponential one with n. */
static bool is_exponential(const triple *points) {
  const double *size = points->size, *cost = points->cost;
  if (cost[0] <= 0 ||
      log(cost[2] / cost[1]) / log(size[2] / size[1]) < PW_TUNED(worst_exponential_slope))
    return false;
  double seen = log(cost[2] / cost[1]) / log(cost[1] / cost[0]);
  double polynomial = log(size[2] / size[1]) / log(size[1] / size[0]);
  double exponential = (size[2] - size[1]) / (size[1] - size[0]);
  return seen > (polynomial + exponential) / 2;
}

static pw_growth class_of(double degree) {
  if (degree < 0.3) return (pw_growth){PW_GROWTH_LOGARITHMIC, 0};
  if (degree < 0.7) return (pw_growth){PW_GROWTH_POWER, 0.5};
  if (degree < 1 + LEAST_LOGARITHM) return (pw_growth){PW_GROWTH_POWER, 1};
  if (degree < 1.38) return (pw_growth){PW_GROWTH_LOGARITHMIC, 1};
  return (pw_growth){PW_GROWTH_POWER, degree < 1.62 ? 1.5 : round(degree)};
}

/* What a point costs beyond the first. A fixed cost would make a power's rate look steady. */
static double excess(const pw_cost_points *curve, const pw_cost_point *point) {
  return (double)point->cost - (double)curve->items[0].cost;
}

const pw_cost_point *pw_growth_foot(const pw_cost_points *curve) {
  const double rise = 200;
  for (size_t i = curve->count; i-- > 0;)
    if (rise * excess(curve, &curve->items[i]) < excess(curve, &PW_LAST(*curve)))
      return &curve->items[i];
  return NULL;
}

/* Doublings for each element. */
static double doubling_rate(const pw_cost_points *curve, const pw_cost_point *from,
                            const pw_cost_point *to) {
  return log2(excess(curve, to) / excess(curve, from)) / (double)(to->size - from->size);
}

/* A cost may be flat until the input is long enough for some prefix, and double steadily from there
 * on. Over so large a rise, the rate of even n^10 falls by more than a fifth. */
static bool ends_in_doubling(const pw_cost_points *curve) {
  const pw_cost_point *foot = pw_growth_foot(curve), *top = &PW_LAST(*curve);
  if (!foot || foot + 1 >= top || excess(curve, foot) <= 0) return false;
  const pw_cost_point *middle = foot + 1;
  while (middle + 1 < top && middle[0].size + middle[1].size < foot->size + top->size) middle++;
  double before = doubling_rate(curve, foot, middle), after = doubling_rate(curve, middle, top);
  return after * PW_TUNED(worst_slowest_doubling) >= 1 && after > 0.8 * before &&
         after < 1.5 * before;
}

pw_growth pw_growth_fit(const pw_cost_points *curve) {
  if (curve->count < 3) return (pw_growth){PW_GROWTH_UNKNOWN, 0};
  if (ends_in_doubling(curve)) return (pw_growth){PW_GROWTH_EXPONENTIAL, 0};
  triple points = pick(curve);
  if (points.cost[2] <= points.cost[1] * (1 + PW_TUNED(worst_flat_share)))
    return (pw_growth){PW_GROWTH_POWER, 0};
  if (points.cost[1] <= points.cost[0]) return (pw_growth){PW_GROWTH_UNKNOWN, 0};
  if (is_exponential(&points)) return (pw_growth){PW_GROWTH_EXPONENTIAL, 0};
  return class_of(apparent_degree(&points));
}

/* Three neighbours, the last of them `back` places from the end. */
static triple neighbours(const pw_cost_points *curve, size_t back) {
  const pw_cost_point *first = &PW_LAST(*curve) - back - 2;
  triple points;
  for (size_t i = 0; i < 3; i++)
    points.size[i] = (double)first[i].size, points.cost[i] = (double)first[i].cost;
  return points;
}

/* The degree through three neighbours. Unless the cost rises at both steps it is NAN, which
 * compares as close to no other degree. */
static double local_degree(const pw_cost_points *curve, size_t back) {
  triple points = neighbours(curve, back);
  bool rises = points.cost[0] < points.cost[1] && points.cost[1] < points.cost[2];
  return rises ? apparent_degree(&points) : NAN;
}

/* On logarithmic axes. */
static double slope(const triple *points, size_t from, size_t to) {
  return log((points->cost[to] + 1) / (points->cost[from] + 1)) /
         log(points->size[to] / points->size[from]);
}

static bool is_flat(const triple *points) {
  return fabs(points->cost[0] - points->cost[2]) <= PW_TUNED(worst_flat_share) * points->cost[2] &&
         fabs(points->cost[1] - points->cost[2]) <= PW_TUNED(worst_flat_share) * points->cost[2];
}

/* Tells an exponential cost from two things that resemble it. A single jump has an ordinary step
 * before or after it, and a steep polynomial term that starts late takes many elements to double.
 */
static bool keeps_doubling(const triple *points) {
  double doublings = log2(points->cost[2] / points->cost[1]);
  return slope(points, 0, 1) > 2 && slope(points, 1, 2) > slope(points, 0, 1) &&
         doublings * PW_TUNED(worst_slowest_doubling) >= points->size[2] - points->size[1];
}

/* The slope on logarithmic axes of the last points, by least squares. */
static double mean_slope(const pw_cost_points *curve) {
  size_t count = PW_MIN(curve->count, PW_TUNED(worst_regression_points));
  double x = 0, y = 0, xx = 0, xy = 0;
  for (size_t i = curve->count - count; i < curve->count; i++) {
    double size = log((double)curve->items[i].size), cost = log((double)curve->items[i].cost + 1);
    x += size, y += cost, xx += size * size, xy += size * cost;
  }
  return ((double)count * xy - x * y) / ((double)count * xx - x * x);
}

static bool is_one_class(double first, double second) {
  return !isnan(first + second) && !pw_growth_exceeds(class_of(first), class_of(second)) &&
         !pw_growth_exceeds(class_of(second), class_of(first));
}

static pw_trend settled(pw_growth growth, size_t first) {
  return (pw_trend){growth, true, growth, first};
}

/* Each three neighbours give a degree. The growth is settled once the last of these agree. */
pw_trend pw_growth_trend(const pw_cost_points *curve) {
  pw_growth wide = pw_growth_fit(curve);
  if (curve->count < 3) return settled(wide, 0);
  triple end = neighbours(curve, 0), spread = pick(curve);
  if (wide.kind == PW_GROWTH_EXPONENTIAL && (keeps_doubling(&end) || ends_in_doubling(curve)))
    return settled(wide, 0);
  double last = local_degree(curve, 0);
  double before = curve->count > 3 ? local_degree(curve, 1) : last;
  double earlier = curve->count > 4 ? local_degree(curve, 2) : before;

  /* In a sum of powers the degree rises towards that of the highest. */
  if (last - before > PW_TUNED(worst_degree_drift) &&
      before - earlier > PW_TUNED(worst_degree_drift) && last - earlier < 1) {
    pw_growth highest = class_of(ceil(last - LEAST_LOGARITHM));
    return (pw_trend){wide, !pw_growth_exceeds(highest, wide), highest, 0};
  }
  /* If the last three degrees agree, the rise counts even where a large fixed cost dwarfs it. */
  if (curve->count > 4 &&
      fabs(last - before) + fabs(before - earlier) <= PW_TUNED(worst_degree_noise)) {
    /* Costs are whole numbers, so a small rise leaves the degree in doubt. */
    double degree = apparent_degree(&spread), error = 1 / (spread.cost[1] - spread.cost[0]);
    return (pw_trend){class_of(degree), is_one_class(degree - error, degree + error),
                      class_of(degree), 0};
  }
  if (curve->count > 4 && fabs(last - before) <= PW_TUNED(worst_degree_drift))
    return settled(class_of((last + before) / 2), curve->count - 4);
  pw_growth constant = {PW_GROWTH_POWER, 0};
  if (is_flat(&end)) return (pw_trend){constant, isnan(last), constant, 0};
  if (is_one_class(last, before) && is_one_class(last, earlier) &&
      wide.kind != PW_GROWTH_EXPONENTIAL)
    return settled(wide, 0);

  /* With noise the recent slope and the mean slope stay close. After a bend they differ. */
  double recent = slope(&end, 0, 2), mean = mean_slope(curve);
  bool is_noise = wide.kind != PW_GROWTH_EXPONENTIAL &&
                  fabs(wide.degree - recent) < PW_TUNED(worst_slope_tolerance);
  if (is_noise && wide.degree == 0) return (pw_trend){wide, false, class_of(recent), 0};
  if (is_noise && fabs(mean - recent) < PW_TUNED(worst_slope_tolerance) / 2)
    return (pw_trend){class_of(mean), false, class_of(mean), 0};
  /* One steep step may be a jump, but two in a row are at least quadratic. */
  bool is_steep = slope(&end, 0, 1) >= 2 && slope(&end, 1, 2) >= 2;
  pw_growth least = is_steep ? class_of(2) : (pw_growth){PW_GROWTH_UNKNOWN, 0};
  return (pw_trend){least, false, class_of(recent), 0};
}

/* Lagrange's polynomial through the last `count` points. */
static double through_points(const pw_cost_points *curve, size_t count, double size) {
  const pw_cost_point *points = curve->items + curve->count - count;
  double sum = 0;
  for (size_t i = 0; i < count; i++) {
    double term = (double)points[i].cost;
    for (size_t k = 0; k < count; k++)
      if (k != i)
        term *= (size - (double)points[k].size) / ((double)points[i].size - (double)points[k].size);
    sum += term;
  }
  return sum;
}

double pw_growth_extrapolate(pw_growth growth, const pw_cost_points *curve, uint64_t size) {
  uint64_t known = pw_cost_points_find(curve, size);
  if (known != PW_NO_COST) return (double)known;
  if (growth.kind == PW_GROWTH_UNKNOWN) return -1;
  const pw_cost_point *last = &PW_LAST(*curve), *before = last - 1;
  double wanted = (double)size, sizes[2] = {(double)before->size, (double)last->size};
  double costs[2] = {(double)before->cost, (double)last->cost};
  if (growth.kind == PW_GROWTH_EXPONENTIAL)
    return costs[1] * pow(costs[1] / costs[0], (wanted - sizes[1]) / (sizes[1] - sizes[0]));
  if (growth.kind == PW_GROWTH_LOGARITHMIC) {
    for (int i = 0; i < 2; i++) costs[i] /= pow(sizes[i], growth.degree);
    double rise = (costs[1] - costs[0]) / log(sizes[1] / sizes[0]);
    return round((costs[1] + rise * log(wanted / sizes[1])) * pow(wanted, growth.degree));
  }
  double scaled = costs[1] * pow(wanted / sizes[1], growth.degree);
  size_t needed = (size_t)growth.degree + 1;
  if (growth.degree != floor(growth.degree) || needed > curve->count) return round(scaled);
  /* Exact where the cost is a polynomial; where it only resembles one, it may stray far. */
  double exact = through_points(curve, needed, wanted), stray = PW_TUNED(worst_polynomial_stray);
  bool is_line = needed == 2 && costs[1] > costs[0] && exact > 0;
  return round(is_line || (exact > scaled / stray && exact < scaled * stray) ? exact : scaled);
}
