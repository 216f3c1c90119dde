/* The history of a path whose schedule is searched: its steps, what each used of the state that
 * processes share, and which receive took which message.
 *
 * A step is one operation that another process could notice, with all the computing that follows
 * from it. The machine's `history` is NULL unless one is being recorded, and the hooks here then do
 * nothing. scheduler/steps.h takes the steps, and the folder `race` reads them. */
#ifndef PW_LANG_BEAM_PROCESS_HISTORY_H
#define PW_LANG_BEAM_PROCESS_HISTORY_H

#include "base/map.h"
#include "explore/target/schedule.h"
#include "lang/beam/process/clock.h"

/* An actor is the clock, or else a process: the number in its pid, plus 1. */
enum { PW_BEAM_CLOCK_ACTOR, PW_BEAM_FIRST_ACTOR };

/* In place of the index of a step or of a message. */
#define PW_BEAM_NO_INDEX UINT32_MAX

/* The kinds of shared state, with their objects and keys. */
typedef enum pw_beam_shared {
  PW_BEAM_SHARED_LIFE,       /* whether a process is alive */
  PW_BEAM_SHARED_KILL,       /* whether a signal has cut a process short */
  PW_BEAM_SHARED_MAILBOX,    /* of a process; only a receive can tell the order of its messages */
  PW_BEAM_SHARED_PROCESS,    /* an item of its process_info */
  PW_BEAM_SHARED_LINK,       /* between two processes */
  PW_BEAM_SHARED_NAME,       /* of a process */
  PW_BEAM_SHARED_TABLE_NAME, /* likewise of a table */
  PW_BEAM_SHARED_REFERENT,   /* whether a monitor, alias, timer or table is there, and whose */
  PW_BEAM_SHARED_CONTENT,    /* a key of a table, or an index of an array */
  PW_BEAM_SHARED_NODE,       /* a key in a store of the node, by the module that keeps it */
  PW_BEAM_SHARED_CLOCK,      /* the time, and the timers that may fire */
  PW_BEAM_SHARED_TIMERS      /* the order in which near timers start */
} pw_beam_shared;

typedef enum pw_beam_action {
  PW_BEAM_ACTION_CALL,    /* of a built-in, which `!` counts as */
  PW_BEAM_ACTION_RECEIVE, /* the start of one that may time out */
  PW_BEAM_ACTION_EXIT,
  PW_BEAM_ACTION_FINISH,  /* the call under analysis returns or raises */
  PW_BEAM_ACTION_COMPUTE, /* the process goes on after it has given way */
  PW_BEAM_ACTION_FIRE     /* the clock's */
} pw_beam_action;

/* What a built-in uses beyond what its own code notes, by its arguments. */
typedef enum pw_beam_reach {
  PW_BEAM_REACH_NONE,
  PW_BEAM_REACH_KEY,      /* of a table: the second argument */
  PW_BEAM_REACH_OBJECT,   /* of a table: the key of the second argument */
  PW_BEAM_REACH_TABLE,    /* every key */
  PW_BEAM_REACH_CELL,     /* an array and an index */
  PW_BEAM_REACH_ENTRY,    /* of its module's store: the first argument */
  PW_BEAM_REACH_STORE,    /* every entry */
  PW_BEAM_REACH_PROCESSES /* the set of them */
} pw_beam_reach;

/* Some built-ins that are steps. race/operations.c has the table of them. */
typedef struct pw_beam_shared_operation {
  const char *module;
  const char *names; /* separated by spaces, each with its arity if that matters */
  pw_beam_reach reach;
  pw_use use;
  bool is_routine; /* in a library it is seldom worth showing */
} pw_beam_shared_operation;

/* Some of the items in one of the history's vectors. */
typedef struct pw_beam_range {
  uint32_t first, count;
} pw_beam_range;

/* Another actor that could have taken a step's turn. */
typedef struct pw_beam_rival {
  uint32_t actor;
  bool is_asleep;   /* other paths cover its step */
  bool is_disabled; /* after the step it could no longer take its own */
} pw_beam_rival;

