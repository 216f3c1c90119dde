#include "lang/beam/input/member.h"

#include "lang/beam/value/bits.h"
#include "lang/beam/value/ground.h"
#include "lang/beam/value/map.h"
#include "lang/beam/value/number.h"

static bool is_ordered(pw_beam_value low, pw_beam_value high) {
  return pw_beam_number_order(low, high) <= 0;
}

bool pw_beam_shape_admits_size(const pw_beam_shape *shape, uint64_t size) {
  uint64_t base = shape->bits.base, unit = shape->bits.unit;
  return size >= base && (unit ? (size - base) % unit == 0 : size == base);
}

const pw_beam_map_field *pw_beam_member_field(const pw_beam_membership *test,
                                              const pw_beam_shape *map, pw_beam_value key,
                                              unsigned depth) {
  for (const pw_beam_map_field *field = map->fields; field < map->fields + map->arity; field++)
    if (field->literal ? test->is_same(test, key, field->literal)
                       : test->admits(test, field->key, key, depth))
      return field;
  return NULL;
}

static bool map_admits(const pw_beam_membership *test, const pw_beam_shape *shape,
                       pw_beam_value map, unsigned depth) {
  uint32_t size = pw_beam_map_size(map), missing = 0;
  for (uint32_t i = 0; i < shape->arity; i++) missing += shape->fields[i].required;
  /* Fields whose key is a literal are met once at most, so only the others need remembering. */
  uint64_t met = 0;
  for (uint32_t i = 0; i < size; i++) {
    pw_beam_map_entry entry = pw_beam_map_at(map, i);
    const pw_beam_map_field *field = pw_beam_member_field(test, shape, entry.key, depth);
    if (!field || !test->admits(test, field->value, entry.value, depth)) return false;
    uint64_t bit = field->literal ? 0 : UINT64_C(1) << (field - shape->fields) % 64;
    if (field->required && !(met & bit)) missing--;
    met |= bit;
  }
  return !missing;
}

/* Of a value that is not lazy, and is of the shape's kind. */
static bool parts_admit(const pw_beam_membership *test, const pw_beam_shape *shape,
                        pw_beam_value value, unsigned depth) {
  switch (shape->kind) {
  case PW_BEAM_KIND_INTEGER:
    return (!shape->range.low || is_ordered(shape->range.low, value)) &&
           (!shape->range.high || is_ordered(value, shape->range.high));
  case PW_BEAM_KIND_ATOM: return !shape->atom || shape->atom == value;
  case PW_BEAM_KIND_FUN:
    return shape->arity == PW_BEAM_ANY_ARITY || shape->arity == pw_beam_as_fun(value)->arity;
  case PW_BEAM_KIND_BITS: return test->admits_bits(test, shape, value);
  case PW_BEAM_KIND_CONS:
    return test->admits(test, shape->list.head, pw_beam_as_cons(value)->head, depth) &&
           test->admits(test, shape->list.tail, pw_beam_as_cons(value)->tail, depth);
  case PW_BEAM_KIND_MAP:
    return shape->example ? test->is_same(test, value, shape->example)
                          : map_admits(test, shape, value, depth);
  case PW_BEAM_KIND_TUPLE: {
    const pw_beam_tuple *tuple = pw_beam_as_tuple(value);
    bool is_open = shape->arity == PW_BEAM_ANY_ARITY;
    if (!is_open && shape->arity != tuple->box.size) return false;
    for (uint32_t i = 0; i < tuple->box.size; i++)
      if (!test->admits(test, shape->elements[is_open ? 0 : i], tuple->elements[i], depth))
        return false;
    return true;
  }
  default: return true;
  }
}

bool pw_beam_member_of_any_shape(const pw_beam_membership *test, const pw_beam_type *type,
                                 pw_beam_value value, unsigned depth) {
  for (uint32_t i = 0; i < type->count; i++)
    if (type->shapes[i]->kind == pw_beam_kind_of(value) &&
        parts_admit(test, type->shapes[i], value, depth + 1))
      return true;
  return false;
}

const pw_beam_shape *pw_beam_type_sole_list(const pw_beam_type *type) {
  const pw_beam_shape *found = NULL;
  for (uint32_t i = 0; i < type->count; i++) {
    if (type->shapes[i]->kind != PW_BEAM_KIND_CONS) continue;
    if (found) return NULL;
    found = type->shapes[i];
  }
  return found;
}

/* ---- Ground values ---- */

static bool admits(const pw_beam_membership *test, const pw_beam_type *type, pw_beam_value value,
                   unsigned depth) {
  while ((!type->is_any || type->is_well_formed) && depth <= PW_BEAM_MEMBER_DEPTH) {
    const pw_beam_shape *list = pw_beam_is_cons(value) ? pw_beam_type_sole_list(type) : NULL;
    if (!list) return pw_beam_member_of_any_shape(test, type, value, depth);
    if (!admits(test, list->list.head, pw_beam_as_cons(value)->head, depth + 1)) return false;
    type = list->list.tail;
    value = pw_beam_as_cons(value)->tail;
  }
  return true;
}

static bool admits_bits(const pw_beam_membership *test, const pw_beam_shape *shape,
                        pw_beam_value value) {
  (void)test;
  const pw_beam_bits *bits = pw_beam_as_bits(value);
  return shape->bits.is_text ? pw_beam_bits_are_utf8(*bits)
                             : pw_beam_shape_admits_size(shape, (uint64_t)bits->size);
}

static bool is_same(const pw_beam_membership *test, pw_beam_value key, pw_beam_value literal) {
  (void)test;
  return pw_beam_same_ground(key, literal);
}

static const pw_beam_membership ground = {admits, admits_bits, is_same, NULL};

bool pw_beam_type_admits_ground(const pw_beam_type *type, pw_beam_value value) {
  return admits(&ground, type, value, 0);
}

bool pw_beam_shape_admits_ground(const pw_beam_shape *shape, pw_beam_value value) {
  return pw_beam_type_admits_ground(&(pw_beam_type){.shapes = &shape, .count = 1}, value);
}

const pw_beam_map_field *pw_beam_shape_field_of_ground(const pw_beam_shape *map,
                                                       pw_beam_value key) {
  return pw_beam_member_field(&ground, map, key, 0);
}
