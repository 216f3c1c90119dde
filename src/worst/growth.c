#include "worst/growth.h"

#include "base/memory.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

void pw_cost_points_add(pw_cost_points *listed, pw_cost_point point) {
  size_t at = 0;
  while (at < listed->count && listed->items[at].size < point.size) at++;
  if (at < listed->count && listed->items[at].size == point.size) return;
  PW_PUSH(*listed, point);
  memmove(&listed->items[at + 1], &listed->items[at], (listed->count - 1 - at) * sizeof point);
  listed->items[at] = point;
}

typedef struct triple {
  double size[3], cost[3];
} triple;

/* The last point and two before it, each about four times smaller where the curve is long enough:
 * wide steps even out the wobble of rounding and of random inputs. */
static triple pick(const pw_cost_points *curve) {
  double span = (double)PW_LAST(*curve).size / (double)PW_MAX(curve->items[0].size, 16);
  double ratio = PW_MIN(sqrt(span), 4) * 0.95;
  triple chosen;
  size_t at = curve->count - 1;
  for (size_t slot = 3; slot-- > 0;) {
    chosen.size[slot] = (double)curve->items[at].size;
    chosen.cost[slot] = (double)curve->items[at].cost;
    if (slot) at--;
    while (slot && at >= slot &&
           (double)curve->items[at].size * PW_MAX(ratio, 1.2) > chosen.size[slot])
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
  if (cost[0] <= 0 || log(cost[2] / cost[1]) / log(size[2] / size[1]) < 3.3) return false;
  double seen = log(cost[2] / cost[1]) / log(cost[1] / cost[0]);
  double polynomial = log(size[2] / size[1]) / log(size[1] / size[0]);
  double exponential = (size[2] - size[1]) / (size[1] - size[0]);
  return seen > (polynomial + exponential) / 2;
}

pw_growth pw_growth_fit(const pw_cost_points *curve) {
  if (curve->count < 3) return (pw_growth){PW_GROWTH_UNKNOWN, 0};
  triple points = pick(curve);
  if (points.cost[2] <= points.cost[1] * 1.01) return (pw_growth){PW_GROWTH_POWER, 0};
  if (points.cost[1] <= points.cost[0]) return (pw_growth){PW_GROWTH_UNKNOWN, 0};
  if (is_exponential(&points)) return (pw_growth){PW_GROWTH_EXPONENTIAL, 0};
  /* n log n looks like degree 1 + 1 / ln n, or less beside a large linear term. */
  double degree = apparent_degree(&points);
  if (degree < 0.3) return (pw_growth){PW_GROWTH_LOGARITHMIC, 0};
  if (degree < 0.7) return (pw_growth){PW_GROWTH_POWER, 0.5};
  if (degree < 1.025) return (pw_growth){PW_GROWTH_POWER, 1};
  if (degree < 1.38) return (pw_growth){PW_GROWTH_LOGARITHMIC, 1};
  return (pw_growth){PW_GROWTH_POWER, degree < 1.62 ? 1.5 : round(degree)};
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
  for (size_t i = 0; i < curve->count; i++)
    if (curve->items[i].size == size) return (double)curve->items[i].cost;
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
  double exact = through_points(curve, needed, wanted);
  return round(exact > scaled / 2 && exact < scaled * 2 ? exact : scaled);
}

void pw_growth_name(pw_growth growth, char *name, size_t capacity) {
  const char *fixed = NULL;
  if (growth.kind == PW_GROWTH_UNKNOWN)
    fixed = "unknown";
  else if (growth.kind == PW_GROWTH_EXPONENTIAL)
    fixed = "exponential";
  else if (growth.kind == PW_GROWTH_LOGARITHMIC)
    fixed = growth.degree == 0 ? "log n" : "n log n";
  else if (growth.degree == 0 || growth.degree == 1)
    fixed = growth.degree == 0 ? "1" : "n";
  if (fixed)
    snprintf(name, capacity, "%s", fixed);
  else
    snprintf(name, capacity, "n^%g", growth.degree);
}

bool pw_growth_read(const char *name, pw_growth *growth) {
  static const struct {
    const char *name;
    pw_growth growth;
  } names[] = {{"1", {PW_GROWTH_POWER, 0}},
               {"logn", {PW_GROWTH_LOGARITHMIC, 0}},
               {"n", {PW_GROWTH_POWER, 1}},
               {"nlogn", {PW_GROWTH_LOGARITHMIC, 1}},
               {"exponential", {PW_GROWTH_EXPONENTIAL, 0}}};
  char bare[32] = {0}, *end = NULL;
  if ((name[0] == 'O' || name[0] == 'o') && name[1] == '(') name++;
  for (size_t size = 0; *name && size + 1 < sizeof bare; name++)
    if (!strchr(" ()*", *name)) bare[size++] = (char)tolower((unsigned char)*name);
  for (size_t i = 0; i < PW_COUNT(names); i++) {
    *growth = names[i].growth;
    if (strcmp(bare, names[i].name) == 0) return true;
  }
  if (strncmp(bare, "n^", 2) != 0 || !isdigit((unsigned char)bare[2])) return false;
  *growth = (pw_growth){PW_GROWTH_POWER, strtod(bare + 2, &end)};
  return !*end && growth->degree < 100;
}

static double order(pw_growth growth) {
  if (growth.kind == PW_GROWTH_UNKNOWN) return NAN;
  return growth.kind == PW_GROWTH_EXPONENTIAL
             ? INFINITY
             : growth.degree + (growth.kind == PW_GROWTH_LOGARITHMIC ? 1e-3 : 0);
}

bool pw_growth_exceeds(pw_growth growth, pw_growth limit) { return order(growth) > order(limit); }
