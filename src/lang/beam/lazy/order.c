#include "lang/beam/lazy/order.h"

#include "lang/beam/bits/compare.h"
#include "lang/beam/lazy/atoms.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/map_access.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/decision.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/value/map.h"
#include "lang/beam/value/number.h"
#include "lang/beam/value/pairs.h"

#include <math.h>

/* The keys of a map are ordered exactly, even within a comparison by ==. These two markers, which
 * no value equals, are pushed on the stack to set `exact` back once the keys are done. */
static const pw_beam_value modes[2] = {PW_BEAM_KIND_INTERNAL << 3 | PW_BEAM_TAG_HANDLE,
                                       1 << 8 | PW_BEAM_KIND_INTERNAL << 3 | PW_BEAM_TAG_HANDLE};

typedef struct ordering {
  pw_beam *beam;
  pw_beam_decision decision;
  bool exact;
  pw_term less, same; /* of the parts compared so far */
  pw_beam_pairs pending;
} ordering;

/* Adds a part whose order may be symbolic. Like the functions below, it gives 0 if the comparison
 * must go on, and otherwise the order of this part. */
static int add_part(ordering *self, pw_term less, pw_term same) {
  pw_terms *terms = self->beam->terms;
  self->less = pw_term_binary(terms, PW_OP_OR, self->less,
                              pw_term_binary(terms, PW_OP_AND, self->same, less));
  self->same = pw_term_binary(terms, PW_OP_AND, self->same, same);
  return self->same == PW_FALSE;
}

/* Branches on whether the parts so far are the same, so that a lazy part is forced only if it can
 * matter. */
static bool differ_so_far(ordering *self) {
  bool same = pw_beam_decision_branch(self->decision, self->same);
  self->same = pw_term_bool(same);
  if (same) self->less = PW_FALSE;
  return !same;
}

static int order_symbolic_zeros(ordering *self, pw_beam_value a, pw_beam_value b) {
  pw_beam *beam = self->beam;
  pw_terms *terms = beam->terms;
  pw_term left = pw_beam_number_term(beam, a);
  pw_term same = pw_term_binary(terms, PW_OP_EQUAL, left, pw_beam_number_term(beam, b));
  pw_term minus_zero = pw_term_constant(terms, PW_SORT_DOUBLE, UINT64_C(1) << 63);
  pw_term only_sign = pw_term_binary(terms, PW_OP_EQUAL, left, minus_zero);
  only_sign = pw_term_binary(terms, PW_OP_AND, only_sign, pw_term_not(terms, same));
  only_sign = pw_term_binary(terms, PW_OP_AND, only_sign, pw_beam_number_equal(beam, a, b));
  return add_part(self, pw_term_binary(terms, PW_OP_OR, pw_beam_number_less(beam, a, b), only_sign),
                  same);
}

static int order_numbers(ordering *self, pw_beam_value a, pw_beam_value b) {
  if (self->exact && pw_beam_number_is_float(a) != pw_beam_number_is_float(b))
    return pw_beam_number_is_float(a) ? 1 : -1;
  bool signs_matter = self->exact && pw_beam_compare_signs_matter(self->beam, a, b);
  if (!pw_beam_is_term(a) && !pw_beam_is_term(b))
    return signs_matter ? pw_beam_order_unsigned(!signbit(pw_beam_number_double(a)),
                                                 !signbit(pw_beam_number_double(b)))
                        : pw_beam_number_order(a, b);
  if (signs_matter) return order_symbolic_zeros(self, a, b);
  pw_term less = pw_beam_number_less(self->beam, a, b);
  return add_part(self, less, pw_beam_number_equal(self->beam, a, b));
}

static int order_bits(ordering *self, pw_beam_value a, pw_beam_value b) {
  if (pw_beam_bits_is_concrete(a) && pw_beam_bits_is_concrete(b)) return pw_beam_bits_order(a, b);
  pw_beam_decision_close(self->decision);
  pw_term less = pw_beam_bits_less(self->beam, a, b);
  return add_part(self, less, pw_beam_bits_equal(self->beam, a, b));
}

/* The recursion through keys is bounded, since pw_beam_map_put refuses keys that nest too
 * deeply. */
static int order_maps(ordering *self, pw_beam_value a, pw_beam_value b) {
  int order = pw_beam_order_unsigned(pw_beam_map_size(a), pw_beam_map_size(b));
  if (order) return order;
  pw_beam_columns left = pw_beam_map_sorted_columns(self->beam, a);
  pw_beam_columns right = pw_beam_map_sorted_columns(self->beam, b);
  pw_beam_pairs_push(&self->pending, left.values, right.values, left.count);
  if (left.keys == right.keys) return 0;
  pw_beam_pairs_push(&self->pending, &modes[self->exact], &modes[self->exact], 1);
  pw_beam_pairs_push(&self->pending, left.keys, right.keys, left.count);
  self->exact = true;
  return 0;
}

static int order_parts(ordering *self, pw_beam_value a, pw_beam_value b) {
  size_t count = 0, other = 0;
  const pw_beam_value *left = pw_beam_parts_of(a, &count), *right = pw_beam_parts_of(b, &other);
  if (count == other) pw_beam_pairs_push(&self->pending, left, right, count);
  return pw_beam_order_unsigned(count, other);
}

