#include "lang/php/eval/expression/literal.h"

#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/convert.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/widen.h"
#include "lang/php/eval/check/error.h"
#include "lang/php/eval/check/operand.h"
#include "lang/php/eval/class/instance.h"
#include "lang/php/eval/eval.h"
#include "lang/php/eval/expression/lvalue.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/state/constant.h"
#include "lang/php/state/declaration.h"
#include "lang/php/state/generated.h"
#include "lang/php/state/join.h"
#include "lang/php/state/variable.h"
#include "lang/php/value/deployment.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"

#include <string.h>

pw_php_value pw_php_scalar(pw_php *php, const pw_php_ast *node) {
  pw_php_unit *unit = php->frame->unit;
  if (unit->sites[node->id]) return unit->sites[node->id];
  pw_php_value generated = unit->origins ? pw_php_generated_scalar(php, node) : NULL;
  if (generated) return generated;
  pw_page_node *value = pw_arena_new(&php->memory.arena, 1, PW_PHP_NODE_SIZE(text));
  if (node->kind == PW_PHP_AST_INTEGER) {
    pw_php_fill_int(value, node->integer);
  } else {
    bool is_token = node->literal != PW_PHP_NO_LITERAL && unit->file;
    if (is_token) unit->evidence.reached[node->literal] = true;
    if (is_token && unit->tree->literals.items[node->literal].is_candidate)
      value->flags = PW_PAGE_MARKUP;
    pw_php_fill_text(value, node->text, is_token ? unit->index : PW_PAGE_NOWHERE,
                     is_token ? node->literal : PW_PAGE_NOWHERE);
  }
  return unit->sites[node->id] = value;
}

static bool is_literal_array(const pw_php_ast *node) {
  if (!node) return true;
  if (node->kind != PW_PHP_AST_ARRAY && node->kind != PW_PHP_AST_ITEM)
    return node->kind >= PW_PHP_AST_NULL && node->kind <= PW_PHP_AST_STRING;
  for (uint32_t i = 0; i < node->count; i++)
    if (!is_literal_array(node->children[i])) return false;
  return true;
}

static pw_php_value add_spread(pw_php *php, pw_php_value array, pw_php_value more) {
  if (!(more->types & (PW_TYPE_ARRAY | PW_TYPE_OBJECT)))
    pw_php_raise(php, PW_PHP_ERROR, pw_php_always, "Only arrays and Traversables can be unpacked");
  if (more->kind == PW_PAGE_OBJECT)
    more = pw_php_invoke(php, pw_php_c_string(php, "iterator_to_array"), &more, 1);
  more = pw_php_to_array(php, more);
  for (pw_php_entry entry = {0}; pw_php_array_next(php, more, &entry);)
    array = pw_php_array_add(php, array, entry.present,
                             entry.key->types == PW_TYPE_INT ? NULL : entry.key, entry.value);
  pw_php_value rest = pw_php_array_rest(more), key = pw_php_array_rest_key(more);
  return rest ? pw_php_array_add_rest(php, array, key->types == PW_TYPE_INT ? NULL : key, rest)
              : array;
}

/* Whether it is a long table, such as a font's, with an integer written as each key. */
static bool is_long_table(const pw_php_ast *node) {
  if (node->count < PW_PHP_CHUNK * PW_PHP_CHUNK) return false;
  for (uint32_t i = 0; i < node->count; i++) {
    const pw_php_ast *item = node->children[i];
    if (!item || item->flags & PW_PHP_AST_BY_REFERENCE || !item->children[1] ||
        item->children[1]->kind != PW_PHP_AST_INTEGER)
      return false;
  }
  return true;
}

/* All at once, since each single addition copies the table of chunks. */
static pw_php_value build_long_table(pw_php *php, const pw_php_ast *node) {
  uint32_t count = 0, most = PW_MIN(node->count, PW_PHP_MAX_ENTRIES);
  pw_php_value *keys = pw_php_allocate(php, most * sizeof *keys),
               *values = pw_php_allocate(php, most * sizeof *values), rest = NULL;
  for (uint32_t i = 0; i < node->count; i++) {
    const pw_php_ast *item = node->children[i];
    pw_php_value value = pw_php_value_of(php, item->children[0]);
    if (count == most) {
      rest = pw_php_widen(php, rest, value, 0);
      continue;
    }
    keys[count] = pw_php_scalar(php, item->children[1]);
    values[count++] = value;
  }
  pw_map positions = {0};
  uint32_t distinct = 0;
  for (uint32_t i = 0; i < count; i++) {
    uint64_t *position = pw_map_at(&positions, keys[i]->hash);
    if (!*position) *position = ++distinct;
    keys[*position - 1] = keys[i];
    values[*position - 1] = values[i];
  }
  pw_map_free(&positions);
  pw_php_value array =
      pw_php_finish_array(pw_php_build_array(php, pw_php_empty_array, keys, values, distinct));
  return rest ? pw_php_array_add_rest(
                    php, array,
                    pw_php_unknown(php, PW_SOURCE_COMPUTED, PW_PAGE_SOME_KEY, PW_TYPE_INT), rest)
              : array;
}

