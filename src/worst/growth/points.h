/* A curve of costs: what inputs of several sizes cost, in order of size. */
#ifndef PW_WORST_GROWTH_POINTS_H
#define PW_WORST_GROWTH_POINTS_H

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

#endif