/* Where a process is, for reports and for the replay. Each member may be NULL. */
typedef struct pw_beam_position {
  const pw_beam_word *instruction;
  const pw_beam_word *caller; /* the innermost call in progress outside `erlang` */
  const pw_beam_origin *line; /* of the user's code */
  const pw_beam_word *entry;  /* the user's call of the library that it is in */
} pw_beam_position;

typedef struct pw_beam_step {
  pw_turn turn; /* only its actor, unless it has rivals */
  pw_beam_action action;
  const pw_beam_function *function;
  const pw_beam_shared_operation *operation; /* of that function; NULL for `!` */
  pw_beam_position position;
  pw_beam_range accesses, rivals;
  /* A call's arguments, an exit's reason, or the milliseconds that pass before a timer fires. */
  pw_beam_range values;
  uint32_t result; /* the index of that value, if the call has returned */
  /* The actor that it spawned, or whose receive it timed out; else 0. */
  uint32_t subject;
  uint32_t cause;                    /* the step that started the timer that it fires */
  uint32_t preemptions, reorderings; /* before it */
  bool is_preemptible;               /* the actor of the step before could have gone on */
  bool is_exact;                     /* its accesses are the same for every input */
  bool is_barrier;                   /* it could only happen once nothing else could */
} pw_beam_step;

typedef struct pw_beam_sending {
  uint32_t receiver, value;
  uint32_t step;    /* PW_BEAM_NO_INDEX if it was there before the call */
  uint32_t receipt; /* that took it; or the first after it was flushed */
} pw_beam_sending;

/* A receive that has ended. */
typedef struct pw_beam_receipt {
  uint32_t receiver;
  uint32_t sending; /* PW_BEAM_NO_INDEX if it timed out */
  uint32_t step;    /* during which it ended */
  /* Its first instruction and its Y registers, to try other messages on. NULL if it has no clause.
   */
  const pw_beam_word *patterns;
  pw_beam_range registers;
  pw_beam_position position;
} pw_beam_receipt;

typedef struct pw_beam_actor {
  bool is_parked;    /* before a step */
  bool has_turn;     /* it is to take that step now */
  bool is_receiving; /* `receipt` is filled in, but for how it ends */
  uint32_t quanta;   /* that it has used up since its last step */
  uint32_t untaken;  /* no message to it before this index is still there */
  pw_beam_receipt receipt;
} pw_beam_actor;

/* A link that went because the other process died. */
typedef struct pw_beam_lost_link {
  uint32_t survivor, dead;
} pw_beam_lost_link;

/* A monitor that its owner ended while the target was alive, flushing its message too. That
 * commutes with the target's exit, unless an earlier receive would have taken the message. */
typedef struct pw_beam_flushed_monitor {
  uint32_t target, owner;
  uint32_t receipts;    /* how many there were then */
  pw_beam_range values; /* its tag, reference and item */
} pw_beam_flushed_monitor;

/* Zeroed is empty. It keeps its memory from path to path. */
typedef struct pw_beam_history {
  PW_VECTOR(pw_beam_step) steps;
  PW_VECTOR(pw_shared_access) accesses;
  PW_VECTOR(pw_beam_rival) rivals;
  PW_VECTOR(pw_beam_sending) sendings;
  PW_VECTOR(pw_beam_receipt) receipts;
  PW_VECTOR(pw_beam_lost_link) lost_links;
  PW_VECTOR(pw_beam_flushed_monitor) flushed;
  PW_VECTOR(pw_beam_value) values; /* all that it holds of the heap */
  PW_VECTOR(pw_beam_actor) actors;
  pw_map inspected; /* the objects of the mailboxes that were looked at other than by a receive */
  uint32_t first_spawned;  /* the actors before it were there when the call began */
  pw_beam_range residents; /* a pid and an identity for each, but the first and the dead */

  /* An item of process_info that was read and that changes between steps, or NULL; and where. */
  const char *unsought;
  pw_place unsought_place;

  /* For scheduler/steps.c. */
  PW_VECTOR(uint32_t) parked; /* the longest waiting first */
  pw_footprints asleep;
  bool is_in_step;
  bool is_redundant;  /* other paths cover all that could follow */
  uint32_t streak;    /* steps in a row by one actor */
  uint32_t last_step; /* in which the call ended or a crash failed it; or PW_BEAM_NO_INDEX */
  uint64_t questions; /* the machine's count when the step began */
  uint64_t timers_started, near_timers; /* then; the second is a sum of their numbers */
  uint64_t ended_at;                    /* the reductions when the call ended */
  uint32_t lingering_timers;            /* that have fired since the call ended */

  /* A receive is being tried on a message, and must stop before it has any effect. */
  bool is_trying, has_matched;
} pw_beam_history;

