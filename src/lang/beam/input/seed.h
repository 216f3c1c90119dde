/* Seeds: the sample values that a user gives, which are ground. */
#ifndef PW_LANG_BEAM_INPUT_SEED_H
#define PW_LANG_BEAM_INPUT_SEED_H

#include "lang/beam/value/atoms.h"

/* An input's pid is the calling process. Its references and ports are numbered from here, apart
 * from those that the program makes. */
#define PW_BEAM_INPUT_PID pw_beam_handle(PW_BEAM_KIND_PID, 0)
enum { PW_BEAM_FIRST_INPUT_HANDLE = 1 << 30 };

/* The helper sends a note in place of each pid, port, reference and closure of a seed (see
 * helper/helper.h). This gives the value in which the interpreter has its own for them. */
pw_beam_value pw_beam_seed_realize(pw_arena *arena, pw_beam_atoms *atoms, pw_beam_value seed);
/* The note that a fun was made from, or PW_BEAM_NO_VALUE. */
pw_beam_value pw_beam_seed_note(pw_beam_value fun);

#endif
