/* Operations on strings that may be partly unknown. They keep the source of each byte. */
#ifndef PW_LANG_PHP_DOMAIN_STRING_H
#define PW_LANG_PHP_DOMAIN_STRING_H

#include "lang/php/machine/types.h"
#include "lang/php/syntax/ast.h"

/* The NUL-terminated bytes of a constant scalar as a string; `bytes` is NULL for other values. */
pw_php_text pw_php_bytes(pw_php *php, pw_php_value value);
/* Converts both as pw_php_plain_string does. */
pw_php_value pw_php_plain_concat(pw_php *php, pw_php_value left, pw_php_value right);
/* The same for two that are strings or unknowns already. */
pw_php_value pw_php_concat_pieces(pw_php *php, pw_php_value left, pw_php_value right);
/* Part of a constant string, with each byte's source. The range must lie inside it. */
pw_php_value pw_php_slice(pw_php *php, pw_php_value string, size_t start, size_t size);
/* The string `body` any number of times, or none; its choices are made anew each time. */
pw_php_value pw_php_repeat(pw_php *php, pw_php_value body);
/* Rebuilds a string with each TEXT and UNKNOWN in it replaced by the string that `change` gives.
 * Shared parts are changed once. */
pw_php_value pw_php_map_string(pw_php *php, pw_php_value string, pw_php_mapper *change,
                               void *context);
/* The constant bytes that a string surely starts with, or ends with; at most 256. */
pw_php_text pw_php_known_edge(pw_php *php, pw_php_value string, bool at_end);
/* False if the string surely is not `text`. */
bool pw_php_may_be(pw_php *php, pw_php_value string, pw_php_text text);

#endif
