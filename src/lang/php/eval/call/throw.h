/* Throwing exceptions, with what PHP does if nothing catches them. */
#ifndef PW_LANG_PHP_EVAL_CALL_THROW_H
#define PW_LANG_PHP_EVAL_CALL_THROW_H

#include "lang/php/machine/types.h"

/* The path jumps to the innermost `try`, or ends the page. */
void pw_php_throw(pw_php *php, pw_php_value exception);
/* Throws a new exception of a built-in class; a NULL message is unknown. Returns null. */
pw_php_value pw_php_throw_new(pw_php *php, const char *class_name, const char *message);
void pw_php_throw_if(pw_php *php, pw_php_condition condition, const char *class_name,
                     const char *message);
/* The Error of a call on something that is not an object. Returns null. */
pw_php_value pw_php_fail(pw_php *php);

#endif
