/* Runs batches of new patterns, and passes what they show to the pool and to the suspects. */
#ifndef PW_WORST_SEARCH_TRIALS_H
#define PW_WORST_SEARCH_TRIALS_H

#include "worst/search/state.h"

enum { PW_MOST_TRIALS = 128 };

/* Zeroed, with `search` set, is empty. */
typedef struct pw_trials {
  pw_pattern_search *search;
  pw_pattern_set sets[PW_MOST_TRIALS];
  size_t count;
  pw_text packed;
} pw_trials;

/* Skips a pattern that has been tried. A batch that is full is run. */
void pw_trials_add(pw_trials *trials, const pw_pattern_set *set);
void pw_trials_run(pw_trials *trials);
/* The n of a pattern's first run. */
uint64_t pw_trials_size(const pw_pattern_search *search, const pw_pattern_set *set);

#endif
