/* Values that are written in the source: scalars, arrays, constants and closures. */
#ifndef PW_LANG_PHP_EVAL_EXPRESSION_LITERAL_H
#define PW_LANG_PHP_EVAL_EXPRESSION_LITERAL_H

#include "lang/php/machine/types.h"
#include "lang/php/syntax/ast.h"

/* An INTEGER or a STRING, whose literal is then reached. */
pw_php_value pw_php_scalar(pw_php *php, const pw_php_ast *node);
pw_php_value pw_php_evaluate_array(pw_php *php, const pw_php_ast *node);
pw_php_value pw_php_evaluate_constant(pw_php *php, const pw_php_ast *node);
pw_php_value pw_php_evaluate_closure(pw_php *php, const pw_php_ast *node);

#endif
