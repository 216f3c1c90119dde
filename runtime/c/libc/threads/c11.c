/* threads.h, in terms of POSIX's threads. */
#include "threads.h"

enum { SUCCESS, BUSY, ERROR, NO_MEMORY, TIMED_OUT };
enum { MTX_RECURSIVE = 1 };

static int result_of(int error) {
  switch (error) {
  case 0: return SUCCESS;
  case EBUSY: return BUSY;
  case ETIMEDOUT: return TIMED_OUT;
  default: return ERROR;
  }
}

typedef struct call {
  int (*function)(void *);
  void *argument;
} call;

static void *make_call(void *block) {
  call taken = *(call *)block;
  free(block);
  return (void *)(intptr_t)taken.function(taken.argument);
}

int thrd_create(thread **made, int (*function)(void *), void *argument) {
  call *block = __pw_allocate(NULL, sizeof *block);
  *block = (call){function, argument};
  return result_of(pthread_create(made, NULL, make_call, block));
}

int thrd_join(thread *other, int *result) {
  void *value;
  int error = pthread_join(other, &value);
  if (!error && result) *result = (int)(intptr_t)value;
  return result_of(error);
}

_Noreturn void thrd_exit(int result) { pthread_exit((void *)(intptr_t)result); }
int thrd_detach(thread *other) { return result_of(pthread_detach(other)); }
thread *thrd_current(void) { return __pw_running; }
int thrd_equal(const thread *left, const thread *right) { return left == right; }
void thrd_yield(void) { __pw_yield(); }

int thrd_sleep(const struct timespec *wait, struct timespec *left) {
  int error = clock_nanosleep(CLOCK_REALTIME, 0, wait, left);
  if (!error) return 0;
  return error == EINTR ? -1 : -2;
}

int mtx_init(mutex *lock, int type) {
  int kind = type & MTX_RECURSIVE ? PTHREAD_MUTEX_RECURSIVE : PTHREAD_MUTEX_NORMAL;
  return result_of(pthread_mutex_init(lock, &kind));
}

int mtx_lock(mutex *lock) { return result_of(pthread_mutex_lock(lock)); }
int mtx_trylock(mutex *lock) { return result_of(pthread_mutex_trylock(lock)); }
int mtx_timedlock(mutex *lock, const struct timespec *until) {
  return result_of(pthread_mutex_timedlock(lock, until));
}
int mtx_unlock(mutex *lock) { return result_of(pthread_mutex_unlock(lock)); }
void mtx_destroy(mutex *lock) { pthread_mutex_destroy(lock); }
void call_once(int *state, void (*initialise)(void)) { pthread_once(state, initialise); }

int cnd_init(condition *event) { return result_of(pthread_cond_init(event, NULL)); }
int cnd_wait(condition *event, mutex *lock) { return result_of(pthread_cond_wait(event, lock)); }
int cnd_timedwait(condition *event, mutex *lock, const struct timespec *until) {
  return result_of(pthread_cond_timedwait(event, lock, until));
}
int cnd_signal(condition *event) { return result_of(pthread_cond_signal(event)); }
int cnd_broadcast(condition *event) { return result_of(pthread_cond_broadcast(event)); }
void cnd_destroy(condition *event) { pthread_cond_destroy(event); }

int tss_create(unsigned *key, void (*destroy)(void *)) {
  return result_of(pthread_key_create(key, destroy));
}
void *tss_get(unsigned key) { return pthread_getspecific(key); }
int tss_set(unsigned key, void *value) { return result_of(pthread_setspecific(key, value)); }
void tss_delete(unsigned key) { pthread_key_delete(key); }
