/* Functions, methods, closures and property hooks, with their parameters and types. */
#ifndef PW_LANG_PHP_SYNTAX_FUNCTION_H
#define PW_LANG_PHP_SYNTAX_FUNCTION_H

#include "lang/php/syntax/parser.h"

void pw_php_parse_attributes(pw_php_parser *self);
uint32_t pw_php_parse_modifiers(pw_php_parser *self);
pw_php_ast *pw_php_parse_type(pw_php_parser *self);
pw_php_ast *pw_php_parse_hooks(pw_php_parser *self, const char *property);
pw_php_ast *pw_php_parse_function(pw_php_parser *self, size_t first, bool is_method);
pw_php_ast *pw_php_parse_closure(pw_php_parser *self);

#endif
