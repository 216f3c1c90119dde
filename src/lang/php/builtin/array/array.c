/* Built-ins that read arrays, or make new ones entry by entry. */
#include "base/tunables.h"
#include "lang/php/builtin/array/families.h"
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/helper.h"
#include "lang/php/builtin/support/items.h"
#include "lang/php/builtin/support/results.h"
#include "lang/php/builtin/taint/validators.h"

enum { USE_BOTH = 1, USE_KEY = 2 };

static pw_php_value count(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value value = call->arguments[0];
  int64_t mode = 0;
  if (!pw_php_integer_at(call, 1, &mode) || mode) return pw_php_evaluate(call);
  if (value->kind == PW_PAGE_OBJECT) {
    pw_php_value question[] = {value, pw_php_c_string(php, "Countable")};
    if (pw_php_invoke(php, pw_php_c_string(php, "is_a"), question, 2) == pw_php_false)
      return pw_php_int(php, 1);
    pw_php_value method[] = {value, pw_php_c_string(php, "count")};
    return pw_php_invoke(php, pw_php_array_of(php, method, 2), NULL, 0);
  }
  if (value->kind == PW_PAGE_ARRAY) return pw_php_array_count(php, value);
  if (value->types & (PW_TYPE_ARRAY | PW_TYPE_OBJECT)) return pw_php_opaque(call, NULL);
  /* PHP 8 throws, but code from before it relies on a number. */
  return pw_php_int(php, value->kind != PW_PAGE_NULL);
}

static pw_php_condition matches(const pw_php_call *call, pw_php_value needle, pw_php_value value,
                                bool is_strict) {
  return pw_php_compare(call->php, is_strict ? PW_PHP_IDENTICAL : PW_PHP_EQUAL, needle, value);
}

static pw_php_value in_array(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value needle = call->arguments[0], array = pw_php_array_at(call, 1);
  bool is_strict = false;
  if (!pw_php_flag_at(call, 2, &is_strict)) return pw_php_opaque(call, NULL);
  pw_php_condition found = pw_php_never;
  size_t undecided = pw_php_array_rest(array) ? PW_TUNED(builtin_in_array_cases) + 1 : 0;
  pw_php_spend(php, pw_php_array_size(array) / 2);
  for (pw_php_entry entry = {0}; pw_php_array_next(php, array, &entry);) {
    pw_php_condition here =
        pw_php_and(php, entry.present, matches(call, needle, entry.value, is_strict));
    if (here == pw_php_always) return pw_php_true;
    if (here != pw_php_never && ++undecided <= PW_TUNED(builtin_in_array_cases))
      found = pw_php_or(php, found, here);
    if (undecided > PW_TUNED(builtin_in_array_cases) && needle->kind == PW_PAGE_UNKNOWN) break;
  }
  return undecided > PW_TUNED(builtin_in_array_cases) ? pw_php_opaque(call, NULL)
                                                      : pw_php_from_condition(php, found);
}

static pw_php_value array_search(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value result = pw_php_false;
  bool is_strict = false;
  if (!pw_php_flag_at(call, 2, &is_strict)) return NULL;
  size_t size;
  const pw_php_item *items = pw_php_items(php, pw_php_array_at(call, 1), &size);
  while (size--) {
    pw_php_condition is_equal = matches(call, call->arguments[0], items[size].value, is_strict);
    result =
        pw_php_choice(php, pw_php_and(php, items[size].present, is_equal), items[size].key, result);
  }
  return result;
}

static pw_php_value array_key_exists(pw_php_call *call) {
  pw_php *php = call->php;
  if (call->arguments[0]->kind == PW_PAGE_ARRAY) pw_php_check_call(call);
  pw_php_value found = pw_php_array_get(php, pw_php_array_at(call, 1), call->arguments[0]);
  return pw_php_from_condition(php, pw_php_not(php, pw_php_has_type(php, found, PW_TYPE_ABSENT)));
}

static pw_php_value array_keys(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value array = pw_php_array_at(call, 0), keys = pw_php_empty_array;
  bool is_strict = false;
  if (!pw_php_flag_at(call, 2, &is_strict)) return NULL;
  for (pw_php_item item = {0}; pw_php_next_item(php, array, &item);) {
    if (call->count > 1)
      item.present =
          pw_php_and(php, item.present, matches(call, call->arguments[1], item.value, is_strict));
    item.reference = NULL;
    keys = pw_php_append_for(php, keys, &item, item.key);
  }
  return keys;
}

