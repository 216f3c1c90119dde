/* The operations on values that may run the program's code, through __toString or an exception. */
#ifndef PW_LANG_PHP_EVAL_CALL_OPERATOR_H
#define PW_LANG_PHP_EVAL_CALL_OPERATOR_H

#include "lang/php/eval/eval.h"
#include "lang/php/machine/types.h"
#include "lang/php/syntax/ast.h"

/* Converts both to strings first. */
pw_php_value pw_php_concat(pw_php *php, pw_php_value left, pw_php_value right);
/* As pw_php_compare, but an object that is compared with a string becomes one. */
pw_php_condition pw_php_comparison(pw_php *php, pw_php_op op, pw_php_value left,
                                   pw_php_value right);
/* Any binary operator that evaluates both sides. */
pw_php_value pw_php_binary(pw_php *php, pw_php_op op, pw_php_value left, pw_php_value right);
void pw_php_echo(pw_php *php, pw_php_value value);
/* As file_exists, for any value. An include of the same partly unknown path is then one of the
 * files that match it. */
pw_php_condition pw_php_file_exists(pw_php *php, pw_php_value path);

#endif
