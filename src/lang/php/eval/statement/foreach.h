/* The foreach statement. */
#ifndef PW_LANG_PHP_EVAL_STATEMENT_FOREACH_H
#define PW_LANG_PHP_EVAL_STATEMENT_FOREACH_H

#include "lang/php/machine/types.h"
#include "lang/php/syntax/ast.h"

void pw_php_execute_foreach(pw_php *php, const pw_php_ast *node);
/* The iterations that a suspended generator has left. */
void pw_php_continue_foreach(pw_php *php, const pw_php_ast *node, pw_php_value cursor);

#endif
