#include "lang/php/eval/expression/assignment.h"

#include "base/tunables.h"
#include "lang/php/domain/arithmetic.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/compare.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/widen.h"
#include "lang/php/eval/call/operator.h"
#include "lang/php/eval/check/error.h"
#include "lang/php/eval/check/operand.h"
#include "lang/php/eval/eval.h"
#include "lang/php/eval/expression/call.h"
#include "lang/php/eval/expression/lazy.h"
#include "lang/php/eval/expression/lvalue.h"
#include "lang/php/eval/expression/property.h"
#include "lang/php/eval/expression/read.h"
#include "lang/php/state/join.h"
#include "lang/php/state/reference.h"
#include "lang/php/syntax/ast.h"
#include "lang/php/value/rope.h"

static void destructure(pw_php *php, const pw_php_ast *pattern, pw_php_value value) {
  value = pw_php_materialize(php, value);
  for (uint32_t i = 0; i < pattern->count; i++) {
    const pw_php_ast *item = pattern->children[i];
    if (!item) continue;
    pw_php_value key =
        item->children[1] ? pw_php_value_of(php, item->children[1]) : pw_php_int(php, i);
    pw_php_value part =
        value->types == PW_TYPE_STRING ? pw_php_null : pw_php_read_index(php, value, key, false);
    if (value->types & PW_TYPE_ARRAY && !(item->flags & PW_PHP_AST_BY_REFERENCE))
      pw_php_check_entry(php, value, key, part);
    (item->flags & PW_PHP_AST_BY_REFERENCE ? pw_php_bind : pw_php_assign)(
        php, item->children[0], pw_php_defined(php, part));
  }
}

void pw_php_assign(pw_php *php, const pw_php_ast *target, pw_php_value value) {
  if (!pw_php_alive(php)) return;
  if (target->kind == PW_PHP_AST_ARRAY) {
    destructure(php, target, value);
    return;
  }
  pw_php_lvalue lvalue;
  pw_php_find_lvalue(php, target, &lvalue);
  pw_php_change_lvalue(php, &lvalue, PW_PHP_CHANGE_ASSIGN, pw_php_materialize(php, value));
}

void pw_php_bind(pw_php *php, const pw_php_ast *target, pw_php_value alias) {
  pw_php_lvalue lvalue;
  pw_php_find_lvalue(php, target, &lvalue);
  pw_php_change_lvalue(php, &lvalue, PW_PHP_CHANGE_BIND, alias);
}

pw_php_value pw_php_reference(pw_php *php, const pw_php_ast *node) {
  if (!pw_php_alive(php)) return pw_php_null;
  bool is_call = node->kind >= PW_PHP_AST_CALL && node->kind <= PW_PHP_AST_STATIC_CALL;
  if (is_call) return pw_php_evaluate_call(php, node);
  if (!pw_php_is_lvalue(node) || pw_php_is_named(node, "this")) return pw_php_value_of(php, node);
  pw_php_lvalue lvalue;
  pw_php_find_lvalue(php, node, &lvalue);
  return pw_php_change_lvalue(php, &lvalue, PW_PHP_CHANGE_SHARE, NULL);
}

static bool has_effects(const pw_php_ast *node) {
  for (uint32_t i = 0; node && i < node->count; i++)
    if (has_effects(node->children[i])) return true;
  return node && ((node->kind >= PW_PHP_AST_CALL && node->kind <= PW_PHP_AST_NEW) ||
                  node->kind == PW_PHP_AST_STEP || node->kind == PW_PHP_AST_ASSIGN);
}

static pw_php_value read_quietly(pw_php *php, const pw_php_lvalue *lvalue) {
  pw_php_value key = lvalue->key_count ? lvalue->keys[0] : NULL;
  pw_php_value value = lvalue->cell ? pw_php_load(php, lvalue->cell, key)
                       : lvalue->name.value
                           ? pw_php_read_property(php, lvalue->holder, lvalue->name, true, key)
                           : pw_php_resolve(php, lvalue->holder);
  for (uint32_t i = 0; i < lvalue->key_count; i++)
    value = lvalue->keys[i] ? pw_php_read_index(php, value, lvalue->keys[i], true) : pw_php_absent;
  return pw_php_refine(php, value);
}

/* The parts of the target are evaluated once. */
static pw_php_value assign_if_null(pw_php *php, const pw_php_ast *node) {
  pw_php_lvalue lvalue;
  bool is_found = has_effects(node->children[0]);
  if (is_found) pw_php_find_lvalue(php, node->children[0], &lvalue);
  pw_php_value old =
      is_found ? read_quietly(php, &lvalue) : pw_php_fetch(php, node->children[0], true);
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter_side(php, branch, pw_php_has_type(php, old, PW_TYPE_NOTHING))) {
    pw_php_value value = pw_php_value_of(php, node->children[1]);
    if (!is_found) pw_php_find_lvalue(php, node->children[0], &lvalue);
    if (value->types == PW_TYPE_OBJECT) pw_php_note_initialization(php, node, &lvalue);
    pw_php_change_lvalue(php, &lvalue, PW_PHP_CHANGE_ASSIGN, pw_php_materialize(php, value));
    pw_php_leave_side(php, branch, value);
  }
  return pw_php_close_join(php, branch, pw_php_only(php, old, ~PW_TYPE_NOTHING));
}

