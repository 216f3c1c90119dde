#include "lang/php/eval/statement/rewrite.h"

#include "base/tunables.h"
#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/eval/eval.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/unknown.h"

#include <string.h>

static bool is_variable(const pw_php_ast *node, const pw_php_ast *variable) {
  return node && node->kind == PW_PHP_AST_VARIABLE &&
         !strcmp(node->text.bytes, variable->text.bytes);
}

/* Whether an iteration may end early, or use `key` as anything but an index. */
static bool may_stray(const pw_php_ast *node, const pw_php_ast *key) {
  if (!node) return false;
  if (node->kind == PW_PHP_AST_BREAK || node->kind == PW_PHP_AST_GOTO ||
      (key && (node->kind == PW_PHP_AST_CONTINUE || is_variable(node, key))))
    return true;
  for (uint32_t i = 0; i < node->count; i++) {
    bool is_index =
        key && node->kind == PW_PHP_AST_INDEX && i == 1 && is_variable(node->children[i], key);
    if (!is_index && may_stray(node->children[i], key)) return true;
  }
  return false;
}

static bool always_stores(const pw_php_ast *node, const pw_php_ast *array, const pw_php_ast *key) {
  if (node->kind == PW_PHP_AST_ASSIGN) {
    const pw_php_ast *target = node->children[0];
    return target->kind == PW_PHP_AST_INDEX && is_variable(target->children[0], array) &&
           is_variable(target->children[1], key);
  }
  for (uint32_t i = 0; node->kind == PW_PHP_AST_LIST && i < node->count; i++)
    if (node->children[i] && always_stores(node->children[i], array, key)) return true;
  if (node->kind != PW_PHP_AST_IF || node->children[node->count - 1]->children[0]) return false;
  for (uint32_t i = 0; i < node->count; i++)
    if (!always_stores(node->children[i]->children[1], array, key)) return false;
  return true;
}

/* Whether the array is used other than as the target of a store. */
static bool is_read(const pw_php_ast *node, const pw_php_ast *array) {
  if (!node || is_variable(node, array)) return node;
  const pw_php_ast *target =
      node->kind == PW_PHP_AST_ASSIGN && !node->op ? node->children[0] : NULL;
  bool stores =
      target && target->kind == PW_PHP_AST_INDEX && is_variable(target->children[0], array);
  for (uint32_t i = stores; i < node->count; i++)
    if (is_read(node->children[i], array)) return true;
  return false;
}

bool pw_php_is_rewrite(const pw_php_ast *loop) {
  const pw_php_ast *array = loop->children[0], *key = loop->children[2], *body = loop->children[3];
  if (!PW_TUNED(php_rewrite_loops) || array->kind != PW_PHP_AST_VARIABLE) return false;
  if (loop->flags & PW_PHP_AST_BY_REFERENCE) return !may_stray(body, NULL) && !is_read(body, array);
  return key && key->kind == PW_PHP_AST_VARIABLE && always_stores(body, array, key) &&
         !may_stray(body, key);
}

static pw_php_value placeholder(pw_php *php, unsigned types) {
  return pw_php_unknown(php, PW_SOURCE_COMPUTED, "what a loop replaces", types);
}

static pw_php_value hide_rest(pw_php *php, pw_php_value value, void *context) {
  (void)context;
  if (value->kind == PW_PAGE_UNKNOWN && value->types & PW_TYPE_ARRAY)
    return placeholder(php, value->types);
  if (value->kind != PW_PAGE_ARRAY || !pw_php_array_rest(value) || value->flags & PW_PAGE_OBJECTS)
    return value;
  pw_page_node *copy = pw_php_copy_array(php, value, ((pw_php_entries *)value->pointer)->count);
  pw_php_entries *entries = copy->pointer;
  entries->base = placeholder(php, PW_TYPE_ARRAY);
  entries->stored = entries->stored_key = NULL;
  pw_php_update_rest(php, copy);
  return pw_php_finish_array(copy);
}

void pw_php_start_rewrite(pw_php *php, const pw_php_ast *loop, pw_php_value array) {
  if (!is_read(loop->children[3], loop->children[0]))
    pw_php_assign(php, loop->children[0], pw_php_map_choice(php, array, hide_rest, NULL));
}

/* A base that was widened may hold what the loop stored, so it stays. */
static pw_php_value drop_base(pw_php *php, pw_php_value value, void *context) {
  (void)context;
  const pw_php_entries *old = value->kind == PW_PAGE_ARRAY ? value->pointer : NULL;
  if (!old || !old->base || old->base->unknown.step == PW_STEP_ANY_OF) return value;
  pw_page_node *copy = pw_php_copy_array(php, value, old->count);
  ((pw_php_entries *)copy->pointer)->base = NULL;
  pw_php_update_rest(php, copy);
  return pw_php_finish_array(copy);
}

void pw_php_finish_rewrite(pw_php *php, const pw_php_ast *loop) {
  const pw_php_ast *array = loop->children[0];
  if (pw_php_alive(php))
    pw_php_assign(php, array, pw_php_map_choice(php, pw_php_value_of(php, array), drop_base, NULL));
}
