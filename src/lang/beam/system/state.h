/* The running system of one path: processes, their mailboxes and ties, the clock, and what they
 * share. All of it is in the path's heap. Private to this folder.
 *
 * There is one schedule. A process runs until it waits or has used up its turn, the others follow
 * in the order in which they became ready, and signals arrive at once. */
#ifndef PW_LANG_BEAM_SYSTEM_STATE_H
#define PW_LANG_BEAM_SYSTEM_STATE_H

#include "lang/beam/bif/bif.h"
#include "lang/beam/input/lazy.h"
#include "lang/beam/value/compare.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/map.h"
#include "lang/beam/value/number.h"
#include "lang/beam/vm/process.h"

typedef struct pw_actor pw_actor;

/* A growable array in the heap. A zeroed one is empty. */
typedef struct pw_pointers {
  void **items;
  size_t count, capacity;
} pw_pointers;

typedef struct pw_letter {
  pw_value message;
  struct pw_letter *next;
} pw_letter;

typedef struct pw_timer {
  pw_value deadline; /* in milliseconds; may be symbolic */
  uint64_t number;   /* orders those with equal deadlines */
  bool is_pending;
  pw_actor *sleeper;             /* whose receive it ends; or else */
  pw_value destination, message; /* what it sends */
} pw_timer;

typedef enum pw_alias {
  PW_ALIAS_NONE,
  PW_ALIAS_EXPLICIT,     /* lasts until unalias */
  PW_ALIAS_WITH_MONITOR, /* or until the monitor goes */
  PW_ALIAS_ONE_REPLY     /* or until a message comes through it, which ends the monitor too */
} pw_alias;

/* What a reference stands for, if anything. */
typedef struct pw_referent {
  pw_value reference;
  pw_actor *owner; /* of the monitor or alias */
  pw_alias alias;
  bool is_monitor;
  pw_value tag, item;       /* for the monitor's message */
  struct pw_referent *next; /* among the monitors of one process */
  pw_timer *timer;
  struct pw_ets *table;
  struct pw_atomics *atomics;
  struct pw_match_spec *match_spec;
  const pw_value *regex; /* its source and its options */
} pw_referent;

typedef enum pw_actor_state {
  PW_ACTOR_RUNNING,
  PW_ACTOR_READY,
  PW_ACTOR_WAITING,
  PW_ACTOR_DEAD
} pw_actor_state;

/* A process, as other processes see it. */
struct pw_actor {
  pw_value pid, name, leader, parent; /* `name` may be PW_NO_VALUE */
  pw_process *process;                /* NULL for a service */
  const struct pw_service *service;
  pw_mfa initial_call;
  pw_actor_state state;
  pw_actor *next_ready, *next_dying;

  pw_letter *letters, **cursor, **end;
  size_t letter_count;
  pw_timer *timeout; /* of the receive that it is in */

  bool traps_exits, owns_tables;
  pw_value dictionary, flags, links; /* maps */
  pw_referent *monitors;             /* of it, newest first; some may have ended */
  pw_value reason;                   /* of its death */
  pw_place origin;                   /* where the failure that killed it began */
};

typedef struct pw_clock {
  pw_value now;         /* milliseconds since the path began; may be symbolic */
  uint64_t nanoseconds; /* since `now` */
  uint64_t reductions;  /* that have been turned into time */
  pw_pointers heap;     /* timers with concrete deadlines, the earliest first */
  pw_pointers symbolic; /* the other timers */
  uint64_t started;     /* how many timers have been */
  /* How many have fired in the first process's present wait, and `started` when the first did. */
  uint64_t fired_since, started_before;
} pw_clock;

enum { PW_MAX_SERVICES = 48 };

typedef struct pw_beam_system {
  pw_pointers actors, referents; /* by number */
  pw_actor *services[PW_MAX_SERVICES];
  pw_actor *first, *running;
  pw_actor *ready, *last_ready;
  pw_actor *dying, *last_dying; /* dead, but their ties have not heard */
  bool has_returned;            /* the call under analysis has */
  pw_clock clock;
  pw_pointers tables;
  /* Maps. A name that was given up stays, with the value `undefined`. */
  pw_value names, table_names;
  pw_value missed_name; /* the last of either kind that was looked up, never having been taken */
  bool expects_applications; /* the program has asked for one to be started */
  pw_value global_names, persistent_terms, variables, applications; /* maps */
  pw_value elixir_settings; /* a map, or PW_NO_VALUE until it is needed */
  int64_t unique;
} pw_beam_system;

/* ---- state.c ---- */

pw_beam_system *pw_system_start(pw_beam *beam);
static inline pw_beam_system *pw_system_of(pw_beam *beam) {
  beam->changes++;
  return beam->system ? beam->system : pw_system_start(beam);
}
static inline pw_actor *pw_actor_running(pw_beam *beam) { return pw_system_of(beam)->running; }

void pw_pointers_add(pw_beam *beam, pw_pointers *pointers, void *item);
/* An actor that is waiting, and that nothing knows of yet. */
pw_actor *pw_actor_new(pw_beam *beam, pw_value pid);
/* NULL if it is dead. Raises badarg for what is not a pid. */
pw_actor *pw_actor_find(pw_beam *beam, pw_value pid);
/* NULL if the name, which is known to be an atom, is free. */
pw_actor *pw_actor_named(pw_beam *beam, pw_value name);
void pw_actor_unregister(pw_beam *beam, pw_actor *actor);

