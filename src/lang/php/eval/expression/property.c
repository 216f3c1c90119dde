#include "lang/php/eval/expression/property.h"

#include "base/tunables.h"
#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/compare.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/string.h"
#include "lang/php/domain/widen.h"
#include "lang/php/eval/call/function.h"
#include "lang/php/eval/call/method.h"
#include "lang/php/eval/call/operator.h"
#include "lang/php/eval/check/error.h"
#include "lang/php/eval/check/member.h"
#include "lang/php/eval/class/instance.h"
#include "lang/php/eval/class/link.h"
#include "lang/php/eval/class/lookup.h"
#include "lang/php/eval/eval.h"
#include "lang/php/eval/expression/lvalue.h"
#include "lang/php/machine/class.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/note.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/state/declaration.h"
#include "lang/php/state/join.h"
#include "lang/php/state/variable.h"
#include "lang/php/value/lost.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"

#include <strings.h>

typedef enum overload { GET, SET, ISSET, UNSET } overload;

pw_php_name pw_php_evaluate_name(pw_php *php, const pw_php_ast *node, bool is_folded) {
  if (node->kind != PW_PHP_AST_STRING || node->literal != PW_PHP_NO_LITERAL)
    return (pw_php_name){pw_php_to_string(php, pw_php_value_of(php, node)), NULL};
  const void **site = &php->frame->unit->sites[node->id];
  if (!*site) {
    pw_page_node *text = pw_arena_new(&php->memory.arena, 1, PW_PHP_NODE_SIZE(text));
    pw_php_fill_text(text, node->text, PW_PAGE_NOWHERE, PW_PAGE_NOWHERE);
    pw_php_name name = {text, (is_folded ? pw_php_intern_folded
                                         : pw_php_intern)(php, node->text.bytes, node->text.size)};
    *site = pw_arena_copy(&php->memory.arena, &name, sizeof name);
  }
  return *(const pw_php_name *)*site;
}

static const pw_php_symbol *symbol_of(pw_php *php, pw_php_name name) {
  if (name.symbol) return name.symbol;
  pw_php_text text = pw_php_bytes(php, name.value);
  return text.bytes ? pw_php_intern(php, text.bytes, text.size) : NULL;
}

typedef struct usage {
  pw_php_value object;
  pw_php_name name;
  bool is_quiet;
  pw_php_value key;
  pw_php_change *change;
  bool is_only_tested; /* by isset, for which the answer of __isset is enough */
} usage;

static const char *const overloads[] = {"__get", "__set", "__isset", "__unset"};

/* Whether a magic method takes the access. It does not while it is running for the same name. */
static bool is_overloaded(pw_php *php, const usage *how, const pw_php_symbol *name,
                          overload which) {
  pw_php_object *object = how->object->pointer;
  const pw_php_member *field = pw_php_field_of(php, object->class, name);
  if (!field || pw_php_is_visible(php, field)) {
    pw_php_cell *cell = pw_php_property_cell(php, object, name);
    if (pw_php_get(php, cell) != pw_php_absent) return false;
    if (field && pw_php_property_type(field) && !cell->was_unset) return false;
  }
  const pw_php_member *method = pw_php_method_named(php, object->class, overloads[which]);
  for (const pw_php_frame *frame = php->frame; method && frame; frame = frame->caller)
    if (frame->locals && frame->function->node == method->node && frame->self == how->object &&
        frame->argument_count && frame->arguments[0]->hash == how->name.value->hash)
      return false;
  return method;
}

static pw_php_value call_overload(pw_php *php, const usage *how, overload which,
                                  pw_php_value value) {
  return pw_php_send(php, how->object, overloads[which], (pw_php_value[]){how->name.value, value},
                     value ? 2 : 1);
}

/* The get or set hook of a property, unless one of its hooks is running. */
static bool find_hook(pw_php *php, const usage *how, const pw_php_symbol *name, const char *which,
                      pw_php_callee *callee) {
  pw_php_class *class = pw_php_object_of(how->object)->class;
  const pw_php_member *field =
      class->has_hooks ? pw_php_member_of(php, class, PW_PHP_MEMBER_FIELD, name) : NULL;
  const pw_php_ast *hooks = field ? field->node->children[field->node->count - 1] : NULL,
                   *found = NULL;
  for (uint32_t i = 0; hooks && i < hooks->count; i++) {
    if (php->frame->locals && php->frame->function->node == hooks->children[i]) return false;
    if (!strcasecmp(hooks->children[i]->text.bytes, which) && hooks->children[i]->children[1])
      found = hooks->children[i];
  }
  if (found)
    *callee = (pw_php_callee){pw_php_function_for(php, found, field->unit, field->owner),
                              how->object, field->owner, class, NULL};
  return found;
}

