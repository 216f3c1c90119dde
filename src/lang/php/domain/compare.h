/* Tests of values: truth, type and comparison, by PHP 8's rules. A test that the path decides gives
 * pw_php_always or pw_php_never. */
#ifndef PW_LANG_PHP_DOMAIN_COMPARE_H
#define PW_LANG_PHP_DOMAIN_COMPARE_H

#include "lang/php/machine/types.h"
#include "lang/php/syntax/ast.h"

bool pw_php_constant_truth(pw_php *php, pw_php_value value);
pw_php_condition pw_php_truth(pw_php *php, pw_php_value value);
pw_php_condition pw_php_has_type(pw_php *php, pw_php_value value, unsigned types);
/* -1, 0 or 1; 2 where two constants have no order. */
int pw_php_constant_order(pw_php *php, pw_php_value a, pw_php_value b);
bool pw_php_constants_identical(pw_php *php, pw_php_value a, pw_php_value b);
/* `op` is one of EQUAL to AT_LEAST. */
pw_php_condition pw_php_compare(pw_php *php, pw_php_op op, pw_php_value left, pw_php_value right);
/* Replaces two operands of a loose comparison by the values that PHP compares for them. */
void pw_php_make_comparable(pw_php *php, pw_php_value *a, pw_php_value *b);

#endif
