/* Seeds: the sample values that a user gives, which are ground. */
#ifndef PW_LANG_BEAM_INPUT_SEED_H
#define PW_LANG_BEAM_INPUT_SEED_H

#include "lang/beam/value/atoms.h"

/* An input's pid is the calling process. Its references and ports are numbered from here, apart
 * from those that the program makes. */
#define PW_INPUT_PID pw_value_handle(PW_KIND_PID, 0)
enum { PW_FIRST_INPUT_HANDLE = 1 << 30 };

/* The value that the interpreter runs on, for one that came from the helper with notes in place of
 * pids, ports, references and closures. */
pw_value pw_seed_realize(pw_arena *arena, pw_atoms *atoms, pw_value seed);
/* The note that a fun was made from, or PW_NO_VALUE. */
pw_value pw_seed_note(pw_value fun);

/* The type that a seed stands for where there is no spec, in the form that pw_type_read takes. */
pw_value pw_seed_type(pw_arena *arena, pw_atoms *atoms, pw_value seed);

/* =:= for ground values. */
bool pw_seed_same(pw_value a, pw_value b);

#endif
