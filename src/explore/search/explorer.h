/* One worker's depth-first exploration of a task's subtree: the replay engine, with the coverage,
 * limits on a path and record of what was left out that a search for faults needs. */
#ifndef PW_EXPLORE_SEARCH_EXPLORER_H
#define PW_EXPLORE_SEARCH_EXPLORER_H

#include "explore/replay/backtrack.h"
#include "explore/search/frontier.h"
#include "explore/search/path_budget.h"
#include "explore/search/schedules.h"

/* Why a search is incomplete, as bits. */
typedef enum pw_cut {
  PW_CUT_DEPTH = 1,
  PW_CUT_SOLVER = 2,
  PW_CUT_UNSUPPORTED = 4,
  PW_CUT_MEMORY = 8,
  PW_CUT_TIME = 16
} pw_cut;

/* What the workers of one search share. */
typedef struct pw_shared_state {
  pw_inputs inputs;
  uint32_t depth_limit; /* 0 for none */
  double long_deadline; /* for a path that has overrun: a hang needs time to be confirmed */
  pw_shard_filter shard_filter;
  pw_coverage_map *coverage_map;
  pw_frontier *frontier;
  pw_constant_pool constants;
  pw_schedules schedules;
  atomic_bool is_narrowed;
  pthread_mutex_t lock;
  pw_map claims; /* under the lock: hashes of the prefixes that a seed or a task has taken on */
} pw_shared_state;

/* Why the explorer itself ended a path, as PW_END_EFFORT, to go on with it later. */
typedef enum pw_pause { PW_PAUSE_NONE, PW_PAUSE_REPEATED, PW_PAUSE_COSTLY } pw_pause;

typedef struct pw_explorer {
  pw_replayer replayer;
  pw_shared_state *shared;
  /* Called now and then during a long path. Gives the seconds that it took. May be NULL. */
  double (*take_break)(struct pw_explorer *explorer);
  pw_task task;    /* borrowed */
  size_t measured; /* how many of the stack's questions have their depth (depth.h) */

  pw_path_budget budget;
  bool is_seed; /* the next path is the first of a root, and so that of the seed's own values */
  bool was_replaying; /* when the path last overran its budget */
  unsigned leans;     /* how often the running path has moved the model for pw_path_lean */
  pw_pause pause;
  pw_offers offers; /* of the last path */
  bool has_new_coverage;
  bool is_overlong; /* the last path was cut after a long run, so it may have no end */

  unsigned cuts;
  pw_names causes; /* of narrowings */
  pw_map reported; /* pairs of an entry and a cause */
} pw_explorer;

/* Borrows the executor and the shared state. */
void pw_explorer_init(pw_explorer *explorer, pw_executor *executor, pw_shared_state *shared);
void pw_explorer_free(pw_explorer *explorer);

/* Starts on a task. False if the budget ran out first. */
bool pw_explorer_begin(pw_explorer *explorer, const pw_task *task);
/* Runs one path. `retries` raises its budget. The outcome is the executor's. */
const pw_outcome *pw_explorer_run(pw_explorer *explorer, unsigned retries);
/* Moves on to the next path of the task. */
pw_backtrack pw_explorer_backtrack(pw_explorer *explorer, double deadline);
/* Makes the search incomplete, and records the question's cause as a gap. */
void pw_explorer_report_narrowing(pw_explorer *explorer, const pw_question *question);

#endif
