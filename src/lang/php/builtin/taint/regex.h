/* What is true of every match of a PCRE pattern, by abstract interpretation of its syntax over
 * character sets. PCRE2 exposes no syntax tree, so this has its own recursive-descent parser. */
#ifndef PW_LANG_PHP_BUILTIN_TAINT_REGEX_H
#define PW_LANG_PHP_BUILTIN_TAINT_REGEX_H

#include "page/charset.h"

typedef struct pw_php_regex_summary {
  pw_charset alphabet; /* all that a match, or the group that was asked for, can hold */
  pw_charset singles;  /* the characters that are a match wherever they stand */
  bool is_whole;       /* a match is the whole subject */
  bool fixes_start;    /* a subject that matches cannot begin "javascript:" */
  unsigned last_group; /* the highest that takes part in every match */
  bool passes_mark;    /* every match passes a (*MARK) */
} pw_php_regex_summary;

/* `pattern` has its delimiters and modifiers. `group` is a capture's number, or 0. */
pw_php_regex_summary pw_php_regex_summarize(const char *pattern, unsigned group);

#endif
