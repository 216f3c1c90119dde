/* What one literal, escape or class of a pattern matches.
 *
 * Beyond ASCII that depends on the library's version of Unicode and on its locale, so the engine
 * holds no tables. A set has a lower and an upper bound, which are true of every library. Where
 * they differ, the library that really runs the pattern can be asked. A check that must not miss
 * anything uses the lower bound for what a pattern removes, and the upper for what it lets through.
 */
#ifndef PW_REGEX_SET_SET_H
#define PW_REGEX_SET_SET_H

#include "regex/set/ranges.h"

typedef struct pw_regex_bounds {
  pw_regex_ranges lower, upper;
} pw_regex_bounds;

/* The characters are divided into bands by the size of their UTF-8, and the library is asked about
 * one band at a time. Without UTF, the second band ends at 255. */
enum { PW_REGEX_BANDS = 4 };

/* A bit for each character below 256. */
typedef struct pw_regex_bitmap {
  uint64_t words[4];
} pw_regex_bitmap;

typedef struct pw_regex_set {
  pw_regex_bounds bounds;
  /* A pattern for one member, which a quantifier may follow. It needs only the flags UTF and UCP.
   */
  const char *source;
  size_t source_size;
  unsigned flags;

  /* What is known for certain so far, from the bounds and from the library. */
  pw_regex_bitmap members, others;
  pw_regex_ranges bands[PW_REGEX_BANDS];
  unsigned known_bands;
  pw_arena *arena;
} pw_regex_set;

/* A caller embeds this in a structure of its own. */
typedef struct pw_regex_library {
  /* The characters of the range that the set's source matches. Surrogates may be among them or not.
   * The engine copies them at once. */
  pw_regex_ranges (*list_members)(struct pw_regex_library *library, const pw_regex_set *set,
                                  pw_regex_range within);
} pw_regex_library;

static inline bool pw_regex_bitmap_has(const pw_regex_bitmap *bitmap, uint32_t code) {
  return bitmap->words[code >> 6] >> (code & 63) & 1;
}

/* The last character that there is, with or without the flag UTF. */
uint32_t pw_regex_last_character(unsigned flags);
/* The set borrows the source and the bounds, and keeps using the arena. */
pw_regex_set *pw_regex_set_new(pw_arena *arena, pw_regex_bounds bounds, const char *source,
                               size_t source_size, unsigned flags);

/* The exact members of a band. NULL if the bounds differ there and `library` is NULL. */
const pw_regex_ranges *pw_regex_set_band(pw_regex_set *set, unsigned band,
                                         pw_regex_library *library);

typedef enum pw_regex_answer { PW_REGEX_NO, PW_REGEX_YES, PW_REGEX_UNKNOWN } pw_regex_answer;

/* Never unknown if there is a library. */
pw_regex_answer pw_regex_set_has(pw_regex_set *set, uint32_t code, pw_regex_library *library);

#endif
