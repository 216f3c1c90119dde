/* Whether a value belongs to a type, and whether one type lies within another. */
#include "lang/beam/lazy/equal.h"
#include "lang/beam/lazy/state.h"
#include "lang/beam/number/number.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/map.h"

/* What lies deeper than this in a value is taken to fit. */
enum { DEEPEST = 1000, MOST_ASSUMED = 64, INCLUSION_STEPS = 2000 };

/* ---- Inclusion ---- */

typedef struct inclusion {
  const pw_beam_shape
      *assumed[MOST_ASSUMED][2]; /* the pairs under test, which hold if they recur */
  unsigned depth, steps;
} inclusion;

static bool type_within(inclusion *test, const pw_beam_type *inner, const pw_beam_type *outer);

static bool is_ordered(pw_beam_value low, pw_beam_value high) {
  return pw_beam_number_order(low, high) <= 0;
}

static bool fields_within(inclusion *test, const pw_beam_shape *inner, const pw_beam_shape *outer) {
  const pw_beam_map_field *first = outer->fields;
  if (outer->arity == 1 && !first->required && !first->literal && first->key->is_any &&
      first->value->is_any)
    return true;
  if (inner->arity != outer->arity) return false;
  for (uint32_t i = 0; i < inner->arity; i++) {
    const pw_beam_map_field *a = &inner->fields[i], *b = &outer->fields[i];
    if (a->literal != b->literal || a->required < b->required ||
        !type_within(test, a->key, b->key) || !type_within(test, b->key, a->key) ||
        !type_within(test, a->value, b->value))
      return false;
  }
  return true;
}

static bool parts_within(inclusion *test, const pw_beam_shape *inner, const pw_beam_shape *outer) {
  switch (inner->kind) {
  case PW_BEAM_KIND_INTEGER:
    return (!outer->range.low ||
            (inner->range.low && is_ordered(outer->range.low, inner->range.low))) &&
           (!outer->range.high ||
            (inner->range.high && is_ordered(inner->range.high, outer->range.high)));
  case PW_BEAM_KIND_ATOM: return !outer->atom || outer->atom == inner->atom;
  case PW_BEAM_KIND_FUN: return outer->arity == PW_BEAM_ANY_ARITY || outer->arity == inner->arity;
  case PW_BEAM_KIND_BITS:
    return pw_beam_shape_admits_size(outer, inner->bits.base) &&
           pw_beam_shape_admits_size(outer, inner->bits.base + inner->bits.unit);
  case PW_BEAM_KIND_CONS:
    return type_within(test, inner->list.head, outer->list.head) &&
           type_within(test, inner->list.tail, outer->list.tail);
  case PW_BEAM_KIND_MAP: return fields_within(test, inner, outer);
  case PW_BEAM_KIND_TUPLE:
    if (outer->arity != inner->arity || outer->arity == PW_BEAM_ANY_ARITY)
      return outer->arity == PW_BEAM_ANY_ARITY;
    for (uint32_t i = 0; i < inner->arity; i++)
      if (!type_within(test, inner->elements[i], outer->elements[i])) return false;
    return true;
  default: return true;
  }
}

static bool shape_within(inclusion *test, const pw_beam_shape *inner, const pw_beam_shape *outer) {
  if (inner == outer) return true;
  if (inner->kind != outer->kind) return false;
  for (unsigned i = 0; i < test->depth; i++)
    if (test->assumed[i][0] == inner && test->assumed[i][1] == outer) return true;
  if (test->depth == MOST_ASSUMED || ++test->steps > INCLUSION_STEPS) return false;
  test->assumed[test->depth][0] = inner;
  test->assumed[test->depth++][1] = outer;
  bool within = parts_within(test, inner, outer);
  test->depth--;
  return within;
}

static bool type_within(inclusion *test, const pw_beam_type *inner, const pw_beam_type *outer) {
  if (outer->is_any) return true;
  for (uint32_t i = 0; i < inner->count; i++) {
    uint32_t k = 0;
    while (k < outer->count && !shape_within(test, inner->shapes[i], outer->shapes[k])) k++;
    if (k == outer->count) return false;
  }
  return true;
}

bool pw_beam_type_within(const pw_beam_type *inner, const pw_beam_type *outer) {
  inclusion test;
  test.depth = test.steps = 0;
  return type_within(&test, inner, outer);
}

/* ---- Membership ---- */

static bool type_admits(pw_beam *beam, const pw_beam_type *type, pw_beam_value value,
                        unsigned depth);

pw_term pw_beam_type_in_range(pw_beam *beam, const pw_beam_type *type, pw_beam_value integer) {
  pw_terms *terms = beam->terms;
  pw_term somewhere = PW_FALSE;
  for (uint32_t i = 0; i < type->count; i++) {
    const pw_beam_shape *shape = type->shapes[i];
    if (shape->kind != PW_BEAM_KIND_INTEGER) continue;
    pw_beam_value low = shape->range.low, high = shape->range.high;
    pw_term above = low ? pw_term_not(terms, pw_beam_number_less(beam, integer, low)) : PW_TRUE;
    pw_term below = high ? pw_term_not(terms, pw_beam_number_less(beam, high, integer)) : PW_TRUE;
    pw_term here = pw_term_binary(terms, PW_OP_AND, above, below);
    somewhere = pw_term_binary(terms, PW_OP_OR, somewhere, here);
  }
  return somewhere;
}

static bool is_same(pw_beam *beam, pw_beam_value key, pw_beam_value literal) {
  return beam ? pw_beam_compare_exact(beam, key, literal) : pw_beam_same_ground(key, literal);
}

