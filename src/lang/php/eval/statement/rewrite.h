/* Loops that replace every entry of an array, as applications do to clean a whole request.
 *
 * A store under an unknown key is a weak update, which would leave the raw request in the array. So
 * while such a loop runs, the old rest is hidden behind an unknown that is not from the request,
 * and that is dropped after it. */
#ifndef PW_LANG_PHP_EVAL_STATEMENT_REWRITE_H
#define PW_LANG_PHP_EVAL_STATEMENT_REWRITE_H

#include "lang/php/machine/types.h"
#include "lang/php/syntax/ast.h"

/* Whether a foreach replaces every entry of the variable that it goes through. */
bool pw_php_is_rewrite(const pw_php_ast *loop);
/* These two go around such a loop. */
void pw_php_start_rewrite(pw_php *php, const pw_php_ast *loop, pw_php_value array);
void pw_php_finish_rewrite(pw_php *php, const pw_php_ast *loop);

#endif
