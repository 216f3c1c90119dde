/* The parts of a shape are put on a worklist and read later, so that neither a recursive type nor a
 * deep one makes the reader recurse. */
#include "lang/beam/input/type.h"

#include "base/map.h"
#include "base/vector.h"
#include "lang/beam/input/member.h"
#include "lang/beam/input/seed.h"
#include "lang/beam/input/weight.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/number.h"

typedef struct pending {
  pw_beam_type *type;
  pw_beam_value form;
  const pw_beam_shape *also; /* a list's tail may be that list again */
} pending;

typedef struct reader {
  pw_arena *arena;
  pw_beam_atoms *atoms;
  pw_beam_value table;
  pw_beam_type *any, *term; /* the second is made when it is first needed */
  PW_VECTOR(pending) types;
  PW_VECTOR(pw_beam_shape *) shapes;
  pw_map made; /* from a form to its shape */

  /* The union that is being flattened. */
  PW_VECTOR(const pw_beam_shape *) members;
  pw_map followed;
  bool has_any, has_term, is_opaque;
} reader;

static pw_beam_value word(reader *self, const char *text) {
  return pw_beam_atom_named(self->atoms, text);
}

static bool is_form(const reader *self, pw_beam_value form, const char *name) {
  return pw_beam_is_atom_named(self->atoms, pw_beam_is_atom(form) ? form : pw_beam_element(form, 0),
                               name);
}

static uint32_t count_cells(pw_beam_value list) {
  uint32_t count = 0;
  PW_BEAM_EACH (cell, list) count++;
  return count;
}

static pw_beam_type *new_type(reader *self, pw_beam_value form, const pw_beam_shape *also) {
  pw_beam_type *type = pw_arena_new(self->arena, 1, sizeof *type);
  PW_PUSH(self->types, (pending){type, form, also});
  return type;
}

static const pw_beam_type *part(reader *self, pw_beam_value form) {
  if (is_form(self, form, "any")) return self->any;
  if (!is_form(self, form, "term")) return new_type(self, form, NULL);
  if (!self->term) self->term = new_type(self, form, NULL);
  return self->term;
}

static pw_beam_shape *new_shape(reader *self, pw_beam_kind kind) {
  pw_beam_shape *shape = pw_arena_new(self->arena, 1, sizeof *shape);
  shape->kind = kind;
  PW_PUSH(self->shapes, shape);
  return shape;
}

static pw_beam_shape *new_list(reader *self, const pw_beam_type *head, pw_beam_value end) {
  pw_beam_shape *shape = new_shape(self, PW_BEAM_KIND_CONS);
  shape->list.head = head;
  shape->list.tail = new_type(self, end, shape);
  shape->list.proper = is_form(self, end, "nil") ? shape : new_list(self, head, word(self, "nil"));
  return shape;
}

static pw_beam_shape *new_tuple(reader *self, pw_beam_value form) {
  pw_beam_shape *shape = new_shape(self, PW_BEAM_KIND_TUPLE);
  pw_beam_value elements = pw_beam_is_atom(form) ? word(self, "any") : pw_beam_element(form, 1);
  shape->elements = pw_arena_new(self->arena, count_cells(elements) + 1, sizeof *shape->elements);
  shape->elements[0] = pw_beam_is_atom(elements) ? part(self, elements) : self->any;
  PW_BEAM_EACH (cell, elements) shape->elements[shape->arity++] = part(self, cell->head);
  if (pw_beam_is_atom(elements)) shape->arity = PW_BEAM_ANY_ARITY;
  return shape;
}

static pw_beam_shape *new_map(reader *self, pw_beam_value fields) {
  pw_beam_shape *shape = new_shape(self, PW_BEAM_KIND_MAP);
  shape->fields = pw_arena_new(self->arena, count_cells(fields), sizeof *shape->fields);
  PW_BEAM_EACH (cell, fields) {
    pw_beam_value key = pw_beam_element(cell->head, 1);
    bool is_literal = is_form(self, key, "value");
    shape->fields[shape->arity++] =
        (pw_beam_map_field){.key = is_literal ? self->any : part(self, key),
                            .value = part(self, pw_beam_element(cell->head, 2)),
                            .literal = is_literal ? pw_beam_element(key, 1) : 0,
                            .required = is_form(self, cell->head, "required")};
  }
  return shape;
}

static const pw_beam_type **read_parameters(reader *self, pw_beam_value forms) {
  const pw_beam_type **types = pw_arena_new(self->arena, count_cells(forms) + 1, sizeof *types);
  size_t count = 0;
  PW_BEAM_EACH (cell, forms) types[count++] = part(self, cell->head);
  return types;
}

