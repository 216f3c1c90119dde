/* Chooses the patterns that a search proposes, once it has ended. */
#ifndef PW_WORST_SEARCH_HARVEST_H
#define PW_WORST_SEARCH_HARVEST_H

#include "worst/search/evolve.h"
#include "worst/search/state.h"

/* Polishes them within the gauge's budget, and fills in the lists of `evolved`. */
void pw_harvest_patterns(pw_pattern_search *search, size_t most, pw_evolved *evolved);

#endif
