/* Strings that have a form: paths, versions and lists of options. */
#include "../libc.h"

char *strrchr(const char *text, int c);
char *strchrnul(const char *text, int c);

/* The one of string.h, which leaves its argument alone. */
char *basename(const char *path) {
  const char *slash = strrchr(path, '/');
  return (char *)(slash ? slash + 1 : path);
}

/* Moves back from `end` over slashes, or over what is no slash. */
static char *skip_back(const char *path, char *end, bool over_slashes) {
  while (end > path && (end[-1] == '/') == over_slashes) end--;
  return end;
}

/* The one of libgen.h. */
char *__xpg_basename(char *path) {
  if (!path || !*path) return ".";
  char *whole = path + strlen(path), *end = skip_back(path, whole, true);
  if (end == path) return whole - 1;
  if (end < whole) *end = '\0';
  return skip_back(path, end, false);
}

/* Exactly two slashes at the start are kept, as POSIX allows. */
char *dirname(char *path) {
  if (!path) return ".";
  char *name = path + strlen(path), *end = skip_back(path, name, true);
  if (end > path) name = skip_back(path, end, false);
  if (name == path) return ".";
  end = skip_back(path, name, true);
  if (end == path) end += name == path + 2 ? 2 : 1;
  *end = '\0';
  return path;
}

static size_t count_digits(const unsigned char *text) {
  size_t count = 0;
  while (isdigit(text[count])) count++;
  return count;
}

/* Where the two first differ within a number, the longer number is the greater. But one that starts
 * with a zero is a fraction: 000 < 00 < 01 < 010 < 09 < 0 < 1 < 9 < 10. */
int strverscmp(const char *left, const char *right) {
  const unsigned char *a = (const unsigned char *)left, *b = (const unsigned char *)right;
  size_t at = 0;
  for (; a[at] == b[at]; at++)
    if (!a[at]) return 0;
  size_t start = at, zeroes = 0;
  while (start && isdigit(a[start - 1])) start--;
  while (start + zeroes < at && a[start + zeroes] == '0') zeroes++;
  size_t in_a = count_digits(a + at), in_b = count_digits(b + at);
  if (zeroes) {
    if (start + zeroes == at && !in_a != !in_b) return in_a ? -1 : 1;
  } else if (start < at || (in_a && in_b && a[at] != '0' && b[at] != '0')) {
    if (in_a != in_b) return in_a > in_b ? 1 : -1;
  }
  return a[at] - b[at];
}

int getsubopt(char **list, char *const *names, char **value) {
  char *item = *list;
  if (!*item) return -1;
  char *end = strchrnul(item, ','), *sign = memchr(item, '=', (size_t)(end - item));
  size_t size = (size_t)((sign ? sign : end) - item);
  if (*end) *end++ = '\0';
  *list = end;
  for (int i = 0; names[i]; i++) {
    if (strncmp(item, names[i], size) != 0 || names[i][size]) continue;
    *value = sign ? sign + 1 : NULL;
    return i;
  }
  *value = item;
  return -1;
}
