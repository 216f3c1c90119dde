/* Failing paths, grouped by kind, place and reason, of which each group keeps the most promising.
 *
 * Which paths are kept depends only on the paths, and not on the order in which they were found or
 * on the values that a solver happened to give, so it is the same for any number of workers. */
#ifndef PW_BUGS_GROUPS_H
#define PW_BUGS_GROUPS_H

#include "explore/trail.h"

typedef struct pw_failure {
  uint32_t cells, length;
  uint64_t signature;
  uint64_t complexity; /* of the witness's values */
  pw_route route;
  pw_witness witness;
} pw_failure;

typedef PW_VECTOR(pw_failure *) pw_failures;

typedef struct pw_group {
  pw_failures failures; /* never empty; the smallest and shortest first, until they are sorted */
  uint64_t paths;
  double found_at; /* by pw_budget_now */
} pw_group;

typedef struct pw_groups {
  PW_VECTOR(pw_group) all;
  size_t capacity;         /* of each */
  pw_map numbers;          /* a hash of kind, place and reason -> its index, plus 1 */
  pw_failures discoveries; /* paths that did not fail, but covered something new */
  pthread_mutex_t lock;
} pw_groups;

pw_groups *pw_groups_new(size_t capacity);
void pw_groups_free(pw_groups *groups);
/* Records the fault that has just ended the trail's path. Any thread may call it. */
void pw_groups_add(pw_groups *groups, pw_trail *trail);
/* Likewise keeps the input of a path that returned. */
void pw_groups_add_discovery(pw_groups *groups, pw_trail *trail);
/* Puts groups in order of place, and each one's failures simplest first. None may be added after.
 */
void pw_groups_sort(pw_groups *groups);

/* Makes the failure's witness anew, from the walker's last path and its solver's model. */
void pw_failure_describe(pw_failure *failure, pw_walker *walker);
/* Simplest first. */
void pw_failures_sort(pw_failures *failures);

#endif
