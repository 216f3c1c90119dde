/* The mutation operators of the evolutionary search, which use tokens as a fuzzer uses a
 * dictionary. */
#ifndef PW_WORST_PATTERNS_MUTATE_H
#define PW_WORST_PATTERNS_MUTATE_H

#include "base/random.h"
#include "worst/patterns/tokens.h"

/* Makes one change to the pattern of one of the first `input_count` inputs. `mate` may lend a part.
 */
void pw_mutate_patterns(pw_pattern_set *set, size_t input_count, const pw_pattern_set *mate,
                        const pw_pattern_tokens *tokens, pw_random *random);

#endif
