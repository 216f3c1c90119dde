/* The state and the primitives of the recursive-descent parser. Each group of rules has a file,
 * with the grammar above its functions.
 *
 * An error leaves by longjmp, so all memory is the tree's or the parser's. A node is built after
 * its children, from the index of its first token. */
#ifndef PW_LANG_PHP_SYNTAX_PARSER_H
#define PW_LANG_PHP_SYNTAX_PARSER_H

#include "lang/php/syntax/token.h"

#include <setjmp.h>

/* The function, or top level, that is being parsed. */
typedef struct pw_php_parser_scope {
  struct pw_php_parser_scope *outer;
  uint64_t number;
  size_t first_variable;
  const char *function, *method; /* __FUNCTION__ and __METHOD__ */
  bool yields;
} pw_php_parser_scope;

typedef struct pw_php_parser {
  const pw_php_source *source;
  pw_php_tree *tree;
  pw_error *error;
  jmp_buf failure;
  pw_php_tokens tokens;
  size_t at;
  pw_php_version version;
  unsigned nesting;
  PW_VECTOR(const pw_php_ast *) pending; /* children of the lists that are being parsed */

  const char *space; /* the namespace, or "" */
  pw_names aliases;  /* a kind of name and an alias, in lower case unless it is a constant's */
  PW_VECTOR(const char *) imports; /* by alias */
  const char *class_name, *property_name;
  bool in_trait;

  pw_php_parser_scope *scope;
  uint64_t scope_count;
  PW_VECTOR(pw_php_text) variables; /* of the open scopes, innermost last */
  pw_map slots;                     /* a hash of scope and name -> slot + 1 */
} pw_php_parser;

static inline const pw_php_token *pw_php_parser_peek(const pw_php_parser *self, size_t ahead) {
  return &self->tokens.list.items[PW_MIN(self->at + ahead, self->tokens.list.count - 1)];
}

static inline int pw_php_parser_kind(const pw_php_parser *self) {
  return self->tokens.list.items[self->at].kind;
}

static inline bool pw_php_parser_accept(pw_php_parser *self, int kind) {
  return pw_php_parser_kind(self) == kind && ++self->at;
}

pw_php_keyword pw_php_parser_word(const pw_php_parser *self, size_t ahead);
bool pw_php_parser_accept_word(pw_php_parser *self, pw_php_keyword keyword);
/* Whether the token is this name, for words such as `enum` that are special only in places. */
bool pw_php_parser_spells(const pw_php_parser *self, size_t ahead, const char *word);
void pw_php_parser_expect(pw_php_parser *self, int kind);
void pw_php_parser_expect_word(pw_php_parser *self, pw_php_keyword keyword);
/* Moves past a token of this kind, and returns a copy of its text. */
pw_php_text pw_php_parser_take(pw_php_parser *self, int kind);
_Noreturn void pw_php_parser_fail(pw_php_parser *self, const char *format, ...) PW_PRINTF(2, 3);
_Noreturn void pw_php_parser_unexpected(pw_php_parser *self, const char *wanted);
/* Around each rule that can contain itself. */
void pw_php_parser_enter(pw_php_parser *self);
static inline void pw_php_parser_leave(pw_php_parser *self) { self->nesting--; }

pw_php_ast *pw_php_parser_node(pw_php_parser *self, pw_php_ast_kind kind, size_t first,
                               const pw_php_ast *const *children, size_t count);
/* Up to four children, which must be evaluated already: C does not order a call's arguments. */
#define PW_PHP_NODE(self, kind, first, ...)                                                        \
  pw_php_parser_node(self, kind, first, (const pw_php_ast *[]){__VA_ARGS__},                       \
                     PW_COUNT(((const pw_php_ast *[]){__VA_ARGS__})))
static inline pw_php_ast *pw_php_parser_leaf(pw_php_parser *self, pw_php_ast_kind kind,
                                             size_t first) {
  return pw_php_parser_node(self, kind, first, NULL, 0);
}
/* A STRING that is no literal. */
pw_php_ast *pw_php_parser_string(pw_php_parser *self, size_t first, pw_php_text text);
void pw_php_parser_add(pw_php_parser *self, const pw_php_ast *child);
/* A node of the children added since `pending.count` was `mark`. */
pw_php_ast *pw_php_parser_gather(pw_php_parser *self, pw_php_ast_kind kind, size_t first,
                                 size_t mark);

typedef pw_php_ast *pw_php_rule_parser(pw_php_parser *self);
/* item {"," item} [","] close, or just `close`. */
pw_php_ast *pw_php_parser_list(pw_php_parser *self, pw_php_ast_kind kind, size_t first,
                               pw_php_rule_parser *item, int close);
/* item {"," item} */
pw_php_ast *pw_php_parser_series(pw_php_parser *self, pw_php_ast_kind kind, size_t first,
                                 pw_php_rule_parser *item);

#endif
