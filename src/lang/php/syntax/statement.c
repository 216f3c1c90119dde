#include "lang/php/syntax/statement.h"

#include "lang/php/syntax/class.h"
#include "lang/php/syntax/expression.h"
#include "lang/php/syntax/function.h"
#include "lang/php/syntax/names.h"
#include "lang/php/syntax/operand.h"
#include "lang/php/syntax/scalar.h"

#include <strings.h>

static pw_php_ast *statement(pw_php_parser *self);

static bool ends_statements(const pw_php_parser *self) {
  switch (pw_php_parser_word(self, 0)) {
  case PW_PHP_WORD_CASE:
  case PW_PHP_WORD_DEFAULT:
  case PW_PHP_WORD_ELSE:
  case PW_PHP_WORD_ELSEIF:
  case PW_PHP_WORD_ENDDECLARE:
  case PW_PHP_WORD_ENDFOR:
  case PW_PHP_WORD_ENDFOREACH:
  case PW_PHP_WORD_ENDIF:
  case PW_PHP_WORD_ENDSWITCH:
  case PW_PHP_WORD_ENDWHILE: return true;
  default: return pw_php_parser_kind(self) == '}' || pw_php_parser_kind(self) == PW_PHP_TOKEN_END;
  }
}

static pw_php_ast *statements(pw_php_parser *self) {
  size_t first = self->at, mark = self->pending.count;
  while (!ends_statements(self))
    if (!pw_php_parser_accept(self, ';')) pw_php_parser_add(self, statement(self));
  return pw_php_parser_gather(self, PW_PHP_AST_LIST, first, mark);
}

/* "{" {statement} "}" */
pw_php_ast *pw_php_parse_block(pw_php_parser *self) {
  pw_php_parser_expect(self, '{');
  pw_php_ast *block = statements(self);
  pw_php_parser_expect(self, '}');
  return block;
}

static pw_php_ast *ended(pw_php_parser *self, pw_php_ast *node) {
  pw_php_parser_expect(self, ';');
  return node;
}

/* statement | ":" {statement} END ";" */
static pw_php_ast *body(pw_php_parser *self, pw_php_keyword end) {
  if (!pw_php_parser_accept(self, ':')) return statement(self);
  pw_php_ast *block = statements(self);
  pw_php_parser_expect_word(self, end);
  return ended(self, block);
}

/* "else if" joins the chain, so that a long one does not nest. */
static bool accept_else_if(pw_php_parser *self, bool worded) {
  if (pw_php_parser_accept_word(self, PW_PHP_WORD_ELSEIF)) return true;
  if (worded || pw_php_parser_word(self, 0) != PW_PHP_WORD_ELSE ||
      pw_php_parser_word(self, 1) != PW_PHP_WORD_IF)
    return false;
  size_t ahead = 2;
  for (int open = 0, kind; (kind = pw_php_parser_peek(self, ahead++)->kind) != PW_PHP_TOKEN_END;)
    if (!(open += (kind == '(') - (kind == ')'))) break;
  if (pw_php_parser_peek(self, ahead)->kind == ':') return false;
  self->at += 2;
  return true;
}

/* The body of an if, elseif or else. */
static void add_arm(pw_php_parser *self, size_t first, const pw_php_ast *test, bool worded) {
  if (worded) pw_php_parser_expect(self, ':');
  pw_php_ast *arm = worded ? statements(self) : statement(self);
  pw_php_parser_add(self, PW_PHP_NODE(self, PW_PHP_AST_CASE, first, test, arm));
}

/* "if" "(" expression ")" statement {"elseif" ...} ["else" statement], or with ":" and "endif" */
static pw_php_ast *choice(pw_php_parser *self) {
  size_t first = self->at++, mark = self->pending.count;
  pw_php_ast *test = pw_php_parse_parenthesized(self);
  bool worded = pw_php_parser_kind(self) == ':';
  add_arm(self, first, test, worded);
  size_t start = self->at;
  for (; accept_else_if(self, worded); start = self->at)
    add_arm(self, start, pw_php_parse_parenthesized(self), worded);
  if (pw_php_parser_accept_word(self, PW_PHP_WORD_ELSE)) add_arm(self, start, NULL, worded);
  if (worded) pw_php_parser_expect_word(self, PW_PHP_WORD_ENDIF), pw_php_parser_expect(self, ';');
  return pw_php_parser_gather(self, PW_PHP_AST_IF, first, mark);
}

