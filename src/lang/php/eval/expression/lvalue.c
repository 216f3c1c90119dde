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
#include "lang/php/eval/check/error.h"
#include "lang/php/eval/check/member.h"
#include "lang/php/eval/check/operand.h"
#include "lang/php/eval/class/link.h"
#include "lang/php/eval/eval.h"
#include "lang/php/eval/expression/assignment.h"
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
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"

#include <string.h>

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
  lvalue->property = NULL;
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
    lvalue->holder = pw_php_fetch(php, first, first->kind == PW_PHP_AST_VARIABLE);
    lvalue->name = pw_php_evaluate_name(php, node->children[1], false);
  } else if (node->kind == PW_PHP_AST_STATIC_PROPERTY) {
    hold(lvalue, pw_php_static_property(php, node, false, &lvalue->property));
  } else if (node->kind >= PW_PHP_AST_CALL && node->kind <= PW_PHP_AST_STATIC_CALL) {
    lvalue->holder = pw_php_reference(php, node);
  } else {
    lvalue->holder = pw_php_value_of(php, node);
  }
}

pw_php_value pw_php_read_to_update(pw_php *php, const pw_php_lvalue *lvalue,
                                   const pw_php_ast *update) {
  pw_php_value key = lvalue->key_count ? lvalue->keys[0] : NULL;
  pw_php_value value = lvalue->cell ? pw_php_load(php, lvalue->cell, key)
                       : lvalue->name.value
                           ? pw_php_read_property(php, lvalue->holder, lvalue->name, false, key)
                           : pw_php_resolve(php, lvalue->holder);
  const pw_php_ast *node = update ? update->children[0] : NULL;
  while (node && node->kind == PW_PHP_AST_INDEX) node = node->children[0];
  if (node && node->kind == PW_PHP_AST_VARIABLE && value->types & PW_TYPE_ABSENT)
    pw_php_check_variable(php, node, value);
  if (node && lvalue->property) pw_php_check_initialized(php, lvalue->property, value);
  for (uint32_t i = 0; i < lvalue->key_count; i++) {
    if (node && pw_php_is(value, PW_TYPE_TRUE | PW_TYPE_NUMBER))
      pw_php_check_index(php, value, lvalue->keys[i], PW_PHP_WRITES);
    pw_php_value base = pw_php_is(value, PW_PHP_FALSY) ? pw_php_empty_array : value;
    value = lvalue->keys[i] ? pw_php_read_index(php, base, lvalue->keys[i], false) : pw_php_absent;
    if (node && lvalue->keys[i] && base->kind == PW_PAGE_ARRAY &&
        !(lvalue->keys[i]->types & (PW_TYPE_ARRAY | PW_TYPE_OBJECT) &&
          !(lvalue->keys[i]->flags & PW_PAGE_VARIES)))
      pw_php_check_entry(php, base, lvalue->keys[i], value);
    if (node && pw_php_is_text(base) && base->size && lvalue->keys[i] &&
        pw_php_is(lvalue->keys[i], PW_TYPE_NULL | PW_TYPE_BOOL | PW_TYPE_NUMBER) &&
        i + 1 == lvalue->key_count) {
      pw_php_check_index(php, base, lvalue->keys[i], PW_PHP_WRITES);
      pw_php_raise(php, PW_PHP_ERROR, pw_php_always,
                   update->kind == PW_PHP_AST_STEP
                       ? "Cannot increment/decrement string offsets"
                       : "Cannot use assign-op operators with string offsets");
    }
  }
  return pw_php_refine(php, pw_php_defined(php, value));
}

pw_php_value pw_php_read_lvalue(pw_php *php, const pw_php_lvalue *lvalue) {
  const pw_php_frame *muted = php->stack.muted;
  php->stack.muted = php->frame;
  pw_php_value value = pw_php_read_to_update(php, lvalue, NULL);
  php->stack.muted = muted;
  return value;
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
  const pw_php_member *typed = cell->is_reference ? pw_php_reference_type(php, cell) : NULL;
  if (typed && is_whole && change->kind <= PW_PHP_CHANGE_APPEND)
    change->value = pw_php_typed_referent(php, typed, change->value);
  pw_php_value old = cell->kind == PW_PHP_CELL_WEAK ? cell->value : pw_php_get(php, cell);
  /* The other things that a weak cell may hold stay among them, and the array gets the entry. */
  if (cell->kind == PW_PHP_CELL_WEAK && !is_whole &&
      pw_php_may_approximate(php, PW_PHP_WEAK_ARRAY_WRITES))
    old = array_in(old, old);
  cell->is_appended |= is_whole && change->kind == PW_PHP_CHANGE_APPEND;
  cell->is_library = php->frame->unit->is_library;

  php->nesting.cell_changes++;
  change->home = (pw_php_home){cell, is_whole ? NULL : change->keys + at, change->key_count - at};
  pw_php_value value = pw_php_changed(php, old, change, at, when);
  php->nesting.cell_changes--;
  bool binds = is_whole && change->kind >= PW_PHP_CHANGE_BIND && cell->kind != PW_PHP_CELL_WEAK;
  if (binds && (value != old || change->kind == PW_PHP_CHANGE_BIND)) value = pw_php_counted(value);
  if (value != old) pw_php_set(php, cell, pw_php_choice(php, when, value, old));
  if (binds && change->kind == PW_PHP_CHANGE_BIND && when == pw_php_always &&
      old->types & PW_TYPE_ALIAS)
    pw_php_let_go(php, old, NULL);
}

