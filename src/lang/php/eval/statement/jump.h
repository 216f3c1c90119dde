/* Leaving a block early: break, continue, goto, and try with its catch and finally. */
#ifndef PW_LANG_PHP_EVAL_STATEMENT_JUMP_H
#define PW_LANG_PHP_EVAL_STATEMENT_JUMP_H

#include "lang/php/machine/types.h"
#include "lang/php/syntax/ast.h"

/* Jumps to the join point, and runs any `finally` on the way. */
void pw_php_leave_for(pw_php *php, pw_php_join_point *join, pw_php_value result);
void pw_php_execute_break(pw_php *php, const pw_php_ast *node);
void pw_php_execute_goto(pw_php *php, const pw_php_ast *node);
/* Runs a block that may have labels, from its statement `first` on. */
void pw_php_execute_labelled(pw_php *php, const pw_php_ast *block, uint32_t first);
void pw_php_execute_try(pw_php *php, const pw_php_ast *node);

#endif