static int order_known(ordering *self, pw_beam_value a, pw_beam_value b) {
  pw_beam_kind kind = pw_beam_kind_of(a);
  if (PW_MAX(kind, pw_beam_kind_of(b)) <= PW_BEAM_KIND_FLOAT) return order_numbers(self, a, b);
  if (kind != pw_beam_kind_of(b)) return pw_beam_order_unsigned(kind, pw_beam_kind_of(b));
  switch (kind) {
  case PW_BEAM_KIND_FUN: {
    int order = pw_beam_order_code(self->beam->atoms, a, b);
    return order ? order : order_parts(self, a, b);
  }
  case PW_BEAM_KIND_TUPLE:
  case PW_BEAM_KIND_CONS: return order_parts(self, a, b);
  case PW_BEAM_KIND_MAP: return order_maps(self, a, b);
  case PW_BEAM_KIND_BITS: return order_bits(self, a, b);
  default: return pw_beam_order_immediates(self->beam->atoms, a, b);
  }
}

/* Orders a lazy value by its kind alone if it can, and otherwise forces it, unless it is an
 * anonymous atom. */
static int order_kinds(ordering *self, pw_beam_value *lazy, pw_beam_value known) {
  pw_beam_kind kind = pw_beam_kind_of(known);
  pw_beam_kinds alike = kind <= PW_BEAM_KIND_FLOAT ? PW_BEAM_KINDS_NUMBER : 1U << kind;
  pw_beam_decision_continue(self->decision);
  bool is_alike = pw_beam_is(self->beam, *lazy, alike);
  pw_beam_decision_continue(self->decision);
  if (!is_alike) {
    pw_beam_kinds before = ((1U << kind) - 1) & ~alike;
    return before && pw_beam_is(self->beam, *lazy, before) ? -1 : 1;
  }
  if (!pw_beam_lazy_is_anonymous(*lazy)) *lazy = pw_beam_force(self->beam, *lazy);
  return 0;
}

static int order_lazy(ordering *self, pw_beam_value a, pw_beam_value b) {
  if (differ_so_far(self)) return 1;
  /* Two lazy values could be unfolded without end. Forcing one of them starts a new decision, so
   * that the bound on depth stops that. */
  if (pw_beam_is_lazy(a) && pw_beam_is_lazy(b)) {
    pw_beam_decision_close(self->decision);
    a = pw_beam_force(self->beam, a);
  }
  int order = pw_beam_is_lazy(a) ? order_kinds(self, &a, b) : -order_kinds(self, &b, a);
  if (order) return order;
  if (!pw_beam_is_lazy(a) && !pw_beam_is_lazy(b)) return order_known(self, a, b);
  /* Atoms are in the order of their names. */
  pw_beam_value name = pw_beam_lazy_atom_name(self->beam, a);
  return order_bits(self, name, pw_beam_lazy_atom_name(self->beam, b));
}

static int order_layer(ordering *self, pw_beam_value a, pw_beam_value b) {
  a = pw_beam_peek(a);
  b = pw_beam_peek(b);
  if (a == modes[0] || a == modes[1]) self->exact = a == modes[1];
  if (a == b) return 0;
  return pw_beam_is_lazy(a) || pw_beam_is_lazy(b) ? order_lazy(self, a, b)
                                                  : order_known(self, a, b);
}

/* Leaves the answer in `less` and `same`. */
static void walk(ordering *self, pw_beam *beam, pw_beam_value a, pw_beam_value b, bool exact) {
  self->beam = beam;
  self->decision = pw_beam_decision_open(beam);
  self->exact = exact;
  self->less = PW_FALSE;
  self->same = PW_TRUE;
  pw_beam_pairs_start(&self->pending, beam->heap);
  int order = order_layer(self, a, b);
  while (!order && pw_beam_pairs_pop(&self->pending, &a, &b)) {
    pw_beam_charge(beam, 1);
    order = order_layer(self, a, b);
  }
  if (order < 0)
    self->less = self->less == PW_FALSE
                     ? self->same
                     : pw_term_binary(self->beam->terms, PW_OP_OR, self->less, self->same);
  if (order) self->same = PW_FALSE;
  pw_beam_decision_close(self->decision);
}

static int three_ways(pw_beam *beam, pw_beam_value a, pw_beam_value b, bool exact) {
  if (pw_beam_is_immediate(a) && pw_beam_is_immediate(b))
    return pw_beam_order_immediates(beam->atoms, a, b);
  ordering self;
  walk(&self, beam, a, b, exact);
  if (pw_beam_decision_branch(self.decision, self.less)) return -1;
  return !pw_beam_decision_branch(self.decision, self.same);
}

int pw_beam_compare_keys(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  return three_ways(beam, a, b, true);
}

int pw_beam_compare_order(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  return three_ways(beam, a, b, false);
}

static bool is_number(pw_beam_value value) {
  return !pw_beam_is_lazy(value) && pw_beam_kind_of(value) <= PW_BEAM_KIND_FLOAT;
}

bool pw_beam_compare_less(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  a = pw_beam_peek(a);
  b = pw_beam_peek(b);
  if (is_number(a) && is_number(b))
    return pw_beam_decision_branch(pw_beam_decision_open(beam), pw_beam_number_less(beam, a, b));
  ordering self;
  walk(&self, beam, a, b, false);
  return pw_beam_decision_branch(self.decision, self.less);
}