static pw_beam_value bound(pw_beam_value end) {
  return pw_beam_is_atom(end) ? PW_BEAM_NO_VALUE : end;
}

static pw_beam_shape *with_example(reader *self, pw_beam_shape *shape, pw_beam_value form) {
  shape->example = pw_beam_seed_realize(self->arena, self->atoms, pw_beam_element(form, 1));
  return shape;
}

static pw_beam_shape *read_shape(reader *self, pw_beam_value form) {
  static const char *const names[] = {
      [PW_BEAM_KIND_INTEGER] = "integer", [PW_BEAM_KIND_FLOAT] = "float",
      [PW_BEAM_KIND_ATOM] = "atom",       [PW_BEAM_KIND_PORT] = "port",
      [PW_BEAM_KIND_FUN] = "fun",         [PW_BEAM_KIND_REFERENCE] = "reference",
      [PW_BEAM_KIND_PID] = "pid",         [PW_BEAM_KIND_TUPLE] = "tuple",
      [PW_BEAM_KIND_MAP] = "map",         [PW_BEAM_KIND_NIL] = "nil",
      [PW_BEAM_KIND_CONS] = "list",       [PW_BEAM_KIND_BITS] = "bits"};
  if (is_form(self, form, "module"))
    return with_example(self, new_shape(self, PW_BEAM_KIND_ATOM), form);
  if (is_form(self, form, "exactly"))
    return with_example(self, new_map(self, pw_beam_element(form, 2)), form);
  pw_beam_kind kind = PW_BEAM_KIND_INTEGER;
  while (kind < PW_BEAM_KIND_BITS && !is_form(self, form, names[kind])) kind++;
  if (kind == PW_BEAM_KIND_TUPLE) return new_tuple(self, form);
  if (pw_beam_is_atom(form)) return new_shape(self, kind);

  pw_beam_value first = pw_beam_element(form, 1);
  if (kind == PW_BEAM_KIND_MAP) return new_map(self, first);
  if (kind == PW_BEAM_KIND_CONS) return new_list(self, part(self, first), pw_beam_element(form, 2));
  pw_beam_shape *shape = new_shape(self, kind);
  if (kind == PW_BEAM_KIND_ATOM) {
    shape->atom = first;
  } else if (kind == PW_BEAM_KIND_INTEGER) {
    shape->range.low = bound(first);
    shape->range.high = bound(pw_beam_element(form, 2));
  } else if (kind == PW_BEAM_KIND_BITS) {
    shape->bits.base = (uint64_t)pw_beam_small_number(first);
    shape->bits.unit = (uint64_t)pw_beam_small_number(pw_beam_element(form, 2));
    shape->bits.is_text = pw_beam_as_tuple(form)->box.size > 3;
  } else {
    shape->arity = pw_beam_is_atom(first) ? PW_BEAM_ANY_ARITY : count_cells(first);
    shape->result = part(self, pw_beam_element(form, 2));
    if (!pw_beam_is_atom(first)) shape->parameters = read_parameters(self, first);
  }
  return shape;
}

/* Whether the first shape makes the second needless. */
static bool covers(const pw_beam_shape *wide, const pw_beam_shape *narrow) {
  if (wide->kind != PW_BEAM_KIND_ATOM || narrow->kind != PW_BEAM_KIND_ATOM) return wide == narrow;
  return !wide->atom || wide->atom == narrow->atom;
}

static void add_member(reader *self, const pw_beam_shape *shape) {
  for (size_t i = 0; i < self->members.count; i++)
    if (covers(self->members.items[i], shape)) return;
  size_t kept = 0;
  for (size_t i = 0; i < self->members.count; i++)
    if (!covers(shape, self->members.items[i]))
      self->members.items[kept++] = self->members.items[i];
  self->members.count = kept;
  PW_PUSH(self->members, shape);
}

/* This recurses at most once for each entry of the table, whose size the helper limits. */
static void flatten(reader *self, pw_beam_value form) {
  if (is_form(self, form, "any")) {
    self->has_any = true;
  } else if (is_form(self, form, "term")) {
    self->has_term = true;
  } else if (is_form(self, form, "opaque")) {
    bool was_opaque = self->is_opaque;
    self->is_opaque = true;
    flatten(self, pw_beam_element(form, 1));
    self->is_opaque = was_opaque;
  } else if (is_form(self, form, "union")) {
    PW_BEAM_EACH (cell, pw_beam_element(form, 1)) flatten(self, cell->head);
  } else if (is_form(self, form, "ref")) {
    size_t index = (size_t)pw_beam_small_number(pw_beam_element(form, 1));
    if (!(*pw_map_at(&self->followed, index))++) flatten(self, pw_beam_element(self->table, index));
  } else if (!is_form(self, form, "none")) {
    uint64_t *shape = pw_map_at(&self->made, form);
    if (!*shape) *shape = (uintptr_t)read_shape(self, form);
    pw_beam_shape *member = (pw_beam_shape *)(uintptr_t)*shape;
    member->is_opaque |=
        self->is_opaque && !pw_beam_is_atom(form) && member->kind != PW_BEAM_KIND_ATOM;
    add_member(self, member);
  }
}

