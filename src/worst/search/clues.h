/* Clues: short inputs that each take a program somewhere new. They are found by concolic execution
 * with a generational search, which flips every new decision of a path. For a parser they spell out
 * its keywords, however long, where exhaustive search ends at three bytes. */
#ifndef PW_WORST_SEARCH_CLUES_H
#define PW_WORST_SEARCH_CLUES_H

#include "worst/core/context.h"
#include "worst/patterns/pattern.h"

enum { PW_MAX_CLUE = 31 };

typedef struct pw_clue_values {
  uint32_t size;
  int32_t elements[PW_MAX_CLUE];
} pw_clue_values;

typedef struct pw_clue {
  pw_clue_values values[PW_MAX_INPUT_PATTERNS]; /* the start of each input */
  /* The input whose element made the new decision, and how many of its elements lead up to that. */
  uint32_t input, length;
} pw_clue;

typedef PW_VECTOR(pw_clue) pw_clues;
/* Each as pw_pattern_set_pack writes it. */
typedef PW_VECTOR(pw_text) pw_packed_sets;

/* Appends clues, simplest first, until there are no more or the steps are spent. It starts from a
 * plain input, and from the lines of the corpus. `suggested` gets the patterns that the target
 * proposes on the way. */
void pw_clues_gather(pw_worst_context *context, pw_budget budget, uint64_t steps, pw_clues *clues,
                     pw_packed_sets *suggested);
/* Appends elements from..to-1 to a segment. */
void pw_clue_copy(const pw_clue_values *values, size_t from, size_t to, pw_segment *segment);

#endif
