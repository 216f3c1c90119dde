/* PHP arrays: immutable and ordered, with versions that share their storage.
 *
 * An entry that is there only under a condition holds a choice with pw_php_absent. An array may
 * also have a rest: any number of further entries, of which only a summary is known. `array` is
 * always of kind PW_PAGE_ARRAY here; pw_php_to_array makes one from any value. */
#ifndef PW_LANG_PHP_RUN_ARRAY_H
#define PW_LANG_PHP_RUN_ARRAY_H

#include "lang/php/run/value.h"

typedef struct pw_php_entry {
  pw_php_value key;   /* a constant, or an unknown integer where earlier entries may be missing */
  pw_php_value value; /* never absent, and never an alias */
  pw_php_condition present; /* pw_php_always for most */
  uint32_t next;            /* the cursor */
} pw_php_entry;

extern const pw_php_value pw_php_empty_array;

/* for (pw_php_entry entry = {0}; pw_php_array_next(php, array, &entry);) visits all but the rest.
 */
bool pw_php_array_next(pw_php *php, pw_php_value array, pw_php_entry *entry);
/* Any value of the rest, and any key of it; NULL if there is no rest. */
pw_php_value pw_php_array_rest(pw_php_value array);
pw_php_value pw_php_array_rest_key(pw_php_value array);
/* Whether the keys and their order are known: no rest, and every entry surely present. */
bool pw_php_array_is_exact(pw_php_value array);
/* The entries that pw_php_array_next visits, at most. */
size_t pw_php_array_size(pw_php_value array);
/* As count(). */
pw_php_value pw_php_array_count(pw_php *php, pw_php_value array);
/* Any one of its values, or of its keys; NULL if it is empty. */
pw_php_value pw_php_array_any(pw_php *php, pw_php_value array);
pw_php_value pw_php_array_any_key(pw_php *php, pw_php_value array);

/* A key is any value, unknown or a choice too, and is converted as PHP does. The result of a
 * look-up may be pw_php_absent or a choice with it. */
pw_php_value pw_php_array_get(pw_php *php, pw_php_value array, pw_php_value key);
pw_php_value pw_php_array_set(pw_php *php, pw_php_value array, pw_php_value key,
                              pw_php_value value);
pw_php_value pw_php_array_remove(pw_php *php, pw_php_value array, pw_php_value key);
/* Sets the key, or with a NULL key appends, where `present` holds. */
pw_php_value pw_php_array_add(pw_php *php, pw_php_value array, pw_php_condition present,
                              pw_php_value key, pw_php_value value);
/* Adds any number of entries like this one. A NULL key stands for the next integers. */
pw_php_value pw_php_array_add_rest(pw_php *php, pw_php_value array, pw_php_value key,
                                   pw_php_value value);
pw_php_value pw_php_array_of(pw_php *php, const pw_php_value *values, size_t count);

/* The position of current() and next(): a cursor as in pw_php_entry, or PW_PHP_LOST_CURSOR. */
#define PW_PHP_LOST_CURSOR UINT32_MAX
uint32_t pw_php_array_cursor(pw_php_value array);
pw_php_value pw_php_array_with_cursor(pw_php *php, pw_php_value array, uint32_t cursor);

#endif
