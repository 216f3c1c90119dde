#include "lang/beam/value/map.h"

#include <assert.h>
#include <string.h>

static const pw_beam_map empty = {.box = {PW_BEAM_KIND_MAP, 0}};

static pw_beam_value *new_values(pw_arena *heap, size_t count) {
  return pw_beam_allocate(heap, count * sizeof(pw_beam_value));
}

static pw_beam_map *allocate(pw_arena *heap, size_t size, size_t ground_count) {
  assert(ground_count <= size && size <= UINT32_MAX);
  pw_beam_map *self = pw_beam_allocate(
      heap, sizeof *self + (size <= PW_BEAM_MAX_FLAT_MAP ? size : 0) * sizeof(pw_beam_value));
  self->box = (pw_beam_box){PW_BEAM_KIND_MAP, (uint32_t)size};
  self->ground_count = (uint32_t)ground_count;
  return self;
}

/* The keys must last as long as the map. */
static pw_beam_value from_columns(pw_arena *heap, pw_beam_columns entries, size_t ground_count) {
  if (!entries.count) return pw_beam_empty_map();
  pw_beam_map *self = allocate(heap, entries.count, ground_count);
  if (pw_beam_map_is_flat(self)) {
    self->keys = entries.keys;
    memcpy(self->values, entries.values, entries.count * sizeof(pw_beam_value));
  } else {
    self->tree = pw_beam_tree_new(heap, entries);
  }
  return pw_beam_boxed(self);
}

pw_beam_columns pw_beam_entries_as_columns(pw_arena *heap, const pw_beam_map_entry *entries,
                                           size_t count) {
  pw_beam_value *keys = new_values(heap, count), *values = new_values(heap, count);
  for (size_t i = 0; i < count; i++) {
    keys[i] = entries[i].key;
    values[i] = entries[i].value;
  }
  return (pw_beam_columns){keys, values, count};
}

/* `spare` has room for half of the entries. */
static void merge_sort(const pw_beam_key_order *order, pw_beam_map_entry *entries, size_t count,
                       pw_beam_map_entry *spare) {
  if (count < 2) return;
  size_t half = count / 2;
  merge_sort(order, entries, half, spare);
  merge_sort(order, entries + half, count - half, spare);
  if (pw_beam_order_keys(order, entries[half - 1].key, entries[half].key) <= 0) return;
  memcpy(spare, entries, half * sizeof *entries);
  for (size_t left = 0, right = half, to = 0; left < half; to++) {
    bool from_right =
        right < count && pw_beam_order_keys(order, spare[left].key, entries[right].key) > 0;
    entries[to] = from_right ? entries[right++] : spare[left++];
  }
}

void pw_beam_entries_sort(pw_arena *heap, const pw_beam_key_order *order,
                          pw_beam_map_entry *entries, size_t count) {
  merge_sort(order, entries, count, pw_beam_allocate(heap, count / 2 * sizeof *entries));
}

pw_beam_value pw_beam_empty_map(void) { return pw_beam_boxed(&empty); }

pw_beam_value pw_beam_new_arranged_map(pw_arena *heap, const pw_beam_map_entry *entries,
                                       size_t count, size_t ground_count) {
  return from_columns(heap, pw_beam_entries_as_columns(heap, entries, count), ground_count);
}

pw_beam_value pw_beam_new_map_by(pw_arena *heap, const pw_beam_key_order *order,
                                 pw_beam_map_entry *entries, size_t count) {
  pw_beam_entries_sort(heap, order, entries, count);
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    if (kept && pw_beam_order_keys(order, entries[kept - 1].key, entries[i].key) == 0) kept--;
    entries[kept++] = entries[i];
  }
  return pw_beam_new_arranged_map(heap, entries, kept, kept);
}

pw_beam_value pw_beam_new_map(pw_arena *heap, const pw_beam_atoms *atoms,
                              pw_beam_map_entry *entries, size_t count) {
  return pw_beam_new_map_by(heap, &(pw_beam_key_order){.atoms = atoms}, entries, count);
}

