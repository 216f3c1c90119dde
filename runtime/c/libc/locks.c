/* Locks in a program that has one thread: taking one always succeeds. */
#include "libc.h"

enum { ONCE_DONE = 2 };

/* Every kind of lock, and of attributes, starts with an int. */
static int touch(void *object) {
  __pw_require_writable(object, sizeof(int));
  return 0;
}

static int take(void *lock) {
  __pw_note_assumption("there is one thread, and taking a lock succeeds even if it is held");
  return touch(lock);
}

int pthread_mutex_init(void *mutex, UNUSED const void *attributes) { return touch(mutex); }
int pthread_mutex_destroy(void *mutex) { return touch(mutex); }
int pthread_mutex_lock(void *mutex) { return take(mutex); }
int pthread_mutex_trylock(void *mutex) { return take(mutex); }
int pthread_mutex_unlock(void *mutex) { return touch(mutex); }

int pthread_mutexattr_init(void *attributes) { return touch(attributes); }
int pthread_mutexattr_settype(void *attributes, UNUSED int type) { return touch(attributes); }
int pthread_mutexattr_destroy(UNUSED void *attributes) { return 0; }

int pthread_rwlock_init(void *lock, UNUSED const void *attributes) { return touch(lock); }
int pthread_rwlock_destroy(UNUSED void *lock) { return 0; }
int pthread_rwlock_rdlock(void *lock) { return take(lock); }
int pthread_rwlock_wrlock(void *lock) { return take(lock); }
int pthread_rwlock_unlock(void *lock) { return touch(lock); }

int pthread_once(int *state, void (*initialise)(void)) {
  if (*state) return 0;
  *state = ONCE_DONE;
  initialise();
  return 0;
}
