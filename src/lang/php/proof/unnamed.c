#include "lang/php/proof/unnamed.h"

#include "base/text.h"
#include "lang/php/builtin/support/names.h"
#include "lang/php/proof/word.h"

#include <string.h>

typedef struct declared {
  const pw_php_ast *node; /* a named FUNCTION */
  uint32_t file;
  bool is_live;
} declared;

typedef struct reader {
  const pw_php_analysis *analysis;
  const pw_php_own_names *own;
  pw_names mentioned;
  PW_VECTOR(declared) declarations;
  bool is_open; /* live code may call any name */
} reader;

/* The built-ins that call back, by the position of the callback; the last, for any position. */
static const char *const callers[] = {
    ("call_user_func* forward_static_call* array_map register_shutdown_function set_error_handler "
     "set_exception_handler spl_autoload_register ob_start"),
    "array_filter array_reduce array_walk* usort uasort uksort preg_replace_callback",
    "array_udiff* array_uintersect* array_diff_u* array_intersect_u* preg_replace_callback_array"};

/* The position of a built-in's callback, or -1. */
static int callback_position(pw_php_text name) {
  pw_php_word word = pw_php_word_of(name);
  for (int i = 0; i < (int)PW_COUNT(callers); i++)
    if (pw_php_listed(callers[i], word.bytes)) return i;
  return -1;
}

/* A closure, a string, or an array that ends in one: whatever it calls is named in the code. */
static bool is_written_callback(const reader *self, const pw_php_ast *node) {
  if (node->kind == PW_PHP_AST_STRING)
    return callback_position(node->text) < 0 &&
           (strstr(node->text.bytes, "::")
                ? strcmp(pw_php_word_of(node->text).bytes, "fromcallable") != 0
                : pw_php_has_word(&self->own->functions, node->text) ||
                      pw_php_hazard_of_builtin(pw_php_word_of(node->text).bytes).kind <
                          PW_PHP_HAZARD_CALL);
  if (node->kind == PW_PHP_AST_ARRAY && node->count == 2 && node->children[1])
    return !node->children[1]->children[1] &&
           node->children[1]->children[0]->kind == PW_PHP_AST_STRING;
  return node->kind == PW_PHP_AST_CLOSURE || node->kind == PW_PHP_AST_NULL ||
         node->flags & PW_PHP_AST_CALLABLE;
}

static bool is_fixed(const pw_php_ast *node) {
  bool is_open =
      node && (pw_php_is_lvalue(node) ||
               (node->kind == PW_PHP_AST_CALL &&
                (node->children[0]->kind != PW_PHP_AST_NAME ||
                 strcmp(pw_php_word_of(node->children[0]->text).bytes, "dirname") != 0)) ||
               node->kind == PW_PHP_AST_METHOD_CALL || node->kind == PW_PHP_AST_STATIC_CALL);
  for (uint32_t i = 0; node && !is_open && i < node->count; i++)
    is_open = !is_fixed(node->children[i]);
  return !is_open;
}

/* Whether a path has no variable in it, and ends in the name of a file that was read. */
static bool names_own_file(const reader *self, uint32_t from, const pw_php_ast *path) {
  if (!is_fixed(path) || (path->kind == PW_PHP_AST_STRING && path->text.bytes[0] == '/'))
    return false;
  while (path->kind == PW_PHP_AST_BINARY && path->op == PW_PHP_CONCAT) path = path->children[1];
  if (path->kind != PW_PHP_AST_STRING) return false;
  const char *tail = path->text.bytes, *folder = self->analysis->files.items[from].file->name;
  for (const char *slash; (slash = strchr(tail, '/')) && tail + strspn(tail, ".") == slash;
       tail = slash + 1)
    if (slash - tail == 2 && !(folder = strchr(folder + 1, '/'))) return false;
  for (size_t i = 0; i < self->analysis->files.count; i++) {
    const char *name = self->analysis->files.items[i].file->name;
    size_t start = strlen(name) - strlen(tail);
    if (pw_text_ends_with(name, tail) && (!start || name[start - 1] == '/')) return true;
  }
  return false;
}

