/* PHP's predefined constants, as in PHP 8.2 on 64-bit Linux. */
#ifndef PW_LANG_PHP_BUILTIN_SYSTEM_CONSTANT_H
#define PW_LANG_PHP_BUILTIN_SYSTEM_CONSTANT_H

#include "lang/php/run/native.h"

/* NULL if there is no such constant. */
pw_php_value pw_php_predefined_constant(pw_php *php, const char *name);

#endif
