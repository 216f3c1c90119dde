/* Inputs that a call declares, as in Sort.run(int list[n]). An array is a list, a string is a
 * binary, and a bool is true or false. */
#ifndef PW_LANG_BEAM_SESSION_DECLARED_H
#define PW_LANG_BEAM_SESSION_DECLARED_H

#include "lang/beam/session/session.h"

/* If the call declares inputs or mentions n, fills in `call`, and replaces `*text` by a call that
 * the helper can read, with a placeholder for each such argument. Otherwise leaves both as they
 * are. Fails only if the call `must_declare` and is not well formed. */
bool pw_beam_declared_read(const char **text, bool must_declare, pw_call *call, pw_error *error);
/* The argument that a seed is the placeholder of, or NULL. */
const pw_argument *pw_beam_declared_argument(const pw_beam_session *session, pw_beam_value seed);
/* As pw_call_describe, in the sorts that the BEAM computes with. */
bool pw_beam_declared_describe(const pw_call *call, uint64_t size, pw_inputs *inputs,
                               pw_error *error);
/* Overwrites each argument whose seed is a placeholder. Inputs without values need a machine that
 * is running a path; otherwise `beam` may be NULL. */
void pw_beam_declared_fill(const pw_beam_session *session, const pw_inputs *inputs, pw_beam *beam,
                           pw_arena *heap, pw_beam_value *arguments);

#endif
