/* Sets of ASCII characters, as bit sets. */
#ifndef PW_PAGE_CHARSET_H
#define PW_PAGE_CHARSET_H

#include <stdbool.h>

typedef unsigned __int128 pw_charset;
#define PW_CHARSET_ALL (~(pw_charset)0)

/* Empty for a byte that is not ASCII. */
static inline pw_charset pw_charset_single(char byte) {
  return (unsigned char)byte < 128 ? (pw_charset)1 << byte : 0;
}

/* The ASCII characters from `first` to `last`, both included. */
pw_charset pw_charset_range(unsigned first, unsigned last);
/* The characters of a string, in which "a..z" is a range. */
pw_charset pw_charset_of(const char *list);

#endif
