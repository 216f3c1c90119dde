/* Finding the loop that a long path is in, and proving that it never ends, by Brent's cycle
 * detection on calls.
 *
 * Each time that a path's length has doubled, a short run of its calls is observed one by one.
 * This is done by giving it one reduction of fuel at a time, so the instructions pay nothing for
 * it. A call that has not returned is kept as the anchor, and is renewed at doubling distances.
 * If its function is entered again, that is a loop. If the arguments are the same too, and
 * nothing outside them has changed or can interfere, the call will never return. This holds for
 * tail calls and for recursion that grows the stack. */
#ifndef PW_LANG_BEAM_SCHEDULER_HANG_H
#define PW_LANG_BEAM_SCHEDULER_HANG_H

#include "lang/beam/machine/trace.h"

/* A call in progress. Its tail calls have the same depth and caller. */
typedef struct pw_beam_observed_call {
  const pw_beam_word *entry; /* NULL if there is none, or it has returned */
  size_t depth;
  const pw_beam_word *caller;
} pw_beam_observed_call;

typedef struct pw_beam_hang_detector {
  uint64_t starts_at; /* in reductions */
  int64_t work_left;  /* calls to observe and cells to compare; positive during a run */
  uint64_t calls, renew_at;

  pw_beam_observed_call anchor, loop;
  pw_beam_value arguments[PW_BEAM_MAX_ARITY]; /* the anchor's */
  uint64_t changes;                           /* the machine's count when the anchor was called */
  const pw_beam_origin *topmost; /* of the user's functions that the anchor has tail-called */
  pw_beam_trace *trace;          /* of the loop that the last run ended in, or NULL */
} pw_beam_hang_detector;

/* For the start of a path. */
void pw_beam_hang_reset(pw_beam_vm *vm);
/* For a call at which the fuel has run out, with so many X registers: whether the quantum goes on
 * for one more call. Does not return if the path is proved to hang. */
bool pw_beam_hang_observe(pw_beam_vm *vm, const pw_beam_word *entry, size_t live);
/* For a process that gives up its quantum. */
void pw_beam_hang_pause(pw_beam_vm *vm);
/* For a path that a limit has ended: makes `trace` that of its loop, or else of the first process.
 * Its place is the head of a function, so that it does not depend on when the path was ended. */
void pw_beam_hang_conclude(pw_beam_vm *vm);

/* For a search for faults, after a path that time, memory or effort has ended: the stack trace of
 * the loop that it was in. The outcome has the place. */
pw_beam_value pw_beam_loop_stack(pw_beam *beam);

#endif
