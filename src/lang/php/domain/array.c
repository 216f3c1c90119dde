#include "lang/php/domain/array.h"

#include "base/tunables.h"
#include "lang/php/domain/arithmetic.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/compare.h"
#include "lang/php/domain/convert.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/registry.h"
#include "lang/php/domain/string.h"
#include "lang/php/domain/widen.h"
#include "lang/php/machine/library.h"
#include "lang/php/machine/note.h"
#include "lang/php/precision/precision.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/deployment.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"
#include "lang/php/value/wildcard.h"

static pw_php_value some_integer(pw_php *php) {
  return pw_php_unknown(php, PW_SOURCE_COMPUTED, PW_PAGE_SOME_KEY, PW_TYPE_INT);
}

pw_php_value pw_php_normal_key(pw_php *php, pw_php_value key) {
  if (key->kind == PW_PAGE_INTEGER) return key;
  if (pw_php_is(key, PW_TYPE_NOTHING)) return pw_php_empty_string;
  if (key->types != PW_TYPE_STRING) return pw_php_to_int(php, key);
  if (!key->size || key->size > 20 || (key->kind == PW_PAGE_TEXT && key->text.bytes[0] > '9'))
    return key;
  pw_php_value number = pw_php_numeric(php, pw_php_bytes(php, key));
  bool is_canonical = number && number->kind == PW_PAGE_INTEGER &&
                      pw_php_constants_identical(php, pw_php_plain_string(php, number), key);
  return is_canonical ? number : key;
}

pw_php_value pw_php_manageable_key(pw_php *php, pw_php_value key, bool is_nested) {
  key = pw_php_refine(php, key);
  if (key->kind != PW_PAGE_CHOICE) return key;
  uint32_t most = key->flags & PW_PHP_SYMBOLIC ? PW_TUNED(php_symbolic_keys)
                  : is_nested                  ? PW_TUNED(php_nested_keys)
                                               : PW_TUNED(php_stored_keys);
  if (key->choice.leaves <= most) return key;
  if (!pw_php_is(key, PW_TYPE_STRING))
    return pw_php_derive(php, "(key)", &key, 1, PW_TYPE_STRING | PW_TYPE_INT, NULL);
  return pw_php_pair(php, pw_php_empty_string, key);
}

/* Whether any key may be the constant one. */
static bool may_be_key(pw_php *php, pw_php_value any, pw_php_value key) {
  if (key->kind != PW_PAGE_INTEGER && pw_php_is(any, PW_TYPE_NUMBER | PW_TYPE_BOOL)) return false;
  if (any->kind == PW_PAGE_UNKNOWN) return true;
  return pw_php_may_be(php, any, pw_php_bytes(php, key));
}

/* What may have been stored under this key while it was unknown. Objects are left out: a table of
 * them would otherwise be one object, with the contents of all. */
static pw_php_value stored_under(pw_php *php, const pw_php_entries *entries, pw_php_value key) {
  if (!entries->stored || !may_be_key(php, entries->stored_key, key)) return NULL;
  if (entries->stored->types & PW_TYPE_OBJECT) pw_php_doubt(php, "an object under an unknown key");
  return pw_php_only(php, entries->stored, PW_TYPE_DATA | PW_TYPE_ALIAS);
}

pw_php_value pw_php_array_miss(pw_php *php, const pw_php_entries *entries, pw_php_value key) {
  pw_php_value missed =
      entries->base ? pw_php_deployed_entry(php, entries->base, key) : pw_php_absent;
  if (!missed) {
    missed = pw_php_element(php, entries->base, key);
    missed =
        pw_php_choice(php, pw_php_has_type(php, missed, PW_TYPE_ABSENT), pw_php_absent, missed);
  }
  return pw_php_one_of(php, stored_under(php, entries, key), missed);
}

static pw_php_value value_at(pw_php *php, const pw_php_entries *entries, uint32_t position) {
  pw_php_value value = pw_php_entry_at(entries, position);
  if (!value || position >= entries->overwritten) return value;
  return pw_php_one_of(php, value,
                       stored_under(php, entries, pw_php_key_at(php, entries, position)));
}

