/* The search for faults: every feasible path of a target's entries, in an order that reaches new
 * code and small inputs early, on any number of threads. Each worker takes a subtree from the
 * frontier, runs it depth first for a time slice, and hands back what is left as new tasks. */
#ifndef PW_EXPLORE_SEARCH_SEARCH_H
#define PW_EXPLORE_SEARCH_SEARCH_H

#include "explore/search/explorer.h"

/* Called on the thread that ran a path, while the explorer's solver holds a model of it. */
typedef void pw_search_visitor(void *context, pw_explorer *explorer);

/* A worker's pause in its search, in which it may do other work. */
typedef struct pw_interlude {
  unsigned worker;
  double searched;  /* seconds, since that worker's last */
  uint64_t paths;   /* of the whole search */
  bool is_last;     /* the search has no path left to run, and is not complete */
  bool is_idle;     /* other workers hold all of its tasks */
  unsigned cuts;    /* the pw_cut bits of its paths so far */
  bool is_narrowed; /* some path has had to leave out values */
  bool is_slow;     /* this worker's solver has given up on a query */
  pw_budget budget;
} pw_interlude;

typedef struct pw_search_options {
  uint32_t depth; /* 0 for no limit */
  unsigned jobs;
  /* With a count, only the entries whose number is `shard` modulo it; or, if the target has no
   * entries, a share of its paths (explore/replay/shard.h). */
  size_t shard, shard_count;
  bool cross_check;
  pw_budget budget;
  double seconds_after_fault; /* how much sooner to stop once there is something to confirm */
  pw_ledger *ledger;

  void *context;
  pw_search_visitor *fault;
  pw_search_visitor
      *discovery;              /* for a path that covered something new and returned; may be NULL */
  pw_search_visitor *overlong; /* for a path that was cut after a long run; may be NULL */
  /* Called on each worker many times a second, and again at once for as long as it returns true. It
   * does a short piece of work each time. May be NULL. */
  bool (*interlude)(void *context, const pw_interlude *interlude);
  bool fills_waits; /* it is also called while a worker waits for a task */
  /* Called for each machine before it is freed, one at a time. May be NULL. */
  void (*retire)(void *context, pw_machine *machine);
  /* Called now and then on the thread that started the search. May be NULL. */
  void (*progress)(void *context, uint64_t paths);
} pw_search_options;

typedef struct pw_tally {
  uint64_t paths;
  unsigned cuts; /* pw_cut bits; 0 if every feasible path was run to its end */
} pw_tally;

typedef struct pw_search pw_search;

/* Borrows the target, and copies the shape of the inputs. */
pw_search *pw_search_new(const pw_target *target, const pw_inputs *inputs,
                         const pw_search_options *options);
void pw_search_free(pw_search *search);
void pw_search_run(pw_search *search);

/* These five are for any thread. While there is something to confirm, the search ends sooner. */
void pw_search_leave_time(pw_search *search, bool has_fault);
/* The search ends as if its time had run out. */
void pw_search_stop(pw_search *search);
/* The search no longer seeks this answer at this location, in the first entry. */
void pw_search_cover(pw_search *search, uint32_t location, bool answer);
/* Whether the entry is in another shard, or all its paths have been run to their ends. */
bool pw_search_is_settled(pw_search *search, size_t entry);
/* With these, a replayer makes prefixes that the search can follow. */
pw_constant_pool *pw_search_constants(pw_search *search);

/* Runs again a path that the search has run, from its prefix. NULL if that did not fit in the
 * budget; else an executor, the search's own, whose solver holds the path's constraints. */
pw_executor *pw_search_replay(pw_search *search, size_t entry, const pw_prefix *prefix,
                              pw_budget budget);

size_t pw_search_entry_count(const pw_target *target);
/* Whether the entry is in the search's shard. */
bool pw_search_includes(const pw_search *search, size_t entry);
pw_tally pw_search_tally(const pw_search *search, size_t entry);
const pw_solver_counts *pw_search_solver_counts(const pw_search *search);
/* The work done by all workers, in the unit of pw_executor. */
uint64_t pw_search_effort(const pw_search *search);

#endif
