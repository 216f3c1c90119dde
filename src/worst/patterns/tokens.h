/* Tokens: short inputs that each take a program somewhere new. They are found by concolic execution
 * with a generational search, which flips every new decision of a path. For a parser they spell out
 * its keywords, however long, where exhaustive search ends at three bytes. */
#ifndef PW_WORST_PATTERNS_TOKENS_H
#define PW_WORST_PATTERNS_TOKENS_H

#include "worst/core/context.h"
#include "worst/patterns/pattern.h"

typedef struct pw_pattern_token {
  pw_segment values[PW_MAX_INPUT_PATTERNS]; /* the start of each input */
  /* The input whose element made the new decision, and how many of its elements lead up to that. */
  uint32_t input, length;
} pw_pattern_token;

typedef PW_VECTOR(pw_pattern_token) pw_pattern_tokens;

/* Appends tokens, simplest first, until there are no more or the steps are spent. It starts from a
 * plain input, and from the lines of the corpus. */
void pw_tokens_gather(pw_worst_context *context, pw_budget budget, uint64_t steps,
                      pw_pattern_tokens *tokens);

#endif
