/* Statements, and the top level of a file. */
#include "lang/php/syntax/parser.h"

#include <strings.h>

static pw_ast *statement(pw_parser *self);

static bool ends_statements(const pw_parser *self) {
  switch (pw_parser_word(self, 0)) {
  case PW_WORD_CASE:
  case PW_WORD_DEFAULT:
  case PW_WORD_ELSE:
  case PW_WORD_ELSEIF:
  case PW_WORD_ENDDECLARE:
  case PW_WORD_ENDFOR:
  case PW_WORD_ENDFOREACH:
  case PW_WORD_ENDIF:
  case PW_WORD_ENDSWITCH:
  case PW_WORD_ENDWHILE: return true;
  default: return pw_parser_kind(self) == '}' || pw_parser_kind(self) == PW_TOKEN_END;
  }
}

static pw_ast *statements(pw_parser *self) {
  size_t first = self->at, mark = self->pending.count;
  while (!ends_statements(self))
    if (!pw_parser_accept(self, ';')) pw_parser_add(self, statement(self));
  return pw_parser_gather(self, PW_AST_LIST, first, mark);
}

/* "{" {statement} "}" */
pw_ast *pw_parse_block(pw_parser *self) {
  pw_parser_expect(self, '{');
  pw_ast *block = statements(self);
  pw_parser_expect(self, '}');
  return block;
}

static pw_ast *ended(pw_parser *self, pw_ast *node) {
  pw_parser_expect(self, ';');
  return node;
}

/* statement | ":" {statement} END ";" */
static pw_ast *body(pw_parser *self, pw_keyword end) {
  if (!pw_parser_accept(self, ':')) return statement(self);
  pw_ast *block = statements(self);
  pw_parser_expect_word(self, end);
  return ended(self, block);
}

/* "else if" joins the chain, so that a long one does not nest. */
static bool accept_else_if(pw_parser *self, bool worded) {
  if (pw_parser_accept_word(self, PW_WORD_ELSEIF)) return true;
  if (worded || pw_parser_word(self, 0) != PW_WORD_ELSE || pw_parser_word(self, 1) != PW_WORD_IF)
    return false;
  size_t ahead = 2;
  for (int open = 0, kind; (kind = pw_parser_peek(self, ahead++)->kind) != PW_TOKEN_END;)
    if (!(open += (kind == '(') - (kind == ')'))) break;
  if (pw_parser_peek(self, ahead)->kind == ':') return false;
  self->at += 2;
  return true;
}

/* The body of an if, elseif or else. */
static void add_arm(pw_parser *self, size_t first, const pw_ast *test, bool worded) {
  if (worded) pw_parser_expect(self, ':');
  pw_ast *arm = worded ? statements(self) : statement(self);
  pw_parser_add(self, PW_NODE(self, PW_AST_CASE, first, test, arm));
}

/* "if" "(" expression ")" statement {"elseif" ...} ["else" statement], or with ":" and "endif" */
static pw_ast *choice(pw_parser *self) {
  size_t first = self->at++, mark = self->pending.count;
  pw_ast *test = pw_parse_parenthesized(self);
  bool worded = pw_parser_kind(self) == ':';
  add_arm(self, first, test, worded);
  size_t start = self->at;
  for (; accept_else_if(self, worded); start = self->at)
    add_arm(self, start, pw_parse_parenthesized(self), worded);
  if (pw_parser_accept_word(self, PW_WORD_ELSE)) add_arm(self, start, NULL, worded);
  if (worded) pw_parser_expect_word(self, PW_WORD_ENDIF), pw_parser_expect(self, ';');
  return pw_parser_gather(self, PW_AST_IF, first, mark);
}

