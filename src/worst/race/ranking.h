/* The order of candidates after the race: by score, by the effort that their inputs will take to
 * make, and then by the order of their methods. */
#ifndef PW_WORST_RACE_RANKING_H
#define PW_WORST_RACE_RANKING_H

#include "worst/race/candidate.h"

/* Sorts them, best first. Their recipes lie in one array, in the order in which their methods are
 * preferred. */
void pw_ranking_sort(const pw_worst_context *context, pw_candidates *candidates);

#endif
