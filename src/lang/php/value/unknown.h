/* Unknowns: symbolic values, each with its types, its origin and the operation that made it. Those
 * of pure operations are hash-consed, so that two tests of one agree. An unknown array is read by
 * lazy initialization: each element is an unknown of its own, made on first use.
 *
 * A `name` must outlive the worker. */
#ifndef PW_LANG_PHP_VALUE_UNKNOWN_H
#define PW_LANG_PHP_VALUE_UNKNOWN_H

#include "lang/php/machine/types.h"

/* A new unknown, unlike any other. */
pw_page_node *pw_php_new_unknown(pw_php *php, pw_page_unknown unknown, unsigned types);
/* The same with no arguments. */
pw_php_value pw_php_unknown(pw_php *php, pw_page_source source, const char *name, unsigned types);
/* The one unknown of this name, such as $_GET or a constant that a missing file may define. */
pw_php_value pw_php_root(pw_php *php, pw_page_source source, const char *name, unsigned types);
/* The result of the pure operation name(arguments...). The same operation on the same values gives
 * the same unknown, so tests of it agree. `parts` is a value whose literals it may hold, or NULL.
 */
pw_php_value pw_php_derive(pw_php *php, const char *name, const pw_php_value *arguments,
                           size_t count, unsigned types, pw_php_value parts);
/* The same for a built-in, or an operation that has a row like one. It carries the row's semantics.
 */
pw_php_value pw_php_result_of(pw_php *php, const pw_php_builtin *builtin,
                              const pw_php_value *arguments, size_t count, unsigned types,
                              pw_php_value parts);
/* A new unknown from the source of a built-in that has one. */
pw_php_value pw_php_fresh_result_of(pw_php *php, const pw_php_builtin *builtin, unsigned types);
/* An entry or property of an unknown. With a NULL key, any one. */
pw_php_value pw_php_element(pw_php *php, pw_php_value unknown, pw_php_value key);
/* Any key of an unknown. */
pw_php_value pw_php_key_of(pw_php *php, pw_php_value unknown);
/* A string with all of the markup in any value, or NULL. */
pw_php_value pw_php_parts(pw_php *php, pw_php_value value);
/* An unknown made of any pieces of `value`, which keeps its literals and its origins. */
pw_php_value pw_php_any_of(pw_php *php, pw_php_value value, unsigned types);
/* The value, marked as one that passed a test, for a place that does not keep the test. Only the
 * checks read the mark, so only data from the request gets it. */
pw_php_value pw_php_tested(pw_php *php, pw_php_value value, pw_php_condition test);
/* Whether it is a variable that only a missing file may have set. */
bool pw_php_is_missing_file_variable(pw_php_value value);

#endif
