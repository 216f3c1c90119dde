/* Measuring, copying and comparing strings and bytes. */
#include "libc.h"

size_t strlen(const char *text) {
  size_t size = 0;
  while (text[size]) size++;
  return size;
}

size_t strnlen(const char *text, size_t most) {
  size_t size = 0;
  while (size < most && text[size]) size++;
  return size;
}

/* ---- Copying ---- */

#define APART(to, to_size, from, from_size)                                                        \
  (((to) + (to_size) <= (from)) | ((from) + (from_size) <= (to)))

char *stpcpy(char *to, const char *from) {
  size_t size = strlen(from) + 1;
  __pw_require_apart(APART(to, size, from, size));
  return (char *)memmove(to, from, size) + size - 1;
}

char *stpncpy(char *to, const char *from, size_t size) {
  size_t length = strnlen(from, size), read = length + (length < size);
  __pw_require_apart(APART(to, read, from, read));
  __pw_require_writable(to, size);
  memmove(to, from, length);
  return memset(to + length, 0, size - length);
}

char *strcpy(char *to, const char *from) {
  stpcpy(to, from);
  return to;
}

char *strncpy(char *to, const char *from, size_t size) {
  stpncpy(to, from, size);
  return to;
}

char *strncat(char *to, const char *from, size_t most) {
  size_t length = strnlen(from, most), used = strlen(to);
  __pw_require_apart(!length | APART(to, used + length + 1, from, length + (length < most)));
  memmove(to + used, from, length);
  to[used + length] = '\0';
  return to;
}

char *strcat(char *to, const char *from) { return strncat(to, from, SIZE_MAX); }

size_t strlcpy(char *to, const char *from, size_t room) {
  size_t size = strlen(from);
  if (!room) return size;
  size_t kept = size < room ? size : room - 1;
  memcpy(to, from, kept);
  to[kept] = '\0';
  return size;
}

size_t strlcat(char *to, const char *from, size_t room) {
  size_t used = strnlen(to, room);
  return used + strlcpy(to + used, from, room - used);
}

char *strndup(const char *text, size_t most) {
  size_t size = strnlen(text, most);
  char *copy = malloc(size + 1);
  if (!copy) return NULL;
  copy[size] = '\0';
  return memcpy(copy, text, size);
}

char *strdup(const char *text) {
  size_t size = strlen(text) + 1;
  char *copy = malloc(size);
  return copy ? memcpy(copy, text, size) : NULL;
}

void *memccpy(void *to, const void *from, int c, size_t size) {
  const char *last = memchr(from, c, size);
  if (last) size = (size_t)(last - (const char *)from) + 1;
  memcpy(to, from, size);
  return last ? (char *)to + size : NULL;
}

void *mempcpy(void *to, const void *from, size_t size) {
  return (char *)memcpy(to, from, size) + size;
}
void *__mempcpy(void *to, const void *from, size_t size) { return mempcpy(to, from, size); }
void bcopy(const void *from, void *to, size_t size) { memmove(to, from, size); }
void bzero(void *to, size_t size) { memset(to, 0, size); }
void explicit_bzero(void *to, size_t size) { memset(to, 0, size); }

void swab(const char *from, char *to, long size) {
  for (long i = 1; i < size; i += 2) {
    char first = from[i - 1];
    to[i - 1] = from[i];
    to[i] = first;
  }
}

/* ---- Comparing ---- */

int memcmp(const void *left, const void *right, size_t size) {
  const unsigned char *a = left, *b = right;
  __pw_require_readable(a, size);
  __pw_require_readable(b, size);
  for (size_t i = 0; i < size; i++)
    if (a[i] != b[i]) return a[i] - b[i];
  return 0;
}

int strcmp(const char *left, const char *right) {
  size_t i = 0;
  while (left[i] == right[i] && left[i]) i++;
  return (unsigned char)left[i] - (unsigned char)right[i];
}

int strncmp(const char *left, const char *right, size_t most) {
  for (size_t i = 0; i < most; i++) {
    if (left[i] != right[i]) return (unsigned char)left[i] - (unsigned char)right[i];
    if (!left[i]) break;
  }
  return 0;
}

int strncasecmp(const char *left, const char *right, size_t most) {
  for (size_t i = 0; i < most; i++) {
    unsigned char a = (unsigned char)left[i], b = (unsigned char)right[i];
    int folded_a = FOLD(a), folded_b = FOLD(b);
    if (folded_a != folded_b) return folded_a - folded_b;
    if (!left[i]) break;
  }
  return 0;
}

int strcasecmp(const char *left, const char *right) { return strncasecmp(left, right, SIZE_MAX); }
int strcoll(const char *left, const char *right) { return strcmp(left, right); }
int bcmp(const void *left, const void *right, size_t size) { return memcmp(left, right, size); }
