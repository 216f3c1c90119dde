/* Lazy maps. Whether a key is present is decided when it is looked up, and a changed map is an
 * overlay on the one it came from. Only forcing decides what else a map holds. */
#ifndef PW_LANG_BEAM_LAZY_MAPS_H
#define PW_LANG_BEAM_LAZY_MAPS_H

#include "lang/beam/lazy/state.h"

/* For a value known to be a map: the key's value or PW_BEAM_NO_VALUE, leaving other keys undecided.
 */
pw_beam_value pw_beam_lazy_map_find(pw_beam *beam, pw_beam_value map, pw_beam_value key);
/* Likewise the map with the key set, or removed if `value` is PW_BEAM_NO_VALUE. */
pw_beam_value pw_beam_lazy_map_put(pw_beam *beam, pw_beam_value map, pw_beam_value key,
                                   pw_beam_value value);

/* Likewise the map itself, unless it is an input whose keys are still open or an overlay. */
pw_beam_value pw_beam_force_if_closed(pw_beam *beam, pw_beam_value map);

/* Decides all the keys of a value that can only be a map. */
pw_beam_value pw_beam_force_map(pw_beam *beam, pw_beam_lazy *lazy);
/* Once the path has ended: the smallest map that agrees with all that was asked. Its values may
 * still be lazy. */
pw_beam_value pw_beam_witness_of_map(pw_beam *beam, pw_beam_lazy *lazy);

#endif
