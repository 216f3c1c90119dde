/* The system's libc in a build that confirms faults: for each NAME that abi/system_functions.h does
 * not call directly, __pw_system_NAME. It may call ours, which is __pw_own_NAME. */
#define _GNU_SOURCE
#define __NO_CTYPE
#include "../../../src/lang/c/abi/system_functions.h"
#include "driver.h"

#include <ctype.h>
#include <dlfcn.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WEAK __attribute__((weak))

/* An older glibc has it in a library of its own, which only the sanitizer brings in. */
#pragma weak dlsym

void __pw_native___pw_require_writable(void *start, size_t size);

/* ---- Watched functions ---- */

/* The system's own function, past the sanitizer's interceptor. */
#define REAL(name)                                                                                 \
  ({                                                                                               \
    static __typeof__(name) *found;                                                                \
    if (!found) found = (__typeof__(name) *)dlsym(RTLD_NEXT, #name);                               \
    found;                                                                                         \
  })

/* Makes a call of ours, of which nothing is kept. */
#define WATCH(call)                                                                                \
  do {                                                                                             \
    int before = errno;                                                                            \
    call;                                                                                          \
    errno = before;                                                                                \
  } while (0)

/* A shape is a list of parameters, the same as arguments, and arguments of their types. */
#define INTEGER (int a), (a), (0)
#define LONG (long a), (a), (0)
#define INTEGERS (int a, int b), (a, b), (0, 0)
#define LONGS (long a, long b), (a, b), (0, 0)
#define PAYLOAD (const char *a), (a), ("")
#define TEXT (const char *a, char **b), (a, b), ("", 0)
#define TEXT_AND_BASE (const char *a, char **b, int c), (a, b, c), ("", 0, 0)
#define STRINGS (const char *a, const char *b), (a, b), ("", "")
#define STRINGS_AND_SIZE (const char *a, const char *b, size_t c), (a, b, c), ("", "", 0)
#define COPY (char *a, const char *b), (a, b), ("", "")
#define COPY_AND_SIZE (char *a, const char *b, size_t c), (a, b, c), ("", "", 0)
#define COPY_UNTIL (void *a, const void *b, int c, size_t d), (a, b, c, d), ("", "", 0, 0)

#define DEFINE_WATCHED(name, parameters, arguments, samples)                                       \
  WEAK __typeof__(name) __pw_own_##name;                                                           \
  __typeof__(name samples) __pw_system_##name parameters {                                         \
    WATCH(__pw_own_##name arguments);                                                              \
    return REAL(name) arguments;                                                                   \
  }
#define WATCHED(name, shape) DEFINE_WATCHED(name, shape)

PW_C_SYSTEM_WATCHED(WATCHED)

/* ---- Sorting ---- */

/* The interceptor would compare elements once more than the system does. A stray element is as a
 * rule met in the comparison; if not, the fault is the caller's. */
#define SORT(call)                                                                                 \
  uint64_t place_number = __pw_place;                                                              \
  if (count * size <= INT_MAX) call;                                                               \
  __pw_place = place_number;                                                                       \
  __pw_native___pw_require_writable(items, count *size)

void __pw_system_qsort(void *items, size_t count, size_t size, __compar_fn_t compare) {
  SORT(REAL(qsort)(items, count, size, compare));
}

void __pw_system_qsort_r(void *items, size_t count, size_t size, __compar_d_fn_t compare,
                         void *context) {
  SORT(REAL(qsort_r)(items, count, size, compare, context));
}

/* ---- Splitting: ours would change the text, so the interceptors of others watch it. ---- */

static void watch_token(const char *text, const char *separators) {
  __attribute__((unused)) volatile size_t size = strcspn(text, separators);
}

char *__pw_system_strtok_r(char *text, const char *separators, char **rest) {
  __pw_native___pw_require_writable(rest, sizeof *rest);
  const char *start = text ? text : *rest;
  watch_token(start + strspn(start, separators), separators);
  return REAL(strtok_r)(text, separators, rest);
}

char *__pw_system_strsep(char **rest, const char *separators) {
  __pw_native___pw_require_writable(rest, sizeof *rest);
  if (*rest) watch_token(*rest, separators);
  return REAL(strsep)(rest, separators);
}

/* ---- Formats. Ours work on a copy of the arguments. ---- */

WEAK __typeof__(vsnprintf) __pw_own_vsnprintf;
WEAK int __pw_own___pw_scan(const char *text, size_t size, const char *format, va_list arguments,
                            size_t *used, bool *met_end);

/* The interceptor sees what is written, but not what "%.*s" reads. */
int __pw_system_vsnprintf(char *bytes, size_t room, const char *format, va_list arguments) {
  WATCH(__pw_own_vsnprintf(NULL, 0, format, arguments));
  return room == SIZE_MAX ? vsprintf(bytes, format, arguments)
                          : vsnprintf(bytes, room, format, arguments);
}

int __pw_system___pw_scan(const char *text, size_t size, const char *format, va_list arguments,
                          size_t *used, bool *met_end) {
  WATCH(__pw_own___pw_scan(text, size, format, arguments, used, met_end));
  FILE *stream = fmemopen((void *)text, size, "r");
  if (!stream) __pw_out_of_memory();
  int stored = REAL(vfscanf)(stream, format, arguments);
  WATCH((*met_end = feof(stream), *used = (size_t)ftell(stream), fclose(stream)));
  return stored;
}
