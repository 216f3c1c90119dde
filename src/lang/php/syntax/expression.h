/* Operators, by precedence climbing. The precedences are PHP 8's. */
#ifndef PW_LANG_PHP_SYNTAX_EXPRESSION_H
#define PW_LANG_PHP_SYNTAX_EXPRESSION_H

#include "lang/php/syntax/parser.h"

pw_php_ast *pw_php_parse_expression(pw_php_parser *self);

#endif
