#include "lang/php/syntax/function.h"

#include "lang/php/syntax/expression.h"
#include "lang/php/syntax/names.h"
#include "lang/php/syntax/operand.h"
#include "lang/php/syntax/statement.h"

#include <string.h>

/* NAME [arguments] */
static pw_php_ast *attribute(pw_php_parser *self) {
  size_t first = self->at;
  pw_php_ast *name = pw_php_parse_class_name(self);
  pw_php_ast *arguments = pw_php_parser_kind(self) == '('
                              ? pw_php_parse_arguments(self, NULL)
                              : pw_php_parser_leaf(self, PW_PHP_AST_LIST, first);
  return PW_PHP_NODE(self, PW_PHP_AST_NEW, first, name, arguments);
}

/* {"#[" attribute, ... "]"} */
void pw_php_parse_attributes(pw_php_parser *self) {
  if (pw_php_parser_kind(self) != PW_PHP_TOKEN_ATTRIBUTE) return;
  size_t first = self->at, mark = self->pending.count;
  while (pw_php_parser_accept(self, PW_PHP_TOKEN_ATTRIBUTE)) {
    do pw_php_parser_add(self, attribute(self));
    while (pw_php_parser_accept(self, ',') && pw_php_parser_kind(self) != ']');
    pw_php_parser_expect(self, ']');
  }
  pw_php_attributes found = {pw_php_parser_gather(self, PW_PHP_AST_LIST, first, mark),
                             pw_php_parser_leaf(self, PW_PHP_AST_LIST, self->at)->start};
  PW_PUSH(self->tree->attributes, found);
}

uint32_t pw_php_parse_modifiers(pw_php_parser *self) {
  static const uint32_t modifiers[PW_PHP_WORD_COUNT] = {
      [PW_PHP_WORD_PUBLIC] = PW_PHP_AST_IS_PUBLIC,
      [PW_PHP_WORD_VAR] = PW_PHP_AST_IS_PUBLIC,
      [PW_PHP_WORD_PROTECTED] = PW_PHP_AST_IS_PROTECTED,
      [PW_PHP_WORD_PRIVATE] = PW_PHP_AST_IS_PRIVATE,
      [PW_PHP_WORD_STATIC] = PW_PHP_AST_IS_STATIC,
      [PW_PHP_WORD_ABSTRACT] = PW_PHP_AST_IS_ABSTRACT,
      [PW_PHP_WORD_FINAL] = PW_PHP_AST_IS_FINAL,
      [PW_PHP_WORD_READONLY] = PW_PHP_AST_IS_READONLY,
  };
  uint32_t flags = 0;
  bool guards_writes = false;
  for (uint32_t flag; (flag = modifiers[pw_php_parser_word(self, 0)]);) {
    bool for_writes = pw_php_parser_peek(self, 1)->kind == '(' &&
                      pw_php_parser_spells(self, 2, "set") &&
                      pw_php_parser_peek(self, 3)->kind == ')';
    self->at += for_writes ? 4 : 1;
    guards_writes |= for_writes;
    flags |= for_writes ? 0 : flag;
  }
  return guards_writes && !(flags & (PW_PHP_AST_IS_PROTECTED | PW_PHP_AST_IS_PRIVATE))
             ? flags | PW_PHP_AST_IS_PUBLIC
             : flags;
}

static pw_php_ast *builtin_type(pw_php_parser *self, const char *name) {
  self->at++;
  pw_php_ast *node = pw_php_parser_leaf(self, PW_PHP_AST_NAME, self->at - 1);
  node->op = PW_PHP_BUILTIN_TYPE;
  node->text = pw_php_parser_text(name);
  return node;
}

static pw_php_ast *type_name(pw_php_parser *self) {
  static const char *const builtins[] = {"string",   "int",      "array",  "bool", "float",
                                         "void",     "null",     "false",  "true", "mixed",
                                         "callable", "iterable", "object", "never"};
  for (size_t i = 0; i < PW_COUNT(builtins); i++)
    if (pw_php_parser_spells(self, 0, builtins[i])) return builtin_type(self, builtins[i]);
  return pw_php_parse_class_name(self);
}

/* "?" NAME | NAME {"&" NAME} | part {"|" part}, where a part may be "(" NAME {"&" NAME} ")".
 * Such a part counts as any of its names, which allows more than PHP does. */
pw_php_ast *pw_php_parse_type(pw_php_parser *self) {
  size_t first = self->at, mark = self->pending.count;
  bool is_union = pw_php_parser_kind(self) == '?', is_intersection = false;
  if (is_union) pw_php_parser_add(self, builtin_type(self, "null"));
  do {
    bool grouped = pw_php_parser_accept(self, '(');
    pw_php_parser_add(self, type_name(self));
    while (pw_php_parser_peek(self, 1)->kind == PW_PHP_TOKEN_NAME &&
           pw_php_parser_accept(self, '&')) {
      pw_php_parser_add(self, type_name(self));
      is_intersection = true;
    }
    if (grouped) pw_php_parser_expect(self, ')');
    is_union |= pw_php_parser_kind(self) == '|';
  } while (pw_php_parser_accept(self, '|'));
  pw_php_ast *node = pw_php_parser_gather(self, PW_PHP_AST_TYPE, first, mark);
  node->flags = is_intersection && !is_union ? PW_PHP_AST_INTERSECTION : 0;
  return node;
}

