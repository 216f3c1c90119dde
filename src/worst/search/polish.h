/* Makes a lead's pattern fit to be shown and to be used at any size: as short and as costly as
 * hill-climbing gets it, and still slow where its repetitions do not fill the input exactly. */
#ifndef PW_WORST_SEARCH_POLISH_H
#define PW_WORST_SEARCH_POLISH_H

#include "worst/search/state.h"

/* Improves a lead that has a culprit, by that one's count or by PW_POOL_TOTAL, with about this much
 * effort. False if it stays as it is. */
bool pw_polish_lead(pw_pattern_search *search, pw_lead *lead, uint32_t counter, double effort);
/* Makes the unit's repetitions even, or a power of two, if the cost depends on that. */
void pw_polish_rounding(pw_pattern_search *search, pw_lead *lead);
/* Adds a filler, if an incomplete repetition would spoil the input. Nothing may be mutated after.
 */
void pw_polish_filler(pw_pattern_search *search, pw_lead *lead);

#endif
