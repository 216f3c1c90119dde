/* PHP's extensions: which may be installed, and what their functions give.
 *
 * Whether an optional extension is installed is unknown, and is one condition for all of its
 * functions and classes. Names are in lower case. */
#ifndef PW_LANG_PHP_BUILTIN_SYSTEM_EXTENSION_H
#define PW_LANG_PHP_BUILTIN_SYSTEM_EXTENSION_H

#include "lang/php/run/native.h"

/* A row without a name for a function of an optional extension, or NULL. */
const pw_php_builtin *pw_php_extension_row(const char *name);
/* Whether the installation has the function, whose row is given; that is NULL if it has none. */
pw_php_condition pw_php_is_function_installed(pw_php *php, const char *name,
                                              const pw_php_builtin *row);
/* For classes that the prelude does not define, whose instances are unknown objects. */
pw_php_condition pw_php_is_class_installed(pw_php *php, const char *name);
/* Whether such a class is a database's client. Its methods are the built-ins named "->method". */
bool pw_php_is_database_class(const char *name);

#endif
