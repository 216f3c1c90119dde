/* A backtracking matcher for symbolic text. Each byte costs one decision, however often it is
 * tested. */
#ifndef PW_LANG_BEAM_REGEX_MATCH_H
#define PW_LANG_BEAM_REGEX_MATCH_H

#include "lang/beam/code/bif.h"

/* What re:run/3 gives for a source, or PW_BEAM_NO_VALUE if the call is one for the real VM. */
pw_beam_value pw_beam_regex_run(pw_beam *beam, pw_beam_value subject, pw_beam_value source,
                                pw_beam_value options);

#endif
