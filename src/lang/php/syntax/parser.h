/* What the parts of the parser share. An error leaves by longjmp, so all memory is the tree's or
 * the parser's. A node is built after its children, from the index of its first token. */
#ifndef PW_LANG_PHP_SYNTAX_PARSER_H
#define PW_LANG_PHP_SYNTAX_PARSER_H

#include "lang/php/syntax/token.h"

#include <setjmp.h>

typedef enum pw_name_kind { PW_NAME_CLASS, PW_NAME_FUNCTION, PW_NAME_CONSTANT } pw_name_kind;

/* The function, or top level, that is being parsed. */
typedef struct pw_open_scope {
  struct pw_open_scope *outer;
  uint64_t number;
  size_t first_variable;
  const char *function, *method; /* __FUNCTION__ and __METHOD__ */
  bool yields;
} pw_open_scope;

typedef struct pw_parser {
  const pw_php_source *source;
  pw_php_tree *tree;
  pw_error *error;
  jmp_buf failure;
  pw_tokens tokens;
  size_t at;
  pw_php_version version;
  unsigned nesting;
  PW_VECTOR(const pw_ast *) pending; /* children of the lists that are being parsed */

  const char *space; /* the namespace, or "" */
  pw_names aliases;  /* a kind of name and an alias, in lower case unless it is a constant's */
  PW_VECTOR(const char *) imports; /* by alias */
  const char *class_name, *property_name;
  bool in_trait;

  pw_open_scope *scope;
  uint64_t scope_count;
  PW_VECTOR(pw_php_text) variables; /* of the open scopes, innermost last */
  pw_map slots;                     /* a hash of scope and name -> slot + 1 */
} pw_parser;

/* ---- Tokens and nodes: parser.c ---- */

static inline const pw_token *pw_parser_peek(const pw_parser *self, size_t ahead) {
  return &self->tokens.list.items[PW_MIN(self->at + ahead, self->tokens.list.count - 1)];
}

static inline int pw_parser_kind(const pw_parser *self) {
  return self->tokens.list.items[self->at].kind;
}

static inline bool pw_parser_accept(pw_parser *self, int kind) {
  return pw_parser_kind(self) == kind && ++self->at;
}

pw_keyword pw_parser_word(const pw_parser *self, size_t ahead);
bool pw_parser_accept_word(pw_parser *self, pw_keyword keyword);
/* Whether the token is this name, for words such as `enum` that are special only in places. */
bool pw_parser_spells(const pw_parser *self, size_t ahead, const char *word);
void pw_parser_expect(pw_parser *self, int kind);
void pw_parser_expect_word(pw_parser *self, pw_keyword keyword);
/* Moves past a token of this kind, and returns a copy of its text. */
pw_php_text pw_parser_take(pw_parser *self, int kind);
_Noreturn void pw_parser_fail(pw_parser *self, const char *format, ...) PW_PRINTF(2, 3);
_Noreturn void pw_parser_unexpected(pw_parser *self, const char *wanted);
/* Around each rule that can contain itself. */
void pw_parser_enter(pw_parser *self);
static inline void pw_parser_leave(pw_parser *self) { self->nesting--; }

pw_ast *pw_parser_node(pw_parser *self, pw_ast_kind kind, size_t first,
                       const pw_ast *const *children, size_t count);
/* Up to four children, which must be evaluated already: C does not order a call's arguments. */
#define PW_NODE(self, kind, first, ...)                                                            \
  pw_parser_node(self, kind, first, (const pw_ast *[]){__VA_ARGS__},                               \
                 PW_COUNT(((const pw_ast *[]){__VA_ARGS__})))
static inline pw_ast *pw_parser_leaf(pw_parser *self, pw_ast_kind kind, size_t first) {
  return pw_parser_node(self, kind, first, NULL, 0);
}
/* A STRING that is no literal. */
pw_ast *pw_parser_string(pw_parser *self, size_t first, pw_php_text text);
void pw_parser_add(pw_parser *self, const pw_ast *child);
/* A node of the children added since `pending.count` was `mark`. */
pw_ast *pw_parser_gather(pw_parser *self, pw_ast_kind kind, size_t first, size_t mark);

typedef pw_ast *pw_rule_parser(pw_parser *self);
/* item {"," item} [","] close, or just `close`. */
pw_ast *pw_parser_list(pw_parser *self, pw_ast_kind kind, size_t first, pw_rule_parser *item,
                       int close);
/* item {"," item} */
pw_ast *pw_parser_series(pw_parser *self, pw_ast_kind kind, size_t first, pw_rule_parser *item);

/* ---- Names and scopes: names.c ---- */

pw_php_text pw_parser_text(const char *string);
/* The name, in the current namespace. */
pw_php_text pw_parser_qualify(pw_parser *self, const char *name);
pw_ast *pw_parse_name(pw_parser *self, pw_name_kind kind);
pw_ast *pw_parse_class_name(pw_parser *self);
void pw_parser_enter_namespace(pw_parser *self, const char *name);
/* What follows `use` at the top of a file. */
void pw_parse_imports(pw_parser *self);
void pw_parser_open_scope(pw_parser *self, pw_open_scope *scope);
pw_php_scope pw_parser_close_scope(pw_parser *self);
uint32_t pw_parser_slot(pw_parser *self, const char *name, size_t size);
pw_ast *pw_parse_plain_variable(pw_parser *self);

/* ---- Rules ---- */

/* expression.c */
pw_ast *pw_parse_expression(pw_parser *self);
/* operand.c */
pw_ast *pw_parse_operand(pw_parser *self);
pw_ast *pw_parse_variable(pw_parser *self);
pw_ast *pw_parse_arguments(pw_parser *self, uint32_t *flags);
pw_ast *pw_parse_class_reference(pw_parser *self);
pw_ast *pw_parse_parenthesized(pw_parser *self);
/* scalar.c: NULL if no number, string or magic constant is next. */
pw_ast *pw_parse_scalar(pw_parser *self);
/* statement.c */
pw_ast *pw_parse_file(pw_parser *self);
pw_ast *pw_parse_block(pw_parser *self);
/* function.c */
void pw_parse_attributes(pw_parser *self);
uint32_t pw_parse_modifiers(pw_parser *self);
pw_ast *pw_parse_type(pw_parser *self);
pw_ast *pw_parse_hooks(pw_parser *self, const char *property);
pw_ast *pw_parse_function(pw_parser *self, size_t first, bool is_method);
pw_ast *pw_parse_closure(pw_parser *self);
/* class.c */
bool pw_parser_sees_class(const pw_parser *self);
pw_ast *pw_parse_class(pw_parser *self);
pw_ast *pw_parse_anonymous_class(pw_parser *self, pw_ast **arguments);
pw_ast *pw_parse_constant(pw_parser *self);

#endif
