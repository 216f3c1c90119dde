/* Operands: what operators apply to, with their indexes, members and calls. */
#include "lang/php/syntax/parser.h"

#include <strings.h>

static pw_ast *enclosed(pw_parser *self, int open, int close) {
  pw_parser_expect(self, open);
  pw_ast *inner = pw_parse_expression(self);
  pw_parser_expect(self, close);
  return inner;
}

pw_ast *pw_parse_parenthesized(pw_parser *self) { return enclosed(self, '(', ')'); }

/* VARIABLE | "$" variable | "$" "{" expression "}" */
pw_ast *pw_parse_variable(pw_parser *self) {
  size_t first = self->at;
  if (!pw_parser_accept(self, '$')) return pw_parse_plain_variable(self);
  pw_parser_enter(self);
  pw_ast *name = pw_parser_kind(self) == '{' ? enclosed(self, '{', '}') : pw_parse_variable(self);
  pw_parser_leave(self);
  return PW_NODE(self, PW_AST_DYNAMIC_VARIABLE, first, name);
}

static uint32_t passing(pw_parser *self) {
  return pw_parser_accept(self, PW_TOKEN_ELLIPSIS) ? PW_AST_SPREAD
         : pw_parser_accept(self, '&')             ? PW_AST_BY_REFERENCE
                                                   : 0;
}

/* [NAME ":"] ["..." | "&"] expression */
static pw_ast *argument(pw_parser *self) {
  size_t first = self->at;
  pw_php_text name = {0};
  if (pw_parser_kind(self) == PW_TOKEN_NAME && pw_parser_peek(self, 1)->kind == ':') {
    name = pw_parser_take(self, PW_TOKEN_NAME);
    self->at++;
  }
  uint32_t flags = passing(self);
  pw_ast *value = pw_parse_expression(self), *node = PW_NODE(self, PW_AST_ARGUMENT, first, value);
  node->text = name;
  node->flags = flags;
  return node;
}

/* "(" argument, ... ")" | "(" "..." ")" */
pw_ast *pw_parse_arguments(pw_parser *self, uint32_t *flags) {
  size_t first = self->at;
  pw_parser_expect(self, '(');
  if (flags && pw_parser_peek(self, 1)->kind == ')' && pw_parser_accept(self, PW_TOKEN_ELLIPSIS))
    *flags |= PW_AST_CALLABLE;
  return pw_parser_list(self, PW_AST_LIST, first, argument, ')');
}

/* [expression "=>"] ["..." | "&"] expression, or nothing */
static pw_ast *item(pw_parser *self) {
  size_t first = self->at;
  if (pw_parser_kind(self) == ',') return NULL;
  uint32_t flags = passing(self);
  pw_ast *key = NULL, *value = pw_parse_expression(self);
  if (!flags && pw_parser_accept(self, PW_TOKEN_DOUBLE_ARROW)) {
    key = value;
    flags = passing(self);
    value = pw_parse_expression(self);
  }
  pw_ast *node = PW_NODE(self, PW_AST_ITEM, first, value, key);
  node->flags = flags;
  return node;
}

/* ("default" | expression, ...) "=>" expression */
static pw_ast *match_arm(pw_parser *self) {
  size_t first = self->at;
  pw_ast *tests = NULL;
  if (pw_parser_accept_word(self, PW_WORD_DEFAULT)) {
    pw_parser_accept(self, ',');
    pw_parser_expect(self, PW_TOKEN_DOUBLE_ARROW);
  } else {
    tests = pw_parser_list(self, PW_AST_LIST, first, pw_parse_expression, PW_TOKEN_DOUBLE_ARROW);
  }
  pw_ast *value = pw_parse_expression(self);
  return PW_NODE(self, PW_AST_CASE, first, tests, value);
}

/* "match" "(" expression ")" "{" arm, ... "}" */
static pw_ast *match(pw_parser *self) {
  size_t first = self->at++;
  pw_ast *subject = pw_parse_parenthesized(self);
  pw_parser_expect(self, '{');
  pw_ast *arms = pw_parser_list(self, PW_AST_LIST, first, match_arm, '}');
  return PW_NODE(self, PW_AST_MATCH, first, subject, arms);
}

