#include "regex/set/ranges.h"

#include <stdlib.h>
#include <string.h>

static int by_first(const void *left, const void *right) {
  const pw_regex_range *a = left, *b = right;
  return (a->first > b->first) - (a->first < b->first);
}

static pw_regex_ranges normalize(pw_regex_range *items, size_t count) {
  qsort(items, count, sizeof *items, by_first);
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    if (kept && items[i].first <= items[kept - 1].last + 1)
      items[kept - 1].last = PW_MAX(items[kept - 1].last, items[i].last);
    else
      items[kept++] = items[i];
  }
  return (pw_regex_ranges){items, kept};
}

pw_regex_ranges pw_regex_ranges_new(pw_arena *arena, const pw_regex_range *items, size_t count) {
  if (!count) return (pw_regex_ranges){0};
  return normalize(pw_arena_copy(arena, items, count * sizeof *items), count);
}

pw_regex_ranges pw_regex_ranges_between(pw_arena *arena, uint32_t first, uint32_t last) {
  return pw_regex_ranges_new(arena, &(pw_regex_range){first, last}, first <= last);
}

pw_regex_ranges pw_regex_ranges_unite(pw_arena *arena, pw_regex_ranges a, pw_regex_ranges b) {
  if (!a.count || !b.count) return a.count ? a : b;
  pw_regex_range *items = pw_arena_new(arena, a.count + b.count, sizeof *items);
  memcpy(items, a.items, a.count * sizeof *items);
  memcpy(items + a.count, b.items, b.count * sizeof *items);
  return normalize(items, a.count + b.count);
}

pw_regex_ranges pw_regex_ranges_negate(pw_arena *arena, pw_regex_ranges set, uint32_t last) {
  pw_regex_range *items = pw_arena_new(arena, set.count + 1, sizeof *items);
  size_t count = 0;
  uint32_t next = 0;
  for (size_t i = 0; i < set.count && set.items[i].first <= last; i++) {
    if (set.items[i].first > next) items[count++] = (pw_regex_range){next, set.items[i].first - 1};
    next = set.items[i].last + 1;
  }
  if (next <= last) items[count++] = (pw_regex_range){next, last};
  return (pw_regex_ranges){items, count};
}

pw_regex_ranges pw_regex_ranges_clip(pw_arena *arena, pw_regex_ranges set, pw_regex_range within) {
  pw_regex_range *items = pw_arena_new(arena, set.count + 1, sizeof *items);
  size_t count = 0;
  for (size_t i = 0; i < set.count; i++) {
    pw_regex_range part = {PW_MAX(set.items[i].first, within.first),
                           PW_MIN(set.items[i].last, within.last)};
    if (part.first <= part.last) items[count++] = part;
  }
  return (pw_regex_ranges){items, count};
}

bool pw_regex_ranges_have(pw_regex_ranges set, uint32_t code) {
  size_t low = 0, high = set.count;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    if (set.items[middle].last < code)
      low = middle + 1;
    else
      high = middle;
  }
  return low < set.count && set.items[low].first <= code;
}

bool pw_regex_ranges_overlap(pw_regex_ranges a, pw_regex_ranges b) {
  for (size_t i = 0, j = 0; i < a.count && j < b.count;) {
    if (a.items[i].last < b.items[j].first)
      i++;
    else if (b.items[j].last < a.items[i].first)
      j++;
    else
      return true;
  }
  return false;
}

bool pw_regex_ranges_are_equal(pw_regex_ranges a, pw_regex_ranges b) {
  return a.count == b.count && (!a.count || !memcmp(a.items, b.items, a.count * sizeof *a.items));
}
