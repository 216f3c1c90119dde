/* Built-ins that reach the objects of an ETS table by their keys. */
#include "lang/beam/ets/bifs.h"
#include "lang/beam/ets/ownership.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/order.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/ops/list.h"
#include "lang/beam/value/list.h"

static pw_beam_ets *readable(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_ets_expect(beam, arguments[0], PW_BEAM_ACCESS_READ);
}

static pw_beam_ets *writable(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_ets_expect(beam, arguments[0], PW_BEAM_ACCESS_WRITE);
}

static pw_beam_value objects_of(pw_beam *beam, const pw_beam_row *row) {
  if (!row) return PW_BEAM_NIL;
  pw_beam_charge(beam, row->count);
  return pw_beam_new_list(beam->heap, row->objects, row->count, PW_BEAM_NIL);
}

/* A list's elements, or else the value alone. */
static const pw_beam_value *one_or_many(pw_beam *beam, const pw_beam_value *value, size_t *count) {
  *count = 1;
  return pw_beam_is(beam, *value, PW_BEAM_KINDS_LIST) ? pw_beam_list_elements(beam, *value, count)
                                                      : value;
}

/* ---- Inserting and deleting ---- */

static pw_beam_value insert_all(pw_beam *beam, const pw_beam_value *arguments, bool only_new) {
  pw_beam_ets *table = writable(beam, arguments);
  size_t count;
  const pw_beam_value *objects = one_or_many(beam, &arguments[1], &count);
  for (size_t i = 0; i < count; i++) pw_beam_ets_key(beam, table, objects[i]);
  for (size_t i = 0; only_new && i < count; i++)
    if (pw_beam_ets_row(beam, table, pw_beam_ets_key(beam, table, objects[i])))
      return PW_BEAM_FALSE;
  for (size_t i = 0; i < count; i++) pw_beam_ets_insert(beam, table, objects[i]);
  return PW_BEAM_TRUE;
}

static pw_beam_value insert(pw_beam *beam, const pw_beam_value *arguments) {
  return insert_all(beam, arguments, false);
}

static pw_beam_value insert_new(pw_beam *beam, const pw_beam_value *arguments) {
  return insert_all(beam, arguments, true);
}

static pw_beam_value take(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_ets *table = writable(beam, arguments);
  pw_beam_row *row = pw_beam_ets_row(beam, table, arguments[1]);
  if (!row) return PW_BEAM_NIL;
  pw_beam_value objects = objects_of(beam, row);
  for (size_t i = 0; i < row->count; i++) row->objects[i] = PW_BEAM_NO_VALUE;
  pw_beam_ets_sweep(beam, table, row);
  return objects;
}

static pw_beam_value delete_key(pw_beam *beam, const pw_beam_value *arguments) {
  take(beam, arguments);
  return PW_BEAM_TRUE;
}

static pw_beam_value delete_object(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_ets *table = writable(beam, arguments);
  pw_beam_row *row = pw_beam_ets_row(beam, table, pw_beam_ets_key(beam, table, arguments[1]));
  if (!row) return PW_BEAM_TRUE;
  pw_beam_charge(beam, row->count);
  for (size_t i = 0; i < row->count; i++)
    if (pw_beam_compare_exact(beam, row->objects[i], arguments[1]))
      row->objects[i] = PW_BEAM_NO_VALUE;
  pw_beam_ets_sweep(beam, table, row);
  return PW_BEAM_TRUE;
}

static pw_beam_value delete_all(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_ets *table = writable(beam, arguments);
  pw_beam_value count = pw_beam_small((int64_t)table->size);
  pw_beam_ets_clear(table);
  return count;
}

/* ---- Looking up ---- */

static pw_beam_value lookup(pw_beam *beam, const pw_beam_value *arguments) {
  return objects_of(beam, pw_beam_ets_row(beam, readable(beam, arguments), arguments[1]));
}

static pw_beam_value member(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_boolean(pw_beam_ets_row(beam, readable(beam, arguments), arguments[1]));
}

static pw_beam_value *element_at(pw_beam *beam, pw_beam_value object, pw_beam_value position) {
  pw_beam_tuple *tuple = pw_beam_as_tuple(object);
  return &tuple->elements[pw_beam_argument_integer(beam, position, 1, tuple->box.size) - 1];
}

static pw_beam_value element_or(pw_beam *beam, const pw_beam_value *arguments,
                                pw_beam_value otherwise) {
  const pw_beam_ets *table = readable(beam, arguments);
  const pw_beam_row *row = pw_beam_ets_row(beam, table, arguments[1]);
  if (!row && !otherwise) pw_beam_badarg(beam);
  if (!row) return otherwise;
  if (pw_beam_ets_is_set(table)) return *element_at(beam, row->objects[0], arguments[2]);
  pw_beam_list_builder elements = {0};
  pw_beam_charge(beam, row->count);
  for (size_t i = 0; i < row->count; i++)
    pw_beam_list_add(beam->heap, &elements, *element_at(beam, row->objects[i], arguments[2]));
  return pw_beam_list_finish(&elements, PW_BEAM_NIL);
}

