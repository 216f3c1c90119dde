/* Suggests to `worst` the texts on which a path's regular expressions may backtrack. */
#ifndef PW_LANG_BEAM_REGEX_PUMPS_H
#define PW_LANG_BEAM_REGEX_PUMPS_H

#include "explore/target/pump.h"
#include "lang/beam/regex/text.h"

/* Notes that the text, which is symbolic and has a concrete size, is being matched. */
void pw_beam_regex_pumps_note(pw_beam *beam, const pw_beam_regex_text *text);
/* For pw_target.list_pumps. */
void pw_beam_regex_pumps_list(pw_beam *beam, pw_pumps *pumps);

#endif
