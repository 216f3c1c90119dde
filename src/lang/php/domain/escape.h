/* Escape analysis at run time, for objects with destructors. An object is loose until some path
 * stores it in anything but a local variable. Its end can then be found without a search of the
 * heap. */
#ifndef PW_LANG_PHP_DOMAIN_ESCAPE_H
#define PW_LANG_PHP_DOMAIN_ESCAPE_H

#include "lang/php/machine/machine.h"

/* For a new object. If there are too many, the oldest is no longer loose. */
void pw_php_set_loose(pw_php *php, pw_php_value object);
/* The value is stored where `old`, which may be NULL, was. The objects in it are no longer loose.
 */
void pw_php_escape(pw_php *php, pw_php_value value, pw_php_value old);

#endif
