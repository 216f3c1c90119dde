/* Looking inside strings that are only partly known: their constant pieces, and case splits on the
 * choices among them. */
#ifndef PW_LANG_PHP_BUILTIN_SUPPORT_PIECES_H
#define PW_LANG_PHP_BUILTIN_SUPPORT_PIECES_H

#include "lang/php/run/native.h"

/* A string in order. No two constant pieces are neighbours, and none is empty. */
typedef struct pw_php_pieces {
  pw_php_value *items;
  size_t count;
} pw_php_pieces;

pw_php_pieces pw_php_pieces_of(pw_php *php, pw_php_value string);
pw_php_value pw_php_join(pw_php *php, const pw_php_value *items, size_t count);
/* The constant that the string starts with, or ends with; it may be empty. */
pw_php_value pw_php_edge_of(pw_php *php, pw_php_value string, bool at_end);
/* Loop peeling, for a string that ends in a loop's iterations, each of which ends in a constant
 * such as a separator. Gives the string after one iteration or more, so that it ends in that
 * constant. `without` becomes the string after none. NULL for any other string. */
pw_php_value pw_php_with_last_iteration(pw_php *php, pw_php_value string, pw_php_value *without);
/* `onto`, followed by the bytes of the constant `string` from `start` up to `end`. */
pw_php_value pw_php_copy_range(pw_php *php, pw_php_value onto, pw_php_value string, size_t start,
                               size_t end);
/* `text`, with its bytes attributed to the literals of the constant that it was made from. */
pw_php_value pw_php_attribute(pw_php *php, pw_php_value source, pw_php_text text);

/* If a few choices are all that is unknown of an argument, calls the built-in for each string that
 * it can be and merges the results. Otherwise NULL. Only for built-ins without effects. */
pw_php_value pw_php_each_variant(pw_php_call *call, uint32_t index);
/* The same where the argument has unknowns too, which stay in each variant. */
pw_php_value pw_php_each_partial_variant(pw_php_call *call, uint32_t index);

#endif
