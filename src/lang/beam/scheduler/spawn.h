/* The start and the end of a spawned process's code. */
#ifndef PW_LANG_BEAM_SCHEDULER_SPAWN_H
#define PW_LANG_BEAM_SCHEDULER_SPAWN_H

#include "lang/beam/machine/vm.h"

/* A process that will call Module:Name(Arguments) once pw_beam_schedule returns it. The names are
 * atoms, and there are at most PW_BEAM_MAX_ARITY arguments. To run a fun, call erlang:apply/2. */
pw_beam_coroutine *pw_beam_coroutine_new(pw_beam *beam, pw_beam_value module, pw_beam_value name,
                                         const pw_beam_value *arguments, size_t count);

#endif
