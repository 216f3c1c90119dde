/* Twins: objects that different paths make with the same `new`, and that share one identity.
 *
 * A service that is made on first use would otherwise be a choice among as many objects as there
 * are paths that made it, and each call of it would run for them all. No path has two twins, so
 * nothing is lost: the n-th object that a path makes takes over the n-th that any path has made. */
#ifndef PW_LANG_PHP_EVAL_CLASS_TWIN_H
#define PW_LANG_PHP_EVAL_CLASS_TWIN_H

#include "lang/php/machine/function.h"
#include "lang/php/machine/machine.h"

/* As pw_php_new_object, for a constructor that gets these arguments. */
pw_php_value pw_php_new_twin(pw_php *php, pw_php_class *class, const pw_php_arguments *arguments);

#endif
