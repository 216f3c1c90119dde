/* Sets of ASCII characters, and what a PCRE pattern says about them. */
#ifndef PW_PAGE_CHECK_LETTERS_H
#define PW_PAGE_CHECK_LETTERS_H

#include <stdbool.h>

typedef unsigned __int128 pw_letters;
#define PW_ALL_LETTERS (~(pw_letters)0)

static inline pw_letters pw_letter(char byte) {
  return (unsigned char)byte < 128 ? (pw_letters)1 << byte : 0;
}

/* The characters of a string, in which "a..z" is a range. */
pw_letters pw_letters_of(const char *list);

typedef struct pw_pattern {
  pw_letters alphabet; /* all that a match, or the group that was asked for, can hold */
  pw_letters singles;  /* the characters that are a match wherever they stand */
  bool is_whole;       /* a match is the whole subject */
  bool fixes_start;    /* a subject that matches cannot begin "javascript:" */
} pw_pattern;

/* `pattern` has its delimiters and modifiers. `group` is a capture's number, or 0. */
pw_pattern pw_pattern_read(const char *pattern, unsigned group);

#endif
