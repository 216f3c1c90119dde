/* How cost grows with size, judged from measurements. */
#ifndef PW_WORST_GROWTH_TREND_H
#define PW_WORST_GROWTH_TREND_H

#include "base/vector.h"

#include <stdbool.h>
#include <stdint.h>

/* A cost that was not measured or predicted. */
#define PW_NO_COST UINT64_MAX

typedef struct pw_cost_point {
  uint64_t size, cost;
  uint64_t random; /* a random input's cost at this size, or PW_NO_COST */
  bool exhaustive; /* every path of this size was run, so the cost is the maximum */
} pw_cost_point;

typedef PW_VECTOR(pw_cost_point) pw_cost_points;

/* Keeps the points in order of size, and the first of each size. */
void pw_cost_points_add(pw_cost_points *listed, pw_cost_point point);
/* The cost at exactly this size, or PW_NO_COST. */
uint64_t pw_cost_points_find(const pw_cost_points *listed, uint64_t size);

typedef enum pw_growth_kind {
  PW_GROWTH_UNKNOWN,
  PW_GROWTH_POWER,       /* n^degree */
  PW_GROWTH_LOGARITHMIC, /* n^degree log n */
  PW_GROWTH_EXPONENTIAL
} pw_growth_kind;

typedef struct pw_growth {
  pw_growth_kind kind;
  double degree;
} pw_growth;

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

typedef struct pw_growth_name {
  char text[16];
} pw_growth_name;

/* "1", "log n", "n", "n log n", "n^K", "exponential" or "unknown". */
pw_growth_name pw_growth_spell(pw_growth growth);
/* Reads such a name, other than "unknown", with any spacing and case, and with or without O( ). */
bool pw_growth_read(const char *name, pw_growth *growth);
/* False if either is unknown. */
bool pw_growth_exceeds(pw_growth growth, pw_growth limit);

#endif
