/* The built-in functions, classes and constants of PHP 8.2 on Linux, as the interpreter is given
 * them.
 *
 * Each function is a row of a table in one of the folders below. The row holds its model, its
 * types, and what it does to untrusted data; the last is made of the parts in taint/. */
#ifndef PW_LANG_PHP_BUILTIN_LIBRARY_H
#define PW_LANG_PHP_BUILTIN_LIBRARY_H

#include "lang/php/run/native.h"

extern const pw_php_library pw_php_standard_library;

/* Why some calls with constant arguments gave unknowns in this worker, or NULL. */
const char *pw_php_library_warning(pw_php *php);

#endif
