#include "lang/php/syntax/names.h"

#include <string.h>
#include <strings.h>

pw_php_text pw_php_parser_text(const char *string) {
  return (pw_php_text){string, (uint32_t)strlen(string)};
}

pw_php_text pw_php_parser_qualify(pw_php_parser *self, const char *name) {
  return pw_php_parser_text(
      *self->space ? pw_arena_format(&self->tree->arena, "%s\\%s", self->space, name) : name);
}

/* The key is one byte longer than the alias. */
static const char *alias_key(pw_php_parser *self, pw_php_name_kind kind, const char *alias,
                             size_t size) {
  char *key = pw_arena_new(&self->tree->arena, size + 1, 1);
  key[0] = (char)kind;
  for (size_t i = 0; i < size; i++)
    key[i + 1] =
        (char)(kind != PW_PHP_NAME_CONSTANT && alias[i] >= 'A' && alias[i] <= 'Z' ? alias[i] | 0x20
                                                                                  : alias[i]);
  return key;
}

static const char *imported(pw_php_parser *self, pw_php_name_kind kind, const char *alias,
                            size_t size) {
  if (!self->imports.count) return NULL;
  uint32_t number = pw_names_find(&self->aliases, alias_key(self, kind, alias, size), size + 1);
  return number == PW_NO_NAME ? NULL : self->imports.items[number];
}

pw_php_ast *pw_php_parse_name(pw_php_parser *self, pw_php_name_kind kind) {
  size_t first = self->at;
  const char *name = pw_php_parser_take(self, PW_PHP_TOKEN_NAME).bytes;
  pw_php_ast *node = pw_php_parser_leaf(self, PW_PHP_AST_NAME, first);
  size_t head = strcspn(name, "\\");
  const char *rest = name + head,
             *import = imported(self, *rest ? PW_PHP_NAME_CLASS : kind, name, head);
  if (!head) {
    node->text = pw_php_parser_text(name + 1);
  } else if (strncasecmp(name, "namespace\\", strlen("namespace\\")) == 0) {
    node->text = pw_php_parser_qualify(self, rest + 1);
  } else if (import) {
    node->text = pw_php_parser_text(
        *rest ? pw_arena_format(&self->tree->arena, "%s%s", import, rest) : import);
  } else {
    node->text = pw_php_parser_qualify(self, name);
    if (kind != PW_PHP_NAME_CLASS && !*rest && *self->space) node->other = name;
  }
  return node;
}

pw_php_ast *pw_php_parse_class_name(pw_php_parser *self) {
  static const char *const relative[] = {"self", "parent", "static"};
  for (size_t i = 0; i < PW_COUNT(relative); i++) {
    if (!pw_php_parser_spells(self, 0, relative[i])) continue;
    pw_php_ast *node = pw_php_parser_leaf(self, PW_PHP_AST_NAME, self->at++);
    node->op = (uint8_t)(PW_PHP_SELF + i);
    node->text = pw_php_parser_text(relative[i]);
    node->end = node->start + node->text.size;
    return node;
  }
  return pw_php_parse_name(self, PW_PHP_NAME_CLASS);
}

void pw_php_parser_enter_namespace(pw_php_parser *self, const char *name) {
  self->space = name;
  self->imports.count = 0;
  pw_names_free(&self->aliases);
  self->aliases = (pw_names){0};
}

static pw_php_name_kind import_kind(pw_php_parser *self, pw_php_name_kind otherwise) {
  if (pw_php_parser_accept_word(self, PW_PHP_WORD_FUNCTION)) return PW_PHP_NAME_FUNCTION;
  return pw_php_parser_accept_word(self, PW_PHP_WORD_CONST) ? PW_PHP_NAME_CONSTANT : otherwise;
}

/* ["as" NAME], after the name that is imported */
static void add_import(pw_php_parser *self, pw_php_name_kind kind, const char *name) {
  const char *last = strrchr(name, '\\'), *alias = last ? last + 1 : name;
  if (pw_php_parser_accept_word(self, PW_PHP_WORD_AS))
    alias = pw_php_parser_take(self, PW_PHP_TOKEN_NAME).bytes;
  uint32_t number = pw_names_intern(&self->aliases, alias_key(self, kind, alias, strlen(alias)),
                                    strlen(alias) + 1);
  if (number == self->imports.count) PW_PUSH(self->imports, name + (*name == '\\'));
}

/* "{" [kind] NAME ["as" NAME] {"," ...} "}" */
static void import_group(pw_php_parser *self, pw_php_name_kind kind, const char *prefix) {
  pw_php_parser_expect(self, '{');
  do {
    if (pw_php_parser_kind(self) == '}') break;
    pw_php_name_kind own = import_kind(self, kind);
    add_import(self, own,
               pw_arena_format(&self->tree->arena, "%s\\%s", prefix,
                               pw_php_parser_take(self, PW_PHP_TOKEN_NAME).bytes));
  } while (pw_php_parser_accept(self, ','));
  pw_php_parser_expect(self, '}');
}

void pw_php_parse_imports(pw_php_parser *self) {
  pw_php_name_kind kind = import_kind(self, PW_PHP_NAME_CLASS);
  do {
    const char *name = pw_php_parser_take(self, PW_PHP_TOKEN_NAME).bytes;
    if (pw_php_parser_accept(self, '\\'))
      import_group(self, kind, name);
    else
      add_import(self, kind, name);
  } while (pw_php_parser_accept(self, ','));
  pw_php_parser_expect(self, ';');
}

void pw_php_parser_open_scope(pw_php_parser *self, pw_php_parser_scope *scope) {
  scope->outer = self->scope;
  scope->number = ++self->scope_count;
  scope->first_variable = self->variables.count;
  self->scope = scope;
}

pw_php_scope pw_php_parser_close_scope(pw_php_parser *self) {
  size_t first = self->scope->first_variable, count = self->variables.count - first;
  self->variables.count = first;
  self->scope = self->scope->outer;
  return (pw_php_scope){count ? pw_arena_copy(&self->tree->arena, self->variables.items + first,
                                              count * sizeof(pw_php_text))
                              : NULL,
                        (uint32_t)count};
}

uint32_t pw_php_parser_slot(pw_php_parser *self, const char *name, size_t size) {
  size_t first = self->scope->first_variable;
  for (uint64_t key = pw_hash_mix(pw_hash_bytes(name, size), self->scope->number);; key++) {
    uint64_t *slot = pw_map_at(&self->slots, key);
    if (!*slot) {
      PW_PUSH(self->variables,
              (pw_php_text){pw_arena_copy(&self->tree->arena, name, size), (uint32_t)size});
      *slot = self->variables.count - first;
    }
    if (*slot > self->variables.count - first) continue;
    const pw_php_text *known = &self->variables.items[first + *slot - 1];
    if (known->size == size && memcmp(known->bytes, name, size) == 0) return (uint32_t)*slot - 1;
  }
}

pw_php_ast *pw_php_parse_plain_variable(pw_php_parser *self) {
  const pw_php_token *token = pw_php_parser_peek(self, 0);
  pw_php_parser_expect(self, PW_PHP_TOKEN_VARIABLE);
  pw_php_ast *node = pw_php_parser_leaf(self, PW_PHP_AST_VARIABLE, self->at - 1);
  node->slot =
      pw_php_parser_slot(self, self->source->bytes + token->start, token->end - token->start);
  node->text = self->variables.items[self->scope->first_variable + node->slot];
  return node;
}