bool pw_php_array_next(pw_php *php, pw_php_value array, pw_php_entry *entry) {
  const pw_php_entries *entries = pw_php_entries_of(array);
  while (entry->next < entries->count) {
    uint32_t position = entry->next++;
    pw_php_value value = value_at(php, entries, position);
    if (!value || value == pw_php_absent) continue;
    pw_php_spend(php, position & 1);
    entry->present = pw_php_always;
    if (value->kind == PW_PAGE_CHOICE && value->types & PW_TYPE_ABSENT) {
      entry->present = pw_php_negate(php, pw_php_is_absent(php, value));
      if (entry->present == pw_php_never) continue;
      value = pw_php_only(php, value, ~PW_TYPE_ABSENT);
    }
    entry->value = pw_php_defined(php, pw_php_resolve(php, value));
    entry->key = pw_php_key_at(php, entries, position);
    if (entries->has_unsure_keys && entry->key->kind == PW_PAGE_INTEGER &&
        (entry->key->integer || entries->rest))
      entry->key = some_integer(php);
    return true;
  }
  return false;
}

size_t pw_php_array_most_visits(pw_php_value array) {
  const pw_php_entries *entries = pw_php_entries_of(array);
  size_t most = entries->size;
  for (uint32_t i = 0; entries->stored && i < entries->overwritten; i++)
    most += pw_php_entry_at(entries, i) == pw_php_absent;
  return most;
}

pw_php_value pw_php_array_count(pw_php *php, pw_php_value array) {
  const pw_php_entries *entries = pw_php_entries_of(array);
  if (entries->rest || entries->unsure > PW_TUNED(php_counted_entries))
    return pw_php_result_of(php, php->library->find_function(php, "count"),
                            entries->base && !entries->size && !entries->stored ? &entries->base
                                                                                : &array,
                            1, PW_TYPE_INT, NULL);
  pw_php_value count = pw_php_int(php, entries->size - entries->unsure);
  for (uint32_t i = 0; entries->unsure && i < entries->count; i++) {
    pw_php_value value = pw_php_entry_at(entries, i);
    if (!value || value->kind != PW_PAGE_CHOICE || !(value->types & PW_TYPE_ABSENT)) continue;
    pw_php_value one =
        pw_php_choice(php, pw_php_is_absent(php, value), pw_php_int(php, 0), pw_php_int(php, 1));
    count = pw_php_calculate(php, PW_PHP_ADD, count, one);
  }
  return count;
}

/* Any value of a large array. Objects are not widened, since that would weaken them. */
static pw_php_value any_of_many(pw_php *php, pw_php_value array) {
  const pw_php_entries *entries = pw_php_entries_of(array);
  bool is_large = entries->size > PW_TUNED(php_searched_entries);
  pw_php_value any = entries->rest ? entries->rest : pw_php_absent, objects = NULL;
  for (uint32_t i = 0; i < entries->count; i++) {
    pw_php_value value = pw_php_entry_at(entries, i);
    if (!value) continue;
    if (!(value->types & PW_TYPE_OBJECT && value->flags & PW_PAGE_OBJECTS))
      any = pw_php_widen(php, any, value, is_large ? 0 : PW_TUNED(php_searched_entries));
    else if (entries->size <= PW_TUNED(php_searched_objects))
      objects = pw_php_one_of(php, objects, pw_php_abstract(php, value));
    else if (!objects)
      objects = pw_php_abstract(
          php, pw_php_unknown(php, PW_SOURCE_WIDENED, "one of many objects", PW_TYPE_ANY));
  }
  return pw_php_one_of(php, objects, any);
}

