/* Ground values: those with nothing lazy or symbolic in them. */
#ifndef PW_LANG_BEAM_VALUE_GROUND_H
#define PW_LANG_BEAM_VALUE_GROUND_H

#include "lang/beam/value/pairs.h"

/* A walk over a value gives up after this many cells. A value that shares its parts can have far
 * more cells than memory does. */
enum { PW_BEAM_MAX_WALKED_CELLS = 1 << 22 };

/* A lazy value is not ground even once it has been decided. A value that is too large to walk
 * counts as not ground. */
bool pw_beam_is_ground(pw_beam_value value);
/* =:= for ground values, where 0.0 and -0.0 are the same and a fun is only itself. */
bool pw_beam_same_ground(pw_beam_value a, pw_beam_value b);
/* For walking one value: makes its parts, a map's keys and values included, the next to visit. */
void pw_beam_push_parts(pw_beam_pairs *pending, pw_beam_value value);

#endif
