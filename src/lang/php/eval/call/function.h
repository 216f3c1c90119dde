/* Calling a function of the program: passing references, and running its body in a new frame. */
#ifndef PW_LANG_PHP_EVAL_CALL_FUNCTION_H
#define PW_LANG_PHP_EVAL_CALL_FUNCTION_H

#include "lang/php/machine/function.h"

/* With the arguments in the order of the parameters. A generator has a consumer and no activation.
 */
pw_php_value pw_php_run_body(pw_php *php, const pw_php_callee *callee,
                             const pw_php_arguments *arguments, pw_php_activation *activation,
                             pw_php_consumer *consumer);
/* With the arguments as they were written. The result may be an alias. */
pw_php_value pw_php_call_function(pw_php *php, const pw_php_callee *callee,
                                  const pw_php_arguments *arguments);
/* Whether these PARAMETER nodes take the argument at this position by reference. */
bool pw_php_is_by_reference(const pw_php_ast *parameters, uint32_t index);

#endif