pw_referent *pw_referent_new(pw_beam *beam);
/* One that stands for nothing if the reference is not ours. Raises badarg for anything else. */
pw_referent *pw_referent_find(pw_beam *beam, pw_value reference);

/* Reading arguments, which may be lazy. */
#define PW_IS(beam, value, literal) pw_compare_exact(beam, value, PW_ATOM(beam, literal))
/* The elements, or NULL unless it is a tuple of this arity. */
const pw_value *pw_argument_tuple(pw_beam *beam, pw_value value, uint32_t arity);
/* These raise badarg for anything else. */
bool pw_argument_boolean(pw_beam *beam, pw_value value);
pw_value pw_argument_atom(pw_beam *beam, pw_value value);
int64_t pw_argument_integer(pw_beam *beam, pw_value value, int64_t low, int64_t high);
/* Takes the next Key or {Key, Value} of a list of options. A bare key has the value `true`. */
bool pw_argument_option(pw_beam *beam, pw_value *list, pw_entry *option);

static inline const char *pw_atom_text(const pw_beam *beam, pw_value atom) {
  return pw_atoms_text(beam->atoms, atom, NULL);
}
/* Whether the word is among those that spaces separate. One that ends in * matches as a prefix. */
bool pw_words_have(const char *words, const char *word);
/* The list of the bytes of a text. */
pw_value pw_system_string(pw_beam *beam, const char *text);
/* The list of a map's keys, and of its {Key, Value} pairs. */
pw_value pw_system_keys(pw_beam *beam, pw_value map);
pw_value pw_system_pairs(pw_beam *beam, pw_value map);

/* ---- scheduler.c ---- */

/* Does nothing unless the actor is waiting. */
void pw_actor_wake(pw_beam *beam, pw_actor *actor);
/* Does nothing if the actor is NULL or dead. */
void pw_actor_deliver(pw_beam *beam, pw_actor *actor, pw_value message);
void pw_actor_remove_letter(pw_actor *actor, pw_letter **link);
/* The name in Name or {Name, Node}, or PW_NO_VALUE. Another node ends the path. */
pw_value pw_system_local_name(pw_beam *beam, pw_value destination);

/* ---- clock.c ---- */

/* The caller says what the timer does. The deadline is not in the past. */
pw_timer *pw_clock_start_timer(pw_beam *beam, pw_value deadline);
/* Lets the time pass that the work done so far has taken, and fires the timers that are due. */
void pw_clock_catch_up(pw_beam *beam);
/* Moves on to the next timer, and fires it. False if there is none that could be of any use. */
bool pw_clock_skip(pw_beam *beam);
bool pw_clock_has_timers(const pw_clock *clock);
/* Nanoseconds since the path began: more each time, and perhaps symbolic. */
pw_value pw_clock_read(pw_beam *beam);

/* ---- signals.c ---- */

void pw_signal_link(pw_beam *beam, pw_actor *one, pw_actor *other);
/* The running process monitors the target, which is NULL if it is dead. */
void pw_signal_monitor(pw_beam *beam, pw_referent *monitor, pw_actor *target);
void pw_signal_demonitor(pw_referent *monitor);
/* exit/2 from the running process. It does not return if that process, or the first, dies of it. */
void pw_signal_exit(pw_beam *beam, pw_actor *target, pw_value reason);

/* ---- services.c: the processes that a real node starts with ---- */

/* NULL if there is no such service. */
pw_actor *pw_service_named(pw_beam *beam, pw_value name);
pw_actor *pw_service_find(pw_beam *beam, pw_value pid);
/* The group leader that the first process starts with. */
pw_value pw_service_leader(void);
void pw_service_receive(pw_beam *beam, pw_actor *actor, pw_value message);

/* ---- absent.c ---- */

/* The module whose code called the running built-in, or NULL. */
const pw_module *pw_system_caller(pw_beam *beam);
/* Ends the path at something that is not modelled, naming the call by which the user's code came
 * to it. `need` completes "which needs". */
_Noreturn void pw_system_refuse(pw_beam *beam, const char *need);
/* Runs a pure function on the helper, and returns or raises as it does. */
pw_value pw_system_ask_helper(pw_beam *beam, pw_mfa function, const pw_value *arguments);
#define PW_ASK(beam, module, name, ...)                                                            \
  pw_system_ask_helper(beam,                                                                       \
                       (pw_mfa){PW_ATOM(beam, module), PW_ATOM(beam, name),                        \
                                PW_COUNT(((const pw_value[]){__VA_ARGS__}))},                      \
                       (const pw_value[]){__VA_ARGS__})

/* ---- Others ---- */

/* Answers a message to an I/O device that discards what is written. */
void pw_output_serve(pw_beam *beam, pw_value message);
/* Deletes the tables of a process that has died, or hands them to their heirs. */
void pw_ets_bequeath(pw_beam *beam, pw_actor *owner);

#endif
