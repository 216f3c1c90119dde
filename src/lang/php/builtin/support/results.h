/* Making the result of a built-in that cannot be computed, or that another built-in computes. */
#ifndef PW_LANG_PHP_BUILTIN_SUPPORT_RESULTS_H
#define PW_LANG_PHP_BUILTIN_SUPPORT_RESULTS_H

#include "lang/php/run/native.h"

/* No built-in makes a constant string or array that is larger; it gives an unknown instead. */
enum { PW_PHP_LONGEST_STRING = 4 << 20, PW_PHP_LONGEST_ARRAY = 1 << 14 };

/* The row of another built-in, which must exist. Only a running built-in may ask. */
const pw_php_builtin *pw_php_row_of(pw_php *php, const char *name);
/* The call's result as an unknown that may hold the literals of `parts`, which may be NULL. */
pw_php_value pw_php_opaque(const pw_php_call *call, pw_php_value parts);
/* The same for the call with another first argument, which is a part of the real one. */
pw_php_value pw_php_opaque_part(const pw_php_call *call, pw_php_value part);
/* An unknown that is the same wherever this name is asked for. */
pw_php_value pw_php_setting_named(pw_php *php, const char *name, unsigned types);
/* Either value; a NULL one is left out. */
pw_php_value pw_php_either(pw_php *php, pw_php_value one, pw_php_value other);
/* Calls another built-in. Never NULL. */
pw_php_value pw_php_delegate(pw_php *php, const char *name, pw_php_value *arguments,
                             uint32_t count);
/* For the `parts` of an unknown: the literals of both. */
pw_php_value pw_php_both(pw_php *php, pw_php_value one, pw_php_value other);

#endif
