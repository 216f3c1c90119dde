#include "lang/php/domain/widen.h"

#include "base/tunables.h"
#include "lang/php/domain/array_merge.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/object.h"
#include "lang/php/precision/precision.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"

enum { MAX_ALTERNATIVES = 24 };

pw_php_value pw_php_abstract(pw_php *php, pw_php_value value) {
  if (!value->newest) return value;
  pw_php_spend(php, 1);
  if (value->kind == PW_PAGE_UNKNOWN) {
    pw_page_node *copy = pw_php_copy_node(php, value);
    copy->newest = 0;
    copy->flags |= PW_PAGE_PLURAL;
    return copy;
  }
  if (value->kind == PW_PAGE_ARRAY) {
    uint64_t key = pw_php_key(value->pointer, 'b');
    pw_php_value abstracted = pw_php_lookup_by(php, value->id, key);
    if (!abstracted)
      pw_php_remember_by(php, value->id, key, abstracted = pw_php_abstract_array(php, value));
    return abstracted;
  }
  if (pw_php_is_split(value)) {
    pw_php_value then = pw_php_abstract(php, value->choice.then),
                 otherwise = pw_php_abstract(php, value->choice.otherwise);
    return pw_php_choice(php,
                         value->choice.condition->newest ? pw_php_maybe : value->choice.condition,
                         then, otherwise);
  }
  if (value->kind == PW_PAGE_SCOPE) value = value->group.body;
  return pw_php_group(php, PW_PAGE_SCOPE, value, 1);
}

pw_php_value pw_php_materialize_slowly(pw_php *php, pw_php_value value) {
  pw_php_spend(php, 1);
  if (pw_php_is_split(value)) {
    pw_php_value then = pw_php_materialize(php, value->choice.then),
                 otherwise = pw_php_materialize(php, value->choice.otherwise);
    pw_php_condition test = value->choice.condition;
    return pw_php_choice_node(php, test == pw_php_maybe ? pw_php_new_condition(php) : test, then,
                              otherwise);
  }
  /* An array's entries are materialized when they are taken out of it. */
  if (value->kind == PW_PAGE_ARRAY) return value;
  bool is_copied = value->kind == PW_PAGE_UNKNOWN || value->kind == PW_PAGE_CONCAT;
  pw_page_node *copy = is_copied ? pw_php_copy_node(php, value)
                                 : (pw_page_node *)pw_php_pair(php, pw_php_empty_string, value);
  copy->hash = value->hash;
  copy->newest = copy->id;
  copy->flags &= ~PW_PAGE_PLURAL;
  return copy;
}

/* The alternatives of a widened value. */
typedef struct alternatives {
  pw_php_value values[MAX_ALTERNATIVES + 1];
  size_t count;
  unsigned max_strings;
  bool is_changed;
} alternatives;

static bool is_distinct_string(pw_php_value value) {
  return value->types == PW_TYPE_STRING && value->kind != PW_PAGE_UNKNOWN;
}

/* An unknown for both. Further markup joins its parts without changing its hash. */
static pw_php_value blend(pw_php *php, pw_php_value old, pw_php_value added) {
  unsigned types = (old->types | added->types) & ~PW_TYPE_ALIAS;
  if (added->flags & PW_PAGE_OBJECTS)
    types |= added->kind == PW_PAGE_ALIAS ? PW_TYPE_ANY : PW_TYPE_OBJECT;
  bool is_general = old->kind == PW_PAGE_UNKNOWN && old->unknown.step == PW_STEP_ANY_OF &&
                    old->flags & PW_PAGE_PLURAL;
  bool is_subsumed =
      is_general && types == old->types && !(added->flags & ~old->flags & PW_PAGE_TAINTED);
  if (is_subsumed && !(added->flags & PW_PAGE_MARKUP)) return old;
  pw_page_node *blended =
      (pw_page_node *)pw_php_any_of(php, pw_php_choice_node(php, pw_php_maybe, old, added), types);
  blended->unknown.name = PW_PAGE_ONE_OF;
  blended->newest = 0;
  blended->flags |= PW_PAGE_PLURAL;
  if (is_subsumed) blended->hash = old->hash;
  return blended;
}

static pw_php_value widen_arrays(pw_php *php, pw_php_value old, pw_php_value added,
                                 unsigned max_strings) {
  bool are_open = (old->flags | added->flags) & PW_PHP_SYMBOLIC && pw_php_array_rest(old) &&
                  !(added->flags & PW_PAGE_OBJECTS);
  if (php->nesting.widenings >=
          (are_open ? PW_TUNED(php_shallow_nesting) - 1 : PW_TUNED(php_widened_nesting)) ||
      pw_php_is_too_costly_to_merge(php, old, added))
    return blend(php, old, added);
  php->nesting.widenings++;
  pw_php_value widened = pw_php_widen_array(php, old, added, max_strings);
  php->nesting.widenings--;
  return widened;
}

