#include "lang/php/domain/object.h"

#include "base/tunables.h"
#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/convert.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/widen.h"
#include "lang/php/machine/class.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/note.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/machine/unit.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"

void pw_php_visit_closure(const pw_php_closure *closure,
                          void (*visit)(void *context, pw_php_value value), void *context) {
  visit(context, closure->callback);
  visit(context, closure->callee.self);
  for (uint32_t i = 0; i < closure->arguments.count; i++)
    visit(context, closure->arguments.values[i]);
  const pw_php_value *captured = closure->callee.captured;
  for (uint32_t i = 0; captured && i < closure->callee.function->node->children[3]->count; i++)
    visit(context, captured[i]);
}

pw_php_value pw_php_allocate_object(pw_php *php, pw_php_class *class) {
  pw_php_object *object =
      pw_php_new_state(php, sizeof *object + class->field_count * sizeof *object->fields);
  object->class = class;
  object->site = (uint64_t)pw_php_here(php) << 32 | php->line;
  object->born = php->world->clock.epoch;
  object->number = ++php->world->heap.object_count;
  object->rest = (pw_php_cell){.value = pw_php_absent, .born = object->born};
  for (uint32_t i = 0; i < class->field_count; i++) object->fields[i] = object->rest;
  pw_php_spend(php, 2 + class->field_count / 2);
  return pw_php_handle(php, PW_PAGE_OBJECT, object);
}

pw_php_cell *pw_php_property_cell(pw_php *php, pw_php_object *object, const pw_php_symbol *name) {
  const pw_php_member *field = pw_php_field_of(php, object->class, name);
  if (field) return &object->fields[field->slot];
  for (const pw_php_variable *extra = object->extras; extra; extra = extra->next)
    if (extra->name == name) return extra->cell;
  pw_php_cell *cell = pw_php_new_cell(php, pw_php_absent, object->born);
  pw_php_list_variable(php, &object->extras, name, cell);
  if (object->is_weak) pw_php_weaken(php, cell);
  return cell;
}

static void copy_extras(pw_php *php, pw_php_object *copy, const pw_php_variable *extra) {
  if (!extra) return;
  copy_extras(php, copy, extra->next);
  pw_php_property_cell(php, copy, extra->name)->value = pw_php_load(php, extra->cell, NULL);
}

pw_php_value pw_php_copy_object(pw_php *php, pw_php_object *old) {
  pw_php_value clone = pw_php_allocate_object(php, old->class);
  pw_php_object *copy = clone->pointer;
  copy->closure = old->closure;
  copy->rest.value = pw_php_get(php, &old->rest);
  for (uint32_t i = 0; i < old->class->field_count; i++)
    copy->fields[i].value = pw_php_load(php, &old->fields[i], NULL);
  copy_extras(php, copy, old->extras);
  return clone;
}

void pw_php_weaken_object(pw_php *php, pw_php_value value) {
  pw_php_object *object = value->pointer;
  if (object->is_weak) return;
  pw_php_doubt(php, "objects that were merged into one");
  object->is_weak = true;
  PW_PUSH(php->weak_log, (pw_php_weak_change){PW_PHP_WEAKENED_OBJECT, NULL, value});
  pw_php_weaken(php, &object->rest);
  for (uint32_t i = 0; i < object->class->field_count; i++) pw_php_weaken(php, &object->fields[i]);
  for (const pw_php_variable *extra = object->extras; extra; extra = extra->next)
    pw_php_weaken(php, extra->cell);
}

pw_php_value pw_php_unknown_instance(pw_php *php, pw_php_class *class) {
  if (class->unknown_instance) return class->unknown_instance;
  class->unknown_instance = pw_php_allocate_object(php, class);
  pw_php_object *object = class->unknown_instance->pointer;
  object->born = 0;
  object->rest =
      (pw_php_cell){.value = pw_php_unknown(php, PW_SOURCE_WIDENED,
                                            "a property of an unknown object", PW_TYPE_ANY)};
  for (uint32_t i = 0; i < class->field_count; i++) object->fields[i] = object->rest;
  size_t mark = php->weak_log.count;
  pw_php_weaken_object(php, class->unknown_instance);
  php->weak_log.count = mark; /* it is weak on every path */
  return class->unknown_instance;
}

static void absorb_cell(pw_php *php, pw_php_cell *into, pw_php_value value) {
  if (pw_php_same(into->value, value)) return;
  pw_php_weaken(php, into);
  if (into->kind == PW_PHP_CELL_WEAK)
    pw_php_write_weakly(php, into,
                        pw_php_widen(php, into->value, value, PW_TUNED(php_property_strings)));
}

static void absorb_properties(pw_php *php, pw_php_value old, pw_php_object *from) {
  pw_php_object *into = old->pointer;
  php->nesting.widenings += 2;
  absorb_cell(php, &into->rest, from->rest.value);
  for (uint32_t i = 0; i < into->class->field_count; i++)
    absorb_cell(php, &into->fields[i], from->fields[i].value);
  for (const pw_php_variable *extra = from->extras; extra; extra = extra->next)
    absorb_cell(php, pw_php_property_cell(php, into, extra->name), extra->cell->value);
  pw_php_weaken_object(php, old);
  php->nesting.widenings -= 2;
}

