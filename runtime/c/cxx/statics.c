/* The start and end of static objects, and the calls that stand for a broken rule of the language.
 */
#include "../libc/threads/scheduler.h"
#include "cxx.h"

int __cxa_thread_atexit_impl(void (*destroy)(void *), void *object, void *library);
_Noreturn void __assert_fail(const char *text, const char *file, unsigned line,
                             const char *function);

/* Compiled code reads the first byte, and leaves the rest to us. */
typedef struct guard {
  bool is_done;
  int initialiser; /* the id of the thread that has begun, or 0 */
} guard;

int __cxa_guard_acquire(guard *self) {
  if (self->is_done) return 0;
  if (self->initialiser == __pw_running->id)
    __pw_terminate("a static local is used while it is initialised", NULL, NULL);
  while (self->initialiser) __pw_wait(self, NEVER);
  if (self->is_done) return 0;
  self->initialiser = __pw_running->id;
  return 1;
}

void __cxa_guard_abort(guard *self) {
  self->initialiser = 0;
  __pw_wake(self);
}

void __cxa_guard_release(guard *self) {
  self->is_done = true;
  __cxa_guard_abort(self);
}

int __cxa_thread_atexit(void (*destroy)(void *), void *object, void *library) {
  return __cxa_thread_atexit_impl(destroy, object, library);
}

void __cxa_pure_virtual(void) { __pw_terminate("call to a pure virtual method", NULL, NULL); }
void __cxa_deleted_virtual(void) { __pw_terminate("call to a deleted method", NULL, NULL); }

/* The library's own checks, under _GLIBCXX_ASSERTIONS. */
DEFINE(void, fail_assertion, (const char *file, int line, const char *function, const char *text),
       "_ZSt21__glibcxx_assert_failPKciS0_S0_") {
  __assert_fail(text, file, (unsigned)line, function);
}