static void read_type(reader *self, pending item) {
  self->members.count = 0;
  self->has_any = self->has_term = false;
  pw_map_clear(&self->followed);
  flatten(self, item.form);
  if (item.also) add_member(self, item.also);
  if (self->has_term) {
    self->members.count = 0;
    pw_map_clear(&self->followed);
    flatten(self, pw_beam_element(self->table, PW_BEAM_TABLE_TERMS));
    item.type->is_any = item.type->is_well_formed = true;
  }
  if (self->has_any) {
    *item.type = *self->any;
    return;
  }
  item.type->count = (uint32_t)self->members.count;
  item.type->shapes = pw_arena_new(self->arena, item.type->count, sizeof *item.type->shapes);
  for (size_t i = 0; i < self->members.count; i++) item.type->shapes[i] = self->members.items[i];
}

static pw_beam_value form_of_any(reader *self) {
  pw_arena *arena = self->arena;
  pw_beam_value any = word(self, "any"), none = word(self, "none");
  pw_beam_value field = PW_BEAM_TUPLE(arena, word(self, "optional"), any, any);
  pw_beam_value forms[] = {
      PW_BEAM_TUPLE(arena, word(self, "integer"), none, none),
      word(self, "atom"),
      word(self, "nil"),
      word(self, "float"),
      PW_BEAM_TUPLE(arena, word(self, "bits"), pw_beam_small(0), pw_beam_small(1)),
      word(self, "tuple"),
      PW_BEAM_TUPLE(arena, word(self, "map"), pw_beam_new_cons(arena, field, PW_BEAM_NIL)),
      PW_BEAM_TUPLE(arena, word(self, "list"), any, any),
      PW_BEAM_TUPLE(arena, word(self, "fun"), any, any),
      word(self, "pid"),
      word(self, "reference"),
      word(self, "port")};
  return PW_BEAM_TUPLE(arena, word(self, "union"),
                       pw_beam_new_list(arena, forms, PW_COUNT(forms), PW_BEAM_NIL));
}

static pw_beam_value only_member(const pw_beam_type *type) {
  if (type->count != 1) return PW_BEAM_NO_VALUE;
  const pw_beam_shape *shape = type->shapes[0];
  if (shape->kind == PW_BEAM_KIND_ATOM) return shape->atom;
  bool is_one = shape->kind == PW_BEAM_KIND_INTEGER && shape->range.low && shape->range.high &&
                pw_beam_number_order(shape->range.low, shape->range.high) == 0;
  return is_one ? shape->range.low : PW_BEAM_NO_VALUE;
}

static void finish_shape(pw_beam_shape *shape) {
  if (shape->kind == PW_BEAM_KIND_CONS && !(shape->list.tail->kinds & PW_BEAM_KINDS(NIL)))
    shape->list.proper = NULL;
  if (shape->kind != PW_BEAM_KIND_MAP) return;
  for (pw_beam_map_field *field = shape->fields; field < shape->fields + shape->arity; field++) {
    if (!field->literal) field->literal = only_member(field->key);
    field->is_hidden =
        field->literal && pw_beam_shape_field_of_ground(shape, field->literal) != field;
  }
}

const pw_beam_type **pw_beam_type_read(pw_arena *arena, pw_beam_atoms *atoms, pw_beam_value table,
                                       const pw_beam_value *forms, size_t count) {
  reader self = {.arena = arena, .atoms = atoms, .table = table};
  self.any = new_type(&self, form_of_any(&self), NULL);
  self.any->is_any = true;
  const pw_beam_type **types = pw_arena_new(arena, count, sizeof *types);
  for (size_t i = 0; i < count; i++) types[i] = part(&self, forms[i]);
  for (size_t i = 0; i < self.types.count; i++) read_type(&self, self.types.items[i]);

  pw_beam_weight_assign(self.shapes.items, self.shapes.count);
  for (size_t i = 0; i < self.types.count; i++) pw_beam_weight_sort_type(self.types.items[i].type);
  for (size_t i = 0; i < self.shapes.count; i++) finish_shape(self.shapes.items[i]);

  PW_RELEASE(self.types);
  PW_RELEASE(self.shapes);
  PW_RELEASE(self.members);
  pw_map_free(&self.made);
  pw_map_free(&self.followed);
  return types;
}
