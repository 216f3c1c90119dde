/* Independent tasks on several threads, and waiting for another thread. */
#ifndef PW_BASE_OS_PARALLEL_H
#define PW_BASE_OS_PARALLEL_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

/* `worker` is below the number of threads, and is 0 on the caller's own. */
typedef void pw_parallel_task(void *context, unsigned worker, size_t index);

/* Runs tasks 0..count-1, starting them in order, and returns when all are done. The caller's thread
 * takes part; each other one has a stack of `stack` bytes. Fewer threads than asked for will do. */
void pw_parallel_run(size_t count, unsigned threads, size_t stack, pw_parallel_task *task,
                     void *context);
/* Like pthread_cond_wait, but for at most this long. False if the time ran out. */
bool pw_parallel_wait(pthread_cond_t *condition, pthread_mutex_t *lock, long milliseconds);

#endif
