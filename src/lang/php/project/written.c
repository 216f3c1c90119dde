#include "lang/php/project/written.h"

#include "lang/php/project/open.h"

#include <string.h>

typedef struct lister {
  pw_names *names;
  pw_names variables; /* and properties, that the present file writes to */
  pw_names constants;
  pw_names writers; /* functions and methods that write to the file that they are given first */
  const pw_php_ast *function; /* that is being searched, or NULL */
} lister;

/* The name under which a variable, an entry or a property is compared with others; or none. */
static pw_php_text holder_name(const pw_php_ast *node) {
  if (node->kind == PW_PHP_AST_VARIABLE) return node->text;
  bool has_member = node->kind == PW_PHP_AST_INDEX || node->kind == PW_PHP_AST_PROPERTY ||
                    node->kind == PW_PHP_AST_STATIC_PROPERTY ||
                    node->kind == PW_PHP_AST_CLASS_CONSTANT;
  const pw_php_ast *member = has_member ? node->children[1] : NULL;
  return member && member->kind == PW_PHP_AST_STRING ? member->text : (pw_php_text){0};
}

static bool has(const pw_names *names, pw_php_text name) {
  return name.size && pw_names_find(names, name.bytes, name.size) != PW_NO_NAME;
}

static bool is_first_parameter(const pw_php_ast *function, const pw_php_ast *node) {
  const pw_php_ast *parameters = function ? function->children[0] : NULL;
  return parameters && parameters->count && node->kind == PW_PHP_AST_VARIABLE &&
         !strcmp(parameters->children[0]->children[0]->text.bytes, node->text.bytes);
}

static void add_path(lister *self, const pw_php_ast *whole, bool follows_names) {
  const pw_php_ast *path = whole;
  while (path && ((path->kind == PW_PHP_AST_INTERPOLATE && path->count) ||
                  (path->kind == PW_PHP_AST_BINARY && path->op == PW_PHP_CONCAT)))
    path = path->children[path->count - 1];
  if (!path) return;
  pw_php_text name = holder_name(path);
  if (path->kind == PW_PHP_AST_STRING) {
    const char *slash = strrchr(path->text.bytes, '/'),
               *base = slash ? slash + 1 : path->text.bytes;
    pw_names_intern(self->names, base, strlen(base));
  } else if (follows_names && path->kind == PW_PHP_AST_CONSTANT) {
    const char *own = path->other ? path->other : path->text.bytes;
    pw_names_intern(&self->constants, own, strlen(own));
  } else if (follows_names && is_first_parameter(self->function, whole)) {
    pw_names_intern(&self->writers, self->function->text.bytes, self->function->text.size);
  } else if (follows_names && name.size) {
    pw_names_intern(&self->variables, name.bytes, name.size);
  }
}

static const pw_php_ast *argument_of(const pw_php_ast *call, uint32_t index) {
  const pw_php_ast *list = call->children[call->count - 1];
  return list && index < list->count ? list->children[index]->children[0] : NULL;
}

static bool calls(const pw_php_ast *node, const char *function) {
  const pw_php_ast *name = node->kind == PW_PHP_AST_CALL ? node->children[0] : NULL;
  return name && name->kind == PW_PHP_AST_NAME &&
         !strcasecmp(name->other ? name->other : name->text.bytes, function);
}

static bool calls_writer(const lister *self, const pw_php_ast *node) {
  if (node->kind < PW_PHP_AST_CALL || node->kind > PW_PHP_AST_STATIC_CALL) return false;
  const pw_php_ast *name = node->children[node->count - 2];
  return (name->kind == PW_PHP_AST_NAME || name->kind == PW_PHP_AST_STRING) &&
         (has(&self->writers, name->text) ||
          (name->kind == PW_PHP_AST_NAME && name->other &&
           has(&self->writers, (pw_php_text){name->other, (uint32_t)strlen(name->other)})));
}

static void find_writes(lister *self, const pw_php_ast *node) {
  if (!node) return;
  const pw_php_ast *outer = self->function;
  if (node->kind == PW_PHP_AST_FUNCTION) self->function = node;
  for (uint32_t i = 0; i < node->count; i++) find_writes(self, node->children[i]);
  self->function = outer;
  if (calls_writer(self, node)) add_path(self, argument_of(node, 0), true);
  if (node->kind != PW_PHP_AST_CALL) return;
  const pw_php_ast *second = argument_of(node, 1);
  bool opens = calls(node, "fopen") && second && second->kind == PW_PHP_AST_STRING &&
               second->text.bytes[0] != 'r';
  if (opens || calls(node, "file_put_contents") || calls(node, "touch"))
    add_path(self, argument_of(node, 0), true);
  if (calls(node, "copy") || calls(node, "rename")) add_path(self, second, true);
}

static void find_settings(lister *self, const pw_php_ast *node) {
  if (!node) return;
  for (uint32_t i = 0; i < node->count; i++) find_settings(self, node->children[i]);
  if (node->kind == PW_PHP_AST_ASSIGN && has(&self->variables, holder_name(node->children[0])))
    add_path(self, node->children[1], false);
  if ((node->kind == PW_PHP_AST_FIELD || node->kind == PW_PHP_AST_DEFINE) && node->count &&
      (has(&self->variables, node->text) || has(&self->constants, node->text)))
    add_path(self, node->children[0], false);
  if (calls(node, "define") && argument_of(node, 1) &&
      has(&self->constants, argument_of(node, 0)->text))
    add_path(self, argument_of(node, 1), false);
}

static void find_all_writes(lister *self, const pw_php_program *program) {
  for (uint32_t i = 0; i < pw_php_program_own_count(program); i++) {
    const pw_php_file *file = pw_php_program_file(program, i);
    if (!file->error) find_writes(self, file->tree.root);
    if (self->variables.count) find_settings(self, file->tree.root);
    pw_names_free(&self->variables);
    self->variables = (pw_names){0};
  }
}

void pw_php_list_written(const pw_php_program *program, pw_names *names) {
  lister self = {.names = names};
  pw_names_intern(names, "", 0);
  uint32_t count = pw_php_program_own_count(program);
  find_all_writes(&self, program);
  /* Some calls of the writers came before them. */
  if (self.writers.count) find_all_writes(&self, program);
  for (uint32_t i = 0; i < count && self.constants.count; i++) {
    const pw_php_file *file = pw_php_program_file(program, i);
    if (!file->error) find_settings(&self, file->tree.root);
  }
  pw_names_free(&self.constants);
  pw_names_free(&self.writers);
}