/* "switch" "(" expression ")" ("{" {case} "}" | ":" {case} "endswitch" ";") */
static pw_php_ast *selection(pw_php_parser *self) {
  size_t first = self->at++, mark = self->pending.count;
  pw_php_ast *subject = pw_php_parse_parenthesized(self);
  bool worded = pw_php_parser_accept(self, ':');
  if (!worded) pw_php_parser_expect(self, '{');
  pw_php_parser_accept(self, ';');
  for (pw_php_keyword word;
       (word = pw_php_parser_word(self, 0)) == PW_PHP_WORD_CASE || word == PW_PHP_WORD_DEFAULT;) {
    size_t start = self->at++;
    pw_php_ast *test = word == PW_PHP_WORD_CASE ? pw_php_parse_expression(self) : NULL;
    if (!pw_php_parser_accept(self, ';')) pw_php_parser_expect(self, ':');
    pw_php_ast *arm = statements(self);
    pw_php_parser_add(self, PW_PHP_NODE(self, PW_PHP_AST_CASE, start, test, arm));
  }
  if (worded) pw_php_parser_expect_word(self, PW_PHP_WORD_ENDSWITCH);
  pw_php_parser_expect(self, worded ? ';' : '}');
  pw_php_ast *cases = pw_php_parser_gather(self, PW_PHP_AST_LIST, first, mark);
  return PW_PHP_NODE(self, PW_PHP_AST_SWITCH, first, subject, cases);
}

/* "while" "(" expression ")" body */
static pw_php_ast *while_loop(pw_php_parser *self) {
  size_t first = self->at++;
  pw_php_ast *condition = pw_php_parse_parenthesized(self),
             *repeated = body(self, PW_PHP_WORD_ENDWHILE);
  return PW_PHP_NODE(self, PW_PHP_AST_WHILE, first, condition, repeated);
}

/* "do" statement "while" "(" expression ")" ";" */
static pw_php_ast *do_loop(pw_php_parser *self) {
  size_t first = self->at++;
  pw_php_ast *repeated = statement(self);
  pw_php_parser_expect_word(self, PW_PHP_WORD_WHILE);
  pw_php_ast *condition = ended(self, pw_php_parse_parenthesized(self));
  return PW_PHP_NODE(self, PW_PHP_AST_DO, first, condition, repeated);
}

/* "for" "(" expression, ... ";" expression, ... ";" expression, ... ")" body */
static pw_php_ast *for_loop(pw_php_parser *self) {
  size_t first = self->at++;
  pw_php_parser_expect(self, '(');
  pw_php_ast *head[3];
  for (size_t i = 0; i < PW_COUNT(head); i++)
    head[i] =
        pw_php_parser_list(self, PW_PHP_AST_LIST, self->at, pw_php_parse_expression, ";;)"[i]);
  pw_php_ast *repeated = body(self, PW_PHP_WORD_ENDFOR);
  return PW_PHP_NODE(self, PW_PHP_AST_FOR, first, head[0], head[1], head[2], repeated);
}

/* "foreach" "(" expression "as" [operand "=>"] ["&"] operand ")" body */
static pw_php_ast *foreach_loop(pw_php_parser *self) {
  size_t first = self->at++;
  pw_php_parser_expect(self, '(');
  pw_php_ast *subject = pw_php_parse_expression(self);
  pw_php_parser_expect_word(self, PW_PHP_WORD_AS);
  bool by_reference = pw_php_parser_accept(self, '&');
  pw_php_ast *key = NULL, *value = pw_php_parse_operand(self);
  if (pw_php_parser_accept(self, PW_PHP_TOKEN_DOUBLE_ARROW)) {
    key = value;
    by_reference = pw_php_parser_accept(self, '&');
    value = pw_php_parse_operand(self);
  }
  pw_php_parser_expect(self, ')');
  pw_php_ast *repeated = body(self, PW_PHP_WORD_ENDFOREACH),
             *node = PW_PHP_NODE(self, PW_PHP_AST_FOREACH, first, subject, value, key, repeated);
  node->flags = by_reference ? PW_PHP_AST_BY_REFERENCE : 0;
  return node;
}

/* ("break" | "continue" | "return") [expression] ";" */
static pw_php_ast *jump(pw_php_parser *self, pw_php_ast_kind kind) {
  size_t first = self->at++;
  pw_php_ast *value =
      ended(self, pw_php_parser_kind(self) == ';' ? NULL : pw_php_parse_expression(self));
  return PW_PHP_NODE(self, kind, first, value);
}

