/* The fitness function of the search: the cost that a pattern should have at the size asked for.
 *
 * Costs are exact, so the second difference of three short inputs, with k, 2k and 3k units, shows a
 * quadratic term long before it outweighs the linear one. */
#ifndef PW_WORST_PATTERNS_RATE_H
#define PW_WORST_PATTERNS_RATE_H

#include "worst/core/context.h"
#include "worst/patterns/pattern.h"

typedef struct pw_rater {
  pw_worst_context *context;
  pw_budget budget;
  bool is_direct;     /* the size asked for is as cheap to run as any */
  bool is_flat;       /* no input is a matrix */
  uint64_t run_steps; /* a short input that takes more is taken to be exponential */
  pw_profile profile;
} pw_rater;

typedef struct pw_rating {
  double cost;        /* 0 if the program fails on the pattern */
  double linear;      /* what that would be without the quadratic term */
  uint64_t curvature; /* the second difference, which is equal for patterns that do the same */
  pw_place hottest;   /* only from a thorough rating */
} pw_rating;

/* `plain` is any pattern on which the program does little. */
pw_rater pw_rater_start(pw_worst_context *context, pw_budget budget, const pw_pattern_set *plain);
/* A thorough rating takes inputs of some hundreds of elements, which are past most depth limits. */
pw_rating pw_rater_rate(pw_rater *self, const pw_pattern_set *set, bool thorough);
void pw_rater_free(pw_rater *self);

#endif
