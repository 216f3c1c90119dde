/* The request, files, the environment and extensions: the tables of built-ins in this folder. Each
 * stands in the file that it is named after. */
#ifndef PW_LANG_PHP_BUILTIN_SYSTEM_FAMILIES_H
#define PW_LANG_PHP_BUILTIN_SYSTEM_FAMILIES_H

#include "lang/php/builtin/support/row.h"

extern const pw_php_builtin pw_php_date_builtins[];
extern const pw_php_builtin pw_php_environment_builtins[];
extern const pw_php_builtin pw_php_extension_builtins[];
extern const pw_php_builtin pw_php_file_builtins[], pw_php_folder_builtins[];
extern const pw_php_builtin pw_php_input_builtins[];
extern const pw_php_builtin pw_php_written_builtins[];

#endif
