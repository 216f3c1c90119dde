/* The built-ins that use state which processes share, and so are steps of a history. */
#ifndef PW_LANG_BEAM_RACE_OPERATIONS_H
#define PW_LANG_BEAM_RACE_OPERATIONS_H

#include "lang/beam/loader/program.h"

/* Intercepts each of them, so a program whose races are not sought pays nothing. */
void pw_beam_operations_install(pw_beam_program *program);
/* All of them, as a list of {Module, Name, Arity}. */
pw_beam_value pw_beam_operations_list(pw_beam *beam);

#endif
