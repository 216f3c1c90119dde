/* Intrinsics that look at classes and objects. */
#include "lang/php/machine/class.h"
#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/convert.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/string.h"
#include "lang/php/eval/call/operator.h"
#include "lang/php/eval/class/instance.h"
#include "lang/php/eval/class/link.h"
#include "lang/php/eval/class/lookup.h"
#include "lang/php/eval/class/name_match.h"
#include "lang/php/eval/expression/generator.h"
#include "lang/php/eval/intrinsic/intrinsic.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/note.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/state/declaration.h"
#include "lang/php/state/join.h"
#include "lang/php/state/names.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"

#include <stdio.h>
#include <strings.h>

static pw_php_class *class_in(pw_php *php, pw_php_value value) {
  pw_php_value class = pw_php_class_of(php, value);
  return class->kind == PW_PAGE_DECLARATION && pw_php_link(php, class->pointer) ? class->pointer
                                                                                : NULL;
}

static pw_php_value class_exists(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_text name = pw_php_bytes(php, call->arguments[0]);
  if (!name.bytes)
    return pw_php_call_with_matches(
        call, 0, pw_php_matching_classes(php, pw_php_to_string(php, call->arguments[0])));
  const pw_php_symbol *symbol = pw_php_intern_folded(php, name.bytes, name.size);
  pw_php_get(php, pw_php_named(php, symbol, PW_PHP_SPACE_CLASS));
  pw_php_value class = pw_php_find_class(php, call->arguments[0],
                                         call->count < 2 || call->arguments[1] != pw_php_false);
  if (class == pw_php_absent)
    return pw_php_from_condition(php, php->library->has_class(php, symbol->name));
  if (class->kind != PW_PAGE_DECLARATION)
    return pw_php_from_condition(php, pw_php_negate(php, pw_php_is_absent(php, class)));
  unsigned flags = ((pw_php_class *)class->pointer)->node->flags,
           wanted = (unsigned)call->builtin->variant;
  return pw_php_bool(wanted ? flags & wanted
                            : !(flags & (PW_PHP_AST_IS_INTERFACE | PW_PHP_AST_IS_TRAIT)));
}

static pw_php_value add_declared(pw_php *php, pw_php_value names, const pw_php_class *class,
                                 unsigned wanted) {
  const pw_php_ast *node = class->node;
  if (!node->text.bytes || class->unit->is_prelude ||
      (node->flags & (PW_PHP_AST_IS_INTERFACE | PW_PHP_AST_IS_TRAIT)) != wanted)
    return names;
  pw_php_cell *cell = pw_php_named(
      php, pw_php_intern_folded(php, node->text.bytes, node->text.size), PW_PHP_SPACE_CLASS);
  return pw_php_declared(php, cell)->types & PW_TYPE_ABSENT
             ? names
             : pw_php_array_add(php, names, pw_php_always, NULL, class->name);
}

/* A library looks through these for code that has been loaded. PHP's own would only be unknowns
 * among them. */
static pw_php_value list_declared(pw_php_call *call) {
  pw_php *php = call->php;
  if (!pw_php_is_in_library(php))
    return pw_php_unknown(php, PW_SOURCE_ENVIRONMENT, call->builtin->name, PW_TYPE_ARRAY);
  pw_php_add_note(
      php, PW_PAGE_LOSS_ASSUMED,
      "a library that lists classes needs only those that are surely loaded from files");
  pw_php_forbid_memos(php);
  PW_VECTOR(const pw_php_class *) classes = {0};
  for (const pw_php_class *class = php->world->globals.classes; class; class = class->next)
    PW_PUSH(classes, class);
  pw_php_value names = pw_php_empty_array;
  pw_php_spend(php, classes.count);
  while (classes.count)
    names = add_declared(php, names, PW_POP(classes), (unsigned)call->builtin->variant);
  PW_RELEASE(classes);
  return names;
}

