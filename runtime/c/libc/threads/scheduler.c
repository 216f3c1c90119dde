#include "scheduler.h"

#include "../../../../src/lang/c/abi/limits.h"
#include "../process/process.h"

enum { TURNS = 1000, NO_STACK = -1 };

void __pw_switch_thread(int from, int to, void (*start)(void));
_Noreturn void __pw_deadlock(const char *message);

thread __pw_first_thread = {.next = &__pw_first_thread, .id = PROCESS_ID};
thread *__pw_running = &__pw_first_thread;
bool __pw_has_threads;

moment __pw_next_timer = NEVER;
void (*__pw_fire_timers)(void), (*__pw_deliver_signals)(void);

static thread *last = &__pw_first_thread;
static int thread_count = 1, turns;
static bool is_taken[PW_C_MAX_THREADS] = {true}; /* by stack */
static void (*start_thread)(void);
/* Set with the first thread, so that a program with none has no use for the primitive. */
static void (*switch_to)(thread *next);

/* Each thread once, from the one after the running one. That one is last, unless it has finished.
 */
#define EACH_THREAD(at)                                                                            \
  for (thread *first = __pw_running->next, *at = first; at;                                        \
       at = at->next == first ? NULL : at->next)

static void end_wait(thread *waiting, int outcome) {
  if (!waiting->is_waiting) return;
  waiting->is_waiting = false;
  waiting->outcome = outcome;
}

void __pw_wake(const void *event) {
  EACH_THREAD(at) {
    if (at->event != event) continue;
    /* Even if its wait has just ended in another way, and it has not run since. */
    at->is_waiting = false;
    at->outcome = 0;
  }
}

void __pw_wake_one(const void *event) {
  EACH_THREAD(at) {
    if (!at->is_waiting || at->event != event) continue;
    end_wait(at, 0);
    return;
  }
}

void __pw_interrupt(thread *waiting) { end_wait(waiting, EINTR); }

static moment next_deadline(void) {
  moment earliest = __pw_next_timer;
  EACH_THREAD(at) if (at->is_waiting && at->deadline < earliest) earliest = at->deadline;
  return earliest;
}

/* The thread that is to run next; or NULL if none ever can. */
static thread *choose(void) {
  for (;;) {
    if (__pw_next_timer != NEVER && __pw_next_timer <= __pw_now) __pw_fire_timers();
    EACH_THREAD(at) {
      if (at->is_waiting && at->deadline != NEVER && at->deadline <= __pw_now)
        end_wait(at, ETIMEDOUT);
      if (!at->is_waiting) return at;
    }
    moment earliest = next_deadline();
    if (earliest == NEVER) return NULL;
    __pw_now = earliest;
  }
}

static _Noreturn void stop_for_good(void) {
  EACH_THREAD(at) {
    if (!at->event) __pw_unsupported("a wait that only a signal from outside could end");
  }
  __pw_deadlock(__pw_has_threads ? "deadlock: every thread waits for another"
                                 : "deadlock: the only thread waits for itself");
}

/* A deadlock is reported where a thread waits. So one that has finished hands over to the last of
 * those, which then finds that it cannot run either. */
static void schedule(void) {
  thread *self = __pw_running;
  do {
    thread *next = choose();
    if (!next && !self->has_finished) stop_for_good();
    if (next != self) switch_to(next ? next : last);
  } while (self->is_waiting);
}

static void attend(void) {
  if (__pw_deliver_signals) __pw_deliver_signals();
  if (__pw_running->cancels_anywhere) pthread_testcancel();
}

int __pw_wait(const void *event, moment deadline) {
  thread *self = __pw_running;
  self->is_waiting = true;
  self->event = event;
  self->deadline = deadline;
  schedule();
  int outcome = self->outcome;
  self->event = NULL;
  attend();
  return outcome;
}

void pthread_testcancel(void) {
  if (__pw_running->cancel && !__pw_running->refuses_cancel) __pw_running->cancel();
}

int __pw_wait_or_cancel(const void *event, moment deadline) {
  pthread_testcancel();
  int outcome = __pw_wait(event, deadline);
  pthread_testcancel();
  return outcome;
}

void __pw_yield(void) {
  schedule();
  attend();
}

/* A turn takes a microsecond, but only while something waits for the clock. Otherwise a loop that
 * never ends would not come back to the same state. */
void __pw_tick(void) {
  if (++turns < TURNS) return;
  turns = 0;
  if (next_deadline() != NEVER) __pw_now += TURNS * MICROSECOND;
  __pw_yield();
}

/* ---- With more than one thread ---- */

/* The text of an assumption is a constant. */
static void note_schedule(void) {
#define OF(count) "one schedule of " #count " threads"
  static const char *const texts[] = {OF(2),  OF(3),  OF(4),  OF(5),           OF(6),  OF(7),
                                      OF(8),  OF(9),  OF(10), OF(11),          OF(12), OF(13),
                                      OF(14), OF(15), OF(16), OF(more than 16)};
  static int most = 1;
  if (thread_count <= most) return;
  most = thread_count;
  __pw_note_assumption(
      texts[(size_t)most - 2 < COUNT(texts) ? (size_t)most - 2 : COUNT(texts) - 1]);
}

static void switch_threads(thread *next) {
  thread *self = __pw_running;
  bool is_new = next->needs_stack;
  note_schedule();
  if (is_new) {
    while (is_taken[next->stack]) next->stack++;
    is_taken[next->stack] = true;
    next->needs_stack = false;
  }
  if (self->has_finished) is_taken[self->stack] = false;
  int own_errno = errno;
  errno = 0;
  turns = 0;
  __pw_running = next;
  __pw_switch_thread(self->has_finished ? NO_STACK : self->stack, next->stack,
                     is_new ? start_thread : NULL);
  errno = own_errno;
}

void __pw_add_thread(thread *added, void (*start)(void)) {
  static int last_id = PROCESS_ID;
  /* One that is finishing still has its stack when the next one starts. */
  if (++thread_count == PW_C_MAX_THREADS) __pw_unsupported("more than 1,000 threads at once");
  *added = (thread){.next = &__pw_first_thread,
                    .id = ++last_id,
                    .needs_stack = true,
                    .blocked = __pw_running->blocked};
  last = last->next = added;
  start_thread = start;
  switch_to = switch_threads;
  __pw_has_threads = true;
}

_Noreturn void __pw_end_thread(void) {
  thread *self = __pw_running, *before = self;
  while (before->next != self) before = before->next;
  before->next = self->next;
  if (last == self) last = before;
  self->has_finished = true;
  thread_count--;
  schedule();
  __builtin_unreachable();
}
