/* Arithmetic and bitwise operators, on constants, small choices and unknowns. */
#ifndef PW_LANG_PHP_DOMAIN_ARITHMETIC_H
#define PW_LANG_PHP_DOMAIN_ARITHMETIC_H

#include "lang/php/machine/types.h"
#include "lang/php/syntax/ast.h"

/* Where PHP would throw, the result is an unknown. pw_php_binary throws. */
pw_php_value pw_php_calculate(pw_php *php, pw_php_op op, pw_php_value a, pw_php_value b);
/* ++ for PW_PHP_ADD, and -- for PW_PHP_SUBTRACT. */
pw_php_value pw_php_increment(pw_php *php, pw_php_value value, pw_php_op op);
/* Such as "+". */
const char *pw_php_operator_name(pw_php_op op);

#endif
