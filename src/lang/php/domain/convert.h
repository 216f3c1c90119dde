/* PHP's casts. They work on every value, choices and unknowns too, and run none of the program's
 * code. */
#ifndef PW_LANG_PHP_DOMAIN_CONVERT_H
#define PW_LANG_PHP_DOMAIN_CONVERT_H

#include "lang/php/machine/types.h"
#include "lang/php/syntax/ast.h"

/* The INTEGER or FLOAT that the whole text spells, or NULL. */
pw_php_value pw_php_numeric(pw_php *php, pw_php_text text);
bool pw_php_starts_with_number(pw_php *php, pw_php_text text);
/* With the fewest digits that read back as the same float, as in var_dump. */
pw_php_value pw_php_exact_float(pw_php *php, double real);
/* The number that a constant scalar is in arithmetic. */
pw_php_value pw_php_to_number(pw_php *php, pw_php_value value);
/* The mapper of pw_php_plain_string. */
pw_php_value pw_php_leaf_to_string(pw_php *php, pw_php_value value, void *context);
/* The cast to a string, with an unknown for an object. pw_php_to_string calls __toString instead.
 */
pw_php_value pw_php_plain_string(pw_php *php, pw_php_value value);
pw_php_value pw_php_to_int(pw_php *php, pw_php_value value);
pw_php_value pw_php_to_float(pw_php *php, pw_php_value value);
/* Always one ARRAY: a choice is merged, and an unknown becomes an array with only a rest. */
pw_php_value pw_php_to_array(pw_php *php, pw_php_value value);

#endif
