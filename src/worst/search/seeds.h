/* The first patterns of a search: each clue as a unit, and rows that count. */
#ifndef PW_WORST_SEARCH_SEEDS_H
#define PW_WORST_SEARCH_SEEDS_H

#include "worst/search/trials.h"

/* Every input repeats the first element that it has in the clue. */
void pw_seeds_plain(const pw_sizer *sizer, const pw_clue *clue, pw_pattern_set *set);
/* Tries them until there are no more, or the budget ends. */
void pw_seeds_try(pw_trials *trials, const pw_budget *budget);

#endif
