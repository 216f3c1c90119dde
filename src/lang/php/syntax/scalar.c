#include "lang/php/syntax/scalar.h"

#include "lang/php/syntax/expression.h"
#include "lang/php/syntax/names.h"

#include <string.h>

/* An integer too large for 64 bits is a float. PHP 5 ended an octal number at its first 8 or 9. */
static void read_integer(pw_php_ast *node, const char *digits) {
  const char *prefix = digits[0] == '0' && digits[1] ? strchr("xXbBoO", digits[1]) : NULL;
  int base = !prefix                   ? (digits[0] == '0' ? 8 : 10)
             : (*prefix | 0x20) == 'x' ? 16
             : (*prefix | 0x20) == 'b' ? 2
                                       : 8;
  double real = 0;
  int64_t integer = 0;
  bool overflows = false;
  for (const char *at = digits + (prefix ? 2 : 0); *at; at++) {
    int digit = *at <= '9' ? *at - '0' : (*at | 0x20) - 'a' + 10;
    if (digit >= base) break;
    overflows = overflows || __builtin_mul_overflow(integer, base, &integer) ||
                __builtin_add_overflow(integer, digit, &integer);
    real = real * base + digit;
  }
  node->kind = overflows ? PW_PHP_AST_FLOAT : PW_PHP_AST_INTEGER;
  if (overflows)
    node->real = base == 10 ? strtod(digits, NULL) : real;
  else
    node->integer = integer;
}

static pw_php_ast *number(pw_php_parser *self) {
  char *digits = (char *)pw_php_parser_take(self, PW_PHP_TOKEN_NUMBER).bytes, *out = digits;
  for (const char *at = digits; *at; at++)
    if (*at != '_') *out++ = *at;
  *out = '\0';
  pw_php_ast *node = pw_php_parser_leaf(self, PW_PHP_AST_FLOAT, self->at - 1);
  if (strpbrk(digits, ".eE") && (digits[1] | 0x20) != 'x')
    node->real = strtod(digits, NULL);
  else
    read_integer(node, digits);
  return node;
}

static pw_php_ast *literal(pw_php_parser *self) {
  uint32_t index = pw_php_parser_peek(self, 0)->detail;
  self->at++;
  pw_php_ast *node =
      pw_php_parser_string(self, self->at - 1, self->tree->literals.items[index].text);
  node->literal = index;
  return node;
}

/* OPEN {PIECE | "{" expression "}"} CLOSE */
static pw_php_ast *interpolated(pw_php_parser *self) {
  bool is_command = pw_php_parser_peek(self, 0)->detail == '`';
  size_t first = self->at++, mark = self->pending.count;
  pw_php_ast *piece = NULL;
  while (!pw_php_parser_accept(self, PW_PHP_TOKEN_CLOSE)) {
    if (pw_php_parser_kind(self) == PW_PHP_TOKEN_PIECE) {
      pw_php_parser_add(self, piece = literal(self));
      continue;
    }
    pw_php_parser_expect(self, '{');
    pw_php_parser_add(self, pw_php_parse_expression(self));
    pw_php_parser_expect(self, '}');
  }
  if (is_command || self->pending.count - mark > (piece != NULL))
    return pw_php_parser_gather(self, is_command ? PW_PHP_AST_SHELL : PW_PHP_AST_INTERPOLATE, first,
                                mark);
  self->pending.count = mark;
  return piece ? piece : pw_php_parser_string(self, first, pw_php_parser_text(""));
}

static pw_php_ast *late_magic(pw_php_parser *self, pw_php_op op) {
  self->at++;
  pw_php_ast *node = pw_php_parser_leaf(self, PW_PHP_AST_MAGIC, self->at - 1);
  node->op = (uint8_t)op;
  return node;
}

static pw_php_ast *magic_text(pw_php_parser *self, const char *text) {
  self->at++;
  return pw_php_parser_string(self, self->at - 1, pw_php_parser_text(text ? text : ""));
}

static pw_php_ast *magic(pw_php_parser *self) {
  switch (pw_php_parser_word(self, 0)) {
  case PW_PHP_WORD_MAGIC_FILE: return late_magic(self, PW_PHP_MAGIC_FILE);
  case PW_PHP_WORD_MAGIC_DIR: return late_magic(self, PW_PHP_MAGIC_DIR);
  case PW_PHP_WORD_MAGIC_CLASS: return late_magic(self, PW_PHP_MAGIC_CLASS);
  case PW_PHP_WORD_MAGIC_FUNCTION: return magic_text(self, self->scope->function);
  case PW_PHP_WORD_MAGIC_METHOD: return magic_text(self, self->scope->method);
  case PW_PHP_WORD_MAGIC_NAMESPACE: return magic_text(self, self->space);
  case PW_PHP_WORD_MAGIC_PROPERTY: return magic_text(self, self->property_name);
  case PW_PHP_WORD_MAGIC_TRAIT: return magic_text(self, self->in_trait ? self->class_name : NULL);
  case PW_PHP_WORD_MAGIC_LINE: break;
  default: return NULL;
  }
  self->at++;
  pw_php_ast *node = pw_php_parser_leaf(self, PW_PHP_AST_INTEGER, self->at - 1);
  node->integer = node->line;
  return node;
}

pw_php_ast *pw_php_parse_scalar(pw_php_parser *self) {
  size_t first = self->at;
  switch (pw_php_parser_kind(self)) {
  case PW_PHP_TOKEN_NUMBER: return number(self);
  case PW_PHP_TOKEN_HTML:
  case PW_PHP_TOKEN_STRING: return literal(self);
  case PW_PHP_TOKEN_KEY:
    return pw_php_parser_string(self, first, pw_php_parser_take(self, PW_PHP_TOKEN_KEY));
  case PW_PHP_TOKEN_OPEN: return interpolated(self);
  default: return magic(self);
  }
}
