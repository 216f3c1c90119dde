/* The entries of a large map: a persistent B-tree that is indexed by position. A change copies one
 * path, and nothing is ever collected, so its nodes are narrow. */
#ifndef PW_LANG_BEAM_VALUE_MAP_TREE_H
#define PW_LANG_BEAM_VALUE_MAP_TREE_H

#include "lang/beam/value/order.h"

typedef struct pw_beam_map_entry {
  pw_beam_value key, value;
} pw_beam_map_entry;

/* Entries as two arrays. */
typedef struct pw_beam_columns {
  const pw_beam_value *keys, *values;
  size_t count;
} pw_beam_columns;

typedef struct pw_beam_tree pw_beam_tree;

/* From at least one entry. */
const pw_beam_tree *pw_beam_tree_new(pw_arena *heap, pw_beam_columns entries);
pw_beam_map_entry pw_beam_tree_entry(const pw_beam_tree *tree, size_t index);
/* Copies out every entry. */
void pw_beam_tree_read(const pw_beam_tree *tree, pw_beam_value *keys, pw_beam_value *values);
/* Narrows the positions `*low` up to `*high`, whose keys are in order, to the few where a ground
 * key belongs. Returns the entry at the new `*low`, which the others follow. */
const pw_beam_map_entry *pw_beam_tree_locate(const pw_beam_key_order *order,
                                             const pw_beam_tree *tree, pw_beam_value key,
                                             size_t *low, size_t *high);
/* Removes 0 or 1 entries at the position, and puts `added` there unless it is NULL. At least one
 * entry must remain. */
const pw_beam_tree *pw_beam_tree_splice(pw_arena *heap, const pw_beam_tree *tree, size_t index,
                                        size_t removed, const pw_beam_map_entry *added);

#endif
