#include "solve/climb.h"

#include <math.h>

enum { FEWEST_MIXES = 12, LEAST_TRIAL_COST = 64, TRIALS_PER_POLL = 256 };

typedef struct climber {
  pw_solver *solver;
  const pw_listing *listing;
  pw_random random;
  pw_value *values;
} climber;

static bool is_worth_trying(const pw_listing *listing) {
  size_t mixes = 0;
  for (size_t i = 0; i < listing->steps.count; i++) {
    const pw_node *step = &listing->steps.items[i];
    if (step->op == PW_OP_VARIABLE && step->sort > 64 && !pw_sort_is_float(step->sort))
      return false;
    bool divides = step->op >= PW_OP_SIGNED_DIVIDE && step->op <= PW_OP_UNSIGNED_REMAINDER;
    if (divides || (pw_sort_is_float(step->sort) && step->op > PW_OP_VARIABLE))
      mixes += FEWEST_MIXES;
    mixes += step->op == PW_OP_XOR || step->op == PW_OP_MULTIPLY;
  }
  return mixes >= FEWEST_MIXES;
}

static uint64_t below(climber *self, uint64_t bound) {
  return pw_random_below(&self->random, bound);
}

/* The value that some step of this sort has: a constant, another variable, or a result. */
static uint64_t borrow(climber *self, pw_sort sort) {
  size_t count = self->listing->steps.count, start = below(self, count);
  bool wants_variable = below(self, 2);
  for (size_t i = 0; i < count; i++) {
    const pw_node *step = &self->listing->steps.items[(start + i) % count];
    if (step->sort == sort && (!wants_variable || step->op == PW_OP_VARIABLE))
      return self->solver->step_values.items[(start + i) % count].bits;
  }
  return 0;
}

static uint64_t guess_real(climber *self, pw_sort sort) {
  double sign = below(self, 4) ? 1 : -1, scale = below(self, 2) ? 16 : 128;
  double exponent = (double)below(self, (uint64_t)scale) - scale / 3;
  double fraction = below(self, 2) ? 1 : 1 + ldexp((double)below(self, 1 << 30), -30);
  return pw_value_from_real(sort, sign * ldexp(fraction, (int)exponent)).bits;
}

static pw_value guess(climber *self, pw_sort sort, uint64_t present) {
  unsigned width = sort == PW_SORT_DOUBLE ? 64 : sort == PW_SORT_FLOAT ? 32 : PW_MAX(sort, 1U);
  uint64_t bits = pw_random_next(&self->random);
  switch (below(self, 6)) {
  case 0: bits = borrow(self, sort); break;
  case 1: bits = borrow(self, sort) + below(self, 3) - 1; break;
  case 2: bits = present ^ (uint64_t)1 << below(self, width); break;
  case 3: break;
  default:
    bits = pw_sort_is_float(sort) ? guess_real(self, sort)
                                  : (bits >> (63 - below(self, width))) * (below(self, 4) ? 1 : -1);
  }
  pw_value value = {bits & UINT64_MAX >> (64 - width), PW_NO_TERM};
  /* There is one pattern for all NaNs. */
  return pw_sort_is_float(sort) ? pw_value_from_real(sort, pw_value_real(sort, value)) : value;
}

static size_t count_violated(const climber *self, const uint32_t *roots, size_t count) {
  pw_value *results = self->solver->step_values.items;
  pw_listing_run(self->listing, self->solver->terms, self->values, results);
  size_t violated = 0;
  for (size_t i = 0; i < count; i++) violated += !results[roots[i]].bits;
  return violated;
}

bool pw_climb_model(pw_solver *solver, const uint32_t *roots, size_t count, size_t effort,
                    pw_value *values) {
  const pw_listing *listing = &solver->listing;
  if (!listing->variables.count || !is_worth_trying(listing)) return false;
  climber self = {.solver = solver, .listing = listing, .values = values};
  PW_RESERVE(solver->step_values, listing->steps.count);
  size_t violated = count_violated(&self, roots, count);
  for (size_t left = effort / PW_MAX(listing->steps.count, LEAST_TRIAL_COST); violated && left;
       left--) {
    if (left % TRIALS_PER_POLL == 0 && pw_state_exhausted(solver)) break;
    size_t which = below(&self, listing->variables.count);
    pw_value before = values[which];
    values[which] =
        guess(&self, pw_term_sort(solver->terms, listing->variables.items[which]), before.bits);
    size_t now = count_violated(&self, roots, count);
    if (now <= violated)
      violated = now;
    else
      values[which] = before;
  }
  return !violated;
}
