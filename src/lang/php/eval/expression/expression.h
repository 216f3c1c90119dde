/* Expressions: the dispatch on their kinds, and the operators that branch. */
#ifndef PW_LANG_PHP_EVAL_EXPRESSION_EXPRESSION_H
#define PW_LANG_PHP_EVAL_EXPRESSION_EXPRESSION_H

#include "lang/php/machine/types.h"
#include "lang/php/syntax/ast.h"

/* The condition that an expression is true. It is never pw_php_maybe. */
pw_php_condition pw_php_test(pw_php *php, const pw_php_ast *node);

#endif