/* Any of the values whose keys may be `key`, or NULL. A NULL key matches all. */
static pw_php_value any_matching(pw_php *php, pw_php_value array, pw_php_value key) {
  const pw_php_entries *entries = pw_php_entries_of(array);
  bool matches_all =
      !key || (key->kind == PW_PAGE_UNKNOWN && (key->types & PW_TYPE_STRING || !entries->shape));
  pw_php_wildcard wildcard;
  bool has_wildcard = key && key->types == PW_TYPE_STRING && key->kind != PW_PAGE_UNKNOWN &&
                      entries->size > PW_TUNED(php_stored_keys);
  if (has_wildcard) pw_php_wildcard_of(key, &wildcard);
  matches_all |= has_wildcard && key->flags & PW_PHP_SYMBOLIC &&
                 wildcard.known < PW_TUNED(php_known_name_bytes) &&
                 entries->size > PW_TUNED(php_searched_entries);
  if (entries->size > (array->flags & PW_PHP_SYMBOLIC ? PW_TUNED(php_stored_keys)
                                                      : PW_TUNED(php_searched_entries)) &&
      matches_all) {
    uint64_t cache = pw_php_key(array, 'a');
    pw_php_value any = pw_php_lookup(php, PW_PHP_DERIVED, cache);
    if (any) return any;
    any = any_of_many(php, array);
    pw_php_remember(php, PW_PHP_DERIVED, cache, any);
    return any;
  }
  pw_php_value any = entries->stored;
  if (entries->base)
    any = pw_php_one_of(php, any, key ? pw_php_element(php, entries->base, key) : entries->rest);
  pw_php_spend(php, entries->count / (has_wildcard ? 8 : 2));
  for (uint32_t i = entries->count; i--;) {
    pw_php_value value = pw_php_entry_at(entries, i);
    pw_php_value own = value && key ? pw_php_key_at(php, entries, i) : NULL;
    if (own && has_wildcard && !pw_php_wildcard_matches(&wildcard, pw_php_bytes(php, own)))
      continue;
    if (value && (!own || may_be_key(php, key, own))) any = pw_php_one_of(php, value, any);
  }
  return any;
}

pw_php_value pw_php_array_any(pw_php *php, pw_php_value array) {
  pw_php_value any = any_matching(php, array, NULL);
  any = any ? pw_php_only(php, any, ~PW_TYPE_ABSENT) : NULL;
  return any ? pw_php_resolve(php, any) : NULL;
}

pw_php_value pw_php_array_any_key(pw_php *php, pw_php_value array) {
  pw_php_value any = pw_php_array_rest_key(array);
  for (pw_php_entry entry = {0}; pw_php_array_next(php, array, &entry);)
    any = pw_php_one_of(php, any, entry.key);
  return any;
}

/* With few entries, each is chosen by a test of the key, so that two look-ups agree. */
static pw_php_value peek_unknown(pw_php *php, pw_php_value array, pw_php_value key) {
  const pw_php_entries *entries = pw_php_entries_of(array);
  pw_php_value registered = pw_php_registry_find(php, array, key);
  if (registered) return registered;
  bool is_heavy = array->flags & PW_PHP_SYMBOLIC && entries->size > PW_TUNED(php_stored_keys);
  if (entries->size > PW_TUNED(php_searched_entries) || is_heavy || entries->has_unsure_keys ||
      entries->stored || key->flags & PW_PAGE_PLURAL)
    return pw_php_one_of(php, any_matching(php, array, key), pw_php_absent);
  pw_php_value found = entries->base ? pw_php_array_miss(php, entries, key) : pw_php_absent;
  for (uint32_t i = entries->count; i--;) {
    pw_php_value value = pw_php_entry_at(entries, i);
    pw_php_value own = value ? pw_php_key_at(php, entries, i) : NULL;
    if (!own || !may_be_key(php, key, own)) continue;
    pw_php_condition is_it;
    if (own->kind == PW_PAGE_INTEGER ? key->types == PW_TYPE_INT : own->size > 0)
      is_it = pw_php_compare(php, PW_PHP_IDENTICAL, key, own);
    else
      is_it = pw_php_truth(
          php, pw_php_derive(php, "is the key", (pw_php_value[]){key, own}, 2, PW_TYPE_BOOL, NULL));
    found = pw_php_choice(php, is_it, value, found);
  }
  return found;
}

