/* Operands: what operators apply to, with their indexes, members and calls. */
#ifndef PW_LANG_PHP_SYNTAX_OPERAND_H
#define PW_LANG_PHP_SYNTAX_OPERAND_H

#include "lang/php/syntax/parser.h"

pw_php_ast *pw_php_parse_operand(pw_php_parser *self);
pw_php_ast *pw_php_parse_variable(pw_php_parser *self);
pw_php_ast *pw_php_parse_arguments(pw_php_parser *self, uint32_t *flags);
pw_php_ast *pw_php_parse_class_reference(pw_php_parser *self);
pw_php_ast *pw_php_parse_parenthesized(pw_php_parser *self);

#endif
