/* The one schedule of a program's threads.
 *
 * One thread runs at a time: until it waits, yields or ends, or has gone round loops a thousand
 * times. The next is the first after it, in the order of creation, that can run. If none can, the
 * clock moves on to the earliest deadline; and if there is none, that is a deadlock. */
#ifndef PW_RUNTIME_SCHEDULER_H
#define PW_RUNTIME_SCHEDULER_H

#include "../time/clock.h"

typedef struct thread {
  struct thread *next; /* in the ring of those that have not finished */
  int id;              /* as gettid gives it */
  int stack;           /* its number for __pw_switch_thread */
  bool needs_stack, is_waiting, has_finished;

  const void *event; /* what it waits for */
  moment deadline;
  int outcome; /* of the wait */

  uint64_t blocked, pending, awaited; /* signals */
  void (*cancel)(void);               /* ends it; set once that has been asked for */
  bool restarts_calls;                /* cleared by a handler that lacks SA_RESTART */
  bool refuses_cancel, cancels_anywhere;
  struct locals *locals;
} thread;

extern thread __pw_first_thread, *__pw_running;
/* Whether any thread has ever been made. */
extern bool __pw_has_threads;

/* Timers and signals set these, so that a program with none links none of their code. */
extern moment __pw_next_timer;
extern void (*__pw_fire_timers)(void), (*__pw_deliver_signals)(void);

/* Lets other threads run until the event, which may be any address. Gives 0 after __pw_wake,
 * ETIMEDOUT at the deadline, or EINTR for a signal or a cancellation. */
int __pw_wait(const void *event, moment deadline);
/* The same where a thread can be cancelled. */
int __pw_wait_or_cancel(const void *event, moment deadline);
void __pw_wake(const void *event);
void __pw_wake_one(const void *event);
void __pw_interrupt(thread *waiting);
void __pw_yield(void);
void pthread_testcancel(void);

/* Counts one turn of a loop. In a program that can reach this, every loop of its own calls it. */
void __pw_tick(void);

/* Adds a thread to the ring. When its turn comes it calls `start`, which ends in __pw_end_thread.
 */
void __pw_add_thread(thread *added, void (*start)(void));
_Noreturn void __pw_end_thread(void);

#endif
