/* Strings: the tables of built-ins in this folder. Each stands in the file that it is named after.
 */
#ifndef PW_LANG_PHP_BUILTIN_STRING_FAMILIES_H
#define PW_LANG_PHP_BUILTIN_STRING_FAMILIES_H

#include "lang/php/builtin/support/row.h"

extern const pw_php_builtin pw_php_cut_builtins[];
extern const pw_php_builtin pw_php_escape_builtins[];
extern const pw_php_builtin pw_php_format_builtins[];
extern const pw_php_builtin pw_php_json_builtins[];
extern const pw_php_builtin pw_php_multibyte_builtins[];
extern const pw_php_builtin pw_php_path_builtins[];
extern const pw_php_builtin pw_php_pure_builtins[];
extern const pw_php_builtin pw_php_replace_builtins[];
extern const pw_php_builtin pw_php_search_builtins[];
extern const pw_php_builtin pw_php_trim_builtins[];

#endif
