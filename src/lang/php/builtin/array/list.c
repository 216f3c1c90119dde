/* Built-ins that treat an array as a sequence. */
#include "lang/php/builtin/array/families.h"
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/helper.h"
#include "lang/php/builtin/support/items.h"
#include "lang/php/builtin/support/results.h"
#include "lang/php/domain/heap.h"

static pw_php_value append_all(pw_php *php, pw_php_value result, pw_php_value array) {
  for (pw_php_item item = {0}; pw_php_next_item(php, array, &item);)
    result = pw_php_add_item(php, result, &item, true);
  return result;
}

static bool needs_renumbering(pw_php *php, pw_php_value array) {
  if (!pw_php_array_is_exact(array)) return true;
  for (pw_php_entry entry = {0}; pw_php_array_next(php, array, &entry);)
    if (entry.key->types & PW_TYPE_INT) return true;
  return false;
}

static pw_php_value array_merge(pw_php_call *call) {
  pw_php_value result = pw_php_empty_array;
  for (uint32_t i = 0; i < call->count; i++) {
    pw_php_value array = pw_php_array_at(call, i);
    if (result == pw_php_empty_array && !pw_php_array_cursor(array) &&
        !needs_renumbering(call->php, array))
      result = array;
    else
      result = append_all(call->php, result, array);
  }
  return result;
}

static pw_php_value array_replace(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value result = pw_php_array_at(call, 0);
  for (uint32_t i = 1; i < call->count; i++) {
    pw_php_value array = pw_php_array_at(call, i);
    for (pw_php_item item = {0}; pw_php_next_item(php, array, &item);)
      result = item.is_rest ? pw_php_add_item(php, result, &item, false)
                            : pw_php_array_add(php, result, item.present, item.key, item.value);
  }
  return result;
}

static pw_php_value array_push(pw_php_call *call) {
  pw_php_value array = pw_php_array_at(call, 0);
  for (uint32_t i = 1; i < call->count; i++)
    array = pw_php_array_add(call->php, array, pw_php_always, NULL, call->arguments[i]);
  return pw_php_array_count(call->php, call->arguments[0] = array);
}

static pw_php_value array_unshift(pw_php_call *call) {
  pw_php_value start = pw_php_array_of(call->php, call->arguments + 1, call->count - 1);
  call->arguments[0] = append_all(call->php, start, pw_php_array_at(call, 0));
  return pw_php_array_count(call->php, call->arguments[0]);
}

/* array_shift and array_pop. An entry stays wherever one that is nearer to that end is present. */
static pw_php_value take_end(pw_php_call *call) {
  pw_php *php = call->php;
  bool is_pop = call->builtin->variant;
  pw_php_value array = call->arguments[0];
  if (is_pop && array->kind == PW_PAGE_ARRAY && pw_php_array_is_exact(array) &&
      pw_php_array_size(array) && !(array->flags & PW_PAGE_VARIES)) {
    uint32_t last = pw_php_entries_of(array)->count - 1;
    while (!pw_php_entry_at(array->pointer, last)) last--;
    call->arguments[0] = pw_php_without_last(php, array, last);
    return pw_php_resolve(php, pw_php_entry_at(array->pointer, last));
  }
  pw_php_value taken = pw_php_null, left = pw_php_empty_array;
  size_t size, reach = 0;
  pw_php_item *items = pw_php_items(php, pw_php_array_at(call, 0), &size);
  while (reach < size && items[is_pop ? size - 1 - reach : reach].present != pw_php_always) reach++;
  reach = PW_MIN(reach + 1, size);
  for (size_t i = reach; i--;) {
    const pw_php_item *item = &items[is_pop ? size - 1 - i : i];
    taken = pw_php_choice(php, item->present, item->value, taken);
  }
  pw_php_condition has_nearer = pw_php_never;
  for (size_t i = 0; i < reach; i++) {
    pw_php_item *item = &items[is_pop ? size - 1 - i : i];
    pw_php_condition present = item->present;
    if (!item->is_rest) item->present = pw_php_and(php, present, has_nearer);
    has_nearer = pw_php_or(php, has_nearer, present);
  }
  for (size_t i = 0; i < size; i++) left = pw_php_add_item(php, left, &items[i], !is_pop);
  call->arguments[0] = left;
  return taken;
}

/* An array with an offset and a length, as array_slice and array_splice take them. */
typedef struct window {
  pw_php_value array;
  pw_php_item *items;
  size_t size;
  size_t certain; /* entries from the start whose place in or out of the range is known */
  pw_php_range range;
  pw_php_condition beyond; /* whether each of the others is in the range */
} window;

static window window_of(const pw_php_call *call) {
  window self = {.array = pw_php_array_at(call, 0), .beyond = pw_php_maybe};
  self.items = pw_php_items(call->php, self.array, &self.size);
  int64_t offset = 0, length = INT64_MAX;
  if (!pw_php_integer_at(call, 1, &offset) || !pw_php_integer_at(call, 2, &length)) return self;
  bool is_exact = pw_php_array_is_exact(self.array);
  if (!is_exact && (offset < 0 || length < 0)) return self;
  while (self.certain < self.size && self.items[self.certain].present == pw_php_always)
    self.certain++;
  self.range = pw_php_range_of(is_exact ? (int64_t)self.size : INT64_MAX, offset, length);
  if (self.range.end <= self.certain)
    self.beyond = pw_php_never;
  else if (self.range.start <= self.certain && length == INT64_MAX)
    self.beyond = pw_php_always;
  return self;
}

static pw_php_condition is_inside(const window *self, size_t index) {
  if (index >= self->certain) return self->beyond;
  return index >= self->range.start && index < self->range.end ? pw_php_always : pw_php_never;
}

