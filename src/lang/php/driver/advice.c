#include "lang/php/driver/advice.h"

#include "lang/php/builtin/support/names.h"

#include <string.h>

static bool advise_on_call(const pw_php_ast *call, pw_text *advice) {
  const pw_php_ast *name = call->children[0], *list = call->children[1];
  if (name->kind != PW_PHP_AST_NAME || !list || !list->count) return false;
  const char *function = name->other ? name->other : name->text.bytes;
  const pw_php_ast *first = list->children[0]->children[0];
  const char *subject = first->kind == PW_PHP_AST_STRING ? first->text.bytes : "NAME";
  if (pw_php_listed("defined constant", function))
    pw_text_format(advice, "--define %s=VALUE", subject);
  else if (pw_php_listed("ini_get get_cfg_var", function))
    pw_text_format(advice, "--ini %s=VALUE", subject);
  else if (pw_php_listed("function_exists class_exists interface_exists", function))
    pw_text_format(advice, "--prepend a file that declares %s", subject);
  else if (pw_php_listed("file_exists is_file is_dir is_readable is_writ* realpath", function))
    pw_text_add(advice, "create or remove the file that it looks for");
  return advice->size;
}

/* From the first call, constant or variable in the expression, by `kind`. */
static bool advise_on(const pw_php_ast *node, pw_php_ast_kind kind, pw_text *advice) {
  if (!node || node->kind == PW_PHP_AST_EXIT) return false;
  if (node->kind == kind && kind == PW_PHP_AST_CALL && advise_on_call(node, advice)) return true;
  if (node->kind == kind && kind == PW_PHP_AST_CONSTANT) {
    pw_text_format(advice, "--define %s=VALUE", node->other ? node->other : node->text.bytes);
    return true;
  }
  if (node->kind == kind && kind == PW_PHP_AST_VARIABLE && !pw_php_is_named(node, "this")) {
    pw_text_format(advice, "--prepend a file that sets $%s", node->text.bytes);
    return true;
  }
  uint32_t count = node->kind == PW_PHP_AST_CASE ? 1 : node->count; /* a test, without its block */
  for (uint32_t i = 0; i < count; i++)
    if (advise_on(node->children[i], kind, advice)) return true;
  return false;
}

void pw_php_advise(const pw_php_ast *statement, pw_text *advice) {
  if (!advise_on(statement, PW_PHP_AST_CALL, advice) &&
      !advise_on(statement, PW_PHP_AST_CONSTANT, advice) &&
      !advise_on(statement, PW_PHP_AST_VARIABLE, advice))
    pw_text_add(advice, "--prepend a file that sets up what it needs");
}
