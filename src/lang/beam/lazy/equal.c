#include "lang/beam/lazy/equal.h"

#include "lang/beam/bits/compare.h"
#include "lang/beam/lazy/atoms.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/funs.h"
#include "lang/beam/lazy/map_access.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/lazy/order.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/value/map.h"
#include "lang/beam/value/number.h"
#include "lang/beam/value/pairs.h"

#include <string.h>

typedef struct postponed {
  pw_beam_value left, right;
  struct postponed *next;
} postponed;

typedef struct equation {
  pw_beam *beam;
  pw_beam_decision decision;
  bool exact;
  pw_term condition;
  pw_beam_pairs pending;
  postponed *first, **last;
} equation;

static bool require(equation *self, pw_term condition) {
  if (condition != PW_TRUE)
    self->condition = pw_term_binary(self->beam->terms, PW_OP_AND, self->condition, condition);
  return self->condition != PW_FALSE;
}

static bool postpone(equation *self, pw_beam_value a, pw_beam_value b) {
  postponed *pair = pw_beam_allocate(self->beam->heap, sizeof *pair);
  *pair = (postponed){.left = a, .right = b};
  *self->last = pair;
  self->last = &pair->next;
  return true;
}

static bool match_numbers(equation *self, pw_beam_value a, pw_beam_value b) {
  pw_beam *beam = self->beam;
  if (!self->exact) return require(self, pw_beam_number_equal(beam, a, b));
  if (pw_beam_number_is_float(a) != pw_beam_number_is_float(b)) return false;
  if (pw_beam_compare_signs_matter(beam, a, b)) {
    pw_term left = pw_beam_number_term(beam, a);
    return require(self,
                   pw_term_binary(beam->terms, PW_OP_EQUAL, left, pw_beam_number_term(beam, b)));
  }
  return require(self, pw_beam_number_equal(beam, a, b));
}

/* Keys are always compared exactly. The recursion through them is bounded, since pw_beam_map_put
 * refuses keys that nest too deeply. */
static bool match_maps(equation *self, pw_beam_value a, pw_beam_value b) {
  pw_beam *beam = self->beam;
  size_t count = pw_beam_map_size(a);
  if (count != pw_beam_map_size(b)) return false;
  pw_beam_columns left = pw_beam_map_columns(beam->heap, a);
  pw_beam_columns right = pw_beam_map_columns(beam->heap, b);
  if (left.keys != right.keys &&
      PW_MIN(pw_beam_map_ground_count(a), pw_beam_map_ground_count(b)) < count) {
    pw_beam_value *values = pw_beam_allocate(beam->heap, count * sizeof *values);
    for (size_t i = 0; i < count; i++) {
      pw_beam_decision_continue(self->decision);
      if (!(values[i] = pw_beam_map_find(beam, b, left.keys[i]))) return false;
    }
    right.values = values;
  } else if (left.keys != right.keys) {
    for (size_t i = 0; i < count; i++)
      if (pw_beam_compare_keys(beam, left.keys[i], right.keys[i]) != 0) return false;
  }
  pw_beam_pairs_push(&self->pending, left.values, right.values, count);
  return true;
}

static bool same_code(pw_beam_value a, pw_beam_value b) {
  pw_beam_value left[PW_BEAM_FUN_KEYS], right[PW_BEAM_FUN_KEYS];
  pw_beam_fun_keys(a, left);
  pw_beam_fun_keys(b, right);
  return memcmp(left, right, sizeof left) == 0;
}

static bool match_parts(equation *self, pw_beam_value a, pw_beam_value b) {
  size_t count = 0, other = 0;
  const pw_beam_value *left = pw_beam_parts_of(a, &count), *right = pw_beam_parts_of(b, &other);
  if (count == other) pw_beam_pairs_push(&self->pending, left, right, count);
  return count == other;
}

