/* The frontier: the unexplored subtrees of a search, which its workers share. It plays the part of
 * KLEE's searcher, with a coverage-guided order.
 *
 * Each entry of the target has four priority queues, and all queues share the time, so that neither
 * one function nor one endless path starves the rest. Within a queue, an edge that no path has
 * taken comes first, and then whatever is nearest to the root and to new coverage. */
#ifndef PW_EXPLORE_SEARCH_FRONTIER_H
#define PW_EXPLORE_SEARCH_FRONTIER_H

#include "explore/replay/prefix.h"
#include "explore/search/coverage_map.h"

typedef enum pw_queue_kind {
  PW_QUEUE_ORDINARY,
  PW_QUEUE_REPEATED, /* below a concrete state that another path has been in */
  PW_QUEUE_COSTLY,   /* ran out of its budget, and has a larger one now */
  PW_QUEUE_STREAK,   /* takes one edge more often than any such task has */
  PW_QUEUE_COUNT
} pw_queue_kind;

/* A subtree. It owns its prefix. */
typedef struct pw_task {
  pw_prefix prefix;
  uint64_t claim;  /* for a fork of a seed's path, a hash of its answers: seeds share forks */
  uint64_t origin; /* a hash of the answers before the last */
  uint32_t entry, seed;
  uint32_t forks;    /* on the prefix */
  uint32_t distance; /* forks since the prefix last covered something new */
  uint32_t depth;    /* decisions, as a limit on depth counts them */
  pw_edge edge;      /* that the prefix's last decision takes */
  uint8_t queue;
  uint8_t retries;       /* each raises the budget of its first path */
  bool is_charged;       /* the prefix's last decision has been counted in `depth` */
  bool is_sought;        /* no path had taken `edge` when last looked at */
  bool has_new_coverage; /* the path covered something new before it was postponed */
  bool was_starved;      /* memory ran out on it once */
} pw_task;

typedef PW_VECTOR(pw_task) pw_tasks;

/* A worker's time slice with one task. */
typedef struct pw_time_slice {
  pw_task task;
  uint64_t quota; /* how many paths to run depth first before handing back the rest */
  /* Filled in by the worker. */
  uint64_t paths;
  bool has_new_coverage;
  pw_map approach; /* if so, the origins along the task's prefix; pw_frontier_end frees it */
  double seconds;
} pw_time_slice;

typedef struct pw_frontier pw_frontier;

/* Borrows the coverage map. */
pw_frontier *pw_frontier_new(size_t entry_count, pw_coverage_map *coverage_map);
void pw_frontier_free(pw_frontier *frontier);

/* Takes over the tasks, and empties the list. */
void pw_frontier_add(pw_frontier *frontier, pw_tasks *tasks);
/* Waits for a task. False once there are none and nobody is working, or the frontier is closed. */
bool pw_frontier_begin(pw_frontier *frontier, pw_time_slice *slice);
/* Waits at most so long for pw_frontier_begin to have an answer. True if it still has none. */
bool pw_frontier_await(pw_frontier *frontier, long milliseconds);
/* Whether the entry has no task left, and has lost none, and no worker holds one. */
bool pw_frontier_is_done(pw_frontier *frontier, size_t entry);
/* Ends a time slice, whose task the worker has freed, and adds the tasks that are left of it. */
void pw_frontier_end(pw_frontier *frontier, pw_time_slice *slice, pw_tasks *tasks);
/* Drops the worse half of each queue. False if there was nothing to drop. */
bool pw_frontier_shed(pw_frontier *frontier);
/* Hands out no more tasks. */
void pw_frontier_close(pw_frontier *frontier);

/* Neither takes the lock. */
bool pw_frontier_has_tasks(pw_frontier *frontier);
bool pw_frontier_is_starving(pw_frontier *frontier);
/* For when the workers have stopped. */
bool pw_frontier_is_exhausted(const pw_frontier *frontier, size_t entry);
bool pw_frontier_has_shed(const pw_frontier *frontier, size_t entry);

#endif
