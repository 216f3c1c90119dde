/* Iterative deepening of single paths: how long one may run before the others get a turn, in
 * effort, in questions that may fork, and in time. A path that overruns is postponed, and each
 * retry has more. */
#ifndef PW_EXPLORE_SEARCH_PATH_BUDGET_H
#define PW_EXPLORE_SEARCH_PATH_BUDGET_H

#include "explore/executor/executor.h"

/* Zeroed is ready. */
typedef struct pw_path_budget {
  uint64_t effort;
  size_t forks, forks_left;
  double seconds; /* 0 for no limit */

  uint64_t effort_at_start;
  double started;
  /* The most that a finished path has taken. Later paths are allowed twice that. */
  uint64_t most_effort;
  size_t most_forks;
  double most_seconds;
} pw_path_budget;

/* Sets the executor's limits for a path that is about to start. `depth_limit` is 0 for none. */
void pw_path_budget_begin(pw_path_budget *budget, pw_executor *executor, unsigned retries,
                          uint32_t depth_limit);
/* Lets the running path have as much effort and time again. */
void pw_path_budget_renew(const pw_path_budget *budget, pw_executor *executor);
/* Learns from a path that has come to its end. */
void pw_path_budget_finish(pw_path_budget *budget, const pw_executor *executor);
/* Whether the last path took more effort than a first try is allowed. */
bool pw_path_budget_was_long(const pw_path_budget *budget, const pw_executor *executor);

#endif