/* Compares the outermost layer. False if the values are sure to differ. */
static bool match(equation *self, pw_beam_value a, pw_beam_value b) {
  a = pw_beam_peek(a);
  b = pw_beam_peek(b);
  if (a == b) return true;
  if (pw_beam_is_lazy(a) || pw_beam_is_lazy(b)) return postpone(self, a, b);
  pw_beam_kind kind = pw_beam_kind_of(a);
  if (PW_MAX(kind, pw_beam_kind_of(b)) <= PW_BEAM_KIND_FLOAT) return match_numbers(self, a, b);
  if (kind != pw_beam_kind_of(b)) return false;
  switch (kind) {
  case PW_BEAM_KIND_FUN:
    if (same_code(a, b)) return match_parts(self, a, b);
    pw_beam_lazy_tell_funs_apart(self->beam, a, b);
    return false;
  case PW_BEAM_KIND_TUPLE:
  case PW_BEAM_KIND_CONS: return match_parts(self, a, b);
  case PW_BEAM_KIND_MAP: return match_maps(self, a, b);
  case PW_BEAM_KIND_BITS:
    pw_beam_decision_continue(self->decision);
    return require(self, pw_beam_bits_equal(self->beam, a, b));
  default: return false;
  }
}

static bool match_all(equation *self, pw_beam_value a, pw_beam_value b) {
  if (!match(self, a, b)) return false;
  while (pw_beam_pairs_pop(&self->pending, &a, &b)) {
    pw_beam_charge(self->beam, 1);
    if (!match(self, a, b)) return false;
  }
  return true;
}

/* Whether the lazy value has the outermost shape of the known one. */
static bool takes_shape(equation *self, pw_beam_value lazy, pw_beam_value known) {
  pw_beam *beam = self->beam;
  pw_beam_kind kind = pw_beam_kind_of(known);
  if (kind == PW_BEAM_KIND_ATOM) return pw_beam_lazy_is_atom(beam, lazy, known);
  if (kind == PW_BEAM_KIND_TUPLE)
    return pw_beam_lazy_is_tuple(beam, lazy, pw_beam_as_tuple(known)->box.size);
  return pw_beam_is(beam, lazy,
                    kind <= PW_BEAM_KIND_FLOAT && !self->exact ? PW_BEAM_KINDS_NUMBER : 1U << kind);
}

static bool match_postponed(equation *self, pw_beam_value a, pw_beam_value b) {
  pw_beam *beam = self->beam;
  if (pw_beam_peek(a) == pw_beam_peek(b)) return true;
  /* Two lazy values could be unfolded without end. Forcing one of them starts a new decision, so
   * that the bound on depth stops that. */
  if (pw_beam_is_lazy(pw_beam_peek(a)) && pw_beam_is_lazy(pw_beam_peek(b))) {
    pw_beam_decision_close(self->decision);
    if (pw_beam_is(beam, a, PW_BEAM_KINDS(ATOM)))
      return pw_beam_is(beam, b, PW_BEAM_KINDS(ATOM)) && pw_beam_lazy_same_atom(beam, a, b);
    a = pw_beam_force(beam, a);
  }
  a = pw_beam_peek(a);
  b = pw_beam_peek(b);
  if (pw_beam_is_lazy(a) || pw_beam_is_lazy(b)) {
    pw_beam_value *lazy = pw_beam_is_lazy(a) ? &a : &b, known = pw_beam_is_lazy(a) ? b : a;
    pw_beam_decision_continue(self->decision);
    if (!takes_shape(self, *lazy, known)) return false;
    pw_beam_decision_continue(self->decision);
    *lazy = pw_beam_force(beam, *lazy);
  }
  return match_all(self, a, b);
}

pw_term pw_beam_compare_condition(pw_beam_decision decision, pw_beam_value a, pw_beam_value b,
                                  bool exact) {
  if (a == b) return PW_TRUE;
  if (pw_beam_is_immediate(a) && pw_beam_is_immediate(b)) return PW_FALSE;
  equation self;
  self.beam = decision.beam;
  self.decision = decision;
  self.exact = exact;
  self.condition = PW_TRUE;
  self.first = NULL;
  self.last = &self.first;
  pw_beam_pairs_start(&self.pending, self.beam->heap);
  bool possible = match_all(&self, a, b);
  for (const postponed *pair = self.first; possible && pair; pair = pair->next)
    possible = match_postponed(&self, pair->left, pair->right);
  pw_beam_decision_close(decision);
  return possible ? self.condition : PW_FALSE;
}

bool pw_beam_compare_within(pw_beam_decision decision, pw_beam_value a, pw_beam_value b,
                            bool exact) {
  return pw_beam_decision_branch(decision, pw_beam_compare_condition(decision, a, b, exact));
}

bool pw_beam_compare_exact(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  return pw_beam_compare_within(pw_beam_decision_open(beam), a, b, true);
}

bool pw_beam_compare_equal(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  return pw_beam_compare_within(pw_beam_decision_open(beam), a, b, false);
}
