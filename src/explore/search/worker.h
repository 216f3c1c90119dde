/* One thread of a search. Private to search.c and worker.c. */
#ifndef PW_EXPLORE_SEARCH_WORKER_H
#define PW_EXPLORE_SEARCH_WORKER_H

#include "explore/search/search.h"

typedef struct pw_worker {
  pw_search *search;
  unsigned number;
  pthread_t thread;
  pw_executor *executor; /* NULL until it is needed */
  pw_explorer explorer;
  pw_tasks tasks; /* to hand back when the time slice ends */
  pw_budget budget;
  uint64_t paths; /* finished in this slice */
  double next_progress;
  double resumed_at, paused; /* after its last interlude; and the seconds of all of them */
} pw_worker;

struct pw_search {
  const pw_target *target;
  pw_search_options options;
  pw_shared_state shared;
  pw_worker **workers; /* apart, so that no two share a cache line; the first is the caller */

  atomic_bool has_fault;
  atomic_uint cuts;      /* of all entries */
  atomic_uint halted_by; /* the pw_cut that closed the frontier */
  atomic_uint_fast64_t paths;
  /* Under the lock of the shared state. */
  pw_tally *tallies;
  pw_solver_counts solver_counts;
  uint64_t effort;
};

/* Takes tasks until there are no more. */
void pw_worker_run(pw_worker *worker);
/* Gives the worker an executor, unless it has one. */
void pw_worker_equip(pw_worker *worker);
/* Hands the ledger and counts of its executor, if it has one, to the search. */
void pw_worker_report(pw_worker *worker);
void pw_worker_unequip(pw_worker *worker);

#endif
