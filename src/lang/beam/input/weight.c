#include "lang/beam/input/weight.h"

#include "lang/beam/value/number.h"

#define EMPTY UINT32_MAX

static uint64_t lightest(const pw_beam_type *type) {
  uint32_t weight = EMPTY;
  for (uint32_t i = 0; i < type->count; i++) weight = PW_MIN(weight, type->shapes[i]->weight);
  return weight;
}

static uint64_t weigh(const pw_beam_shape *shape) {
  uint64_t weight = 2;
  switch (shape->kind) {
  case PW_BEAM_KIND_INTEGER: {
    pw_beam_value low = shape->range.low, high = shape->range.high;
    return low && high && pw_beam_number_order(low, high) > 0 ? EMPTY : 1;
  }
  case PW_BEAM_KIND_ATOM:
  case PW_BEAM_KIND_NIL: return 1;
  case PW_BEAM_KIND_FLOAT:
  case PW_BEAM_KIND_BITS: return weight;
  case PW_BEAM_KIND_CONS: return weight + lightest(shape->list.head) + lightest(shape->list.tail);
  case PW_BEAM_KIND_TUPLE:
    for (uint32_t i = 0; shape->arity != PW_BEAM_ANY_ARITY && i < shape->arity; i++)
      weight += lightest(shape->elements[i]);
    return weight;
  case PW_BEAM_KIND_MAP:
    for (const pw_beam_map_field *field = shape->fields; field < shape->fields + shape->arity;
         field++)
      if (field->required) weight += lightest(field->key) + lightest(field->value);
    return weight;
  /* Whatever cannot be written as a literal comes late. */
  case PW_BEAM_KIND_FUN: return 6;
  case PW_BEAM_KIND_PORT: return 8;
  default: return 7;
  }
}

void pw_beam_weight_assign(pw_beam_shape *const *shapes, size_t count) {
  for (size_t i = 0; i < count; i++) shapes[i]->weight = EMPTY;
  for (bool changed = true; changed;) {
    changed = false;
    /* Parts mostly come after the shapes that hold them. */
    for (size_t i = count; i--;) {
      uint64_t weight = weigh(shapes[i]);
      if (weight >= shapes[i]->weight) continue;
      shapes[i]->weight = (uint32_t)weight;
      changed = true;
    }
  }
}

void pw_beam_weight_sort_type(pw_beam_type *type) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < type->count; i++) {
    const pw_beam_shape *shape = type->shapes[i];
    if (shape->weight == EMPTY) continue;
    uint32_t place = kept++;
    for (; place && type->shapes[place - 1]->weight > shape->weight; place--)
      type->shapes[place] = type->shapes[place - 1];
    type->shapes[place] = shape;
    type->kinds |= 1U << shape->kind;
  }
  type->count = kept;
}
