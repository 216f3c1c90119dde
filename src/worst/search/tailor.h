/* Makes a pattern slow at every size, and not only at those at which it was found.
 *
 * The unit may have to repeat an even number of times, or a power of two. An incomplete repetition
 * may spoil the input, and so may passing a limit on nesting; a filler then takes the room. */
#ifndef PW_WORST_SEARCH_TAILOR_H
#define PW_WORST_SEARCH_TAILOR_H

#include "worst/search/state.h"

/* The pattern must not be mutated afterwards. */
void pw_tailor_lead(pw_pattern_search *search, pw_lead *lead);

#endif
