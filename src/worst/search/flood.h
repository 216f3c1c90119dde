/* Hash flooding with words that are cut from a text. The words of a pattern's unit are replaced by
 * those of the same alphabet that share one slot: each in turn is put to the program's own hash
 * function, as a concolic run has shown it. */
#ifndef PW_WORST_SEARCH_FLOOD_H
#define PW_WORST_SEARCH_FLOOD_H

#include "worst/core/context.h"
#include "worst/patterns/pattern.h"

/* Overwrites the inputs' values, within the executor's limits. Words get longer if too few would
 * collide, and the pattern then says so. `site` is where the slot is used. False if no index
 * depends on just one word, or the budget ran out. */
bool pw_flood_words(pw_worst_context *context, pw_pattern_set *set, pw_inputs *inputs,
                    pw_site *site);

#endif
