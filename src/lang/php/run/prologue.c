#include "lang/php/run/prologue.h"

#include <string.h>
#include <strings.h>

/* Hashes an expression that means the same in any file of a folder. False if it is not one. */
static bool hash_portable(const pw_php_ast *node, const pw_php_tree *tree, bool is_in_dirname,
                          uint64_t *hash) {
  if (!node) return true;
  bool is_dirname = node->kind == PW_PHP_AST_CALL && node->children[0]->kind == PW_PHP_AST_NAME &&
                    !strcasecmp(node->children[0]->text.bytes, "dirname");
  switch (node->kind) {
  case PW_PHP_AST_STRING:
    if (node->literal != PW_PHP_NO_LITERAL && tree->literals.items[node->literal].is_candidate)
      return false;
    break;
  case PW_PHP_AST_MAGIC:
    if (node->op != PW_PHP_MAGIC_DIR && !is_in_dirname) return false;
    break;
  case PW_PHP_AST_INTEGER:
  case PW_PHP_AST_BOOLEAN: *hash = pw_hash_mix(*hash, (uint64_t)node->integer); break;
  case PW_PHP_AST_LIST:
  case PW_PHP_AST_ARGUMENT: is_dirname = is_in_dirname; break;
  case PW_PHP_AST_NAME:
  case PW_PHP_AST_CONSTANT:
  case PW_PHP_AST_CALL:
  case PW_PHP_AST_BINARY:
  case PW_PHP_AST_VARIABLE:
  case PW_PHP_AST_ASSIGN:
  case PW_PHP_AST_INCLUDE: break;
  default: return false;
  }
  *hash = pw_hash_mix(*hash, node->kind << 8 | node->op);
  if (node->text.bytes)
    *hash = pw_hash_mix(*hash, pw_hash_bytes(node->text.bytes, node->text.size));
  for (uint32_t i = 0; i < node->count; i++)
    if (!hash_portable(node->children[i], tree, is_dirname, hash)) return false;
  return true;
}

uint32_t pw_php_prologue_length(const pw_php_file *entry, uint64_t *key) {
  const pw_php_ast *root = entry->tree.root;
  *key = pw_hash_bytes(entry->path, (size_t)(strrchr(entry->path, '/') - entry->path));
  for (uint32_t i = 0; !entry->error && i < root->count; i++) {
    if (!hash_portable(root->children[i], &entry->tree, false, key)) break;
    if (root->children[i]->kind == PW_PHP_AST_INCLUDE) return i + 1;
  }
  return 0;
}

uint64_t pw_php_prologue_key(const pw_php_file *entry) {
  uint64_t key;
  return pw_php_prologue_length(entry, &key) ? key | 1 : 0;
}