static pw_php_value array_values(pw_php_call *call) {
  pw_php_value array = pw_php_array_at(call, 0), values = pw_php_empty_array;
  for (pw_php_item item = {0}; pw_php_next_item(call->php, array, &item);)
    values = pw_php_append_for(call->php, values, &item, item.value);
  return values;
}

static pw_php_value add_under(pw_php *php, pw_php_value array, const pw_php_item *item,
                              pw_php_value key, pw_php_value value) {
  if (!pw_php_is(key, PW_TYPE_INT)) key = pw_php_to_string(php, key);
  return item->is_rest ? pw_php_array_add_rest(php, array, key, value)
                       : pw_php_array_add(php, array, item->present, key, value);
}

static pw_php_value array_flip(pw_php_call *call) {
  pw_php_value array = pw_php_array_at(call, 0), result = pw_php_empty_array;
  pw_php_value filling = call->builtin->variant ? call->arguments[1] : NULL;
  for (pw_php_item item = {0}; pw_php_next_item(call->php, array, &item);)
    if (filling || item.value->types & (PW_TYPE_INT | PW_TYPE_STRING))
      result = add_under(call->php, result, &item, item.value, filling ? filling : item.key);
    else
      pw_php_raise(call->php, PW_PHP_WARNING, item.present,
                   "array_flip(): Can only flip string and integer values, entry skipped");
  return result;
}

static pw_php_value array_combine(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value keys = pw_php_array_at(call, 0), values = pw_php_array_at(call, 1),
               result = pw_php_empty_array;
  if (pw_php_array_size(keys) != pw_php_array_size(values)) pw_php_check_call(call);
  bool is_paired = keys == values || (pw_php_array_is_exact(keys) && pw_php_array_is_exact(values));
  pw_php_item value = {.value = is_paired ? pw_php_null : pw_php_array_any(php, values)};
  for (pw_php_item key = {0}; value.value && pw_php_next_item(php, keys, &key);) {
    if (is_paired && !pw_php_next_item(php, values, &value)) return NULL;
    result = add_under(php, result, &key, key.value, value.value);
  }
  return result;
}

static pw_php_value map_together(pw_php_call *call) {
  pw_php *php = call->php;
  size_t width = call->count - 1, longest = 0;
  pw_php_value *arrays = pw_php_allocate(php, 2 * width * sizeof *arrays), *row = arrays + width;
  pw_php_entry *at = pw_php_allocate(php, width * sizeof *at);
  pw_php_value callback = call->arguments[0], result = pw_php_empty_array;
  bool is_exact = true, zips = callback->kind == PW_PAGE_NULL;
  for (size_t i = 0; i < width; i++) {
    arrays[i] = pw_php_array_at(call, i + 1);
    is_exact &= pw_php_array_is_exact(arrays[i]);
    longest = PW_MAX(longest, pw_php_array_size(arrays[i]));
  }
  if (!is_exact) {
    for (size_t i = 0; i < width; i++)
      row[i] = pw_php_either(php, pw_php_array_any(php, arrays[i]), pw_php_null);
    pw_php_value any =
        zips ? pw_php_array_of(php, row, width) : pw_php_invoke_many(php, callback, row, width);
    return pw_php_array_add_rest(php, result, NULL, any);
  }
  while (longest--) {
    bool has_any = false;
    for (size_t i = 0; i < width; i++) {
      bool has_next = pw_php_array_next(php, arrays[i], &at[i]);
      row[i] = has_next ? at[i].value : pw_php_null;
      has_any |= has_next;
    }
    if (!has_any) break;
    pw_php_value next =
        zips ? pw_php_array_of(php, row, width) : pw_php_invoke(php, callback, row, width);
    result = pw_php_array_add(php, result, pw_php_always, NULL, next);
  }
  return result;
}

static pw_php_value array_map(pw_php_call *call) {
  if (call->count > 2) return map_together(call);
  pw_php *php = call->php;
  pw_php_value callback = call->arguments[0], array = pw_php_array_at(call, 1),
               result = pw_php_empty_array;
  if (callback->kind == PW_PAGE_NULL) return array;
  for (pw_php_item item = {0}; pw_php_next_item(php, array, &item);) {
    item.value = pw_php_invoke_for(php, &item, callback, &item.value, 1);
    item.reference = NULL;
    result = pw_php_add_item(php, result, &item, false);
  }
  return result;
}

