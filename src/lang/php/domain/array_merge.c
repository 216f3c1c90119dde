#include "lang/php/domain/array_merge.h"

#include "base/tunables.h"
#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/registry.h"
#include "lang/php/domain/widen.h"
#include "lang/php/precision/limits.h"
#include "lang/php/precision/precision.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/unknown.h"

#include <stdlib.h>

/* How two arrays are combined: by a choice on the condition, or without one by widening. */
typedef struct merging {
  pw_php_condition condition;
  unsigned max_strings;
  const pw_php_entries *a, *b;
} merging;

/* Where many entries are missing, they share one unknown rather than each having its own. */
static pw_php_value missing(pw_php *php, const pw_php_entries *entries, const pw_php_entries *other,
                            pw_php_value key) {
  if (!entries->rest) return pw_php_absent;
  if (!entries->base || other->size < entries->size + PW_TUNED(php_many_missing))
    return pw_php_array_miss(php, entries, key);
  return pw_php_choice_node(php, pw_php_maybe, entries->rest, pw_php_absent);
}

/* Either value may be NULL, where its array has no such entry. */
static pw_php_value merge_values(pw_php *php, const merging *how, pw_php_value key, pw_php_value a,
                                 pw_php_value b) {
  if (a == b) return a;
  if (!a) a = missing(php, how->a, how->b, key);
  if (!b) b = missing(php, how->b, how->a, key);
  bool is_too_costly = (a->flags | b->flags) & PW_PHP_SYMBOLIC &&
                       !((a->flags | b->flags) & PW_PAGE_OBJECTS) &&
                       (a->kind == PW_PAGE_CHOICE || b->kind == PW_PAGE_CHOICE) &&
                       pw_php_is_too_costly_to_merge(php, a, b);
  if (is_too_costly && how->condition) {
    unsigned types = a->types | b->types;
    pw_php_value either =
        pw_php_any_of(php, pw_php_choice_node(php, how->condition, a, b), types & ~PW_TYPE_ABSENT);
    return types & PW_TYPE_ABSENT ? pw_php_choice_node(php, pw_php_maybe, either, pw_php_absent)
                                  : either;
  }
  return how->condition ? pw_php_choice(php, how->condition, a, b)
                        : pw_php_widen(php, pw_php_abstract(php, a), b, how->max_strings);
}

static pw_page_node *merge_same_shape(pw_php *php, const merging *how, pw_php_value a) {
  const pw_php_entries *first = how->a, *second = how->b;
  uint32_t count = PW_MAX(first->count, second->count),
           shared = PW_MIN(first->count, second->count);
  pw_page_node *merged = pw_php_copy_array(php, a, count);
  for (uint32_t i = 0; i < count; i++) {
    if (i % PW_PHP_CHUNK == 0 && i + PW_PHP_CHUNK <= shared &&
        first->chunks[i / PW_PHP_CHUNK] == second->chunks[i / PW_PHP_CHUNK]) {
      i += PW_PHP_CHUNK - 1;
      continue;
    }
    pw_php_value x = pw_php_entry_at(first, i), y = pw_php_entry_at(second, i);
    if (x == y) continue;
    pw_php_value value = merge_values(php, how, pw_php_key_at(php, first, i), x, y);
    if (value != x) pw_php_put_at(php, merged, i, value);
  }
  return merged;
}

static uint32_t skip_gaps(const pw_php_entries *entries, uint32_t position) {
  while (position < entries->count && !pw_php_entry_at(entries, position)) position++;
  return position;
}

/* Lists the keys of both so that each keeps its order. Returns false if that cannot be done. */
static bool interleave(pw_php *php, const merging *how, pw_php_value *keys, uint32_t *count) {
  const pw_php_entries *a = how->a, *b = how->b;
  bool is_ordered = true;
  uint32_t j = 0;
  for (uint32_t i = skip_gaps(a, 0);; i = skip_gaps(a, i + 1)) {
    pw_php_value key = i < a->count ? pw_php_key_at(php, a, i) : NULL;
    uint32_t match = key ? pw_php_position_of(php, b, key) : b->count;
    if (match != UINT32_MAX) {
      is_ordered &= match >= j || !key;
      for (; j < match; j++) {
        pw_php_value other = pw_php_entry_at(b, j) ? pw_php_key_at(php, b, j) : NULL;
        if (other && pw_php_position_of(php, a, other) == UINT32_MAX) keys[(*count)++] = other;
      }
    }
    if (!key) return is_ordered;
    keys[(*count)++] = key;
  }
}

