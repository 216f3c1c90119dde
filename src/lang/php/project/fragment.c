#include "lang/php/project/fragment.h"

#include "lang/php/project/open.h"

#include <strings.h>

static bool has_include(const pw_php_ast *node) {
  if (!node) return false;
  for (uint32_t i = 0; i < node->count; i++)
    if (has_include(node->children[i])) return true;
  return node->kind == PW_PHP_AST_INCLUDE;
}

/* Only at the top level: one under a test may stand in for a built-in. */
static bool declares(const pw_php_file *file, const char *name) {
  for (uint32_t i = 0; !file->error && i < file->tree.root->count; i++) {
    const pw_php_ast *node = file->tree.root->children[i];
    if (node->kind == PW_PHP_AST_FUNCTION && strcasecmp(node->text.bytes, name) == 0) return true;
  }
  return false;
}

static bool calls_elsewhere(const pw_php_program *program, const pw_php_file *file,
                            const pw_php_ast *node) {
  if (!node || node->kind == PW_PHP_AST_FUNCTION || node->kind == PW_PHP_AST_CLASS) return false;
  for (uint32_t i = 0; i < node->count; i++)
    if (calls_elsewhere(program, file, node->children[i])) return true;
  if (node->kind != PW_PHP_AST_CALL || node->children[0]->kind != PW_PHP_AST_NAME) return false;
  const char *name = node->children[0]->text.bytes;
  if (declares(file, name)) return false;
  for (uint32_t i = 0; i < pw_php_program_own_count(program); i++)
    if (declares(pw_php_program_file(program, i), name)) return true;
  return false;
}

bool pw_php_needs_other_files(const pw_php_program *program, uint32_t file) {
  const pw_php_file *own = pw_php_program_file(program, file);
  return !has_include(own->tree.root) && calls_elsewhere(program, own, own->tree.root);
}
