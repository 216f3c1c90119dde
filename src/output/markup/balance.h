/* Pairs start and end tags in all variants at once, by compositional summaries of bracket matching.
 *
 * Each part of the markup is summarized as the tags that it leaves unpaired, each with the
 * condition under which it does. An end tag cancels a start tag wherever both conditions hold. */
#ifndef PW_OUTPUT_MARKUP_BALANCE_H
#define PW_OUTPUT_MARKUP_BALANCE_H

#include "output/markup/markup.h"

/* `tag` is unpaired if the page gets to the item `at` while `condition` holds. */
typedef struct pw_markup_imbalance {
  uint32_t tag, at;
  pw_bdd condition;
  uint32_t next; /* with the same `at`, from 1; 0 ends the list */
} pw_markup_imbalance;

typedef struct pw_markup_imbalances {
  PW_VECTOR(pw_markup_imbalance) all;
  pw_map first; /* by `at`, from 1 */
} pw_markup_imbalances;

/* Fills in a zeroed list, and marks the items that lead to its members as suspect. */
void pw_markup_find_imbalances(pw_markup *markup, pw_markup_imbalances *found);
void pw_markup_imbalances_free(pw_markup_imbalances *found);

#endif