static void splice_column(pw_beam_value *to, const pw_beam_value *from, size_t count, size_t index,
                          size_t removed, const pw_beam_value *added) {
  for (size_t i = 0; i < index; i++) *to++ = from[i];
  if (added) *to++ = *added;
  for (size_t i = index + removed; i < count; i++) *to++ = from[i];
}

pw_beam_value pw_beam_map_splice(pw_arena *heap, pw_beam_value map, size_t index, size_t removed,
                                 const pw_beam_map_entry *added, size_t ground_count) {
  assert(removed <= 1 && index + removed <= pw_beam_map_size(map));
  const pw_beam_map *self = pw_beam_as_map(map);
  size_t size = self->box.size - removed + (added != NULL);
  if (!pw_beam_map_is_flat(self) && size > PW_BEAM_MAX_FLAT_MAP) {
    pw_beam_map *changed = allocate(heap, size, ground_count);
    changed->tree = pw_beam_tree_splice(heap, self->tree, index, removed, added);
    return pw_beam_boxed(changed);
  }
  pw_beam_columns old = pw_beam_map_columns(heap, map);
  pw_beam_value values[PW_BEAM_MAX_FLAT_MAP + 1];
  splice_column(values, old.values, old.count, index, removed, added ? &added->value : NULL);
  if (size == old.count)
    return from_columns(heap, (pw_beam_columns){old.keys, values, size}, ground_count);
  pw_beam_value *keys = new_values(heap, size);
  splice_column(keys, old.keys, old.count, index, removed, added ? &added->key : NULL);
  return from_columns(heap, (pw_beam_columns){keys, values, size}, ground_count);
}

pw_beam_map_entry pw_beam_map_at(pw_beam_value map, size_t index) {
  assert(index < pw_beam_map_size(map));
  const pw_beam_map *self = pw_beam_as_map(map);
  return pw_beam_map_is_flat(self) ? (pw_beam_map_entry){self->keys[index], self->values[index]}
                                   : pw_beam_tree_entry(self->tree, index);
}

pw_beam_columns pw_beam_map_columns(pw_arena *heap, pw_beam_value map) {
  const pw_beam_map *self = pw_beam_as_map(map);
  size_t count = self->box.size;
  if (pw_beam_map_is_flat(self)) return (pw_beam_columns){self->keys, self->values, count};
  pw_beam_value *keys = new_values(heap, count), *values = new_values(heap, count);
  pw_beam_tree_read(self->tree, keys, values);
  return (pw_beam_columns){keys, values, count};
}

pw_beam_value pw_beam_map_get_atom(pw_beam_value map, pw_beam_value atom) {
  for (size_t i = 0; i < pw_beam_map_ground_count(map); i++) {
    pw_beam_map_entry entry = pw_beam_map_at(map, i);
    if (entry.key == atom) return entry.value;
  }
  return PW_BEAM_NO_VALUE;
}

pw_beam_value pw_beam_map_search(const pw_beam_key_order *order, pw_beam_value map,
                                 pw_beam_value key, size_t *index) {
  const pw_beam_map *self = pw_beam_as_map(map);
  size_t low = 0, high = self->ground_count;
  const pw_beam_map_entry *leaf =
      pw_beam_map_is_flat(self) ? NULL : pw_beam_tree_locate(order, self->tree, key, &low, &high);
  for (size_t start = low; low < high;) {
    size_t middle = low + (high - low) / 2;
    pw_beam_map_entry entry =
        leaf ? leaf[middle - start] : (pw_beam_map_entry){self->keys[middle], self->values[middle]};
    int sign = pw_beam_order_keys(order, key, entry.key);
    if (sign == 0) {
      *index = middle;
      return entry.value;
    }
    if (sign < 0)
      high = middle;
    else
      low = middle + 1;
  }
  *index = low;
  return PW_BEAM_NO_VALUE;
}
