/* Wide and multibyte characters. A multibyte character is ASCII in C, and UTF-8 in C.UTF-8. */
#ifndef PW_RUNTIME_WIDE_H
#define PW_RUNTIME_WIDE_H

#include "../locale/locale.h"

typedef unsigned wint_t;
#define WEOF UINT_MAX

#define ILLEGAL ((size_t)-1)
#define INCOMPLETE ((size_t)-2)

enum { LONGEST_CHARACTER = 6 };

/* All zero between characters. */
typedef struct mbstate {
  unsigned char missing, size; /* bytes of the character */
  unsigned short unused;
  uint32_t bits;
} mbstate;

/* mbrtowc and wcrtomb in UTF-8 or in ASCII, on pointers that are not NULL. */
size_t __pw_decode(bool is_utf8, wchar_t *c, const char *bytes, size_t size, mbstate *state);
size_t __pw_encode(bool is_utf8, char *bytes, wchar_t c);
/* Takes the next character of a text that has `size` bytes left, at least one. A byte that starts
 * no character stands for itself. */
wint_t __pw_next_character(const char **text, size_t size);

size_t mbrtowc(wchar_t *c, const char *bytes, size_t size, mbstate *state);
size_t wcrtomb(char *bytes, wchar_t c, mbstate *state);
size_t wcslen(const wchar_t *text);
size_t wcsnlen(const wchar_t *text, size_t most);
wchar_t *wmemcpy(wchar_t *to, const wchar_t *from, size_t count);

/* A class is a mask; 0 for a name that is none. */
unsigned long wctype(const char *name);
int iswctype(wint_t c, unsigned long class);
int iswalnum(wint_t c);
int iswspace(wint_t c);
wint_t towlower(wint_t c);
wint_t towupper(wint_t c);

#endif
