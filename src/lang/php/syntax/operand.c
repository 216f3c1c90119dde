#include "lang/php/syntax/operand.h"

#include "lang/php/syntax/class.h"
#include "lang/php/syntax/expression.h"
#include "lang/php/syntax/function.h"
#include "lang/php/syntax/names.h"
#include "lang/php/syntax/scalar.h"

#include <strings.h>

static pw_php_ast *enclosed(pw_php_parser *self, int open, int close) {
  pw_php_parser_expect(self, open);
  pw_php_ast *inner = pw_php_parse_expression(self);
  pw_php_parser_expect(self, close);
  return inner;
}

pw_php_ast *pw_php_parse_parenthesized(pw_php_parser *self) { return enclosed(self, '(', ')'); }

/* VARIABLE | "$" variable | "$" "{" expression "}" */
pw_php_ast *pw_php_parse_variable(pw_php_parser *self) {
  size_t first = self->at;
  if (!pw_php_parser_accept(self, '$')) return pw_php_parse_plain_variable(self);
  pw_php_parser_enter(self);
  pw_php_ast *name =
      pw_php_parser_kind(self) == '{' ? enclosed(self, '{', '}') : pw_php_parse_variable(self);
  pw_php_parser_leave(self);
  return PW_PHP_NODE(self, PW_PHP_AST_DYNAMIC_VARIABLE, first, name);
}

static uint32_t passing(pw_php_parser *self) {
  return pw_php_parser_accept(self, PW_PHP_TOKEN_ELLIPSIS) ? PW_PHP_AST_SPREAD
         : pw_php_parser_accept(self, '&')                 ? PW_PHP_AST_BY_REFERENCE
                                                           : 0;
}

/* [NAME ":"] ["..." | "&"] expression */
static pw_php_ast *argument(pw_php_parser *self) {
  size_t first = self->at;
  pw_php_text name = {0};
  if (pw_php_parser_kind(self) == PW_PHP_TOKEN_NAME && pw_php_parser_peek(self, 1)->kind == ':') {
    name = pw_php_parser_take(self, PW_PHP_TOKEN_NAME);
    self->at++;
  }
  uint32_t flags = passing(self);
  pw_php_ast *value = pw_php_parse_expression(self),
             *node = PW_PHP_NODE(self, PW_PHP_AST_ARGUMENT, first, value);
  node->text = name;
  node->flags = flags;
  return node;
}

/* "(" argument, ... ")" | "(" "..." ")" */
pw_php_ast *pw_php_parse_arguments(pw_php_parser *self, uint32_t *flags) {
  size_t first = self->at;
  pw_php_parser_expect(self, '(');
  if (flags && pw_php_parser_peek(self, 1)->kind == ')' &&
      pw_php_parser_accept(self, PW_PHP_TOKEN_ELLIPSIS))
    *flags |= PW_PHP_AST_CALLABLE;
  return pw_php_parser_list(self, PW_PHP_AST_LIST, first, argument, ')');
}

/* [expression "=>"] ["..." | "&"] expression, or nothing */
static pw_php_ast *item(pw_php_parser *self) {
  size_t first = self->at;
  if (pw_php_parser_kind(self) == ',') return NULL;
  uint32_t flags = passing(self);
  pw_php_ast *key = NULL, *value = pw_php_parse_expression(self);
  if (!flags && pw_php_parser_accept(self, PW_PHP_TOKEN_DOUBLE_ARROW)) {
    key = value;
    flags = passing(self);
    value = pw_php_parse_expression(self);
  }
  pw_php_ast *node = PW_PHP_NODE(self, PW_PHP_AST_ITEM, first, value, key);
  node->flags = flags;
  return node;
}

/* ("default" | expression, ...) "=>" expression */
static pw_php_ast *match_arm(pw_php_parser *self) {
  size_t first = self->at;
  pw_php_ast *tests = NULL;
  if (pw_php_parser_accept_word(self, PW_PHP_WORD_DEFAULT)) {
    pw_php_parser_accept(self, ',');
    pw_php_parser_expect(self, PW_PHP_TOKEN_DOUBLE_ARROW);
  } else {
    tests = pw_php_parser_list(self, PW_PHP_AST_LIST, first, pw_php_parse_expression,
                               PW_PHP_TOKEN_DOUBLE_ARROW);
  }
  pw_php_ast *value = pw_php_parse_expression(self);
  return PW_PHP_NODE(self, PW_PHP_AST_CASE, first, tests, value);
}

/* "match" "(" expression ")" "{" arm, ... "}" */
static pw_php_ast *match(pw_php_parser *self) {
  size_t first = self->at++;
  pw_php_ast *subject = pw_php_parse_parenthesized(self);
  pw_php_parser_expect(self, '{');
  pw_php_ast *arms = pw_php_parser_list(self, PW_PHP_AST_LIST, first, match_arm, '}');
  return PW_PHP_NODE(self, PW_PHP_AST_MATCH, first, subject, arms);
}

