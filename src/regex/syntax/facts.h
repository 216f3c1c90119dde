/* What is true of every match of a tree, by abstract interpretation of it.
 *
 * PCRE works out the same facts to skip attempts that must fail. That turns some quadratic and
 * exponential searches into linear ones, so a matcher that is to cost what PCRE does needs them. */
#ifndef PW_REGEX_SYNTAX_FACTS_H
#define PW_REGEX_SYNTAX_FACTS_H

#include "regex/syntax/tree.h"

/* In characters. `most` may be PW_REGEX_UNBOUNDED. */
typedef struct pw_regex_length {
  uint32_t least, most;
} pw_regex_length;

pw_regex_length pw_regex_length_of(const pw_regex_node *node);

/* Where the first match of a search can start. */
typedef enum pw_regex_origin {
  PW_REGEX_FROM_ANYWHERE,
  PW_REGEX_FROM_LINES, /* where the search does, or after a newline */
  PW_REGEX_FROM_OFFSET /* only where the search does */
} pw_regex_origin;

typedef struct pw_regex_start {
  pw_regex_origin origin;
  pw_regex_set *first;    /* the literal that every match starts with, or NULL */
  pw_regex_set *required; /* the last literal after that one which every match has, or NULL */
} pw_regex_start;

pw_regex_start pw_regex_start_of(const pw_regex_syntax *syntax);

#endif
