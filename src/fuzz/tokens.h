/* Picks the tokens for one seed's mutants, mostly from what its own run came near to. */
#ifndef PW_FUZZ_TOKENS_H
#define PW_FUZZ_TOKENS_H

#include "fuzz/campaign.h"

/* A seed, and what a run of it showed. It owns all of it. */
typedef struct pw_parent {
  size_t seed;
  pw_text input;
  bool is_variant;
  uint64_t path;
  PW_VECTOR(pw_hit) hits;
  PW_VECTOR(pw_comparison) comparisons;
} pw_parent;

/* Replaces `tokens`, which borrow from the parent. The caller holds the campaign's lock. */
void pw_tokens_pick(const pw_campaign *campaign, const pw_parent *parent, pw_random *random,
                    pw_tokens *tokens);

#endif
