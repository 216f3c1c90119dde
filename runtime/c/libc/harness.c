/* What harnesses for KLEE and SV-COMP call. Reproducers are built with this file too, and its
 * functions are weak so that a program's own come first. */
#include "streams.h"

#include <stdint.h>

#define WEAK __attribute__((weak))
#define IGNORED __attribute__((unused))

void __pw_assume(int condition);
_Noreturn void __assert_fail(const char *text, const char *file, unsigned line, const char *in);
_Noreturn void abort(void);
_Noreturn void exit(int status);

_Noreturn void __pw_fail(const char *text) { __assert_fail(text, "the harness", 0, "its caller"); }

/* ---- KLEE ---- */

WEAK void klee_make_symbolic(void *address, size_t size, const char *name) {
  __pw_input(address, size, name, PW_C_REQUEST_OBJECT, 1);
}

/* Calls are turned to these where the object is seen to be made of such numbers. */
#define MAKE_NUMBERS(unit)                                                                         \
  void __pw_make_numbers_##unit(void *address, size_t size, const char *name) {                    \
    __pw_input(address, size, name, PW_C_REQUEST_OBJECT, unit);                                    \
  }

MAKE_NUMBERS(2)
MAKE_NUMBERS(4)
MAKE_NUMBERS(8)

WEAK int klee_int(const char *name) {
  int value;
  __pw_input(&value, sizeof value, name, PW_C_REQUEST_OBJECT, sizeof value);
  return value;
}

/* As in KLEE, a range of one value makes no object. */
WEAK int klee_range(int begin, int end, const char *name) {
  if (begin >= end) __pw_fail("the range of klee_range is not empty");
  if (begin + 1 == end) return begin;
  int value = klee_int(name);
  __pw_assume(value >= begin);
  __pw_assume(value < end);
  return value;
}

WEAK uintptr_t klee_choose(uintptr_t count) {
  uintptr_t value;
  __pw_input(&value, sizeof value, "klee_choose", PW_C_REQUEST_OBJECT, sizeof value);
  __pw_assume(value < count);
  return value;
}

WEAK void klee_assume(uintptr_t condition) { __pw_assume(condition != 0); }
/* For a program that calls it with no prototype, and so passes an int. */
void __pw_assume_int(int condition) { __pw_assume(condition != 0); }

WEAK void klee_assert(int condition) {
  if (!condition) __pw_fail("klee_assert");
}

WEAK void klee_abort(void) { abort(); }
WEAK void klee_silent_exit(int status) { exit(status); }
WEAK void klee_report_error(IGNORED const char *file, IGNORED int line, const char *message,
                            IGNORED const char *suffix) {
  __pw_fail(message);
}

WEAK float klee_get_valuef(float value) { return value; }
WEAK double klee_get_valued(double value) { return value; }
WEAK long klee_get_valuel(long value) { return value; }
WEAK long long klee_get_valuell(long long value) { return value; }
WEAK int32_t klee_get_value_i32(int32_t value) { return value; }
WEAK int64_t klee_get_value_i64(int64_t value) { return value; }
WEAK unsigned klee_is_symbolic(IGNORED uintptr_t value) { return 0; }
WEAK unsigned klee_is_replay(void) { return 0; }
WEAK void klee_prefer_cex(IGNORED void *object, IGNORED uintptr_t condition) {}
WEAK void klee_posix_prefer_cex(IGNORED void *object, IGNORED uintptr_t condition) {}
WEAK void klee_print_expr(IGNORED const char *message, ...) {}
WEAK void klee_print_range(IGNORED const char *name, IGNORED int value) {}
WEAK void klee_warning(IGNORED const char *message) {}
WEAK void klee_warning_once(IGNORED const char *message) {}
WEAK void klee_stack_trace(void) {}
WEAK void klee_set_forking(IGNORED unsigned enable) {}
WEAK void klee_open_merge(void) {}
WEAK void klee_close_merge(void) {}

/* ---- SV-COMP ---- */

#define NONDET(name, type, request)                                                                \
  WEAK type __VERIFIER_nondet_##name(void) {                                                       \
    type value;                                                                                    \
    __pw_input(&value, sizeof value, "nondet_" #name, PW_C_REQUEST_##request, sizeof value);       \
    return value;                                                                                  \
  }

NONDET(char, char, SIGNED)
NONDET(uchar, unsigned char, UNSIGNED)
NONDET(short, short, SIGNED)
NONDET(ushort, unsigned short, UNSIGNED)
NONDET(int, int, SIGNED)
NONDET(uint, unsigned, UNSIGNED)
NONDET(unsigned, unsigned, UNSIGNED)
NONDET(long, long, SIGNED)
NONDET(ulong, unsigned long, UNSIGNED)
NONDET(longlong, long long, SIGNED)
NONDET(ulonglong, unsigned long long, UNSIGNED)
NONDET(size_t, size_t, UNSIGNED)
NONDET(loff_t, int64_t, SIGNED)
NONDET(sector_t, uint64_t, UNSIGNED)
NONDET(u8, uint8_t, UNSIGNED)
NONDET(u16, uint16_t, UNSIGNED)
NONDET(u32, uint32_t, UNSIGNED)
NONDET(float, float, REAL)
NONDET(double, double, REAL)

WEAK _Bool __VERIFIER_nondet_bool(void) {
  unsigned char value;
  __pw_input(&value, 1, "nondet_bool", PW_C_REQUEST_UNSIGNED, 1);
  __pw_assume(value <= 1);
  return value;
}

WEAK void __VERIFIER_assume(int condition) { __pw_assume(condition != 0); }
WEAK void __VERIFIER_error(void) { __pw_fail("__VERIFIER_error is not called"); }
void __pw_reach_error(void) { __pw_fail("reach_error is not called"); }
WEAK void reach_error(void) { __pw_reach_error(); }
WEAK void __VERIFIER_assert(int condition) {
  if (!condition) __pw_fail("__VERIFIER_assert");
}

/* What abort means beside reach_error. */
void __pw_reject(void) { __pw_assume(0); }
