/* Inputs that are given by the ranks of their items.
 *
 * An item is an element, or a row, of each of the longest arrays. Every element of it has its rank
 * as its value or, if the range is too small for that, they spell the rank as digits. */
#ifndef PW_WORST_POLICY_RANKS_H
#define PW_WORST_POLICY_RANKS_H

#include "explore/target/inputs.h"

/* How many items there are; 0 if no array lets them all differ. */
size_t pw_ranks_count_items(const pw_inputs *inputs);
/* Gives values to inputs that have none, from a rank for each item. Other inputs are as near to 0
 * as they can be. */
void pw_ranks_fill(const uint32_t *ranks, pw_inputs *inputs);

#endif
