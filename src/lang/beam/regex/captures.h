/* The groups of a match, in the form that the option `capture` asks for. */
#ifndef PW_LANG_BEAM_REGEX_CAPTURES_H
#define PW_LANG_BEAM_REGEX_CAPTURES_H

#include "lang/beam/regex/text.h"

/* `match`, or {match, Captured}. `groups` are those of a pw_regex_result. */
pw_beam_value pw_beam_regex_captures(pw_beam *beam, const pw_beam_regex_text *text,
                                     const uint32_t *groups, const pw_beam_regex_options *options);

#endif
