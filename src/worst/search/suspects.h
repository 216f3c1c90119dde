/* Follows up the patterns whose short runs hint at a loop that grows too fast, and runs the others
 * at large sizes, where a cost may bend that short runs show nothing of. */
#ifndef PW_WORST_SEARCH_SUSPECTS_H
#define PW_WORST_SEARCH_SUSPECTS_H

#include "worst/search/state.h"

/* Whether some counter is worth a ladder by these two readings. Unless the pattern is news, one
 * that has often been a false alarm is passed over. */
bool pw_suspects_find(pw_pattern_search *search, const pw_pattern_set *set, pw_slope slope,
                      bool is_news, uint32_t *counter);
/* Climbs a ladder on the gauge, and keeps what it shows. `counter` is the suspect, or PW_POOL_TOTAL
 * for a pattern whose run was cut off. */
void pw_suspects_examine(pw_pattern_search *search, const pw_pattern_set *set, uint32_t counter);
/* Runs the next of the pool's patterns at a large size. False if none is due. */
bool pw_suspects_probe(pw_pattern_search *search);
/* Climbs again for a lead whose pattern has changed. False if its loop is no longer to blame. */
bool pw_suspects_confirm(pw_pattern_search *search, pw_lead *lead);
/* Whether one of the slow loops grows faster than any polynomial. */
bool pw_suspects_have_exponential(const pw_pattern_search *self);

#endif
