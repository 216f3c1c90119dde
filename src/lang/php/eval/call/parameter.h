/* Binding arguments to parameters, with their defaults, and the type declarations of a function. */
#ifndef PW_LANG_PHP_EVAL_CALL_PARAMETER_H
#define PW_LANG_PHP_EVAL_CALL_PARAMETER_H

#include "lang/php/machine/function.h"
#include "lang/php/machine/machine.h"

/* These are for the callee's frame, which is the running one. */
void pw_php_bind_parameters(pw_php *php, const pw_php_arguments *arguments);
/* The result as the function's declaration converts it. `result` is NULL if there is none. */
pw_php_value pw_php_typed_result(pw_php *php, pw_php_value result);

#endif