/* "new" (class [arguments] | anonymous class) */
static pw_php_ast *construction(pw_php_parser *self) {
  size_t first = self->at++;
  pw_php_parse_attributes(self);
  pw_php_ast *arguments = NULL;
  bool anonymous = pw_php_parser_word(self, pw_php_parser_word(self, 0) == PW_PHP_WORD_READONLY) ==
                   PW_PHP_WORD_CLASS;
  pw_php_ast *class = anonymous ? pw_php_parse_anonymous_class(self, &arguments)
                                : pw_php_parse_class_reference(self);
  if (!anonymous && pw_php_parser_kind(self) == '(') arguments = pw_php_parse_arguments(self, NULL);
  if (!arguments) arguments = pw_php_parser_leaf(self, PW_PHP_AST_LIST, self->at);
  return PW_PHP_NODE(self, PW_PHP_AST_NEW, first, class, arguments);
}

/* ("exit" | "die") ["(" [expression] ")"] */
static pw_php_ast *leaving(pw_php_parser *self) {
  size_t first = self->at++;
  const pw_php_ast *arguments =
      pw_php_parser_kind(self) == '(' ? pw_php_parse_arguments(self, NULL) : NULL;
  return PW_PHP_NODE(self, PW_PHP_AST_EXIT, first,
                     arguments && arguments->count ? arguments->children[0]->children[0] : NULL);
}

/* What follows the name tells a class, a function and a constant apart. */
static pw_php_ast *named(pw_php_parser *self) {
  int next = pw_php_parser_peek(self, 1)->kind;
  if (next == PW_PHP_TOKEN_DOUBLE_COLON) return pw_php_parse_class_name(self);
  pw_php_ast *node =
      pw_php_parse_name(self, next == '(' ? PW_PHP_NAME_FUNCTION : PW_PHP_NAME_CONSTANT);
  if (next == '(') return node;
  const char *global = node->other ? node->other : node->text.bytes;
  bool is_true = strcasecmp(global, "true") == 0;
  node->kind = is_true || strcasecmp(global, "false") == 0 ? PW_PHP_AST_BOOLEAN
               : strcasecmp(global, "null") == 0           ? PW_PHP_AST_NULL
                                                           : PW_PHP_AST_CONSTANT;
  if (node->kind != PW_PHP_AST_CONSTANT) node->integer = is_true;
  return node;
}

static pw_php_ast *parenthesized_list(pw_php_parser *self, pw_php_ast_kind kind,
                                      pw_php_rule_parser *element) {
  size_t first = self->at++;
  pw_php_parser_expect(self, '(');
  return pw_php_parser_list(self, kind, first, element, ')');
}

static pw_php_ast *worded(pw_php_parser *self) {
  switch (pw_php_parser_word(self, 0)) {
  case PW_PHP_WORD_NONE:
  case PW_PHP_WORD_READONLY: return named(self);
  case PW_PHP_WORD_ARRAY:
  case PW_PHP_WORD_LIST: return parenthesized_list(self, PW_PHP_AST_ARRAY, item);
  case PW_PHP_WORD_ISSET:
    return parenthesized_list(self, PW_PHP_AST_ISSET, pw_php_parse_expression);
  case PW_PHP_WORD_MATCH: return match(self);
  case PW_PHP_WORD_NEW: return construction(self);
  case PW_PHP_WORD_EXIT:
  case PW_PHP_WORD_DIE: return leaving(self);
  case PW_PHP_WORD_STATIC:
    return pw_php_parser_peek(self, 1)->kind == PW_PHP_TOKEN_DOUBLE_COLON
               ? named(self)
               : pw_php_parse_closure(self);
  case PW_PHP_WORD_FUNCTION:
  case PW_PHP_WORD_FN: return pw_php_parse_closure(self);
  default: return pw_php_parse_scalar(self);
  }
}

static pw_php_ast *primary(pw_php_parser *self) {
  size_t first = self->at;
  pw_php_ast *node = NULL;
  switch (pw_php_parser_kind(self)) {
  case PW_PHP_TOKEN_VARIABLE:
  case '$': return pw_php_parse_variable(self);
  case '[': self->at++; return pw_php_parser_list(self, PW_PHP_AST_ARRAY, first, item, ']');
  case PW_PHP_TOKEN_ATTRIBUTE: pw_php_parse_attributes(self); return pw_php_parse_closure(self);
  case '(':
    node = pw_php_parse_parenthesized(self);
    node->flags |= PW_PHP_AST_PARENTHESIZED;
    break;
  case PW_PHP_TOKEN_NAME: node = worded(self); break;
  default: node = pw_php_parse_scalar(self);
  }
  if (!node) pw_php_parser_unexpected(self, "an expression");
  return node;
}

