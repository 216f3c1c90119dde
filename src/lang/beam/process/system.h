/* The running system of one path: processes, their mailboxes and ties, the clock, and what they
 * share. All of it is in the path's heap. Private to this folder.
 *
 * There is one schedule. A process runs until it waits or has used up its turn, the others follow
 * in the order in which they became ready, and signals arrive at once. */
#ifndef PW_LANG_BEAM_PROCESS_SYSTEM_H
#define PW_LANG_BEAM_PROCESS_SYSTEM_H

#include "lang/beam/code/bif.h"
#include "lang/beam/lazy/equal.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/machine/coroutine.h"
#include "lang/beam/number/number.h"
#include "lang/beam/ops/list.h"
#include "lang/beam/value/map.h"

typedef struct pw_beam_process pw_beam_process;

/* A growable array in the heap. A zeroed one is empty. */
typedef struct pw_beam_pointers {
  void **items;
  size_t count, capacity;
} pw_beam_pointers;

typedef struct pw_beam_message {
  pw_beam_value message;
  struct pw_beam_message *next;
} pw_beam_message;

typedef struct pw_beam_timer {
  pw_beam_value deadline; /* in milliseconds; may be symbolic */
  uint64_t number;        /* orders those with equal deadlines */
  bool is_pending;
  pw_beam_process *sleeper;           /* whose receive it ends; or else */
  pw_beam_value destination, message; /* what it sends */
} pw_beam_timer;

typedef enum pw_beam_alias {
  PW_BEAM_ALIAS_NONE,
  PW_BEAM_ALIAS_EXPLICIT,     /* lasts until unalias */
  PW_BEAM_ALIAS_WITH_MONITOR, /* or until the monitor goes */
  PW_BEAM_ALIAS_ONE_REPLY     /* or until a message comes through it, which ends the monitor too */
} pw_beam_alias;

/* What a reference stands for, if anything. */
typedef struct pw_beam_referent {
  pw_beam_value reference;
  pw_beam_process *owner; /* of the monitor or alias */
  pw_beam_alias alias;
  bool is_monitor;
  pw_beam_value tag, item;       /* for the monitor's message */
  struct pw_beam_referent *next; /* among the monitors of one process */
  pw_beam_timer *timer;
  struct pw_beam_ets *table;
  struct pw_beam_atomics *atomics;
  struct pw_beam_match_spec *match_spec;
  const pw_beam_value *regex; /* its source and its options */
} pw_beam_referent;

typedef enum pw_beam_process_state {
  PW_BEAM_PROCESS_RUNNING,
  PW_BEAM_PROCESS_READY,
  PW_BEAM_PROCESS_WAITING,
  PW_BEAM_PROCESS_DEAD
} pw_beam_process_state;

/* A process, as other processes see it. */
struct pw_beam_process {
  pw_beam_value pid, name, leader, parent; /* `name` may be PW_BEAM_NO_VALUE */
  pw_beam_coroutine *process;              /* NULL for a service */
  const struct pw_beam_service *service;
  pw_beam_mfa initial_call;
  pw_beam_process_state state;
  pw_beam_process *next_ready, *next_dying;

  pw_beam_message *letters, **cursor, **end;
  size_t letter_count;
  pw_beam_timer *timeout; /* of the receive that it is in */

  bool traps_exits, owns_tables;
  pw_beam_value dictionary, flags, links; /* maps */
  pw_beam_referent *monitors;             /* of it, newest first; some may have ended */
  pw_beam_value reason;                   /* of its death */
  pw_place origin;                        /* where the failure that killed it began */
};

typedef struct pw_beam_clock {
  pw_beam_value now;         /* milliseconds since the path began; may be symbolic */
  uint64_t nanoseconds;      /* since `now` */
  uint64_t reductions;       /* that have been turned into time */
  pw_beam_pointers heap;     /* timers with concrete deadlines, the earliest first */
  pw_beam_pointers symbolic; /* the other timers */
  uint64_t started;          /* how many timers have been */
  /* How many have fired in the first process's present wait, and `started` when the first did. */
  uint64_t fired_since, started_before;
} pw_beam_clock;

