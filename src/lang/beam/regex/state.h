/* What the built-ins of `re` remember during one path. */
#ifndef PW_LANG_BEAM_REGEX_STATE_H
#define PW_LANG_BEAM_REGEX_STATE_H

#include "lang/beam/machine/machine.h"
#include "lang/beam/value/map.h"

typedef struct pw_beam_regex_state {
  pw_beam_value origins;           /* a map from PCRE's code to {Source, Options} */
  struct pw_beam_regex_text *text; /* the last that was searched */
  struct pw_beam_regex_use *uses;  /* see pumps.h */
} pw_beam_regex_state;

static inline pw_beam_regex_state *pw_beam_regex_state_of(pw_beam *beam) {
  if (!beam->regex) {
    beam->regex = pw_arena_new(beam->heap, 1, sizeof *beam->regex);
    beam->regex->origins = pw_beam_empty_map();
  }
  return beam->regex;
}

#endif
