/* Picks the tokens for one seed's mutants, mostly from what its own run came near to. */
#ifndef PW_FUZZ_TOKENS_H
#define PW_FUZZ_TOKENS_H

#include "base/random.h"
#include "explore/target/runner.h"

/* A seed, and what a run of it showed. It owns all of it. */
typedef struct pw_parent {
  size_t seed;
  pw_text input;
  bool is_variant;
  uint64_t path;
  PW_VECTOR(pw_hit) hits;
  PW_VECTOR(pw_comparison) comparisons;
} pw_parent;

/* Replaces `tokens`, which borrow from the parent. `taken` is 0 for each edge that is still sought,
 * and `given` is the user's dictionary. */
void pw_tokens_pick(const pw_instrumentation *counted, const uint8_t *taken, const pw_tokens *given,
                    const pw_parent *parent, pw_random *random, pw_tokens *tokens);

#endif