/* "switch" "(" expression ")" ("{" {case} "}" | ":" {case} "endswitch" ";") */
static pw_ast *selection(pw_parser *self) {
  size_t first = self->at++, mark = self->pending.count;
  pw_ast *subject = pw_parse_parenthesized(self);
  bool worded = pw_parser_accept(self, ':');
  if (!worded) pw_parser_expect(self, '{');
  pw_parser_accept(self, ';');
  for (pw_keyword word;
       (word = pw_parser_word(self, 0)) == PW_WORD_CASE || word == PW_WORD_DEFAULT;) {
    size_t start = self->at++;
    pw_ast *test = word == PW_WORD_CASE ? pw_parse_expression(self) : NULL;
    if (!pw_parser_accept(self, ';')) pw_parser_expect(self, ':');
    pw_ast *arm = statements(self);
    pw_parser_add(self, PW_NODE(self, PW_AST_CASE, start, test, arm));
  }
  if (worded) pw_parser_expect_word(self, PW_WORD_ENDSWITCH);
  pw_parser_expect(self, worded ? ';' : '}');
  pw_ast *cases = pw_parser_gather(self, PW_AST_LIST, first, mark);
  return PW_NODE(self, PW_AST_SWITCH, first, subject, cases);
}

/* "while" "(" expression ")" body */
static pw_ast *while_loop(pw_parser *self) {
  size_t first = self->at++;
  pw_ast *condition = pw_parse_parenthesized(self), *repeated = body(self, PW_WORD_ENDWHILE);
  return PW_NODE(self, PW_AST_WHILE, first, condition, repeated);
}

/* "do" statement "while" "(" expression ")" ";" */
static pw_ast *do_loop(pw_parser *self) {
  size_t first = self->at++;
  pw_ast *repeated = statement(self);
  pw_parser_expect_word(self, PW_WORD_WHILE);
  pw_ast *condition = ended(self, pw_parse_parenthesized(self));
  return PW_NODE(self, PW_AST_DO, first, condition, repeated);
}

/* "for" "(" expression, ... ";" expression, ... ";" expression, ... ")" body */
static pw_ast *for_loop(pw_parser *self) {
  size_t first = self->at++;
  pw_parser_expect(self, '(');
  pw_ast *head[3];
  for (size_t i = 0; i < PW_COUNT(head); i++)
    head[i] = pw_parser_list(self, PW_AST_LIST, self->at, pw_parse_expression, ";;)"[i]);
  pw_ast *repeated = body(self, PW_WORD_ENDFOR);
  return PW_NODE(self, PW_AST_FOR, first, head[0], head[1], head[2], repeated);
}

/* "foreach" "(" expression "as" [operand "=>"] ["&"] operand ")" body */
static pw_ast *foreach_loop(pw_parser *self) {
  size_t first = self->at++;
  pw_parser_expect(self, '(');
  pw_ast *subject = pw_parse_expression(self);
  pw_parser_expect_word(self, PW_WORD_AS);
  bool by_reference = pw_parser_accept(self, '&');
  pw_ast *key = NULL, *value = pw_parse_operand(self);
  if (pw_parser_accept(self, PW_TOKEN_DOUBLE_ARROW)) {
    key = value;
    by_reference = pw_parser_accept(self, '&');
    value = pw_parse_operand(self);
  }
  pw_parser_expect(self, ')');
  pw_ast *repeated = body(self, PW_WORD_ENDFOREACH),
         *node = PW_NODE(self, PW_AST_FOREACH, first, subject, value, key, repeated);
  node->flags = by_reference ? PW_AST_BY_REFERENCE : 0;
  return node;
}

/* ("break" | "continue" | "return") [expression] ";" */
static pw_ast *jump(pw_parser *self, pw_ast_kind kind) {
  size_t first = self->at++;
  pw_ast *value = ended(self, pw_parser_kind(self) == ';' ? NULL : pw_parse_expression(self));
  return PW_NODE(self, kind, first, value);
}

