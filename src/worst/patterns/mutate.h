/* Random changes to patterns, with material from clues. */
#ifndef PW_WORST_PATTERNS_MUTATE_H
#define PW_WORST_PATTERNS_MUTATE_H

#include "base/random.h"
#include "worst/patterns/tokens.h"

/* Makes one change to one of the first `strands` strands. `mate` may lend a part. */
void pw_mutate_patterns(pw_pattern_set *pattern, size_t strands, const pw_pattern_set *mate,
                        const pw_pattern_tokens *clues, pw_random *random);

#endif
