/* Searching and splitting strings and bytes. */
#include "libc.h"

void *memchr(const void *bytes, int c, size_t size) {
  for (const char *at = bytes; size; size--, at++)
    if (*at == (char)c) return (void *)at;
  return NULL;
}

void *rawmemchr(const void *bytes, int c) {
  const char *at = bytes;
  while (*at != (char)c) at++;
  return (void *)at;
}

void *memrchr(const void *bytes, int c, size_t size) {
  __pw_require_readable(bytes, size);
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
  while (!(is_member(text[size], set) | !text[size])) size++;
  return size;
}

char *strpbrk(const char *text, const char *set) {
  text += strcspn(text, set);
  return *text ? (char *)text : NULL;
}

/* ---- Substrings, by Knuth, Morris and Pratt's algorithm, which is linear as glibc's is ---- */

typedef struct pattern {
  const unsigned char *bytes;
  size_t size;
  bool ignores_case;
  /* For each count of bytes matched, the longest shorter match that they end with. These are
   * worked out only as far as a search needs them: up to `known`. */
  size_t *borders, known;
} pattern;

static size_t border(pattern *wanted, size_t matched);

/* How many bytes of the pattern are matched after one more of the text. */
static size_t advance(pattern *wanted, size_t matched, unsigned char c) {
  for (;; matched = border(wanted, matched)) {
    unsigned char next = wanted->bytes[matched];
    if (wanted->ignores_case ? FOLD(next) == FOLD(c) : next == c) return matched + 1;
    if (!matched) return 0;
  }
}

static size_t border(pattern *wanted, size_t matched) {
  for (size_t at; (at = wanted->known) < matched; wanted->known++)
    wanted->borders[at + 1] = at ? advance(wanted, wanted->borders[at], wanted->bytes[at]) : 0;
  return wanted->borders[matched];
}

/* In `size` bytes, or in a string if that is SIZE_MAX. */
static void *find(const char *text, size_t size, const void *bytes, size_t wanted_size,
                  bool ignores_case) {
  size_t borders[wanted_size + 1], i = 0;
  pattern wanted = {bytes, wanted_size, ignores_case, borders, 0};
  for (size_t matched = 0; matched < wanted_size; i++) {
    if (size == SIZE_MAX ? !text[i] : size - i < wanted_size - matched) return NULL;
    matched = advance(&wanted, matched, (unsigned char)text[i]);
  }
  return (char *)text + (i - wanted_size);
}

char *strstr(const char *text, const char *wanted) {
  return find(text, SIZE_MAX, wanted, strlen(wanted), false);
}

char *strcasestr(const char *text, const char *wanted) {
  return find(text, SIZE_MAX, wanted, strlen(wanted), true);
}

void *memmem(const void *bytes, size_t size, const void *wanted, size_t wanted_size) {
  __pw_require_readable(bytes, size);
  __pw_require_readable(wanted, wanted_size);
  return wanted_size <= size ? find(bytes, size, wanted, wanted_size, false) : NULL;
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
