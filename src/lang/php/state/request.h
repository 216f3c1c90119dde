/* The superglobals, as a request starts with them. */
#ifndef PW_LANG_PHP_STATE_REQUEST_H
#define PW_LANG_PHP_STATE_REQUEST_H

#include "lang/php/machine/types.h"

/* Such as "$_GET", as the request starts with it. */
pw_php_value pw_php_superglobal(pw_php *php, const char *name);
/* Once for each worker. */
void pw_php_name_superglobals(pw_php *php);
/* Once for each world. */
void pw_php_set_up_request(pw_php *php);
/* For a library's loop over $_SERVER: the array with CGI's variables listed after its rest, so that
 * a copy still tells them apart. Any other value is left as it is. */
pw_php_value pw_php_list_server_variables(pw_php *php, pw_php_value array);

#endif
