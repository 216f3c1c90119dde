/* Intrinsics: the built-ins that need the interpreter's own state, and so are not the library's.
 * Each table ends with a row without a name. */
#ifndef PW_LANG_PHP_EVAL_INTRINSIC_INTRINSIC_H
#define PW_LANG_PHP_EVAL_INTRINSIC_INTRINSIC_H

#include "lang/php/machine/library.h"

extern const pw_php_builtin pw_php_scope_builtins[], pw_php_class_builtins[],
    pw_php_output_builtins[], pw_php_error_builtins[], pw_php_reflection_builtins[];
/* The classes that the language itself needs, such as Closure and Generator, in PHP. */
extern const char pw_php_core_prelude[];

#endif
