/* Persistent maps, by position. lazy/map_access.h finds and changes entries by keys that may be
 * symbolic.
 *
 * The entries with ground keys come first, in key order. The others follow as they were added:
 * their keys are only known to differ from the rest. A small map is flat, with an array of keys
 * that its versions share. A larger one is a B-tree. */
#ifndef PW_LANG_BEAM_VALUE_MAP_H
#define PW_LANG_BEAM_VALUE_MAP_H

#include "lang/beam/value/map_tree.h"

#include <assert.h>

enum { PW_BEAM_MAX_FLAT_MAP = 32 };

typedef struct pw_beam_map {
  pw_beam_box box;
  uint32_t ground_count;
  union {
    const pw_beam_value *keys; /* of a flat map */
    const pw_beam_tree *tree;
  };
  pw_beam_value values[]; /* of a flat map */
} pw_beam_map;

static inline const pw_beam_map *pw_beam_as_map(pw_beam_value value) {
  assert(pw_beam_is_boxed(value, PW_BEAM_KIND_MAP));
  return pw_beam_pointer_of(value);
}
static inline bool pw_beam_map_is_flat(const pw_beam_map *map) {
  return map->box.size <= PW_BEAM_MAX_FLAT_MAP;
}
static inline uint32_t pw_beam_map_size(pw_beam_value map) { return pw_beam_as_map(map)->box.size; }
/* How many keys are ground. */
static inline size_t pw_beam_map_ground_count(pw_beam_value map) {
  return pw_beam_as_map(map)->ground_count;
}

/* ---- Building ---- */

pw_beam_value pw_beam_empty_map(void);
/* From entries in any order, whose keys are ground; of equal keys the last wins. Reorders them. */
pw_beam_value pw_beam_new_map(pw_arena *heap, const pw_beam_atoms *atoms,
                              pw_beam_map_entry *entries, size_t count);
/* Likewise, with the keys compared in a given way. */
pw_beam_value pw_beam_new_map_by(pw_arena *heap, const pw_beam_key_order *order,
                                 pw_beam_map_entry *entries, size_t count);
/* From entries that are already as a map holds them. */
pw_beam_value pw_beam_new_arranged_map(pw_arena *heap, const pw_beam_map_entry *entries,
                                       size_t count, size_t ground_count);
/* Removes 0 or 1 entries at the position, and puts `added` there unless it is NULL. The new map has
 * `ground_count` ground keys. */
pw_beam_value pw_beam_map_splice(pw_arena *heap, pw_beam_value map, size_t index, size_t removed,
                                 const pw_beam_map_entry *added, size_t ground_count);

/* A stable merge sort. Unlike qsort, it may be left by longjmp. */
void pw_beam_entries_sort(pw_arena *heap, const pw_beam_key_order *order,
                          pw_beam_map_entry *entries, size_t count);
pw_beam_columns pw_beam_entries_as_columns(pw_arena *heap, const pw_beam_map_entry *entries,
                                           size_t count);

/* ---- Reading ---- */

pw_beam_map_entry pw_beam_map_at(pw_beam_value map, size_t index);
/* All the entries, by position. Only a large map's are copied to the arena. */
pw_beam_columns pw_beam_map_columns(pw_arena *heap, pw_beam_value map);
/* Binary search among the ground keys. Gives the value or PW_BEAM_NO_VALUE, and where the key is or
 * would go. */
pw_beam_value pw_beam_map_search(const pw_beam_key_order *order, pw_beam_value map,
                                 pw_beam_value key, size_t *index);
/* The value of a key that is an atom, or PW_BEAM_NO_VALUE. Keys that are not ground are passed
 * over. */
pw_beam_value pw_beam_map_get_atom(pw_beam_value map, pw_beam_value atom);

#endif
