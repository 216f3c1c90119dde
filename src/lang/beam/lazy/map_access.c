#include "lang/beam/lazy/equal.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/number/interval.h"
#include "lang/beam/number/number.h"
#include "lang/beam/value/map_tree.h"

#include <string.h>

enum { MAX_FLAT = 32, SLOT_BITS = 24 };

typedef struct map {
  pw_beam_box box;
  uint32_t ordered; /* the entries with ground keys, which come first */
  union {
    const pw_beam_value *keys; /* up to MAX_FLAT entries */
    const pw_beam_tree *tree;
  };
  pw_beam_value values[];
} map;

/* Where a key is, or where it would go. */
typedef struct place {
  size_t index;
  pw_beam_value value; /* PW_BEAM_NO_VALUE if the key is absent */
  bool is_ground;
} place;

static const map empty = {.box = {PW_BEAM_KIND_MAP, 0}};

static const map *map_of(pw_beam_value value) { return pw_beam_pointer_of(value); }
static bool is_flat(const map *self) { return self->box.size <= MAX_FLAT; }

static pw_beam_value *new_values(pw_arena *heap, size_t count) {
  return pw_beam_allocate(heap, count * sizeof(pw_beam_value));
}

static map *allocate(pw_arena *heap, size_t size, size_t ordered) {
  map *self =
      pw_beam_allocate(heap, sizeof *self + (size <= MAX_FLAT ? size : 0) * sizeof(pw_beam_value));
  self->box = (pw_beam_box){PW_BEAM_KIND_MAP, (uint32_t)size};
  self->ordered = (uint32_t)ordered;
  return self;
}

/* The keys must last as long as the map. */
static pw_beam_value from_columns(pw_arena *heap, pw_beam_columns entries, size_t ordered) {
  if (!entries.count) return pw_beam_empty_map();
  map *self = allocate(heap, entries.count, ordered);
  if (is_flat(self)) {
    self->keys = entries.keys;
    memcpy(self->values, entries.values, entries.count * sizeof(pw_beam_value));
  } else {
    self->tree = pw_beam_tree_new(heap, entries);
  }
  return pw_beam_boxed(self);
}

static pw_beam_columns to_columns(pw_arena *heap, const pw_beam_map_entry *entries, size_t count) {
  pw_beam_value *keys = new_values(heap, count), *values = new_values(heap, count);
  for (size_t i = 0; i < count; i++) {
    keys[i] = entries[i].key;
    values[i] = entries[i].value;
  }
  return (pw_beam_columns){keys, values, count};
}

/* ---- Sorting. The C library's is not stable, nor safe to leave by longjmp. ---- */

typedef struct sorter {
  pw_beam *beam; /* NULL if the keys are ground */
  const pw_beam_atoms *atoms;
  pw_beam_map_entry *spare;
} sorter;

static int order_entries(const sorter *self, const pw_beam_map_entry *a,
                         const pw_beam_map_entry *b) {
  return self->beam ? pw_beam_compare_keys(self->beam, a->key, b->key)
                    : pw_beam_compare_ground(self->atoms, a->key, b->key);
}

static void merge_sort(const sorter *self, pw_beam_map_entry *entries, size_t count) {
  if (count < 2) return;
  size_t half = count / 2;
  merge_sort(self, entries, half);
  merge_sort(self, entries + half, count - half);
  if (order_entries(self, &entries[half - 1], &entries[half]) <= 0) return;
  memcpy(self->spare, entries, half * sizeof *entries);
  for (size_t left = 0, right = half, to = 0; left < half; to++) {
    bool from_right = right < count && order_entries(self, &self->spare[left], &entries[right]) > 0;
    entries[to] = from_right ? entries[right++] : self->spare[left++];
  }
}

/* Of equal keys the last wins. Returns how many entries are left. */
static size_t sort(pw_arena *heap, sorter self, pw_beam_map_entry *entries, size_t count,
                   bool distinct) {
  self.spare = pw_beam_allocate(heap, count / 2 * sizeof *entries);
  merge_sort(&self, entries, count);
  if (distinct) return count;
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    if (kept && order_entries(&self, &entries[kept - 1], &entries[i]) == 0) kept--;
    entries[kept++] = entries[i];
  }
  return kept;
}

/* ---- Without a machine ---- */