enum { PW_BEAM_MAX_SERVICES = 48 };

typedef struct pw_beam_system {
  pw_beam_pointers actors, referents; /* by number */
  pw_beam_process *services[PW_BEAM_MAX_SERVICES];
  pw_beam_process *first, *running;
  pw_beam_process *ready, *last_ready;
  pw_beam_process *dying, *last_dying; /* dead, but their ties have not heard */
  bool has_returned;                   /* the call under analysis has */
  pw_beam_clock clock;
  pw_beam_pointers tables;
  /* Maps. A name that was given up stays, with the value `undefined`. */
  pw_beam_value names, table_names;
  pw_beam_value
      missed_name; /* the last of either kind that was looked up, never having been taken */
  bool expects_applications; /* the program has asked for one to be started */
  pw_beam_value global_names, persistent_terms, variables, applications; /* maps */
  pw_beam_value elixir_settings; /* a map, or PW_BEAM_NO_VALUE until it is needed */
  int64_t unique;
} pw_beam_system;

/* ---- state.c ---- */

pw_beam_system *pw_beam_system_start(pw_beam *beam);
static inline pw_beam_system *pw_beam_system_of(pw_beam *beam) {
  beam->changes++;
  return beam->system ? beam->system : pw_beam_system_start(beam);
}
static inline pw_beam_process *pw_beam_process_running(pw_beam *beam) {
  return pw_beam_system_of(beam)->running;
}

void pw_beam_pointers_add(pw_beam *beam, pw_beam_pointers *pointers, void *item);
/* An actor that is waiting, and that nothing knows of yet. */
pw_beam_process *pw_beam_process_new(pw_beam *beam, pw_beam_value pid);
/* NULL if it is dead. Raises badarg for what is not a pid. */
pw_beam_process *pw_beam_process_find(pw_beam *beam, pw_beam_value pid);
/* NULL if the name, which is known to be an atom, is free. */
pw_beam_process *pw_beam_process_named(pw_beam *beam, pw_beam_value name);
void pw_beam_process_unregister(pw_beam *beam, pw_beam_process *actor);

pw_beam_referent *pw_beam_referent_new(pw_beam *beam);
/* One that stands for nothing if the reference is not ours. Raises badarg for anything else. */
pw_beam_referent *pw_beam_referent_find(pw_beam *beam, pw_beam_value reference);

/* Reading arguments, which may be lazy. */
#define PW_BEAM_IS_ATOM(beam, value, literal)                                                      \
  pw_beam_compare_exact(beam, value, PW_BEAM_ATOM(beam, literal))
/* The elements, or NULL unless it is a tuple of this arity. */
const pw_beam_value *pw_beam_argument_tuple(pw_beam *beam, pw_beam_value value, uint32_t arity);
/* These raise badarg for anything else. */
bool pw_beam_argument_boolean(pw_beam *beam, pw_beam_value value);
pw_beam_value pw_beam_argument_atom(pw_beam *beam, pw_beam_value value);
int64_t pw_beam_argument_integer(pw_beam *beam, pw_beam_value value, int64_t low, int64_t high);
/* Takes the next Key or {Key, Value} of a list of options. A bare key has the value `true`. */
bool pw_beam_argument_option(pw_beam *beam, pw_beam_value *list, pw_beam_map_entry *option);

static inline const char *pw_beam_atom_text(const pw_beam *beam, pw_beam_value atom) {
  return pw_beam_atoms_text(beam->atoms, atom, NULL);
}
/* Whether the word is among those that spaces separate. One that ends in * matches as a prefix. */
bool pw_beam_words_have(const char *words, const char *word);
/* The list of the bytes of a text. */
pw_beam_value pw_beam_list_of_string(pw_beam *beam, const char *text);
/* The list of a map's keys, and of its {Key, Value} pairs. */
pw_beam_value pw_beam_list_keys(pw_beam *beam, pw_beam_value map);
pw_beam_value pw_beam_list_pairs(pw_beam *beam, pw_beam_value map);