static pw_php_value peek_leaf(pw_php *php, pw_php_value key, void *context) {
  pw_php_value array = context;
  const pw_php_entries *entries = pw_php_entries_of(array);
  if (key->kind == PW_PAGE_ARRAY || key->kind == PW_PAGE_OBJECT) return pw_php_absent;
  if (key->flags & PW_PAGE_VARIES) return peek_unknown(php, array, key);
  key = pw_php_normal_key(php, key);
  if (entries->has_unsure_keys && key->kind == PW_PAGE_INTEGER)
    return pw_php_one_of(php, any_matching(php, array, some_integer(php)), pw_php_absent);
  uint32_t position = pw_php_position_of(php, entries, key);
  if (position != UINT32_MAX) return value_at(php, entries, position);
  return entries->rest ? pw_php_array_miss(php, entries, key) : pw_php_absent;
}

pw_php_value pw_php_array_peek(pw_php *php, pw_php_value array, pw_php_value key) {
  if (array == pw_php_empty_array) return pw_php_absent;
  if (!(key->flags & PW_PAGE_VARIES)) return peek_leaf(php, key, (void *)array);
  if (pw_php_entries_of(array)->rest || key->flags & PW_PHP_SYMBOLIC)
    key =
        pw_php_manageable_key(php, key, pw_php_entries_of(array)->size < PW_TUNED(php_nested_keys));
  return pw_php_map_choice(php, key, peek_leaf, (void *)array);
}

pw_php_value pw_php_array_get(pw_php *php, pw_php_value array, pw_php_value key) {
  return pw_php_resolve(php, pw_php_array_peek(php, array, key));
}

void pw_php_update_rest(pw_php *php, pw_page_node *array) {
  pw_php_entries *entries = array->pointer;
  entries->rest = entries->stored;
  entries->rest_key = entries->stored_key;
  if (!entries->base) return;
  entries->rest = pw_php_one_of(php, entries->rest,
                                pw_php_abstract(php, pw_php_element(php, entries->base, NULL)));
  entries->rest_key = pw_php_one_of(php, entries->rest_key,
                                    pw_php_abstract(php, pw_php_key_of(php, entries->base)));
}

pw_php_value pw_php_array_over(pw_php *php, pw_php_value unknown) {
  pw_page_node *array = pw_php_copy_array(php, pw_php_empty_array, 0);
  ((pw_php_entries *)array->pointer)->base = unknown;
  pw_php_update_rest(php, array);
  return pw_php_finish_array(array);
}

pw_php_value pw_php_array_add_rest(pw_php *php, pw_php_value array, pw_php_value key,
                                   pw_php_value value) {
  const pw_php_entries *old = pw_php_entries_of(array);
  pw_page_node *copy = pw_php_copy_array(php, array, old->count);
  pw_php_entries *entries = copy->pointer;
  if (!old->rest) entries->rest_at = old->count;
  if (key) entries->overwritten = old->count;
  entries->has_late_rest |= old->rest && old->rest_at < old->count;
  entries->stored = pw_php_widen(php, old->stored, value, PW_TUNED(php_rest_strings));
  entries->stored_key =
      pw_php_widen(php, old->stored_key, key ? key : some_integer(php), PW_TUNED(php_rest_strings));
  if (entries->stored != old->stored || entries->stored_key != old->stored_key)
    pw_php_update_rest(php, copy);
  return pw_php_finish_array(copy);
}

static pw_php_value replace_at(pw_php *php, pw_php_value array, uint32_t position,
                               pw_php_value value) {
  if (pw_php_entry_at(array->pointer, position) == value) return array;
  pw_page_node *copy = pw_php_copy_array(php, array, pw_php_entries_of(array)->count);
  pw_php_put_at(php, copy, position, value);
  return pw_php_finish_array(copy);
}

static pw_php_value remove_unknown(pw_php *php, pw_php_value array, pw_php_value key) {
  const pw_php_entries *old = pw_php_entries_of(array);
  pw_page_node *copy = pw_php_copy_array(php, array, old->count);
  pw_php_spend(php, old->count / 4);
  for (uint32_t i = 0; i < old->count; i++) {
    pw_php_value value = pw_php_entry_at(old, i);
    if (value && may_be_key(php, key, pw_php_key_at(php, old, i)))
      pw_php_put_at(php, copy, i, pw_php_one_of(php, value, pw_php_absent));
  }
  return pw_php_finish_array(copy);
}

