/* Measuring, copying, comparing and searching wide strings. */
#include "wide.h"

size_t wcsnlen(const wchar_t *text, size_t most) {
  size_t count = 0;
  while (count < most && text[count]) count++;
  return count;
}

size_t wcslen(const wchar_t *text) { return wcsnlen(text, SIZE_MAX); }

/* ---- Copying ---- */

wchar_t *wmemcpy(wchar_t *to, const wchar_t *from, size_t count) {
  return memcpy(to, from, count * sizeof *to);
}

wchar_t *wmempcpy(wchar_t *to, const wchar_t *from, size_t count) {
  return wmemcpy(to, from, count) + count;
}

wchar_t *wmemmove(wchar_t *to, const wchar_t *from, size_t count) {
  return memmove(to, from, count * sizeof *to);
}

wchar_t *wmemset(wchar_t *to, wchar_t c, size_t count) {
  __pw_require_writable(to, count * sizeof *to);
  for (size_t i = 0; i < count; i++) to[i] = c;
  return to;
}

wchar_t *wcpcpy(wchar_t *to, const wchar_t *from) {
  return wmempcpy(to, from, wcslen(from) + 1) - 1;
}

wchar_t *wcpncpy(wchar_t *to, const wchar_t *from, size_t room) {
  size_t count = wcsnlen(from, room);
  return memset(wmempcpy(to, from, count), 0, (room - count) * sizeof *to);
}

wchar_t *wcscpy(wchar_t *to, const wchar_t *from) { return wmemcpy(to, from, wcslen(from) + 1); }

wchar_t *wcsncpy(wchar_t *to, const wchar_t *from, size_t room) {
  wcpncpy(to, from, room);
  return to;
}

wchar_t *wcsncat(wchar_t *to, const wchar_t *from, size_t most) {
  *wmempcpy(to + wcslen(to), from, wcsnlen(from, most)) = 0;
  return to;
}

wchar_t *wcscat(wchar_t *to, const wchar_t *from) { return wcsncat(to, from, SIZE_MAX); }

wchar_t *wcsdup(const wchar_t *text) {
  size_t count = wcslen(text) + 1;
  wchar_t *copy = malloc(count * sizeof *copy);
  return copy ? wmemcpy(copy, text, count) : NULL;
}

size_t wcsxfrm(wchar_t *to, const wchar_t *from, size_t room) {
  size_t count = wcslen(from);
  wmemcpy(to, from, count < room ? count + 1 : room);
  return count;
}

/* ---- Comparing ---- */

#define ORDER(left, right) (((left) > (right)) - ((left) < (right)))

int wmemcmp(const wchar_t *left, const wchar_t *right, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (left[i] != right[i]) return ORDER(left[i], right[i]);
  return 0;
}

int wcsncmp(const wchar_t *left, const wchar_t *right, size_t most) {
  for (size_t i = 0; i < most; i++) {
    if (left[i] != right[i]) return ORDER(left[i], right[i]);
    if (!left[i]) break;
  }
  return 0;
}

int wcsncasecmp(const wchar_t *left, const wchar_t *right, size_t most) {
  for (size_t i = 0; i < most; i++) {
    wint_t a = towlower((wint_t)left[i]), b = towlower((wint_t)right[i]);
    if (a != b) return (int)(a - b);
    if (!left[i]) break;
  }
  return 0;
}

int wcscmp(const wchar_t *left, const wchar_t *right) { return wcsncmp(left, right, SIZE_MAX); }
int wcscoll(const wchar_t *left, const wchar_t *right) { return wcscmp(left, right); }
int wcscasecmp(const wchar_t *left, const wchar_t *right) {
  return wcsncasecmp(left, right, SIZE_MAX);
}

/* ---- Searching and splitting ---- */

wchar_t *wmemchr(const wchar_t *text, wchar_t c, size_t count) {
  for (; count; count--, text++)
    if (*text == c) return (wchar_t *)text;
  return NULL;
}

wchar_t *wcschrnul(const wchar_t *text, wchar_t c) {
  while (*text != c && *text) text++;
  return (wchar_t *)text;
}

wchar_t *wcschr(const wchar_t *text, wchar_t c) {
  text = wcschrnul(text, c);
  return *text == c ? (wchar_t *)text : NULL;
}

wchar_t *wcsrchr(const wchar_t *text, wchar_t c) {
  for (size_t count = wcslen(text) + 1; count--;)
    if (text[count] == c) return (wchar_t *)text + count;
  return NULL;
}

/* One decision for the whole set. */
static size_t span(const wchar_t *text, const wchar_t *set, int is_in_set) {
  for (size_t count = 0;; count++) {
    int found = 0;
    for (const wchar_t *member = set; *member; member++) found |= text[count] == *member;
    if ((found != is_in_set) | !text[count]) return count;
  }
}

size_t wcsspn(const wchar_t *text, const wchar_t *set) { return span(text, set, true); }
size_t wcscspn(const wchar_t *text, const wchar_t *set) { return span(text, set, false); }

wchar_t *wcspbrk(const wchar_t *text, const wchar_t *set) {
  text += wcscspn(text, set);
  return *text ? (wchar_t *)text : NULL;
}

/* It is quadratic, and so is glibc's. */
wchar_t *wcsstr(const wchar_t *text, const wchar_t *wanted) {
  for (size_t count = wcslen(wanted); wcsncmp(text, wanted, count) != 0; text++)
    if (!*text) return NULL;
  return (wchar_t *)text;
}

wchar_t *wcstok(wchar_t *text, const wchar_t *separators, wchar_t **rest) {
  if (!text) text = *rest;
  if (!text) {
    errno = EINVAL;
    return NULL;
  }
  text += wcsspn(text, separators);
  *rest = wcspbrk(text, separators);
  if (*rest) *(*rest)++ = 0;
  return *text ? text : NULL;
}