pw_beam_value pw_beam_empty_map(void) { return pw_beam_boxed(&empty); }

pw_beam_value pw_beam_new_map(pw_arena *heap, const pw_beam_atoms *atoms,
                              pw_beam_map_entry *entries, size_t count) {
  count = sort(heap, (sorter){.atoms = atoms}, entries, count, false);
  return from_columns(heap, to_columns(heap, entries, count), count);
}

pw_beam_value pw_beam_new_distinct_map(pw_arena *heap, const pw_beam_atoms *atoms,
                                       pw_beam_map_entry *entries, size_t count) {
  pw_beam_map_entry *loose = pw_beam_allocate(heap, count * sizeof *loose);
  size_t ordered = 0;
  for (size_t i = 0; i < count; i++) {
    pw_beam_map_entry entry = {pw_beam_peek(entries[i].key), entries[i].value};
    if (pw_beam_is_ground(entry.key))
      entries[ordered++] = entry;
    else
      loose[i - ordered] = entry;
  }
  for (size_t i = ordered; i < count; i++) entries[i] = loose[i - ordered];
  sort(heap, (sorter){.atoms = atoms}, entries, ordered, true);
  return from_columns(heap, to_columns(heap, entries, count), ordered);
}

size_t pw_beam_map_ground_count(pw_beam_value map) { return map_of(map)->ordered; }

pw_beam_map_entry pw_beam_map_at(pw_beam_value map, size_t index) {
  const struct map *self = map_of(map);
  return is_flat(self) ? (pw_beam_map_entry){self->keys[index], self->values[index]}
                       : pw_beam_tree_entry(self->tree, index);
}

pw_beam_columns pw_beam_map_columns(pw_arena *heap, pw_beam_value map) {
  const struct map *self = map_of(map);
  size_t count = self->box.size;
  if (is_flat(self)) return (pw_beam_columns){self->keys, self->values, count};
  pw_beam_value *keys = new_values(heap, count), *values = new_values(heap, count);
  pw_beam_tree_read(self->tree, keys, values);
  return (pw_beam_columns){keys, values, count};
}

pw_beam_value pw_beam_map_get_atom(pw_beam_value map, pw_beam_value atom) {
  for (size_t i = 0; i < map_of(map)->ordered; i++) {
    pw_beam_map_entry entry = pw_beam_map_at(map, i);
    if (entry.key == atom) return entry.value;
  }
  return PW_BEAM_NO_VALUE;
}

/* ---- Finding ---- */

