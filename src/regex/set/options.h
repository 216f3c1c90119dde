/* The options of a regular expression, and the version of PCRE whose reading of it is wanted. */
#ifndef PW_REGEX_SET_OPTIONS_H
#define PW_REGEX_SET_OPTIONS_H

#include <stdbool.h>

/* Each is PCRE2's option of that name. */
typedef enum pw_regex_flag {
  PW_REGEX_CASELESS = 1 << 0,
  PW_REGEX_MULTILINE = 1 << 1,
  PW_REGEX_DOTALL = 1 << 2,
  PW_REGEX_EXTENDED = 1 << 3,
  PW_REGEX_EXTENDED_MORE = 1 << 4,
  PW_REGEX_UNGREEDY = 1 << 5,
  PW_REGEX_NO_AUTO_CAPTURE = 1 << 6,
  PW_REGEX_DUPNAMES = 1 << 7,
  PW_REGEX_DOLLAR_ENDONLY = 1 << 8,
  PW_REGEX_FIRSTLINE = 1 << 9,
  PW_REGEX_UTF = 1 << 10,
  PW_REGEX_UCP = 1 << 11,
  PW_REGEX_BSR_ANYCRLF = 1 << 12,
  PW_REGEX_NO_START_OPTIMIZE = 1 << 13,
  PW_REGEX_ANCHORED = 1 << 14, /* for a pattern or for one match */

  /* For one match. */
  PW_REGEX_NOTBOL = 1 << 15,
  PW_REGEX_NOTEOL = 1 << 16,
  PW_REGEX_NOTEMPTY = 1 << 17,
  PW_REGEX_NOTEMPTY_ATSTART = 1 << 18
} pw_regex_flag;

typedef enum pw_regex_newline {
  PW_REGEX_NEWLINE_LF,
  PW_REGEX_NEWLINE_CR,
  PW_REGEX_NEWLINE_NUL,
  PW_REGEX_NEWLINE_CRLF, /* this and those after it take CR and LF together as one */
  PW_REGEX_NEWLINE_ANYCRLF,
  PW_REGEX_NEWLINE_ANY
} pw_regex_newline;

/* PCRE is version 8, and PCRE2 is version 10. */
#define PW_REGEX_VERSION(major, minor) (100U * (major) + (minor))
#define PW_REGEX_PCRE2 PW_REGEX_VERSION(10, 0)

typedef struct pw_regex_options {
  unsigned flags;
  pw_regex_newline newline;
  unsigned version;
} pw_regex_options;

/* The first versions that go back into a call, which they do with some faults. */
static inline bool pw_regex_has_early_calls(pw_regex_options options) {
  return options.version >= PW_REGEX_VERSION(10, 30) && options.version < PW_REGEX_VERSION(10, 43);
}

#endif
