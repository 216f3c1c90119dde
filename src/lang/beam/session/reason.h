/* What kind of exception a reason is, whatever the input. Nothing here asks the path a question. */
#ifndef PW_LANG_BEAM_SESSION_REASON_H
#define PW_LANG_BEAM_SESSION_REASON_H

#include "base/text.h"
#include "lang/beam/code/bif.h"

/* The exception's struct, or the atom that the reason is or starts with; else PW_BEAM_NO_VALUE. */
pw_beam_value pw_beam_reason_kind(pw_beam *beam, pw_beam_value reason);
/* Appends the kind, and whatever of the rest is a literal of the program: "KeyError", "badmatch",
 * "RuntimeError: division by zero". */
void pw_beam_reason_describe(pw_beam *beam, pw_beam_value reason, pw_text *text);

#endif
