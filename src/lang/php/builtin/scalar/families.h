/* Numbers and types: the tables of built-ins in this folder. Each stands in the file that it is
 * named after. */
#ifndef PW_LANG_PHP_BUILTIN_SCALAR_FAMILIES_H
#define PW_LANG_PHP_BUILTIN_SCALAR_FAMILIES_H

#include "lang/php/builtin/support/row.h"

extern const pw_php_builtin pw_php_dump_builtins[];
extern const pw_php_builtin pw_php_math_builtins[];
extern const pw_php_builtin pw_php_type_builtins[];

#endif
