/* What a library is taken to find around it: a web server, and no environment variable but those of
 * CGI.
 *
 * A framework reads its drivers and paths from the environment, with defaults. If those were
 * unknown it would be every deployment at once, and no page would be known. The application's own
 * code still gets unknowns, so that the markup behind its tests is reached. */
#ifndef PW_LANG_PHP_VALUE_DEPLOYMENT_H
#define PW_LANG_PHP_VALUE_DEPLOYMENT_H

#include "lang/php/machine/machine.h"

/* Whether all this is taken of the running code. */
bool pw_php_has_plain_deployment(const pw_php *php);
/* Whether the running code takes this environment variable to be unset. If so there is a note. */
bool pw_php_is_unset_variable(pw_php *php, const char *name);
/* What it takes an entry of $_SERVER or $_ENV to be. NULL if that is unknown, and for other arrays.
 */
pw_php_value pw_php_deployed_entry(pw_php *php, pw_php_value unknown, pw_php_value key);
/* Whether a library uses a name that the analysis has lost. Its tables hold all its services, and
 * any of those in place of one would run much code that cannot run. If so there is a note. */
bool pw_php_is_blind(pw_php *php, pw_php_value name);
/* A mapper for a library that asks whether a value is of one of its classes. It gives null for an
 * object that the analysis has lost, with a note. */
pw_php_value pw_php_unless_lost(pw_php *php, pw_php_value value, void *context);

/* PHP_SAPI for the running code, or NULL if that is unknown. */
pw_php_value pw_php_server_interface(pw_php *php);

#endif