/* modifiers [type] ["&"] ["..."] VARIABLE ["=" expression] [hooks] */
static pw_php_ast *parameter(pw_php_parser *self) {
  pw_php_parse_attributes(self);
  size_t first = self->at;
  uint32_t flags = pw_php_parse_modifiers(self);
  if (flags == PW_PHP_AST_IS_READONLY) flags |= PW_PHP_AST_IS_PUBLIC;
  int kind = pw_php_parser_kind(self);
  pw_php_ast *type =
      kind == PW_PHP_TOKEN_NAME || kind == '?' || kind == '(' ? pw_php_parse_type(self) : NULL;
  if (pw_php_parser_accept(self, '&')) flags |= PW_PHP_AST_BY_REFERENCE;
  if (pw_php_parser_accept(self, PW_PHP_TOKEN_ELLIPSIS)) flags |= PW_PHP_AST_SPREAD;
  pw_php_ast *variable = pw_php_parse_plain_variable(self);
  pw_php_ast *initial = pw_php_parser_accept(self, '=') ? pw_php_parse_expression(self) : NULL;
  pw_php_ast *hooks = pw_php_parse_hooks(self, variable->text.bytes);
  pw_php_ast *node = PW_PHP_NODE(self, PW_PHP_AST_PARAMETER, first, variable, initial, type, hooks);
  node->text = variable->text;
  node->flags = flags;
  return node;
}

static pw_php_ast *parameters(pw_php_parser *self) {
  size_t first = self->at;
  pw_php_parser_expect(self, '(');
  return pw_php_parser_list(self, PW_PHP_AST_LIST, first, parameter, ')');
}

static pw_php_ast *capture(pw_php_parser *self) {
  bool by_reference = pw_php_parser_accept(self, '&');
  pw_php_ast *variable = pw_php_parse_plain_variable(self);
  variable->flags = by_reference ? PW_PHP_AST_BY_REFERENCE : 0;
  return variable;
}

/* An arrow function captures every variable that it names and that is not its parameter. */
static pw_php_ast *implicit_captures(pw_php_parser *self, size_t first, size_t first_free) {
  size_t mark = self->pending.count;
  for (size_t i = first_free; i < self->variables.count; i++) {
    if (strcmp(self->variables.items[i].bytes, "this") == 0) continue;
    pw_php_ast *variable = pw_php_parser_leaf(self, PW_PHP_AST_VARIABLE, first);
    variable->text = self->variables.items[i];
    variable->slot = (uint32_t)(i - self->scope->first_variable);
    pw_php_parser_add(self, variable);
  }
  return pw_php_parser_gather(self, PW_PHP_AST_LIST, first, mark);
}

/* "=>" expression, as a block that returns it */
static pw_php_ast *short_body(pw_php_parser *self) {
  pw_php_parser_expect(self, PW_PHP_TOKEN_DOUBLE_ARROW);
  size_t first = self->at;
  pw_php_ast *value = pw_php_parse_expression(self),
             *result = PW_PHP_NODE(self, PW_PHP_AST_RETURN, first, value);
  return PW_PHP_NODE(self, PW_PHP_AST_LIST, first, result);
}

typedef struct parts {
  pw_php_ast *parameters, *body, *type, *captures;
} parts;

/* Closes the function's scope, and claims the literals that no inner function has. */
static pw_php_ast *finish(pw_php_parser *self, pw_php_ast_kind kind, size_t first, parts function,
                          uint32_t flags) {
  if (!function.parameters) function.parameters = pw_php_parser_leaf(self, PW_PHP_AST_LIST, first);
  if (!function.captures) function.captures = pw_php_parser_leaf(self, PW_PHP_AST_LIST, first);
  pw_php_ast *node = PW_PHP_NODE(self, kind, first, function.parameters, function.body,
                                 function.type, function.captures);
  node->flags = flags | (self->scope->yields ? PW_PHP_AST_IS_GENERATOR : 0);
  pw_php_scope scope = pw_php_parser_close_scope(self);
  node->scope = pw_arena_copy(&self->tree->arena, &scope, sizeof scope);
  for (uint32_t i = 0; i < function.captures->count; i++) {
    pw_php_ast *variable = (pw_php_ast *)function.captures->children[i];
    variable->integer = pw_php_parser_slot(self, variable->text.bytes, variable->text.size);
  }
  for (const pw_php_token *token = &self->tokens.list.items[first];
       token < pw_php_parser_peek(self, 0); token++) {
    if (token->kind != PW_PHP_TOKEN_HTML && token->kind != PW_PHP_TOKEN_STRING &&
        token->kind != PW_PHP_TOKEN_PIECE)
      continue;
    pw_php_literal *literal = &self->tree->literals.items[token->detail];
    if (!literal->function) literal->function = node;
  }
  return node;
}

