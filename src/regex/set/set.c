#include "regex/set/set.h"

#include "base/utf8.h"
#include "regex/set/options.h"

static void mark(pw_regex_bitmap *bitmap, pw_regex_ranges ranges) {
  for (size_t i = 0; i < ranges.count; i++)
    for (uint32_t code = ranges.items[i].first; code <= PW_MIN(ranges.items[i].last, UINT8_MAX);
         code++)
      bitmap->words[code >> 6] |= UINT64_C(1) << (code & 63);
}

uint32_t pw_regex_last_character(unsigned flags) {
  return flags & PW_REGEX_UTF ? PW_UTF8_LAST_CODE : UINT8_MAX;
}

pw_regex_set *pw_regex_set_new(pw_arena *arena, pw_regex_bounds bounds, const char *source,
                               size_t source_size, unsigned flags) {
  pw_regex_set *set = pw_arena_new(arena, 1, sizeof *set);
  *set = (pw_regex_set){.bounds = bounds,
                        .source = source,
                        .source_size = source_size,
                        .flags = flags & (PW_REGEX_UTF | PW_REGEX_UCP),
                        .arena = arena};
  mark(&set->members, bounds.lower);
  mark(&set->others, pw_regex_ranges_negate(arena, bounds.upper, UINT8_MAX));
  return set;
}

const pw_regex_ranges *pw_regex_set_band(pw_regex_set *set, unsigned band,
                                         pw_regex_library *library) {
  static const uint32_t starts[PW_REGEX_BANDS + 1] = {0, 0x80, 0x800, 0x10000,
                                                      PW_UTF8_LAST_CODE + 1};
  assert(band < PW_REGEX_BANDS);
  if (set->known_bands >> band & 1) return &set->bands[band];
  pw_arena *arena = set->arena;
  pw_regex_range within = {starts[band],
                           PW_MIN(starts[band + 1] - 1, pw_regex_last_character(set->flags))};
  pw_regex_ranges members = pw_regex_ranges_clip(arena, set->bounds.lower, within);
  if (!pw_regex_ranges_are_equal(members, pw_regex_ranges_clip(arena, set->bounds.upper, within))) {
    if (!library) return NULL;
    members = library->list_members(library, set, within);
    members = pw_regex_ranges_new(arena, members.items, members.count);
  }
  mark(&set->members, members);
  mark(&set->others,
       pw_regex_ranges_clip(arena, pw_regex_ranges_negate(arena, members, within.last), within));
  set->bands[band] = members;
  set->known_bands |= 1U << band;
  return &set->bands[band];
}

pw_regex_answer pw_regex_set_has(pw_regex_set *set, uint32_t code, pw_regex_library *library) {
  if (pw_regex_ranges_have(set->bounds.lower, code)) return PW_REGEX_YES;
  if (!pw_regex_ranges_have(set->bounds.upper, code)) return PW_REGEX_NO;
  const pw_regex_ranges *members =
      pw_regex_set_band(set, (unsigned)pw_utf8_size(code) - 1, library);
  if (!members) return PW_REGEX_UNKNOWN;
  return pw_regex_ranges_have(*members, code) ? PW_REGEX_YES : PW_REGEX_NO;
}
