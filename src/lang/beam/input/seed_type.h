/* Inferring the type of an argument from its seed, where there is no spec. */
#ifndef PW_LANG_BEAM_INPUT_SEED_TYPE_H
#define PW_LANG_BEAM_INPUT_SEED_TYPE_H

#include "lang/beam/input/type.h"

/* The types that the modules of a seed's structs declare, both as forms and as they were read. */
typedef struct pw_beam_struct_types {
  const pw_beam_value *forms;
  const pw_beam_type *const *types;
  size_t count;
} pw_beam_struct_types;

/* The type that a seed stands for, in the form that pw_beam_type_read takes. */
pw_beam_value pw_beam_seed_type(pw_arena *arena, pw_beam_atoms *atoms,
                                const pw_beam_struct_types *structs, pw_beam_value seed);

#endif
