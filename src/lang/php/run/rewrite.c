/* Loops that replace every entry of an array, as applications do to clean a whole request.
 *
 * A store under an unknown key only adds to what an array may hold. After such a loop, what it held
 * before is gone. */
#include "lang/php/run/entries.h"
#include "lang/php/run/evaluate.h"

static bool is_variable(const pw_ast *node, const pw_ast *variable) {
  return node && node->kind == PW_AST_VARIABLE && !strcmp(node->text.bytes, variable->text.bytes);
}

/* Whether a round may end early, or use `key` as anything but an index. */
static bool may_stray(const pw_ast *node, const pw_ast *key) {
  if (!node) return false;
  if (node->kind == PW_AST_BREAK || node->kind == PW_AST_GOTO ||
      (key && (node->kind == PW_AST_CONTINUE || is_variable(node, key))))
    return true;
  for (uint32_t i = 0; i < node->count; i++) {
    bool is_index =
        key && node->kind == PW_AST_INDEX && i == 1 && is_variable(node->children[i], key);
    if (!is_index && may_stray(node->children[i], key)) return true;
  }
  return false;
}

static bool always_stores(const pw_ast *node, const pw_ast *array, const pw_ast *key) {
  if (node->kind == PW_AST_ASSIGN) {
    const pw_ast *target = node->children[0];
    return target->kind == PW_AST_INDEX && is_variable(target->children[0], array) &&
           is_variable(target->children[1], key);
  }
  for (uint32_t i = 0; node->kind == PW_AST_LIST && i < node->count; i++)
    if (node->children[i] && always_stores(node->children[i], array, key)) return true;
  if (node->kind != PW_AST_IF || node->children[node->count - 1]->children[0]) return false;
  for (uint32_t i = 0; i < node->count; i++)
    if (!always_stores(node->children[i]->children[1], array, key)) return false;
  return true;
}

static pw_value forget_original(pw_php *php, pw_value value, void *context) {
  (void)context;
  if (value->kind == PW_PAGE_UNKNOWN && value->unknown.step != PW_STEP_ANY_OF)
    return pw_php_choice(php, pw_php_has_type(php, value, PW_TYPE_ARRAY), pw_php_empty_array,
                         value);
  const pw_php_entries *old = value->kind == PW_PAGE_ARRAY ? value->pointer : NULL;
  if (!old || !old->base) return value;
  pw_page_node *copy = pw_php_copy_array(php, value, old->count);
  ((pw_php_entries *)copy->pointer)->base = NULL;
  pw_php_update_rest(php, copy);
  return pw_php_finish_array(copy);
}

void pw_php_finish_rewrite(pw_php *php, const pw_ast *loop, bool has_replaced_all) {
  const pw_ast *array = loop->children[0], *key = loop->children[2], *body = loop->children[3];
  if (array->kind != PW_AST_VARIABLE || !pw_php_alive(php)) return;
  if (has_replaced_all ? may_stray(body, NULL)
                       : !key || key->kind != PW_AST_VARIABLE || !always_stores(body, array, key) ||
                             may_stray(body, key))
    return;
  pw_value value = pw_php_value_of(php, array);
  if (value->flags & PW_PAGE_TAINTED)
    pw_php_assign(php, array, pw_php_map_choice(php, value, forget_original, NULL));
}
