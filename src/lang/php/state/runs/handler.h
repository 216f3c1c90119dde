/* The names by which routes give their handlers. */
#ifndef PW_LANG_PHP_STATE_RUNS_HANDLER_H
#define PW_LANG_PHP_STATE_RUNS_HANDLER_H

#include "lang/php/machine/machine.h"

/* Of a constant string: whether it has a namespace, or names a class that is loaded. */
bool pw_php_is_class_name(pw_php *php, pw_php_value value);
/* Whether it is like "Pages::show", "Pages@show" or "Pages:show". */
bool pw_php_is_method_name(pw_php *php, pw_php_value value);
/* A router may still give one route several handlers, as when it redirects some requests. So in a
 * target, a library's argument that is a choice among such names is a further dispatch. Returns
 * the argument as it then is. */
pw_php_value pw_php_choose_handler(pw_php *php, pw_php_value argument);

#endif
