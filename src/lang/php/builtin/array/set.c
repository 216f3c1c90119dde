/* Arrays as sets: differences, intersections and unique values. */
#include "base/tunables.h"
#include "lang/php/builtin/array/families.h"
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/helper.h"
#include "lang/php/builtin/support/items.h"

enum { BY_VALUE = 1, BY_KEY = 2, INTERSECTS = 4, SORT_STRING = 2 };

/* Values as strings. The constants that are surely there are found by hashing. */
typedef struct value_set {
  pw_names certain;
  PW_VECTOR(pw_php_item) uncertain;
  bool has_rest;
} value_set;

/* Converting an object would run its code. */
static pw_php_value as_string(pw_php *php, pw_php_value value) {
  return value->types & PW_TYPE_OBJECT ? value : pw_php_to_string(php, value);
}

static void add_to_set(pw_php *php, value_set *set, pw_php_item entry) {
  set->has_rest |= entry.is_rest;
  pw_php_text text = pw_php_bytes(php, entry.value);
  if (text.bytes && entry.present == pw_php_always)
    pw_names_intern(&set->certain, text.bytes, text.size);
  else
    PW_PUSH(set->uncertain, entry);
}

static pw_php_condition is_in_set(pw_php *php, const value_set *set, pw_php_value value) {
  pw_php_text text = pw_php_bytes(php, value);
  if (text.bytes && pw_names_find(&set->certain, text.bytes, text.size) != PW_NO_NAME)
    return pw_php_always;
  pw_php_condition found = pw_php_never;
  size_t cases = 0;
  if (set->has_rest || (!text.bytes && set->certain.count > PW_TUNED(builtin_set_cases)))
    return pw_php_maybe;
  value = as_string(php, value);
  for (uint32_t i = 0; !text.bytes && i < set->certain.count; i++) {
    size_t size;
    const char *bytes = pw_names_text(&set->certain, i, &size);
    found = pw_php_or(
        php, found, pw_php_compare(php, PW_PHP_IDENTICAL, value, pw_php_string(php, bytes, size)));
  }
  for (size_t i = 0; i < set->uncertain.count; i++) {
    const pw_php_item *entry = &set->uncertain.items[i];
    pw_php_condition is_same =
        pw_php_compare(php, PW_PHP_IDENTICAL, value, as_string(php, entry->value));
    pw_php_spend(php, 1);
    if (is_same == pw_php_never) continue;
    if (++cases > PW_TUNED(builtin_set_cases) || value->types & PW_TYPE_OBJECT) return pw_php_maybe;
    found = pw_php_or(php, found, pw_php_and(php, entry->present, is_same));
  }
  return found;
}

static void free_set(value_set *set) {
  pw_names_free(&set->certain);
  PW_RELEASE(set->uncertain);
}

static pw_php_condition has_entry(pw_php *php, pw_php_value array, const pw_php_item *entry,
                                  bool checks_value) {
  pw_php_value found = pw_php_array_get(php, array, entry->key);
  pw_php_condition is_there = pw_php_not(php, pw_php_has_type(php, found, PW_TYPE_ABSENT));
  if (!checks_value || is_there == pw_php_never) return is_there;
  return pw_php_and(
      php, is_there,
      pw_php_compare(php, PW_PHP_IDENTICAL, as_string(php, found), as_string(php, entry->value)));
}

/* In an intersection with a known array, unknown entries can only be some of its entries. */
static void narrow_rest(pw_php *php, pw_php_item *rest, pw_php_value other, int variant) {
  if (pw_php_array_rest(other) || !pw_php_array_size(other)) return;
  if (variant & BY_KEY) rest->key = pw_php_array_any_key(php, other);
  pw_php_value any = variant & BY_VALUE ? pw_php_array_any(php, other) : NULL;
  if (any && pw_php_is(any, PW_TYPE_STRING) && !(rest->value->types & PW_TYPE_NUMBER))
    rest->value = any;
}

static pw_php_value filter_by(pw_php *php, pw_php_value array, pw_php_value other, int variant) {
  value_set set = {0};
  for (pw_php_item item = {0}; !(variant & BY_KEY) && pw_php_next_item(php, other, &item);)
    add_to_set(php, &set, item);
  pw_php_value result = pw_php_empty_array;
  for (pw_php_item item = {0}; pw_php_next_item(php, array, &item);) {
    if (!item.is_rest) {
      pw_php_condition is_shared = variant & BY_KEY
                                       ? has_entry(php, other, &item, variant & BY_VALUE)
                                       : is_in_set(php, &set, item.value);
      item.present = pw_php_and(php, item.present,
                                variant & INTERSECTS ? is_shared : pw_php_not(php, is_shared));
    } else if (variant & INTERSECTS) {
      narrow_rest(php, &item, other, variant);
    }
    result = pw_php_add_item(php, result, &item, false);
  }
  free_set(&set);
  return result;
}

static pw_php_value filter_by_all(pw_php_call *call) {
  pw_php_value result = pw_php_array_at(call, 0);
  for (uint32_t i = 1; i < call->count; i++)
    result = filter_by(call->php, result, pw_php_array_at(call, i), call->builtin->variant);
  return result;
}

static pw_php_value array_unique(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value array = pw_php_array_at(call, 0), result = pw_php_empty_array;
  int64_t flags = SORT_STRING;
  bool is_plain = pw_php_integer_at(call, 1, &flags) && flags == SORT_STRING;
  pw_php_value kept = is_plain ? NULL : pw_php_evaluate(call);
  if (kept) return filter_by(php, array, pw_php_to_array(php, kept), BY_KEY | INTERSECTS);
  value_set seen = {0};
  for (pw_php_item entry = {0}; pw_php_next_item(php, array, &entry);) {
    pw_php_item first = entry;
    if (!entry.is_rest)
      first.present =
          pw_php_and(php, entry.present, pw_php_not(php, is_in_set(php, &seen, entry.value)));
    result = pw_php_add_item(php, result, &first, false);
    if (is_plain)
      add_to_set(php, &seen, entry);
    else
      seen.has_rest = true;
  }
  free_set(&seen);
  return result;
}

const pw_php_builtin pw_php_set_builtins[] = {
    {"array_diff", filter_by_all, PW_TYPE_ARRAY, 1, .variant = BY_VALUE, PW_PHP_CARRIES(0)},
    {"array_diff_key", filter_by_all, PW_TYPE_ARRAY, 1, .variant = BY_KEY, PW_PHP_CARRIES(0)},
    {"array_diff_assoc", filter_by_all, PW_TYPE_ARRAY, 1, .variant = BY_KEY | BY_VALUE},
    {"array_intersect", filter_by_all, PW_TYPE_ARRAY, 1, .variant = INTERSECTS | BY_VALUE,
     PW_PHP_CARRIES(0)},
    {"array_intersect_key", filter_by_all, PW_TYPE_ARRAY, 1, .variant = INTERSECTS | BY_KEY,
     PW_PHP_CARRIES(0)},
    {"array_intersect_assoc", filter_by_all, PW_TYPE_ARRAY, 1,
     .variant = INTERSECTS | BY_KEY | BY_VALUE},
    {"array_unique", array_unique, PW_TYPE_ARRAY, 1, .parameters = "array,flags"},
    {0}};
