/* The start and end of static objects, and the calls that stand for a broken rule of the language.
 */
#include "cxx.h"

int __cxa_atexit(void (*destroy)(void *), void *object, void *library);
_Noreturn void __assert_fail(const char *text, const char *file, unsigned line,
                             const char *function);

/* Compiled code reads the first byte, and leaves the rest to us. */
typedef struct guard {
  bool is_done, is_begun;
} guard;

int __cxa_guard_acquire(guard *self) {
  if (self->is_done) return 0;
  if (self->is_begun) __pw_terminate("a static local is used while it is initialised", NULL, NULL);
  self->is_begun = true;
  return 1;
}

void __cxa_guard_release(guard *self) { *self = (guard){.is_done = true}; }
void __cxa_guard_abort(guard *self) { self->is_begun = false; }

int __cxa_thread_atexit(void (*destroy)(void *), void *object, void *library) {
  __pw_note_assumption("thread_local objects last until the program exits");
  return __cxa_atexit(destroy, object, library);
}

/* <iostream> has an object of this class in each file. The streams themselves are not defined. */
DEFINE(void, start_streams, (UNUSED void *self), "_ZNSt8ios_base4InitC1Ev") {}
DEFINE(void, end_streams, (UNUSED void *self), "_ZNSt8ios_base4InitD1Ev") {}

void __cxa_pure_virtual(void) { __pw_terminate("call to a pure virtual method", NULL, NULL); }
void __cxa_deleted_virtual(void) { __pw_terminate("call to a deleted method", NULL, NULL); }

/* The library's own checks, under _GLIBCXX_ASSERTIONS. */
DEFINE(void, fail_assertion, (const char *file, int line, const char *function, const char *text),
       "_ZSt21__glibcxx_assert_failPKciS0_S0_") {
  __assert_fail(text, file, (unsigned)line, function);
}
