#include "lang/php/eval/expression/lvalue.h"

#include "base/tunables.h"
#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/convert.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/string.h"
#include "lang/php/eval/call/method.h"
#include "lang/php/eval/call/operator.h"
#include "lang/php/eval/class/link.h"
#include "lang/php/eval/eval.h"
#include "lang/php/eval/expression/property.h"
#include "lang/php/eval/expression/read.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/precision/precision.h"
#include "lang/php/state/join.h"
#include "lang/php/state/output.h"
#include "lang/php/state/variable.h"
#include "lang/php/syntax/ast.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/unknown.h"

static pw_php_value alias_of_named(pw_php *php, pw_php_value name, void *is_global) {
  pw_php_text text = pw_php_bytes(php, name);
  if (!text.bytes) {
    pw_php_cell *unnamed = pw_php_unnamed(php, is_global);
    pw_php_weaken(php, unnamed);
    return pw_php_alias_of(php, unnamed);
  }
  const pw_php_symbol *symbol = pw_php_intern(php, text.bytes, text.size);
  return pw_php_alias_of(php, is_global ? pw_php_global(php, symbol)
                                        : pw_php_variable_named(php, symbol));
}

static void hold(pw_php_lvalue *lvalue, pw_php_value aliases) {
  if (aliases->kind == PW_PAGE_ALIAS)
    lvalue->cell = aliases->pointer;
  else
    lvalue->holder = aliases;
}

void pw_php_find_lvalue(pw_php *php, const pw_php_ast *node, pw_php_lvalue *lvalue) {
  lvalue->cell = NULL, lvalue->holder = NULL, lvalue->name.value = NULL, lvalue->key_count = 0;
  const pw_php_ast *first = node->count ? node->children[0] : NULL;
  if (node->kind == PW_PHP_AST_VARIABLE && !pw_php_is_named(node, "this")) {
    lvalue->cell = pw_php_variable_cell(php, node);
  } else if (node->kind == PW_PHP_AST_DYNAMIC_VARIABLE) {
    hold(lvalue, pw_php_map_choice(php, pw_php_value_of(php, first), alias_of_named, NULL));
  } else if (node->kind == PW_PHP_AST_INDEX && node->children[1] &&
             pw_php_is_named(first, "GLOBALS")) {
    hold(lvalue,
         pw_php_map_choice(php, pw_php_value_of(php, node->children[1]), alias_of_named, php));
  } else if (node->kind == PW_PHP_AST_INDEX) {
    pw_php_find_lvalue(php, first, lvalue);
    pw_php_value key = node->children[1] ? pw_php_value_of(php, node->children[1]) : NULL;
    if (lvalue->key_count < PW_PHP_MAX_KEYS)
      lvalue->keys[lvalue->key_count++] = key;
    else
      pw_php_give_up(php, "an assignment under too many keys");
  } else if (node->kind == PW_PHP_AST_PROPERTY) {
    lvalue->holder = pw_php_fetch(php, first, false);
    lvalue->name = pw_php_evaluate_name(php, node->children[1], false);
  } else if (node->kind == PW_PHP_AST_STATIC_PROPERTY) {
    hold(lvalue, pw_php_static_property(php, node));
  } else {
    lvalue->holder = pw_php_value_of(php, node);
  }
}

pw_php_value pw_php_read_lvalue(pw_php *php, const pw_php_lvalue *lvalue) {
  pw_php_value key = lvalue->key_count ? lvalue->keys[0] : NULL;
  pw_php_value value = lvalue->cell ? pw_php_load(php, lvalue->cell, key)
                       : lvalue->name.value
                           ? pw_php_read_property(php, lvalue->holder, lvalue->name, false, key)
                           : pw_php_resolve(php, lvalue->holder);
  for (uint32_t i = 0; i < lvalue->key_count; i++)
    value = lvalue->keys[i] ? pw_php_read_index(php, value, lvalue->keys[i], false) : pw_php_absent;
  return pw_php_refine(php, pw_php_defined(php, value));
}

static pw_php_value array_in(pw_php_value value, pw_php_value otherwise) {
  if (value->kind != PW_PAGE_CHOICE || value->types & (PW_TYPE_ALIAS) ||
      !(value->types & PW_TYPE_ARRAY))
    return value->kind == PW_PAGE_ARRAY ? value : otherwise;
  return array_in(value->choice.then, array_in(value->choice.otherwise, otherwise));
}