static pw_php_value build_array(pw_php *php, const pw_php_ast *node) {
  if (is_long_table(node)) return build_long_table(php, node);
  pw_php_value array = pw_php_empty_array;
  for (uint32_t i = 0; i < node->count; i++) {
    const pw_php_ast *item = node->children[i];
    if (!item) continue;
    pw_php_value key = item->children[1] ? pw_php_value_of(php, item->children[1]) : NULL;
    pw_php_value value =
        (item->flags & PW_PHP_AST_BY_REFERENCE ? pw_php_reference
                                               : pw_php_value_of)(php, item->children[0]);
    if (key) pw_php_check_index(php, array, key, PW_PHP_WRITES);
    array = item->flags & PW_PHP_AST_SPREAD
                ? add_spread(php, array, value)
                : pw_php_array_add(php, array, pw_php_always, key, value);
  }
  return array;
}

pw_php_value pw_php_evaluate_array(pw_php *php, const pw_php_ast *node) {
  if (!node->count) return pw_php_empty_array;
  const void **site = &php->frame->unit->sites[node->id];
  if (!*site) *site = pw_php_bool(is_literal_array(node));
  if (*site == pw_php_false) return build_array(php, node);
  uint64_t key = pw_php_key(node, 'l');
  pw_php_value array = pw_php_lookup(php, PW_PHP_DERIVED, key);
  if (!array) pw_php_remember(php, PW_PHP_DERIVED, key, array = build_array(php, node));
  return array;
}

pw_php_value pw_php_evaluate_constant(pw_php *php, const pw_php_ast *node) {
  const pw_php_symbol *name = pw_php_site_symbol(php, node, false);
  pw_php_value value = pw_php_get(php, pw_php_constant_cell(php, name));
  if (value == pw_php_absent && node->other) {
    name = pw_php_symbol_of(php, node->other);
    value = pw_php_get(php, pw_php_constant_cell(php, name));
  }
  bool is_interface = value->kind == PW_PAGE_UNKNOWN && !strcmp(name->name, "PHP_SAPI");
  pw_php_value known = is_interface ? pw_php_server_interface(php) : NULL;
  value = known ? known : pw_php_refine(php, value);
  if (!(value->types & PW_TYPE_ABSENT)) return value;
  return pw_php_refine(php, pw_php_replace_absent(php, value, pw_php_missing_constant(php, name)));
}

static bool holds_static(const pw_php_ast *node) {
  for (uint32_t i = 0; node && i < node->count; i++)
    if (holds_static(node->children[i])) return true;
  return node && node->kind == PW_PHP_AST_STATIC;
}

pw_php_value pw_php_evaluate_closure(pw_php *php, const pw_php_ast *node) {
  const pw_php_frame *frame = php->frame;
  const pw_php_ast *captures = node->children[3];
  uint32_t count = captures ? captures->count : 0;
  pw_php_value *captured = pw_php_allocate(php, (count + 1) * sizeof *captured);
  for (uint32_t i = 0; i < count; i++) {
    const pw_php_ast *variable = captures->children[i];
    pw_php_lvalue lvalue = {.cell = pw_php_slot(php, (uint32_t)variable->integer)};
    captured[i] = variable->flags & PW_PHP_AST_BY_REFERENCE
                      ? pw_php_change_lvalue(php, &lvalue, PW_PHP_CHANGE_SHARE, NULL)
                      : pw_php_load(php, lvalue.cell, NULL);
  }
  const void **has_statics = &frame->unit->sites[node->id];
  if (!*has_statics) *has_statics = pw_php_bool(holds_static(node->children[1]));
  bool is_unique = count || *has_statics == pw_php_true;
  pw_php_callee callee = {pw_php_function_for(php, node, frame->unit, frame->class),
                          node->flags & PW_PHP_AST_IS_STATIC ? NULL : frame->self, frame->class,
                          frame->called_class, is_unique ? captured : NULL};
  if (pw_php_has_one_path(php) && !frame->unit->is_library)
    return pw_php_new_closure(php, "closure", (pw_php_closure){.callee = callee});
  /* One that captures the same is the same closure each time, which lets memos match and paths
   * merge. */
  uint64_t key =
      pw_php_key(callee.function, pw_php_key(callee.self, (uintptr_t)callee.called_class));
  for (uint32_t i = 0; i < count; i++) key = pw_hash_mix(key, pw_php_identity(captured[i]));
  pw_php_value closure =
      *has_statics == pw_php_true ? NULL : pw_php_lookup(php, PW_PHP_DERIVED, key);
  if (closure) return closure;
  closure = pw_php_new_closure(php, "closure", (pw_php_closure){.callee = callee});
  pw_php_remember(php, PW_PHP_DERIVED, key, closure);
  return closure;
}
