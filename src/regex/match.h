/* The search for a regular expression's first match. It makes the attempts that PCRE does, so its
 * steps grow as PCRE's do. */
#ifndef PW_REGEX_MATCH_H
#define PW_REGEX_MATCH_H

#include "regex/attempt.h"

typedef struct pw_regex_request {
  uint32_t offset; /* at a character of the subject, or at its end */
  unsigned flags;  /* those for one match */
  /* The most tries for one attempt, or 0 for no limit. A try is a choice, a repeat or a capture.
   * That is within a small factor of what PCRE's match limit counts. */
  uint64_t limit;
  /* Leave out what only saves steps, and would ask about text that the match does not need. */
  bool spares_questions;
} pw_regex_request;

typedef struct pw_regex_result {
  pw_regex_verdict verdict;
  /* For a match, the start and the end of each group, or PW_REGEX_UNSET. They are the matcher's,
   * and last until its next use. */
  const uint32_t *groups;
  uint64_t tries;    /* the most of any attempt */
  const char *doubt; /* a constant phrase for what was not understood */
} pw_regex_result;

pw_regex_result pw_regex_match(pw_regex_matcher *matcher, const pw_regex *regex,
                               pw_regex_subject *subject, pw_regex_request request);

#endif