/* "goto" NAME ";" | NAME ":" */
static pw_ast *labelled(pw_parser *self, pw_ast_kind kind) {
  size_t first = self->at;
  self->at += kind == PW_AST_GOTO;
  pw_php_text name = pw_parser_take(self, PW_TOKEN_NAME);
  pw_parser_expect(self, kind == PW_AST_GOTO ? ';' : ':');
  pw_ast *node = pw_parser_leaf(self, kind, first);
  node->text = name;
  return node;
}

/* "catch" "(" NAME {"|" NAME} [VARIABLE] ")" block */
static pw_ast *handler(pw_parser *self) {
  size_t first = self->at++, mark = self->pending.count;
  pw_parser_expect(self, '(');
  do pw_parser_add(self, pw_parse_class_name(self));
  while (pw_parser_accept(self, '|'));
  pw_ast *classes = pw_parser_gather(self, PW_AST_LIST, first, mark);
  pw_ast *variable = pw_parser_kind(self) == ')' ? NULL : pw_parse_plain_variable(self);
  pw_parser_expect(self, ')');
  pw_ast *block = pw_parse_block(self);
  return PW_NODE(self, PW_AST_CATCH, first, classes, variable, block);
}

/* "try" block {catch} ["finally" block] */
static pw_ast *attempt(pw_parser *self) {
  size_t first = self->at++, mark = self->pending.count;
  pw_ast *block = pw_parse_block(self);
  while (pw_parser_word(self, 0) == PW_WORD_CATCH) pw_parser_add(self, handler(self));
  pw_ast *handlers = pw_parser_gather(self, PW_AST_LIST, first, mark);
  bool cleans_up = pw_parser_spells(self, 0, "finally") && pw_parser_peek(self, 1)->kind == '{';
  self->at += cleans_up;
  pw_ast *cleanup = cleans_up ? pw_parse_block(self) : NULL;
  return PW_NODE(self, PW_AST_TRY, first, block, handlers, cleanup);
}

/* VARIABLE ["=" expression] */
static pw_ast *static_variable(pw_parser *self) {
  size_t first = self->at;
  pw_ast *variable = pw_parse_plain_variable(self);
  pw_ast *initial = pw_parser_accept(self, '=') ? pw_parse_expression(self) : NULL;
  return PW_NODE(self, PW_AST_STATIC, first, variable, initial);
}

/* KEYWORD item, ... ";" */
static pw_ast *listing(pw_parser *self, pw_ast_kind kind, pw_rule_parser *item) {
  size_t first = self->at++;
  return ended(self, pw_parser_series(self, kind, first, item));
}

/* "unset" "(" operand, ... ")" ";" */
static pw_ast *removal(pw_parser *self) {
  size_t first = self->at++;
  pw_parser_expect(self, '(');
  return ended(self, pw_parser_list(self, PW_AST_UNSET, first, pw_parse_operand, ')'));
}

/* "declare" "(" NAME "=" expression, ... ")" body */
static pw_ast *directives(pw_parser *self) {
  size_t first = self->at++;
  pw_parser_expect(self, '(');
  const pw_ast *settings = pw_parser_list(self, PW_AST_LIST, first, pw_parse_constant, ')');
  for (uint32_t i = 0; i < settings->count; i++)
    if (strcasecmp(settings->children[i]->text.bytes, "strict_types") == 0)
      self->tree->strict_types = settings->children[i]->children[0]->integer == 1;
  return body(self, PW_WORD_ENDDECLARE);
}

