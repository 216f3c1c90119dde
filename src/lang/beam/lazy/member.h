/* Whether any value belongs to a type, asking the path where that depends on the input. */
#ifndef PW_LANG_BEAM_LAZY_MEMBER_H
#define PW_LANG_BEAM_LAZY_MEMBER_H

#include "lang/beam/code/bif.h"
#include "lang/beam/input/type.h"

bool pw_beam_type_admits(pw_beam *beam, const pw_beam_type *type, pw_beam_value value);
/* The field of a map's shape that the key belongs to, or NULL. */
const pw_beam_map_field *pw_beam_shape_field(pw_beam *beam, const pw_beam_shape *map,
                                             pw_beam_value key);

#endif
