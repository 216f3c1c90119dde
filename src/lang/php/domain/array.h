/* Reading and writing PHP's ordered arrays, under keys that may be unknown. An array is immutable,
 * so a write gives a new one.
 *
 * An entry that is there only under a condition holds a choice with pw_php_absent. An array may
 * also have a rest: any number of further entries, smashed into one key and one value. `array` is
 * always of kind PW_PAGE_ARRAY here; pw_php_to_array makes one from any value. */
#ifndef PW_LANG_PHP_DOMAIN_ARRAY_H
#define PW_LANG_PHP_DOMAIN_ARRAY_H

#include "lang/php/value/entries.h"

typedef struct pw_php_entry {
  pw_php_value key;   /* a constant, or an unknown integer where earlier entries may be missing */
  pw_php_value value; /* never absent, and never an alias */
  pw_php_condition present; /* pw_php_always for most */
  uint32_t next;            /* the cursor */
} pw_php_entry;

/* The integer or string that a constant scalar is as a key. */
pw_php_value pw_php_normal_key(pw_php *php, pw_php_value key);
/* A key that is a wide choice becomes one string that stands for them all. */
pw_php_value pw_php_manageable_key(pw_php *php, pw_php_value key, bool is_nested);
/* What the array has under a constant key that is not among its entries. */
pw_php_value pw_php_array_miss(pw_php *php, const pw_php_entries *entries, pw_php_value key);
/* Visits all but the rest: for (pw_php_entry entry = {0}; pw_php_array_next(php, array, &entry);)
 */
bool pw_php_array_next(pw_php *php, pw_php_value array, pw_php_entry *entry);
/* The most entries that it visits. That can be more than the size, since a store under an unknown
 * key may have brought back one that was unset. */
size_t pw_php_array_most_visits(pw_php_value array);
/* As count(). */
pw_php_value pw_php_array_count(pw_php *php, pw_php_value array);
/* Any one of its values, or of its keys; NULL if it is empty. */
pw_php_value pw_php_array_any(pw_php *php, pw_php_value array);
pw_php_value pw_php_array_any_key(pw_php *php, pw_php_value array);
/* A key is any value, unknown or a choice too, and is converted as PHP does. The result of a
 * look-up may be pw_php_absent or a choice with it. */
pw_php_value pw_php_array_get(pw_php *php, pw_php_value array, pw_php_value key);
/* As pw_php_array_get, with aliases left in. */
pw_php_value pw_php_array_peek(pw_php *php, pw_php_value array, pw_php_value key);
/* Works out `rest` and `rest_key` in a copy. */
void pw_php_update_rest(pw_php *php, pw_page_node *array);
/* An array whose rest is all of an unknown. */
pw_php_value pw_php_array_over(pw_php *php, pw_php_value unknown);
/* Adds any number of entries like this one. A NULL key stands for the next integers. */
pw_php_value pw_php_array_add_rest(pw_php *php, pw_php_value array, pw_php_value key,
                                   pw_php_value value);
pw_php_value pw_php_array_set(pw_php *php, pw_php_value array, pw_php_value key,
                              pw_php_value value);
pw_php_value pw_php_array_remove(pw_php *php, pw_php_value array, pw_php_value key);
/* Sets the key, or with a NULL key appends, where `present` holds. */
pw_php_value pw_php_array_add(pw_php *php, pw_php_value array, pw_php_condition present,
                              pw_php_value key, pw_php_value value);
/* A list. */
pw_php_value pw_php_array_of(pw_php *php, const pw_php_value *values, size_t count);

#endif
