/* What the library knows of a PHP installation, beyond the functions in run/native.h.
 *
 * The analysed program runs on PHP 8.2 on Linux. Whether an optional extension is installed is
 * unknown, and is one condition for all of its functions and classes. Names are in lower case. */
#ifndef PW_LANG_PHP_BUILTIN_LIBRARY_H
#define PW_LANG_PHP_BUILTIN_LIBRARY_H

#include "lang/php/run/native.h"

/* What a worker is given. The functions below are its members. */
extern const pw_php_library pw_php_standard_library;

const pw_php_builtin *pw_php_library_find(pw_php *php, const char *name);
pw_php_value pw_php_library_constant(pw_php *php, const char *name);
pw_php_condition pw_php_library_has_function(pw_php *php, const char *name);
/* For classes that the library does not define, whose instances are unknown objects. */
pw_php_condition pw_php_library_has_class(pw_php *php, const char *name);
/* Whether such a class is a database's client. Its methods are the built-ins named "->method". */
bool pw_php_library_is_database(const char *name);
/* Why some calls with constant arguments gave unknowns in this worker, or NULL. */
const char *pw_php_library_warning(pw_php *php);

#endif
