/* The primitives that may end a run, which every native build shares. */
#include "driver.h"

#include <limits.h>

_Noreturn void __pw_out_of_memory(void) { __pw_native_stop("memory", "the heap passed its limit"); }

_Noreturn void __pw_native__exit(void) { __pw_native_exit(); }
_Noreturn void __pw_native__Exit(void) { __pw_native_exit(); }
_Noreturn void __pw_native_abort(void) { __pw_native_stop("abort", "call to abort"); }
_Noreturn void __pw_native___pw_terminate(const char *why) { __pw_native_stop("abort", why); }
_Noreturn void __pw_native___assert_fail(const char *text) { __pw_native_stop("assertion", text); }
_Noreturn void __pw_native___pw_unsupported(const char *what) {
  __pw_native_stop("unsupported", what);
}

void __pw_native___pw_assume(int condition) {
  if (!condition) __pw_native_stop("infeasible", "an assumption does not hold");
}

void __pw_native___pw_note_assumption(const char *assumption) { (void)assumption; }
void __pw_native___pw_note_missing(const char *path) { (void)path; }

void __pw_native___pw_poisoned(int happened, int is_shift) {
  if (happened)
    __pw_native_stop(is_shift ? "invalid-shift" : "signed-overflow", "undefined behaviour");
}

_Noreturn void __pw_native___ubsan_handle_type_mismatch_v1(void) {
  __pw_native_stop("misaligned", "undefined behaviour");
}

_Noreturn void __pw_native___ubsan_handle_shift_out_of_bounds(void) {
  __pw_native_stop("shift-overflow", "undefined behaviour");
}

_Noreturn void __pw_native___ubsan_handle_float_cast_overflow(void) {
  __pw_native_stop("float-conversion", "undefined behaviour");
}

void __pw_native___pw_require_apart(int are_apart) {
  if (!are_apart) __pw_native_stop("out-of-bounds", "a copy that overlaps");
}

void __pw_native___pw_require_character(int c) {
  if (c < SCHAR_MIN || c > UCHAR_MAX) __pw_native_stop("out-of-bounds", "not a character");
}