static pw_php_value change_byte(pw_php *php, pw_php_value string, pw_php_value key,
                                pw_php_change *change) {
  pw_php_value value = pw_php_to_string(php, change->value);
  bool is_known = pw_php_is_text(string) && pw_php_is_text(value) && key && pw_php_is_constant(key);
  int64_t at = is_known ? pw_php_to_int(php, key)->integer : 0, size = string->size;
  if (is_known && at < -size) {
    pw_php_raise(php, PW_PHP_WARNING, pw_php_always, "Illegal string offset %v",
                 pw_php_int(php, at));
    change->value = pw_php_null;
    return string;
  }
  if (is_known && !value->size)
    pw_php_raise(php, PW_PHP_ERROR | PW_PHP_LENIENT, pw_php_always,
                 "Cannot assign an empty string to a string offset");
  if (!is_known || !value->size || at >= PW_PHP_MAX_STRING)
    return pw_php_any_of(php, pw_php_concat(php, string, value), PW_TYPE_STRING);
  if (value->size > 1)
    pw_php_raise(php, PW_PHP_WARNING, pw_php_always,
                 "Only the first byte will be assigned to the string offset");
  if (at < 0) at += size;
  size_t gap = (size_t)PW_MAX(at - size, 0);
  pw_php_value padding = pw_php_string(php, memset(pw_php_new_bytes(php, gap), ' ', gap), gap);
  pw_php_value start = pw_php_concat(php, pw_php_slice(php, string, 0, at - gap), padding);
  start = pw_php_concat(php, start, change->value = pw_php_slice(php, value, 0, 1));
  return at >= size ? start
                    : pw_php_concat(php, start, pw_php_slice(php, string, at + 1, size - at - 1));
}

/* A part of what offsetGet gives is changed, which lasts only if that is an object or a reference.
 */
static pw_php_value change_part_of_offset(pw_php *php, pw_php_value object, pw_php_value key,
                                          pw_php_change *change, uint32_t at) {
  pw_php_name name = {pw_php_c_string(php, "offsetget"), pw_php_symbol_of(php, "offsetget")};
  pw_php_value got =
      pw_php_call_method(php, object, name, &(pw_php_arguments){.values = &key, .count = 1});
  if (!(got->types & (PW_TYPE_OBJECT | PW_TYPE_ALIAS)) &&
      !pw_php_has_builtin_method(php, object, "offsetget"))
    pw_php_raise(php, PW_PHP_NOTICE, pw_php_always,
                 "Indirect modification of overloaded element of %t has no effect", object);
  return pw_php_changed(php, got, change, at + 1, pw_php_always);
}

static void change_offset(pw_php *php, pw_php_value object, pw_php_change *change, uint32_t at,
                          pw_php_condition when) {
  pw_php_value values[] = {change->keys[at] ? change->keys[at] : pw_php_null, change->value};
  if (!pw_php_derives(php, pw_php_object_of(object)->class, "arrayaccess")) return;
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter_side(php, branch, when)) {
    bool is_nested = at + 1 < change->key_count || change->kind == PW_PHP_CHANGE_SHARE;
    if (is_nested) values[1] = change_part_of_offset(php, object, values[0], change, at);
    bool is_unset = values[1] == pw_php_absent;
    /* The prelude's containers give copies, where PHP's own give references. */
    if (!is_nested || pw_php_has_builtin_method(php, object, "offsetget"))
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
  pw_php_separate(php, array);
  bool is_last = at + 1 == change->key_count, is_unset = change->value == pw_php_absent;
  /* The order of the entries, and the next key, are then followed only in part. */
  if (key && (key->flags & PW_PHP_SYMBOLIC ||
              (is_unset && (array->flags & PW_PAGE_VARIES || !pw_php_has_one_path(php)))))
    pw_php_doubt(php, is_unset ? "an entry that is unset" : "a write under an unknown key");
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
    old = pw_php_unless_ended(php, pw_php_array_peek(php, array, key));
  }
  pw_php_value value = pw_php_changed(php, old, change, at + 1, when);
  if (value == old) return array;
  if (!key && pw_php_entries_of(array)->next_key == INT64_MAX)
    pw_php_raise(php, PW_PHP_ERROR | PW_PHP_LENIENT, pw_php_always,
                 "Cannot add element to the array as the next element is already occupied");
  if (is_last && (!key || key->flags & PW_PHP_SYMBOLIC)) value = collected(php, value);
  return pw_php_array_add(php, array, pw_php_always, key, value);
}

