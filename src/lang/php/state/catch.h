/* Sending exceptions to the `try` blocks that are open. */
#ifndef PW_LANG_PHP_STATE_CATCH_H
#define PW_LANG_PHP_STATE_CATCH_H

#include "lang/php/machine/types.h"

/* Jumps to the innermost one. False if none is open. */
bool pw_php_jump_to_catch(pw_php *php, pw_php_value exception);
/* Whether an open `try` names an Error. If none does, an Error that may not happen is not followed.
 */
bool pw_php_catches_errors(const pw_php *php);
/* For code that is not seen: forks a path that throws an unknown derived from `like`, if something
 * would catch it. */
void pw_php_may_throw(pw_php *php, pw_php_value like);

#endif
