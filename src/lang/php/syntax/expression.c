#include "lang/php/syntax/expression.h"

#include "lang/php/syntax/operand.h"

typedef enum level {
  NOT_BINARY,
  LOWEST,
  WORD_OR,
  WORD_XOR,
  WORD_AND,
  ASSIGNMENT,
  CONDITIONAL,
  COALESCE,
  OR,
  AND,
  BIT_OR,
  BIT_XOR,
  BIT_AND,
  EQUALITY,
  ORDER,
  CONCAT,
  SHIFT,
  SUM,
  PRODUCT,
  INSTANCEOF,
  PREFIX,
  POWER,
  CLONE
} level;

typedef struct binding {
  uint8_t op, level;
} binding;

static const uint8_t levels[] = {
    [PW_PHP_ADD] = SUM,
    [PW_PHP_SUBTRACT] = SUM,
    [PW_PHP_MULTIPLY] = PRODUCT,
    [PW_PHP_DIVIDE] = PRODUCT,
    [PW_PHP_MODULO] = PRODUCT,
    [PW_PHP_POWER] = POWER,
    [PW_PHP_CONCAT] = CONCAT,
    [PW_PHP_SHIFT_LEFT] = SHIFT,
    [PW_PHP_SHIFT_RIGHT] = SHIFT,
    [PW_PHP_BIT_AND] = BIT_AND,
    [PW_PHP_BIT_OR] = BIT_OR,
    [PW_PHP_BIT_XOR] = BIT_XOR,
    [PW_PHP_COALESCE] = COALESCE,
    [PW_PHP_AND] = AND,
    [PW_PHP_OR] = OR,
    [PW_PHP_EQUAL] = EQUALITY,
    [PW_PHP_NOT_EQUAL] = EQUALITY,
    [PW_PHP_IDENTICAL] = EQUALITY,
    [PW_PHP_NOT_IDENTICAL] = EQUALITY,
    [PW_PHP_SPACESHIP] = EQUALITY,
    [PW_PHP_LESS] = ORDER,
    [PW_PHP_AT_MOST] = ORDER,
    [PW_PHP_GREATER] = ORDER,
    [PW_PHP_AT_LEAST] = ORDER,
};

static const uint8_t symbol_operators[UINT8_MAX + 1] = {
    ['+'] = PW_PHP_ADD,     ['-'] = PW_PHP_SUBTRACT, ['*'] = PW_PHP_MULTIPLY, ['/'] = PW_PHP_DIVIDE,
    ['%'] = PW_PHP_MODULO,  ['.'] = PW_PHP_CONCAT,   ['&'] = PW_PHP_BIT_AND,  ['|'] = PW_PHP_BIT_OR,
    ['^'] = PW_PHP_BIT_XOR, ['<'] = PW_PHP_LESS,     ['>'] = PW_PHP_GREATER,
};

static const binding word_operators[PW_PHP_WORD_COUNT] = {
    [PW_PHP_WORD_OR] = {PW_PHP_OR, WORD_OR},
    [PW_PHP_WORD_XOR] = {PW_PHP_XOR, WORD_XOR},
    [PW_PHP_WORD_AND] = {PW_PHP_AND, WORD_AND},
    [PW_PHP_WORD_INSTANCEOF] = {PW_PHP_NONE, INSTANCEOF},
};

/* A prefix's level is that of the loosest operator that its operand may hold. */
static const binding symbol_prefixes[UINT8_MAX + 1] = {
    ['!'] = {PW_PHP_NOT, INSTANCEOF}, ['~'] = {PW_PHP_BIT_NOT, PREFIX},
    ['-'] = {PW_PHP_NEGATE, PREFIX},  ['+'] = {PW_PHP_PLUS, PREFIX},
    ['@'] = {PW_PHP_SILENCE, PREFIX},
};

