/* A regular expression in PCRE's syntax, compiled for match.h and for analyses of its tree.
 *
 * The engine follows what a given version of PCRE does, or says that it does not understand. It
 * does not find every error in a pattern, so ask the real library whether one is valid.
 *
 * A regex owns all that it points to. Its sets remember what the library has said of them, so it
 * belongs to one thread. */
#ifndef PW_REGEX_REGEX_H
#define PW_REGEX_REGEX_H

#include "regex/program.h"
#include "regex/syntax/facts.h"

/* The sets that anchors and \X test. */
typedef enum pw_regex_standard {
  PW_REGEX_STANDARD_CR,
  PW_REGEX_STANDARD_LF,
  PW_REGEX_STANDARD_NEWLINE, /* what is one by itself */
  PW_REGEX_STANDARD_WORD,
  PW_REGEX_STANDARD_ASCII,
  PW_REGEX_STANDARDS
} pw_regex_standard;

typedef struct pw_regex {
  pw_regex_syntax syntax;
  pw_regex_start start;
  pw_regex_program program;
  pw_regex_set *standard[PW_REGEX_STANDARDS];
  pw_arena arena;
} pw_regex;

/* NULL if the pattern is not understood. `refusal` is then a constant phrase for the part that is
 * not, such as "an unknown escape". */
pw_regex *pw_regex_compile(const char *source, size_t size, pw_regex_options options,
                           const char **refusal);
void pw_regex_free(pw_regex *regex);

#endif
