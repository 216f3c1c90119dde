/* Locks in a program that has one thread: taking one always succeeds. */
#include "libc.h"

int pthread_mutex_init(UNUSED void *mutex, UNUSED const void *attributes) { return 0; }
int pthread_mutex_destroy(UNUSED void *mutex) { return 0; }
int pthread_mutex_lock(UNUSED void *mutex) { return 0; }
int pthread_mutex_trylock(UNUSED void *mutex) { return 0; }
int pthread_mutex_unlock(UNUSED void *mutex) { return 0; }

int pthread_mutexattr_init(UNUSED void *attributes) { return 0; }
int pthread_mutexattr_settype(UNUSED void *attributes, UNUSED int type) { return 0; }
int pthread_mutexattr_destroy(UNUSED void *attributes) { return 0; }

int pthread_rwlock_init(UNUSED void *lock, UNUSED const void *attributes) { return 0; }
int pthread_rwlock_destroy(UNUSED void *lock) { return 0; }
int pthread_rwlock_rdlock(UNUSED void *lock) { return 0; }
int pthread_rwlock_wrlock(UNUSED void *lock) { return 0; }
int pthread_rwlock_unlock(UNUSED void *lock) { return 0; }

int pthread_once(int *is_done, void (*initialise)(void)) {
  if (*is_done) return 0;
  *is_done = 1;
  initialise();
  return 0;
}