static const binding word_prefixes[PW_PHP_WORD_COUNT] = {
    [PW_PHP_WORD_CLONE] = {PW_PHP_CLONE, CLONE},
    [PW_PHP_WORD_PRINT] = {PW_PHP_PRINT, ASSIGNMENT},
    [PW_PHP_WORD_THROW] = {PW_PHP_THROW, LOWEST},
    [PW_PHP_WORD_EMPTY] = {PW_PHP_EMPTY, NOT_BINARY},
    [PW_PHP_WORD_EVAL] = {PW_PHP_EVAL, NOT_BINARY},
};

static pw_php_ast *climb(pw_php_parser *self, level loosest);

static pw_php_ast *with_op(pw_php_ast *node, unsigned op, uint32_t flags) {
  node->op = (uint8_t)op;
  node->flags = flags;
  return node;
}

static bool ends_expression(const pw_php_parser *self) {
  int kind = pw_php_parser_kind(self);
  return kind == ';' || kind == ')' || kind == ',' || kind == ']' || kind == ':' || kind == '}' ||
         kind == '*';
}

/* "yield" [[expression "=>"] expression] | "yield" "from" expression */
static pw_php_ast *yield(pw_php_parser *self) {
  size_t first = self->at++;
  self->scope->yields = true;
  bool delegates = pw_php_parser_spells(self, 0, "from");
  self->at += delegates;
  pw_php_ast *key = NULL,
             *value = !delegates && ends_expression(self) ? NULL : climb(self, ASSIGNMENT);
  if (delegates)
    return with_op(PW_PHP_NODE(self, PW_PHP_AST_UNARY, first, value), PW_PHP_YIELD_FROM, 0);
  if (value && pw_php_parser_accept(self, PW_PHP_TOKEN_DOUBLE_ARROW)) {
    key = value;
    value = climb(self, ASSIGNMENT);
  }
  return PW_PHP_NODE(self, PW_PHP_AST_YIELD, first, value, key);
}

static pw_php_ast *include(pw_php_parser *self, uint32_t flags) {
  size_t first = self->at++;
  pw_php_ast *path = climb(self, LOWEST);
  return with_op(PW_PHP_NODE(self, PW_PHP_AST_INCLUDE, first, path), PW_PHP_NONE, flags);
}

static bool is_assignable(const pw_php_ast *node) {
  switch (node->kind) {
  case PW_PHP_AST_VARIABLE:
  case PW_PHP_AST_DYNAMIC_VARIABLE:
  case PW_PHP_AST_INDEX:
  case PW_PHP_AST_PROPERTY:
  case PW_PHP_AST_STATIC_PROPERTY:
  case PW_PHP_AST_ARRAY: return true;
  default: return false;
  }
}

/* An assignment binds to the operand before it whatever precedes that: !$a = f() assigns to $a. */
static pw_php_ast *operand_or_assignment(pw_php_parser *self) {
  size_t first = self->at;
  pw_php_ast *target = pw_php_parse_operand(self);
  const pw_php_token *token = pw_php_parser_peek(self, 0);
  if (token->kind != '=' && token->kind != PW_PHP_TOKEN_ASSIGN && token->kind != PW_PHP_TOKEN_STEP)
    return target;
  if (!is_assignable(target) || (target->kind == PW_PHP_AST_ARRAY && token->kind != '='))
    pw_php_parser_fail(self, "what comes before this cannot be assigned to");
  self->at++;
  if (token->kind == PW_PHP_TOKEN_STEP)
    return with_op(PW_PHP_NODE(self, PW_PHP_AST_STEP, first, target), token->detail,
                   PW_PHP_AST_POSTFIX);
  bool by_reference = token->kind == '=' && pw_php_parser_accept(self, '&');
  pw_php_ast *value = by_reference ? pw_php_parse_operand(self) : climb(self, ASSIGNMENT);
  return with_op(PW_PHP_NODE(self, PW_PHP_AST_ASSIGN, first, target, value), token->detail,
                 by_reference ? PW_PHP_AST_BY_REFERENCE : 0);
}