static place search_ordered(pw_beam *beam, const map *self, pw_beam_value key) {
  size_t low = 0, high = self->ordered;
  const pw_beam_map_entry *leaf =
      is_flat(self) ? NULL : pw_beam_tree_locate(beam, self->tree, key, &low, &high);
  for (size_t start = low; low < high;) {
    size_t middle = low + (high - low) / 2;
    pw_beam_map_entry entry =
        leaf ? leaf[middle - start] : (pw_beam_map_entry){self->keys[middle], self->values[middle]};
    int order = pw_beam_compare_keys(beam, key, entry.key);
    if (order == 0) return (place){middle, entry.value, true};
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  return (place){low, PW_BEAM_NO_VALUE, true};
}

/* Tries the keys from a position on, like the cases of a switch. */
static void search_each(pw_beam *beam, pw_beam_value map, pw_beam_value key, size_t from,
                        place *found) {
  size_t size = pw_beam_map_size(map), at = from;
  pw_beam_charge(beam, size - from);
  while (at < size && pw_beam_map_at(map, at).key != key) at++;
  if (at == size) {
    pw_beam_decision decision = pw_beam_decision_open(beam);
    for (at = from; at < size; at++)
      if (pw_beam_compare_within(decision, key, pw_beam_map_at(map, at).key, true)) break;
  }
  if (at == size) return;
  found->index = at;
  found->value = pw_beam_map_at(map, at).value;
}

/* A key that is computed, and has few values, makes the map a hash table. See `picks_slots`. */
static pw_beam_value as_slot(pw_beam *beam, pw_beam_value key) {
  key = pw_beam_peek(key);
  if (!beam->path->picks_slots || pw_beam_tag_of(key) != PW_BEAM_TAG_INTEGER_TERM) return key;
  pw_term term = pw_beam_as_term(key);
  pw_beam_interval span = pw_beam_interval_of(beam->terms, term);
  if (pw_beam_is_packed(beam->terms, term)) term = pw_term_open(beam->terms, term).operands[0];
  bool is_slot = pw_term_op(beam->terms, term) != PW_OP_VARIABLE &&
                 pw_beam_interval_is_bounded(span) && pw_beam_interval_width(span) <= SLOT_BITS;
  return is_slot ? pw_beam_number_concretize(beam, key) : key;
}

/* `inserting` asks for the position even of a key that is absent. */
static place search(pw_beam *beam, pw_beam_value map, pw_beam_value key, bool inserting) {
  const struct map *self = map_of(map);
  bool scanned = is_flat(self) && pw_beam_is_immediate(key);
  for (size_t i = 0; scanned && i < self->ordered; i++)
    if (self->keys[i] == key) return (place){i, self->values[i], true};
  place found = {self->box.size, PW_BEAM_NO_VALUE, scanned || pw_beam_is_ground(key)};
  if (found.is_ground && (inserting || !scanned)) found = search_ordered(beam, self, key);
  size_t from = found.is_ground ? self->ordered : 0;
  if (!found.value && from < self->box.size) search_each(beam, map, key, from, &found);
  return found;
}

pw_beam_value pw_beam_map_find(pw_beam *beam, pw_beam_value map, pw_beam_value key) {
  map = pw_beam_peek(map);
  if (pw_beam_is_lazy(map)) return pw_beam_lazy_map_find(beam, map, key);
  return search(beam, map, as_slot(beam, key), false).value;
}

/* ---- Changing ---- */

static void splice_column(pw_beam_value *to, const pw_beam_value *from, size_t count, size_t index,
                          size_t removed, const pw_beam_value *added) {
  for (size_t i = 0; i < index; i++) *to++ = from[i];
  if (added) *to++ = *added;
  for (size_t i = index + removed; i < count; i++) *to++ = from[i];
}

/* As pw_beam_tree_splice. */
static pw_beam_value splice(pw_arena *heap, pw_beam_value map, size_t index, size_t removed,
                            const pw_beam_map_entry *added, size_t ordered) {
  const struct map *self = map_of(map);
  size_t size = self->box.size - removed + (added != NULL);
  if (!is_flat(self) && size > MAX_FLAT) {
    struct map *changed = allocate(heap, size, ordered);
    changed->tree = pw_beam_tree_splice(heap, self->tree, index, removed, added);
    return pw_beam_boxed(changed);
  }
  pw_beam_columns old = pw_beam_map_columns(heap, map);
  pw_beam_value values[MAX_FLAT + 1];
  splice_column(values, old.values, old.count, index, removed, added ? &added->value : NULL);
  if (size == old.count)
    return from_columns(heap, (pw_beam_columns){old.keys, values, size}, ordered);
  pw_beam_value *keys = new_values(heap, size);
  splice_column(keys, old.keys, old.count, index, removed, added ? &added->key : NULL);
  return from_columns(heap, (pw_beam_columns){keys, values, size}, ordered);
}

static pw_beam_value replace(pw_beam *beam, pw_beam_value map, place found, pw_beam_value value) {
  if (found.value == value) return map;
  pw_beam_map_entry entry = {pw_beam_map_at(map, found.index).key, value};
  return splice(beam->heap, map, found.index, 1, &entry, map_of(map)->ordered);
}

pw_beam_value pw_beam_map_put(pw_beam *beam, pw_beam_value map, pw_beam_value key,
                              pw_beam_value value) {
  map = pw_beam_peek(map);
  if (pw_beam_is_lazy(map)) return pw_beam_lazy_map_put(beam, map, key, value);
  pw_beam_map_entry entry = {as_slot(beam, key), value};
  place found = search(beam, map, entry.key, true);
  if (found.value) return replace(beam, map, found, value);
  if (!found.is_ground && pw_beam_is_too_deep_for_key(key))
    pw_beam_stop(beam, PW_END_UNSUPPORTED, "a map key that is too large or too deeply nested");
  return splice(beam->heap, map, found.index, 0, &entry, map_of(map)->ordered + found.is_ground);
}

pw_beam_value pw_beam_map_update(pw_beam *beam, pw_beam_value map, pw_beam_value key,
                                 pw_beam_value value) {
  map = pw_beam_peek(map);
  if (pw_beam_is_lazy(map))
    return pw_beam_lazy_map_find(beam, map, key) ? pw_beam_map_put(beam, map, key, value)
                                                 : PW_BEAM_NO_VALUE;
  place found = search(beam, map, as_slot(beam, key), false);
  return found.value ? replace(beam, map, found, value) : PW_BEAM_NO_VALUE;
}

pw_beam_value pw_beam_map_remove(pw_beam *beam, pw_beam_value map, pw_beam_value key) {
  map = pw_beam_peek(map);
  if (pw_beam_is_lazy(map)) return pw_beam_lazy_map_put(beam, map, key, PW_BEAM_NO_VALUE);
  place found = search(beam, map, as_slot(beam, key), false);
  if (!found.value) return map;
  size_t ordered = map_of(map)->ordered;
  return splice(beam->heap, map, found.index, 1, NULL, ordered - (found.index < ordered));
}

pw_beam_value pw_beam_map_put_all(pw_beam *beam, pw_beam_value map, pw_beam_map_entry *entries,
                                  size_t count) {
  map = pw_beam_peek(map);
  bool in_bulk = count > 1 && !pw_beam_is_lazy(map) && pw_beam_map_size(map) == 0;
  for (size_t i = 0; in_bulk && i < count; i++)
    in_bulk = pw_beam_is_ground(entries[i].key = pw_beam_peek(entries[i].key));
  if (in_bulk) {
    count = sort(beam->heap, (sorter){.beam = beam}, entries, count, false);
    return from_columns(beam->heap, to_columns(beam->heap, entries, count), count);
  }
  for (size_t i = 0; i < count; i++) {
    if (count > MAX_FLAT) pw_beam_charge(beam, 1);
    map = pw_beam_map_put(beam, map, entries[i].key, entries[i].value);
  }
  return map;
}

/* ---- Listing ---- */

pw_beam_map_entry *pw_beam_map_sorted_entries(pw_beam *beam, pw_beam_value map, size_t *count) {
  map = pw_beam_force(beam, map);
  pw_beam_columns columns = pw_beam_map_columns(beam->heap, map);
  *count = columns.count;
  pw_beam_charge(beam, columns.count);
  pw_beam_map_entry *entries = pw_beam_allocate(beam->heap, columns.count * sizeof *entries);
  for (size_t i = 0; i < columns.count; i++)
    entries[i] = (pw_beam_map_entry){columns.keys[i], columns.values[i]};
  if (map_of(map)->ordered < columns.count)
    sort(beam->heap, (sorter){.beam = beam}, entries, columns.count, true);
  return entries;
}

pw_beam_columns pw_beam_map_sorted_columns(pw_beam *beam, pw_beam_value map) {
  map = pw_beam_force(beam, map);
  size_t count = pw_beam_map_size(map);
  if (map_of(map)->ordered < count)
    return to_columns(beam->heap, pw_beam_map_sorted_entries(beam, map, &count),
                      pw_beam_map_size(map));
  pw_beam_charge(beam, count);
  return pw_beam_map_columns(beam->heap, map);
}

pw_beam_columns pw_beam_map_walk(pw_beam *beam, pw_beam_value map) {
  /* The real VM hashes larger maps, and from this release orders atoms by their addresses. */
  enum { MOST_SORTED_KEYS = 32, FIRST_UNSORTED_RELEASE = 26 };
  map = pw_beam_force(beam, map);
  size_t count = pw_beam_map_size(map), at = map_of(map)->ordered;
  while (at < count && !pw_beam_lazy_began_anonymous(pw_beam_map_at(map, at).key)) at++;
  if (count > 1 &&
      (at < count || count > MOST_SORTED_KEYS || beam->release >= FIRST_UNSORTED_RELEASE))
    pw_beam_rely_on(beam, PW_BEAM_ASSUME_MAP_ORDER);
  if (at == count) return pw_beam_map_sorted_columns(beam, map);
  pw_beam_charge(beam, count);
  return pw_beam_map_columns(beam->heap, map);
}

pw_beam_value pw_beam_expect_map(pw_beam *beam, pw_beam_value value) {
  if (!pw_beam_is(beam, value, PW_BEAM_KINDS(MAP)))
    pw_beam_error(beam, PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "badmap"), value));
  return pw_beam_peek(value);
}
