#include "lang/php/eval/class/instance.h"

#include "base/tunables.h"
#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/compare.h"
#include "lang/php/domain/convert.h"
#include "lang/php/domain/escape.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/string.h"
#include "lang/php/domain/widen.h"
#include "lang/php/eval/class/link.h"
#include "lang/php/eval/eval.h"
#include "lang/php/machine/class.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/machine/unit.h"
#include "lang/php/state/declaration.h"
#include "lang/php/state/names.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"

#include <string.h>

/* A typed property without a default has no value, and an integer default may be a float's. */
static pw_php_value initial_value(pw_php *php, const pw_php_member *member) {
  const pw_php_ast *node = member->node;
  const pw_php_ast *type = node->kind == PW_PHP_AST_FIELD       ? node->children[1]
                           : node->kind == PW_PHP_AST_PARAMETER ? node->children[2]
                                                                : NULL;
  if (!member->initializer) return type ? pw_php_absent : pw_php_null;
  pw_php_value value = pw_php_value_of(php, member->initializer);
  for (uint32_t i = 0; type && value->kind == PW_PAGE_INTEGER && i < type->count; i++)
    if (!strcmp(type->children[i]->text.bytes, "int") ||
        !strcmp(type->children[i]->text.bytes, "mixed"))
      return value;
  return type && value->kind == PW_PAGE_INTEGER ? pw_php_to_float(php, value) : value;
}

pw_php_cell *pw_php_member_cell(pw_php *php, pw_php_member *member) {
  if (member->cell) return member->cell;
  member->cell = pw_php_new_cell(php, pw_php_null, 0);
  if (member->kind == PW_PHP_MEMBER_STATIC)
    pw_php_list_variable(php, &php->world->globals.statics, member->name, member->cell);
  pw_php_frame frame = {.caller = php->frame,
                        .unit = member->unit,
                        .covered = pw_php_coverage_of(php, member->unit),
                        .class = member->owner,
                        .called_class = member->owner,
                        .returns = php->frame->returns};
  pw_php_status status = php->status;
  php->status = PW_PHP_ALIVE;
  php->frame = &frame;
  pw_php_value value = initial_value(php, member);
  if (member->node->flags & PW_PHP_AST_IS_ENUM_CASE) {
    pw_php_value instance = pw_php_new_object(php, member->owner);
    pw_php_property_cell(php, instance->pointer, pw_php_symbol_of(php, "name"))->value =
        pw_php_c_string(php, member->name->name);
    pw_php_property_cell(php, instance->pointer, pw_php_symbol_of(php, "value"))->value =
        member->initializer ? value : pw_php_absent;
    value = instance;
  }
  php->frame = frame.caller;
  if (status != PW_PHP_ALIVE) php->status = status;
  member->cell->value = value;
  return member->cell;
}

static pw_php_value instance_leaf(pw_php *php, pw_php_value value, void *context) {
  pw_php_value name = context;
  if (!(value->types & PW_TYPE_OBJECT)) return pw_php_false;
  pw_php_text text = pw_php_bytes(php, name);
  if (value->kind == PW_PAGE_OBJECT && text.bytes) {
    pw_php_class *class = pw_php_object_of(value)->class;
    const pw_php_symbol *symbol = pw_php_intern_folded(php, text.bytes, text.size);
    if (pw_php_member_of(php, class, PW_PHP_MEMBER_ANCESTOR, symbol)) return pw_php_true;
    const pw_php_cell *declared = pw_php_find_named(php, symbol, PW_PHP_SPACE_CLASS);
    bool is_declared = declared && declared->value->kind == PW_PAGE_DECLARATION;
    /* The name may be an alias. */
    pw_php_text own =
        is_declared ? pw_php_bytes(php, ((pw_php_class *)declared->value->pointer)->name) : text;
    if (is_declared || !class->has_unknown_parent)
      return pw_php_bool(is_declared &&
                         pw_php_member_of(php, class, PW_PHP_MEMBER_ANCESTOR,
                                          pw_php_intern_folded(php, own.bytes, own.size)));
  }
  return pw_php_from_condition(php, pw_php_atom(php, PW_TEST_INSTANCE, value, name, 0));
}

pw_php_condition pw_php_instance_of(pw_php *php, pw_php_value value, pw_php_value class_name) {
  if (class_name->kind == PW_PAGE_DECLARATION)
    class_name = ((pw_php_class *)class_name->pointer)->name;
  if (class_name->flags & PW_PAGE_OBJECTS)
    class_name = pw_php_unknown(php, PW_SOURCE_COMPUTED, "a class", PW_TYPE_STRING);
  return pw_php_truth(php, pw_php_map_choice(php, value, instance_leaf, (void *)class_name));
}

static void initialize(pw_php *php, pw_php_object *object, const pw_php_class *class) {
  if (class->has_shadows && class->parent) initialize(php, object, class->parent);
  for (uint32_t i = 0; i < class->member_count; i++)
    if (class->members[i]->kind == PW_PHP_MEMBER_FIELD)
      object->fields[class->members[i]->slot].value =
          pw_php_member_cell(php, class->members[i])->value;
}

pw_php_value pw_php_new_object(pw_php *php, pw_php_class *class) {
  pw_php_link(php, class);
  pw_php_value value = pw_php_allocate_object(php, class);
  pw_php_object *object = value->pointer;
  initialize(php, object, class);
  if (class->has_unknown_parent)
    object->rest.value = pw_php_abstract(
        php, pw_php_unknown(php, PW_SOURCE_UNDEFINED, "an inherited property", PW_TYPE_ANY));
  return value;
}

static void escape(void *php, pw_php_value value) { pw_php_escape(php, value, NULL); }

pw_php_value pw_php_new_closure(pw_php *php, const char *class_name, pw_php_closure closure) {
  if (php->world->heap.loose_count) pw_php_visit_closure(&closure, escape, php);
  pw_php_value value = pw_php_new_object(php, pw_php_builtin_class(php, class_name));
  pw_php_object_of(value)->closure =
      memcpy(pw_php_allocate(php, sizeof closure), &closure, sizeof closure);
  return value;
}

static pw_php_value to_object_leaf(pw_php *php, pw_php_value value, void *context) {
  (void)context;
  if (value->kind == PW_PAGE_OBJECT || value->types == PW_TYPE_OBJECT) return value;
  pw_php_value made = pw_php_new_object(php, pw_php_builtin_class(php, "stdclass"));
  pw_php_object *object = made->pointer;
  pw_php_value array =
      pw_php_is(value, PW_TYPE_SCALAR)
          ? pw_php_array_set(php, pw_php_empty_array, pw_php_c_string(php, "scalar"), value)
          : pw_php_to_array(php, value);
  object->rest.value = pw_php_one_of(php, pw_php_array_rest(array), pw_php_absent);
  for (pw_php_entry entry = {0}; pw_php_array_next(php, array, &entry);) {
    pw_php_text name = pw_php_bytes(php, entry.key);
    if (name.bytes)
      pw_php_property_cell(php, object, pw_php_intern(php, name.bytes, name.size))->value =
          pw_php_choice(php, entry.present, entry.value, pw_php_absent);
    else
      object->rest.value =
          pw_php_widen(php, object->rest.value, entry.value, PW_TUNED(php_property_strings));
  }
  return made;
}

pw_php_value pw_php_to_object(pw_php *php, pw_php_value value) {
  return pw_php_map_choice(php, value, to_object_leaf, NULL);
}
