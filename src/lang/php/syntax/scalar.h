/* Numbers, strings and magic constants. */
#ifndef PW_LANG_PHP_SYNTAX_SCALAR_H
#define PW_LANG_PHP_SYNTAX_SCALAR_H

#include "lang/php/syntax/parser.h"

/* NULL if no number, string or magic constant is next. */
pw_php_ast *pw_php_parse_scalar(pw_php_parser *self);

#endif
