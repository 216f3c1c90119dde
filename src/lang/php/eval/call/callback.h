/* Calling functions by name, every form of callback, and functions that are defined nowhere. */
#ifndef PW_LANG_PHP_EVAL_CALL_CALLBACK_H
#define PW_LANG_PHP_EVAL_CALL_CALLBACK_H

#include "lang/php/machine/function.h"

/* Calls a function or a built-in by its name in lower case. */
pw_php_value pw_php_call_named(pw_php *php, pw_php_symbol *name, const pw_php_arguments *arguments);
pw_php_condition pw_php_function_exists(pw_php *php, pw_php_symbol *name);
/* Calls any form of callback. */
pw_php_value pw_php_call_value(pw_php *php, pw_php_value callback,
                               const pw_php_arguments *arguments);
/* The same where the program itself calls it. */
pw_php_value pw_php_dispatch(pw_php *php, pw_php_value callback, const pw_php_arguments *arguments);
/* A call of something whose name is not known, with its note. */
pw_php_value pw_php_call_unseen(pw_php *php, const char *name, const pw_php_arguments *arguments);
pw_php_condition pw_php_is_callable(pw_php *php, pw_php_value callback);
/* As pw_php_invoke, for a call that is made any number of times, as for an array's rest. */
pw_php_value pw_php_invoke_many(pw_php *php, pw_php_value callback, const pw_php_value *arguments,
                                size_t count);
/* A call of something that is defined nowhere. It gives an unknown, and may throw or fill in an
 * undefined variable, but prints nothing. The caller adds the note. */
pw_php_value pw_php_call_undefined(pw_php *php, const char *name,
                                   const pw_php_arguments *arguments);

#endif