static bool is_from_loop(const pw_php *php, const pw_php_object *object) {
  return php->nesting.fixpoints && object->born >= php->nesting.outermost_fixpoint;
}

bool pw_php_absorb_object(pw_php *php, pw_php_value old, pw_php_value added) {
  if (old->kind != PW_PAGE_OBJECT) return false;
  pw_php_object *into = old->pointer, *from = added->pointer;
  if (into->class != from->class || into->site != from->site) return false;
  if (into->closure) pw_php_doubt(php, "closures that were taken for one");
  if (into->closure)
    return into->closure->callee.function == from->closure->callee.function &&
           !into->closure->callback && into->closure->callee.self == from->closure->callee.self;
  /* A library's routes and services are few, and all that follows needs them as they are. */
  if (!into->is_weak && !is_from_loop(php, into) && !is_from_loop(php, from) &&
      pw_php_is_in_library(php))
    return false;
  absorb_properties(php, old, from);
  return true;
}

pw_php_value pw_php_merge_objects(pw_php *php, pw_php_value a, pw_php_value b) {
  pw_php_object *first = a->pointer, *second = b->pointer;
  if (first->class != second->class || first->closure ||
      php->nesting.widenings > PW_TUNED(php_merged_object_nesting))
    return NULL;
  if (second->is_weak && !first->is_weak) return pw_php_merge_objects(php, b, a);
  if (!first->is_weak) a = pw_php_copy_object(php, first);
  absorb_properties(php, a, second);
  return a;
}

pw_php_value pw_php_merge_aliases(pw_php *php, pw_php_value a, pw_php_value b) {
  pw_php_cell *first = a->pointer, *second = b->pointer;
  if (first == second) return a;
  if (!first->born || !second->born || php->nesting.widenings > PW_TUNED(php_merged_object_nesting))
    return NULL;
  pw_php_doubt(php, "references that were merged into one");
  php->nesting.widenings += 2;
  absorb_cell(php, first, second->value);
  php->nesting.widenings -= 2;
  return a;
}

/* `hidden` is the declaration of a property that a cast marks as private or protected, or NULL. */
static pw_php_value add_property(pw_php *php, pw_php_value array, const pw_php_symbol *name,
                                 pw_php_cell *cell, const pw_php_member *hidden) {
  pw_php_value value = pw_php_load(php, cell, NULL);
  if (value == pw_php_absent) return array;
  pw_php_value key = pw_php_string(php, name->name, name->size);
  if (hidden) {
    pw_php_value zero = pw_php_string(php, "", 1),
                 scope = hidden->node->flags & PW_PHP_AST_IS_PRIVATE ? hidden->owner->name
                                                                     : pw_php_c_string(php, "*");
    key = pw_php_flatten(
        php, pw_php_pair(php, pw_php_pair(php, pw_php_pair(php, zero, scope), zero), key));
  }
  return pw_php_array_set(php, array, key, value);
}

static pw_php_value add_extras(pw_php *php, pw_php_value array, const pw_php_variable *extra) {
  return extra ? add_property(php, add_extras(php, array, extra->next), extra->name, extra->cell,
                              NULL)
               : array;
}

pw_php_value pw_php_object_to_array(pw_php *php, pw_php_value value, bool with_hidden) {
  pw_php_object *object = value->pointer;
  /* The prelude's ArrayObject and ArrayIterator are cast to what they hold. */
  const pw_php_member *items =
      with_hidden && pw_php_find_member(php, object->class, PW_PHP_MEMBER_ANCESTOR,
                                        pw_php_symbol_of(php, "__arraystorage"))
          ? pw_php_find_member(php, object->class, PW_PHP_MEMBER_FIELD,
                               pw_php_symbol_of(php, "__items"))
          : NULL;
  if (items) return pw_php_to_array(php, pw_php_load(php, &object->fields[items->slot], NULL));
  pw_php_value array = pw_php_empty_array;
  pw_php_value rest = pw_php_only(php, pw_php_get(php, &object->rest), ~PW_TYPE_ABSENT);
  if (rest)
    array = pw_php_array_add_rest(
        php, array, pw_php_unknown(php, PW_SOURCE_COMPUTED, "a property's name", PW_TYPE_STRING),
        rest);
  for (uint32_t i = 0; i < object->class->member_count; i++) {
    const pw_php_member *field = object->class->members[i];
    if (field->kind == PW_PHP_MEMBER_FIELD && !with_hidden)
      field = pw_php_field_of(php, object->class, field->name);
    if (!field || field->kind != PW_PHP_MEMBER_FIELD ||
        !(with_hidden || pw_php_is_visible(php, field)))
      continue;
    bool is_marked =
        with_hidden && field->node->flags & (PW_PHP_AST_IS_PRIVATE | PW_PHP_AST_IS_PROTECTED);
    array = add_property(php, array, field->name, &object->fields[field->slot],
                         is_marked ? field : NULL);
  }
  return add_extras(php, array, object->extras);
}
