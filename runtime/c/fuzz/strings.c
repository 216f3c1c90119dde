/* The commonest functions on strings. pathwise's own check each byte as they read it, which can
 * take half of a run; these check all of those bytes at once. */
#include "fuzz.h"

#include <string.h>

#define CALLER __builtin_return_address(0)

static inline void scan(const void *start, size_t size, const void *code) {
  __pw_work += size;
  __pw_require_readable(start, size, code);
}

size_t __pw_check_strlen(const char *text) {
  size_t size = strlen(text);
  scan(text, size + 1, CALLER);
  return size;
}

size_t __pw_check_strnlen(const char *text, size_t most) {
  size_t size = strnlen(text, most);
  scan(text, size + (size < most), CALLER);
  return size;
}

char *__pw_check_strchr(const char *text, int c) {
  char *found = strchr(text, c);
  scan(text, (found ? (size_t)(found - text) : strlen(text)) + 1, CALLER);
  return found;
}

char *__pw_check_strrchr(const char *text, int c) {
  scan(text, strlen(text) + 1, CALLER);
  return strrchr(text, c);
}

void *__pw_check_memchr(const char *bytes, int c, size_t size) {
  char *found = memchr(bytes, c, size);
  scan(bytes, found ? (size_t)(found - bytes) + 1 : size, CALLER);
  return found;
}

int __pw_check_memcmp(const unsigned char *left, const unsigned char *right, size_t size) {
  __pw_require_readable(left, size, CALLER);
  __pw_require_readable(right, size, CALLER);
  size_t at = 0;
  while (at < size && left[at] == right[at]) at++;
  __pw_work += at;
  return at < size ? left[at] - right[at] : 0;
}

static inline int compare(const unsigned char *left, const unsigned char *right, size_t most,
                          const void *code) {
  if (!most) return 0;
  size_t at = 0;
  while (at + 1 < most && left[at] && left[at] == right[at]) at++;
  scan(left, at + 1, code);
  __pw_require_readable(right, at + 1, code);
  return left[at] - right[at];
}

int __pw_check_strcmp(const unsigned char *left, const unsigned char *right) {
  return compare(left, right, SIZE_MAX, CALLER);
}

int __pw_check_strncmp(const unsigned char *left, const unsigned char *right, size_t most) {
  return compare(left, right, most, CALLER);
}
