/* Primitives: the functions that the machine itself provides where the module does not define them.
 *
 * Besides the standard ones listed below and libm (in its double, `f` and `l` forms, never setting
 * errno), there are these, for the libc. A native build needs its own definitions of them.
 *
 *   int __pw_format_float(char *out, size_t size, int conversion, int precision, int alternate,
 *                         int is_long, long double value);
 *     snprintf with "%[#].*[L]C", where C is one of "aAeEfFgG". A negative precision is none.
 *   long double __pw_parse_float(const char *text, size_t length, int size, size_t *used,
 *                                int *out_of_range);
 *     strtof, strtod or strtold, for a `size` of 4, 8 or 16, on the first `length` bytes.
 *   __pw_input, as runtime/c/libc/streams.h has it.
 *   void __pw_attach(void **input);
 *     Tells a native run which of its inputs holds the streams.
 *   void __pw_assume(int condition);
 *   void __pw_leave_out(int is_rejected);
 *     Keeps the input out of the corpus, as a fuzzer's target asks by returning -1.
 *   void __pw_unsupported(const char *what);
 *     Ends the path as unsupported, with that message.
 *   void __pw_note_assumption(const char *assumption);
 *     States an assumption in the result. The text is a constant.
 *   void __pw_note_missing(const char *path);
 *     States the assumption that no file has this path.
 *   void __pw_require_readable(const void *start, size_t size);
 *   void __pw_require_writable(void *start, size_t size);
 *     Fail as an access to all these bytes would, but touch none and cost nothing. A size that
 *     depends on the inputs stays symbolic.
 *   __pw_require_apart and __pw_require_character; see runtime/c/libc/libc.h.
 *   void __pw_terminate(const char *why, const char *type_name, const char *detail);
 *     Aborts, as std::terminate does. The mangled name of a type, and the detail, may be null.
 *   void __pw_set_family(void *block, int family);
 *   void __pw_require_family(void *block, int family, size_t size);
 *     The first says which operator made a new block; see abi/families.h. The second fails unless
 *     the block is null or has this family and size, and then hands it back to malloc's, for free.
 *   void __pw_poisoned(int happened, int is_shift);
 *     Fails as a signed overflow or an invalid shift, if one has happened; see passes/poison.h.
 *   void __pw_switch_thread(int from, int to, void (*start)(void));
 *     Suspends the running thread under the number `from`, or drops it if that is negative. The
 *     thread `to` goes on; or if there is a `start`, which never returns, it begins there.
 *   void __pw_deadlock(const char *message);
 *     Fails as a hang.
 *
 * Clang itself adds the checks for misaligned accesses, shifts that overflow and floats that do not
 * fit, since bitcode has lost the types that they need. Their __ubsan_handle_ functions fail.
 */
#ifndef PW_LANG_C_ABI_PRIMITIVES_H
#define PW_LANG_C_ABI_PRIMITIVES_H

#include <stdbool.h>
#include <stdint.h>

/* X(ID, name) */
#define PW_C_PRIMITIVES(X)                                                                         \
  X(MALLOC, "malloc")                                                                              \
  X(CALLOC, "calloc")                                                                              \
  X(REALLOC, "realloc")                                                                            \
  X(ALIGNED_ALLOC, "aligned_alloc")                                                                \
  X(FREE, "free")                                                                                  \
  X(SET_FAMILY, "__pw_set_family")                                                                 \
  X(REQUIRE_FAMILY, "__pw_require_family")                                                         \
  X(USABLE_SIZE, "malloc_usable_size")                                                             \
  X(MEMCPY, "memcpy")                                                                              \
  X(MEMMOVE, "memmove")                                                                            \
  X(MEMSET, "memset")                                                                              \
  X(ABORT, "abort")                                                                                \
  X(TERMINATE, "__pw_terminate")                                                                   \
  X(EXIT_NOW, "_exit")                                                                             \
  X(EXIT_NOW_ISO, "_Exit")                                                                         \
  X(ASSERT_FAIL, "__assert_fail")                                                                  \
  X(SETJMP, "_setjmp")                                                                             \
  X(SETJMP_ISO, "setjmp")                                                                          \
  X(SETJMP_MASK, "__sigsetjmp")                                                                    \
  X(LONGJMP, "_longjmp")                                                                           \
  X(LONGJMP_ISO, "longjmp")                                                                        \
  X(LONGJMP_CHECKED, "__longjmp_chk")                                                              \
  X(FORMAT_FLOAT, "__pw_format_float")                                                             \
  X(PARSE_FLOAT, "__pw_parse_float")                                                               \
  X(INPUT, "__pw_input")                                                                           \
  X(ATTACH, "__pw_attach")                                                                         \
  X(ASSUME, "__pw_assume")                                                                         \
  X(LEAVE_OUT, "__pw_leave_out")                                                                   \
  X(NOTE_ASSUMPTION, "__pw_note_assumption")                                                       \
  X(NOTE_MISSING, "__pw_note_missing")                                                             \
  X(REQUIRE_READABLE, "__pw_require_readable")                                                     \
  X(REQUIRE_WRITABLE, "__pw_require_writable")                                                     \
  X(REQUIRE_APART, "__pw_require_apart")                                                           \
  X(REQUIRE_CHARACTER, "__pw_require_character")                                                   \
  X(MISALIGNED, "__ubsan_handle_type_mismatch_v1")                                                 \
  X(SHIFT_OVERFLOW, "__ubsan_handle_shift_out_of_bounds")                                          \
  X(FLOAT_CONVERSION, "__ubsan_handle_float_cast_overflow")                                        \
  X(POISONED, "__pw_poisoned")                                                                     \
  X(SWITCH_THREAD, "__pw_switch_thread")                                                           \
  X(DEADLOCK, "__pw_deadlock")                                                                     \
  X(UNSUPPORTED, "__pw_unsupported")

