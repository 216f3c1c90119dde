/* The built-ins on maps. */
#include "lang/beam/bif/bifs.h"
#include "lang/beam/lazy/equal.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/map_access.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/ops/list.h"
#include "lang/beam/value/map.h"

/* How many entries an iterator yields at a time. */
enum { BATCH = 32 };

/* `arguments` are a key and a map. */
static pw_beam_value find(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_map_find(beam, pw_beam_expect_map(beam, arguments[1]), arguments[0]);
}

static pw_beam_value expect_key(pw_beam *beam, pw_beam_value result, pw_beam_value key) {
  if (!result) pw_beam_error(beam, PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "badkey"), key));
  return result;
}

static pw_beam_value bif_get(pw_beam *beam, const pw_beam_value *arguments) {
  return expect_key(beam, find(beam, arguments), arguments[0]);
}

static pw_beam_value bif_find(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value value = find(beam, arguments);
  return value ? PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "ok"), value)
               : PW_BEAM_ATOM(beam, "error");
}

static pw_beam_value bif_is_key(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_boolean(find(beam, arguments));
}

static pw_beam_value bif_put(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_map_put(beam, pw_beam_expect_map(beam, arguments[2]), arguments[0], arguments[1]);
}

static pw_beam_value bif_update(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value map = pw_beam_expect_map(beam, arguments[2]);
  return expect_key(beam, pw_beam_map_update(beam, map, arguments[0], arguments[1]), arguments[0]);
}

static pw_beam_value bif_remove(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_map_remove(beam, pw_beam_expect_map(beam, arguments[1]), arguments[0]);
}

static pw_beam_value bif_take(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value value = find(beam, arguments);
  return value ? PW_BEAM_TUPLE(beam->heap, value, bif_remove(beam, arguments))
               : PW_BEAM_ATOM(beam, "error");
}

static pw_beam_value bif_map_size(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value map = pw_beam_force(beam, pw_beam_expect_map(beam, arguments[0]));
  return pw_beam_small(pw_beam_map_size(map));
}

static pw_beam_value bif_keys(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_columns entries = pw_beam_map_walk(beam, pw_beam_expect_map(beam, arguments[0]));
  return pw_beam_new_list(beam->heap, entries.keys, entries.count, PW_BEAM_NIL);
}

static pw_beam_value bif_values(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_columns entries = pw_beam_map_walk(beam, pw_beam_expect_map(beam, arguments[0]));
  return pw_beam_new_list(beam->heap, entries.values, entries.count, PW_BEAM_NIL);
}

/* The entries of one side go into the other: the smaller side's, or those that are known, so that
 * an input that is merged over defaults stays open. */
static pw_beam_value bif_merge(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value under = pw_beam_expect_map(beam, arguments[0]);
  pw_beam_value over = pw_beam_expect_map(beam, arguments[1]);
  bool into_over = !pw_beam_is_lazy(under) &&
                   (pw_beam_is_lazy(over) || pw_beam_map_size(under) < pw_beam_map_size(over));
  pw_beam_value result = into_over ? over : under;
  pw_beam_columns added =
      pw_beam_map_columns(beam->heap, pw_beam_force(beam, into_over ? under : over));
  for (size_t i = 0; i < added.count; i++) {
    pw_beam_charge(beam, 1);
    if (!into_over || !pw_beam_map_find(beam, over, added.keys[i]))
      result = pw_beam_map_put(beam, result, added.keys[i], added.values[i]);
  }
  return result;
}

/* With PW_BEAM_NO_VALUE for `value`, the list holds pairs; otherwise keys. */
static pw_beam_value from_list(pw_beam *beam, pw_beam_value list, pw_beam_value value) {
  size_t count = 0;
  const pw_beam_value *elements = pw_beam_list_elements(beam, list, &count);
  pw_beam_map_entry *entries = pw_beam_allocate(beam->heap, count * sizeof *entries);
  for (size_t i = 0; i < count; i++) {
    const pw_beam_value *pair = value ? NULL : pw_beam_list_expect_pair(beam, elements[i]);
    entries[i] =
        pair ? (pw_beam_map_entry){pair[0], pair[1]} : (pw_beam_map_entry){elements[i], value};
  }
  return pw_beam_map_put_all(beam, pw_beam_empty_map(), entries, count);
}