static pw_page_node *merge_other_shape(pw_php *php, const merging *how, pw_php_value a,
                                       bool is_forced) {
  size_t most = (size_t)how->a->count + how->b->count;
  pw_php_value *keys = pw_memory_resize(NULL, 2 * most, sizeof *keys), *values = keys + most;
  uint32_t count = 0;
  pw_page_node *merged = NULL;
  pw_php_spend(php, most / 2);
  bool is_ordered = interleave(php, how, keys, &count);
  if (!is_ordered && is_forced) pw_php_doubt(php, "arrays in different orders that were merged");
  if (is_ordered || is_forced) {
    count = PW_MIN(count, 2 * PW_PHP_MAX_ENTRIES);
    for (uint32_t i = 0; i < count; i++)
      values[i] = merge_values(php, how, keys[i],
                               pw_php_entry_at(how->a, pw_php_position_of(php, how->a, keys[i])),
                               pw_php_entry_at(how->b, pw_php_position_of(php, how->b, keys[i])));
    merged = pw_php_build_array(php, a, keys, values, count);
    if (how->a->overwritten || how->b->overwritten)
      ((pw_php_entries *)merged->pointer)->overwritten = count;
  }
  free(keys);
  return merged;
}

static pw_php_value widen_either(pw_php *php, pw_php_value a, pw_php_value b,
                                 unsigned max_strings) {
  return b && a != b ? pw_php_widen(php, a, b, max_strings) : a;
}

static pw_php_value join_patterns(pw_php *php, pw_php_value all, pw_php_value more) {
  if (!all || !more || all->hash == more->hash) return all ? all : more;
  for (pw_php_entry entry = {0}; pw_php_array_next(php, more, &entry);) {
    pw_php_value old = pw_php_only(php, pw_php_array_peek(php, all, entry.key), PW_TYPE_OBJECT);
    all = pw_php_array_set(php, all, entry.key, pw_php_widen(php, old, entry.value, 0));
  }
  return all;
}

static void merge_rests(pw_php *php, const merging *how, pw_page_node *merged) {
  const pw_php_entries *a = how->a, *b = how->b;
  pw_php_entries *entries = merged->pointer;
  if (!b->rest) return;
  entries->by_pattern = join_patterns(php, a->by_pattern, b->by_pattern);
  entries->rest_at = a->rest ? PW_MIN(a->rest_at, b->rest_at) : b->rest_at;
  entries->overwritten = PW_MAX(entries->overwritten, b->overwritten);
  unsigned max_strings = how->condition ? PW_TUNED(php_rest_strings) : how->max_strings;
  /* A base stands for the entries of both only if both have it: its tests are not conditional. */
  bool is_same_base = a->base && b->base && pw_php_same(a->base, b->base);
  entries->stored = widen_either(php, is_same_base ? a->stored : a->rest,
                                 is_same_base ? b->stored : b->rest, max_strings);
  entries->stored_key = widen_either(php, is_same_base ? a->stored_key : a->rest_key,
                                     is_same_base ? b->stored_key : b->rest_key, max_strings);
  if (!is_same_base) entries->base = NULL;
  if (!is_same_base || entries->stored != a->stored || entries->stored_key != a->stored_key)
    pw_php_update_rest(php, merged);
}

static void merge_headers(pw_php *php, const merging *how, pw_page_node *merged) {
  const pw_php_entries *first = how->a, *second = how->b;
  pw_php_entries *entries = merged->pointer;
  entries->has_unsure_keys |= second->has_unsure_keys;
  entries->has_late_rest |= second->has_late_rest;
  entries->is_unordered |= second->is_unordered;
  entries->is_next_unsure |= second->is_next_unsure || first->next_key != second->next_key;
  entries->next_key = PW_MAX(first->next_key, second->next_key);
  if (first->cursor != second->cursor || (first->cursor && first->shape != second->shape))
    entries->cursor = PW_PHP_LOST_CURSOR;
  if (first->base && !second->rest) {
    entries->base = NULL;
    entries->stored = first->rest;
    entries->stored_key = first->rest_key;
  }
  merge_rests(php, how, merged);
}

static pw_php_value merge(pw_php *php, const merging *how, pw_php_value a, bool is_forced) {
  const pw_php_entries *first = how->a, *second = how->b;
  pw_php_begin_merge(php, first->count + second->count);
  pw_page_node *merged = first->shape == second->shape ? merge_same_shape(php, how, a)
                                                       : merge_other_shape(php, how, a, is_forced);
  if (merged) merge_headers(php, how, merged);
  pw_php_end_merge(php);
  return merged ? pw_php_finish_array(merged) : NULL;
}

/* Whether two arrays have little in common, and each may hold anything else as well. */
static bool are_shapeless(pw_php_value a, pw_php_value b) {
  if (a->kind != PW_PAGE_ARRAY || b->kind != PW_PAGE_ARRAY) return false;
  const pw_php_entries *first = a->pointer, *second = b->pointer;
  return first->rest && second->rest && first->shape != second->shape &&
         !pw_php_holds_registry(a) && !pw_php_holds_registry(b);
}

