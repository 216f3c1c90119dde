#include "fuzz/tokens.h"

#include "base/tunables.h"

/* Keeps a random `most` of the tokens from `first` on, and repeats some if there are fewer. */
static void resample(pw_tokens *tokens, size_t first, size_t most, pw_random *random) {
  size_t count = tokens->count - first;
  for (size_t i = 0; count && i < most; i++) {
    pw_token drawn = tokens->items[first + pw_random_below(random, count)];
    PW_PUSH(*tokens, drawn);
  }
  for (size_t i = 0; count && i < most; i++)
    tokens->items[first + i] = tokens->items[first + count + i];
  tokens->count = first + (count ? most : 0);
}

static const pw_counted_edge *edge_of(const pw_instrumentation *counted, pw_hit hit) {
  return &counted->edges.items[counted->counters.items[hit.counter]];
}

/* The constants of the branches that the run reached, and that have an edge that none has taken. */
static void add_frontier(const pw_instrumentation *counted, const uint8_t *taken,
                         const pw_parent *parent, pw_tokens *tokens) {
  uint32_t last = UINT32_MAX;
  for (size_t i = 0; i < parent->hits.count; i++) {
    uint32_t branch = edge_of(counted, parent->hits.items[i])->branch;
    if (branch == last) continue;
    last = branch;
    for (size_t at = branch; at < counted->edges.count && counted->edges.items[at].branch == branch;
         at++)
      if (!taken[at] && counted->edges.items[at].token)
        PW_PUSH(*tokens, counted->tokens.items[counted->edges.items[at].token - 1]);
  }
}

/* Each function that ran has a say, so that one large table does not drown the rest. */
static void add_nearby(const pw_instrumentation *counted, const pw_parent *parent, bool numbers,
                       pw_random *random, pw_tokens *tokens) {
  uint32_t last = UINT32_MAX;
  for (size_t i = 0; i < parent->hits.count; i++) {
    uint32_t function = edge_of(counted, parent->hits.items[i])->function;
    if (function == last) continue;
    last = function;
    const uint32_t *firsts = counted->first_tokens.items + function;
    uint32_t count = firsts[1] - firsts[0];
    for (uint32_t k = 0; k < PW_MIN(count, PW_TUNED(fuzz_function_tokens)); k++) {
      pw_token token = counted->tokens.items[firsts[0] + pw_random_below(random, count)];
      if (token.is_number == numbers) PW_PUSH(*tokens, token);
    }
  }
}

static void add_operands(const pw_parent *parent, pw_tokens *tokens) {
  for (size_t i = 0; i < 2 * parent->comparisons.count; i++) {
    const pw_comparison *failed = &parent->comparisons.items[i / 2];
    if (failed->sizes[i % 2] && !failed->is_number)
      PW_PUSH(*tokens, (pw_token){failed->operands[i % 2], failed->sizes[i % 2], false});
  }
}

void pw_tokens_pick(const pw_instrumentation *counted, const uint8_t *taken, const pw_tokens *given,
                    const pw_parent *parent, pw_random *random, pw_tokens *tokens) {
  tokens->count = 0;
  add_frontier(counted, taken, parent, tokens);
  resample(tokens, 0, PW_TUNED(fuzz_frontier_tokens), random);
  size_t first = tokens->count;
  add_nearby(counted, parent, true, random, tokens);
  resample(tokens, first, PW_TUNED(fuzz_number_tokens), random);
  first = tokens->count;
  add_nearby(counted, parent, false, random, tokens);
  resample(tokens, first, PW_TUNED(fuzz_string_tokens), random);
  first = tokens->count;
  add_operands(parent, tokens);
  resample(tokens, first, PW_TUNED(fuzz_operand_tokens), random);
  for (size_t i = 0; given->count && i < PW_TUNED(fuzz_dictionary_tokens); i++)
    PW_PUSH(*tokens, given->items[pw_random_below(random, given->count)]);
}
