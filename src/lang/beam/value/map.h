/* Persistent maps.
 *
 * A map whose keys are all ground keeps them in the order of pw_compare_keys: in one array, shared
 * between versions, while they are few, and in a B-tree beyond that. Keys that are symbolic or lazy
 * are only known to differ from the rest, and are put in order when the program could see it.
 *
 * Functions that take a pw_beam accept any keys, and a map that may be lazy but is known to be a
 * map. The others take a map that is not lazy. */
#ifndef PW_LANG_BEAM_VALUE_MAP_H
#define PW_LANG_BEAM_VALUE_MAP_H

#include "lang/beam/vm/machine.h"

typedef struct pw_entry {
  pw_value key, value;
} pw_entry;

/* Entries as two arrays. */
typedef struct pw_columns {
  const pw_value *keys, *values;
  size_t count;
} pw_columns;

/* ---- Without a machine ---- */

pw_value pw_value_empty_map(void);
/* From entries in any order, whose keys are ground; of equal keys the last wins. Reorders them. */
pw_value pw_value_new_map(pw_arena *heap, const pw_atoms *atoms, pw_entry *entries, size_t count);
/* From entries with any keys, which the caller knows to differ on this path. Reorders them. */
pw_value pw_value_new_distinct_map(pw_arena *heap, const pw_atoms *atoms, pw_entry *entries,
                                   size_t count);

static inline uint32_t pw_value_map_size(pw_value map) {
  return ((const pw_box *)pw_value_pointer(map))->size;
}
/* Entry 0..size-1: those with ground keys in order, and then the others as they were added. */
pw_entry pw_value_map_entry(pw_value map, size_t index);
/* All of them in that order. Only a large map's are copied to the arena. */
pw_columns pw_value_map_columns(pw_arena *heap, pw_value map);
/* How many keys are ground. */
size_t pw_value_map_ordered(pw_value map);
/* The value of a key that is an atom, or PW_NO_VALUE. Keys that are not ground are passed over. */
pw_value pw_value_map_field(pw_value map, pw_value atom);

/* ---- On a path ---- */

/* The key's value, or PW_NO_VALUE. */
pw_value pw_beam_map_find(pw_beam *beam, pw_value map, pw_value key);
pw_value pw_beam_map_put(pw_beam *beam, pw_value map, pw_value key, pw_value value);
/* PW_NO_VALUE if the map lacks the key. */
pw_value pw_beam_map_update(pw_beam *beam, pw_value map, pw_value key, pw_value value);
pw_value pw_beam_map_remove(pw_beam *beam, pw_value map, pw_value key);
/* The map with each entry put in turn; the entries may be reordered. */
pw_value pw_beam_map_put_all(pw_beam *beam, pw_value map, pw_entry *entries, size_t count);
/* The entries in the order of their keys, in the path's heap. */
pw_entry *pw_beam_map_entries(pw_beam *beam, pw_value map, size_t *count);
pw_columns pw_beam_map_columns(pw_beam *beam, pw_value map);
/* Likewise for a program that walks the map, and is promised no order. Keys that may be any atom
 * are left where they are, since sorting them would have to give them names. */
pw_columns pw_beam_map_walk(pw_beam *beam, pw_value map);
/* The value, which may still be lazy, if it is a map; otherwise raises {badmap, Value}. */
pw_value pw_beam_expect_map(pw_beam *beam, pw_value value);

#endif