static bool passes_any_name(const reader *self, const pw_php_ast *call, int position) {
  const pw_php_ast *list = call->children[1];
  if (call->flags & PW_PHP_AST_CALLABLE || position + 1 == PW_COUNT(callers)) return true;
  for (uint32_t i = 0; i < list->count; i++)
    if (list->children[i]->text.bytes || list->children[i]->flags & PW_PHP_AST_SPREAD) return true;
  return (uint32_t)position < list->count &&
         !is_written_callback(self, list->children[position]->children[0]);
}

/* Whether the node may call a function whose name it computes. */
static bool calls_any_name(const reader *self, uint32_t file, const pw_php_ast *node) {
  if (pw_php_hazard_of(node, self->own).kind == PW_PHP_HAZARD_CALL) return true;
  const pw_php_ast *first = node->count ? node->children[0] : NULL;
  switch (node->kind) {
  case PW_PHP_AST_INCLUDE: return !names_own_file(self, file, first);
  case PW_PHP_AST_NEW: return first->kind != PW_PHP_AST_NAME && first->kind != PW_PHP_AST_CLASS;
  case PW_PHP_AST_METHOD_CALL:
  case PW_PHP_AST_STATIC_CALL:
    return node->children[1]->kind != PW_PHP_AST_STRING ||
           !strcasecmp(node->children[1]->text.bytes, "fromCallable");
  case PW_PHP_AST_CALL:
    if (first->kind != PW_PHP_AST_NAME) return first->kind != PW_PHP_AST_CLOSURE;
    int position = callback_position(first->text);
    return position >= 0 && passes_any_name(self, node, position);
  default: return false;
  }
}

static void read_code(reader *self, uint32_t file, const pw_php_ast *node) {
  if (!node || self->is_open) return;
  self->is_open = calls_any_name(self, file, node);
  /* Before PHP 8, a method with the name of its class is the constructor. */
  if (node->kind == PW_PHP_AST_NAME || node->kind == PW_PHP_AST_STRING ||
      node->kind == PW_PHP_AST_TRAIT_RULE || (node->kind == PW_PHP_AST_CLASS && node->text.bytes))
    pw_php_add_word(&self->mentioned, node->text);
  for (uint32_t i = 0; i < node->count; i++) {
    const pw_php_ast *child = node->children[i];
    if (child && child->kind == PW_PHP_AST_FUNCTION && node->kind == PW_PHP_AST_LIST)
      PW_PUSH(self->declarations, (declared){child, file, false});
    else
      read_code(self, file, child);
  }
}

static bool may_be_called(const reader *self, pw_php_text name) {
  bool is_hook = pw_php_listed("get set", pw_php_word_of(name).bytes);
  return is_hook || pw_php_has_word(&self->mentioned, name) || pw_php_is_implicit(name);
}

static void mark_function(const pw_php_tree *tree, const pw_php_ast *function, uint8_t *marks,
                          uint8_t mark) {
  for (size_t i = 0; i < tree->literals.count; i++) {
    const pw_php_literal *literal = &tree->literals.items[i];
    if (literal->start >= function->start && literal->end <= function->end) marks[i] |= mark;
  }
}

void pw_php_mark_unnamed(const pw_php_analysis *analysis, const pw_php_own_names *own,
                         uint8_t *const *marks, uint8_t mark) {
  reader self = {.analysis = analysis, .own = own};
  for (uint32_t i = 0; i < analysis->files.count; i++)
    read_code(&self, i, analysis->files.items[i].file->tree.root);
  for (bool is_growing = true; is_growing && !self.is_open;) {
    is_growing = false;
    for (size_t i = 0; i < self.declarations.count; i++) {
      declared function = self.declarations.items[i];
      if (function.is_live || !may_be_called(&self, function.node->text)) continue;
      is_growing = self.declarations.items[i].is_live = true;
      read_code(&self, function.file, function.node);
    }
  }
  for (size_t i = 0; i < self.declarations.count && !self.is_open; i++) {
    const declared *function = &self.declarations.items[i];
    if (!function->is_live)
      mark_function(&analysis->files.items[function->file].file->tree, function->node,
                    marks[function->file], mark);
  }
  pw_names_free(&self.mentioned);
  PW_RELEASE(self.declarations);
}
