/* Reading variables and entries. */
#ifndef PW_LANG_PHP_EVAL_EXPRESSION_READ_H
#define PW_LANG_PHP_EVAL_EXPRESSION_READ_H

#include "lang/php/machine/types.h"
#include "lang/php/syntax/ast.h"

/* base[key] for any base. It may be absent. */
pw_php_value pw_php_read_index(pw_php *php, pw_php_value base, pw_php_value key, bool is_quiet);
/* The operand of isset, which need only be null or absent where that is false. */
pw_php_value pw_php_fetch_to_test(pw_php *php, const pw_php_ast *node);

#endif
