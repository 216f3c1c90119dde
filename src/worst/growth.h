/* How cost grows with size, judged from measurements. */
#ifndef PW_WORST_GROWTH_H
#define PW_WORST_GROWTH_H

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
/* The cost at a size, by a function of that growth through the last points; negative if none. */
double pw_growth_extrapolate(pw_growth growth, const pw_cost_points *curve, uint64_t size);
/* "1", "log n", "n", "n log n", "n^K", "exponential" or "unknown". */
void pw_growth_name(pw_growth growth, char *name, size_t capacity);
/* Reads such a name, other than "unknown", with any spacing and case, and with or without O( ). */
bool pw_growth_read(const char *name, pw_growth *growth);
/* False if either is unknown. */
bool pw_growth_exceeds(pw_growth growth, pw_growth limit);

#endif
