#include "lang/php/builtin/support/items.h"
#include "lang/php/state/reference.h"

bool pw_php_next_item(pw_php *php, pw_php_value array, pw_php_item *item) {
  const pw_php_entries *entries = array->pointer;
  pw_php_entry entry = {.next = item->next};
  bool has_entry = pw_php_array_next(php, array, &entry);
  /* A rest that was added to after later entries lies on both sides of them. */
  bool comes_again = entries->has_late_rest && !item->is_rest;
  if (entries->rest &&
      (item->rests ? !has_entry && comes_again : !has_entry || entry.next > entries->rest_at)) {
    pw_php_value value = pw_php_array_rest(array);
    *item = (pw_php_item){entries->rest_key, value,           pw_php_maybe, true,
                          item->next,        item->rests + 1, NULL};
    return true;
  }
  if (!has_entry) return false;
  pw_php_value stored = pw_php_entry_at(entries, entry.next - 1);
  bool is_shared = stored->kind == PW_PAGE_ALIAS && pw_php_unless_ended(php, stored) == stored;
  *item = (pw_php_item){entry.key,
                        entry.value,
                        entry.present,
                        false,
                        entry.next,
                        item->rests,
                        is_shared ? stored : NULL};
  return true;
}

pw_php_item *pw_php_items(pw_php *php, pw_php_value array, size_t *count) {
  size_t most = pw_php_array_most_visits(array) + 2; /* the rest may come twice */
  pw_php_item *items = pw_php_allocate(php, most * sizeof *items);
  *count = 0;
  for (pw_php_item item = {0}; pw_php_next_item(php, array, &item);) items[(*count)++] = item;
  assert(*count <= most);
  return items;
}

static pw_php_value add(pw_php *php, pw_php_value array, const pw_php_item *item, pw_php_value key,
                        pw_php_value value) {
  if (item->present == pw_php_never) return array;
  if (item->is_rest) return pw_php_array_add_rest(php, array, key, value);
  if (item->reference && value == item->value) value = item->reference;
  return pw_php_array_add(php, array, item->present, key, value);
}

/* Makes the key of the next entry that is appended unknown. */
static pw_php_value with_unknown_next_key(pw_php *php, pw_php_value array) {
  const pw_php_entries *old = array->pointer;
  if (old->is_next_unsure && old->next_key) return array;
  pw_page_node *copy = pw_php_copy_array(php, array, old->count);
  pw_php_entries *entries = copy->pointer;
  entries->is_next_unsure = true;
  entries->next_key = PW_MAX(entries->next_key, 1);
  return pw_php_finish_array(copy);
}

pw_php_value pw_php_add_item(pw_php *php, pw_php_value array, const pw_php_item *item,
                             bool renumber) {
  bool is_integer = pw_php_is(item->key, PW_TYPE_INT);
  if (is_integer && renumber) return add(php, array, item, NULL, item->value);
  if (is_integer && !item->is_rest && !pw_php_is_constant(item->key))
    return add(php, with_unknown_next_key(php, array), item, NULL, item->value);
  return add(php, array, item, item->key, item->value);
}

pw_php_value pw_php_append_for(pw_php *php, pw_php_value array, const pw_php_item *item,
                               pw_php_value value) {
  return add(php, array, item, NULL, value);
}

pw_php_value pw_php_invoke_for(pw_php *php, const pw_php_item *item, pw_php_value callback,
                               const pw_php_value *arguments, size_t count) {
  if (item->is_rest) return pw_php_invoke_many(php, callback, arguments, count);
  return pw_php_invoke_if(php, item->present, callback, arguments, count);
}

pw_php_value pw_php_unordered(pw_php *php, pw_php_value array, bool renumber) {
  pw_php_value any = pw_php_array_any(php, array);
  if (!any) return array;
  return pw_php_array_add_rest(php, pw_php_empty_array,
                               renumber ? NULL : pw_php_array_any_key(php, array), any);
}
