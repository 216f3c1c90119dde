/* Whole strings between bytes and wide characters, and numbers from wide text. */
#include "wide.h"

size_t mbsnrtowcs(wchar_t *to, const char **from, size_t size, size_t room, mbstate *state) {
  static mbstate own;
  mbstate copy = *(state ? state : &own);
  /* Counting changes neither the place nor the state. */
  if (!to || !state) state = to ? &own : &copy;
  const char *at = *from;
  size_t count = 0;
  for (wchar_t c; at && size && (!to || count < room);) {
    size_t used = mbrtowc(&c, at, size < LONGEST_CHARACTER ? size : LONGEST_CHARACTER, state);
    if (used == ILLEGAL) count = ILLEGAL;
    if (used == INCOMPLETE) at += size;
    if (used >= INCOMPLETE) break;
    if (to) to[count] = c;
    if (!c) {
      at = NULL;
      break;
    }
    /* It is known to be 1 for ASCII, where it would be a term. */
    if (c < 0x80) used = 1;
    at += used;
    size -= used;
    count++;
  }
  if (to) *from = at;
  return count;
}

size_t wcsnrtombs(char *to, const wchar_t **from, size_t count, size_t room, mbstate *state) {
  const wchar_t *at = *from;
  size_t size = 0;
  for (; count && (!to || size < room); count--, at++) {
    char bytes[2 * LONGEST_CHARACTER];
    size_t made = wcrtomb(bytes, *at, state);
    if (made == ILLEGAL) size = ILLEGAL;
    if (made == ILLEGAL || (to && made > room - size)) break;
    if (to) memcpy(to + size, bytes, made);
    if (!*at) {
      at = NULL;
      break;
    }
    size += made;
  }
  if (to) *from = at;
  return size;
}

size_t mbsrtowcs(wchar_t *to, const char **from, size_t room, mbstate *state) {
  return mbsnrtowcs(to, from, SIZE_MAX, room, state);
}

size_t wcsrtombs(char *to, const wchar_t **from, size_t room, mbstate *state) {
  return wcsnrtombs(to, from, SIZE_MAX, room, state);
}

size_t mbstowcs(wchar_t *to, const char *from, size_t room) {
  return mbsrtowcs(to, &from, room, &(mbstate){0});
}

size_t wcstombs(char *to, const wchar_t *from, size_t room) {
  return wcsrtombs(to, &from, room, &(mbstate){0});
}

/* ---- Numbers ---- */

/* A block with the spaces at the start of the text, and then all that could be part of a number. */
static char *narrow(const wchar_t *text) {
  size_t spaces = 0;
  while (iswspace((wint_t)text[spaces])) spaces++;
  size_t size = spaces;
  while ((uint32_t)text[size] - '(' <= 'z' - '(') size++;
  char *bytes = memset(__pw_allocate(NULL, size + 1), ' ', spaces);
  for (size_t i = spaces; i < size; i++) bytes[i] = (char)text[i];
  bytes[size] = '\0';
  return bytes;
}

#define FROM_TEXT(type, name, call)                                                                \
  char *bytes = narrow(text), *rest = bytes;                                                       \
  type value = str##name call;                                                                     \
  if (end) *end = (wchar_t *)text + (rest - bytes);                                                \
  free(bytes);                                                                                     \
  return value

#define TO_INTEGER(type, name)                                                                     \
  type str##name(const char *text, char **end, int base);                                          \
  type wcs##name(const wchar_t *text, wchar_t **end, int base) {                                   \
    FROM_TEXT(type, name, (bytes, &rest, base));                                                   \
  }                                                                                                \
  type __isoc23_wcs##name(const wchar_t *text, wchar_t **end, int base) {                          \
    return wcs##name(text, end, base);                                                             \
  }

#define TO_REAL(type, name)                                                                        \
  type str##name(const char *text, char **end);                                                    \
  type wcs##name(const wchar_t *text, wchar_t **end) { FROM_TEXT(type, name, (bytes, &rest)); }

TO_INTEGER(long, tol)
TO_INTEGER(long long, toll)
TO_INTEGER(intmax_t, toimax)
TO_INTEGER(unsigned long, toul)
TO_INTEGER(unsigned long long, toull)
TO_INTEGER(uintmax_t, toumax)
TO_REAL(float, tof)
TO_REAL(double, tod)
TO_REAL(long double, told)