/* "goto" NAME ";" | NAME ":" */
static pw_php_ast *labelled(pw_php_parser *self, pw_php_ast_kind kind) {
  size_t first = self->at;
  self->at += kind == PW_PHP_AST_GOTO;
  pw_php_text name = pw_php_parser_take(self, PW_PHP_TOKEN_NAME);
  pw_php_parser_expect(self, kind == PW_PHP_AST_GOTO ? ';' : ':');
  pw_php_ast *node = pw_php_parser_leaf(self, kind, first);
  node->text = name;
  return node;
}

/* "catch" "(" NAME {"|" NAME} [VARIABLE] ")" block */
static pw_php_ast *handler(pw_php_parser *self) {
  size_t first = self->at++, mark = self->pending.count;
  pw_php_parser_expect(self, '(');
  do pw_php_parser_add(self, pw_php_parse_class_name(self));
  while (pw_php_parser_accept(self, '|'));
  pw_php_ast *classes = pw_php_parser_gather(self, PW_PHP_AST_LIST, first, mark);
  pw_php_ast *variable = pw_php_parser_kind(self) == ')' ? NULL : pw_php_parse_plain_variable(self);
  pw_php_parser_expect(self, ')');
  pw_php_ast *block = pw_php_parse_block(self);
  return PW_PHP_NODE(self, PW_PHP_AST_CATCH, first, classes, variable, block);
}

/* "try" block {catch} ["finally" block] */
static pw_php_ast *attempt(pw_php_parser *self) {
  size_t first = self->at++, mark = self->pending.count;
  pw_php_ast *block = pw_php_parse_block(self);
  while (pw_php_parser_word(self, 0) == PW_PHP_WORD_CATCH) pw_php_parser_add(self, handler(self));
  pw_php_ast *handlers = pw_php_parser_gather(self, PW_PHP_AST_LIST, first, mark);
  bool cleans_up =
      pw_php_parser_spells(self, 0, "finally") && pw_php_parser_peek(self, 1)->kind == '{';
  self->at += cleans_up;
  pw_php_ast *cleanup = cleans_up ? pw_php_parse_block(self) : NULL;
  return PW_PHP_NODE(self, PW_PHP_AST_TRY, first, block, handlers, cleanup);
}

/* VARIABLE ["=" expression] */
static pw_php_ast *static_variable(pw_php_parser *self) {
  size_t first = self->at;
  pw_php_ast *variable = pw_php_parse_plain_variable(self);
  pw_php_ast *initial = pw_php_parser_accept(self, '=') ? pw_php_parse_expression(self) : NULL;
  return PW_PHP_NODE(self, PW_PHP_AST_STATIC, first, variable, initial);
}

/* KEYWORD item, ... ";" */
static pw_php_ast *listing(pw_php_parser *self, pw_php_ast_kind kind, pw_php_rule_parser *item) {
  size_t first = self->at++;
  return ended(self, pw_php_parser_series(self, kind, first, item));
}

/* "unset" "(" operand, ... ")" ";" */
static pw_php_ast *removal(pw_php_parser *self) {
  size_t first = self->at++;
  pw_php_parser_expect(self, '(');
  return ended(self, pw_php_parser_list(self, PW_PHP_AST_UNSET, first, pw_php_parse_operand, ')'));
}

/* "declare" "(" NAME "=" expression, ... ")" body */
static pw_php_ast *directives(pw_php_parser *self) {
  size_t first = self->at++;
  pw_php_parser_expect(self, '(');
  const pw_php_ast *settings =
      pw_php_parser_list(self, PW_PHP_AST_LIST, first, pw_php_parse_constant, ')');
  for (uint32_t i = 0; i < settings->count; i++)
    if (strcasecmp(settings->children[i]->text.bytes, "strict_types") == 0)
      self->tree->strict_types = settings->children[i]->children[0]->integer == 1;
  return body(self, PW_PHP_WORD_ENDDECLARE);
}

