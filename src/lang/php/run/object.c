/* Making, copying and converting objects. */
#include "lang/php/builtin/library.h"
#include "lang/php/run/evaluate.h"

enum { ABSORBED_ROOM = 4, MAX_UNITING = 4 };

static pw_php_value allocate_object(pw_php *php, pw_php_class *class) {
  pw_php_link(php, class);
  pw_php_object *object =
      pw_php_new_state(php, sizeof *object + class->field_count * sizeof *object->fields);
  object->class = class;
  object->site = (uint64_t)pw_php_here(php) << 32 | php->line;
  object->born = php->world->epoch;
  object->number = ++php->world->objects;
  object->rest = (pw_php_cell){.value = pw_php_absent, .born = object->born};
  for (uint32_t i = 0; i < class->field_count; i++) object->fields[i] = object->rest;
  php->world->effort += 2 + class->field_count / 2;
  return pw_php_handle(php, PW_PAGE_OBJECT, object);
}

static void initialize(pw_php *php, pw_php_object *object, const pw_php_class *class) {
  if (class->has_shadows && class->parent) initialize(php, object, class->parent);
  for (uint32_t i = 0; i < class->member_count; i++)
    if (class->members[i]->kind == PW_PHP_MEMBER_FIELD)
      object->fields[class->members[i]->slot].value =
          pw_php_member_cell(php, class->members[i])->value;
}

pw_php_value pw_php_new_object(pw_php *php, pw_php_class *class) {
  pw_php_value value = allocate_object(php, class);
  pw_php_object *object = value->pointer;
  initialize(php, object, class);
  if (class->has_unknown_parent)
    object->rest.value = pw_php_blur(
        php, pw_php_unknown(php, PW_SOURCE_UNDEFINED, "an inherited property", PW_TYPE_ANY));
  return value;
}

pw_php_value pw_php_new_closure(pw_php *php, const char *class_name, pw_php_closure closure) {
  pw_php_value value = pw_php_new_object(php, pw_php_builtin_class(php, class_name));
  pw_php_object_of(value)->closure =
      memcpy(pw_php_allocate(php, sizeof closure), &closure, sizeof closure);
  return value;
}

pw_php_cell *pw_php_property_cell(pw_php *php, pw_php_object *object, const pw_php_symbol *name) {
  const pw_php_member *field = pw_php_field_of(php, object->class, name);
  if (field) return &object->fields[field->slot];
  for (const pw_php_variable *extra = object->extras; extra; extra = extra->next)
    if (extra->name == name) return extra->cell;
  pw_php_cell *cell = pw_php_new_cell(php, pw_php_absent, object->born);
  pw_php_list_variable(php, &object->extras, name, cell);
  if (object->is_shared) pw_php_weaken(php, cell);
  return cell;
}

