/* The interceptors behind --stub and --concrete. The values must last as long as the arena,
 * which owns what is made. */
#ifndef PW_LANG_BEAM_SESSION_STUBS_H
#define PW_LANG_BEAM_SESSION_STUBS_H

#include "lang/beam/loader/program.h"

/* Makes each call of the function return any element of the list, or in the start-up the first. */
void pw_beam_stub_add(pw_arena *arena, pw_beam_program *program, pw_beam_mfa function,
                      pw_beam_value values);
/* Makes the function run on a sample of its arguments, without forking. */
void pw_beam_stub_concretize(pw_arena *arena, pw_beam_program *program, pw_beam_mfa function);

/* Once the path has ended: what stubs have returned, in order, as witnesses: [{{Module, Name,
 * Arity}, Value}]. */
pw_beam_value pw_beam_stub_answers(pw_beam *beam);

#endif
