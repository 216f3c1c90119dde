/* The pw_runner of the BEAM: the interpreter, on concrete inputs. */
#ifndef PW_LANG_BEAM_FUZZ_RUNNER_H
#define PW_LANG_BEAM_FUZZ_RUNNER_H

#include "explore/target/target.h"
#include "lang/beam/fuzz/instrumentation.h"
#include "lang/beam/session/session.h"

/* The fields of a case, as pw_target.list_fields gives them. */
void pw_beam_list_fields(const pw_beam_session *session, const pw_inputs *declared,
                         pw_fields *fields);
/* Borrows all three. */
pw_runner *pw_beam_runner_new(const pw_target *target, const pw_beam_session *session,
                              const pw_beam_instrumentation *instrumentation);

#endif