/* Storing pw_php_absent removes. */
static pw_php_value store(pw_php *php, pw_php_value array, pw_php_condition when, pw_php_value key,
                          pw_php_value value) {
  const pw_php_entries *entries = pw_php_entries_of(array);
  key = pw_php_refine(php, key);
  if (when == pw_php_never || key->kind == PW_PAGE_ARRAY || key->kind == PW_PAGE_OBJECT)
    return array;
  if (pw_php_is_split(key)) {
    pw_php_condition test = key->choice.condition;
    array = store(php, array, pw_php_conjoin(php, when, test), key->choice.then, value);
    return store(php, array, pw_php_conjoin(php, when, pw_php_negate(php, test)),
                 key->choice.otherwise, value);
  }
  if (!(key->flags & PW_PAGE_VARIES)) key = pw_php_normal_key(php, key);
  if (entries->has_unsure_keys && key->kind == PW_PAGE_INTEGER) key = some_integer(php);
  if (key->flags & PW_PAGE_VARIES) {
    if (value == pw_php_absent) return remove_unknown(php, array, key);
    pw_php_value registry = pw_php_registry_store(php, array, key, value);
    return registry ? registry : pw_php_array_add_rest(php, array, key, value);
  }
  uint32_t position = pw_php_position_of(php, entries, key);
  if (when != pw_php_always)
    value = pw_php_choice(php, when, value, peek_leaf(php, key, (void *)array));
  if (value == pw_php_absent && !entries->rest) value = NULL;
  if (position != UINT32_MAX) return replace_at(php, array, position, value);
  if (!value) return array;
  if (entries->count >= PW_PHP_MAX_ENTRIES) return pw_php_array_add_rest(php, array, key, value);
  return pw_php_push_entry(php, array, key, value);
}

pw_php_value pw_php_array_set(pw_php *php, pw_php_value array, pw_php_value key,
                              pw_php_value value) {
  return pw_php_array_add(php, array, pw_php_always, key, value);
}

pw_php_value pw_php_array_remove(pw_php *php, pw_php_value array, pw_php_value key) {
  return store(php, array, pw_php_always, key, pw_php_absent);
}

pw_php_value pw_php_array_add(pw_php *php, pw_php_value array, pw_php_condition present,
                              pw_php_value key, pw_php_value value) {
  if (key) return store(php, array, present, key, value);
  if (present == pw_php_never) return array;
  const pw_php_entries *old = pw_php_entries_of(array);
  if (old->count >= PW_PHP_MAX_ENTRIES || old->next_key == INT64_MAX)
    return pw_php_array_add_rest(php, array, NULL, value);
  key = pw_php_int(php, old->next_key);
  bool is_plain = !((array->flags | value->flags) & (PW_PAGE_OBJECTS | PW_PAGE_MARKUP));
  bool is_long = old->rest ? old->size >= PW_TUNED(php_uncertain_entries)
                           : old->unsure >= 2 * PW_TUNED(php_uncertain_entries) &&
                                 array->flags & PW_PHP_SYMBOLIC;
  if (is_plain && is_long && pw_php_may_approximate(php, PW_PHP_LONG_LISTS))
    return pw_php_array_add_rest(php, array, NULL, value);
  bool has_unsure_keys = old->is_next_unsure || (old->rest && old->rest_key->types & PW_TYPE_INT);
  array = pw_php_push_entry(php, array, key, pw_php_choice(php, present, value, pw_php_absent));
  if (!has_unsure_keys && present == pw_php_always) return array;
  pw_php_entries *entries = array->pointer;
  entries->is_next_unsure = true;
  entries->has_unsure_keys |= has_unsure_keys;
  return pw_php_finish_array((pw_page_node *)array);
}

pw_php_value pw_php_array_of(pw_php *php, const pw_php_value *values, size_t count) {
  uint32_t listed = (uint32_t)PW_MIN(count, PW_PHP_MAX_ENTRIES);
  pw_page_node *built = pw_php_build_array(php, pw_php_empty_array, NULL, values, listed);
  ((pw_php_entries *)built->pointer)->next_key = listed;
  pw_php_value array = pw_php_finish_array(built);
  for (size_t i = listed; i < count; i++)
    array = pw_php_array_add_rest(php, array, NULL, values[i]);
  return array;
}