static pw_php_value update(pw_php *php, const pw_php_ast *node) {
  pw_php_lvalue lvalue;
  pw_php_find_lvalue(php, node->children[0], &lvalue);
  if (node->kind == PW_PHP_AST_STEP) {
    pw_php_value old = pw_php_read_to_update(php, &lvalue, node);
    if (old->kind == PW_PAGE_ARRAY || old->kind == PW_PAGE_OBJECT)
      pw_php_raise(php, PW_PHP_TYPE_ERROR | PW_PHP_LENIENT, pw_php_always, "Cannot %screment %t",
                   node->op == PW_PHP_ADD ? "in" : "de", old);
    pw_php_value value = pw_php_change_lvalue(php, &lvalue, PW_PHP_CHANGE_ASSIGN,
                                              pw_php_increment(php, old, node->op));
    return node->flags & PW_PHP_AST_POSTFIX ? old : value;
  }
  pw_php_value operand = pw_php_value_of(php, node->children[1]),
               old = pw_php_read_to_update(php, &lvalue, node);
  if (node->op != PW_PHP_CONCAT)
    return pw_php_change_lvalue(php, &lvalue, PW_PHP_CHANGE_ASSIGN,
                                pw_php_binary(php, node->op, old, operand));
  /* A loop finds what was appended by looking for the old string at the start of the new. */
  bool is_joined = php->nesting.fixpoints && old->types == PW_TYPE_STRING &&
                   (old->flags | operand->flags) & PW_PAGE_VARIES;
  pw_php_value value = is_joined && old->size < PW_TUNED(php_longest_accumulator)
                           ? pw_php_extend(php, old, pw_php_to_string(php, operand))
                           : pw_php_concat(php, old, operand);
  return pw_php_change_lvalue(php, &lvalue, PW_PHP_CHANGE_APPEND, value);
}

bool pw_php_has_references(const pw_php_ast *pattern) {
  for (uint32_t i = 0; pattern->kind == PW_PHP_AST_ARRAY && i < pattern->count; i++) {
    const pw_php_ast *item = pattern->children[i];
    if (item && (item->flags & PW_PHP_AST_BY_REFERENCE || pw_php_has_references(item->children[0])))
      return true;
  }
  return false;
}

void pw_php_bind_items(pw_php *php, const pw_php_ast *pattern, const pw_php_lvalue *source) {
  for (uint32_t i = 0; i < pattern->count && source->key_count < PW_PHP_MAX_KEYS; i++) {
    const pw_php_ast *item = pattern->children[i];
    bool is_reference = item && item->flags & PW_PHP_AST_BY_REFERENCE;
    if (!is_reference && !(item && pw_php_has_references(item->children[0]))) continue;
    pw_php_lvalue part = *source;
    part.keys[part.key_count++] =
        item->children[1] ? pw_php_value_of(php, item->children[1]) : pw_php_int(php, i);
    if (is_reference)
      pw_php_bind(php, item->children[0],
                  pw_php_change_lvalue(php, &part, PW_PHP_CHANGE_SHARE, NULL));
    else
      pw_php_bind_items(php, item->children[0], &part);
  }
}

/* PHP reads the plain variables in a target only once it has the value, as in $a[$i] = $i++. */
static bool has_only_variables(const pw_php_ast *target) {
  for (; target->kind == PW_PHP_AST_INDEX || target->kind == PW_PHP_AST_PROPERTY;
       target = target->children[0]) {
    const pw_php_ast *key = target->children[1];
    if (key && key->kind != PW_PHP_AST_VARIABLE && key->kind > PW_PHP_AST_STRING) return false;
  }
  return target->kind == PW_PHP_AST_VARIABLE;
}

pw_php_value pw_php_evaluate_assignment(pw_php *php, const pw_php_ast *node) {
  const pw_php_ast *target = node->children[0];
  if (node->op == PW_PHP_COALESCE) return assign_if_null(php, node);
  if (node->op != PW_PHP_NONE) return update(php, node);
  if (node->flags & PW_PHP_AST_BY_REFERENCE) {
    pw_php_value alias = pw_php_reference(php, node->children[1]);
    (alias->types & PW_TYPE_ALIAS ? pw_php_bind : pw_php_assign)(php, target, alias);
    return pw_php_defined(php, pw_php_resolve(php, alias));
  }
  if (target->kind == PW_PHP_AST_ARRAY) {
    pw_php_value value = pw_php_value_of(php, node->children[1]);
    destructure(php, target, value);
    if (pw_php_is_lvalue(node->children[1]) && pw_php_has_references(target)) {
      pw_php_lvalue source;
      pw_php_find_lvalue(php, node->children[1], &source);
      pw_php_bind_items(php, target, &source);
    }
    return value;
  }
  pw_php_lvalue lvalue;
  bool is_late = has_only_variables(target);
  if (!is_late) pw_php_find_lvalue(php, target, &lvalue);
  pw_php_value value = pw_php_materialize(php, pw_php_value_of(php, node->children[1]));
  if (is_late) pw_php_find_lvalue(php, target, &lvalue);
  if (value->flags & PW_PAGE_OBJECTS && pw_php_is_lvalue(node->children[1]))
    pw_php_note_copy(php, value);
  if (value->types == PW_TYPE_OBJECT) pw_php_note_initialization(php, node, &lvalue);
  return pw_php_change_lvalue(php, &lvalue, PW_PHP_CHANGE_ASSIGN, value);
}
