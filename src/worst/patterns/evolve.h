/* An evolutionary search for patterns. Each token is first tried as the repeated unit, and the best
 * patterns are then mutated. It keeps one elite for each hottest line, so that it finds different
 * slow loops and is not trapped by the first. */
#ifndef PW_WORST_PATTERNS_EVOLVE_H
#define PW_WORST_PATTERNS_EVOLVE_H

#include "worst/core/context.h"
#include "worst/patterns/pattern.h"

typedef PW_VECTOR(pw_pattern_set) pw_pattern_sets;

/* Appends the best patterns for each of up to `most` hottest lines, best first. `scale` multiplies
 * the limits on effort. */
void pw_evolve_patterns(pw_worst_context *context, double scale, size_t most,
                        pw_pattern_sets *patterns);

#endif
