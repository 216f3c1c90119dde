#include "lang/beam/ets/table.h"

#include "lang/beam/lazy/equal.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/map_access.h"
#include "lang/beam/lazy/order.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/value/map.h"

#include <assert.h>
#include <string.h>

pw_beam_value pw_beam_ets_key(pw_beam *beam, const pw_beam_ets *table, pw_beam_value object) {
  const pw_beam_tuple *tuple = pw_beam_as_tuple(pw_beam_expect(beam, object, PW_BEAM_KINDS(TUPLE)));
  if (tuple->box.size <= table->key_index) pw_beam_badarg(beam);
  return tuple->elements[table->key_index];
}

bool pw_beam_ets_locate(pw_beam *beam, const pw_beam_ets *table, pw_beam_value key, size_t *index) {
  if (table->type != PW_BEAM_ETS_ORDERED_SET) {
    pw_beam_value position = pw_beam_map_find(beam, table->positions, key);
    *index = position ? (size_t)pw_beam_small_number(position) : table->rows.count;
    return position;
  }
  size_t low = 0, high = table->rows.count;
  while (low < high) {
    *index = (low + high) / 2;
    int order =
        pw_beam_compare_order(beam, key, ((const pw_beam_row *)table->rows.items[*index])->key);
    if (!order) return true;
    if (order < 0)
      high = *index;
    else
      low = *index + 1;
  }
  *index = low;
  return false;
}

pw_beam_row *pw_beam_ets_row(pw_beam *beam, const pw_beam_ets *table, pw_beam_value key) {
  size_t index;
  pw_beam_row *row = pw_beam_ets_locate(beam, table, key, &index) ? table->rows.items[index] : NULL;
  return row && row->count ? row : NULL;
}

/* Moving rows is far cheaper than walking cells. */
static void move_rows(pw_beam *beam, pw_beam_pointers *rows, size_t to, size_t from, size_t count) {
  pw_beam_charge(beam, count / 64);
  memmove((void *)(rows->items + to), (void *)(rows->items + from), count * sizeof *rows->items);
}

static bool has_objects(const void *row) { return ((const pw_beam_row *)row)->count; }

/* Drops the empty rows, if they are most. The keys stay as they are arranged, so this asks nothing.
 */
static void compact(pw_beam *beam, pw_beam_ets *table) {
  size_t *moved_to = pw_arena_new(beam->heap, table->rows.count, sizeof *moved_to), count = 0;
  for (size_t i = 0; i < table->rows.count; i++)
    if (has_objects(table->rows.items[i])) moved_to[i] = count++;
  if (2 * count >= table->rows.count) return;
  pw_beam_columns old = pw_beam_map_columns(beam->heap, table->positions);
  pw_beam_map_entry *entries = pw_arena_new(beam->heap, old.count, sizeof *entries);
  size_t kept = 0, ground = 0;
  for (size_t i = 0; i < old.count; i++) {
    size_t index = (size_t)pw_beam_small_number(old.values[i]);
    if (!has_objects(table->rows.items[index])) continue;
    entries[kept++] = (pw_beam_map_entry){old.keys[i], pw_beam_small((int64_t)moved_to[index])};
    ground += i < pw_beam_map_ground_count(table->positions);
  }
  table->positions = pw_beam_new_arranged_map(beam->heap, entries, kept, ground);
  pw_beam_pointers_keep(&table->rows, has_objects);
  table->start = 0;
}

static pw_beam_row *open_row(pw_beam *beam, pw_beam_ets *table, pw_beam_value key) {
  size_t index;
  bool found = pw_beam_ets_locate(beam, table, key, &index);
  if (!found && index && index == table->rows.capacity && !table->fixes &&
      table->type != PW_BEAM_ETS_ORDERED_SET) {
    compact(beam, table);
    index = table->rows.count;
  }
  table->start = PW_MIN(table->start, index);
  if (found) return table->rows.items[index];
  pw_beam_row *row = pw_arena_new(beam->heap, 1, sizeof *row);
  row->key = key;
  pw_beam_pointers_add(beam, &table->rows, row);
  move_rows(beam, &table->rows, index + 1, index, table->rows.count - 1 - index);
  table->rows.items[index] = row;
  if (table->type != PW_BEAM_ETS_ORDERED_SET)
    table->positions = pw_beam_map_put(beam, table->positions, key, pw_beam_small((int64_t)index));
  return row;
}

void pw_beam_ets_insert(pw_beam *beam, pw_beam_ets *table, pw_beam_value object) {
  pw_beam_value key = pw_beam_ets_key(beam, table, object);
  pw_beam_row *row = open_row(beam, table, key);
  object = pw_beam_force(beam, object);
  if (row->count && pw_beam_ets_is_set(table)) {
    row->key = key; /* in an ordered set, 1.0 may replace 1 */
    row->objects[0] = object;
    return;
  }
  for (size_t i = 0; table->type == PW_BEAM_ETS_BAG && i < row->count; i++) {
    pw_beam_charge(beam, 1);
    if (pw_beam_compare_exact(beam, row->objects[i], object)) return;
  }
  if (row->count == row->capacity) {
    row->capacity = 2 * row->capacity + 1;
    pw_beam_value *objects = pw_beam_allocate(beam->heap, row->capacity * sizeof *objects);
    for (size_t i = 0; i < row->count; i++) objects[i] = row->objects[i];
    row->objects = objects;
  }
  row->objects[row->count++] = object;
  table->size++;
}

void pw_beam_ets_sweep(pw_beam *beam, pw_beam_ets *table, pw_beam_row *row) {
  assert(row->count <= table->size);
  size_t kept = 0, index;
  for (size_t i = 0; i < row->count; i++) {
    pw_beam_value object = row->objects[i];
    row->objects[i] = PW_BEAM_NO_VALUE; /* the collector reads the whole array */
    if (object) row->objects[kept++] = object;
  }
  table->size -= row->count - kept;
  row->count = kept;
  if (kept) return;
  if (table->type != PW_BEAM_ETS_ORDERED_SET) {
    if (!table->fixes) table->positions = pw_beam_map_remove(beam, table->positions, row->key);
    while (table->start < table->rows.count &&
           !((pw_beam_row *)table->rows.items[table->start])->count)
      table->start++;
  } else if (pw_beam_ets_locate(beam, table, row->key, &index)) {
    move_rows(beam, &table->rows, index, index + 1, --table->rows.count - index);
  }
}

void pw_beam_ets_clear(pw_beam_ets *table) {
  table->size = 0;
  for (size_t i = 0; i < table->rows.count; i++) ((pw_beam_row *)table->rows.items[i])->count = 0;
  if (table->fixes && table->type != PW_BEAM_ETS_ORDERED_SET) return;
  table->rows = (pw_beam_pointers){0};
  table->start = 0;
  table->positions = pw_beam_empty_map();
}
