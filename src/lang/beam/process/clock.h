/* Virtual time and timers. Time jumps to the next timer when every process waits. It also passes
 * with work, at about a real machine's pace, so that a process that never waits cannot hold
 * timers back. In a history it passes only as timers fire, whatever the order of the work. */
#ifndef PW_LANG_BEAM_PROCESS_CLOCK_H
#define PW_LANG_BEAM_PROCESS_CLOCK_H

#include "lang/beam/process/pointers.h"
#include "lang/beam/process/process.h"

typedef struct pw_beam_timer {
  pw_beam_value deadline; /* in milliseconds; may be symbolic */
  uint64_t number;        /* orders those with equal deadlines */
  bool is_pending;
  bool is_near;                       /* see scheduler/steps.h */
  uint32_t step;                      /* of the history, that started it */
  pw_beam_process *sleeper;           /* whose receive it ends; or else */
  pw_beam_value destination, message; /* what it sends */
} pw_beam_timer;

typedef struct pw_beam_clock {
  pw_beam_value now;         /* milliseconds since the path began; may be symbolic */
  uint64_t nanoseconds;      /* since `now` */
  uint64_t reductions;       /* that have been turned into time */
  pw_beam_pointers heap;     /* timers with concrete deadlines, the earliest first */
  pw_beam_pointers symbolic; /* the other timers */
  uint64_t started;          /* how many timers have been started */
  /* How many have fired in the first process's present wait, and `started` when the first did. */
  uint64_t fired_since, started_before;
} pw_beam_clock;

/* The caller says what the timer does. The deadline is not in the past. */
pw_beam_timer *pw_beam_clock_start_timer(pw_beam *beam, pw_beam_value deadline);
/* Lets the time pass that the work done so far has taken, and fires the timers that are due. */
void pw_beam_clock_catch_up(pw_beam *beam);
/* The next timer to fire, or NULL. */
pw_beam_timer *pw_beam_clock_earliest(pw_beam *beam);
/* Moves on to the next timer, and fires it. False if there is none that could be of any use. */
bool pw_beam_clock_skip(pw_beam *beam);
bool pw_beam_clock_has_timers(const pw_beam_clock *clock);
/* Forgets the timers that have been cancelled. */
void pw_beam_clock_prune(pw_beam_clock *clock);
/* Nanoseconds since the path began: more each time, and perhaps symbolic. */
pw_beam_value pw_beam_clock_read(pw_beam *beam);

#endif
