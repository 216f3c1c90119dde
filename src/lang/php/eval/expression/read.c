#include "lang/php/eval/expression/read.h"

#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/compare.h"
#include "lang/php/domain/convert.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/string.h"
#include "lang/php/eval/call/method.h"
#include "lang/php/eval/check/error.h"
#include "lang/php/eval/check/member.h"
#include "lang/php/eval/check/operand.h"
#include "lang/php/eval/class/link.h"
#include "lang/php/eval/eval.h"
#include "lang/php/eval/expression/property.h"
#include "lang/php/eval/expression/route.h"
#include "lang/php/machine/library.h"
#include "lang/php/machine/note.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/machine/unit.h"
#include "lang/php/state/join.h"
#include "lang/php/state/variable.h"
#include "lang/php/syntax/ast.h"
#include "lang/php/value/deployment.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/lost.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"
#include "page/semantics.h"

typedef struct indexing {
  pw_php_value key;
  bool is_quiet;
  bool is_only_tested; /* by isset, for which an object's own answer is enough */
  bool has_own_path;   /* each alternative of the base has */
} indexing;

static pw_php_value index_string(pw_php *php, pw_php_value string, pw_php_value key,
                                 bool is_quiet) {
  if (pw_php_is_constant(key) && key->kind != PW_PAGE_ARRAY) {
    bool is_cast =
        !is_quiet && pw_php_is_text(key) && pw_php_starts_with_number(php, pw_php_bytes(php, key));
    key = is_cast || !pw_php_is_text(key) ? pw_php_to_int(php, key) : pw_php_normal_key(php, key);
    if (key->kind != PW_PAGE_INTEGER) return pw_php_absent;
    int64_t at = key->integer < 0 ? key->integer + string->size : key->integer;
    if (pw_php_is_text(string))
      return at >= 0 && at < string->size ? pw_php_slice(php, string, (size_t)at, 1)
                                          : pw_php_absent;
    pw_php_text start = pw_php_known_edge(php, string, false);
    if ((uint64_t)key->integer < start.size) return pw_php_string(php, start.bytes + at, 1);
  }
  pw_php_lose(php, string, "a string offset");
  static const pw_php_builtin offset = {"a byte of", .semantics = &pw_page_string_offset};
  return pw_php_result_of(php, &offset, (pw_php_value[]){string, key}, 2,
                          PW_TYPE_STRING | PW_TYPE_ABSENT, NULL);
}

static pw_php_value index_object(pw_php *php, pw_php_value object, const indexing *how) {
  pw_php_value key = how->key;
  if (!how->is_quiet) return pw_php_send(php, object, "offsetget", &key, 1);
  pw_php_condition exists = pw_php_truth(php, pw_php_send(php, object, "offsetexists", &key, 1));
  if (how->is_only_tested && !pw_php_has_builtin_method(php, object, "offsetexists"))
    return pw_php_choice(php, exists, pw_php_true, pw_php_absent);
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter_side(php, branch, exists))
    pw_php_leave_side(php, branch, pw_php_send(php, object, "offsetget", &key, 1));
  return pw_php_close_join(php, branch, NULL);
}

static pw_php_value index_blindly(pw_php *php, pw_php_value key, void *array) {
  if (!pw_php_is_blind(php, key)) return pw_php_array_get(php, array, key);
  return pw_php_derive(php, "the entry", &key, 1, PW_TYPE_ANY | PW_TYPE_ABSENT, NULL);
}

static pw_php_value index_array(pw_php *php, pw_php_value array, pw_php_value key) {
  if (!(key->flags & PW_PAGE_VARIES)) return pw_php_array_get(php, array, key);
  pw_php_value route = pw_php_look_up_route(php, array, key);
  if (route) return route;
  bool holds_data =
      array->flags & (PW_PAGE_TAINTED | PW_PAGE_MARKUP) && !(array->flags & PW_PAGE_OBJECTS);
  bool may_be_blind = key->flags & PW_PHP_SYMBOLIC && key->kind != PW_PAGE_CONCAT && !holds_data &&
                      pw_php_array_size(array) && !pw_php_array_rest(array) &&
                      pw_php_is_in_library(php);
  return may_be_blind ? pw_php_map_choice(php, key, index_blindly, (void *)array)
                      : pw_php_array_get(php, array, key);
}