void pw_php_change_cell(pw_php *php, pw_php_cell *cell, pw_php_change *change, uint32_t at,
                        pw_php_condition when) {
  if (when == pw_php_never || php->nesting.cell_changes > PW_TUNED(php_written_aliases)) return;
  bool is_whole = at == change->key_count;
  if (is_whole && change->kind == PW_PHP_CHANGE_SHARE && cell->kind == PW_PHP_CELL_WEAK) {
    change->value = pw_php_one_of(php, change->value, pw_php_alias_of(php, cell));
    return;
  }
  pw_php_value old = cell->kind == PW_PHP_CELL_WEAK ? cell->value : pw_php_get(php, cell);
  /* The other things that a weak cell may hold stay among them, and the array gets the entry. */
  if (cell->kind == PW_PHP_CELL_WEAK && !is_whole &&
      pw_php_may_approximate(php, PW_PHP_WEAK_ARRAY_WRITES))
    old = array_in(old, old);
  cell->is_appended |= is_whole && change->kind == PW_PHP_CHANGE_APPEND;
  php->nesting.cell_changes++;
  pw_php_value value = pw_php_changed(php, old, change, at, when);
  php->nesting.cell_changes--;
  if (value != old) pw_php_set(php, cell, pw_php_choice(php, when, value, old));
}

static pw_php_value change_byte(pw_php *php, pw_php_value string, pw_php_value key,
                                pw_php_value value) {
  value = pw_php_to_string(php, value);
  if (!pw_php_is_text(string) || !pw_php_is_text(value) || !value->size || !key ||
      key->kind != PW_PAGE_INTEGER || (uint64_t)key->integer >= string->size)
    return pw_php_any_of(php, pw_php_concat(php, string, value), PW_TYPE_STRING);
  size_t at = (size_t)key->integer;
  pw_php_value start =
      pw_php_concat(php, pw_php_slice(php, string, 0, at), pw_php_slice(php, value, 0, 1));
  return pw_php_concat(php, start, pw_php_slice(php, string, at + 1, string->size - at - 1));
}

static void change_offset(pw_php *php, pw_php_value object, pw_php_change *change, uint32_t at,
                          pw_php_condition when) {
  pw_php_value values[] = {change->keys[at] ? change->keys[at] : pw_php_null, change->value};
  if (!pw_php_derives(php, pw_php_object_of(object)->class, "arrayaccess")) return;
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter_side(php, branch, when)) {
    if (at + 1 < change->key_count || change->kind == PW_PHP_CHANGE_SHARE)
      values[1] = pw_php_changed(php, pw_php_send(php, object, "offsetget", values, 1), change,
                                 at + 1, pw_php_always);
    bool is_unset = values[1] == pw_php_absent;
    pw_php_send(php, object, is_unset ? "offsetunset" : "offsetset", values, is_unset ? 1 : 2);
    pw_php_leave_side(php, branch, NULL);
  }
  pw_php_close_join(php, branch, NULL);
}

static pw_php_value mark_leaf(pw_php *php, pw_php_value leaf, void *test) {
  return leaf->newest ? pw_php_tested(php, leaf, test) : leaf;
}

/* A value that a loop puts in an array, marked with the tests that its iteration has passed. */
static pw_php_value collected(pw_php *php, pw_php_value value) {
  bool is_short = value->kind == PW_PAGE_CONCAT && value->concat.depth < PW_TUNED(php_marked_depth);
  if (!(value->flags & PW_PAGE_TAINTED) || !value->newest ||
      (value->kind != PW_PAGE_UNKNOWN && !is_short))
    return value;
  pw_php_condition test = pw_php_iteration_guard(php);
  if (test == pw_php_always) return value;
  return is_short ? pw_php_map_string(php, value, mark_leaf, (void *)test)
                  : pw_php_tested(php, value, test);
}

static pw_php_value change_entry(pw_php *php, pw_php_value array, pw_php_change *change,
                                 uint32_t at, pw_php_condition when) {
  pw_php_value key = change->keys[at];
  bool is_last = at + 1 == change->key_count, is_unset = change->value == pw_php_absent;
  if (is_last && is_unset) return key ? pw_php_array_remove(php, array, key) : array;
  /* Under an unknown key, only what was stored so before is carried on: the entries stay as they
   * are. */
  if (key) key = pw_php_manageable_key(php, key, !is_last);
  pw_php_value old = pw_php_absent;
  if (key && key->flags & PW_PHP_SYMBOLIC) {
    if (!is_last || change->kind == PW_PHP_CHANGE_SHARE)
      old = pw_php_one_of(php, pw_php_array_rest(array), old);
  } else if (key &&
             (!is_last || change->kind == PW_PHP_CHANGE_SHARE || array->flags & PW_PAGE_OBJECTS)) {
    old = pw_php_array_peek(php, array, key);
  }
  pw_php_value value = pw_php_changed(php, old, change, at + 1, when);
  if (value == old) return array;
  if (is_last && (!key || key->flags & PW_PHP_SYMBOLIC)) value = collected(php, value);
  return pw_php_array_add(php, array, pw_php_always, key, value);
}

