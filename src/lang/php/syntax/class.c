#include "lang/php/syntax/class.h"

#include "lang/php/syntax/expression.h"
#include "lang/php/syntax/function.h"
#include "lang/php/syntax/names.h"
#include "lang/php/syntax/operand.h"

/* NAME "=" expression */
pw_php_ast *pw_php_parse_constant(pw_php_parser *self) {
  size_t first = self->at;
  pw_php_text name = pw_php_parser_take(self, PW_PHP_TOKEN_NAME);
  pw_php_parser_expect(self, '=');
  pw_php_ast *value = pw_php_parse_expression(self),
             *node = PW_PHP_NODE(self, PW_PHP_AST_DEFINE, first, value);
  node->text = name;
  return node;
}

/* "const" [type] constant, ... ";" */
static void add_constants(pw_php_parser *self, uint32_t flags) {
  if (pw_php_parser_peek(self, 1)->kind != '=') pw_php_parse_type(self);
  do {
    pw_php_ast *constant = pw_php_parse_constant(self);
    constant->flags = flags;
    pw_php_parser_add(self, constant);
  } while (pw_php_parser_accept(self, ','));
  pw_php_parser_expect(self, ';');
}

/* [type] VARIABLE ["=" expression], ... (";" | hooks) */
static void add_fields(pw_php_parser *self, uint32_t flags) {
  pw_php_ast *type =
      pw_php_parser_kind(self) == PW_PHP_TOKEN_VARIABLE ? NULL : pw_php_parse_type(self);
  bool hooked = false;
  do {
    size_t first = self->at;
    pw_php_text name = pw_php_parser_take(self, PW_PHP_TOKEN_VARIABLE);
    pw_php_ast *initial = pw_php_parser_accept(self, '=') ? pw_php_parse_expression(self) : NULL;
    hooked = pw_php_parser_kind(self) == '{';
    pw_php_ast *hooks = pw_php_parse_hooks(self, name.bytes),
               *field = PW_PHP_NODE(self, PW_PHP_AST_FIELD, first, initial, type, hooks);
    field->text = name;
    field->flags = flags;
    pw_php_parser_add(self, field);
  } while (!hooked && pw_php_parser_accept(self, ','));
  if (!hooked) pw_php_parser_expect(self, ';');
}

/* "case" NAME ["=" expression] ";" */
static pw_php_ast *enum_case(pw_php_parser *self, size_t first) {
  pw_php_text name = pw_php_parser_take(self, PW_PHP_TOKEN_NAME);
  pw_php_ast *value = pw_php_parser_accept(self, '=') ? pw_php_parse_expression(self) : NULL;
  pw_php_parser_expect(self, ';');
  pw_php_ast *node = PW_PHP_NODE(self, PW_PHP_AST_DEFINE, first, value);
  node->text = name;
  node->flags = PW_PHP_AST_IS_ENUM_CASE;
  return node;
}

static pw_php_ast *class_names(pw_php_parser *self) {
  return pw_php_parser_series(self, PW_PHP_AST_LIST, self->at, pw_php_parse_class_name);
}

/* [NAME "::"] NAME ("insteadof" NAME, ... | "as" modifiers [NAME]) ";" */
static pw_php_ast *trait_rule(pw_php_parser *self) {
  size_t first = self->at;
  pw_php_ast *trait = pw_php_parser_peek(self, 1)->kind == PW_PHP_TOKEN_DOUBLE_COLON
                          ? pw_php_parse_class_name(self)
                          : NULL;
  self->at += trait != NULL;
  pw_php_text method = pw_php_parser_take(self, PW_PHP_TOKEN_NAME);
  bool excludes = pw_php_parser_accept_word(self, PW_PHP_WORD_INSTEADOF);
  pw_php_ast *excluded =
      excludes ? class_names(self) : pw_php_parser_leaf(self, PW_PHP_AST_LIST, first);
  if (!excludes) pw_php_parser_expect_word(self, PW_PHP_WORD_AS);
  uint32_t flags = pw_php_parse_modifiers(self);
  const char *alias = pw_php_parser_kind(self) == PW_PHP_TOKEN_NAME
                          ? pw_php_parser_take(self, PW_PHP_TOKEN_NAME).bytes
                          : NULL;
  pw_php_parser_expect(self, ';');
  pw_php_ast *node = PW_PHP_NODE(self, PW_PHP_AST_TRAIT_RULE, first, trait, excluded);
  node->text = method;
  node->other = alias;
  node->flags = flags;
  return node;
}

/* "use" NAME, ... (";" | "{" {rule} "}") */
static pw_php_ast *trait_use(pw_php_parser *self, size_t first) {
  pw_php_ast *traits = class_names(self);
  size_t mark = self->pending.count;
  if (!pw_php_parser_accept(self, '{'))
    pw_php_parser_expect(self, ';');
  else
    while (!pw_php_parser_accept(self, '}')) pw_php_parser_add(self, trait_rule(self));
  pw_php_ast *rules = pw_php_parser_gather(self, PW_PHP_AST_LIST, first, mark);
  return PW_PHP_NODE(self, PW_PHP_AST_USE_TRAIT, first, traits, rules);
}

