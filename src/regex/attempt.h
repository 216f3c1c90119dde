/* One attempt to match from one position, by backtracking. Open choices are on a stack, and a trail
 * holds the old values of the registers, as in Warren's machine for Prolog. */
#ifndef PW_REGEX_ATTEMPT_H
#define PW_REGEX_ATTEMPT_H

#include "regex/scan.h"

#define PW_REGEX_UNSET UINT32_MAX

typedef enum pw_regex_verdict {
  PW_REGEX_NO_MATCH,
  PW_REGEX_MATCH,
  PW_REGEX_OVER_LIMIT,
  PW_REGEX_NOT_UNDERSTOOD
} pw_regex_verdict;

/* The memory that matching uses, which serves any number of matches of any patterns. A zeroed one
 * is ready. */
typedef struct pw_regex_matcher {
  PW_VECTOR(uint32_t) registers, frames;
  PW_VECTOR(uint32_t) stale; /* what PCRE may still hold for each group, where that is not unset */
  PW_VECTOR(struct pw_regex_choice) choices;
  PW_VECTOR(struct pw_regex_undo) trail;

  pw_regex_scanner scanner;
  uint64_t steps;        /* that the subject has not been told of */
  uint64_t tries, limit; /* in this attempt; see pw_regex_request */
  uint32_t next, at;     /* the instruction, and the position */
  uint32_t skip_to;      /* where a failed attempt wants the next one to start; or 0 */
} pw_regex_matcher;

void pw_regex_matcher_free(pw_regex_matcher *self);

/* Readies the matcher for attempts with one scanner. */
void pw_regex_attempt_prepare(pw_regex_matcher *self, pw_regex_scanner scanner, uint64_t limit);
/* After a match, the first registers hold the groups. */
pw_regex_verdict pw_regex_attempt(pw_regex_matcher *self, uint32_t start);
/* Tells the subject of the steps so far. */
void pw_regex_attempt_charge(pw_regex_matcher *self);

#endif
