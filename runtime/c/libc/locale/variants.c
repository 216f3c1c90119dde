/* The forms that take a locale, of functions that are the same in both. Also collation, which is
 * by bytes in both. */
#include "locale.h"

#define VARIANT(type, name, parameters, arguments)                                                 \
  type name parameters;                                                                            \
  type name##_l(UNWRAP parameters, const locale *in) {                                             \
    __pw_require_readable(in, sizeof *in);                                                         \
    return name arguments;                                                                         \
  }
#define UNWRAP(...) __VA_ARGS__

// NOLINTBEGIN(readability-redundant-declaration)
#define CHARACTER(name) VARIANT(int, name, (int c), (c))
// clang-format off
CHARACTER(isalnum) CHARACTER(isalpha) CHARACTER(isblank) CHARACTER(iscntrl) CHARACTER(isdigit)
CHARACTER(isgraph) CHARACTER(islower) CHARACTER(isprint) CHARACTER(ispunct) CHARACTER(isspace)
CHARACTER(isupper) CHARACTER(isxdigit) CHARACTER(tolower) CHARACTER(toupper)

#define INTEGER(type, name) VARIANT(type, name, (const char *text, char **end, int base), (text, end, base))
INTEGER(long, strtol) INTEGER(long long, strtoll)
INTEGER(unsigned long, strtoul) INTEGER(unsigned long long, strtoull)
INTEGER(long, __isoc23_strtol) INTEGER(long long, __isoc23_strtoll)
INTEGER(unsigned long, __isoc23_strtoul) INTEGER(unsigned long long, __isoc23_strtoull)

#define REAL(type, name) VARIANT(type, name, (const char *text, char **end), (text, end))
REAL(float, strtof) REAL(double, strtod) REAL(long double, strtold)

VARIANT(int, strcoll, (const char *left, const char *right), (left, right))
VARIANT(int, strcasecmp, (const char *left, const char *right), (left, right))
VARIANT(int, strncasecmp, (const char *left, const char *right, size_t most), (left, right, most))
VARIANT(size_t, strxfrm, (char *to, const char *from, size_t room), (to, from, room))
VARIANT(char *, strerror, (int number), (number))
// NOLINTEND(readability-redundant-declaration)

size_t strxfrm(char *to, const char *from, size_t room) {
  // clang-format on
  size_t size = strlen(from);
  memcpy(to, from, size < room ? size + 1 : room);
  return size;
}