static pw_php_value read_overloaded(pw_php *php, const usage *how, const pw_php_symbol *name) {
  if (!how->is_quiet) return call_overload(php, how, GET, NULL);
  pw_php_condition is_set = pw_php_truth(php, call_overload(php, how, ISSET, NULL));
  if (how->is_only_tested) return pw_php_choice(php, is_set, pw_php_true, pw_php_absent);
  if (!is_overloaded(php, how, name, GET)) return pw_php_absent;
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter_side(php, branch, is_set))
    pw_php_leave_side(php, branch, call_overload(php, how, GET, NULL));
  return pw_php_close_join(php, branch, NULL);
}

static void check_present(pw_php *php, const pw_php_object *object, const pw_php_member *field,
                          pw_php_value name, pw_php_value value) {
  if (field && pw_php_property_type(field))
    pw_php_check_initialized(php, field, value);
  else if (pw_php_has_handler(php) && (value == pw_php_absent || pw_php_heeds(php, PW_PHP_WARNING)))
    pw_php_raise(php, PW_PHP_WARNING, pw_php_is_absent(php, value), "Undefined property: %v::$%v",
                 object->class->name, name);
}

static pw_php_value read_named(pw_php *php, pw_php_value name_value, void *context) {
  usage how = *(const usage *)context;
  pw_php_object *object = how.object->pointer;
  how.name.value = name_value;
  const pw_php_symbol *name = symbol_of(php, how.name);
  if (!name) {
    pw_php_value any =
        pw_php_array_get(php, pw_php_object_to_array(php, how.object, false), name_value);
    return object->class->is_magic
               ? pw_php_one_of(php, any,
                               pw_php_unknown(php, PW_SOURCE_WIDENED, "__get", PW_TYPE_ANY))
               : any;
  }
  pw_php_callee hook;
  if (find_hook(php, &how, name, "get", &hook))
    return pw_php_call_function(php, &hook, &(pw_php_arguments){0});
  pw_php_value value;
  if (object->class->is_magic && is_overloaded(php, &how, name, how.is_quiet ? ISSET : GET)) {
    value = read_overloaded(php, &how, name);
    return pw_php_one_of(php, value,
                         pw_php_only(php, pw_php_get(php, &object->rest), ~PW_TYPE_ABSENT));
  }
  const pw_php_member *field = pw_php_field_of(php, object->class, name);
  if (field && !pw_php_is_visible(php, field) && !php->frame->unit->is_prelude) {
    if (how.is_quiet && (!php->frame->class || field->node->flags & PW_PHP_AST_IS_PRIVATE))
      return pw_php_absent;
    if (!how.is_quiet) pw_php_check_access(php, object->class, field);
  }
  value = pw_php_load(
      php, field ? &object->fields[field->slot] : pw_php_property_cell(php, object, name), how.key);
  if (!(value->types & PW_TYPE_ABSENT)) return value;
  value = pw_php_replace_absent(php, value, pw_php_get(php, &object->rest));
  if (!how.is_quiet) check_present(php, object, field, name_value, value);
  return value;
}

static pw_php_value read_leaf(pw_php *php, pw_php_value object, void *context) {
  usage how = *(const usage *)context;
  how.object = object;
  if (object->kind == PW_PAGE_OBJECT)
    return how.name.symbol ? read_named(php, how.name.value, &how)
                           : pw_php_split(php, how.name.value, read_named, &how);
  return object->kind == PW_PAGE_UNKNOWN && object->types & PW_TYPE_OBJECT
             ? pw_php_element(php, object, how.name.value)
             : pw_php_absent;
}

static bool runs_code(pw_php_value value) {
  if (value->kind == PW_PAGE_OBJECT)
    return pw_php_object_of(value)->class->is_magic || pw_php_object_of(value)->class->has_hooks;
  return value->kind == PW_PAGE_CHOICE && value->flags & PW_PAGE_OBJECTS &&
         (runs_code(value->choice.then) || runs_code(value->choice.otherwise));
}

static pw_php_value read_property(pw_php *php, pw_php_value object, usage how) {
  if (object->kind == PW_PAGE_OBJECT) return read_leaf(php, object, &how);
  return (runs_code(object) ? pw_php_split : pw_php_map_choice)(php, object, read_leaf, &how);
}

pw_php_value pw_php_read_property(pw_php *php, pw_php_value object, pw_php_name name, bool is_quiet,
                                  pw_php_value key) {
  return read_property(php, object, (usage){.name = name, .is_quiet = is_quiet, .key = key});
}

pw_php_value pw_php_test_property(pw_php *php, pw_php_value object, pw_php_name name) {
  return read_property(php, object,
                       (usage){.name = name, .is_quiet = true, .is_only_tested = true});
}

