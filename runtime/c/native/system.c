/* The system's libc in a build that confirms faults: for each NAME that abi/system_functions.h does
 * not call directly, __pw_system_NAME. It may call ours, which is __pw_own_NAME. */
#define _GNU_SOURCE
#define __NO_CTYPE
#include "../../../src/lang/c/abi/system_functions.h"
#include "driver.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <dlfcn.h>
#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <regex.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wchar.h>
#include <wctype.h>

#define WEAK __attribute__((weak))

/* An older glibc has it in a library of its own, which only the sanitizer brings in. */
#pragma weak dlsym

void __pw_native___pw_require_readable(const void *start, size_t size);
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
#define SEARCH (const void *a, int b), (a, b), ("", 0)
#define STRINGS_AND_FLAGS (const char *a, const char *b, int c), (a, b, c), ("", "", 0)
#define WIDE (wint_t a), (a), (0)
#define WIDES (const wchar_t *a, const wchar_t *b), (a, b), (L"", L"")
#define WIDES_AND_SIZE (const wchar_t *a, const wchar_t *b, size_t c), (a, b, c), (L"", L"", 0)
#define WIDE_SEARCH (const wchar_t *a, wchar_t b), (a, b), (L"", 0)
#define DATE (struct tm * a), (a), (0)
#define SECONDS_TO_DATE (const time_t *a, struct tm *b), (a, b), (0, 0)
#define DATE_TO_TEXT (const struct tm *a, char *b), (a, b), (0, 0)
#define TEXT_TO_ADDRESS (int a, const char *b, void *c), (a, b, c), (0, "", "")
#define ADDRESS_TO_TEXT (int a, const void *b, char *c, socklen_t d), (a, b, c, d), (0, "", "", 0)

#define DEFINE_WATCHED(name, preparation, parameters, arguments, samples)                          \
  WEAK __typeof__(name) __pw_own_##name;                                                           \
  __typeof__(name samples) __pw_system_##name parameters {                                         \
    WATCH(__pw_own_##name arguments);                                                              \
    preparation;                                                                                   \
    return REAL(name) arguments;                                                                   \
  }
#define WATCHED(name, shape) DEFINE_WATCHED(name, , shape)

PW_C_SYSTEM_WATCHED(WATCHED)

/* ---- Functions that depend on the locale ---- */

WEAK bool __pw_own___pw_is_utf8(const void *locale);

bool __pw_system___pw_is_utf8(const void *locale) { return __pw_own___pw_is_utf8(locale); }

static void follow_locale(void) {
  static locale_t utf8;
  if (!__pw_own___pw_is_utf8 || !__pw_own___pw_is_utf8(NULL)) {
    uselocale(LC_GLOBAL_LOCALE);
    return;
  }
  if (!utf8) WATCH(utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL));
  if (!utf8) __pw_native_stop("unsupported", "the system has no locale C.UTF-8");
  uselocale(utf8);
}

#define LOCALISED(name, shape) DEFINE_WATCHED(name, follow_locale(), shape)

PW_C_SYSTEM_LOCALISED(LOCALISED)

/* Ours cannot watch this one, since the state is then the system's. */
size_t __pw_system_mbrtowc(wchar_t *c, const char *bytes, size_t size, mbstate_t *state) {
  if (state) __pw_native___pw_require_writable(state, sizeof *state);
  follow_locale();
  wchar_t read;
  size_t used = REAL(mbrtowc)(&read, bytes, size, state);
  if (!bytes || !size) return used;
  __pw_native___pw_require_readable(bytes, used == (size_t)-2     ? size
                                           : used && used <= size ? used
                                                                  : 1);
  if (!c || used > size) return used;
  __pw_native___pw_require_writable(c, sizeof *c);
  *c = read;
  return used;
}

WEAK __typeof__(wcrtomb) __pw_own_wcrtomb;

size_t __pw_system_wcrtomb(char *bytes, wchar_t c, mbstate_t *state) {
  WATCH(__pw_own_wcrtomb(bytes, c, state));
  follow_locale();
  return REAL(wcrtomb)(bytes, c, &(mbstate_t){0});
}

WEAK int __pw_own___pw_regexec(const void *regex, const char *pattern, int pattern_flags,
                               const char *text, size_t count, regmatch_t *matches, int flags);

int __pw_system___pw_regexec(const void *regex, const char *pattern, int pattern_flags,
                             const char *text, size_t count, regmatch_t *matches, int flags) {
  int result = __pw_own___pw_regexec(regex, pattern, pattern_flags, text, count, matches, flags);
  regex_t compiled;
  follow_locale();
  /* The interceptor would read a text with bounds as far as a NUL. */
  if (pattern_flags < 0 || flags & REG_STARTEND ||
      REAL(regcomp)(&compiled, pattern, pattern_flags) != 0)
    return result;
  result = regexec(&compiled, text, count, matches, flags);
  REAL(regfree)(&compiled);
  return result;
}

/* ---- Dates. Only ours knows the local time zone, which these letters ask for. ---- */

WEAK __typeof__(strftime) __pw_own_strftime;
WEAK __typeof__(strptime) __pw_own_strptime;

size_t __pw_system_strftime(char *bytes, size_t room, const char *format, const struct tm *time) {
  size_t size = __pw_own_strftime(bytes, room, format, time);
  return strpbrk(format, "sZ") ? size : REAL(strftime)(bytes, room, format, time);
}

char *__pw_system_strptime(const char *text, const char *format, struct tm *time) {
  __pw_native___pw_require_writable(time, sizeof *time);
  if (strchr(format, 's')) return __pw_own_strptime(text, format, time);
  struct tm copy = *time;
  WATCH(__pw_own_strptime(text, format, &copy));
  return REAL(strptime)(text, format, time);
}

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
  follow_locale();
  return room == SIZE_MAX ? vsprintf(bytes, format, arguments)
                          : vsnprintf(bytes, room, format, arguments);
}

int __pw_system___pw_scan(const char *text, size_t size, const char *format, va_list arguments,
                          size_t *used, bool *met_end) {
  /* What %ms allocates has to be a block of ours. */
  if (strchr(format, 'm')) return __pw_own___pw_scan(text, size, format, arguments, used, met_end);
  WATCH(__pw_own___pw_scan(text, size, format, arguments, used, met_end));
  FILE *stream = fmemopen((void *)text, size, "r");
  if (!stream) __pw_out_of_memory();
  int stored = REAL(vfscanf)(stream, format, arguments);
  WATCH((*met_end = feof(stream), *used = (size_t)ftell(stream), fclose(stream)));
  return stored;
}
