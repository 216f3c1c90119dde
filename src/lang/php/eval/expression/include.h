/* Includes and eval. */
#ifndef PW_LANG_PHP_EVAL_EXPRESSION_INCLUDE_H
#define PW_LANG_PHP_EVAL_EXPRESSION_INCLUDE_H

#include "lang/php/machine/types.h"
#include "lang/php/project/program.h"

/* Runs the file, or replays it if it is the bootstrap. Returns the include's result. */
pw_php_value pw_php_include_file(pw_php *php, const pw_php_file *file);
pw_php_value pw_php_evaluate_include(pw_php *php, const pw_php_ast *node);
/* What a stream wrapper of the program's gives for the path: a string, or false. Null if none is
 * for it. */
pw_php_value pw_php_read_wrapped(pw_php *php, pw_php_value path);
pw_php_value pw_php_eval(pw_php *php, pw_php_value code);

#endif
