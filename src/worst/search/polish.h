/* Makes a lead's pattern as short and as costly as hill-climbing gets it. */
#ifndef PW_WORST_SEARCH_POLISH_H
#define PW_WORST_SEARCH_POLISH_H

#include "worst/search/state.h"

/* Improves a lead that has a culprit, by that one's count or by PW_POOL_TOTAL, with about this much
 * effort. False if it stays as it is. */
bool pw_polish_lead(pw_pattern_search *search, pw_lead *lead, uint32_t counter, double effort);

#endif
