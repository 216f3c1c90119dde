/* string.h and strings.h. */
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

char *stpcpy(char *to, const char *from) {
  while ((*to = *from++)) to++;
  return to;
}

char *stpncpy(char *to, const char *from, size_t size) {
  size_t i = 0;
  for (; i < size && from[i]; i++) to[i] = from[i];
  memset(to + i, 0, size - i);
  return to + i;
}

char *strcpy(char *to, const char *from) {
  stpcpy(to, from);
  return to;
}

char *strncpy(char *to, const char *from, size_t size) {
  stpncpy(to, from, size);
  return to;
}

char *strcat(char *to, const char *from) {
  stpcpy(to + strlen(to), from);
  return to;
}

char *strncat(char *to, const char *from, size_t most) {
  char *end = to + strlen(to);
  for (; most && *from; most--) *end++ = *from++;
  *end = '\0';
  return to;
}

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
  char *out = to;
  for (const char *in = from; size; size--)
    if ((*out++ = *in++) == (char)c) return out;
  return NULL;
}

void *mempcpy(void *to, const void *from, size_t size) {
  return (char *)memcpy(to, from, size) + size;
}
void bcopy(const void *from, void *to, size_t size) { memmove(to, from, size); }
void bzero(void *to, size_t size) { memset(to, 0, size); }
void explicit_bzero(void *to, size_t size) { memset(to, 0, size); }

/* ---- Comparing ---- */

int memcmp(const void *left, const void *right, size_t size) {
  const unsigned char *a = left, *b = right;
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
    int a = tolower((unsigned char)left[i]), b = tolower((unsigned char)right[i]);
    if (a != b) return a - b;
    if (!left[i]) break;
  }
  return 0;
}

int strcasecmp(const char *left, const char *right) { return strncasecmp(left, right, SIZE_MAX); }
int strcoll(const char *left, const char *right) { return strcmp(left, right); }
int bcmp(const void *left, const void *right, size_t size) { return memcmp(left, right, size); }

/* ---- Searching ---- */

void *memchr(const void *bytes, int c, size_t size) {
  for (const char *at = bytes; size; size--, at++)
    if (*at == (char)c) return (void *)at;
  return NULL;
}

void *memrchr(const void *bytes, int c, size_t size) {
  while (size--)
    if (((const char *)bytes)[size] == (char)c) return (char *)bytes + size;
  return NULL;
}

char *strchr(const char *text, int c) {
  for (; *text != (char)c; text++)
    if (!*text) return NULL;
  return (char *)text;
}

char *strchrnul(const char *text, int c) {
  while (*text != (char)c && *text) text++;
  return (char *)text;
}

char *strrchr(const char *text, int c) { return memrchr(text, c, strlen(text) + 1); }
char *index(const char *text, int c) { return strchr(text, c); }
char *rindex(const char *text, int c) { return strrchr(text, c); }

/* One decision for the whole set, so that a byte of input makes two paths and not one a member. */
static bool is_member(char c, const char *set) {
  int found = 0;
  for (; *set; set++) found |= c == *set;
  return found;
}

size_t strspn(const char *text, const char *set) {
  size_t size = 0;
  while (is_member(text[size], set)) size++;
  return size;
}

size_t strcspn(const char *text, const char *set) {
  size_t size = 0;
  while (text[size] && !is_member(text[size], set)) size++;
  return size;
}

char *strpbrk(const char *text, const char *set) {
  text += strcspn(text, set);
  return *text ? (char *)text : NULL;
}

char *strstr(const char *text, const char *wanted) {
  for (;; text++) {
    size_t i = 0;
    while (wanted[i] && text[i] == wanted[i]) i++;
    if (!wanted[i]) return (char *)text;
    if (!text[i]) return NULL;
  }
}

char *strcasestr(const char *text, const char *wanted) {
  for (size_t size = strlen(wanted); strncasecmp(text, wanted, size) != 0; text++)
    if (!*text) return NULL;
  return (char *)text;
}

void *memmem(const void *bytes, size_t size, const void *wanted, size_t wanted_size) {
  for (const char *at = bytes; size >= wanted_size; size--, at++)
    if (memcmp(at, wanted, wanted_size) == 0) return (void *)at;
  return NULL;
}

/* ---- Splitting ---- */

char *strtok_r(char *text, const char *separators, char **rest) {
  if (!text) text = *rest;
  text += strspn(text, separators);
  *rest = text + strcspn(text, separators);
  if (*rest == text) return NULL;
  if (**rest) *(*rest)++ = '\0';
  return text;
}

char *strtok(char *text, const char *separators) {
  static char *rest;
  return strtok_r(text, separators, &rest);
}

char *strsep(char **rest, const char *separators) {
  char *token = *rest;
  if (!token) return NULL;
  *rest = strpbrk(token, separators);
  if (*rest) *(*rest)++ = '\0';
  return token;
}