static pw_php_value construct_leaf(pw_php *php, pw_php_value class, void *context) {
  const pw_php_arguments *arguments = context;
  if (class->kind == PW_PAGE_DECLARATION && !pw_php_link(php, class->pointer))
    class = ((const pw_php_class *)class->pointer)->name;
  if (class->kind != PW_PAGE_DECLARATION) {
    const char *name = pw_php_symbol_of(php, pw_php_pattern(php, class))->name;
    if (pw_php_library_is_database(pw_php_intern_folded(php, name, strlen(name))->name)) {
      pw_php_value client = pw_php_unknown(php, PW_SOURCE_DATABASE, name, PW_TYPE_OBJECT);
      pw_php_may_throw(php, client);
      return client;
    }
    pw_php_add_note(php, pw_php_is_text(class) ? PW_NOTE_UNDEFINED : PW_NOTE_UNKNOWN_CALLBACK,
                    name);
    pw_php_value made = pw_php_call_undefined(php, name, arguments);
    return pw_php_derive(php, pw_php_is_text(class) ? "new" : "new of an unknown class", &made, 1,
                         PW_TYPE_OBJECT, NULL);
  }
  pw_php_value object = pw_php_new_object(php, class->pointer);
  const pw_php_member *constructor = pw_php_method_named(php, class->pointer, "__construct");
  if (constructor) {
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

static void copy_extras(pw_php *php, pw_php_object *copy, const pw_php_variable *extra) {
  if (!extra) return;
  copy_extras(php, copy, extra->next);
  pw_php_property_cell(php, copy, extra->name)->value = pw_php_load(php, extra->cell, NULL);
}

static pw_php_value copy_object(pw_php *php, pw_php_object *old) {
  pw_php_value clone = allocate_object(php, old->class);
  pw_php_object *copy = clone->pointer;
  copy->closure = old->closure;
  copy->rest.value = pw_php_get(php, &old->rest);
  for (uint32_t i = 0; i < old->class->field_count; i++)
    copy->fields[i].value = pw_php_load(php, &old->fields[i], NULL);
  copy_extras(php, copy, old->extras);
  return clone;
}

static pw_php_value clone_leaf(pw_php *php, pw_php_value value, void *context) {
  (void)context;
  if (value->kind != PW_PAGE_OBJECT) return value;
  pw_php_value clone = copy_object(php, value->pointer);
  if (pw_php_method_named(php, pw_php_object_of(value)->class, "__clone"))
    pw_php_send(php, clone, "__clone", NULL, 0);
  pw_php_await_destructor(php, clone);
  return clone;
}

pw_php_value pw_php_clone(pw_php *php, pw_php_value value) {
  return pw_php_split(php, value, clone_leaf, NULL);
}

void pw_php_share(pw_php *php, pw_php_value value) {
  pw_php_object *object = value->pointer;
  if (object->is_shared) return;
  object->is_shared = true;
  pw_php_weaken(php, &object->rest);
  for (uint32_t i = 0; i < object->class->field_count; i++) pw_php_weaken(php, &object->fields[i]);
  for (const pw_php_variable *extra = object->extras; extra; extra = extra->next)
    pw_php_weaken(php, extra->cell);
}

pw_php_value pw_php_stand_in(pw_php *php, pw_php_class *class) {
  if (class->stand_in) return class->stand_in;
  class->stand_in = allocate_object(php, class);
  pw_php_object *object = class->stand_in->pointer;
  object->born = 0;
  object->rest =
      (pw_php_cell){.value = pw_php_unknown(php, PW_SOURCE_WIDENED,
                                            "a property of an unknown object", PW_TYPE_ANY)};
  for (uint32_t i = 0; i < class->field_count; i++) object->fields[i] = object->rest;
  pw_php_share(php, class->stand_in);
  return class->stand_in;
}

static void absorb_cell(pw_php *php, pw_php_cell *into, pw_php_value value) {
  if (pw_php_same(into->value, value)) return;
  pw_php_weaken(php, into);
  if (into->kind == PW_PHP_CELL_WEAK)
    into->value = pw_php_cover(php, into->value, value, ABSORBED_ROOM);
}

static void absorb_properties(pw_php *php, pw_php_value old, pw_php_object *from) {
  pw_php_object *into = old->pointer;
  php->covering += 2;
  absorb_cell(php, &into->rest, from->rest.value);
  for (uint32_t i = 0; i < into->class->field_count; i++)
    absorb_cell(php, &into->fields[i], from->fields[i].value);
  for (const pw_php_variable *extra = from->extras; extra; extra = extra->next)
    absorb_cell(php, pw_php_property_cell(php, into, extra->name), extra->cell->value);
  pw_php_share(php, old);
  php->covering -= 2;
}

bool pw_php_absorb_object(pw_php *php, pw_php_value old, pw_php_value added) {
  if (old->kind != PW_PAGE_OBJECT) return false;
  pw_php_object *into = old->pointer, *from = added->pointer;
  if (into->class != from->class || into->site != from->site) return false;
  if (into->closure)
    return into->closure->callee.function == from->closure->callee.function &&
           !into->closure->callback && into->closure->callee.self == from->closure->callee.self;
  absorb_properties(php, old, from);
  return true;
}

pw_php_value pw_php_unite_objects(pw_php *php, pw_php_value a, pw_php_value b) {
  pw_php_object *first = a->pointer, *second = b->pointer;
  if (first->class != second->class || first->closure || php->covering > MAX_UNITING) return NULL;
  if (second->is_shared && !first->is_shared) return pw_php_unite_objects(php, b, a);
  if (!first->is_shared) a = copy_object(php, first);
  absorb_properties(php, a, second);
  return a;
}

/* Those of named variables stay apart. */
pw_php_value pw_php_unite_aliases(pw_php *php, pw_php_value a, pw_php_value b) {
  pw_php_cell *first = a->pointer, *second = b->pointer;
  if (first == second) return a;
  if (!first->born || !second->born || php->covering > MAX_UNITING) return NULL;
  php->covering += 2;
  absorb_cell(php, first, second->value);
  php->covering -= 2;
  return a;
}

pw_php_value pw_php_object_to_string(pw_php *php, pw_php_value object) {
  if (!pw_php_method_named(php, pw_php_object_of(object)->class, "__tostring"))
    return pw_php_unknown(php, PW_SOURCE_COMPUTED, "an object as a string", PW_TYPE_STRING);
  pw_php_value string = pw_php_send(php, object, "__tostring", NULL, 0);
  return string->flags & PW_PAGE_OBJECTS ? pw_php_any_of(php, string, PW_TYPE_STRING)
                                         : pw_php_to_string(php, string);
}

static pw_php_value add_property(pw_php *php, pw_php_value array, const pw_php_symbol *name,
                                 pw_php_cell *cell) {
  pw_php_value value = pw_php_load(php, cell, NULL);
  return value == pw_php_absent
             ? array
             : pw_php_array_set(php, array, pw_php_string(php, name->name, name->size), value);
}

static pw_php_value add_extras(pw_php *php, pw_php_value array, const pw_php_variable *extra) {
  return extra ? add_property(php, add_extras(php, array, extra->next), extra->name, extra->cell)
               : array;
}

pw_php_value pw_php_object_to_array(pw_php *php, pw_php_value value, bool with_hidden) {
  pw_php_object *object = value->pointer;
  pw_php_value array = pw_php_empty_array;
  pw_php_value rest = pw_php_only(php, pw_php_get(php, &object->rest), ~PW_TYPE_ABSENT);
  if (rest)
    array = pw_php_array_add_rest(
        php, array, pw_php_unknown(php, PW_SOURCE_COMPUTED, "a property's name", PW_TYPE_STRING),
        rest);
  for (uint32_t i = 0; i < object->class->member_count; i++) {
    const pw_php_member *field = object->class->members[i];
    if (field->kind == PW_PHP_MEMBER_FIELD && (with_hidden || pw_php_is_visible(php, field)))
      array = add_property(php, array, field->name, &object->fields[field->slot]);
  }
  return add_extras(php, array, object->extras);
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
      object->rest.value = pw_php_cover(php, object->rest.value, entry.value, ABSORBED_ROOM);
  }
  return made;
}

pw_php_value pw_php_to_object(pw_php *php, pw_php_value value) {
  return pw_php_map_choice(php, value, to_object_leaf, NULL);
}
