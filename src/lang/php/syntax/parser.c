#include "lang/php/syntax/parser.h"

#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { SHOWN_BEFORE = 60, SHOWN_AFTER = 30, SHOWN_TOKEN = 24 };

/* A minified file is one long line, so only the part around the place is shown. */
void pw_php_parser_fail(pw_php_parser *self, const char *format, ...) {
  char cause[256], shown[SHOWN_BEFORE + SHOWN_AFTER + 1] = {0};
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  const pw_php_token *token = pw_php_parser_peek(self, 0);
  const char *bytes = self->source->bytes;
  size_t first = token->start, size = 0;
  while (first && token->start - first < SHOWN_BEFORE && bytes[first - 1] != '\n' &&
         bytes[first - 1] != '\r')
    first--;
  int column = 0;
  for (size_t at = first;
       size + 1 < sizeof shown && bytes[at] && bytes[at] != '\n' && bytes[at] != '\r'; at++) {
    shown[size++] = (char)((unsigned char)bytes[at] < ' ' ? ' ' : bytes[at]);
    column += at < token->start && !pw_utf8_is_continuation((unsigned char)bytes[at]);
  }
  pw_error_set(self->error, "%s:%u: %s\n  %s\n  %*s^", self->source->name, token->line, cause,
               shown, column, "");
  longjmp(self->failure, 1);
}

void pw_php_parser_unexpected(pw_php_parser *self, const char *wanted) {
  const pw_php_token *token = pw_php_parser_peek(self, 0);
  if (token->kind == PW_PHP_TOKEN_ERROR) pw_php_parser_fail(self, "%s", self->tokens.problem);
  if (token->kind == PW_PHP_TOKEN_END)
    pw_php_parser_fail(self, "expected %s, but the file ends", wanted);
  const char *text = self->source->bytes + token->start - (token->kind == PW_PHP_TOKEN_VARIABLE);
  size_t size = PW_MIN((size_t)(self->source->bytes + token->end - text), strcspn(text, "\r\n"));
  pw_php_parser_fail(self, "expected %s, not '%.*s'", wanted, (int)PW_MIN(size, SHOWN_TOKEN), text);
}

pw_php_keyword pw_php_parser_word(const pw_php_parser *self, size_t ahead) {
  const pw_php_token *token = pw_php_parser_peek(self, ahead);
  if (token->kind != PW_PHP_TOKEN_NAME) return PW_PHP_WORD_NONE;
  return pw_php_keyword_is_reserved((pw_php_keyword)token->detail, self->version)
             ? (pw_php_keyword)token->detail
             : PW_PHP_WORD_NONE;
}

bool pw_php_parser_accept_word(pw_php_parser *self, pw_php_keyword keyword) {
  return pw_php_parser_word(self, 0) == keyword && ++self->at;
}

bool pw_php_parser_spells(const pw_php_parser *self, size_t ahead, const char *word) {
  const pw_php_token *token = pw_php_parser_peek(self, ahead);
  size_t size = strlen(word);
  return token->kind == PW_PHP_TOKEN_NAME && token->end - token->start == size &&
         strncasecmp(self->source->bytes + token->start, word, size) == 0;
}

void pw_php_parser_expect(pw_php_parser *self, int kind) {
  if (pw_php_parser_accept(self, kind)) return;
  const char symbol[] = {'\'', (char)kind, '\'', '\0'};
  pw_php_parser_unexpected(self, kind == PW_PHP_TOKEN_NAME           ? "a name"
                                 : kind == PW_PHP_TOKEN_VARIABLE     ? "a variable"
                                 : kind == PW_PHP_TOKEN_DOUBLE_ARROW ? "'=>'"
                                                                     : symbol);
}

void pw_php_parser_expect_word(pw_php_parser *self, pw_php_keyword keyword) {
  if (!pw_php_parser_accept_word(self, keyword))
    pw_php_parser_unexpected(
        self, pw_arena_format(&self->tree->arena, "'%s'", pw_php_keyword_spelling(keyword)));
}

pw_php_text pw_php_parser_take(pw_php_parser *self, int kind) {
  const pw_php_token *token = pw_php_parser_peek(self, 0);
  pw_php_parser_expect(self, kind);
  uint32_t size = token->end - token->start;
  return (pw_php_text){pw_arena_copy(&self->tree->arena, self->source->bytes + token->start, size),
                       size};
}

void pw_php_parser_enter(pw_php_parser *self) {
  if (++self->nesting > PW_PHP_MAX_NESTING)
    pw_php_parser_fail(self, "nested deeper than the limit of %d levels", PW_PHP_MAX_NESTING);
}

pw_php_ast *pw_php_parser_node(pw_php_parser *self, pw_php_ast_kind kind, size_t first,
                               const pw_php_ast *const *children, size_t count) {
  const pw_php_token *tokens = self->tokens.list.items;
  pw_php_ast *node =
      pw_arena_new(&self->tree->arena, 1, sizeof *node + count * sizeof(pw_php_ast *));
  node->kind = (uint8_t)kind;
  node->id = self->tree->node_count++;
  node->start = tokens[first].start - (tokens[first].kind == PW_PHP_TOKEN_VARIABLE);
  node->end = self->at > first ? tokens[self->at - 1].end : node->start;
  node->line = tokens[first].line;
  node->count = (uint32_t)count;
  for (size_t i = 0; i < count; i++) {
    node->children[i] = children[i];
    if (children[i] && children[i]->height >= node->height) node->height = children[i]->height + 1;
  }
  if (node->height > PW_PHP_MAX_HEIGHT)
    pw_php_parser_fail(self, "an expression is longer than the limit of %d operations",
                       PW_PHP_MAX_HEIGHT);
  return node;
}

pw_php_ast *pw_php_parser_string(pw_php_parser *self, size_t first, pw_php_text text) {
  pw_php_ast *node = pw_php_parser_leaf(self, PW_PHP_AST_STRING, first);
  node->text = text;
  node->literal = PW_PHP_NO_LITERAL;
  return node;
}

void pw_php_parser_add(pw_php_parser *self, const pw_php_ast *child) {
  PW_PUSH(self->pending, child);
}

pw_php_ast *pw_php_parser_gather(pw_php_parser *self, pw_php_ast_kind kind, size_t first,
                                 size_t mark) {
  size_t count = self->pending.count - mark;
  self->pending.count = mark;
  return pw_php_parser_node(self, kind, first, count ? self->pending.items + mark : NULL, count);
}

pw_php_ast *pw_php_parser_list(pw_php_parser *self, pw_php_ast_kind kind, size_t first,
                               pw_php_rule_parser *item, int close) {
  size_t mark = self->pending.count;
  while (pw_php_parser_kind(self) != close) {
    pw_php_parser_add(self, item(self));
    if (!pw_php_parser_accept(self, ',')) break;
  }
  pw_php_parser_expect(self, close);
  return pw_php_parser_gather(self, kind, first, mark);
}

pw_php_ast *pw_php_parser_series(pw_php_parser *self, pw_php_ast_kind kind, size_t first,
                                 pw_php_rule_parser *item) {
  size_t mark = self->pending.count;
  do pw_php_parser_add(self, item(self));
  while (pw_php_parser_accept(self, ','));
  return pw_php_parser_gather(self, kind, first, mark);
}
