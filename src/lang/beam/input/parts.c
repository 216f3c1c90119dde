#include "lang/beam/input/parts.h"

#include "lang/beam/input/member.h"
#include "lang/beam/value/map.h"

enum { MOST_PARTS = 4096, DEEPEST = 100 };

typedef struct walk {
  pw_beam_part_test *test;
  const void *context;
  unsigned parts;
} walk;

/* A witness holds notes in place of funs, which no type admits. So where the value's kind leaves
 * one shape, that is taken untested. */
static const pw_beam_shape *shape_of(const pw_beam_type *type, pw_beam_value value) {
  const pw_beam_shape *first = NULL;
  uint32_t count = 0;
  for (uint32_t i = type->count; i--;)
    if (type->shapes[i]->kind == pw_beam_kind_of(value)) first = type->shapes[i], count++;
  for (uint32_t i = 0; count > 1 && i < type->count; i++)
    if (pw_beam_shape_admits_ground(type->shapes[i], value)) return type->shapes[i];
  return first;
}

static bool visit(walk *self, const pw_beam_type *type, pw_beam_value value, unsigned depth);

static bool visit_list(walk *self, const pw_beam_shape *shape, pw_beam_value list, unsigned depth) {
  for (; pw_beam_is_cons(list) && self->parts < MOST_PARTS; list = pw_beam_as_cons(list)->tail)
    if (visit(self, shape->list.head, pw_beam_as_cons(list)->head, depth)) return true;
  return list != PW_BEAM_NIL && visit(self, shape->list.tail, list, depth);
}

static bool visit_tuple(walk *self, const pw_beam_shape *shape, pw_beam_value tuple,
                        unsigned depth) {
  bool is_open = shape->arity == PW_BEAM_ANY_ARITY;
  for (uint32_t i = 0; i < PW_MIN(pw_beam_as_tuple(tuple)->box.size, shape->arity); i++)
    if (visit(self, shape->elements[is_open ? 0 : i], pw_beam_element(tuple, i), depth))
      return true;
  return false;
}

static bool visit_map(walk *self, const pw_beam_shape *shape, pw_beam_value map, unsigned depth) {
  for (uint32_t i = 0; i < pw_beam_map_size(map) && self->parts < MOST_PARTS; i++) {
    pw_beam_map_entry entry = pw_beam_map_at(map, i);
    const pw_beam_map_field *field = pw_beam_shape_field_of_ground(shape, entry.key);
    if (field && ((!field->literal && visit(self, field->key, entry.key, depth)) ||
                  visit(self, field->value, entry.value, depth)))
      return true;
  }
  return false;
}

static bool visit(walk *self, const pw_beam_type *type, pw_beam_value value, unsigned depth) {
  if (++self->parts > MOST_PARTS || ++depth > DEEPEST) return false;
  const pw_beam_shape *shape = shape_of(type, value);
  if (self->test((pw_beam_part){value, type, shape}, self->context)) return true;
  if (!shape) return false;
  if (shape->kind == PW_BEAM_KIND_CONS) return visit_list(self, shape, value, depth);
  if (shape->kind == PW_BEAM_KIND_TUPLE) return visit_tuple(self, shape, value, depth);
  return shape->kind == PW_BEAM_KIND_MAP && !shape->example && visit_map(self, shape, value, depth);
}

bool pw_beam_type_has_part(const pw_beam_type *type, pw_beam_value value, pw_beam_part_test *test,
                           const void *context) {
  return visit(&(walk){test, context, 0}, type, value, 0);
}