/* "new" (class [arguments] | anonymous class) */
static pw_ast *construction(pw_parser *self) {
  size_t first = self->at++;
  pw_parse_attributes(self);
  pw_ast *arguments = NULL;
  bool anonymous =
      pw_parser_word(self, pw_parser_word(self, 0) == PW_WORD_READONLY) == PW_WORD_CLASS;
  pw_ast *class =
      anonymous ? pw_parse_anonymous_class(self, &arguments) : pw_parse_class_reference(self);
  if (!anonymous && pw_parser_kind(self) == '(') arguments = pw_parse_arguments(self, NULL);
  if (!arguments) arguments = pw_parser_leaf(self, PW_AST_LIST, self->at);
  return PW_NODE(self, PW_AST_NEW, first, class, arguments);
}

/* ("exit" | "die") ["(" [expression] ")"] */
static pw_ast *leaving(pw_parser *self) {
  size_t first = self->at++;
  const pw_ast *arguments = pw_parser_kind(self) == '(' ? pw_parse_arguments(self, NULL) : NULL;
  return PW_NODE(self, PW_AST_EXIT, first,
                 arguments && arguments->count ? arguments->children[0]->children[0] : NULL);
}

/* What follows the name tells a class, a function and a constant apart. */
static pw_ast *named(pw_parser *self) {
  int next = pw_parser_peek(self, 1)->kind;
  if (next == PW_TOKEN_DOUBLE_COLON) return pw_parse_class_name(self);
  pw_ast *node = pw_parse_name(self, next == '(' ? PW_NAME_FUNCTION : PW_NAME_CONSTANT);
  if (next == '(') return node;
  const char *global = node->other ? node->other : node->text.bytes;
  bool is_true = strcasecmp(global, "true") == 0;
  node->kind = is_true || strcasecmp(global, "false") == 0 ? PW_AST_BOOLEAN
               : strcasecmp(global, "null") == 0           ? PW_AST_NULL
                                                           : PW_AST_CONSTANT;
  if (node->kind != PW_AST_CONSTANT) node->integer = is_true;
  return node;
}

static pw_ast *parenthesized_list(pw_parser *self, pw_ast_kind kind, pw_rule_parser *element) {
  size_t first = self->at++;
  pw_parser_expect(self, '(');
  return pw_parser_list(self, kind, first, element, ')');
}

static pw_ast *worded(pw_parser *self) {
  switch (pw_parser_word(self, 0)) {
  case PW_WORD_NONE:
  case PW_WORD_READONLY: return named(self);
  case PW_WORD_ARRAY:
  case PW_WORD_LIST: return parenthesized_list(self, PW_AST_ARRAY, item);
  case PW_WORD_ISSET: return parenthesized_list(self, PW_AST_ISSET, pw_parse_expression);
  case PW_WORD_MATCH: return match(self);
  case PW_WORD_NEW: return construction(self);
  case PW_WORD_EXIT:
  case PW_WORD_DIE: return leaving(self);
  case PW_WORD_STATIC:
    return pw_parser_peek(self, 1)->kind == PW_TOKEN_DOUBLE_COLON ? named(self)
                                                                  : pw_parse_closure(self);
  case PW_WORD_FUNCTION:
  case PW_WORD_FN: return pw_parse_closure(self);
  default: return pw_parse_scalar(self);
  }
}

static pw_ast *primary(pw_parser *self) {
  size_t first = self->at;
  pw_ast *node = NULL;
  switch (pw_parser_kind(self)) {
  case PW_TOKEN_VARIABLE:
  case '$': return pw_parse_variable(self);
  case '[': self->at++; return pw_parser_list(self, PW_AST_ARRAY, first, item, ']');
  case PW_TOKEN_ATTRIBUTE: pw_parse_attributes(self); return pw_parse_closure(self);
  case '(':
    node = pw_parse_parenthesized(self);
    node->flags |= PW_AST_PARENTHESIZED;
    break;
  case PW_TOKEN_NAME: node = worded(self); break;
  default: node = pw_parse_scalar(self);
  }
  if (!node) pw_parser_unexpected(self, "an expression");
  return node;
}

