/* Binding arguments to parameters, with their defaults and type declarations. */
#ifndef PW_LANG_PHP_EVAL_CALL_PARAMETER_H
#define PW_LANG_PHP_EVAL_CALL_PARAMETER_H

#include "lang/php/machine/function.h"

/* Converts a value as a declaration of one scalar type does. */
pw_php_value pw_php_coerce(pw_php *php, pw_php_value value, const pw_php_ast *type);
/* In the callee's frame, which is the running one. */
void pw_php_bind_parameter(pw_php *php, const pw_php_ast *parameter,
                           const pw_php_arguments *arguments, uint32_t index);

#endif
