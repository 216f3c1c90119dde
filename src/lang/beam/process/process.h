/* A process as other processes see it. Its stack is a coroutine of the machine. */
#ifndef PW_LANG_BEAM_PROCESS_PROCESS_H
#define PW_LANG_BEAM_PROCESS_PROCESS_H

#include "lang/beam/machine/vm.h"
#include "lang/beam/process/mailbox.h"

typedef struct pw_beam_process pw_beam_process;
typedef enum pw_beam_process_state {
  PW_BEAM_PROCESS_RUNNING,
  PW_BEAM_PROCESS_READY,
  PW_BEAM_PROCESS_WAITING,
  PW_BEAM_PROCESS_PARKED, /* until its turn: see scheduler/steps.h */
  PW_BEAM_PROCESS_DEAD
} pw_beam_process_state;

/* What a process works for. Those that it spawns inherit it. */
typedef struct pw_beam_lineage {
  bool is_of_tree;                 /* the start-up spawned it, or one of its ancestors */
  pw_beam_value application, part; /* parts as in start/plan.h, or PW_BEAM_NO_VALUE */
} pw_beam_lineage;

struct pw_beam_process {
  pw_beam_value pid, name, leader, parent; /* `name` may be PW_BEAM_NO_VALUE */
  pw_beam_coroutine *coroutine;            /* NULL for a service */
  const struct pw_beam_service *service;
  pw_beam_mfa initial_call;
  pw_beam_lineage lineage;
  bool is_from_start_up;
  pw_beam_process_state state;
  pw_beam_process *next_ready, *next_dying;

  pw_beam_mailbox mailbox;
  struct pw_beam_timer *timeout; /* of the receive that it is in */

  bool traps_exits, owns_tables;
  pw_beam_value dictionary, flags, links; /* maps */
  struct pw_beam_referent *monitors;      /* of it, newest first; some may have ended */
  pw_beam_value reason;                   /* of its death */
  pw_place origin;                        /* where the failure that killed it began */
};

/* A process that is waiting, and that nothing knows of yet. */
pw_beam_process *pw_beam_process_new(pw_beam *beam, pw_beam_value pid);
/* Does nothing unless the process is waiting. */
void pw_beam_process_wake(pw_beam *beam, pw_beam_process *process);

/* Puts a process that is running or waiting at the end of the run queue. */
void pw_beam_process_make_ready(pw_beam *beam, pw_beam_process *process);

#endif
