/* Inferring the type of an argument from its seed, where there is no spec. */
#ifndef PW_LANG_BEAM_INPUT_SEED_TYPE_H
#define PW_LANG_BEAM_INPUT_SEED_TYPE_H

#include "lang/beam/value/atoms.h"

/* The type that a seed stands for where there is no spec, in the form that pw_beam_type_read takes.
 */
pw_beam_value pw_beam_seed_type(pw_arena *arena, pw_beam_atoms *atoms, pw_beam_value seed);

#endif