static pw_php_ast *worded_statement(pw_php_parser *self) {
  int next = pw_php_parser_peek(self, 1)->kind;
  switch (pw_php_parser_word(self, 0)) {
  case PW_PHP_WORD_IF: return choice(self);
  case PW_PHP_WORD_SWITCH: return selection(self);
  case PW_PHP_WORD_WHILE: return while_loop(self);
  case PW_PHP_WORD_DO: return do_loop(self);
  case PW_PHP_WORD_FOR: return for_loop(self);
  case PW_PHP_WORD_FOREACH: return foreach_loop(self);
  case PW_PHP_WORD_BREAK: return jump(self, PW_PHP_AST_BREAK);
  case PW_PHP_WORD_CONTINUE: return jump(self, PW_PHP_AST_CONTINUE);
  case PW_PHP_WORD_RETURN: return jump(self, PW_PHP_AST_RETURN);
  case PW_PHP_WORD_GOTO: return labelled(self, PW_PHP_AST_GOTO);
  case PW_PHP_WORD_TRY: return attempt(self);
  case PW_PHP_WORD_ECHO: return listing(self, PW_PHP_AST_ECHO, pw_php_parse_expression);
  case PW_PHP_WORD_GLOBAL: return listing(self, PW_PHP_AST_GLOBAL, pw_php_parse_variable);
  case PW_PHP_WORD_STATIC:
    return next == PW_PHP_TOKEN_VARIABLE ? listing(self, PW_PHP_AST_LIST, static_variable) : NULL;
  case PW_PHP_WORD_UNSET: return removal(self);
  case PW_PHP_WORD_DECLARE: return directives(self);
  case PW_PHP_WORD_FUNCTION:
    return pw_php_parser_peek(self, 1 + (next == '&'))->kind == PW_PHP_TOKEN_NAME
               ? pw_php_parse_function(self, self->at, false)
               : NULL;
  case PW_PHP_WORD_NONE:
    if (next == ':') return labelled(self, PW_PHP_AST_LABEL);
    /* fall through */
  default: return pw_php_parser_sees_class(self) ? pw_php_parse_class(self) : NULL;
  }
}

static pw_php_ast *statement(pw_php_parser *self) {
  pw_php_parser_enter(self);
  pw_php_parse_attributes(self);
  size_t first = self->at;
  pw_php_ast *node = NULL;
  switch (pw_php_parser_kind(self)) {
  case '{': node = pw_php_parse_block(self); break;
  case ';': node = ended(self, pw_php_parser_leaf(self, PW_PHP_AST_LIST, first)); break;
  case PW_PHP_TOKEN_ECHO_TAG: node = listing(self, PW_PHP_AST_ECHO, pw_php_parse_expression); break;
  case PW_PHP_TOKEN_NAME: node = worded_statement(self); break;
  case PW_PHP_TOKEN_HTML:
    node = pw_php_parse_scalar(self);
    node = PW_PHP_NODE(self, PW_PHP_AST_ECHO, first, node);
    break;
  default: break;
  }
  if (!node) node = ended(self, pw_php_parse_expression(self));
  pw_php_parser_leave(self);
  return node;
}

/* PHP hoists the declarations in a bare block too. */
static void add_flattened(pw_php_parser *self, const pw_php_ast *node) {
  if (node->kind != PW_PHP_AST_LIST)
    pw_php_parser_add(self, node);
  else
    for (uint32_t i = 0; i < node->count; i++) add_flattened(self, node->children[i]);
}

/* "const" constant, ... ";" */
static void add_constants(pw_php_parser *self) {
  do {
    pw_php_ast *constant = pw_php_parse_constant(self);
    constant->text = pw_php_parser_qualify(self, constant->text.bytes);
    pw_php_parser_add(self, constant);
  } while (pw_php_parser_accept(self, ','));
  pw_php_parser_expect(self, ';');
}

/* "namespace" [NAME] (";" | "{"). Returns whether it opens a block. */
static bool open_namespace(pw_php_parser *self) {
  pw_php_parser_enter_namespace(self, pw_php_parser_kind(self) == '{'
                                          ? ""
                                          : pw_php_parser_take(self, PW_PHP_TOKEN_NAME).bytes);
  if (pw_php_parser_accept(self, '{')) return true;
  pw_php_parser_expect(self, ';');
  return false;
}

pw_php_ast *pw_php_parse_file(pw_php_parser *self) {
  bool in_block = false;
  while (pw_php_parser_kind(self) != PW_PHP_TOKEN_END &&
         !pw_php_parser_accept_word(self, PW_PHP_WORD_HALT)) {
    if (in_block && pw_php_parser_accept(self, '}'))
      in_block = false;
    else if (!in_block && pw_php_parser_accept_word(self, PW_PHP_WORD_NAMESPACE))
      in_block = open_namespace(self);
    else if (pw_php_parser_accept_word(self, PW_PHP_WORD_USE))
      pw_php_parse_imports(self);
    else if (pw_php_parser_accept_word(self, PW_PHP_WORD_CONST))
      add_constants(self);
    else
      add_flattened(self, statement(self));
  }
  if (in_block) pw_php_parser_expect(self, '}');
  return pw_php_parser_gather(self, PW_PHP_AST_LIST, 0, 0);
}
