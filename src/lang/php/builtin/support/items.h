/* Iterating over an array that is only partly known. Its "rest" is the summary of any number of
 * unknown entries. Here that is one item among the known ones, so that one loop serves both in
 * order. */
#ifndef PW_LANG_PHP_BUILTIN_SUPPORT_ITEMS_H
#define PW_LANG_PHP_BUILTIN_SUPPORT_ITEMS_H

#include "lang/php/run/native.h"

typedef struct pw_php_item {
  pw_php_value key, value;
  pw_php_condition present; /* pw_php_maybe for a rest */
  bool is_rest;             /* it stands for any number of entries */
  uint32_t next, rests;     /* the position, and the rests that came before it */
  pw_php_value
      reference; /* the alias that the entry is, which stays one where it is moved; or NULL */
} pw_php_item;

/* for (pw_php_item item = {0}; pw_php_next_item(php, array, &item);) */
bool pw_php_next_item(pw_php *php, pw_php_value array, pw_php_item *item);
pw_php_item *pw_php_items(pw_php *php, pw_php_value array, size_t *count);
/* Adds an item under its own key. If `renumber`, an integer key gives way to the next one. */
pw_php_value pw_php_add_item(pw_php *php, pw_php_value array, const pw_php_item *item,
                             bool renumber);
/* Adds a value under the next integer key, wherever the item is there. */
pw_php_value pw_php_append_for(pw_php *php, pw_php_value array, const pw_php_item *item,
                               pw_php_value value);
/* Calls back once for each entry that the item stands for. */
pw_php_value pw_php_invoke_for(pw_php *php, const pw_php_item *item, pw_php_value callback,
                               const pw_php_value *arguments, size_t count);
/* The same entries in an unknown order. */
pw_php_value pw_php_unordered(pw_php *php, pw_php_value array, bool renumber);

#endif
