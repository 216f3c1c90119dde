/* Assignment in all its forms. */
#ifndef PW_LANG_PHP_EVAL_EXPRESSION_ASSIGNMENT_H
#define PW_LANG_PHP_EVAL_EXPRESSION_ASSIGNMENT_H

#include "lang/php/eval/expression/lvalue.h"
#include "lang/php/machine/types.h"
#include "lang/php/syntax/ast.h"

/* As =&, which replaces an alias and does not write through it. pw_php_absent unsets. */
void pw_php_bind(pw_php *php, const pw_php_ast *target, pw_php_value alias);
/* An ASSIGN or a STEP. */
pw_php_value pw_php_evaluate_assignment(pw_php *php, const pw_php_ast *node);
/* Whether the node is a list pattern with an item that is written with &. */
bool pw_php_has_references(const pw_php_ast *pattern);
/* Makes those items references into the source. */
void pw_php_bind_items(pw_php *php, const pw_php_ast *pattern, const pw_php_lvalue *source);

#endif