/* "function" ["&"] NAME parameters [":" type] (block | ";") */
pw_php_ast *pw_php_parse_function(pw_php_parser *self, size_t first, bool is_method) {
  pw_php_parser_expect_word(self, PW_PHP_WORD_FUNCTION);
  uint32_t flags = pw_php_parser_accept(self, '&') ? PW_PHP_AST_BY_REFERENCE : 0;
  pw_php_text name = pw_php_parser_take(self, PW_PHP_TOKEN_NAME);
  if (!is_method) name = pw_php_parser_qualify(self, name.bytes);
  pw_php_parser_scope scope = {.function = name.bytes, .method = name.bytes};
  if (is_method)
    scope.method = pw_arena_format(&self->tree->arena, "%s::%s", self->class_name, name.bytes);
  pw_php_parser_open_scope(self, &scope);
  parts function = {.parameters = parameters(self)};
  if (pw_php_parser_accept(self, ':')) function.type = pw_php_parse_type(self);
  if (!is_method || !pw_php_parser_accept(self, ';')) function.body = pw_php_parse_block(self);
  pw_php_ast *node = finish(self, PW_PHP_AST_FUNCTION, first, function, flags);
  node->text = name;
  if (!is_method) PW_PUSH(self->tree->declarations, node);
  return node;
}

/* ["static"] "function" ["&"] parameters ["use" "(" capture, ... ")"] [":" type] block
 * ["static"] "fn" ["&"] parameters [":" type] "=>" expression */
pw_php_ast *pw_php_parse_closure(pw_php_parser *self) {
  size_t first = self->at;
  uint32_t flags = pw_php_parser_accept_word(self, PW_PHP_WORD_STATIC) ? PW_PHP_AST_IS_STATIC : 0;
  if (pw_php_parser_accept_word(self, PW_PHP_WORD_FN))
    flags |= PW_PHP_AST_ARROW;
  else
    pw_php_parser_expect_word(self, PW_PHP_WORD_FUNCTION);
  if (pw_php_parser_accept(self, '&')) flags |= PW_PHP_AST_BY_REFERENCE;
  const char *name = pw_php_parser_qualify(self, "{closure}").bytes;
  pw_php_parser_scope scope = {.function = name, .method = name};
  pw_php_parser_open_scope(self, &scope);
  parts function = {.parameters = parameters(self)};
  size_t first_free = self->variables.count;
  if (!(flags & PW_PHP_AST_ARROW) && pw_php_parser_accept_word(self, PW_PHP_WORD_USE)) {
    pw_php_parser_expect(self, '(');
    function.captures = pw_php_parser_list(self, PW_PHP_AST_LIST, first, capture, ')');
  }
  if (pw_php_parser_accept(self, ':')) function.type = pw_php_parse_type(self);
  function.body = flags & PW_PHP_AST_ARROW ? short_body(self) : pw_php_parse_block(self);
  if (flags & PW_PHP_AST_ARROW) function.captures = implicit_captures(self, first, first_free);
  return finish(self, PW_PHP_AST_CLOSURE, first, function, flags);
}

/* modifiers ["&"] NAME [parameters] (";" | block | "=>" expression ";") */
static pw_php_ast *hook(pw_php_parser *self) {
  pw_php_parse_attributes(self);
  size_t first = self->at;
  uint32_t flags = pw_php_parse_modifiers(self);
  if (pw_php_parser_accept(self, '&')) flags |= PW_PHP_AST_BY_REFERENCE;
  pw_php_text name = pw_php_parser_take(self, PW_PHP_TOKEN_NAME);
  pw_php_parser_scope scope = {.function = name.bytes, .method = name.bytes};
  pw_php_parser_open_scope(self, &scope);
  parts function = {.parameters = pw_php_parser_kind(self) == '(' ? parameters(self) : NULL};
  if (pw_php_parser_kind(self) == '{') {
    function.body = pw_php_parse_block(self);
  } else if (!pw_php_parser_accept(self, ';')) {
    flags |= PW_PHP_AST_ARROW;
    function.body = short_body(self);
    pw_php_parser_expect(self, ';');
  }
  pw_php_ast *node = finish(self, PW_PHP_AST_FUNCTION, first, function, flags);
  node->text = name;
  return node;
}

/* ["{" {hook} "}"] */
pw_php_ast *pw_php_parse_hooks(pw_php_parser *self, const char *property) {
  size_t first = self->at, mark = self->pending.count;
  if (pw_php_parser_accept(self, '{')) {
    const char *outer = self->property_name;
    self->property_name = property;
    pw_php_parser_enter(self);
    while (!pw_php_parser_accept(self, '}')) pw_php_parser_add(self, hook(self));
    pw_php_parser_leave(self);
    self->property_name = outer;
  }
  return pw_php_parser_gather(self, PW_PHP_AST_LIST, first, mark);
}