/* One value for both, if they belong together. */
static pw_php_value absorb(pw_php *php, pw_php_value old, pw_php_value added, bool is_full,
                           unsigned max_strings) {
  if (old->kind == PW_PAGE_ARRAY && added->kind == PW_PAGE_ARRAY)
    return widen_arrays(php, old, added, max_strings);
  if (old->kind >= PW_PAGE_OBJECT || added->kind >= PW_PAGE_OBJECT)
    return old->kind == added->kind && php->nesting.widenings < PW_TUNED(php_shallow_nesting) &&
                   pw_php_absorb_object(php, old, added)
               ? old
               : NULL;
  if (pw_php_is(old, PW_TYPE_NUMBER) && pw_php_is(added, PW_TYPE_NUMBER))
    return blend(php, old, added);
  if (old->kind == PW_PAGE_UNKNOWN && added->kind == PW_PAGE_UNKNOWN) return blend(php, old, added);
  bool is_general =
      old->kind == PW_PAGE_UNKNOWN && old->flags & PW_PAGE_PLURAL && pw_php_is(added, old->types);
  if (is_general && !(added->flags & (PW_PAGE_MARKUP | PW_PAGE_OBJECTS | PW_PAGE_TAINTED)) &&
      (added->kind != PW_PAGE_ARRAY ||
       php->nesting.widenings >= PW_TUNED(php_shallow_nesting) - 1 ||
       added->flags & PW_PHP_SYMBOLIC) &&
      added != pw_php_absent && (is_full || !is_distinct_string(added)))
    return old;
  if (is_full && is_distinct_string(added) && old->kind == PW_PAGE_UNKNOWN)
    return blend(php, old, added);
  if (added->kind == PW_PAGE_ARRAY && old->kind == PW_PAGE_UNKNOWN &&
      (php->nesting.widenings >= PW_TUNED(php_widened_nesting) ||
       (is_general && added->flags & PW_PHP_SYMBOLIC && pw_php_array_rest(added) &&
        !(added->flags & PW_PAGE_OBJECTS))))
    return blend(php, old, added);
  return NULL;
}

/* Folds the array into an alternative that may be any array. False if there is none. */
static bool blend_array(pw_php *php, pw_php_value array, alternatives *all) {
  for (size_t i = 0; i < all->count; i++) {
    if (all->values[i]->kind != PW_PAGE_UNKNOWN || !(all->values[i]->types & PW_TYPE_ARRAY))
      continue;
    pw_php_value both = blend(php, all->values[i], array);
    all->is_changed |= both != all->values[i];
    all->values[i] = both;
    return true;
  }
  return false;
}

static void add_alternative(pw_php *php, pw_php_value added, alternatives *all) {
  if (pw_php_is_split(added)) {
    add_alternative(php, added->choice.then, all);
    add_alternative(php, added->choice.otherwise, all);
    return;
  }
  pw_php_spend(php, 1);
  size_t strings = 0;
  for (size_t i = 0; i < all->count; i++) {
    if (all->values[i]->hash == added->hash) return;
    strings += is_distinct_string(all->values[i]);
  }
  bool is_full = strings >= all->max_strings || all->count >= MAX_ALTERNATIVES;
  if (added->kind == PW_PAGE_ARRAY && added->flags & PW_PHP_SYMBOLIC &&
      pw_php_may_approximate(php, PW_PHP_BLENDED_ARRAYS) && !pw_php_is_kept_table(php, added) &&
      blend_array(php, added, all))
    return;
  for (size_t i = 0; i < all->count; i++) {
    pw_php_value both = absorb(php, all->values[i], added, is_full, all->max_strings);
    if (!both) continue;
    all->is_changed |= both != all->values[i];
    all->values[i] = both;
    return;
  }
  if (all->count > MAX_ALTERNATIVES) {
    pw_php_value both = blend(php, all->values[MAX_ALTERNATIVES], added);
    all->is_changed |= both != all->values[MAX_ALTERNATIVES];
    all->values[MAX_ALTERNATIVES] = both;
    return;
  }
  if (all->count == MAX_ALTERNATIVES || (is_full && strings && is_distinct_string(added)))
    added = blend(php, added, added);
  all->values[all->count++] = added;
  all->is_changed = true;
}

/* Where `old` still has conditions, dropping them is itself a change. */
static void list_alternatives(pw_php *php, pw_php_value value, alternatives *all) {
  if (pw_php_is_split(value)) {
    all->is_changed |= value->choice.condition != pw_php_maybe;
    list_alternatives(php, value->choice.then, all);
    list_alternatives(php, value->choice.otherwise, all);
  } else if (all->count < MAX_ALTERNATIVES) {
    all->values[all->count++] = value;
  } else {
    add_alternative(php, value, all);
  }
}

pw_php_value pw_php_widen(pw_php *php, pw_php_value old, pw_php_value added, unsigned max_strings) {
  if (old == added) return old;
  added = pw_php_abstract(php, added);
  if (!old || old->hash == added->hash) return old ? old : added;
  alternatives all;
  all.count = 0, all.max_strings = max_strings, all.is_changed = false;
  list_alternatives(php, old, &all);
  add_alternative(php, added, &all);
  if (!all.is_changed) return old;
  pw_php_value widened = all.values[--all.count];
  while (all.count)
    widened = pw_php_choice_node(php, pw_php_maybe, all.values[--all.count], widened);
  return widened;
}