static pw_beam_value lookup_element(pw_beam *beam, const pw_beam_value *arguments) {
  return element_or(beam, arguments, PW_BEAM_NO_VALUE);
}

static pw_beam_value lookup_element_or(pw_beam *beam, const pw_beam_value *arguments) {
  return element_or(beam, arguments, arguments[3]);
}

/* ---- Updating ---- */

/* A copy of the key's object, or else of the default with that key, to be changed and inserted.
 * PW_BEAM_NO_VALUE if there is neither. */
static pw_beam_value draft(pw_beam *beam, const pw_beam_ets *table, pw_beam_value key,
                           pw_beam_value otherwise) {
  if (!pw_beam_ets_is_set(table)) pw_beam_badarg(beam);
  if (otherwise) pw_beam_ets_key(beam, table, otherwise);
  const pw_beam_row *row = pw_beam_ets_row(beam, table, key);
  if (!row && !otherwise) return PW_BEAM_NO_VALUE;
  const pw_beam_tuple *old =
      pw_beam_as_tuple(row ? row->objects[0] : pw_beam_force(beam, otherwise));
  pw_beam_value copy = pw_beam_new_tuple(beam->heap, old->elements, old->box.size);
  if (!row) pw_beam_as_tuple(copy)->elements[table->key_index] = key;
  return copy;
}

static pw_beam_value *field_at(pw_beam *beam, const pw_beam_ets *table, pw_beam_value object,
                               pw_beam_value position) {
  pw_beam_value *field = element_at(beam, object, position);
  if (field == &pw_beam_as_tuple(object)->elements[table->key_index]) pw_beam_badarg(beam);
  return field;
}

static pw_beam_value change_elements(pw_beam *beam, const pw_beam_value *arguments,
                                     pw_beam_value otherwise) {
  pw_beam_ets *table = writable(beam, arguments);
  pw_beam_value object = draft(beam, table, arguments[1], otherwise);
  if (!object) return PW_BEAM_FALSE;
  size_t count;
  const pw_beam_value *changes = one_or_many(beam, &arguments[2], &count);
  for (size_t i = 0; i < count; i++) {
    const pw_beam_value *change = pw_beam_list_expect_pair(beam, changes[i]);
    *field_at(beam, table, object, change[0]) = change[1];
  }
  pw_beam_ets_insert(beam, table, object);
  return PW_BEAM_TRUE;
}

static pw_beam_value update_element(pw_beam *beam, const pw_beam_value *arguments) {
  return change_elements(beam, arguments, PW_BEAM_NO_VALUE);
}

static pw_beam_value update_element_or(pw_beam *beam, const pw_beam_value *arguments) {
  return change_elements(beam, arguments, arguments[3]);
}

static pw_beam_value expect_integer(pw_beam *beam, pw_beam_value value) {
  return pw_beam_expect(beam, value, PW_BEAM_KINDS(INTEGER));
}

/* The step is {Position, Increment} or {Position, Increment, Threshold, Restart}. */
static pw_beam_value count_once(pw_beam *beam, const pw_beam_ets *table, pw_beam_value object,
                                pw_beam_value step) {
  const pw_beam_value *bounded = pw_beam_argument_tuple(beam, step, 4);
  const pw_beam_value *parts = bounded ? bounded : pw_beam_list_expect_pair(beam, step);
  pw_beam_value *field = field_at(beam, table, object, parts[0]);
  pw_beam_value increment = expect_integer(beam, parts[1]);
  *field = pw_beam_number_add(beam, expect_integer(beam, *field), increment);
  if (!bounded) return *field;
  pw_beam_value threshold = expect_integer(beam, parts[2]),
                restart = expect_integer(beam, parts[3]);
  if (pw_beam_compare_less(beam, increment, pw_beam_small(0))
          ? pw_beam_compare_less(beam, *field, threshold)
          : pw_beam_compare_less(beam, threshold, *field))
    *field = restart;
  return *field;
}

