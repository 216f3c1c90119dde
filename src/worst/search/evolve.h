/* A coverage-guided search for patterns. It mutates them as a fuzzer mutates bytes, runs each at
 * two short lengths, and keeps those that reach an edge or repeat one at a new rate. Growth is
 * judged for each edge, so a quadratic shows however large the linear cost around it is. */
#ifndef PW_WORST_SEARCH_EVOLVE_H
#define PW_WORST_SEARCH_EVOLVE_H

#include "worst/core/context.h"
#include "worst/core/result.h"
#include "worst/patterns/pattern.h"

typedef PW_VECTOR(pw_pattern_set) pw_pattern_sets;

typedef struct pw_evolved {
  pw_pattern_sets best;  /* one for each loop that grows too fast, and the costliest others */
  pw_pattern_sets wordy; /* a few whose unit has a word, which may be a key of a hash table */
  pw_search_figures figures;
} pw_evolved;

/* Fills in a zeroed result. Without a limit on growth, `best` has at most `most` patterns. `scale`
 * multiplies the limits on effort. */
void pw_evolve_patterns(pw_worst_context *context, double scale, size_t most, pw_evolved *evolved);

#endif