static pw_php_value inside(pw_php *php, const window *self, bool keeps_keys) {
  pw_php_value result = pw_php_empty_array;
  for (size_t i = 0; i < self->size; i++) {
    pw_php_item item = self->items[i];
    item.present = pw_php_and(php, item.present, is_inside(self, i));
    result = pw_php_add_item(php, result, &item, !keeps_keys);
  }
  return result;
}

static pw_php_value array_slice(pw_php_call *call) {
  window self = window_of(call);
  bool keeps_keys = false;
  if (!pw_php_flag_at(call, 3, &keeps_keys)) return pw_php_opaque(call, self.array);
  return inside(call->php, &self, keeps_keys);
}

static pw_php_value shuffled(pw_php *php, pw_php_value array) {
  pw_php_value key = pw_php_array_any_key(php, array);
  pw_php_item rest = {key, pw_php_array_any(php, array), pw_php_maybe, .is_rest = true};
  if (!key) return array;
  if (!pw_php_is(key, PW_TYPE_INT))
    rest.key = pw_php_any_of(php, key, PW_TYPE_INT | PW_TYPE_STRING);
  return pw_php_add_item(php, pw_php_empty_array, &rest, true);
}

static pw_php_value array_splice(pw_php_call *call) {
  pw_php *php = call->php;
  window self = window_of(call);
  pw_php_value added = pw_php_array_at(call, 3), left = pw_php_empty_array;
  added = pw_php_delegate(php, "array_values", &added, 1);
  bool is_placed = self.beyond != pw_php_maybe;
  for (size_t i = 0; i <= self.size; i++) {
    if (i == (is_placed ? self.range.start : 0)) left = append_all(php, left, added);
    if (i == self.size) break;
    pw_php_item item = self.items[i];
    item.present = pw_php_and(php, item.present, pw_php_not(php, is_inside(&self, i)));
    left = pw_php_add_item(php, left, &item, true);
  }
  call->arguments[0] = is_placed || added == pw_php_empty_array ? left : shuffled(php, left);
  return inside(php, &self, false);
}

static pw_php_value array_reverse(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value array = pw_php_array_at(call, 0), result = pw_php_empty_array;
  bool keeps_keys = false;
  if (!pw_php_flag_at(call, 1, &keeps_keys)) return pw_php_opaque(call, array);
  size_t size;
  const pw_php_item *items = pw_php_items(php, array, &size);
  while (size--) result = pw_php_add_item(php, result, &items[size], !keeps_keys);
  return result;
}

static pw_php_value array_fill(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value result = pw_php_empty_array, value = call->arguments[2];
  int64_t start = 0, size = 0;
  if (!pw_php_integer_at(call, 0, &start) || !pw_php_integer_at(call, 1, &size) ||
      size > PW_PHP_LONGEST_ARRAY || start > INT64_MAX - PW_PHP_LONGEST_ARRAY)
    return pw_php_array_add_rest(
        php, result, pw_php_derive(php, "array_fill", call->arguments, 2, PW_TYPE_INT, NULL),
        value);
  if (size < 0) pw_php_check_call(call);
  for (int64_t i = 0; i < size; i++)
    result = pw_php_array_set(php, result, pw_php_int(php, start + i), value);
  return result;
}

static pw_php_value range(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value from = call->arguments[0], to = call->arguments[1], result = pw_php_empty_array;
  if (from->kind == PW_PAGE_INTEGER && to->kind == PW_PAGE_INTEGER && call->count == 2) {
    bool is_rising = from->integer <= to->integer;
    uint64_t distance =
        is_rising ? (uint64_t)to->integer - from->integer : (uint64_t)from->integer - to->integer;
    for (int64_t i = 0; distance < PW_PHP_LONGEST_ARRAY && i <= (int64_t)distance; i++)
      result = pw_php_array_add(php, result, pw_php_always, NULL,
                                pw_php_int(php, from->integer + (is_rising ? i : -i)));
    if (result != pw_php_empty_array) return result;
  } else {
    pw_php_value exact = pw_php_evaluate(call);
    if (exact) return exact;
  }
  unsigned types = PW_TYPE_NUMBER | (from->types & to->types & PW_TYPE_STRING);
  return pw_php_array_add_rest(
      php, result, NULL, pw_php_derive(php, "range", call->arguments, call->count, types, NULL));
}

const pw_php_builtin pw_php_list_builtins[] = {
    {"array_merge", array_merge, .types = PW_TYPE_ARRAY},
    {"array_replace", array_replace, PW_TYPE_ARRAY, .required = 1},
    {"array_push", array_push, PW_TYPE_INT, 1, .by_reference = 1},
    {"array_unshift", array_unshift, PW_TYPE_INT, 1, .by_reference = 1},
    {"array_shift", take_end, PW_TYPE_ANY, 1, .by_reference = 1},
    {"array_pop", take_end, PW_TYPE_ANY, 1, 1, .variant = true},
    {"array_slice", array_slice, PW_TYPE_ARRAY, 2, .split = 6,
     .parameters = "array,offset,length,preserve_keys", PW_PHP_CARRIES(0)},
    {"array_splice", array_splice, PW_TYPE_ARRAY, 2, 1,
     .parameters = "array,offset,length,replacement"},
    {"array_reverse", array_reverse, PW_TYPE_ARRAY, 1, .parameters = "array,preserve_keys"},
    {"array_fill", array_fill, PW_TYPE_ARRAY, 3, .parameters = "start_index,count,value"},
    {"range", range, PW_TYPE_ARRAY, 2, .parameters = "start,end,step"},
    {0}};