/* In PHP 8.2, an array that began as [] never appends under a negative key. */
static pw_php_value counting_from_zero(pw_php_value fresh) {
  if (fresh == pw_php_empty_array) return fresh;
  pw_php_entries *entries = fresh->pointer;
  entries->next_key = PW_MAX(entries->next_key, 0);
  entries->has_next_key = true;
  return fresh;
}

static pw_php_value change_whole(pw_php *php, pw_php_value old, pw_php_change *change,
                                 pw_php_condition when) {
  if (change->kind != PW_PHP_CHANGE_SHARE) return change->value;
  pw_php_value alias = old;
  if (old->kind != PW_PAGE_ALIAS)
    alias = pw_php_new_reference(php, pw_php_defined(php, old), change->home);
  pw_php_value shared = pw_php_hold(php, alias);
  change->value = change->value ? pw_php_choice(php, when, shared, change->value) : shared;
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
    change->is_merged = true;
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
  if (!change->is_merged && when == pw_php_always)
    pw_php_check_index(php, old, change->keys[at],
                       change->value == pw_php_absent ? PW_PHP_UNSETS : PW_PHP_WRITES);
  if (old->kind == PW_PAGE_OBJECT) {
    change_offset(php, old, change, at, when);
    return old;
  }
  if (old == pw_php_empty_array)
    return counting_from_zero(change_entry(php, old, change, at, when));
  if (old->kind == PW_PAGE_ARRAY) return change_entry(php, old, change, at, when);
  if (old->kind == PW_PAGE_UNKNOWN && old->types & (PW_TYPE_ARRAY | PW_TYPE_OBJECT)) {
    if (old->types & PW_TYPE_STRING && change->keys[at] && !pw_php_is_text(change->keys[at]))
      pw_php_doubt(php, "a write to what may be a string");
    return change_entry(php, pw_php_to_array(php, old), change, at, when);
  }
  if (change->value == pw_php_absent) return old;
  /* Before PHP 7.1 an empty string became an array, which old code does with any other key. */
  bool is_offset = change->keys[at] && change->keys[at]->kind == PW_PAGE_INTEGER &&
                   at + 1 == change->key_count && !php->world->counts.forks;
  if (old->types & PW_PHP_FALSY || (pw_php_is_text(old) && !old->size && !is_offset))
    return change_entry(php, pw_php_empty_array, change, at, when);
  bool is_byte = old->types == PW_TYPE_STRING && change->kind == PW_PHP_CHANGE_ASSIGN &&
                 at + 1 == change->key_count;
  if (old->types == PW_TYPE_STRING && at + 1 < change->key_count && !change->is_merged)
    pw_php_raise(php, PW_PHP_ERROR, when, "Cannot use string offset as an array");
  if (old->types == PW_TYPE_STRING && change->kind >= PW_PHP_CHANGE_BIND && !change->is_merged)
    pw_php_raise(php, PW_PHP_ERROR, when, "Cannot create references to/from string offsets");
  return is_byte ? change_byte(php, old, change->keys[at], change) : old;
}

pw_php_value pw_php_change_lvalue(pw_php *php, const pw_php_lvalue *lvalue, pw_php_change_kind kind,
                                  pw_php_value value) {
  if (!pw_php_alive(php)) return pw_php_null;
  if (lvalue->property && !lvalue->key_count && value == pw_php_absent)
    pw_php_raise(php, PW_PHP_ERROR, pw_php_always, "Attempt to unset static property %v::$%s",
                 lvalue->property->owner->name, lvalue->property->name->name);
  if (lvalue->property && !lvalue->key_count && kind <= PW_PHP_CHANGE_APPEND)
    value = pw_php_typed_value(php, lvalue->property, value);
  pw_php_change change = {kind, value, lvalue->keys, .key_count = lvalue->key_count};
  if (lvalue->cell)
    pw_php_change_cell(php, lvalue->cell, &change, 0, pw_php_always);
  else if (lvalue->name.value)
    pw_php_change_property(php, lvalue->holder, lvalue->name, &change);
  else if (lvalue->key_count || kind <= PW_PHP_CHANGE_APPEND)
    pw_php_changed(php, lvalue->holder, &change, 0, pw_php_always);
  if (lvalue->property && lvalue->cell && !lvalue->key_count && kind >= PW_PHP_CHANGE_BIND)
    pw_php_type_reference(lvalue->cell->value, lvalue->property);
  return change.value ? change.value : pw_php_read_lvalue(php, lvalue);
}

void pw_php_assign_cell(pw_php *php, pw_php_cell *cell, pw_php_value value) {
  pw_php_change_lvalue(php, &(pw_php_lvalue){.cell = cell}, PW_PHP_CHANGE_ASSIGN, value);
}