static pw_beam_value change_counters(pw_beam *beam, const pw_beam_value *arguments,
                                     pw_beam_value otherwise) {
  pw_beam_ets *table = writable(beam, arguments);
  pw_beam_value object = draft(beam, table, arguments[1], otherwise), steps = arguments[2];
  if (!object) pw_beam_badarg(beam);
  if (pw_beam_is(beam, steps, PW_BEAM_KINDS(INTEGER)))
    steps = PW_BEAM_TUPLE(beam->heap, pw_beam_small(table->key_index + 2), steps);
  size_t count;
  const pw_beam_value *each = one_or_many(beam, &steps, &count);
  pw_beam_list_builder results = {0};
  for (size_t i = 0; i < count; i++)
    pw_beam_list_add(beam->heap, &results, count_once(beam, table, object, each[i]));
  pw_beam_ets_insert(beam, table, object);
  pw_beam_value list = pw_beam_list_finish(&results, PW_BEAM_NIL);
  return each == &steps ? pw_beam_as_cons(list)->head : list;
}

static pw_beam_value update_counter(pw_beam *beam, const pw_beam_value *arguments) {
  return change_counters(beam, arguments, PW_BEAM_NO_VALUE);
}

static pw_beam_value update_counter_or(pw_beam *beam, const pw_beam_value *arguments) {
  return change_counters(beam, arguments, arguments[3]);
}

/* ---- Traversing ---- */

/* The row after a key, or the first one for PW_BEAM_NO_VALUE. Only an ordered set goes backwards.
 */
static const pw_beam_row *neighbour(pw_beam *beam, const pw_beam_ets *table, pw_beam_value key,
                                    bool backwards) {
  pw_beam_ets_traverse(beam, table);
  bool is_ordered = table->type == PW_BEAM_ETS_ORDERED_SET;
  size_t index = is_ordered && backwards ? table->rows.count : table->start;
  bool found = key && pw_beam_ets_locate(beam, table, key, &index);
  if (key && !found && !is_ordered) pw_beam_badarg(beam);
  if (is_ordered && backwards) return index ? table->rows.items[index - 1] : NULL;
  for (index += found; index < table->rows.count; index++) {
    const pw_beam_row *row = table->rows.items[index];
    if (row->count) return row;
    pw_beam_charge(beam, 1);
  }
  return NULL;
}

static pw_beam_value traverse(pw_beam *beam, const pw_beam_value *arguments, pw_beam_value key,
                              bool backwards, bool looks_up) {
  const pw_beam_row *row = neighbour(beam, readable(beam, arguments), key, backwards);
  if (!row) return PW_BEAM_ATOM(beam, "$end_of_table");
  return looks_up ? PW_BEAM_TUPLE(beam->heap, row->key, objects_of(beam, row)) : row->key;
}

#define TRAVERSAL(name, key, backwards)                                                            \
  static pw_beam_value name##_key(pw_beam *beam, const pw_beam_value *arguments) {                 \
    return traverse(beam, arguments, key, backwards, false);                                       \
  }                                                                                                \
  static pw_beam_value name##_row(pw_beam *beam, const pw_beam_value *arguments) {                 \
    return traverse(beam, arguments, key, backwards, true);                                        \
  }
TRAVERSAL(first, PW_BEAM_NO_VALUE, false)
TRAVERSAL(last, PW_BEAM_NO_VALUE, true)
TRAVERSAL(next, arguments[1], false)
TRAVERSAL(previous, arguments[1], true)

static pw_beam_value slot(pw_beam *beam, const pw_beam_value *arguments) {
  const pw_beam_pointers *rows = &readable(beam, arguments)->rows;
  size_t index = (size_t)pw_beam_argument_integer(beam, arguments[1], 0, (int64_t)rows->count);
  return index < rows->count ? objects_of(beam, rows->items[index])
                             : PW_BEAM_ATOM(beam, "$end_of_table");
}

const pw_beam_bif pw_beam_bifs_ets_objects[] = {
    {"ets", "insert", 2, insert},
    {"ets", "insert_new", 2, insert_new},
    {"ets", "take", 2, take},
    {"ets", "delete", 2, delete_key},
    {"ets", "delete_object", 2, delete_object},
    {"ets", "internal_delete_all", 2, delete_all},
    {"ets", "lookup", 2, lookup},
    {"ets", "member", 2, member},
    {"ets", "lookup_element", 3, lookup_element},
    {"ets", "lookup_element", 4, lookup_element_or},
    {"ets", "update_element", 3, update_element},
    {"ets", "update_element", 4, update_element_or},
    {"ets", "update_counter", 3, update_counter},
    {"ets", "update_counter", 4, update_counter_or},
    {"ets", "first", 1, first_key},
    {"ets", "last", 1, last_key},
    {"ets", "next", 2, next_key},
    {"ets", "prev", 2, previous_key},
    {"ets", "first_lookup", 1, first_row},
    {"ets", "last_lookup", 1, last_row},
    {"ets", "next_lookup", 2, next_row},
    {"ets", "prev_lookup", 2, previous_row},
    {"ets", "slot", 2, slot},
    {0},
};
