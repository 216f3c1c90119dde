/* Failing paths, grouped by kind, place and reason, of which each group keeps the most promising.
 *
 * Which paths are kept depends only on the paths, and not on the order in which they were found or
 * on the values that a solver happened to give, so it is the same for any number of workers. */
#ifndef PW_BUGS_GROUPS_H
#define PW_BUGS_GROUPS_H

#include "explore/replay/replayer.h"

typedef struct pw_failure {
  uint32_t cells, steps, length;
  uint64_t signature;
  uint64_t complexity; /* of the witness's values */
  bool has_prefix;     /* a search found it, and can run it again */
  bool is_counted;     /* among its group's paths */
  bool needs_proof;    /* it is dropped unless it is confirmed */
  pw_prefix prefix;
  pw_witness witness;
} pw_failure;

typedef PW_VECTOR(pw_failure *) pw_failures;

typedef struct pw_group {
  pw_failures failures; /* never empty; the smallest and shortest first, until they are sorted */
  uint64_t paths;       /* that the search has run */
  uint64_t key;         /* a hash of kind, place and reason */
  double found_at;      /* by pw_budget_now */
  /* The bound under which it was found, if that is past those of the question; else 0. */
  uint64_t size;
  uint32_t depth;
  bool needs_proof; /* it is dropped unless it is confirmed */
} pw_group;

typedef struct pw_groups {
  PW_VECTOR(pw_group) all;
  size_t capacity;         /* of each */
  pw_map numbers;          /* a group's key -> its index, plus 1 */
  pw_failures discoveries; /* paths that did not fail, but covered something new */
  pthread_mutex_t lock;
} pw_groups;

pw_groups *pw_groups_new(size_t capacity);
void pw_groups_free(pw_groups *groups);
/* Records the fault that has just ended the replayer's path. Any thread may call it. True if it is
 * the first of its group. */
bool pw_groups_add(pw_groups *groups, pw_replayer *replayer, bool is_searched);
/* Likewise: false if the fault's group is full of inputs that are no larger. */
bool pw_groups_would_keep(pw_groups *groups, size_t entry, const pw_outcome *outcome);
/* Likewise takes over the input of a path that returned. */
void pw_groups_add_discovery(pw_groups *groups, pw_failure *path);
/* Takes over a failure that has been described. For when no search is running. */
void pw_groups_adopt(pw_groups *groups, pw_failure *failure);
/* Takes over all the groups of `others`, of which it must have none. */
void pw_groups_absorb(pw_groups *groups, pw_groups *others);
/* The group that a fault of this entry belongs to, or NULL. */
pw_group *pw_groups_find(const pw_groups *groups, size_t entry, pw_end end, pw_place place,
                         const char *reason);
/* Puts groups in order of place, and each one's failures simplest first. */
void pw_groups_sort(pw_groups *groups);

/* Makes the failure's witness anew, from the executor's last path and its solver's model. */
void pw_failure_describe(pw_failure *failure, pw_executor *executor);
/* A new failure with that witness, and no prefix. */
pw_failure *pw_failure_new(pw_executor *executor);
/* Likewise for a path that was cut, as a hang that is yet to be shown. */
pw_failure *pw_failure_suspect(pw_executor *executor);
void pw_failure_free(pw_failure *failure);
/* Frees each, and leaves the list empty. */
void pw_failures_free(pw_failures *failures);
/* Simplest first. */
void pw_failures_sort(pw_failures *failures);

#endif
