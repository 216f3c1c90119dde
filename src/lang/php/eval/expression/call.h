/* Call expressions and their arguments. */
#ifndef PW_LANG_PHP_EVAL_EXPRESSION_CALL_H
#define PW_LANG_PHP_EVAL_EXPRESSION_CALL_H

#include "lang/php/machine/function.h"

/* Appends the entries of an array as arguments, as ... does. */
void pw_php_spread(pw_php *php, pw_php_arguments *arguments, pw_php_value array);
/* Any call, or `new`. The result may be an alias. */
pw_php_value pw_php_evaluate_call(pw_php *php, const pw_php_ast *node);

#endif
