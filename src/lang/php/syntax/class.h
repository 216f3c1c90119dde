/* Classes, interfaces, traits and enums. */
#ifndef PW_LANG_PHP_SYNTAX_CLASS_H
#define PW_LANG_PHP_SYNTAX_CLASS_H

#include "lang/php/syntax/parser.h"

bool pw_php_parser_sees_class(const pw_php_parser *self);
pw_php_ast *pw_php_parse_class(pw_php_parser *self);
pw_php_ast *pw_php_parse_anonymous_class(pw_php_parser *self, pw_php_ast **arguments);
pw_php_ast *pw_php_parse_constant(pw_php_parser *self);

#endif
