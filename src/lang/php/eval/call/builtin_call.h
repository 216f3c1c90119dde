/* Calling built-ins: once for each alternative of their arguments, and with an unknown where they
 * give up. */
#ifndef PW_LANG_PHP_EVAL_CALL_BUILTIN_CALL_H
#define PW_LANG_PHP_EVAL_CALL_BUILTIN_CALL_H

#include "lang/php/machine/function.h"

/* NULL if there is none, or it is written in PHP. */
const pw_php_builtin *pw_php_builtin_named(pw_php *php, pw_php_symbol *name);
/* Also writes back the arguments that it takes by reference. */
pw_php_value pw_php_call_builtin(pw_php *php, const pw_php_builtin *builtin,
                                 const pw_php_arguments *arguments);

#endif
