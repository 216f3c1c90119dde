#include "lang/php/eval/call/construct.h"

#include "lang/php/domain/object.h"
#include "lang/php/eval/call/callback.h"
#include "lang/php/eval/call/destructor.h"
#include "lang/php/eval/call/function.h"
#include "lang/php/eval/call/method.h"
#include "lang/php/eval/check/error.h"
#include "lang/php/eval/check/member.h"
#include "lang/php/eval/class/instance.h"
#include "lang/php/eval/class/link.h"
#include "lang/php/eval/class/twin.h"
#include "lang/php/machine/library.h"
#include "lang/php/machine/note.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/state/catch.h"
#include "lang/php/state/declaration.h"
#include "lang/php/state/join.h"
#include "lang/php/state/reference.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"
#include "lang/php/value/value.h"

#include <string.h>

static void place_exception(pw_php *php, pw_php_object *exception) {
  pw_php_property_cell(php, exception, pw_php_symbol_of(php, "file"))->value =
      pw_php_running_file(php, php->frame);
  pw_php_property_cell(php, exception, pw_php_symbol_of(php, "line"))->value =
      php->frame->unit->file ? pw_php_int(php, php->operand_line)
                             : pw_php_unknown(php, PW_SOURCE_COMPUTED, "a line", PW_TYPE_INT);
}

static pw_php_value construct_leaf(pw_php *php, pw_php_value class, void *context) {
  const pw_php_arguments *arguments = context;
  if (class->kind == PW_PAGE_DECLARATION && !pw_php_link(php, class->pointer))
    class = ((const pw_php_class *)class->pointer)->name;
  if (class->kind != PW_PAGE_DECLARATION) {
    const char *name = pw_php_symbol_of(php, pw_php_describe(php, class))->name;
    if (php->library->is_database(pw_php_intern_folded(php, name, strlen(name))->name)) {
      pw_php_value client = pw_php_unknown(php, PW_SOURCE_DATABASE, name, PW_TYPE_OBJECT);
      pw_php_may_throw(php, client);
      return client;
    }
    pw_php_add_note(
        php, pw_php_is_text(class) ? PW_PAGE_LOSS_UNDEFINED : PW_PAGE_LOSS_UNKNOWN_CALLBACK, name);
    pw_php_value made = pw_php_call_undefined(php, name, arguments);
    return pw_php_derive(php, pw_php_is_text(class) ? "new" : "new of an unknown class", &made, 1,
                         PW_TYPE_OBJECT, NULL);
  }
  pw_php_check_instantiable(php, class->pointer);
  pw_php_value object = pw_php_new_twin(php, class->pointer, arguments);
  if (pw_php_derives(php, class->pointer, "throwable")) place_exception(php, object->pointer);
  pw_php_watch_object(php, object);
  const pw_php_member *constructor = pw_php_method_named(php, class->pointer, "__construct");
  if (constructor) {
    if (arguments->site) pw_php_check_access(php, class->pointer, constructor);
    pw_php_callee callee = pw_php_method_callee(php, constructor, object, class->pointer);
    pw_php_call_function(php, &callee, arguments);
  }
  pw_php_await_destructor(php, object);
  return object;
}

pw_php_value pw_php_construct(pw_php *php, pw_php_value class, const pw_php_arguments *arguments) {
  return pw_php_alive(php) ? pw_php_split(php, class, construct_leaf, (void *)arguments)
                           : pw_php_null;
}

static void share_reference(pw_php *php, const pw_php_cell *from, pw_php_cell *to) {
  if (from->value->kind == PW_PAGE_ALIAS && pw_php_unless_ended(php, from->value) == from->value)
    to->value = pw_php_counted(pw_php_hold(php, from->value));
}

/* A property that is a reference is the same one in the clone. */
static void share_references(pw_php *php, const pw_php_object *old, pw_php_object *clone) {
  for (uint32_t i = 0; i < old->class->field_count; i++)
    share_reference(php, &old->fields[i], &clone->fields[i]);
  for (const pw_php_variable *extra = old->extras; extra; extra = extra->next)
    share_reference(php, extra->cell, pw_php_property_cell(php, clone, extra->name));
}

static pw_php_value clone_leaf(pw_php *php, pw_php_value value, void *context) {
  (void)context;
  if (!(value->types & PW_TYPE_OBJECT))
    pw_php_raise(php, PW_PHP_ERROR, pw_php_always, "__clone method called on non-object");
  if (value->kind != PW_PAGE_OBJECT) return value;
  if (pw_php_object_of(value)->class->node->flags & PW_PHP_AST_IS_ENUM)
    pw_php_raise(php, PW_PHP_ERROR, pw_php_always,
                 "Trying to clone an uncloneable object of class %t", value);
  pw_php_class *class = pw_php_object_of(value)->class;
  const pw_php_member *hook = pw_php_method_named(php, class, "__clone");
  if (hook) pw_php_check_access(php, class, hook);
  pw_php_value clone = pw_php_copy_object(php, value->pointer);
  if (pw_php_has_one_path(php)) share_references(php, value->pointer, clone->pointer);
  pw_php_watch_object(php, clone);
  if (hook) pw_php_send(php, clone, "__clone", NULL, 0);
  pw_php_await_destructor(php, clone);
  return clone;
}

pw_php_value pw_php_clone(pw_php *php, pw_php_value value) {
  return pw_php_split(php, value, clone_leaf, NULL);
}
