/* The unexplored subtrees of a search, which its workers share.
 *
 * Each entry of the target has four lanes, and the lanes share the time, so that neither one
 * function nor one endless path starves the rest. Within a lane, a side of a branch that no path
 * has taken comes first, and then whatever is nearest to the root and to new coverage. */
#ifndef PW_EXPLORE_FRONTIER_H
#define PW_EXPLORE_FRONTIER_H

#include "explore/novelty.h"
#include "explore/route.h"

typedef enum pw_lane {
  PW_LANE_ORDINARY,
  PW_LANE_REPEATED, /* below a concrete state that another path has been in */
  PW_LANE_COSTLY,   /* ran out of its allowance, and has a larger one now */
  PW_LANE_STREAK,   /* takes one side of a branch more often than any such task has */
  PW_LANE_COUNT
} pw_lane;

/* A subtree. It owns its route. */
typedef struct pw_task {
  pw_route route;
  uint64_t claim;  /* for a fork of a seed's path, a hash of its answers: seeds share forks */
  uint64_t origin; /* a hash of the answers before the last */
  uint32_t entry, seed;
  uint32_t forks;    /* on the route */
  uint32_t distance; /* forks since the route last covered something new */
  uint32_t depth;    /* decisions, as a limit on depth counts them */
  pw_side side;      /* that the route's last turn takes */
  uint8_t lane;
  uint8_t retries;  /* each raises the allowance of its first path */
  bool is_charged;  /* the route's last decision has been counted in `depth` */
  bool is_sought;   /* no path had taken `side` when last looked at */
  bool is_novel;    /* the path covered something new before it was postponed */
  bool was_starved; /* memory ran out on it once */
} pw_task;

typedef PW_VECTOR(pw_task) pw_tasks;

/* A worker's turn with one task. */
typedef struct pw_shift {
  pw_task task;
  uint64_t quota; /* how many paths to run depth first before handing back the rest */
  /* Filled in by the worker. */
  uint64_t paths;
  bool found_novelty;
  pw_map approach; /* if so, the origins along the task's route; pw_frontier_end frees it */
  double seconds;
} pw_shift;

typedef struct pw_frontier pw_frontier;

/* Borrows the novelty. */
pw_frontier *pw_frontier_new(size_t entry_count, pw_novelty *novelty);
void pw_frontier_free(pw_frontier *frontier);

/* Takes over the tasks, and empties the list. */
void pw_frontier_add(pw_frontier *frontier, pw_tasks *tasks);
/* Waits for a task. False once there are none and nobody is working, or the frontier is closed. */
bool pw_frontier_begin(pw_frontier *frontier, pw_shift *shift);
/* Ends a shift, whose task the worker has freed, and adds the tasks that are left of it. */
void pw_frontier_end(pw_frontier *frontier, pw_shift *shift, pw_tasks *tasks);
/* Hands out no more tasks. */
void pw_frontier_close(pw_frontier *frontier);

/* Neither takes the lock. */
bool pw_frontier_has_tasks(pw_frontier *frontier);
bool pw_frontier_is_starving(pw_frontier *frontier);
/* For when the workers have stopped. */
bool pw_frontier_is_exhausted(const pw_frontier *frontier, size_t entry);

#endif