/* Empties it, and starts to record. The identity of a process that is there already is its name, or
 * else the call that proc_lib started it with. */
void pw_beam_history_begin(pw_beam *beam, pw_beam_history *history);
void pw_beam_history_free(pw_beam_history *history);

static inline uint32_t pw_beam_actor_number(const pw_beam_process *process) {
  return PW_BEAM_FIRST_ACTOR + (uint32_t)pw_beam_handle_number(process->pid);
}
/* How many steps there are up to the end of the call. */
static inline uint32_t pw_beam_history_call_steps(const pw_beam_history *history) {
  return history->last_step == PW_BEAM_NO_INDEX ? (uint32_t)history->steps.count
                                                : history->last_step + 1;
}
/* No process is pruned while a history is recorded. */
pw_beam_process *pw_beam_actor_process(const pw_beam *beam, uint32_t actor);
/* The pointer lasts until the next call of this. */
pw_beam_actor *pw_beam_history_actor(pw_beam_history *history, uint32_t actor);
pw_beam_range pw_beam_history_keep(pw_beam_history *history, const pw_beam_value *values,
                                   size_t count);
/* The index of the step that is being taken, if a history is being recorded. */
static inline uint32_t pw_beam_current_step(const pw_beam_history *history) {
  return history && history->steps.count ? (uint32_t)history->steps.count - 1 : PW_BEAM_NO_INDEX;
}
/* Of the running process. */
pw_beam_position pw_beam_history_position(pw_beam *beam);

/* ---- Hooks, of which none but the last asks anything ---- */

void pw_beam_history_touch(pw_beam *beam, pw_beam_shared kind, pw_use use, pw_beam_value object,
                           pw_beam_value key);

/* The step uses this shared state. An object or key that is PW_BEAM_NO_VALUE, or that depends on
 * the input, stands for all. */
static inline void pw_beam_touch(pw_beam *beam, pw_beam_shared kind, pw_use use,
                                 pw_beam_value object, pw_beam_value key) {
  if (beam->history) pw_beam_history_touch(beam, kind, use, object, key);
}
#define PW_BEAM_TOUCH(beam, kind, use, object)                                                     \
  pw_beam_touch(beam, PW_BEAM_SHARED_##kind, PW_USE_##use, object, PW_BEAM_NO_VALUE)
/* For an item of a process, by its name in process_info. */
#define PW_BEAM_TOUCH_ITEM(beam, use, process, item)                                               \
  ((beam)->history ? pw_beam_history_touch(beam, PW_BEAM_SHARED_PROCESS, PW_USE_##use,             \
                                           (process)->pid, PW_BEAM_ATOM(beam, item))               \
                   : (void)0)

/* The rest need a history. The receiver may be dead, since it may not be in another schedule. */
void pw_beam_history_send(pw_beam *beam, const pw_beam_process *receiver, pw_beam_value message);
/* The running process's receive has taken the message, or has timed out if there is none. */
void pw_beam_history_receive(pw_beam *beam, pw_beam_value message);
/* The running process has flushed this monitor before its message came; or this message. */
void pw_beam_history_flush_monitor(pw_beam *beam, const struct pw_beam_referent *monitor);
void pw_beam_history_flush_message(pw_beam *beam, pw_beam_value message);
/* Notes the messages that the flushed monitors of a process that has died would have sent. */
void pw_beam_history_report_flushed(pw_beam *beam, const pw_beam_process *dead);
/* For process_info. */
void pw_beam_history_inspect(pw_beam *beam, const pw_beam_process *process, pw_beam_value item);
/* Decides whether the timer, which is new, is near. */
void pw_beam_history_start_timer(pw_beam *beam, pw_beam_timer *timer);

#endif
