/* Where data from the request is joined to markup. A library that prints a whole page is no place
 * for a user to look, so such data is credited to the nearest literal of the user's own instead. */
#ifndef PW_LANG_PHP_STATE_JOINED_H
#define PW_LANG_PHP_STATE_JOINED_H

#include "lang/php/machine/machine.h"

/* The string as the running statement prints it: inside a PRINT, and with one around each piece of
 * data that is joined elsewhere. */
pw_php_value pw_php_as_printed(pw_php *php, pw_php_value string);

#endif
