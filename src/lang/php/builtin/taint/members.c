#include "lang/php/builtin/taint/members.h"

#include "lang/php/value/entries.h"
#include "lang/php/value/value.h"

const pw_page_node *pw_php_member_at(const pw_page_node *array, uint32_t position,
                                     const pw_page_node **key) {
  const pw_php_entries *entries = array->pointer;
  *key = NULL;
  if (position == entries->count) *key = entries->rest_key;
  if (position >= entries->count) return position == entries->count ? entries->rest : NULL;
  /* Only the keys of a list, which has no shape, are made on demand. */
  if (entries->shape) *key = pw_php_key_at(NULL, entries, position);
  pw_php_value value = pw_php_entry_at(entries, position);
  return value ? value : pw_php_absent;
}
