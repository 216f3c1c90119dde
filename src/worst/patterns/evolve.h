/* The search method: patterns whose units come from clues, ranked by growth and then mutated. */
#ifndef PW_WORST_PATTERNS_EVOLVE_H
#define PW_WORST_PATTERNS_EVOLVE_H

#include "worst/core/context.h"
#include "worst/patterns/pattern.h"

typedef PW_VECTOR(pw_pattern_set) pw_pattern_sets;

/* Whether the call has a string, an array of bytes or a square matrix, or nothing but scalars. */
bool pw_patterns_suit(const pw_inputs *inputs);
/* Appends the best pattern for each of up to `most` hottest lines, best first. */
void pw_patterns_search(pw_worst_context *context, size_t most, pw_pattern_sets *patterns);

#endif
