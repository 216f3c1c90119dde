/* Sending exceptions to the `try` blocks that are open. */
#ifndef PW_LANG_PHP_STATE_CATCH_H
#define PW_LANG_PHP_STATE_CATCH_H

#include "lang/php/machine/types.h"

/* Jumps to the innermost one. False if none is open. */
bool pw_php_jump_to_catch(pw_php *php, pw_php_value exception);
/* The innermost open `try` that names an Error, or NULL. */
const pw_php_join_point *pw_php_error_catcher(const pw_php *php);
/* Whether the running function itself has one open. */
bool pw_php_is_in_own_try(const pw_php *php);
/* For code that is not seen: forks a path that throws an unknown derived from `like`, if something
 * would catch it. */
void pw_php_may_throw(pw_php *php, pw_php_value like);
/* The error handlers, and the exception handlers, are each a stack: null, or an array of these. */
typedef enum pw_php_hook_field {
  PW_PHP_HOOK_CALLBACK,
  PW_PHP_HOOK_LEVELS,
  PW_PHP_HOOK_BELOW
} pw_php_hook_field;

/* Null where the stack is empty. */
pw_php_value pw_php_hook_part(pw_php *php, pw_php_value stack, pw_php_hook_field field);

#endif