static pw_beam_value bif_from_list(pw_beam *beam, const pw_beam_value *arguments) {
  return from_list(beam, arguments[0], PW_BEAM_NO_VALUE);
}

static pw_beam_value bif_from_keys(pw_beam *beam, const pw_beam_value *arguments) {
  return from_list(beam, arguments[0], arguments[1]);
}

/* ---- Iterators: {Key, Value, Next}, none, [Position | Map] or [Keys | Map] ---- */

static pw_beam_value iterate_by_keys(pw_beam *beam, pw_beam_value keys, pw_beam_value map) {
  pw_beam_value key = PW_BEAM_NO_VALUE;
  if (!pw_beam_list_next(beam, &keys, &key)) {
    pw_beam_list_expect_end(beam, keys);
    return PW_BEAM_ATOM(beam, "none");
  }
  pw_beam_value value = pw_beam_map_find(beam, map, key);
  if (!value) pw_beam_badarg(beam);
  return PW_BEAM_TUPLE(beam->heap, key, value, pw_beam_new_cons(beam->heap, keys, map));
}

static pw_beam_value iterate(pw_beam *beam, size_t start, pw_beam_value map) {
  size_t size = pw_beam_map_size(map), end = PW_MIN(start + BATCH, size);
  pw_beam_value next = PW_BEAM_ATOM(beam, "none");
  if (pw_beam_map_ground_count(map) < size) {
    pw_beam_columns sorted = pw_beam_map_walk(beam, map);
    for (size_t i = size; i-- > start;)
      next = PW_BEAM_TUPLE(beam->heap, sorted.keys[i], sorted.values[i], next);
    return next;
  }
  if (end < size) next = pw_beam_new_cons(beam->heap, pw_beam_small((int64_t)end), map);
  pw_beam_charge(beam, end - start);
  while (end-- > start) {
    pw_beam_map_entry entry = pw_beam_map_at(map, end);
    next = PW_BEAM_TUPLE(beam->heap, entry.key, entry.value, next);
  }
  return next;
}

static pw_beam_value prepend_pairs(pw_beam *beam, size_t start, pw_beam_value map,
                                   pw_beam_value list) {
  pw_beam_columns sorted = pw_beam_map_walk(beam, map);
  for (size_t i = sorted.count; i-- > start;)
    list = pw_beam_new_cons(beam->heap, PW_BEAM_TUPLE(beam->heap, sorted.keys[i], sorted.values[i]),
                            list);
  return list;
}

static pw_beam_value bif_map_next(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value path =
      pw_beam_expect(beam, arguments[0], PW_BEAM_KINDS(INTEGER) | PW_BEAM_KINDS_LIST);
  pw_beam_value map = pw_beam_expect(beam, arguments[1], PW_BEAM_KINDS(MAP));
  bool is_list = pw_beam_is(beam, arguments[2], PW_BEAM_KINDS_LIST);
  if (!is_list && !pw_beam_compare_exact(beam, arguments[2], PW_BEAM_ATOM(beam, "iterator")))
    pw_beam_badarg(beam);
  if (!is_list && pw_beam_kind_of(path) != PW_BEAM_KIND_INTEGER)
    return iterate_by_keys(beam, path, map);
  int64_t start = 0;
  if (!pw_beam_number_pick(beam, path, 0, pw_beam_map_size(map), &start)) pw_beam_badarg(beam);
  return is_list ? prepend_pairs(beam, (size_t)start, map, arguments[2])
                 : iterate(beam, (size_t)start, map);
}

const pw_beam_bif pw_beam_bifs_maps[] = {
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