static void add_member(pw_php_parser *self) {
  pw_php_parse_attributes(self);
  size_t first = self->at;
  uint32_t flags = pw_php_parse_modifiers(self);
  if (pw_php_parser_word(self, 0) == PW_PHP_WORD_FUNCTION) {
    pw_php_ast *method = pw_php_parse_function(self, first, true);
    method->flags |= flags;
    pw_php_parser_add(self, method);
  } else if (pw_php_parser_accept_word(self, PW_PHP_WORD_CONST)) {
    add_constants(self, flags);
  } else if (flags) {
    add_fields(self, flags);
  } else if (pw_php_parser_accept_word(self, PW_PHP_WORD_USE)) {
    pw_php_parser_add(self, trait_use(self, first));
  } else if (pw_php_parser_accept_word(self, PW_PHP_WORD_CASE)) {
    pw_php_parser_add(self, enum_case(self, first));
  } else {
    pw_php_parser_unexpected(self, "a member of the class, or '}'");
  }
}

/* [":" type] ["extends" NAME, ...] ["implements" NAME, ...] "{" {member} "}" */
static pw_php_ast *class_body(pw_php_parser *self, size_t first, pw_php_text name, uint32_t flags) {
  if (flags & PW_PHP_AST_IS_ENUM && pw_php_parser_accept(self, ':')) pw_php_parse_type(self);
  bool is_interface = flags & PW_PHP_AST_IS_INTERFACE;
  pw_php_ast *parent = !is_interface && pw_php_parser_accept_word(self, PW_PHP_WORD_EXTENDS)
                           ? pw_php_parse_class_name(self)
                           : NULL;
  pw_php_ast *interfaces =
      pw_php_parser_accept_word(self, is_interface ? PW_PHP_WORD_EXTENDS : PW_PHP_WORD_IMPLEMENTS)
          ? class_names(self)
          : pw_php_parser_leaf(self, PW_PHP_AST_LIST, first);

  const char *outer = self->class_name;
  bool was_in_trait = self->in_trait;
  self->class_name = name.bytes ? name.bytes : "class@anonymous";
  self->in_trait = flags & PW_PHP_AST_IS_TRAIT;
  size_t mark = self->pending.count;
  pw_php_parser_expect(self, '{');
  while (!pw_php_parser_accept(self, '}')) add_member(self);
  self->class_name = outer;
  self->in_trait = was_in_trait;

  pw_php_ast *members = pw_php_parser_gather(self, PW_PHP_AST_LIST, first, mark);
  pw_php_ast *node = PW_PHP_NODE(self, PW_PHP_AST_CLASS, first, parent, interfaces, members);
  node->text = name;
  node->flags = flags;
  return node;
}

bool pw_php_parser_sees_class(const pw_php_parser *self) {
  pw_php_keyword word = pw_php_parser_word(self, 0);
  if (word == PW_PHP_WORD_READONLY || pw_php_parser_spells(self, 0, "enum"))
    return pw_php_parser_peek(self, 1)->kind == PW_PHP_TOKEN_NAME;
  return word == PW_PHP_WORD_CLASS || word == PW_PHP_WORD_ABSTRACT || word == PW_PHP_WORD_FINAL ||
         word == PW_PHP_WORD_INTERFACE || word == PW_PHP_WORD_TRAIT;
}

/* modifiers ("class" | "interface" | "trait" | "enum") NAME body */
pw_php_ast *pw_php_parse_class(pw_php_parser *self) {
  size_t first = self->at;
  uint32_t flags = pw_php_parse_modifiers(self);
  if (pw_php_parser_accept_word(self, PW_PHP_WORD_INTERFACE))
    flags |= PW_PHP_AST_IS_INTERFACE;
  else if (pw_php_parser_accept_word(self, PW_PHP_WORD_TRAIT))
    flags |= PW_PHP_AST_IS_TRAIT;
  else if (pw_php_parser_spells(self, 0, "enum"))
    flags |= PW_PHP_AST_IS_ENUM, self->at++;
  else
    pw_php_parser_expect_word(self, PW_PHP_WORD_CLASS);
  pw_php_ast *node = class_body(
      self, first, pw_php_parser_qualify(self, pw_php_parser_take(self, PW_PHP_TOKEN_NAME).bytes),
      flags);
  PW_PUSH(self->tree->declarations, node);
  return node;
}

/* ["readonly"] "class" [arguments] body */
pw_php_ast *pw_php_parse_anonymous_class(pw_php_parser *self, pw_php_ast **arguments) {
  size_t first = self->at;
  uint32_t flags = pw_php_parse_modifiers(self);
  pw_php_parser_expect_word(self, PW_PHP_WORD_CLASS);
  if (pw_php_parser_kind(self) == '(') *arguments = pw_php_parse_arguments(self, NULL);
  return class_body(self, first, (pw_php_text){0}, flags);
}
