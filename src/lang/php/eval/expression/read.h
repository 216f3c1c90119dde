/* Reading variables and entries. */
#ifndef PW_LANG_PHP_EVAL_EXPRESSION_READ_H
#define PW_LANG_PHP_EVAL_EXPRESSION_READ_H

#include "lang/php/machine/types.h"

/* base[key] for any base. It may be absent. */
pw_php_value pw_php_read_index(pw_php *php, pw_php_value base, pw_php_value key, bool is_quiet);

#endif
