/* Short inputs that each take a program somewhere new, found concolically. For a parser they spell
 * out its tokens, however long, where exhaustive search ends at three bytes. */
#ifndef PW_WORST_SEARCH_CLUES_H
#define PW_WORST_SEARCH_CLUES_H

#include "worst/search/pattern.h"
#include "worst/study.h"

typedef struct pw_clue {
  pw_phrase values[PW_MAX_STRANDS]; /* the start of each input */
  /* The input whose element made the new decision, and how many of its elements lead up to that. */
  uint32_t strand, length;
} pw_clue;

typedef PW_VECTOR(pw_clue) pw_clues;

/* Appends clues, simplest first, until there are no more or the effort is spent. It starts from a
 * plain input, and from the lines of the corpus. */
void pw_clues_gather(pw_study *study, pw_budget budget, uint64_t effort, pw_clues *clues);

#endif
