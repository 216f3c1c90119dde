/* Finding and changing the entries of maps on a path. Keys may be lazy or symbolic, and the map
 * may be lazy but is known to be a map.
 *
 * Keys that are not ground are tried one by one, and are put in order only when the program
 * could see it. */
#ifndef PW_LANG_BEAM_LAZY_MAP_ACCESS_H
#define PW_LANG_BEAM_LAZY_MAP_ACCESS_H

#include "lang/beam/code/bif.h"
#include "lang/beam/value/map_tree.h"

/* The key's value, or PW_BEAM_NO_VALUE. */
pw_beam_value pw_beam_map_find(pw_beam *beam, pw_beam_value map, pw_beam_value key);
pw_beam_value pw_beam_map_put(pw_beam *beam, pw_beam_value map, pw_beam_value key,
                              pw_beam_value value);
/* PW_BEAM_NO_VALUE if the map lacks the key. */
pw_beam_value pw_beam_map_update(pw_beam *beam, pw_beam_value map, pw_beam_value key,
                                 pw_beam_value value);
pw_beam_value pw_beam_map_remove(pw_beam *beam, pw_beam_value map, pw_beam_value key);
/* The map with each entry put in turn; the entries may be reordered. */
pw_beam_value pw_beam_map_put_all(pw_beam *beam, pw_beam_value map, pw_beam_map_entry *entries,
                                  size_t count);
/* The entries in the order of their keys, in the path's heap. */
pw_beam_map_entry *pw_beam_map_sorted_entries(pw_beam *beam, pw_beam_value map, size_t *count);
pw_beam_columns pw_beam_map_sorted_columns(pw_beam *beam, pw_beam_value map);
/* Likewise for a program that walks the map, and is promised no order. Keys that may be any atom
 * are left where they are, since sorting them would have to give them names. */
pw_beam_columns pw_beam_map_walk(pw_beam *beam, pw_beam_value map);
/* The value, which may still be lazy, if it is a map; otherwise raises {badmap, Value}. */
pw_beam_value pw_beam_expect_map(pw_beam *beam, pw_beam_value value);

/* From entries with any keys, which the caller knows to differ on this path. Reorders them. */
pw_beam_value pw_beam_map_of_distinct(pw_beam *beam, pw_beam_map_entry *entries, size_t count);

#endif