bool pw_php_is_too_costly_to_merge(const pw_php *php, pw_php_value a, pw_php_value b) {
  if (!pw_php_is_merge_over_budget(php, PW_PHP_VAGUE)) return false;
  bool is_known = !((a->flags | b->flags) & PW_PHP_SYMBOLIC),
       has_objects = (a->flags | b->flags) & PW_PAGE_OBJECTS;
  if ((is_known && has_objects) || pw_php_holds_registry(a) || pw_php_holds_registry(b))
    return pw_php_is_merge_over_budget(php, PW_PHP_VITAL);
  bool is_informative = is_known || (has_objects && !are_shapeless(a, b));
  return !is_informative || pw_php_is_merge_over_budget(php, PW_PHP_INFORMATIVE);
}

pw_php_value pw_php_merge_arrays(pw_php *php, pw_php_condition condition, pw_php_value a,
                                 pw_php_value b, bool is_forced) {
  if (pw_php_same(a, b)) return pw_php_richer(a, b);
  if (pw_php_is_too_costly_to_merge(php, a, b) ||
      (are_shapeless(a, b) && pw_php_may_approximate(php, PW_PHP_SHAPELESS_MERGES)) ||
      (pw_php_is_merging(php) && !pw_php_tick(php)))
    return pw_php_array_over(
        php, pw_php_any_of(php, pw_php_choice_node(php, condition, a, b),
                           PW_TYPE_ARRAY |
                               ((a->flags | b->flags) & PW_PAGE_OBJECTS ? PW_TYPE_OBJECT : 0)));
  merging how = {condition, 0, a->pointer, b->pointer};
  return merge(php, &how, a, is_forced);
}

pw_php_value pw_php_abstract_array(pw_php *php, pw_php_value array) {
  const pw_php_entries *old = array->pointer;
  pw_page_node *copy = pw_php_copy_array(php, array, old->count);
  pw_php_spend(php, old->count / 16);
  for (uint32_t i = 0; i < old->count; i++) {
    pw_php_value value = pw_php_entry_at(old, i);
    if (value && value->newest) pw_php_put_at(php, copy, i, pw_php_abstract(php, value));
  }
  if (old->base) ((pw_php_entries *)copy->pointer)->base = pw_php_abstract(php, old->base);
  copy->newest = 0;
  copy->flags |= PW_PAGE_PLURAL;
  return pw_php_finish_array(copy);
}

/* A list that has grown would grow for ever, so its new entries go to the rest. */
static pw_php_value fold_growth(pw_php *php, const pw_php_entries *old, pw_php_value added,
                                unsigned max_strings) {
  const pw_php_entries *grown = added->pointer;
  if (grown->next_key <= old->next_key) return added;
  pw_page_node *copy = pw_php_copy_array(php, added, grown->count);
  pw_php_entries *entries = copy->pointer;
  for (uint32_t i = grown->shape ? 0 : old->count; i < grown->count; i++) {
    pw_php_value value = pw_php_entry_at(grown, i);
    pw_php_value key = value ? pw_php_key_at(php, grown, i) : NULL;
    if (!key || key->kind != PW_PAGE_INTEGER || key->integer < old->next_key) continue;
    pw_php_put_at(php, copy, i, NULL);
    if (!(value = pw_php_only(php, value, ~PW_TYPE_ABSENT))) continue;
    if (!entries->stored && !entries->base) entries->rest_at = i;
    entries->has_late_rest |= entries->rest_at < PW_MIN(i, old->count) && old->rest;
    entries->stored =
        pw_php_widen(php, entries->stored, value, max_strings ? PW_TUNED(php_rest_strings) : 0);
    entries->stored_key = pw_php_widen(
        php, entries->stored_key,
        pw_php_unknown(php, PW_SOURCE_COMPUTED, PW_PAGE_SOME_KEY, PW_TYPE_INT), max_strings);
  }
  while (entries->count && !pw_php_entry_at(entries, entries->count - 1)) entries->count--;
  entries->next_key = old->next_key;
  entries->has_unsure_keys = old->has_unsure_keys || (grown->has_unsure_keys && old->next_key &&
                                                      !old->rest && !old->is_next_unsure);
  entries->is_next_unsure = old->is_next_unsure;
  pw_php_update_rest(php, copy);
  return pw_php_finish_array(copy);
}

pw_php_value pw_php_widen_array(pw_php *php, pw_php_value old, pw_php_value added,
                                unsigned max_strings) {
  added = fold_growth(php, old->pointer, added, max_strings);
  merging how = {NULL, max_strings, old->pointer, added->pointer};
  pw_php_value merged = merge(php, &how, old, true);
  if (merged != pw_php_empty_array) ((pw_page_node *)merged)->newest = 0;
  return merged->hash == old->hash && !(added->flags & PW_PAGE_MARKUP) ? old : merged;
}
