/* Texts on which a pattern may backtrack a great deal. As in the pumping lemma, each leads up to a
 * repeat, goes round it many times, and then ends so that the match fails. They are candidates, for
 * a caller to measure. */
#ifndef PW_REGEX_SYNTAX_PUMPS_H
#define PW_REGEX_SYNTAX_PUMPS_H

#include "base/vector.h"
#include "regex/syntax/tree.h"

/* The text is prefix unit^k suffix. None has a NUL, and the unit is not empty. */
typedef struct pw_regex_pump {
  const char *prefix, *unit, *suffix;
} pw_regex_pump;

typedef PW_VECTOR(pw_regex_pump) pw_regex_pumps;

/* Appends up to `most`, whose strings are in the arena. */
void pw_regex_pumps_find(const pw_regex_syntax *syntax, size_t most, pw_arena *arena,
                         pw_regex_pumps *pumps);

#endif
