#include "lang/php/domain/registry.h"

#include "base/tunables.h"
#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/string.h"
#include "lang/php/domain/widen.h"
#include "lang/php/machine/function.h"
#include "lang/php/precision/precision.h"
#include "lang/php/project/spelled.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"
#include "lang/php/value/wildcard.h"

bool pw_php_holds_registry(pw_php_value value) {
  if (!(value->flags & PW_PAGE_OBJECTS) || !(value->types & PW_TYPE_ARRAY)) return false;
  if (value->kind == PW_PAGE_CHOICE)
    return pw_php_holds_registry(value->choice.then) ||
           pw_php_holds_registry(value->choice.otherwise);
  return value->kind == PW_PAGE_ARRAY && PW_TUNED(php_registries) &&
         pw_php_entries_of(value)->with_objects > PW_TUNED(php_searched_objects);
}

static bool has_pattern(pw_php *php, pw_php_value array, pw_php_value key,
                        pw_php_wildcard *pattern) {
  const pw_php_entries *entries = pw_php_entries_of(array);
  if (!pw_php_holds_registry(array) || key->types != PW_TYPE_STRING ||
      !(key->flags & PW_PHP_SYMBOLIC) ||
      (!entries->by_pattern && !pw_php_may_approximate(php, PW_PHP_REGISTRIES)))
    return false;
  pw_php_wildcard_of(key, pattern);
  return pattern->known >= PW_TUNED(php_known_name_bytes);
}

/* Whether the running function, or the one that it works for, is somewhere given this very name.
 * What it leads to is then reached from there. */
static bool is_spelled_out(pw_php *php, pw_php_text name) {
  if (!php->spelled.count) pw_php_list_spelled(php->program, &php->spelled);
  const pw_php_frame *frame = php->frame;
  for (unsigned i = 0; i < PW_TUNED(php_spelling_calls) && frame && frame->locals;
       i++, frame = frame->caller)
    if (pw_php_is_spelled(&php->spelled, frame->function->node->text, name)) return true;
  return false;
}

static bool are_alike(const pw_php_wildcard *pattern, pw_php_text own, pw_php_text other) {
  pw_php_wildcard wider;
  pw_php_wildcard_from_text(other, &wider);
  return pw_php_wildcard_matches(pattern, other) || pw_php_wildcard_matches(&wider, own);
}

pw_php_value pw_php_registry_find(pw_php *php, pw_php_value array, pw_php_value key) {
  pw_php_wildcard pattern;
  if (!has_pattern(php, array, key, &pattern)) return NULL;
  pw_php_add_note(php, PW_PAGE_LOSS_ASSUMED,
                  "a computed name in a large table of objects is none that a call spells out");
  const pw_php_entries *entries = pw_php_entries_of(array);
  pw_php_value found = pw_php_absent, own = pw_php_wildcard_text(php, &pattern);
  if (entries->stored)
    found = pw_php_one_of(php, pw_php_only(php, entries->stored, PW_TYPE_DATA), found);
  for (pw_php_entry entry = {0};
       entries->by_pattern && pw_php_array_next(php, entries->by_pattern, &entry);)
    if (are_alike(&pattern, pw_php_bytes(php, own), pw_php_bytes(php, entry.key)))
      found = pw_php_one_of(php, entry.value, found);
  pw_php_spend(php, entries->count / 8);
  for (uint32_t i = entries->count; i--;) {
    pw_php_value value = pw_php_entry_at(entries, i);
    if (!value) continue;
    pw_php_text name = pw_php_bytes(php, pw_php_key_at(php, entries, i));
    if (pw_php_wildcard_matches(&pattern, name) && !is_spelled_out(php, name))
      found = pw_php_one_of(php, value, found);
  }
  return found;
}

pw_php_value pw_php_registry_store(pw_php *php, pw_php_value array, pw_php_value key,
                                   pw_php_value value) {
  pw_php_wildcard pattern;
  if (value->kind != PW_PAGE_OBJECT || !has_pattern(php, array, key, &pattern)) return NULL;
  pw_php_value name = pw_php_wildcard_text(php, &pattern),
               table = pw_php_entries_of(array)->by_pattern;
  if (!table) table = pw_php_empty_array;
  pw_php_value old = pw_php_only(php, pw_php_array_peek(php, table, name), PW_TYPE_OBJECT);
  table = pw_php_array_set(php, table, name, pw_php_widen(php, old, value, 0));
  /* Whatever goes through the whole array meets an unknown in its place. */
  array = pw_php_array_add_rest(
      php, array, key,
      pw_php_unknown(php, PW_SOURCE_WIDENED, "one of many objects", PW_TYPE_OBJECT));
  ((pw_php_entries *)array->pointer)->by_pattern = table;
  return pw_php_finish_array((pw_page_node *)array);
}
