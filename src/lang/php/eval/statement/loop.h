/* while, do and for. A loop is unrolled for as long as its test is known, and then goes to a
 * fixpoint. */
#ifndef PW_LANG_PHP_EVAL_STATEMENT_LOOP_H
#define PW_LANG_PHP_EVAL_STATEMENT_LOOP_H

#include "lang/php/machine/types.h"
#include "lang/php/syntax/ast.h"

/* One iteration of any loop's body, which `continue` may leave. */
void pw_php_execute_body(pw_php *php, const pw_php_ast *body);
void pw_php_execute_loop(pw_php *php, const pw_php_ast *node);
/* What follows an iteration of a loop whose BREAK join point is the innermost. */
void pw_php_continue_loop(pw_php *php, const pw_php_ast *node);

#endif
