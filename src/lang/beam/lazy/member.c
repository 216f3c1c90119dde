#include "lang/beam/lazy/member.h"

#include "lang/beam/input/inclusion.h"
#include "lang/beam/input/member.h"
#include "lang/beam/lazy/atoms.h"
#include "lang/beam/lazy/equal.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/lazy/scalars.h"
#include "lang/beam/machine/limits.h"

static bool lazy_atom_admitted(pw_beam *beam, const pw_beam_type *type, pw_beam_value lazy) {
  for (uint32_t i = 0; i < type->count; i++) {
    const pw_beam_shape *shape = type->shapes[i];
    if (shape->kind == PW_BEAM_KIND_ATOM &&
        (!shape->atom || pw_beam_lazy_is_atom(beam, lazy, shape->atom)))
      return true;
  }
  return false;
}

static bool admits(const pw_beam_membership *test, const pw_beam_type *type, pw_beam_value value,
                   unsigned depth) {
  pw_beam *beam = test->context;
  for (;;) {
    if (type->is_any || depth > PW_BEAM_MEMBER_DEPTH) return true;
    pw_beam_charge(beam, 1);
    value = pw_beam_peek(value);
    if (!pw_beam_is(beam, value, type->kinds)) return false;
    if (pw_beam_is_lazy(value)) {
      const pw_beam_lazy *lazy = pw_beam_as_lazy(value);
      if (!lazy->overlay && !lazy->deferred && pw_beam_type_within(&lazy->type, type)) return true;
      if (pw_beam_lazy_is(beam, value, PW_BEAM_KINDS(ATOM)))
        return lazy_atom_admitted(beam, type, value);
      value = pw_beam_lazy_force(beam, value);
    }
    const pw_beam_shape *list = pw_beam_is_cons(value) ? pw_beam_type_sole_list(type) : NULL;
    if (!list) break;
    if (!admits(test, list->list.head, pw_beam_as_cons(value)->head, depth + 1)) return false;
    type = list->list.tail;
    value = pw_beam_as_cons(value)->tail;
  }
  if (pw_beam_tag_of(value) == PW_BEAM_TAG_INTEGER_TERM)
    return pw_beam_branch(beam, pw_beam_type_in_range(beam, type, value));
  return pw_beam_member_of_any_shape(test, type, value, depth);
}

static bool admits_bits(const pw_beam_membership *test, const pw_beam_shape *shape,
                        pw_beam_value bits) {
  return pw_beam_shape_admits_bits(test->context, shape, bits);
}

static bool is_same(const pw_beam_membership *test, pw_beam_value key, pw_beam_value literal) {
  return pw_beam_compare_exact(test->context, key, literal);
}

bool pw_beam_type_admits(pw_beam *beam, const pw_beam_type *type, pw_beam_value value) {
  return admits(&(pw_beam_membership){admits, admits_bits, is_same, beam}, type, value, 0);
}

const pw_beam_map_field *pw_beam_shape_field(pw_beam *beam, const pw_beam_shape *map,
                                             pw_beam_value key) {
  return pw_beam_member_field(&(pw_beam_membership){admits, admits_bits, is_same, beam}, map, key,
                              0);
}
