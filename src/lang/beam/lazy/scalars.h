/* The parts of an input that become solver variables: numbers, and a bitstring's size and bytes. */
#ifndef PW_LANG_BEAM_LAZY_SCALARS_H
#define PW_LANG_BEAM_LAZY_SCALARS_H

#include "lang/beam/lazy/state.h"

/* These make the variables for a value that can only be of that kind. */
pw_beam_value pw_beam_force_integer(pw_beam *beam, pw_beam_lazy *lazy);
pw_beam_value pw_beam_force_float(pw_beam *beam, pw_beam_lazy *lazy);
pw_beam_value pw_beam_force_bits(pw_beam *beam, pw_beam_lazy *lazy);
/* A new integer variable in least..most. */
pw_term pw_beam_lazy_new_count(pw_beam *beam, int64_t least, int64_t most, int64_t seed);
/* The integer that is `index` places on from the simplest in the range, or PW_BEAM_NO_VALUE. */
pw_beam_value pw_beam_lazy_sample_integer(pw_beam *beam, const pw_beam_shape *shape,
                                          uint32_t index);
/* Whether a bitstring's size suits the shape, which may be one question. */
bool pw_beam_shape_admits_bits(pw_beam *beam, const pw_beam_shape *shape, pw_beam_value bits);

/* The condition that an integer is in one of the type's ranges. */
pw_term pw_beam_type_in_range(pw_beam *beam, const pw_beam_type *type, pw_beam_value integer);

#endif