static pw_php_value member_exists(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value receiver = call->arguments[0];
  if (!(receiver->types & (PW_TYPE_OBJECT | PW_TYPE_STRING))) return pw_php_false;
  pw_php_class *class = class_in(php, receiver);
  pw_php_text name = pw_php_bytes(php, call->arguments[1]);
  bool is_method = call->builtin->variant == PW_PHP_MEMBER_METHOD;
  if (class && !name.bytes && is_method && !class->has_unknown_parent)
    return pw_php_call_with_matches(call, 1,
                                    pw_php_matching_methods(php, class, call->arguments[1]));
  if (!class || !name.bytes) return NULL;
  const pw_php_symbol *symbol =
      (is_method ? pw_php_intern_folded : pw_php_intern)(php, name.bytes, name.size);
  if (pw_php_member_of(php, class, call->builtin->variant, symbol) ||
      (!is_method && pw_php_member_of(php, class, PW_PHP_MEMBER_STATIC, symbol)))
    return pw_php_true;
  if (is_method || receiver->kind != PW_PAGE_OBJECT)
    return class->has_unknown_parent ? NULL : pw_php_false;
  pw_php_object *object = receiver->pointer;
  pw_php_value value =
      pw_php_replace_absent(php, pw_php_get(php, pw_php_property_cell(php, object, symbol)),
                            pw_php_get(php, &object->rest));
  return pw_php_from_condition(php, pw_php_negate(php, pw_php_is_absent(php, value)));
}

static pw_php_class *subject_class(const pw_php_call *call) {
  return call->count ? class_in(call->php, call->arguments[0]) : call->php->frame->class;
}

static pw_php_value get_class(pw_php_call *call) {
  const pw_php_class *class = subject_class(call);
  return class ? class->name : NULL;
}

static pw_php_value get_parent_class(pw_php_call *call) {
  const pw_php_class *class = subject_class(call);
  return class && class->parent                ? class->parent->name
         : class && !class->has_unknown_parent ? pw_php_false
                                               : NULL;
}

static pw_php_value get_called_class(pw_php_call *call) {
  const pw_php_class *class = call->php->frame->called_class;
  return class ? class->name : NULL;
}

static pw_php_value get_object_vars(pw_php_call *call) {
  pw_php_value object = call->arguments[0];
  if (object->kind == PW_PAGE_OBJECT) return pw_php_object_to_array(call->php, object, false);
  return object->types & PW_TYPE_OBJECT ? pw_php_to_array(call->php, object) : pw_php_empty_array;
}

/* Adds the visible members of one kind. With an owner, only those that it declares. */
static pw_php_value add_members(pw_php *php, pw_php_value array, const pw_php_class *class,
                                pw_php_member_kind kind, const pw_php_class *owner) {
  for (uint32_t i = 0; i < class->member_count; i++) {
    pw_php_member *member = class->members[i];
    bool is_owned = member->owner == owner ||
                    (owner && !owner->parent && !pw_php_descends(class, member->owner));
    if (member->kind != kind || (owner && !is_owned) || !pw_php_is_visible(php, member)) continue;
    if (kind == PW_PHP_MEMBER_METHOD) {
      const char *written = member->node->text.bytes;
      array = pw_php_array_add(php, array, pw_php_always, NULL,
                               pw_php_c_string(php, strcasecmp(written, member->name->name)
                                                        ? member->name->name
                                                        : written));
    } else if (kind != PW_PHP_MEMBER_CONSTANT) {
      pw_php_value value = pw_php_load(php, pw_php_member_cell(php, member), NULL);
      if (value != pw_php_absent)
        array = pw_php_array_set(php, array, pw_php_c_string(php, member->name->name), value);
    } else if (member->node->flags & PW_PHP_AST_IS_ENUM_CASE) {
      array =
          pw_php_array_add(php, array, pw_php_always, NULL, pw_php_member_cell(php, member)->value);
    }
  }
  return array;
}

