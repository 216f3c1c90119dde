/* Sets of ASCII characters, and what a PCRE pattern says about them. */
#ifndef PW_OUTPUT_TAINT_CHARSET_H
#define PW_OUTPUT_TAINT_CHARSET_H

#include <stdbool.h>

typedef unsigned __int128 pw_charset;
#define PW_CHARSET_ALL (~(pw_charset)0)

static inline pw_charset pw_charset_single(char byte) {
  return (unsigned char)byte < 128 ? (pw_charset)1 << byte : 0;
}

/* The characters of a string, in which "a..z" is a range. */
pw_charset pw_charset_of(const char *list);

typedef struct pw_regex_summary {
  pw_charset alphabet; /* all that a match, or the group that was asked for, can hold */
  pw_charset singles;  /* the characters that are a match wherever they stand */
  bool is_whole;       /* a match is the whole subject */
  bool fixes_start;    /* a subject that matches cannot begin "javascript:" */
} pw_regex_summary;

/* `pattern` has its delimiters and modifiers. `group` is a capture's number, or 0. */
pw_regex_summary pw_regex_summarize(const char *pattern, unsigned group);

#endif
