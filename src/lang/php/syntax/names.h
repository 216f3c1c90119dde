/* Namespaces, imports, and the slots of variables. */
#ifndef PW_LANG_PHP_SYNTAX_NAMES_H
#define PW_LANG_PHP_SYNTAX_NAMES_H

#include "lang/php/syntax/parser.h"

typedef enum pw_php_name_kind {
  PW_PHP_NAME_CLASS,
  PW_PHP_NAME_FUNCTION,
  PW_PHP_NAME_CONSTANT
} pw_php_name_kind;

pw_php_text pw_php_parser_text(const char *string);
/* The name, in the current namespace. */
pw_php_text pw_php_parser_qualify(pw_php_parser *self, const char *name);
pw_php_ast *pw_php_parse_name(pw_php_parser *self, pw_php_name_kind kind);
pw_php_ast *pw_php_parse_class_name(pw_php_parser *self);
void pw_php_parser_enter_namespace(pw_php_parser *self, const char *name);
/* What follows `use` at the top of a file. */
void pw_php_parse_imports(pw_php_parser *self);
void pw_php_parser_open_scope(pw_php_parser *self, pw_php_parser_scope *scope);
pw_php_scope pw_php_parser_close_scope(pw_php_parser *self);
uint32_t pw_php_parser_slot(pw_php_parser *self, const char *name, size_t size);
pw_php_ast *pw_php_parse_plain_variable(pw_php_parser *self);

#endif
