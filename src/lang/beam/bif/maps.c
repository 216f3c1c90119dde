/* The built-ins on maps. */
#include "lang/beam/bif/bif.h"
#include "lang/beam/input/lazy.h"
#include "lang/beam/value/compare.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/map.h"
#include "lang/beam/value/number.h"

/* How many entries an iterator yields at a time. */
enum { BATCH = 32 };

/* `arguments` are a key and a map. */
static pw_value find(pw_beam *beam, const pw_value *arguments) {
  return pw_beam_map_find(beam, pw_beam_expect_map(beam, arguments[1]), arguments[0]);
}

static pw_value expect_key(pw_beam *beam, pw_value result, pw_value key) {
  if (!result) pw_beam_error(beam, PW_TUPLE(beam->heap, PW_ATOM(beam, "badkey"), key));
  return result;
}

static pw_value bif_get(pw_beam *beam, const pw_value *arguments) {
  return expect_key(beam, find(beam, arguments), arguments[0]);
}

static pw_value bif_find(pw_beam *beam, const pw_value *arguments) {
  pw_value value = find(beam, arguments);
  return value ? PW_TUPLE(beam->heap, PW_ATOM(beam, "ok"), value) : PW_ATOM(beam, "error");
}

static pw_value bif_is_key(pw_beam *beam, const pw_value *arguments) {
  return pw_value_boolean(find(beam, arguments));
}

static pw_value bif_put(pw_beam *beam, const pw_value *arguments) {
  return pw_beam_map_put(beam, pw_beam_expect_map(beam, arguments[2]), arguments[0], arguments[1]);
}

static pw_value bif_update(pw_beam *beam, const pw_value *arguments) {
  pw_value map = pw_beam_expect_map(beam, arguments[2]);
  return expect_key(beam, pw_beam_map_update(beam, map, arguments[0], arguments[1]), arguments[0]);
}

static pw_value bif_remove(pw_beam *beam, const pw_value *arguments) {
  return pw_beam_map_remove(beam, pw_beam_expect_map(beam, arguments[1]), arguments[0]);
}

static pw_value bif_take(pw_beam *beam, const pw_value *arguments) {
  pw_value value = find(beam, arguments);
  return value ? PW_TUPLE(beam->heap, value, bif_remove(beam, arguments)) : PW_ATOM(beam, "error");
}

static pw_value bif_map_size(pw_beam *beam, const pw_value *arguments) {
  pw_value map = pw_beam_force(beam, pw_beam_expect_map(beam, arguments[0]));
  return pw_value_small(pw_value_map_size(map));
}

static pw_value bif_keys(pw_beam *beam, const pw_value *arguments) {
  pw_columns entries = pw_beam_map_walk(beam, pw_beam_expect_map(beam, arguments[0]));
  return pw_value_new_list(beam->heap, entries.keys, entries.count, PW_NIL);
}

static pw_value bif_values(pw_beam *beam, const pw_value *arguments) {
  pw_columns entries = pw_beam_map_walk(beam, pw_beam_expect_map(beam, arguments[0]));
  return pw_value_new_list(beam->heap, entries.values, entries.count, PW_NIL);
}

/* The entries of one side go into the other: the smaller side's, or those that are known, so that
 * an input that is merged over defaults stays open. */
static pw_value bif_merge(pw_beam *beam, const pw_value *arguments) {
  pw_value under = pw_beam_expect_map(beam, arguments[0]);
  pw_value over = pw_beam_expect_map(beam, arguments[1]);
  bool into_over = !pw_value_is_lazy(under) &&
                   (pw_value_is_lazy(over) || pw_value_map_size(under) < pw_value_map_size(over));
  pw_value result = into_over ? over : under;
  pw_columns added =
      pw_value_map_columns(beam->heap, pw_beam_force(beam, into_over ? under : over));
  for (size_t i = 0; i < added.count; i++) {
    pw_beam_charge(beam, 1);
    if (!into_over || !pw_beam_map_find(beam, over, added.keys[i]))
      result = pw_beam_map_put(beam, result, added.keys[i], added.values[i]);
  }
  return result;
}

