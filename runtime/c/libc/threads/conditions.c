/* Waiting for what another thread does: condition variables, semaphores and barriers. */
#include "threads.h"

/* A function that is called by itself may count on a thread that its program would have started.
 * So this is not known to be a deadlock. */
static void require_company(moment deadline) {
  if (!__pw_has_threads && deadline == NEVER && __pw_next_timer == NEVER)
    __pw_unsupported("a wait for another thread, where none has been started");
}

/* ---- Condition variables ---- */

int pthread_cond_init(condition *event, const int *clock) {
  event->clock = clock ? *clock : CLOCK_REALTIME;
  return 0;
}

int pthread_cond_destroy(condition *event) {
  __pw_require_writable(event, sizeof *event);
  return 0;
}

int pthread_cond_signal(condition *event) {
  __pw_require_writable(event, sizeof *event);
  __pw_wake_one(event);
  return 0;
}

int pthread_cond_broadcast(condition *event) {
  __pw_require_writable(event, sizeof *event);
  __pw_wake(event);
  return 0;
}

/* A thread that is cancelled takes the mutex back first. */
static int await(condition *event, mutex *lock, moment deadline) {
  __pw_require_writable(event, sizeof *event);
  if (deadline < 0) return EINVAL;
  require_company(deadline);
  pthread_testcancel();
  int outcome = pthread_mutex_unlock(lock);
  if (outcome) return outcome;
  outcome = __pw_wait(event, deadline);
  pthread_mutex_lock(lock);
  pthread_testcancel();
  return outcome == ETIMEDOUT ? outcome : 0;
}

int pthread_cond_wait(condition *event, mutex *lock) { return await(event, lock, NEVER); }

int pthread_cond_clockwait(condition *event, mutex *lock, int clock, const struct timespec *until) {
  return await(event, lock, __pw_moment_at(clock, until));
}

int pthread_cond_timedwait(condition *event, mutex *lock, const struct timespec *until) {
  return pthread_cond_clockwait(event, lock, event->clock, until);
}

/* ---- Semaphores ---- */

int sem_init(int *count, UNUSED int is_shared, unsigned value) {
  if (value > INT_MAX) return FAIL(EINVAL);
  *count = (int)value;
  return 0;
}

int sem_destroy(UNUSED int *count) { return 0; }

int sem_getvalue(const int *count, int *value) {
  *value = *count;
  return 0;
}

int sem_post(int *count) {
  if (*count == INT_MAX) return FAIL(EOVERFLOW);
  ++*count;
  __pw_wake(count);
  return 0;
}

int sem_trywait(int *count) {
  if (*count <= 0) return FAIL(EAGAIN);
  --*count;
  return 0;
}

static int take(int *count, moment deadline) {
  if (deadline < 0) return FAIL(EINVAL);
  while (*count <= 0) {
    require_company(deadline);
    int outcome = __pw_wait_or_cancel(count, deadline);
    if (outcome && *count <= 0) return FAIL(outcome);
  }
  return sem_trywait(count);
}

int sem_wait(int *count) { return take(count, NEVER); }

int sem_clockwait(int *count, int clock, const struct timespec *until) {
  return take(count, __pw_moment_at(clock, until));
}

int sem_timedwait(int *count, const struct timespec *until) {
  return sem_clockwait(count, CLOCK_REALTIME, until);
}

/* ---- Barriers ---- */

typedef struct barrier {
  unsigned count, arrived;
} barrier;

int pthread_barrier_init(barrier *made, UNUSED const void *attributes, unsigned count) {
  if (!count || count >= INT_MAX) return EINVAL;
  *made = (barrier){count, 0};
  return 0;
}

int pthread_barrier_destroy(UNUSED barrier *ended) { return 0; }

/* One that is let through does not look at the barrier again, since it may be gone by then. */
int pthread_barrier_wait(barrier *at) {
  enum { SERIAL_THREAD = -1 };
  if (++at->arrived < at->count) {
    require_company(NEVER);
    while (__pw_wait(at, NEVER)) continue;
    return 0;
  }
  at->arrived = 0;
  __pw_wake(at);
  return SERIAL_THREAD;
}
