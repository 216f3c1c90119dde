/* The join of two values: a choice on a condition (if-then-else), kept small. A choice among
 * strings may grow without limit, since it only has to be printed. Any other is regrouped once it
 * has too many alternatives. */
#ifndef PW_LANG_PHP_DOMAIN_CHOICE_H
#define PW_LANG_PHP_DOMAIN_CHOICE_H

#include "lang/php/value/value.h"

/* Two arrays are merged entry by entry. */
pw_php_value pw_php_choice(pw_php *php, pw_php_condition condition, pw_php_value then,
                           pw_php_value otherwise);
/* The same on pw_php_maybe. Either value may be NULL for nothing. */
pw_php_value pw_php_one_of(pw_php *php, pw_php_value a, pw_php_value b);
/* A wide choice with its unknowns made one, before work is done for each alternative. */
pw_php_value pw_php_simplify(pw_php *php, pw_php_value value);
/* Whether it is a table of objects, such as one of hooks, that must not be widened or weakened yet.
 */
bool pw_php_is_kept_table(const pw_php *php, pw_php_value value);
/* The alternatives that may have one of `types`, or NULL if there is none. */
pw_php_value pw_php_only(pw_php *php, pw_php_value value, unsigned types);
/* An unknown that may be absent is left as it is, since that stands for null. */
pw_php_value pw_php_replace_absent(pw_php *php, pw_php_value value, pw_php_value instead);
/* Applies a function without effects to each alternative, and gives the choice of the results. A
 * choice among very many strings is passed whole. */
pw_php_value pw_php_map_choice(pw_php *php, pw_php_value value, pw_php_mapper *change,
                               void *context);
/* Whether a variable or an entry is missing. One that holds an unknown is not. */
pw_php_condition pw_php_is_absent(pw_php *php, pw_php_value value);

/* With null for absent. */
static inline pw_php_value pw_php_defined(pw_php *php, pw_php_value value) {
  return value->types & PW_TYPE_ABSENT ? pw_php_replace_absent(php, value, pw_php_null) : value;
}

#endif
