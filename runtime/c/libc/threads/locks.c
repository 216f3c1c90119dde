/* Mutexes, read-write locks, spin locks and pthread_once. Each is free while it is all zero. */
#include "threads.h"

/* A deadline for one who only tries. __pw_moment_at gives -1 for one that is not valid. */
enum { AT_ONCE = -2 };

/* Waits for a lock to change. Gives 0 if it is worth looking again, or else the error. */
static int wait_for(const void *lock, moment deadline) {
  if (deadline < 0) return deadline == AT_ONCE ? EBUSY : EINVAL;
  return __pw_wait(lock, deadline) == ETIMEDOUT ? ETIMEDOUT : 0;
}

static int release(const void *lock) {
  if (__pw_has_threads) __pw_wake(lock);
  return 0;
}

/* Defines the forms that differ in how long `take(lock, deadline)` may wait. */
#define WAYS_TO_TAKE(type, prefix, verb, take)                                                     \
  int prefix##verb(type *lock) { return take(lock, NEVER); }                                       \
  int prefix##try##verb(type *lock) { return take(lock, AT_ONCE); }                                \
  int prefix##clock##verb(type *lock, int clock, const struct timespec *until) {                   \
    return take(lock, __pw_moment_at(clock, until));                                               \
  }                                                                                                \
  int prefix##timed##verb(type *lock, const struct timespec *until) {                              \
    return prefix##clock##verb(lock, CLOCK_REALTIME, until);                                       \
  }

/* ---- Mutexes ---- */

int pthread_mutex_init(mutex *lock, const int *kind) {
  *lock = (mutex){.kind = kind ? *kind : PTHREAD_MUTEX_NORMAL};
  return 0;
}

int pthread_mutex_destroy(mutex *lock) { return lock->owner ? EBUSY : 0; }

static int take_mutex(mutex *lock, moment deadline) {
  while (lock->owner) {
    if (lock->owner == __pw_running->id) {
      if (lock->kind == PTHREAD_MUTEX_RECURSIVE) break;
      if (lock->kind == PTHREAD_MUTEX_ERRORCHECK && deadline != AT_ONCE) return EDEADLK;
    }
    int error = wait_for(lock, deadline);
    if (error) return error;
  }
  lock->depth = lock->owner ? lock->depth + 1 : 0;
  lock->owner = __pw_running->id;
  return 0;
}

WAYS_TO_TAKE(mutex, pthread_mutex_, lock, take_mutex)

int pthread_mutex_unlock(mutex *lock) {
  if (lock->owner != __pw_running->id &&
      (lock->kind == PTHREAD_MUTEX_RECURSIVE || lock->kind == PTHREAD_MUTEX_ERRORCHECK))
    return EPERM;
  if (lock->depth) {
    lock->depth--;
    return 0;
  }
  lock->owner = 0;
  return release(lock);
}

/* ---- Read-write locks, which prefer readers as glibc's do ---- */

typedef struct shared_lock {
  unsigned readers;
  int writer; /* a thread's id, or 0 */
} shared_lock;

int pthread_rwlock_init(shared_lock *lock, UNUSED const void *attributes) {
  *lock = (shared_lock){0};
  return 0;
}

int pthread_rwlock_destroy(UNUSED shared_lock *lock) { return 0; }

static int take_shared(shared_lock *lock, moment deadline, bool writes) {
  if (lock->writer == __pw_running->id && deadline != AT_ONCE) return EDEADLK;
  while (lock->writer || (writes && lock->readers)) {
    int error = wait_for(lock, deadline);
    if (error) return error;
  }
  if (writes)
    lock->writer = __pw_running->id;
  else
    lock->readers++;
  return 0;
}

#define TAKE_TO_READ(lock, deadline) take_shared(lock, deadline, false)
#define TAKE_TO_WRITE(lock, deadline) take_shared(lock, deadline, true)
WAYS_TO_TAKE(shared_lock, pthread_rwlock_, rdlock, TAKE_TO_READ)
WAYS_TO_TAKE(shared_lock, pthread_rwlock_, wrlock, TAKE_TO_WRITE)

int pthread_rwlock_unlock(shared_lock *lock) {
  if (lock->writer)
    lock->writer = 0;
  else
    lock->readers--;
  return release(lock);
}

/* ---- Spin locks ---- */

static int take_spinning(int *lock, moment deadline) {
  while (*lock)
    if (wait_for(lock, deadline)) return EBUSY;
  *lock = 1;
  return 0;
}

int pthread_spin_lock(int *lock) { return take_spinning(lock, NEVER); }
int pthread_spin_trylock(int *lock) { return take_spinning(lock, AT_ONCE); }

int pthread_spin_unlock(int *lock) {
  *lock = 0;
  return release(lock);
}

int pthread_spin_init(int *lock, UNUSED int is_shared) { return pthread_spin_unlock(lock); }
int pthread_spin_destroy(UNUSED int *lock) { return 0; }

int pthread_once(int *state, void (*initialise)(void)) {
  enum { NOT_BEGUN, BEGUN, DONE };
  while (*state == BEGUN) wait_for(state, NEVER);
  if (*state != NOT_BEGUN) return 0;
  *state = BEGUN;
  initialise();
  *state = DONE;
  return release(state);
}