static pw_php_value change_whole(pw_php *php, pw_php_value old, pw_php_change *change,
                                 pw_php_condition when) {
  if (change->kind != PW_PHP_CHANGE_SHARE) return change->value;
  pw_php_value alias = old;
  if (old->kind != PW_PAGE_ALIAS)
    alias = pw_php_handle(php, PW_PAGE_ALIAS,
                          pw_php_new_cell(php, pw_php_defined(php, old), php->world->clock.epoch));
  change->value = change->value ? pw_php_choice(php, when, alias, change->value) : alias;
  return alias;
}

pw_php_value pw_php_changed(pw_php *php, pw_php_value old, pw_php_change *change, uint32_t at,
                            pw_php_condition when) {
  bool is_whole = at == change->key_count;
  if (is_whole && (change->kind == PW_PHP_CHANGE_BIND || !(old->types & PW_TYPE_ALIAS)))
    return change_whole(php, old, change, when);
  old = pw_php_refine(php, old);
  if (!is_whole) old = pw_php_simplify(php, old);
  pw_php_spend(php, 1);
  if (old->kind == PW_PAGE_CHOICE && old->types != PW_TYPE_STRING) {
    pw_php_condition test = old->choice.condition;
    bool is_indirect = old->flags & PW_PAGE_OBJECTS || change->kind == PW_PHP_CHANGE_SHARE;
    pw_php_value then = pw_php_changed(php, old->choice.then, change, at,
                                       is_indirect ? pw_php_conjoin(php, when, test) : when);
    pw_php_value otherwise =
        pw_php_changed(php, old->choice.otherwise, change, at,
                       is_indirect ? pw_php_conjoin(php, when, pw_php_negate(php, test)) : when);
    return then == old->choice.then && otherwise == old->choice.otherwise
               ? old
               : pw_php_choice(php, test, then, otherwise);
  }
  if (old->kind == PW_PAGE_ALIAS && !(is_whole && change->kind == PW_PHP_CHANGE_SHARE)) {
    pw_php_change_cell(php, old->pointer, change, at, when);
    return old;
  }
  if (is_whole) return change_whole(php, old, change, when);
  if (old->kind == PW_PAGE_OBJECT) {
    change_offset(php, old, change, at, when);
    return old;
  }
  if (old->kind == PW_PAGE_ARRAY) return change_entry(php, old, change, at, when);
  if (old->kind == PW_PAGE_UNKNOWN && old->types & (PW_TYPE_ARRAY | PW_TYPE_OBJECT))
    return change_entry(php, pw_php_to_array(php, old), change, at, when);
  if (change->value == pw_php_absent) return old;
  if (old->types & PW_PHP_FALSY || (pw_php_is_text(old) && !old->size))
    return change_entry(php, pw_php_empty_array, change, at, when);
  bool is_byte = old->types == PW_TYPE_STRING && change->kind == PW_PHP_CHANGE_ASSIGN &&
                 at + 1 == change->key_count;
  return is_byte ? change_byte(php, old, change->keys[at], change->value) : old;
}

pw_php_value pw_php_change_lvalue(pw_php *php, const pw_php_lvalue *lvalue, pw_php_change_kind kind,
                                  pw_php_value value) {
  if (!pw_php_alive(php)) return pw_php_null;
  pw_php_change change = {kind, value, lvalue->keys, lvalue->key_count};
  if (lvalue->cell)
    pw_php_change_cell(php, lvalue->cell, &change, 0, pw_php_always);
  else if (lvalue->name.value)
    pw_php_change_property(php, lvalue->holder, lvalue->name, &change);
  else if (lvalue->key_count || kind <= PW_PHP_CHANGE_APPEND)
    pw_php_changed(php, lvalue->holder, &change, 0, pw_php_always);
  return change.value ? change.value : pw_php_read_lvalue(php, lvalue);
}

void pw_php_assign_cell(pw_php *php, pw_php_cell *cell, pw_php_value value) {
  pw_php_change_lvalue(php, &(pw_php_lvalue){.cell = cell}, PW_PHP_CHANGE_ASSIGN, value);
}
