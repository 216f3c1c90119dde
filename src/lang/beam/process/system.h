/* The running system of one path: its processes, the run queue, the clock, and what processes
 * share. All of it is in the path's heap.
 *
 * Unless the machine has a snapshot, a path starts with no system, and with one running coroutine.
 * The system is made when something first needs it, so that plain computation pays nothing. */
#ifndef PW_LANG_BEAM_PROCESS_SYSTEM_H
#define PW_LANG_BEAM_PROCESS_SYSTEM_H

#include "lang/beam/machine/activation.h"
#include "lang/beam/process/clock.h"
#include "lang/beam/process/miss.h"

enum { PW_BEAM_MAX_SERVICES = 48 };

/* Each of the first three is a map. A local name that was given up stays, with the value
 * `undefined`. */
typedef struct pw_beam_names {
  pw_beam_value processes, tables, global;
} pw_beam_names;

/* What this path has read or changed of the node's settings. Each value is a map. */
typedef struct pw_beam_settings {
  pw_beam_value applications, variables, persistent_terms;
  pw_beam_value elixir; /* PW_BEAM_NO_VALUE until it is needed */
} pw_beam_settings;

/* The crash of a process that descends from the start-up. */
typedef struct pw_beam_crash {
  pw_beam_lineage lineage;
  pw_beam_result result; /* as if its exit signal had killed the caller */
  pw_beam_value raised;  /* the machine's `raised` at the time */
  uint64_t reductions;   /* of the path until then */
  uint32_t step;         /* of the history, if there is one */
  struct pw_beam_crash *next;
} pw_beam_crash;

/* The processes of --start and --setup, with those that they spawn later. */
typedef struct pw_beam_tree_state {
  bool is_starting;
  pw_beam_crash *crashes, *last_crash; /* the oldest first */
} pw_beam_tree_state;

typedef struct pw_beam_system {
  /* For pw_beam_pointers_find. Those that are of no more use may have been removed. */
  pw_beam_pointers processes, referents;
  uint64_t pids, references; /* how many have been made */
  pw_beam_process *services[PW_BEAM_MAX_SERVICES];
  pw_beam_process *first, *running;
  pw_beam_process *ready,
      *last_ready; /* the run queue, which may hold processes that have since died */
  pw_beam_process *dying, *last_dying; /* dead, but their links and monitors have not been told */
  bool has_returned;                   /* the call under analysis has */
  pw_beam_clock clock;
  pw_beam_pointers tables;
  pw_beam_names names;
  pw_beam_settings settings;
  pw_beam_misses misses;
  pw_beam_tree_state tree;
  int64_t unique; /* the last unique integer */
} pw_beam_system;

/* The slow half of pw_beam_system_of. */
pw_beam_system *pw_beam_system_start(pw_beam *beam);
/* Counts as a change, since the caller may read or write what processes share. */
static inline pw_beam_system *pw_beam_system_of(pw_beam *beam) {
  beam->changes++;
  return beam->system ? beam->system : pw_beam_system_start(beam);
}

static inline pw_beam_process *pw_beam_process_running(pw_beam *beam) {
  return pw_beam_system_of(beam)->running;
}

#endif