static const pw_beam_map_field *field_of(pw_beam *beam, const pw_beam_shape *map, pw_beam_value key,
                                         unsigned depth) {
  for (const pw_beam_map_field *field = map->fields; field < map->fields + map->arity; field++)
    if (field->literal ? is_same(beam, key, field->literal)
                       : type_admits(beam, field->key, key, depth))
      return field;
  return NULL;
}

static bool map_admits(pw_beam *beam, const pw_beam_shape *shape, pw_beam_value map,
                       unsigned depth) {
  uint32_t size = pw_beam_map_size(map), missing = 0;
  for (uint32_t i = 0; i < shape->arity; i++) missing += shape->fields[i].required;
  /* Fields whose key is a literal are met once at most, so only the others need remembering. */
  uint64_t met = 0;
  for (uint32_t i = 0; i < size; i++) {
    pw_beam_map_entry entry = pw_beam_map_at(map, i);
    const pw_beam_map_field *field = field_of(beam, shape, entry.key, depth);
    if (!field || !type_admits(beam, field->value, entry.value, depth)) return false;
    uint64_t bit = field->literal ? 0 : UINT64_C(1) << (field - shape->fields) % 64;
    if (field->required && !(met & bit)) missing--;
    met |= bit;
  }
  return !missing;
}

/* Of a value that is not lazy, and is of the shape's kind. */
static bool parts_admit(pw_beam *beam, const pw_beam_shape *shape, pw_beam_value value,
                        unsigned depth) {
  switch (shape->kind) {
  case PW_BEAM_KIND_INTEGER:
    return (!shape->range.low || is_ordered(shape->range.low, value)) &&
           (!shape->range.high || is_ordered(value, shape->range.high));
  case PW_BEAM_KIND_ATOM: return !shape->atom || shape->atom == value;
  case PW_BEAM_KIND_FUN:
    return shape->arity == PW_BEAM_ANY_ARITY || shape->arity == pw_beam_as_fun(value)->arity;
  case PW_BEAM_KIND_BITS: return pw_beam_shape_admits_bits(beam, shape, value);
  case PW_BEAM_KIND_CONS:
    return type_admits(beam, shape->list.head, pw_beam_as_cons(value)->head, depth) &&
           type_admits(beam, shape->list.tail, pw_beam_as_cons(value)->tail, depth);
  case PW_BEAM_KIND_MAP: return map_admits(beam, shape, value, depth);
  case PW_BEAM_KIND_TUPLE: {
    const pw_beam_tuple *tuple = pw_beam_as_tuple(value);
    if (shape->arity != tuple->box.size) return shape->arity == PW_BEAM_ANY_ARITY;
    for (uint32_t i = 0; i < shape->arity; i++)
      if (!type_admits(beam, shape->elements[i], tuple->elements[i], depth)) return false;
    return true;
  }
  default: return true;
  }
}

static bool lazy_atom_admitted(pw_beam *beam, const pw_beam_type *type, pw_beam_value lazy) {
  for (uint32_t i = 0; i < type->count; i++) {
    const pw_beam_shape *shape = type->shapes[i];
    if (shape->kind == PW_BEAM_KIND_ATOM &&
        (!shape->atom || pw_beam_lazy_is_atom(beam, lazy, shape->atom)))
      return true;
  }
  return false;
}

/* The type's shape of that kind, if it has just one. */
static const pw_beam_shape *sole_shape(const pw_beam_type *type, pw_beam_kind kind) {
  const pw_beam_shape *found = NULL;
  for (uint32_t i = 0; i < type->count; i++) {
    if (type->shapes[i]->kind != kind) continue;
    if (found) return NULL;
    found = type->shapes[i];
  }
  return found;
}

static bool type_admits(pw_beam *beam, const pw_beam_type *type, pw_beam_value value,
                        unsigned depth) {
  for (;;) {
    if (type->is_any || depth > DEEPEST) return true;
    if (beam) pw_beam_charge(beam, 1);
    value = pw_beam_peek(value);
    if (!pw_beam_is(beam, value, type->kinds)) return false;
    if (pw_beam_is_lazy(value)) {
      const pw_beam_lazy *lazy = pw_beam_as_lazy(value);
      if (!lazy->overlay && !lazy->deferred && pw_beam_type_within(&lazy->type, type)) return true;
      if (pw_beam_lazy_is(beam, value, PW_BEAM_KINDS(ATOM)))
        return lazy_atom_admitted(beam, type, value);
      value = pw_beam_lazy_force(beam, value);
    }
    const pw_beam_shape *list = pw_beam_is_cons(value) ? sole_shape(type, PW_BEAM_KIND_CONS) : NULL;
    if (!list) break;
    if (!type_admits(beam, list->list.head, pw_beam_as_cons(value)->head, depth + 1)) return false;
    type = list->list.tail;
    value = pw_beam_as_cons(value)->tail;
  }
  if (pw_beam_tag_of(value) == PW_BEAM_TAG_INTEGER_TERM)
    return pw_beam_branch(beam, pw_beam_type_in_range(beam, type, value));
  for (uint32_t i = 0; i < type->count; i++)
    if (type->shapes[i]->kind == pw_beam_kind_of(value) &&
        parts_admit(beam, type->shapes[i], value, depth + 1))
      return true;
  return false;
}

bool pw_beam_type_admits(pw_beam *beam, const pw_beam_type *type, pw_beam_value value) {
  return type_admits(beam, type, value, 0);
}

bool pw_beam_shape_admits(pw_beam *beam, const pw_beam_shape *shape, pw_beam_value value) {
  return type_admits(beam, &(pw_beam_type){&shape, 1, 1U << shape->kind, false}, value, 0);
}

const pw_beam_map_field *pw_beam_shape_field(pw_beam *beam, const pw_beam_shape *map,
                                             pw_beam_value key) {
  return field_of(beam, map, key, 0);
}
