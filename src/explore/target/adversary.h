/* Real runs in which an adversary answers the comparisons of keys, as in McIlroy's "A killer
 * adversary for quicksort" (1999).
 *
 * A key's value only names it. Keys start with no rank, and lie beyond all that have one. When two
 * such keys meet, the one that seems to be a pivot gets the next rank. */
#ifndef PW_EXPLORE_TARGET_ADVERSARY_H
#define PW_EXPLORE_TARGET_ADVERSARY_H

#include "base/budget.h"
#include "base/vector.h"
#include "explore/target/inputs.h"

typedef struct pw_adversary_rule {
  bool ranks_down;    /* pivots are the greatest keys that are left, and not the least */
  bool suspects_left; /* with no other hint, the left operand is the pivot */
} pw_adversary_rule;

typedef struct pw_adversary_run {
  pw_adversary_rule rule;
  uint64_t most_keys, most_comparisons;

  /* Filled in by the target. The caller releases the ranks. */
  uint64_t comparisons;
  PW_VECTOR(uint32_t) ranks; /* of the keys that were met, in the order of their values */
} pw_adversary_run;

#endif