/* X(name, shape). In a shape, R is a real, I an int, L a long and P a pointer; the result is first.
 */
// clang-format off
#define PW_C_MATH(X)                                                                               \
  X(fabs, RR) X(sqrt, RR) X(floor, RR) X(ceil, RR) X(trunc, RR) X(round, RR) X(rint, RR)           \
  X(nearbyint, RR) X(sin, RR) X(cos, RR) X(tan, RR) X(asin, RR) X(acos, RR) X(atan, RR)            \
  X(sinh, RR) X(cosh, RR) X(tanh, RR) X(asinh, RR) X(acosh, RR) X(atanh, RR) X(exp, RR)            \
  X(exp2, RR) X(expm1, RR) X(log, RR) X(log2, RR) X(log10, RR) X(log1p, RR) X(logb, RR)            \
  X(cbrt, RR) X(erf, RR) X(erfc, RR) X(tgamma, RR) X(lgamma, RR) X(fmin, RRR) X(fmax, RRR)         \
  X(copysign, RRR) X(pow, RRR) X(fmod, RRR) X(remainder, RRR) X(atan2, RRR) X(hypot, RRR)          \
  X(fdim, RRR) X(nextafter, RRR) X(fma, RRRR) X(ldexp, RRI) X(scalbn, RRI) X(ilogb, IR)            \
  X(lround, LR) X(llround, LR) X(lrint, LR) X(llrint, LR) X(frexp, RRPI) X(modf, RRPR)          \
  X(exp10, RR)
// clang-format on

/* The reason of a hang that __pw_deadlock reports. */
#define PW_C_DEADLOCK "deadlock"

typedef enum pw_c_primitive {
  PW_C_NO_PRIMITIVE,
#define X(id, name) PW_C_PRIMITIVE_##id,
  PW_C_PRIMITIVES(X)
#undef X
      PW_C_PRIMITIVE_MATH
} pw_c_primitive;

typedef enum pw_c_math {
#define X(name, shape) PW_C_MATH_##name,
  PW_C_MATH(X)
#undef X
      PW_C_MATH_COUNT
} pw_c_math;

typedef enum pw_c_precision { PW_C_DOUBLE, PW_C_FLOAT, PW_C_LONG_DOUBLE } pw_c_precision;

typedef struct pw_c_builtin {
  uint8_t primitive;       /* a pw_c_primitive */
  uint8_t math, precision; /* for PW_C_PRIMITIVE_MATH */
} pw_c_builtin;

/* The primitive of this name, if there is one. */
pw_c_builtin pw_c_find_primitive(const char *name);

static inline bool pw_c_is_jump(pw_c_primitive primitive) {
  return primitive >= PW_C_PRIMITIVE_SETJMP && primitive <= PW_C_PRIMITIVE_LONGJMP_CHECKED;
}

/* Whether what the primitive does depends on this argument, which it does not merely pass on. */
static inline bool pw_c_depends_on(pw_c_primitive primitive, unsigned argument) {
  bool exits = primitive == PW_C_PRIMITIVE_EXIT_NOW || primitive == PW_C_PRIMITIVE_EXIT_NOW_ISO;
  return !exits && primitive != PW_C_PRIMITIVE_LEAVE_OUT &&
         !(primitive == PW_C_PRIMITIVE_MEMSET && argument == 1);
}

static inline bool pw_c_is_primitive(const char *name) {
  return pw_c_find_primitive(name).primitive != PW_C_NO_PRIMITIVE;
}

#endif
