/* Resuming a suspended generator, by descending through its statements to the yield that it stopped
 * at. */
#ifndef PW_LANG_PHP_EVAL_STATEMENT_RESUME_H
#define PW_LANG_PHP_EVAL_STATEMENT_RESUME_H

#include "lang/php/machine/types.h"
#include "lang/php/syntax/ast.h"

/* Runs a statement from the yield in it that is being resumed. */
void pw_php_seek(pw_php *php, const pw_php_ast *node);

#endif
