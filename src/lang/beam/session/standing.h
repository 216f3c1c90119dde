/* How much a failure is likely to matter: whether the user's code raised it on purpose, what may
 * excuse it, and what it has in common with others. */
#ifndef PW_LANG_BEAM_SESSION_STANDING_H
#define PW_LANG_BEAM_SESSION_STANDING_H

#include "lang/beam/machine/activation.h"
#include "lang/beam/session/session.h"

/* A failed call, with ground values. */
typedef struct pw_beam_failure {
  const pw_beam_session_entry *entry;
  const pw_beam_value *arguments;
  pw_beam_value reason, stack;
} pw_beam_failure;

/* These two take the result as the path left it, and ask nothing. */
bool pw_beam_standing_is_intended(pw_beam *beam, const pw_beam_result *result);
/* Whether the path has decoded or encoded text, or has failed in a library that does. */
bool pw_beam_standing_involves_text(pw_beam *beam, const pw_beam_result *result);

/* Whether it is only that an atom which the search made up was called as a module. */
bool pw_beam_standing_lacks_module(pw_beam *beam, const pw_beam_failure *failure);
/* Sets the witness's caveat and cause. The witness has its message and stack, and says whether it
 * was raised on purpose. */
void pw_beam_standing_explain(pw_beam *beam, const pw_beam_failure *failure, pw_witness *witness);

#endif
