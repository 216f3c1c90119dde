#include "base/os/parallel.h"

#include "base/memory.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

typedef struct batch {
  size_t count;
  pw_parallel_task *task;
  void *context;
  atomic_size_t next;
  atomic_uint workers;
} batch;

static void work(batch *self, unsigned worker) {
  for (size_t index; (index = atomic_fetch_add(&self->next, 1)) < self->count;)
    self->task(self->context, worker, index);
}

static void *start(void *shared) {
  batch *self = shared;
  work(self, atomic_fetch_add(&self->workers, 1));
  return NULL;
}

void pw_parallel_run(size_t count, unsigned threads, size_t stack, pw_parallel_task *task,
                     void *context) {
  batch self = {count, task, context, 0, 1};
  size_t wanted = PW_MIN(count, threads), started = 0;
  pthread_t *others = pw_memory_new(wanted, sizeof *others);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack);
  while (started + 1 < wanted && pthread_create(&others[started], &attributes, start, &self) == 0)
    started++;
  pthread_attr_destroy(&attributes);
  work(&self, 0);
  while (started) pthread_join(others[--started], NULL);
  free(others);
}

bool pw_parallel_wait(pthread_cond_t *condition, pthread_mutex_t *lock, long milliseconds) {
  const long millisecond = 1000000, second = 1000000000;
  struct timespec until;
  clock_gettime(CLOCK_REALTIME, &until);
  until.tv_nsec += milliseconds * millisecond;
  until.tv_sec += until.tv_nsec / second;
  until.tv_nsec %= second;
  return pthread_cond_timedwait(condition, lock, &until) == 0;
}
