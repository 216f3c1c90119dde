// call: run(int mode in 0..5, unsigned char divisor)
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

static pthread_mutex_t first = PTHREAD_MUTEX_INITIALIZER, second = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static int slot = -1;
static char *kept;

static void *consume(void *unused) {
  pthread_mutex_lock(&first);
  while (slot < 0) pthread_cond_wait(&changed, &first); // BUG hang
  pthread_mutex_unlock(&first);
  return (void *)(long)(100 / (slot - 7)); // BUG division-by-zero
}

static void *produce(void *value) {
  pthread_mutex_lock(&first);
  slot = *(unsigned char *)value;
  if (slot != 9) pthread_cond_signal(&changed);
  pthread_mutex_unlock(&first);
  return NULL;
}

static void *lock_backwards(void *unused) {
  pthread_mutex_lock(&second);
  pthread_mutex_lock(&first);
  return NULL;
}

static void *spin(void *step) {
  for (unsigned char at = 1; at; at += *(unsigned char *)step) continue; // BUG hang
  return NULL;
}

static void *recurse(void *depth) { // BUG stack-overflow
  volatile char room[1 << 16];
  room[0] = 1;
  return (char *)recurse(depth) + room[0];
}

static void release(void) {
  free(kept); // BUG invalid-free
}

__attribute__((destructor)) static void release_again(void) {
  if (kept) release();
}

void run(int mode, unsigned char divisor) {
  pthread_t threads[2];
  if (mode == 1) {
    pthread_create(&threads[0], NULL, consume, NULL);
    pthread_create(&threads[1], NULL, produce, &divisor);
    for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
  } else if (mode == 2) {
    pthread_mutex_lock(&first);
    pthread_create(threads, NULL, lock_backwards, NULL);
    sched_yield();
    pthread_mutex_lock(&second); // BUG hang
  } else if (mode == 3 && divisor < 2) {
    pthread_create(threads, NULL, spin, &divisor);
    pthread_join(*threads, NULL);
  } else if (mode == 4) {
    pthread_create(threads, NULL, recurse, NULL);
  } else if (mode == 5) {
    kept = malloc(1);
    atexit(release);
  }
}