static pw_php_value array_filter(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value array = pw_php_array_at(call, 0), callback = pw_php_argument(call, 1),
               result = pw_php_empty_array;
  int64_t mode = 0;
  if (!pw_php_integer_at(call, 2, &mode)) return pw_php_opaque(call, array);
  for (pw_php_item item = {0}; pw_php_next_item(php, array, &item);) {
    pw_php_value pair[] = {item.value, item.key}, keeps = item.value;
    if (callback->kind != PW_PAGE_NULL)
      keeps = pw_php_invoke_for(php, &item, callback, pair + (mode == USE_KEY),
                                mode == USE_BOTH ? 2 : 1);
    pw_php_condition passes = pw_php_truth(php, keeps);
    if (item.is_rest && callback->kind != PW_PAGE_NULL)
      item.value = pw_php_tested(php, item.value, passes);
    item.present = pw_php_and(php, item.present, passes);
    result = pw_php_add_item(php, result, &item, false);
  }
  return result;
}

static pw_php_value array_change_key_case(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value array = pw_php_array_at(call, 0), result = pw_php_empty_array;
  bool is_upper = false;
  if (!pw_php_flag_at(call, 1, &is_upper)) return pw_php_opaque(call, array);
  for (pw_php_item item = {0}; pw_php_next_item(php, array, &item);) {
    if (!pw_php_is(item.key, PW_TYPE_INT))
      item.key = pw_php_delegate(php, is_upper ? "strtoupper" : "strtolower", &item.key, 1);
    result = pw_php_add_item(php, result, &item, false);
  }
  return result;
}

static pw_php_value array_is_list(pw_php_call *call) {
  pw_php_value array = pw_php_array_at(call, 0);
  if (!pw_php_array_is_exact(array)) return pw_php_opaque(call, NULL);
  int64_t next = 0;
  for (pw_php_entry entry = {0}; pw_php_array_next(call->php, array, &entry);)
    if (entry.key->kind != PW_PAGE_INTEGER || entry.key->integer != next++) return pw_php_false;
  return pw_php_true;
}

static pw_php_value array_rand(pw_php_call *call) {
  pw_php_value key = pw_php_array_any_key(call->php, pw_php_array_at(call, 0));
  if (!key) pw_php_check_call(call);
  if (!key || call->count == 1) return key;
  return pw_php_either(call->php, key,
                       pw_php_array_add_rest(call->php, pw_php_empty_array, NULL, key));
}

const pw_php_builtin pw_php_array_builtins[] = {
    {"count sizeof", count, PW_TYPE_INT, 1, .split = 1, .parameters = "value,mode",
     PW_PHP_SEMANTICS(.traits = PW_TRAIT_COUNTS_ENTRIES)},
    {"in_array", in_array, PW_TYPE_BOOL, 2, .split = 1, .parameters = "needle,haystack,strict",
     PW_PHP_SEMANTICS(.if_tested = pw_php_test_membership)},
    {"array_search", array_search, PW_TYPE_INT | PW_TYPE_STRING | PW_TYPE_FALSE, 2,
     .parameters = "needle,haystack,strict",
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_NO_ARGUMENT, .if_tested = pw_php_test_membership)},
    {"array_key_exists key_exists", array_key_exists, PW_TYPE_BOOL, 2, .parameters = "key,array",
     PW_PHP_SEMANTICS(.if_tested = pw_php_test_membership)},
    {"array_keys", array_keys, PW_TYPE_ARRAY, 1, .parameters = "array,filter_value,strict",
     PW_PHP_CARRIES(0)},
    {"array_values", array_values, PW_TYPE_ARRAY, .required = 1},
    {"array_flip", array_flip, PW_TYPE_ARRAY, .required = 1},
    {"array_fill_keys", array_flip, PW_TYPE_ARRAY, 2, .variant = true, .parameters = "keys,value"},
    {"array_combine", array_combine, PW_TYPE_ARRAY, 2, .parameters = "keys,values"},
    {"array_map", array_map, PW_TYPE_ARRAY, 2, .parameters = "callback,array"},
    {"array_filter", array_filter, PW_TYPE_ARRAY, 1, .parameters = "array,callback,mode",
     PW_PHP_CARRIES(0)},
    {"array_change_key_case", array_change_key_case, PW_TYPE_ARRAY, .required = 1},
    {"array_is_list", array_is_list, PW_TYPE_BOOL, .required = 1},
    {"array_rand", array_rand, PW_TYPE_INT | PW_TYPE_STRING | PW_TYPE_ARRAY, .required = 1},
    {0}};