/* NAME | "{" expression "}" | variable */
static pw_ast *member_name(pw_parser *self) {
  size_t first = self->at;
  if (pw_parser_kind(self) == '{') return enclosed(self, '{', '}');
  if (pw_parser_kind(self) == PW_TOKEN_VARIABLE || pw_parser_kind(self) == '$')
    return pw_parse_variable(self);
  return pw_parser_string(self, first, pw_parser_take(self, PW_TOKEN_NAME));
}

static pw_ast *member_call(pw_parser *self, pw_ast_kind kind, size_t first, const pw_ast *owner,
                           const pw_ast *name) {
  uint32_t flags = 0;
  pw_ast *arguments = pw_parse_arguments(self, &flags),
         *node = PW_NODE(self, kind, first, owner, name, arguments);
  node->flags = flags;
  return node;
}

/* ("->" | "?->") member [arguments] */
static pw_ast *object_member(pw_parser *self, size_t first, const pw_ast *object, bool calls) {
  bool nullsafe = pw_parser_kind(self) == PW_TOKEN_NULLSAFE_ARROW;
  self->at++;
  pw_ast *name = member_name(self);
  pw_ast *node = calls && pw_parser_kind(self) == '('
                     ? member_call(self, PW_AST_METHOD_CALL, first, object, name)
                     : PW_NODE(self, PW_AST_PROPERTY, first, object, name);
  if (nullsafe) node->flags |= PW_AST_NULLSAFE;
  return node;
}

/* "::" member [arguments]. In A::$b the variable is only a name, but in A::$b() it is read. */
static pw_ast *class_member(pw_parser *self, size_t first, const pw_ast *class, bool calls) {
  size_t start = ++self->at;
  int kind = pw_parser_kind(self);
  bool named_call = calls && pw_parser_peek(self, 1)->kind == '(';
  if (!named_call && pw_parser_accept_word(self, PW_WORD_CLASS))
    return PW_NODE(self, PW_AST_CLASS_NAME, first, class);
  const pw_ast *name = kind == PW_TOKEN_VARIABLE && !named_call
                           ? pw_parser_string(self, start, pw_parser_take(self, kind))
                           : member_name(self);
  if (calls && pw_parser_kind(self) == '(')
    return member_call(self, PW_AST_STATIC_CALL, first, class, name);
  if (kind == '$') name = name->children[0];
  return PW_NODE(self,
                 kind == '$' || kind == PW_TOKEN_VARIABLE ? PW_AST_STATIC_PROPERTY
                                                          : PW_AST_CLASS_CONSTANT,
                 first, class, name);
}

/* Before PHP 8, $text{0} is an index. */
static pw_ast *suffixes(pw_parser *self, size_t first, pw_ast *node, bool calls) {
  for (;;) {
    int kind = pw_parser_kind(self);
    if (kind == '[' || (kind == '{' && self->version < PW_PHP_8)) {
      self->at++;
      pw_ast *index = pw_parser_kind(self) == ']' ? NULL : pw_parse_expression(self);
      pw_parser_expect(self, kind == '[' ? ']' : '}');
      node = PW_NODE(self, PW_AST_INDEX, first, node, index);
    } else if (kind == PW_TOKEN_ARROW || kind == PW_TOKEN_NULLSAFE_ARROW) {
      node = object_member(self, first, node, calls);
    } else if (kind == PW_TOKEN_DOUBLE_COLON) {
      node = class_member(self, first, node, calls);
    } else if (kind == '(' && calls) {
      uint32_t flags = 0;
      pw_ast *arguments = pw_parse_arguments(self, &flags);
      node = PW_NODE(self, PW_AST_CALL, first, node, arguments);
      node->flags = flags;
    } else {
      return node;
    }
  }
}

/* After `new` or `instanceof`: a name, or an operand that holds no call. */
pw_ast *pw_parse_class_reference(pw_parser *self) {
  size_t first = self->at;
  if (pw_parser_kind(self) == '(') return pw_parse_parenthesized(self);
  return suffixes(self, first,
                  pw_parser_kind(self) == PW_TOKEN_NAME ? pw_parse_class_name(self)
                                                        : pw_parse_variable(self),
                  false);
}

pw_ast *pw_parse_operand(pw_parser *self) {
  size_t first = self->at;
  return suffixes(self, first, primary(self), true);
}