/* With PW_NO_VALUE for `value`, the list holds pairs; otherwise keys. */
static pw_value from_list(pw_beam *beam, pw_value list, pw_value value) {
  size_t count = 0;
  const pw_value *elements = pw_list_elements(beam, list, &count);
  pw_entry *entries = pw_value_allocate(beam->heap, count * sizeof *entries);
  for (size_t i = 0; i < count; i++) {
    const pw_value *pair = value ? NULL : pw_list_expect_pair(beam, elements[i]);
    entries[i] = pair ? (pw_entry){pair[0], pair[1]} : (pw_entry){elements[i], value};
  }
  return pw_beam_map_put_all(beam, pw_value_empty_map(), entries, count);
}

static pw_value bif_from_list(pw_beam *beam, const pw_value *arguments) {
  return from_list(beam, arguments[0], PW_NO_VALUE);
}

static pw_value bif_from_keys(pw_beam *beam, const pw_value *arguments) {
  return from_list(beam, arguments[0], arguments[1]);
}

/* ---- Iterators: {Key, Value, Next}, none, [Position | Map] or [Keys | Map] ---- */

static pw_value iterate_by_keys(pw_beam *beam, pw_value keys, pw_value map) {
  pw_value key = PW_NO_VALUE;
  if (!pw_list_next(beam, &keys, &key)) {
    pw_list_expect_end(beam, keys);
    return PW_ATOM(beam, "none");
  }
  pw_value value = pw_beam_map_find(beam, map, key);
  if (!value) pw_beam_badarg(beam);
  return PW_TUPLE(beam->heap, key, value, pw_value_new_cons(beam->heap, keys, map));
}

static pw_value iterate(pw_beam *beam, size_t start, pw_value map) {
  size_t size = pw_value_map_size(map), end = PW_MIN(start + BATCH, size);
  pw_value next = PW_ATOM(beam, "none");
  if (pw_value_map_ordered(map) < size) {
    pw_columns sorted = pw_beam_map_walk(beam, map);
    for (size_t i = size; i-- > start;)
      next = PW_TUPLE(beam->heap, sorted.keys[i], sorted.values[i], next);
    return next;
  }
  if (end < size) next = pw_value_new_cons(beam->heap, pw_value_small((int64_t)end), map);
  pw_beam_charge(beam, end - start);
  while (end-- > start) {
    pw_entry entry = pw_value_map_entry(map, end);
    next = PW_TUPLE(beam->heap, entry.key, entry.value, next);
  }
  return next;
}

static pw_value prepend_pairs(pw_beam *beam, size_t start, pw_value map, pw_value list) {
  pw_columns sorted = pw_beam_map_walk(beam, map);
  for (size_t i = sorted.count; i-- > start;)
    list =
        pw_value_new_cons(beam->heap, PW_TUPLE(beam->heap, sorted.keys[i], sorted.values[i]), list);
  return list;
}

static pw_value bif_map_next(pw_beam *beam, const pw_value *arguments) {
  pw_value path = pw_beam_expect(beam, arguments[0], PW_KINDS(INTEGER) | PW_KINDS_LIST);
  pw_value map = pw_beam_expect(beam, arguments[1], PW_KINDS(MAP));
  bool is_list = pw_beam_is(beam, arguments[2], PW_KINDS_LIST);
  if (!is_list && !pw_compare_exact(beam, arguments[2], PW_ATOM(beam, "iterator")))
    pw_beam_badarg(beam);
  if (!is_list && pw_value_kind(path) != PW_KIND_INTEGER) return iterate_by_keys(beam, path, map);
  int64_t start = 0;
  if (!pw_number_pick(beam, path, 0, pw_value_map_size(map), &start)) pw_beam_badarg(beam);
  return is_list ? prepend_pairs(beam, (size_t)start, map, arguments[2])
                 : iterate(beam, (size_t)start, map);
}

const pw_bif pw_bifs_maps[] = {
    {"erlang", "map_get", 2, bif_get},
    {"erlang", "is_map_key", 2, bif_is_key},
    {"erlang", "map_size", 1, bif_map_size},
    {"maps", "get", 2, bif_get},
    {"maps", "find", 2, bif_find},
    {"maps", "is_key", 2, bif_is_key},
    {"maps", "put", 3, bif_put},
    {"maps", "update", 3, bif_update},
    {"maps", "remove", 2, bif_remove},
    {"maps", "take", 2, bif_take},
    {"maps", "keys", 1, bif_keys},
    {"maps", "values", 1, bif_values},
    {"maps", "merge", 2, bif_merge},
    {"maps", "from_list", 1, bif_from_list},
    {"maps", "from_keys", 2, bif_from_keys},
    {"erts_internal", "map_next", 3, bif_map_next},
    {0},
};
