/* Making, ending, joining and cancelling threads. */
#include "threads.h"

#include "../process/process.h"

#define PTHREAD_CANCELED ((void *)-1)

enum { NAME_SIZE = 16 };

/* Where pthread_cleanup_push has called setjmp. */
typedef struct cleanup {
  struct cleanup *outer;
  void *buffer;
} cleanup;

/* What the scheduler does not need to know. It is never freed, since an id may be used late. */
typedef struct life {
  thread thread;
  void *(*function)(void *);
  void *value; /* its argument, and later its result */
  bool has_ended, is_detached, is_joined;
  cleanup *cleanups;
  char name[NAME_SIZE];
} life;

_Noreturn void _longjmp(void *buffer, int value);

static life *life_of(thread *of) {
  static life first = {.name = "program"};
  return of == &__pw_first_thread ? &first : (life *)of;
}

thread *pthread_self(void) { return __pw_running; }
int pthread_equal(const thread *left, const thread *right) { return left == right; }

/* passes/threads.c looks for this. */
_Noreturn void __pw_run_thread(void) {
  life *self = life_of(__pw_running);
  void *argument = self->value;
  self->value = NULL;
  pthread_exit(self->function(argument));
}

int pthread_create(thread **made, const thread_attributes *attributes, void *(*function)(void *),
                   void *argument) {
  life *added = __pw_allocate(NULL, sizeof *added);
  *added = (life){.function = function,
                  .value = argument,
                  .is_detached = attributes && attributes->is_detached};
  memcpy(added->name, life_of(__pw_running)->name, NAME_SIZE);
  *made = &added->thread;
  __pw_add_thread(&added->thread, __pw_run_thread);
  /* A thread that nothing joins still gets its turn. */
  __pw_before_exit(__pw_yield);
  __pw_tick();
  return 0;
}

/* ---- Ending ---- */

/* The first thread keeps its stack, and the program exits when it is the last one. */
static _Noreturn void outlive_others(void) {
  while (__pw_first_thread.next != &__pw_first_thread)
    __pw_wait(life_of(__pw_first_thread.next), NEVER);
  exit(0);
}

_Noreturn void __pthread_unwind_next(UNUSED void *buffer) {
  life *self = life_of(__pw_running);
  if (self->cleanups) {
    cleanup innermost = *self->cleanups;
    free(self->cleanups);
    self->cleanups = innermost.outer;
    _longjmp(innermost.buffer, 1);
  }
  __pw_end_locals();
  self->has_ended = true;
  __pw_wake(self);
  if (__pw_running == &__pw_first_thread) outlive_others();
  __pw_end_thread();
}

_Noreturn void pthread_exit(void *result) {
  life *self = life_of(__pw_running);
  self->value = self->is_detached ? NULL : result;
  __pw_running->refuses_cancel = true;
  __pthread_unwind_next(NULL);
}

void __pthread_register_cancel(void *buffer) {
  life *self = life_of(__pw_running);
  cleanup *added = __pw_allocate(NULL, sizeof *added);
  *added = (cleanup){self->cleanups, buffer};
  self->cleanups = added;
}

void __pthread_unregister_cancel(UNUSED void *buffer) {
  life *self = life_of(__pw_running);
  cleanup *innermost = self->cleanups;
  self->cleanups = innermost->outer;
  free(innermost);
}

static int join(thread *other, void **result, moment deadline) {
  life *joined = life_of(other);
  if (joined->is_joined) return ESRCH;
  if (joined->is_detached || deadline < 0) return EINVAL;
  if (other == __pw_running) return EDEADLK;
  while (!joined->has_ended)
    if (__pw_wait_or_cancel(joined, deadline) == ETIMEDOUT) return ETIMEDOUT;
  if (result) *result = joined->value;
  joined->value = NULL;
  joined->is_joined = true;
  return 0;
}

int pthread_join(thread *other, void **result) { return join(other, result, NEVER); }

int pthread_timedjoin_np(thread *other, void **result, const struct timespec *until) {
  return join(other, result, until ? __pw_moment_at(CLOCK_REALTIME, until) : NEVER);
}

int pthread_tryjoin_np(thread *other, void **result) {
  return life_of(other)->has_ended ? pthread_join(other, result) : EBUSY;
}

int pthread_detach(thread *other) {
  if (life_of(other)->is_detached) return EINVAL;
  life_of(other)->is_detached = true;
  return 0;
}

/* ---- Cancelling ---- */

static void end_as_cancelled(void) { pthread_exit(PTHREAD_CANCELED); }

int pthread_cancel(thread *other) {
  other->cancel = end_as_cancelled;
  if (!other->refuses_cancel) __pw_interrupt(other);
  return 0;
}

static int exchange(bool *setting, int wanted, int *before) {
  if ((unsigned)wanted > 1) return EINVAL;
  if (before) *before = *setting;
  *setting = wanted;
  return 0;
}

int pthread_setcancelstate(int state, int *before) {
  return exchange(&__pw_running->refuses_cancel, state, before);
}

int pthread_setcanceltype(int type, int *before) {
  return exchange(&__pw_running->cancels_anywhere, type, before);
}

/* ---- Names ---- */

int pthread_setname_np(thread *of, const char *name) {
  if (strlen(name) >= NAME_SIZE) return ERANGE;
  stpcpy(life_of(of)->name, name);
  return 0;
}

int pthread_getname_np(thread *of, char *name, size_t room) {
  if (room < NAME_SIZE) return ERANGE;
  stpcpy(name, life_of(of)->name);
  return 0;
}

/* A path ends at fork, so these would never run. */
int pthread_atfork(UNUSED void (*before)(void), UNUSED void (*in_parent)(void),
                   UNUSED void (*in_child)(void)) {
  return 0;
}