static pw_php_value index_leaf(pw_php *php, pw_php_value base, void *context) {
  const indexing *how = context;
  if (base->kind == PW_PAGE_ARRAY)
    return how->has_own_path ? index_array(php, base, how->key)
                             : pw_php_array_get(php, base, how->key);
  if (base->kind == PW_PAGE_OBJECT)
    return pw_php_derives(php, pw_php_object_of(base)->class, "arrayaccess") ||
                   pw_php_object_of(base)->class->has_unknown_parent
               ? index_object(php, base, how)
               : pw_php_absent;
  unsigned types = pw_php_types_now(php, base, NULL);
  if (types & (PW_TYPE_ARRAY | PW_TYPE_OBJECT) && base->kind == PW_PAGE_UNKNOWN)
    return pw_php_element(php, base, how->key);
  return types & PW_TYPE_STRING ? index_string(php, base, how->key, how->is_quiet) : pw_php_absent;
}

static bool has_object(pw_php_value value) {
  if (value->kind != PW_PAGE_CHOICE || !(value->types & PW_TYPE_OBJECT))
    return value->kind == PW_PAGE_OBJECT;
  return has_object(value->choice.then) || has_object(value->choice.otherwise);
}

static pw_php_value read_index(pw_php *php, pw_php_value base, indexing how) {
  pw_php_value key = how.key;
  if (base->kind == PW_PAGE_ARRAY) return pw_php_refine(php, index_array(php, base, key));
  base = pw_php_simplify(php, base);
  how.has_own_path = has_object(base) || pw_php_may_be_routes(php, base, key);
  return pw_php_refine(
      php, (how.has_own_path ? pw_php_split : pw_php_map_choice)(php, base, index_leaf, &how));
}

pw_php_value pw_php_read_index(pw_php *php, pw_php_value base, pw_php_value key, bool is_quiet) {
  return read_index(php, base, (indexing){.key = key, .is_quiet = is_quiet});
}

static pw_php_value or_unnamed(pw_php *php, pw_php_value value) {
  const pw_php_frame *owner = php->frame->owner;
  if (!(value->types & PW_TYPE_ABSENT) || !owner || !owner->unnamed) return value;
  return pw_php_replace_absent(php, value, owner->unnamed->value);
}

static pw_php_value read_named(pw_php *php, pw_php_value name, void *is_global) {
  pw_php_text text = pw_php_bytes(php, name);
  if (!text.bytes) {
    pw_php_value any =
        pw_php_derive(php, "the variable", &name, 1, PW_TYPE_ANY | PW_TYPE_ABSENT, NULL);
    pw_php_text start = pw_php_known_edge(php, name, false);
    return start.size
               ? pw_php_one_of(php, any,
                               pw_php_array_get(php, pw_php_scope_array(php, is_global), name))
               : any;
  }
  const pw_php_symbol *symbol = pw_php_intern(php, text.bytes, text.size);
  if (is_global) return pw_php_load(php, pw_php_global(php, symbol), NULL);
  return or_unnamed(php, pw_php_load(php, pw_php_variable_named(php, symbol), NULL));
}

static pw_php_value fetch_variable(pw_php *php, const pw_php_ast *node, bool is_quiet,
                                   pw_php_value key) {
  if (pw_php_is_named(node, "this")) {
    if (!php->frame->self && !is_quiet && php->frame->locals && pw_php_has_one_path(php))
      pw_php_raise(php, PW_PHP_ERROR | PW_PHP_LENIENT, pw_php_always,
                   "Using $this when not in object context");
    return php->frame->self ? php->frame->self : pw_php_absent;
  }
  if (pw_php_is_named(node, "GLOBALS")) return pw_php_scope_array(php, true);
  pw_php_value value = or_unnamed(php, pw_php_load(php, pw_php_variable_cell(php, node), key));
  if (value == pw_php_absent && !php->frame->caller && php->stack.muted != php->frame)
    pw_php_doubt(php, PW_PHP_UNSET_VARIABLE);
  if (value->types & PW_TYPE_ABSENT && !is_quiet) pw_php_check_variable(php, node, value);
  return value;
}

