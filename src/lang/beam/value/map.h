/* Persistent maps.
 *
 * A map whose keys are all ground keeps them in the order of pw_beam_compare_keys: in one array,
 * shared between versions, while they are few, and in a B-tree beyond that. Keys that are symbolic
 * or lazy are only known to differ from the rest, and are put in order when the program could see
 * it.
 *
 * Functions that take a pw_beam accept any keys, and a map that may be lazy but is known to be a
 * map. The others take a map that is not lazy. */
#ifndef PW_LANG_BEAM_VALUE_MAP_H
#define PW_LANG_BEAM_VALUE_MAP_H

#include "lang/beam/machine/machine.h"

typedef struct pw_beam_map_entry {
  pw_beam_value key, value;
} pw_beam_map_entry;

/* Entries as two arrays. */
typedef struct pw_beam_columns {
  const pw_beam_value *keys, *values;
  size_t count;
} pw_beam_columns;

/* ---- Without a machine ---- */

pw_beam_value pw_beam_empty_map(void);
/* From entries in any order, whose keys are ground; of equal keys the last wins. Reorders them. */
pw_beam_value pw_beam_new_map(pw_arena *heap, const pw_beam_atoms *atoms,
                              pw_beam_map_entry *entries, size_t count);
/* From entries with any keys, which the caller knows to differ on this path. Reorders them. */
pw_beam_value pw_beam_new_distinct_map(pw_arena *heap, const pw_beam_atoms *atoms,
                                       pw_beam_map_entry *entries, size_t count);

static inline uint32_t pw_beam_map_size(pw_beam_value map) {
  return ((const pw_beam_box *)pw_beam_pointer_of(map))->size;
}
/* Entry 0..size-1: those with ground keys in order, and then the others as they were added. */
pw_beam_map_entry pw_beam_map_at(pw_beam_value map, size_t index);
/* All of them in that order. Only a large map's are copied to the arena. */
pw_beam_columns pw_beam_map_columns(pw_arena *heap, pw_beam_value map);
/* How many keys are ground. */
size_t pw_beam_map_ground_count(pw_beam_value map);
/* The value of a key that is an atom, or PW_BEAM_NO_VALUE. Keys that are not ground are passed
 * over. */
pw_beam_value pw_beam_map_get_atom(pw_beam_value map, pw_beam_value atom);

/* ---- On a path ---- */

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

#endif
