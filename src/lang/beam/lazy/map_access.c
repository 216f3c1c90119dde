#include "lang/beam/lazy/map_access.h"

#include "base/tunables.h"
#include "lang/beam/lazy/atoms.h"
#include "lang/beam/lazy/equal.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/maps.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/lazy/order.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/number/interval.h"
#include "lang/beam/value/ground.h"
#include "lang/beam/value/map.h"

/* Where a key is, or where it would go. */
typedef struct place {
  size_t index;
  pw_beam_value value; /* PW_BEAM_NO_VALUE if the key is absent */
  bool is_ground;
} place;

/* ---- Finding ---- */

static int compare_keys(void *beam, pw_beam_value a, pw_beam_value b) {
  return pw_beam_compare_keys(beam, a, b);
}

/* Keys are compared on the path, even ground ones: that follows the release, and is charged for. */
static pw_beam_key_order key_order(pw_beam *beam) {
  return (pw_beam_key_order){beam->atoms, compare_keys, beam};
}

static place search_ground(pw_beam *beam, pw_beam_value map, pw_beam_value key) {
  pw_beam_key_order order = key_order(beam);
  size_t index;
  pw_beam_value value = pw_beam_map_search(&order, map, key, &index);
  return (place){index, value, true};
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

/* A key that is computed and has few values is probably the index into a hash table. Some
 * analyses ask for such indexes to be concrete. */
static pw_beam_value concretize_if_index(pw_beam *beam, pw_beam_value key) {
  key = pw_beam_peek(key);
  if (!beam->path->picks_slots || pw_beam_tag_of(key) != PW_BEAM_TAG_INTEGER_TERM) return key;
  pw_term term = pw_beam_as_term(key);
  pw_beam_interval range = pw_beam_interval_of(beam->terms, term);
  if (pw_beam_is_packed(beam->terms, term)) term = pw_term_open(beam->terms, term).operands[0];
  bool is_slot = pw_term_op(beam->terms, term) != PW_OP_VARIABLE &&
                 pw_beam_interval_is_bounded(range) &&
                 pw_beam_interval_width(range) <= PW_TUNED(beam_hash_key_bits);
  return is_slot ? pw_beam_number_concretize(beam, key) : key;
}

/* `inserting` asks for the position even of a key that is absent. */
static place search(pw_beam *beam, pw_beam_value map, pw_beam_value key, bool inserting) {
  const pw_beam_map *self = pw_beam_as_map(map);
  bool scanned = pw_beam_map_is_flat(self) && pw_beam_is_immediate(key);
  for (size_t i = 0; scanned && i < self->ground_count; i++)
    if (self->keys[i] == key) return (place){i, self->values[i], true};
  place found = {self->box.size, PW_BEAM_NO_VALUE, scanned || pw_beam_is_ground(key)};
  if (found.is_ground && (inserting || !scanned)) found = search_ground(beam, map, key);
  size_t from = found.is_ground ? self->ground_count : 0;
  if (!found.value && from < self->box.size) search_each(beam, map, key, from, &found);
  return found;
}

pw_beam_value pw_beam_map_find(pw_beam *beam, pw_beam_value map, pw_beam_value key) {
  map = pw_beam_peek(map);
  if (pw_beam_is_lazy(map)) return pw_beam_lazy_map_find(beam, map, key);
  return search(beam, map, concretize_if_index(beam, key), false).value;
}

/* ---- Changing ---- */

static pw_beam_value replace(pw_beam *beam, pw_beam_value map, place found, pw_beam_value value) {
  if (found.value == value) return map;
  pw_beam_map_entry entry = {pw_beam_map_at(map, found.index).key, value};
  return pw_beam_map_splice(beam->heap, map, found.index, 1, &entry, pw_beam_map_ground_count(map));
}

/* Whether the value holds too many maps with keys that are not ground to be a key itself. Comparing
 * such maps recurses on the C stack. */
static bool is_too_deep_for_key(pw_beam_value value) {
  enum { MOST_MAPS = 200 };
  pw_arena arena = {0};
  pw_beam_pairs pending;
  pw_beam_pairs_start(&pending, &arena);
  size_t maps = 0, cells = 0;
  bool is_too_deep;
  do {
    maps += pw_beam_is_boxed(value, PW_BEAM_KIND_MAP) &&
            pw_beam_map_ground_count(value) < pw_beam_map_size(value);
    is_too_deep = ++cells > PW_BEAM_MAX_WALKED_CELLS || maps == MOST_MAPS;
    if (!is_too_deep) pw_beam_push_parts(&pending, pw_beam_peek(value));
  } while (!is_too_deep && pw_beam_pairs_pop(&pending, &value, &value));
  pw_arena_free(&arena);
  return is_too_deep;
}

pw_beam_value pw_beam_map_put(pw_beam *beam, pw_beam_value map, pw_beam_value key,
                              pw_beam_value value) {
  map = pw_beam_peek(map);
  if (pw_beam_is_lazy(map)) return pw_beam_lazy_map_put(beam, map, key, value);
  pw_beam_map_entry entry = {concretize_if_index(beam, key), value};
  place found = search(beam, map, entry.key, true);
  if (found.value) return replace(beam, map, found, value);
  if (!found.is_ground && is_too_deep_for_key(key))
    pw_beam_stop(beam, PW_END_UNSUPPORTED, "a map key that is too large or too deeply nested");
  return pw_beam_map_splice(beam->heap, map, found.index, 0, &entry,
                            pw_beam_map_ground_count(map) + found.is_ground);
}

pw_beam_value pw_beam_map_update(pw_beam *beam, pw_beam_value map, pw_beam_value key,
                                 pw_beam_value value) {
  map = pw_beam_peek(map);
  if (pw_beam_is_lazy(map))
    return pw_beam_lazy_map_find(beam, map, key) ? pw_beam_map_put(beam, map, key, value)
                                                 : PW_BEAM_NO_VALUE;
  place found = search(beam, map, concretize_if_index(beam, key), false);
  return found.value ? replace(beam, map, found, value) : PW_BEAM_NO_VALUE;
}

pw_beam_value pw_beam_map_remove(pw_beam *beam, pw_beam_value map, pw_beam_value key) {
  map = pw_beam_peek(map);
  if (pw_beam_is_lazy(map)) return pw_beam_lazy_map_put(beam, map, key, PW_BEAM_NO_VALUE);
  place found = search(beam, map, concretize_if_index(beam, key), false);
  if (!found.value) return map;
  size_t ground_count = pw_beam_map_ground_count(map);
  return pw_beam_map_splice(beam->heap, map, found.index, 1, NULL,
                            ground_count - (found.index < ground_count));
}

pw_beam_value pw_beam_map_of_distinct(pw_beam *beam, pw_beam_map_entry *entries, size_t count) {
  pw_beam_map_entry *others = pw_beam_allocate(beam->heap, count * sizeof *others);
  size_t ground_count = 0;
  for (size_t i = 0; i < count; i++) {
    pw_beam_map_entry entry = {pw_beam_peek(entries[i].key), entries[i].value};
    if (pw_beam_is_ground(entry.key))
      entries[ground_count++] = entry;
    else
      others[i - ground_count] = entry;
  }
  for (size_t i = ground_count; i < count; i++) entries[i] = others[i - ground_count];
  pw_beam_entries_sort(beam->heap, &(pw_beam_key_order){.atoms = beam->atoms}, entries,
                       ground_count);
  return pw_beam_new_arranged_map(beam->heap, entries, count, ground_count);
}

pw_beam_value pw_beam_map_put_all(pw_beam *beam, pw_beam_value map, pw_beam_map_entry *entries,
                                  size_t count) {
  map = pw_beam_peek(map);
  bool in_bulk = count > 1 && !pw_beam_is_lazy(map) && pw_beam_map_size(map) == 0;
  for (size_t i = 0; in_bulk && i < count; i++)
    in_bulk = pw_beam_is_ground(entries[i].key = pw_beam_peek(entries[i].key));
  if (in_bulk) {
    pw_beam_key_order order = key_order(beam);
    return pw_beam_new_map_by(beam->heap, &order, entries, count);
  }
  for (size_t i = 0; i < count; i++) {
    if (count > PW_BEAM_MAX_FLAT_MAP) pw_beam_charge(beam, 1);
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
  pw_beam_key_order order = key_order(beam);
  if (pw_beam_map_ground_count(map) < columns.count)
    pw_beam_entries_sort(beam->heap, &order, entries, columns.count);
  return entries;
}

pw_beam_columns pw_beam_map_sorted_columns(pw_beam *beam, pw_beam_value map) {
  map = pw_beam_force(beam, map);
  size_t count = pw_beam_map_size(map);
  if (pw_beam_map_ground_count(map) < count)
    return pw_beam_entries_as_columns(beam->heap, pw_beam_map_sorted_entries(beam, map, &count),
                                      pw_beam_map_size(map));
  pw_beam_charge(beam, count);
  return pw_beam_map_columns(beam->heap, map);
}

pw_beam_columns pw_beam_map_walk(pw_beam *beam, pw_beam_value map) {
  /* The real VM hashes larger maps, and from this release orders atoms by their addresses. */
  enum { MOST_SORTED_KEYS = 32, FIRST_UNSORTED_RELEASE = 26 };
  map = pw_beam_force(beam, map);
  size_t count = pw_beam_map_size(map), at = pw_beam_map_ground_count(map);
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
