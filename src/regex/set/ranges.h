/* Sets of characters, as sorted ranges that neither overlap nor touch. They never change, and live
 * in the arena that made them. A zeroed one is empty. */
#ifndef PW_REGEX_SET_RANGES_H
#define PW_REGEX_SET_RANGES_H

#include "base/memory.h"

#include <stdint.h>

typedef struct pw_regex_range {
  uint32_t first, last;
} pw_regex_range;

typedef struct pw_regex_ranges {
  const pw_regex_range *items;
  size_t count;
} pw_regex_ranges;

/* From ranges in any order, which may overlap. */
pw_regex_ranges pw_regex_ranges_new(pw_arena *arena, const pw_regex_range *items, size_t count);
pw_regex_ranges pw_regex_ranges_between(pw_arena *arena, uint32_t first, uint32_t last);
pw_regex_ranges pw_regex_ranges_unite(pw_arena *arena, pw_regex_ranges a, pw_regex_ranges b);
/* The characters up to `last` that are not in the set. */
pw_regex_ranges pw_regex_ranges_negate(pw_arena *arena, pw_regex_ranges set, uint32_t last);
/* The members that lie within a range. */
pw_regex_ranges pw_regex_ranges_clip(pw_arena *arena, pw_regex_ranges set, pw_regex_range within);

bool pw_regex_ranges_have(pw_regex_ranges set, uint32_t code);
bool pw_regex_ranges_overlap(pw_regex_ranges a, pw_regex_ranges b);
bool pw_regex_ranges_are_equal(pw_regex_ranges a, pw_regex_ranges b);

#endif
