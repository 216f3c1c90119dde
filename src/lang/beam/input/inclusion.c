#include "lang/beam/input/inclusion.h"

#include "base/tunables.h"
#include "lang/beam/input/member.h"
#include "lang/beam/value/number.h"

enum { MOST_ASSUMED = 64 };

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
  /* A well-formed map's first field may only bar a key. */
  uint32_t barred = inner->arity == outer->arity + 1 && !inner->fields[0].value->count;
  if (inner->arity - barred != outer->arity) return false;
  for (uint32_t i = 0; i < outer->arity; i++) {
    const pw_beam_map_field *a = &inner->fields[i + barred], *b = &outer->fields[i];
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
  if (test->depth == MOST_ASSUMED || ++test->steps > PW_TUNED(beam_inclusion_steps)) return false;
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
