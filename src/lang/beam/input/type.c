/* Reading types. The parts of a shape are put on a list and read later, so neither a recursive type
 * nor a deep one makes the reader recur. */
#include "lang/beam/input/type.h"

#include "base/map.h"
#include "base/vector.h"
#include "lang/beam/host/plain.h"
#include "lang/beam/input/weigh.h"
#include "lang/beam/value/number.h"

typedef struct pending {
  pw_type *type;
  pw_value form;
  const pw_shape *also; /* a list's tail may be that list again */
} pending;

typedef struct reader {
  pw_arena *arena;
  pw_atoms *atoms;
  pw_value table;
  pw_type *any;
  PW_VECTOR(pending) types;
  PW_VECTOR(pw_shape *) shapes;
  pw_map made; /* from a form to its shape */

  /* The union that is being flattened. */
  PW_VECTOR(const pw_shape *) members;
  pw_map followed;
  bool has_any;
} reader;

static pw_value word(reader *self, const char *text) { return pw_plain_atom(self->atoms, text); }

static bool is_form(const reader *self, pw_value form, const char *name) {
  return pw_plain_is(self->atoms, pw_value_is_atom(form) ? form : pw_plain_at(form, 0), name);
}

static uint32_t count_cells(pw_value list) {
  uint32_t count = 0;
  PW_PLAIN_EACH (cell, list) count++;
  return count;
}

static pw_type *new_type(reader *self, pw_value form, const pw_shape *also) {
  pw_type *type = pw_arena_new(self->arena, 1, sizeof *type);
  PW_PUSH(self->types, (pending){type, form, also});
  return type;
}

static const pw_type *part(reader *self, pw_value form) {
  return is_form(self, form, "any") ? self->any : new_type(self, form, NULL);
}

static pw_shape *new_shape(reader *self, pw_kind kind) {
  pw_shape *shape = pw_arena_new(self->arena, 1, sizeof *shape);
  shape->kind = kind;
  PW_PUSH(self->shapes, shape);
  return shape;
}

static pw_shape *new_list(reader *self, const pw_type *head, pw_value end) {
  pw_shape *shape = new_shape(self, PW_KIND_CONS);
  shape->list.head = head;
  shape->list.tail = new_type(self, end, shape);
  shape->list.proper = is_form(self, end, "nil") ? shape : new_list(self, head, word(self, "nil"));
  return shape;
}

static pw_shape *new_tuple(reader *self, pw_value form) {
  pw_shape *shape = new_shape(self, PW_KIND_TUPLE);
  pw_value elements = pw_value_is_atom(form) ? PW_NIL : pw_plain_at(form, 1);
  shape->elements = pw_arena_new(self->arena, count_cells(elements) + 1, sizeof *shape->elements);
  shape->elements[0] = self->any;
  PW_PLAIN_EACH (cell, elements) shape->elements[shape->arity++] = part(self, cell->head);
  if (pw_value_is_atom(form)) shape->arity = PW_ANY_ARITY;
  return shape;
}

static pw_shape *new_map(reader *self, pw_value fields) {
  pw_shape *shape = new_shape(self, PW_KIND_MAP);
  shape->fields = pw_arena_new(self->arena, count_cells(fields), sizeof *shape->fields);
  PW_PLAIN_EACH (cell, fields) {
    pw_value key = pw_plain_at(cell->head, 1);
    bool is_literal = is_form(self, key, "value");
    shape->fields[shape->arity++] = (pw_field){.key = is_literal ? self->any : part(self, key),
                                               .value = part(self, pw_plain_at(cell->head, 2)),
                                               .literal = is_literal ? pw_plain_at(key, 1) : 0,
                                               .required = is_form(self, cell->head, "required")};
  }
  return shape;
}

static pw_value bound(pw_value end) { return pw_value_is_atom(end) ? PW_NO_VALUE : end; }

static pw_shape *read_shape(reader *self, pw_value form) {
  static const char *const names[] = {
      [PW_KIND_INTEGER] = "integer", [PW_KIND_FLOAT] = "float", [PW_KIND_ATOM] = "atom",
      [PW_KIND_PORT] = "port",       [PW_KIND_FUN] = "fun",     [PW_KIND_REFERENCE] = "reference",
      [PW_KIND_PID] = "pid",         [PW_KIND_TUPLE] = "tuple", [PW_KIND_MAP] = "map",
      [PW_KIND_NIL] = "nil",         [PW_KIND_CONS] = "list",   [PW_KIND_BITS] = "bits"};
  pw_kind kind = PW_KIND_INTEGER;
  while (kind < PW_KIND_BITS && !is_form(self, form, names[kind])) kind++;
  if (kind == PW_KIND_TUPLE) return new_tuple(self, form);
  if (pw_value_is_atom(form)) return new_shape(self, kind);

  pw_value first = pw_plain_at(form, 1);
  if (kind == PW_KIND_MAP) return new_map(self, first);
  if (kind == PW_KIND_CONS) return new_list(self, part(self, first), pw_plain_at(form, 2));
  pw_shape *shape = new_shape(self, kind);
  if (kind == PW_KIND_ATOM) {
    shape->atom = first;
  } else if (kind == PW_KIND_INTEGER) {
    shape->range.low = bound(first);
    shape->range.high = bound(pw_plain_at(form, 2));
  } else if (kind == PW_KIND_BITS) {
    shape->bits.base = (uint64_t)pw_value_small_number(first);
    shape->bits.unit = (uint64_t)pw_value_small_number(pw_plain_at(form, 2));
    shape->bits.is_text = pw_value_tuple(form)->box.size > 3;
  } else {
    shape->arity = pw_value_is_atom(first) ? PW_ANY_ARITY : count_cells(first);
    shape->result = part(self, pw_plain_at(form, 2));
  }
  return shape;
}

