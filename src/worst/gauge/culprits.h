/* Says which loops are to blame when counts grow faster than the input.
 *
 * All the code inside a quadratic loop is run quadratically often. The culprit is the loop whose
 * turns grow faster than its entries; failing that, a recursive call; and failing that, the hottest
 * edge that grows too fast. */
#ifndef PW_WORST_GAUGE_CULPRITS_H
#define PW_WORST_GAUGE_CULPRITS_H

#include "worst/gauge/gauge.h"

/* A higher degree is extrapolated as exponential. */
#define PW_POLYNOMIAL_DEGREE 3.6

typedef struct pw_culprit {
  uint32_t counter, count; /* in the last reading */
  pw_place place;
  double degree;
  bool is_loop; /* otherwise it only stands for all that grows with it */
} pw_culprit;

typedef PW_VECTOR(pw_culprit) pw_culprits;

/* Two or three readings of one recipe, in order of size. */
typedef struct pw_slope {
  const pw_reading *readings;
  size_t count;
  uint64_t fixed; /* the part of the size that does not repeat; only two readings need it */
} pw_slope;

/* The least degree that is still in the culprit's class. */
double pw_culprit_least_degree(const pw_culprit *culprit);
/* The degree at which a count grows, but at least about 1. */
double pw_slope_degree(pw_slope slope, uint32_t counter);
/* Replaces `found` with those that grow at more than this degree, the hottest first. */
void pw_culprits_find(const pw_gauge *gauge, pw_slope slope, double degree, pw_culprits *found);

/* The culprits that have been dealt with, by their lines. Zeroed is empty. */
typedef struct pw_known_culprits {
  pw_map degrees, lengths;
  /* That of the pattern in hand, or 0. A culprit that only a clearly longer pattern has shown is
   * not known. */
  size_t length;
} pw_known_culprits;

/* Removes those that are known, unless they now grow clearly faster. */
void pw_culprits_sift(const pw_gauge *gauge, const pw_known_culprits *known, pw_slope slope,
                      pw_culprits *found);
void pw_culprits_learn(const pw_gauge *gauge, pw_known_culprits *known, pw_slope slope,
                       const pw_culprit *culprit);
void pw_known_culprits_free(pw_known_culprits *known);

bool pw_is_same_line(pw_place left, pw_place right);

#endif
