#include "lang/php/project/spelled.h"

#include "lang/php/project/open.h"

#include <string.h>

static uint64_t key_of(pw_php_text function, pw_php_text name) {
  const char *slash = memrchr(function.bytes, '\\', function.size),
             *own = slash ? slash + 1 : function.bytes;
  return pw_hash_mix(pw_hash_bytes(own, function.size - (size_t)(own - function.bytes)),
                     pw_hash_bytes(name.bytes, name.size));
}

static void find_calls(const pw_php_ast *node, pw_map *spelled) {
  if (!node) return;
  for (uint32_t i = 0; i < node->count; i++) find_calls(node->children[i], spelled);
  if (node->kind < PW_PHP_AST_CALL || node->kind > PW_PHP_AST_STATIC_CALL) return;
  const pw_php_ast *function = node->children[node->count - 2],
                   *list = node->children[node->count - 1];
  const pw_php_ast *first = list && list->count ? list->children[0]->children[0] : NULL;
  if (first && first->kind == PW_PHP_AST_STRING &&
      (function->kind == PW_PHP_AST_NAME || function->kind == PW_PHP_AST_STRING))
    pw_map_at(spelled, key_of(function->text, first->text));
}

void pw_php_list_spelled(const pw_php_program *program, pw_map *spelled) {
  pw_map_at(spelled, 1);
  for (uint32_t i = 0; i < pw_php_program_own_count(program); i++) {
    const pw_php_file *file = pw_php_program_file(program, i);
    if (!file->error) find_calls(file->tree.root, spelled);
  }
}

bool pw_php_is_spelled(const pw_map *spelled, pw_php_text function, pw_php_text name) {
  return function.size && pw_map_find(spelled, key_of(function, name));
}