/* A class's own methods come before those that it inherits, and its static properties last. */
static pw_php_value list_members(pw_php_call *call) {
  pw_php *php = call->php;
  const pw_php_class *class = subject_class(call);
  pw_php_member_kind kind = call->builtin->variant;
  if (!class) return NULL;
  pw_php_value array = pw_php_empty_array;
  for (const pw_php_class *owner = class; kind == PW_PHP_MEMBER_METHOD && owner;
       owner = owner->parent)
    array = add_members(php, array, class, kind, owner);
  if (kind != PW_PHP_MEMBER_METHOD) array = add_members(php, array, class, kind, NULL);
  return kind == PW_PHP_MEMBER_FIELD ? add_members(php, array, class, PW_PHP_MEMBER_STATIC, NULL)
                                     : array;
}

static pw_php_value is_a(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value value = call->arguments[0];
  bool is_strict = call->builtin->variant,
       takes_names = call->count > 2 ? call->arguments[2] == pw_php_true : is_strict;
  pw_php_class *class =
      value->kind == PW_PAGE_OBJECT || (takes_names && value->types & PW_TYPE_STRING)
          ? class_in(php, value)
          : NULL;
  pw_php_text name = pw_php_bytes(php, call->arguments[1]);
  if (!class || !name.bytes)
    return takes_names
               ? NULL
               : pw_php_from_condition(php, pw_php_instance_of(php, value, call->arguments[1]));
  const pw_php_symbol *symbol = pw_php_intern_folded(php, name.bytes, name.size);
  if (is_strict && !strcasecmp(symbol->name, pw_php_bytes(php, class->name).bytes))
    return pw_php_false;
  return pw_php_member_of(php, class, PW_PHP_MEMBER_ANCESTOR, symbol) ? pw_php_true
         : class->has_unknown_parent                                  ? NULL
                                                                      : pw_php_false;
}

static pw_php_value class_alias(pw_php_call *call) {
  pw_php *php = call->php;
  const pw_php_class *class = class_in(php, call->arguments[0]);
  pw_php_text name = pw_php_bytes(php, call->arguments[1]);
  if (!class || !name.bytes) return NULL;
  pw_php_declare(
      php, pw_php_named(php, pw_php_intern_folded(php, name.bytes, name.size), PW_PHP_SPACE_CLASS),
      class->handle);
  return pw_php_true;
}

/* Programs use these as keys, so they are constants, though not the ones that PHP would give. */
static pw_php_value identify_object(pw_php_call *call) {
  if (call->arguments[0]->kind != PW_PAGE_OBJECT) return NULL;
  uint32_t number = pw_php_object_of(call->arguments[0])->number;
  char hash[40];
  snprintf(hash, sizeof hash, "%016x0000000000000000", number);
  return call->builtin->types == PW_TYPE_INT ? pw_php_int(call->php, number)
                                             : pw_php_c_string(call->php, hash);
}

static pw_php_value bind_closure(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value value = call->arguments[0], self = call->arguments[1];
  if (value->kind != PW_PAGE_OBJECT || !pw_php_object_of(value)->closure) return value;
  pw_php_closure closure = *pw_php_object_of(value)->closure;
  pw_php_class *scope =
      call->arguments[2] == pw_php_null ? NULL : class_in(php, call->arguments[2]);
  closure.callee.self = self->kind == PW_PAGE_OBJECT ? self : NULL;
  if (scope) closure.callee.class = closure.callee.called_class = scope;
  if (closure.callee.self) closure.callee.called_class = pw_php_object_of(self)->class;
  return pw_php_new_closure(php, "closure", closure);
}

static pw_php_value wrap_callback(pw_php_call *call) {
  return pw_php_new_closure(call->php, "closure", (pw_php_closure){.callback = call->arguments[0]});
}

static pw_php_value unknown_value(pw_php_call *call) {
  return pw_php_unknown(call->php, PW_SOURCE_ENVIRONMENT, "a detail of an exception", PW_TYPE_DATA);
}

