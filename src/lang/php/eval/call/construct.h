/* `new` and `clone`. */
#ifndef PW_LANG_PHP_EVAL_CALL_CONSTRUCT_H
#define PW_LANG_PHP_EVAL_CALL_CONSTRUCT_H

#include "lang/php/machine/function.h"

/* `class` is as pw_php_class_of gives it. */
pw_php_value pw_php_construct(pw_php *php, pw_php_value class, const pw_php_arguments *arguments);
pw_php_value pw_php_clone(pw_php *php, pw_php_value value);

#endif