/* NAME | "{" expression "}" | variable */
static pw_php_ast *member_name(pw_php_parser *self) {
  size_t first = self->at;
  if (pw_php_parser_kind(self) == '{') return enclosed(self, '{', '}');
  if (pw_php_parser_kind(self) == PW_PHP_TOKEN_VARIABLE || pw_php_parser_kind(self) == '$')
    return pw_php_parse_variable(self);
  return pw_php_parser_string(self, first, pw_php_parser_take(self, PW_PHP_TOKEN_NAME));
}

static pw_php_ast *member_call(pw_php_parser *self, pw_php_ast_kind kind, size_t first,
                               const pw_php_ast *owner, const pw_php_ast *name) {
  uint32_t flags = 0;
  pw_php_ast *arguments = pw_php_parse_arguments(self, &flags),
             *node = PW_PHP_NODE(self, kind, first, owner, name, arguments);
  node->flags = flags;
  return node;
}

/* ("->" | "?->") member [arguments] */
static pw_php_ast *object_member(pw_php_parser *self, size_t first, const pw_php_ast *object,
                                 bool calls) {
  bool nullsafe = pw_php_parser_kind(self) == PW_PHP_TOKEN_NULLSAFE_ARROW;
  self->at++;
  pw_php_ast *name = member_name(self);
  pw_php_ast *node = calls && pw_php_parser_kind(self) == '('
                         ? member_call(self, PW_PHP_AST_METHOD_CALL, first, object, name)
                         : PW_PHP_NODE(self, PW_PHP_AST_PROPERTY, first, object, name);
  if (nullsafe) node->flags |= PW_PHP_AST_NULLSAFE;
  return node;
}

/* "::" member [arguments]. In A::$b the variable is only a name, but in A::$b() it is read. */
static pw_php_ast *class_member(pw_php_parser *self, size_t first, const pw_php_ast *class,
                                bool calls) {
  size_t start = ++self->at;
  int kind = pw_php_parser_kind(self);
  bool named_call = calls && pw_php_parser_peek(self, 1)->kind == '(';
  if (!named_call && pw_php_parser_accept_word(self, PW_PHP_WORD_CLASS))
    return PW_PHP_NODE(self, PW_PHP_AST_CLASS_NAME, first, class);
  const pw_php_ast *name = kind == PW_PHP_TOKEN_VARIABLE && !named_call
                               ? pw_php_parser_string(self, start, pw_php_parser_take(self, kind))
                               : member_name(self);
  if (calls && pw_php_parser_kind(self) == '(')
    return member_call(self, PW_PHP_AST_STATIC_CALL, first, class, name);
  if (kind == '$') name = name->children[0];
  return PW_PHP_NODE(self,
                     kind == '$' || kind == PW_PHP_TOKEN_VARIABLE ? PW_PHP_AST_STATIC_PROPERTY
                                                                  : PW_PHP_AST_CLASS_CONSTANT,
                     first, class, name);
}

/* Before PHP 8, $text{0} is an index. */
static pw_php_ast *suffixes(pw_php_parser *self, size_t first, pw_php_ast *node, bool calls) {
  for (;;) {
    int kind = pw_php_parser_kind(self);
    if (kind == '[' || (kind == '{' && self->version < PW_PHP_8)) {
      self->at++;
      pw_php_ast *index = pw_php_parser_kind(self) == ']' ? NULL : pw_php_parse_expression(self);
      pw_php_parser_expect(self, kind == '[' ? ']' : '}');
      node = PW_PHP_NODE(self, PW_PHP_AST_INDEX, first, node, index);
    } else if (kind == PW_PHP_TOKEN_ARROW || kind == PW_PHP_TOKEN_NULLSAFE_ARROW) {
      node = object_member(self, first, node, calls);
    } else if (kind == PW_PHP_TOKEN_DOUBLE_COLON) {
      node = class_member(self, first, node, calls);
    } else if (kind == '(' && calls) {
      uint32_t flags = 0;
      pw_php_ast *arguments = pw_php_parse_arguments(self, &flags);
      node = PW_PHP_NODE(self, PW_PHP_AST_CALL, first, node, arguments);
      node->flags = flags;
    } else {
      return node;
    }
  }
}

/* After `new` or `instanceof`: a name, or an operand that holds no call. */
pw_php_ast *pw_php_parse_class_reference(pw_php_parser *self) {
  size_t first = self->at;
  if (pw_php_parser_kind(self) == '(') return pw_php_parse_parenthesized(self);
  return suffixes(self, first,
                  pw_php_parser_kind(self) == PW_PHP_TOKEN_NAME ? pw_php_parse_class_name(self)
                                                                : pw_php_parse_variable(self),
                  false);
}

pw_php_ast *pw_php_parse_operand(pw_php_parser *self) {
  size_t first = self->at;
  return suffixes(self, first, primary(self), true);
}