/* Whether the first shape makes the second needless. */
static bool covers(const pw_shape *wide, const pw_shape *narrow) {
  if (wide->kind != PW_KIND_ATOM || narrow->kind != PW_KIND_ATOM) return wide == narrow;
  return !wide->atom || wide->atom == narrow->atom;
}

static void add_member(reader *self, const pw_shape *shape) {
  for (size_t i = 0; i < self->members.count; i++)
    if (covers(self->members.items[i], shape)) return;
  size_t kept = 0;
  for (size_t i = 0; i < self->members.count; i++)
    if (!covers(shape, self->members.items[i]))
      self->members.items[kept++] = self->members.items[i];
  self->members.count = kept;
  PW_PUSH(self->members, shape);
}

/* It recurs once for each entry of the table at most, and the helper limits those. */
static void flatten(reader *self, pw_value form) {
  if (is_form(self, form, "any")) {
    self->has_any = true;
  } else if (is_form(self, form, "union")) {
    PW_PLAIN_EACH (cell, pw_plain_at(form, 1)) flatten(self, cell->head);
  } else if (is_form(self, form, "ref")) {
    size_t index = (size_t)pw_value_small_number(pw_plain_at(form, 1));
    if (!(*pw_map_at(&self->followed, index))++) flatten(self, pw_plain_at(self->table, index));
  } else if (!is_form(self, form, "none")) {
    uint64_t *shape = pw_map_at(&self->made, form);
    if (!*shape) *shape = (uintptr_t)read_shape(self, form);
    add_member(self, (const pw_shape *)(uintptr_t)*shape);
  }
}

static void read_type(reader *self, pending item) {
  self->members.count = 0;
  self->has_any = false;
  pw_map_clear(&self->followed);
  flatten(self, item.form);
  if (item.also) add_member(self, item.also);
  if (self->has_any) {
    *item.type = *self->any;
    return;
  }
  item.type->count = (uint32_t)self->members.count;
  item.type->shapes = pw_arena_new(self->arena, item.type->count, sizeof *item.type->shapes);
  for (size_t i = 0; i < self->members.count; i++) item.type->shapes[i] = self->members.items[i];
}

static pw_value form_of_any(reader *self) {
  pw_arena *arena = self->arena;
  pw_value any = word(self, "any"), none = word(self, "none");
  pw_value field = PW_TUPLE(arena, word(self, "optional"), any, any);
  pw_value forms[] = {PW_TUPLE(arena, word(self, "integer"), none, none),
                      word(self, "atom"),
                      word(self, "nil"),
                      word(self, "float"),
                      PW_TUPLE(arena, word(self, "bits"), pw_value_small(0), pw_value_small(1)),
                      word(self, "tuple"),
                      PW_TUPLE(arena, word(self, "map"), pw_value_new_cons(arena, field, PW_NIL)),
                      PW_TUPLE(arena, word(self, "list"), any, any),
                      PW_TUPLE(arena, word(self, "fun"), any, any),
                      word(self, "pid"),
                      word(self, "reference"),
                      word(self, "port")};
  return PW_TUPLE(arena, word(self, "union"),
                  pw_value_new_list(arena, forms, PW_COUNT(forms), PW_NIL));
}

static pw_value only_member(const pw_type *type) {
  if (type->count != 1) return PW_NO_VALUE;
  const pw_shape *shape = type->shapes[0];
  if (shape->kind == PW_KIND_ATOM) return shape->atom;
  bool is_one = shape->kind == PW_KIND_INTEGER && shape->range.low && shape->range.high &&
                pw_number_order(shape->range.low, shape->range.high) == 0;
  return is_one ? shape->range.low : PW_NO_VALUE;
}

static void finish_shape(pw_shape *shape) {
  if (shape->kind == PW_KIND_CONS && !(shape->list.tail->kinds & PW_KINDS(NIL)))
    shape->list.proper = NULL;
  if (shape->kind != PW_KIND_MAP) return;
  for (pw_field *field = shape->fields; field < shape->fields + shape->arity; field++) {
    if (!field->literal) field->literal = only_member(field->key);
    field->is_hidden = field->literal && pw_shape_field(NULL, shape, field->literal) != field;
  }
}

const pw_type **pw_type_read(pw_arena *arena, pw_atoms *atoms, pw_value table,
                             const pw_value *forms, size_t count) {
  reader self = {.arena = arena, .atoms = atoms, .table = table};
  self.any = new_type(&self, form_of_any(&self), NULL);
  self.any->is_any = true;
  const pw_type **types = pw_arena_new(arena, count, sizeof *types);
  for (size_t i = 0; i < count; i++) types[i] = part(&self, forms[i]);
  for (size_t i = 0; i < self.types.count; i++) read_type(&self, self.types.items[i]);

  pw_weigh_shapes(self.shapes.items, self.shapes.count);
  for (size_t i = 0; i < self.types.count; i++) pw_weigh_order(self.types.items[i].type);
  for (size_t i = 0; i < self.shapes.count; i++) finish_shape(self.shapes.items[i]);

  PW_RELEASE(self.types);
  PW_RELEASE(self.shapes);
  PW_RELEASE(self.members);
  pw_map_free(&self.made);
  pw_map_free(&self.followed);
  return types;
}
