/* An array's internal pointer. Where entries may be missing, a pointer that has passed n of them
 * stands for the entry that follows the first n which are there. */
#include "lang/php/builtin/array/families.h"
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/items.h"
#include "lang/php/builtin/support/results.h"

enum { MOST_CHOICES = 256 }; /* the size of a table below; past it, the pointer may be anywhere */

static pw_php_value part_of(const pw_php_item *item, bool wants_key) {
  return wants_key ? item->key : item->value;
}

static pw_php_value at_cursor(pw_php *php, pw_php_value array, uint32_t cursor, bool wants_key) {
  pw_php_value none = wants_key ? pw_php_null : pw_php_false;
  if (cursor != PW_PHP_LOST_CURSOR && (!cursor || pw_php_array_is_exact(array))) {
    pw_php_item item = {.next = cursor};
    if (!pw_php_next_item(php, array, &item)) return none;
    if (item.present == pw_php_always) return part_of(&item, wants_key);
  }
  size_t size, passed = 0, certain = 0;
  const pw_php_item *items = pw_php_items(php, array, &size);
  while (passed < size && items[passed].next <= cursor) passed++;
  while (certain < passed && items[certain].present == pw_php_always) certain++;
  size_t skipped = passed - certain;
  if (cursor == PW_PHP_LOST_CURSOR || pw_php_array_rest(array) ||
      skipped * (size - certain) > MOST_CHOICES)
    return pw_php_either(php, (wants_key ? pw_php_array_any_key : pw_php_array_any)(php, array),
                         none);
  /* after[n] is what follows n entries, counting from the one that the loop has come back to. */
  pw_php_value after[MOST_CHOICES + 1];
  for (size_t n = 0; n <= skipped; n++) after[n] = none;
  while (size-- > certain)
    for (size_t n = skipped + 1; n--;)
      after[n] = pw_php_choice(php, items[size].present,
                               n ? after[n - 1] : part_of(&items[size], wants_key), after[n]);
  return after[skipped];
}

static pw_php_value at_end(pw_php *php, pw_php_value array, bool wants_key) {
  pw_php_value last = wants_key ? pw_php_null : pw_php_false;
  for (pw_php_item item = {0}; pw_php_next_item(php, array, &item);)
    last = pw_php_choice(php, item.present, part_of(&item, wants_key), last);
  return last;
}

/* An unknown stays as it is, since nothing is known of its pointer anyway. */
static pw_php_value move(pw_php_call *call, pw_php_value array, uint32_t cursor) {
  if (cursor != pw_php_array_cursor(array) && call->arguments[0]->kind != PW_PAGE_UNKNOWN &&
      !(call->arguments[0]->types & PW_TYPE_OBJECT))
    call->arguments[0] = pw_php_array_with_cursor(call->php, array, cursor);
  return at_cursor(call->php, array, cursor, false);
}

static pw_php_value current(pw_php_call *call) {
  pw_php_value array = pw_php_array_at(call, 0);
  return at_cursor(call->php, array, pw_php_array_cursor(array), call->builtin->variant);
}

static pw_php_value reset(pw_php_call *call) { return move(call, pw_php_array_at(call, 0), 0); }

static pw_php_value next(pw_php_call *call) {
  pw_php_value array = pw_php_array_at(call, 0);
  uint32_t cursor = pw_php_array_cursor(array);
  pw_php_item item = {.next = cursor};
  if (cursor != PW_PHP_LOST_CURSOR && pw_php_next_item(call->php, array, &item))
    cursor = item.is_rest ? PW_PHP_LOST_CURSOR : item.next;
  return move(call, array, cursor);
}

static pw_php_value previous(pw_php_call *call) {
  pw_php_value array = pw_php_array_at(call, 0);
  uint32_t cursor = pw_php_array_cursor(array);
  if (cursor == PW_PHP_LOST_CURSOR || !pw_php_array_is_exact(array))
    return move(call, array, PW_PHP_LOST_CURSOR);
  size_t size, passed = 0;
  const pw_php_item *entries = pw_php_items(call->php, array, &size);
  while (passed < size && entries[passed].next <= cursor) passed++;
  if (!passed || passed == size) return move(call, array, size ? entries[size - 1].next : 0);
  return move(call, array, passed > 1 ? entries[passed - 2].next : 0);
}

static pw_php_value end(pw_php_call *call) {
  pw_php_value array = pw_php_array_at(call, 0);
  uint32_t before = 0, after = 0;
  for (pw_php_entry entry = {0}; pw_php_array_next(call->php, array, &entry); after = entry.next)
    before = after;
  move(call, array, pw_php_array_is_exact(array) ? before : PW_PHP_LOST_CURSOR);
  return at_end(call->php, array, false);
}

/* Gone from PHP 8, but older applications loop with it. */
static pw_php_value each(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value array = pw_php_array_at(call, 0);
  uint32_t cursor = pw_php_array_cursor(array);
  pw_php_value key = at_cursor(php, array, cursor, true),
               value = at_cursor(php, array, cursor, false);
  pw_php_value pair = pw_php_array_of(php, (pw_php_value[]){key, value}, 2);
  pair = pw_php_array_set(php, pair, pw_php_c_string(php, "value"), value);
  pair = pw_php_array_set(php, pair, pw_php_c_string(php, "key"), key);
  next(call);
  return pw_php_choice(php, pw_php_has_type(php, key, PW_TYPE_NULL), pw_php_false, pair);
}

static pw_php_value array_key_first(pw_php_call *call) {
  return at_cursor(call->php, pw_php_array_at(call, 0), 0, true);
}

static pw_php_value array_key_last(pw_php_call *call) {
  return at_end(call->php, pw_php_array_at(call, 0), true);
}

const pw_php_builtin pw_php_cursor_builtins[] = {
    {"current pos", current, PW_TYPE_ANY, .required = 1},
    {"key", current, PW_TYPE_INT | PW_TYPE_STRING | PW_TYPE_NULL, 1, .variant = true},
    {"reset", reset, PW_TYPE_ANY, 1, .by_reference = 1},
    {"next", next, PW_TYPE_ANY, 1, .by_reference = 1},
    {"prev", previous, PW_TYPE_ANY, 1, .by_reference = 1},
    {"end", end, PW_TYPE_ANY, 1, .by_reference = 1},
    {"each", each, PW_TYPE_ARRAY | PW_TYPE_FALSE, 1, .by_reference = 1},
    {"array_key_first", array_key_first, PW_TYPE_INT | PW_TYPE_STRING | PW_TYPE_NULL,
     .required = 1},
    {"array_key_last", array_key_last, PW_TYPE_INT | PW_TYPE_STRING | PW_TYPE_NULL, .required = 1},
    {0}};
