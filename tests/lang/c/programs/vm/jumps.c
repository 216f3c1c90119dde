#include "see.h"

#include <pthread.h>
#include <setjmp.h>
#include <string.h>

static jmp_buf handler;

static long descend(long depth, int code) {
  char scratch[depth + 1];
  memset(scratch, 1, sizeof scratch);
  if (!depth) longjmp(handler, code);
  return scratch[depth] + descend(depth - 1, code);
}

/* Catches code 2, and passes the others on to the handler that was there before. */
static long nested(int code) {
  jmp_buf outer;
  memcpy(outer, handler, sizeof outer);
  int caught = setjmp(handler);
  if (!caught) descend(3, code);
  memcpy(handler, outer, sizeof outer);
  if (caught != 2) longjmp(handler, caught + 10);
  return caught;
}

static int starts;
static void start(void) { starts++; }

void run(const long *in) {
  volatile long rounds = 0;
  long kept = in[1];
  int code = setjmp(handler);
  SEE(code), SEE(kept), SEE(rounds);
  if (++rounds < 3) descend(in[0] & 7, (int)(in[rounds] & 3));
  if (rounds < 5) SEE(nested((int)(in[rounds - 1] & 3)));

  sigjmp_buf here;
  if (!sigsetjmp(here, 1)) siglongjmp(here, 1);

  static pthread_once_t once = PTHREAD_ONCE_INIT;
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  for (int i = 0; i < 2; i++) {
    SEE(pthread_mutex_lock(&lock)), SEE(pthread_once(&once, start));
    SEE(pthread_mutex_unlock(&lock));
  }
  SEE(starts);
}