/* Under an unknown name any public property that holds no object may be the one that is meant. */
static void change_any(pw_php *php, const usage *how) {
  pw_php_object *object = how->object->pointer;
  if (how->change->kind > PW_PHP_CHANGE_APPEND) return;
  pw_php_value value = how->change->key_count ? pw_php_any_of(php, how->change->value, PW_TYPE_DATA)
                                              : how->change->value;
  pw_php_set(php, &object->rest,
             pw_php_widen(php, pw_php_abstract(php, pw_php_get(php, &object->rest)), value,
                          PW_TUNED(php_unnamed_property_strings)));
  for (uint32_t i = 0; i < object->class->member_count; i++) {
    const pw_php_member *field = object->class->members[i];
    if (field->kind != PW_PHP_MEMBER_FIELD || !pw_php_is_visible(php, field) ||
        !pw_php_may_be(php, how->name.value, (pw_php_text){field->name->name, field->name->size}))
      continue;
    pw_php_cell *cell = &object->fields[field->slot];
    if (!(cell->value->flags & PW_PAGE_OBJECTS))
      pw_php_set(php, cell,
                 pw_php_widen(php, pw_php_abstract(php, pw_php_get(php, cell)), value,
                              PW_TUNED(php_unnamed_property_strings)));
  }
}

/* A part of what __get gives is changed, which lasts only if that is an object or a reference. */
static pw_php_value change_overloaded(pw_php *php, const usage *how) {
  pw_php_value name = how->name.value;
  pw_php_value got = pw_php_call_method(php, how->object,
                                        (pw_php_name){pw_php_c_string(php, overloads[GET]), NULL},
                                        &(pw_php_arguments){.values = &name, .count = 1});
  if (!(got->types & (PW_TYPE_OBJECT | PW_TYPE_ALIAS)))
    pw_php_raise(php, PW_PHP_NOTICE, pw_php_always,
                 "Indirect modification of overloaded property %t::$%v has no effect", how->object,
                 name);
  pw_php_changed(php, got, how->change, 0, pw_php_always);
  return NULL;
}

static pw_php_value change_named(pw_php *php, pw_php_value name_value, void *context) {
  usage how = *(const usage *)context;
  pw_php_object *object = how.object->pointer;
  pw_php_change *change = how.change;
  how.name.value = name_value;
  const pw_php_symbol *name = symbol_of(php, how.name);
  bool is_unset = change->value == pw_php_absent,
       is_whole = !change->key_count && (change->kind <= PW_PHP_CHANGE_APPEND || is_unset);
  pw_php_callee hook;
  if (!name) {
    change_any(php, &how);
  } else if (is_whole && !is_unset && find_hook(php, &how, name, "set", &hook)) {
    pw_php_value stored =
        pw_php_call_function(php, &hook, &(pw_php_arguments){.values = &change->value, .count = 1});
    if (hook.function->node->flags & PW_PHP_AST_ARROW)
      pw_php_set(php, pw_php_property_cell(php, object, name), stored);
  } else if (is_whole && object->class->is_magic &&
             is_overloaded(php, &how, name, is_unset ? UNSET : SET)) {
    call_overload(php, &how, is_unset ? UNSET : SET, is_unset ? NULL : change->value);
  } else {
    const pw_php_member *field = pw_php_field_of(php, object->class, name);
    pw_php_cell *cell =
        field ? &object->fields[field->slot] : pw_php_property_cell(php, object, name);
    if (!is_whole && object->class->is_magic && is_overloaded(php, &how, name, GET))
      return change_overloaded(php, &how);
    if (field) {
      pw_php_check_access(php, object->class, field);
      if (!object->is_weak && (is_whole || !(cell->value->types & PW_TYPE_OBJECT)))
        pw_php_check_writable(php, object->class, field, cell->value, is_whole && is_unset);
      if (change->key_count && !is_unset && cell->value == pw_php_null && pw_php_has_one_path(php))
        pw_php_check_new_array(php, field);
      if (is_whole && !is_unset) change->value = pw_php_typed_value(php, field, change->value);
    }
    if (!field && !is_unset && cell->value == pw_php_absent && pw_php_has_one_path(php))
      pw_php_check_dynamic(php, object->class, name);
    cell->was_unset |= is_whole && is_unset;
    if (change->key_count && cell->value == pw_php_absent)
      pw_php_set(php, cell, pw_php_get(php, &object->rest));
    pw_php_change_cell(php, cell, change, 0, pw_php_always);
    if (field && !change->key_count && change->kind >= PW_PHP_CHANGE_BIND &&
        pw_php_property_type(field))
      pw_php_type_reference(cell->value, field);
  }
  return NULL;
}

