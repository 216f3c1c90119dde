/* Finding a process by its pid or by its registered name. */
#ifndef PW_LANG_BEAM_PROCESS_REGISTRY_H
#define PW_LANG_BEAM_PROCESS_REGISTRY_H

#include "lang/beam/process/process.h"

/* NULL if it is dead. Raises badarg for what is not a pid. */
pw_beam_process *pw_beam_process_find(pw_beam *beam, pw_beam_value pid);
/* Likewise, but it may be dead, and the step is not taken to depend on that. */
pw_beam_process *pw_beam_process_record(pw_beam *beam, pw_beam_value pid);
/* NULL if the name, which is known to be an atom, is free. */
pw_beam_process *pw_beam_process_named(pw_beam *beam, pw_beam_value name);
void pw_beam_process_unregister(pw_beam *beam, pw_beam_process *process);

#endif
