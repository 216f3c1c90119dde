/* Statements, and the top level of a file. */
#ifndef PW_LANG_PHP_SYNTAX_STATEMENT_H
#define PW_LANG_PHP_SYNTAX_STATEMENT_H

#include "lang/php/syntax/parser.h"

pw_php_ast *pw_php_parse_file(pw_php_parser *self);
pw_php_ast *pw_php_parse_block(pw_php_parser *self);

#endif