static pw_php_ast *prefixed(pw_php_parser *self) {
  size_t first = self->at;
  const pw_php_token *token = pw_php_parser_peek(self, 0);
  pw_php_keyword word = pw_php_parser_word(self, 0);
  switch (word) {
  case PW_PHP_WORD_YIELD: return yield(self);
  case PW_PHP_WORD_INCLUDE: return include(self, 0);
  case PW_PHP_WORD_INCLUDE_ONCE: return include(self, PW_PHP_AST_ONCE);
  case PW_PHP_WORD_REQUIRE: return include(self, PW_PHP_AST_REQUIRED);
  case PW_PHP_WORD_REQUIRE_ONCE: return include(self, PW_PHP_AST_REQUIRED | PW_PHP_AST_ONCE);
  default: break;
  }
  if (pw_php_parser_accept(self, PW_PHP_TOKEN_STEP)) {
    pw_php_ast *target = pw_php_parse_operand(self);
    if (!is_assignable(target) || target->kind == PW_PHP_AST_ARRAY)
      pw_php_parser_fail(self, "what comes before this cannot be assigned to");
    return with_op(PW_PHP_NODE(self, PW_PHP_AST_STEP, first, target), token->detail, 0);
  }
  binding prefix = token->kind == PW_PHP_TOKEN_CAST ? (binding){(uint8_t)token->detail, PREFIX}
                   : word                           ? word_prefixes[word]
                                                    : symbol_prefixes[token->kind];
  if (!prefix.op) return operand_or_assignment(self);
  self->at++;
  pw_php_ast *operand = prefix.level ? climb(self, prefix.level) : pw_php_parse_parenthesized(self);
  return with_op(PW_PHP_NODE(self, PW_PHP_AST_UNARY, first, operand), prefix.op, 0);
}

static binding next_operator(const pw_php_parser *self) {
  const pw_php_token *token = pw_php_parser_peek(self, 0);
  if (token->kind == PW_PHP_TOKEN_NAME) return word_operators[token->detail];
  if (token->kind == '?') return (binding){PW_PHP_NONE, CONDITIONAL};
  uint8_t op =
      token->kind == PW_PHP_TOKEN_OPERATOR ? (uint8_t)token->detail : symbol_operators[token->kind];
  return (binding){op, levels[op]};
}

/* A chain of conditionals groups to the left, as it did while PHP allowed one. */
static pw_php_ast *conditional(pw_php_parser *self, size_t first, const pw_php_ast *condition) {
  pw_php_ast *then = pw_php_parser_kind(self) == ':' ? NULL : climb(self, LOWEST);
  pw_php_parser_expect(self, ':');
  pw_php_ast *otherwise = climb(self, CONDITIONAL + 1);
  return PW_PHP_NODE(self, PW_PHP_AST_CONDITIONAL, first, condition, then, otherwise);
}

static pw_php_ast *climb(pw_php_parser *self, level loosest) {
  size_t first = self->at;
  pw_php_parser_enter(self);
  pw_php_ast *left = prefixed(self);
  for (binding next; (next = next_operator(self)).level >= loosest;) {
    self->at++;
    if (next.level == CONDITIONAL) {
      left = conditional(self, first, left);
      continue;
    }
    bool groups_right = next.level == POWER || next.level == COALESCE;
    pw_php_ast *right =
        next.op ? climb(self, next.level + !groups_right) : pw_php_parse_class_reference(self);
    left = with_op(
        PW_PHP_NODE(self, next.op ? PW_PHP_AST_BINARY : PW_PHP_AST_INSTANCEOF, first, left, right),
        next.op, 0);
  }
  pw_php_parser_leave(self);
  return left;
}

pw_php_ast *pw_php_parse_expression(pw_php_parser *self) { return climb(self, LOWEST); }
