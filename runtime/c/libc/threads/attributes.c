/* The attributes of threads, locks and conditions. Most are only remembered, or only accepted. */
#include "threads.h"

enum { USUAL_STACK = 8 << 20, LEAST_STACK = 16384 };

int pthread_attr_init(thread_attributes *made) {
  *made = (thread_attributes){.stack_size = USUAL_STACK, .guard_size = PAGE_SIZE};
  return 0;
}

#define ATTRIBUTE(name, member, type, is_valid)                                                    \
  int pthread_attr_set##name(thread_attributes *of, type value) {                                  \
    if (!(is_valid)) return EINVAL;                                                                \
    of->member = value;                                                                            \
    return 0;                                                                                      \
  }                                                                                                \
  int pthread_attr_get##name(const thread_attributes *of, type *value) {                           \
    *value = of->member;                                                                           \
    return 0;                                                                                      \
  }

ATTRIBUTE(detachstate, is_detached, int, (unsigned)value <= 1)
ATTRIBUTE(stacksize, stack_size, size_t, value >= LEAST_STACK)
ATTRIBUTE(guardsize, guard_size, size_t, true)

/* The attributes of the others are one int: the kind of a mutex, or the clock of a condition. */
static int set(int *attributes, int value, int last) {
  if ((unsigned)value > (unsigned)last) return EINVAL;
  *attributes = value;
  return 0;
}

static int get(const int *attributes, int *value) {
  *value = *attributes;
  return 0;
}

int pthread_mutexattr_settype(int *of, int kind) {
  return set(of, kind, PTHREAD_MUTEX_ERRORCHECK + 1);
}
int pthread_mutexattr_gettype(const int *of, int *kind) { return get(of, kind); }
int pthread_condattr_setclock(int *of, int clock) { return set(of, clock, CLOCK_MONOTONIC); }
int pthread_condattr_getclock(const int *of, int *clock) { return get(of, clock); }

/* A setting that changes nothing under one schedule of one process. */
#define IGNORED(name, last)                                                                        \
  int name(int *attributes, int value) {                                                           \
    __pw_require_writable(attributes, sizeof *attributes);                                         \
    return (unsigned)value <= (last) ? 0 : EINVAL;                                                 \
  }

#define KIND(name)                                                                                 \
  int pthread_##name##attr_init(int *made) { return set(made, 0, 0); }                             \
  int pthread_##name##attr_destroy(UNUSED int *attributes) { return 0; }                           \
  IGNORED(pthread_##name##attr_setpshared, 1)

KIND(mutex)
KIND(cond)
KIND(rwlock)
KIND(barrier)
IGNORED(pthread_mutexattr_setprotocol, 2)
IGNORED(pthread_rwlockattr_setkind_np, 2)
IGNORED(pthread_attr_setscope, 0)
IGNORED(pthread_attr_setinheritsched, 1)
IGNORED(pthread_attr_setschedpolicy, 2)

int pthread_attr_destroy(UNUSED thread_attributes *attributes) { return 0; }

/* Only root may ask for a policy of real time, and no other has priorities. */
int pthread_setschedparam(UNUSED thread *of, int policy, const int *priority) {
  enum { SCHED_FIFO = 1, SCHED_RR };
  if (policy == SCHED_FIFO || policy == SCHED_RR) return EPERM;
  return *priority ? EINVAL : 0;
}

int pthread_getschedparam(UNUSED thread *of, int *policy, int *priority) {
  *policy = *priority = 0;
  return 0;
}