static pw_ast *worded_statement(pw_parser *self) {
  int next = pw_parser_peek(self, 1)->kind;
  switch (pw_parser_word(self, 0)) {
  case PW_WORD_IF: return choice(self);
  case PW_WORD_SWITCH: return selection(self);
  case PW_WORD_WHILE: return while_loop(self);
  case PW_WORD_DO: return do_loop(self);
  case PW_WORD_FOR: return for_loop(self);
  case PW_WORD_FOREACH: return foreach_loop(self);
  case PW_WORD_BREAK: return jump(self, PW_AST_BREAK);
  case PW_WORD_CONTINUE: return jump(self, PW_AST_CONTINUE);
  case PW_WORD_RETURN: return jump(self, PW_AST_RETURN);
  case PW_WORD_GOTO: return labelled(self, PW_AST_GOTO);
  case PW_WORD_TRY: return attempt(self);
  case PW_WORD_ECHO: return listing(self, PW_AST_ECHO, pw_parse_expression);
  case PW_WORD_GLOBAL: return listing(self, PW_AST_GLOBAL, pw_parse_variable);
  case PW_WORD_STATIC:
    return next == PW_TOKEN_VARIABLE ? listing(self, PW_AST_LIST, static_variable) : NULL;
  case PW_WORD_UNSET: return removal(self);
  case PW_WORD_DECLARE: return directives(self);
  case PW_WORD_FUNCTION:
    return pw_parser_peek(self, 1 + (next == '&'))->kind == PW_TOKEN_NAME
               ? pw_parse_function(self, self->at, false)
               : NULL;
  case PW_WORD_NONE:
    if (next == ':') return labelled(self, PW_AST_LABEL);
    /* fall through */
  default: return pw_parser_sees_class(self) ? pw_parse_class(self) : NULL;
  }
}

static pw_ast *statement(pw_parser *self) {
  pw_parser_enter(self);
  pw_parse_attributes(self);
  size_t first = self->at;
  pw_ast *node = NULL;
  switch (pw_parser_kind(self)) {
  case '{': node = pw_parse_block(self); break;
  case ';': node = ended(self, pw_parser_leaf(self, PW_AST_LIST, first)); break;
  case PW_TOKEN_ECHO_TAG: node = listing(self, PW_AST_ECHO, pw_parse_expression); break;
  case PW_TOKEN_NAME: node = worded_statement(self); break;
  case PW_TOKEN_HTML:
    node = pw_parse_scalar(self);
    node = PW_NODE(self, PW_AST_ECHO, first, node);
    break;
  default: break;
  }
  if (!node) node = ended(self, pw_parse_expression(self));
  pw_parser_leave(self);
  return node;
}

/* PHP hoists the declarations in a bare block too. */
static void add_flattened(pw_parser *self, const pw_ast *node) {
  if (node->kind != PW_AST_LIST)
    pw_parser_add(self, node);
  else
    for (uint32_t i = 0; i < node->count; i++) add_flattened(self, node->children[i]);
}

/* "const" constant, ... ";" */
static void add_constants(pw_parser *self) {
  do {
    pw_ast *constant = pw_parse_constant(self);
    constant->text = pw_parser_qualify(self, constant->text.bytes);
    pw_parser_add(self, constant);
  } while (pw_parser_accept(self, ','));
  pw_parser_expect(self, ';');
}

/* "namespace" [NAME] (";" | "{"). Returns whether it opens a block. */
static bool open_namespace(pw_parser *self) {
  pw_parser_enter_namespace(
      self, pw_parser_kind(self) == '{' ? "" : pw_parser_take(self, PW_TOKEN_NAME).bytes);
  if (pw_parser_accept(self, '{')) return true;
  pw_parser_expect(self, ';');
  return false;
}

pw_ast *pw_parse_file(pw_parser *self) {
  bool in_block = false;
  while (pw_parser_kind(self) != PW_TOKEN_END && !pw_parser_accept_word(self, PW_WORD_HALT)) {
    if (in_block && pw_parser_accept(self, '}'))
      in_block = false;
    else if (!in_block && pw_parser_accept_word(self, PW_WORD_NAMESPACE))
      in_block = open_namespace(self);
    else if (pw_parser_accept_word(self, PW_WORD_USE))
      pw_parse_imports(self);
    else if (pw_parser_accept_word(self, PW_WORD_CONST))
      add_constants(self);
    else
      add_flattened(self, statement(self));
  }
  if (in_block) pw_parser_expect(self, '}');
  return pw_parser_gather(self, PW_AST_LIST, 0, 0);
}