static pw_php_value change_leaf(pw_php *php, pw_php_value object, void *context) {
  usage how = *(const usage *)context;
  how.object = object;
  if (object->kind == PW_PAGE_OBJECT) return pw_php_split(php, how.name.value, change_named, &how);
  if (!(object->types & PW_TYPE_OBJECT) && how.change->value != pw_php_absent)
    pw_php_raise(
        php, PW_PHP_ERROR | PW_PHP_LENIENT, pw_php_always, "Attempt to %s property \"%v\" on %t",
        how.change->key_count || !how.change->value ? "modify" : "assign", how.name.value, object);
  if (object->types & PW_TYPE_OBJECT) pw_php_doubt(php, "a write to an unknown object");
  if (how.change->value) pw_php_lose(php, how.change->value, "an unknown object");
  return NULL;
}

void pw_php_change_property(pw_php *php, pw_php_value object, pw_php_name name,
                            pw_php_change *change) {
  pw_php_split(php, object, change_leaf, &(usage){.name = name, .change = change});
}

static pw_php_value member_leaf(pw_php *php, pw_php_value class, pw_php_name name,
                                pw_php_member_kind kind) {
  const pw_php_symbol *symbol = symbol_of(php, name);
  pw_php_member *member = symbol && class->kind == PW_PAGE_DECLARATION
                              ? pw_php_member_of(php, class->pointer, kind, symbol)
                              : NULL;
  if (!member)
    return pw_php_derive(php, "::",
                         (pw_php_value[]){class->kind == PW_PAGE_DECLARATION
                                              ? ((pw_php_class *)class->pointer)->name
                                              : class,
                                          name.value},
                         2, kind == PW_PHP_MEMBER_STATIC ? PW_TYPE_ANY : PW_TYPE_DATA, NULL);
  pw_php_cell *cell = pw_php_member_cell(php, member);
  return kind == PW_PHP_MEMBER_STATIC ? pw_php_alias_of(php, cell) : cell->value;
}

static pw_php_value constant_leaf(pw_php *php, pw_php_value class, void *name) {
  return member_leaf(php, class, *(pw_php_name *)name, PW_PHP_MEMBER_CONSTANT);
}

static pw_php_value static_leaf(pw_php *php, pw_php_value class, void *name) {
  return member_leaf(php, class, *(pw_php_name *)name, PW_PHP_MEMBER_STATIC);
}

/* The member if the class and the name are known, after PHP's errors for it; else NULL. */
static const pw_php_member *checked_member(pw_php *php, pw_php_value class, pw_php_name name,
                                           pw_php_member_kind kind) {
  const pw_php_symbol *symbol = symbol_of(php, name);
  if (!symbol || class->kind != PW_PAGE_DECLARATION) return NULL;
  pw_php_class *own = class->pointer;
  const pw_php_member *member = pw_php_member_of(php, own, kind, symbol);
  if (member)
    pw_php_check_access(php, own, member);
  else if (own->is_linked && pw_php_is_all_known(own) &&
           (kind == PW_PHP_MEMBER_STATIC || !own->node->children[1] ||
            !own->node->children[1]->count))
    pw_php_raise(php, PW_PHP_ERROR, pw_php_always,
                 kind == PW_PHP_MEMBER_STATIC ? "Access to undeclared static property %v::$%s"
                                              : "Undefined constant %v::%s",
                 own->name, symbol->name);
  return member;
}

pw_php_value pw_php_class_constant(pw_php *php, pw_php_value class, pw_php_name name) {
  checked_member(php, class, name, PW_PHP_MEMBER_CONSTANT);
  return pw_php_map_choice(php, class, constant_leaf, &name);
}

/* Whether a static property is surely not declared, or not visible. */
static bool is_out_of_reach(pw_php *php, pw_php_value class, pw_php_name name) {
  const pw_php_symbol *symbol = symbol_of(php, name);
  if (!symbol || class->kind != PW_PAGE_DECLARATION || php->frame->unit->is_prelude) return false;
  pw_php_class *own = class->pointer;
  const pw_php_member *member = pw_php_member_of(php, own, PW_PHP_MEMBER_STATIC, symbol);
  return member ? !pw_php_is_visible(php, member) : own->is_linked && pw_php_is_all_known(own);
}

pw_php_value pw_php_static_property(pw_php *php, const pw_php_ast *node, bool is_quiet,
                                    const pw_php_member **typed) {
  pw_php_value class = pw_php_evaluate_class(php, node->children[0]);
  pw_php_name name = pw_php_evaluate_name(php, node->children[1], false);
  if (is_quiet && is_out_of_reach(php, class, name)) return pw_php_absent;
  const pw_php_member *member =
      is_quiet ? NULL : checked_member(php, class, name, PW_PHP_MEMBER_STATIC);
  if (member && pw_php_property_type(member)) *typed = member;
  return pw_php_map_choice(php, class, static_leaf, &name);
}