static pw_php_value fetch_property(pw_php *php, const pw_php_ast *node, bool is_quiet,
                                   pw_php_value key) {
  pw_php_value object = pw_php_fetch(php, node->children[0], is_quiet);
  pw_php_name name = pw_php_evaluate_name(php, node->children[1], false);
  if (!is_quiet && !pw_php_is(object, PW_TYPE_OBJECT) && pw_php_has_handler(php))
    pw_php_raise(php, PW_PHP_WARNING,
                 pw_php_faulty_types(php, PW_PHP_WARNING, object,
                                     PW_TYPE_DATA & ~(pw_php_is_nullsafe(node) ? PW_TYPE_NULL : 0)),
                 "Attempt to read property \"%v\" on %t", name.value, object);
  return pw_php_refine(php, pw_php_read_property(php, object, name, is_quiet, key));
}

static bool is_simple(const pw_php_ast *node) {
  return node->kind == PW_PHP_AST_VARIABLE || node->kind == PW_PHP_AST_STRING;
}

static pw_php_value fetch_entry(pw_php *php, const pw_php_ast *node, bool is_quiet,
                                bool is_only_tested) {
  const pw_php_ast *from = node->children[0], *index = node->children[1];
  if (!index) return pw_php_absent;
  if (pw_php_is_named(from, "GLOBALS"))
    return pw_php_map_choice(php, pw_php_value_of(php, index), read_named, php);
  pw_php_value base, key;
  if (from->kind == PW_PHP_AST_VARIABLE &&
      !(index->kind == PW_PHP_AST_VARIABLE && pw_php_has_handler(php))) {
    key = pw_php_value_of(php, index);
    base = fetch_variable(php, from, is_quiet, key);
  } else if (from->kind == PW_PHP_AST_PROPERTY && is_simple(index)) {
    key = pw_php_value_of(php, index);
    base = fetch_property(php, from, is_quiet, key);
  } else {
    base = pw_php_fetch(php, from, is_quiet);
    key = pw_php_value_of(php, index);
  }
  if (base->types & PW_TYPE_NOTHING && pw_php_is_nullsafe(from)) is_quiet = true;
  pw_php_check_index(php, base, key, is_quiet ? PW_PHP_TESTS : PW_PHP_READS);
  pw_php_value entry = read_index(php, base, (indexing){key, is_quiet, is_only_tested, false});
  if (entry->kind == PW_PAGE_CHOICE && php->world->route.taken)
    entry = pw_php_keep_to_route(php, key, entry);
  if (is_quiet || !(entry->types & PW_TYPE_ABSENT)) return entry;
  pw_php_check_entry(php, base, key, entry);
  return base->types == PW_TYPE_STRING && entry == pw_php_absent ? pw_php_empty_string : entry;
}

static pw_php_value fetch_static(pw_php *php, const pw_php_ast *node, bool is_quiet) {
  const pw_php_member *typed = NULL;
  pw_php_value value = pw_php_resolve(php, pw_php_static_property(php, node, is_quiet, &typed));
  if (typed && !is_quiet && value->types & PW_TYPE_ABSENT)
    pw_php_check_initialized(php, typed, value);
  return pw_php_refine(php, value);
}

pw_php_value pw_php_fetch(pw_php *php, const pw_php_ast *node, bool is_quiet) {
  if (!pw_php_alive(php)) return pw_php_null;
  pw_php_spend(php, 1);
  php->operand_line = node->line;
  switch (node->kind) {
  case PW_PHP_AST_VARIABLE: return fetch_variable(php, node, is_quiet, NULL);
  case PW_PHP_AST_DYNAMIC_VARIABLE:
    return pw_php_map_choice(php, pw_php_value_of(php, node->children[0]), read_named, NULL);
  case PW_PHP_AST_INDEX: return fetch_entry(php, node, is_quiet, false);
  case PW_PHP_AST_PROPERTY: return fetch_property(php, node, is_quiet, NULL);
  case PW_PHP_AST_STATIC_PROPERTY: return fetch_static(php, node, is_quiet);
  default: return pw_php_value_of(php, node);
  }
}

pw_php_value pw_php_fetch_to_test(pw_php *php, const pw_php_ast *node) {
  if (!pw_php_alive(php) || (node->kind != PW_PHP_AST_INDEX && node->kind != PW_PHP_AST_PROPERTY))
    return pw_php_fetch(php, node, true);
  pw_php_spend(php, 1);
  php->operand_line = node->line;
  if (node->kind == PW_PHP_AST_INDEX) return fetch_entry(php, node, true, true);
  pw_php_value object = pw_php_fetch(php, node->children[0], true);
  pw_php_name name = pw_php_evaluate_name(php, node->children[1], false);
  return pw_php_refine(php, pw_php_test_property(php, object, name));
}