/* ---- scheduler.c ---- */

/* Does nothing unless the actor is waiting. */
void pw_beam_process_wake(pw_beam *beam, pw_beam_process *actor);
/* Does nothing if the actor is NULL or dead. */
void pw_beam_deliver(pw_beam *beam, pw_beam_process *actor, pw_beam_value message);
void pw_beam_mailbox_remove(pw_beam_process *actor, pw_beam_message **link);
/* The name in Name or {Name, Node}, or PW_BEAM_NO_VALUE. Another node ends the path. */
pw_beam_value pw_beam_local_name(pw_beam *beam, pw_beam_value destination);

/* ---- clock.c ---- */

/* The caller says what the timer does. The deadline is not in the past. */
pw_beam_timer *pw_beam_clock_start_timer(pw_beam *beam, pw_beam_value deadline);
/* Lets the time pass that the work done so far has taken, and fires the timers that are due. */
void pw_beam_clock_catch_up(pw_beam *beam);
/* Moves on to the next timer, and fires it. False if there is none that could be of any use. */
bool pw_beam_clock_skip(pw_beam *beam);
bool pw_beam_clock_has_timers(const pw_beam_clock *clock);
/* Nanoseconds since the path began: more each time, and perhaps symbolic. */
pw_beam_value pw_beam_clock_read(pw_beam *beam);

/* ---- signals.c ---- */

void pw_beam_signal_link(pw_beam *beam, pw_beam_process *one, pw_beam_process *other);
/* The running process monitors the target, which is NULL if it is dead. */
void pw_beam_signal_monitor(pw_beam *beam, pw_beam_referent *monitor, pw_beam_process *target);
void pw_beam_signal_demonitor(pw_beam_referent *monitor);
/* exit/2 from the running process. It does not return if that process, or the first, dies of it. */
void pw_beam_signal_exit(pw_beam *beam, pw_beam_process *target, pw_beam_value reason);

/* ---- services.c: the processes that a real node starts with ---- */

/* NULL if there is no such service. */
pw_beam_process *pw_beam_service_named(pw_beam *beam, pw_beam_value name);
pw_beam_process *pw_beam_service_find(pw_beam *beam, pw_beam_value pid);
/* The group leader that the first process starts with. */
pw_beam_value pw_beam_service_leader(void);
void pw_beam_service_receive(pw_beam *beam, pw_beam_process *actor, pw_beam_value message);

/* ---- absent.c ---- */

/* The module whose code called the running built-in, or NULL. */
const pw_beam_module *pw_beam_calling_module(pw_beam *beam);
/* Ends the path at something that is not modelled, naming the call by which the user's code came
 * to it. `need` completes "which needs". */
_Noreturn void pw_beam_refuse(pw_beam *beam, const char *need);
/* Runs a pure function on the helper, and returns or raises as it does. */
pw_beam_value pw_beam_call_on_helper(pw_beam *beam, pw_beam_mfa function,
                                     const pw_beam_value *arguments);
#define PW_BEAM_ON_HELPER(beam, module, name, ...)                                                 \
  pw_beam_call_on_helper(beam,                                                                     \
                         (pw_beam_mfa){PW_BEAM_ATOM(beam, module), PW_BEAM_ATOM(beam, name),       \
                                       PW_COUNT(((const pw_beam_value[]){__VA_ARGS__}))},          \
                         (const pw_beam_value[]){__VA_ARGS__})

/* ---- Others ---- */

/* Answers a message to an I/O device that discards what is written. */
void pw_beam_io_device_serve(pw_beam *beam, pw_beam_value message);
/* Deletes the tables of a process that has died, or hands them to their heirs. */
void pw_beam_ets_release_tables(pw_beam *beam, pw_beam_process *owner);

#endif
