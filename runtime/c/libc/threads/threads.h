/* What the files about threads share. */
#ifndef PW_RUNTIME_THREADS_H
#define PW_RUNTIME_THREADS_H

#include "scheduler.h"

enum { PTHREAD_MUTEX_NORMAL, PTHREAD_MUTEX_RECURSIVE, PTHREAD_MUTEX_ERRORCHECK };

/* `kind` is where glibc's initialisers put it. */
typedef struct mutex {
  int owner; /* a thread's id, or 0 */
  unsigned depth;
  int unused[2], kind;
} mutex;

typedef struct condition {
  int clock;
} condition;

typedef struct thread_attributes {
  int is_detached;
  size_t stack_size, guard_size;
} thread_attributes;

int pthread_create(thread **made, const thread_attributes *attributes, void *(*function)(void *),
                   void *argument);
int pthread_join(thread *other, void **result);
int pthread_detach(thread *other);
_Noreturn void pthread_exit(void *result);

int pthread_mutex_init(mutex *lock, const int *kind);
int pthread_mutex_lock(mutex *lock);
int pthread_mutex_trylock(mutex *lock);
int pthread_mutex_timedlock(mutex *lock, const struct timespec *until);
int pthread_mutex_unlock(mutex *lock);
int pthread_mutex_destroy(mutex *lock);
int pthread_once(int *state, void (*initialise)(void));

int pthread_cond_init(condition *event, const int *clock);
int pthread_cond_wait(condition *event, mutex *lock);
int pthread_cond_timedwait(condition *event, mutex *lock, const struct timespec *until);
int pthread_cond_signal(condition *event);
int pthread_cond_broadcast(condition *event);
int pthread_cond_destroy(condition *event);

int pthread_key_create(unsigned *key, void (*destroy)(void *));
int pthread_key_delete(unsigned key);
void *pthread_getspecific(unsigned key);
int pthread_setspecific(unsigned key, const void *value);

/* Runs the destructors of the running thread's values, and frees its thread-local variables. */
void __pw_end_locals(void);

#endif
