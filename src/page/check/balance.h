/* Pairs start and end tags in all variants at once.
 *
 * Each part of the trace is summed up as the tags that it leaves unpaired, each with the guard
 * under which it does. An end tag cancels a start tag wherever both guards hold. */
#ifndef PW_PAGE_CHECK_BALANCE_H
#define PW_PAGE_CHECK_BALANCE_H

#include "page/check/trace.h"

/* `tag` is unpaired if the page gets to the item `at` while `guard` holds. */
typedef struct pw_imbalance {
  uint32_t tag, at;
  pw_guard guard;
  uint32_t next; /* with the same `at`, from 1; 0 ends the list */
} pw_imbalance;

typedef struct pw_imbalances {
  PW_VECTOR(pw_imbalance) all;
  pw_map first; /* by `at`, from 1 */
} pw_imbalances;

/* Fills in a zeroed list, and marks the items that lead to its members as suspect. */
void pw_balance_find(pw_markup *trace, pw_imbalances *found);
void pw_balance_free(pw_imbalances *found);

#endif