static pw_php_value has_one_path(pw_php_call *call) {
  return pw_php_bool(pw_php_has_one_path(call->php));
}

const pw_php_builtin pw_php_class_builtins[] = {
    {.name = "class_exists",
     .function = class_exists,
     .types = PW_TYPE_BOOL,
     .required = 1,
     .split = 1},
    {.name = "interface_exists",
     .function = class_exists,
     .types = PW_TYPE_BOOL,
     .required = 1,
     .split = 1,
     .variant = PW_PHP_AST_IS_INTERFACE},
    {.name = "trait_exists",
     .function = class_exists,
     .types = PW_TYPE_BOOL,
     .required = 1,
     .split = 1,
     .variant = PW_PHP_AST_IS_TRAIT},
    {.name = "enum_exists",
     .function = class_exists,
     .types = PW_TYPE_BOOL,
     .required = 1,
     .split = 1,
     .variant = PW_PHP_AST_IS_ENUM},
    {.name = "get_declared_classes", .function = list_declared, .types = PW_TYPE_ARRAY},
    {.name = "get_declared_interfaces",
     .function = list_declared,
     .types = PW_TYPE_ARRAY,
     .variant = PW_PHP_AST_IS_INTERFACE},
    {.name = "get_declared_traits",
     .function = list_declared,
     .types = PW_TYPE_ARRAY,
     .variant = PW_PHP_AST_IS_TRAIT},
    {.name = "method_exists",
     .function = member_exists,
     .types = PW_TYPE_BOOL,
     .required = 2,
     .split = 3,
     .variant = PW_PHP_MEMBER_METHOD},
    {.name = "property_exists",
     .function = member_exists,
     .types = PW_TYPE_BOOL,
     .required = 2,
     .split = 3,
     .variant = PW_PHP_MEMBER_FIELD},
    {.name = "get_class", .function = get_class, .types = PW_TYPE_STRING, .split = 1},
    {.name = "get_parent_class",
     .function = get_parent_class,
     .types = PW_TYPE_STRING | PW_TYPE_FALSE,
     .split = 1},
    {.name = "get_called_class", .function = get_called_class, .types = PW_TYPE_STRING},
    {.name = "get_object_vars", .function = get_object_vars, .required = 1, .split = 1},
    {.name = "get_class_methods",
     .function = list_members,
     .types = PW_TYPE_ARRAY,
     .split = 1,
     .variant = PW_PHP_MEMBER_METHOD},
    {.name = "get_class_vars",
     .function = list_members,
     .types = PW_TYPE_ARRAY,
     .split = 1,
     .variant = PW_PHP_MEMBER_FIELD},
    {.name = "is_a", .function = is_a, .types = PW_TYPE_BOOL, .required = 2, .split = 3},
    {.name = "is_subclass_of",
     .function = is_a,
     .types = PW_TYPE_BOOL,
     .required = 2,
     .split = 3,
     .variant = 1},
    {.name = "class_alias",
     .function = class_alias,
     .types = PW_TYPE_BOOL,
     .required = 2,
     .split = 3},
    {.name = "spl_object_id",
     .function = identify_object,
     .types = PW_TYPE_INT,
     .required = 1,
     .split = 1},
    {.name = "spl_object_hash",
     .function = identify_object,
     .types = PW_TYPE_STRING,
     .required = 1,
     .split = 1},
    {.name = "pathwise\\cases", .function = list_members, .variant = PW_PHP_MEMBER_CONSTANT},
    {.name = "pathwise\\bind", .function = bind_closure, .required = 3, .split = 7},
    {.name = "pathwise\\wrap", .function = wrap_callback, .required = 1},
    {.name = "pathwise\\resume", .function = pw_php_resume, .required = 3, .split = 1},
    {.name = "pathwise\\has_one_path", .function = has_one_path},
    {.name = "pathwise\\detail", .function = unknown_value},
    {0}};
