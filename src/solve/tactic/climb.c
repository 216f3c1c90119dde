#include "solve/tactic/climb.h"

#include "base/tunables.h"

#include <math.h>

enum { TRIALS_PER_POLL = 256 };

typedef struct climber {
  pw_store *store;
  const pw_dag *dag;
  pw_random random;
} climber;

/* Whether the query divides, computes with floats, or is a hash. */
static bool is_worth_trying(const pw_query *query) {
  bool is_hard = false;
  for (size_t i = 0; i < query->dag->nodes.count; i++) {
    const pw_node *node = &query->dag->nodes.items[i];
    if (node->op == PW_OP_VARIABLE && node->sort > 64 && !pw_sort_is_float(node->sort))
      return false;
    is_hard |= (node->op >= PW_OP_SIGNED_DIVIDE && node->op <= PW_OP_UNSIGNED_REMAINDER) ||
               (pw_sort_is_float(node->sort) && node->op > PW_OP_VARIABLE);
  }
  return is_hard || pw_query_is_hash(query);
}

static uint64_t below(climber *self, uint64_t bound) {
  return pw_random_below(&self->random, bound);
}

/* The value that some node of this sort has: a constant, another variable, or a result. */
static uint64_t borrow(climber *self, pw_sort sort) {
  size_t count = self->dag->nodes.count, start = below(self, count);
  bool wants_variable = below(self, 2);
  for (size_t i = 0; i < count; i++) {
    const pw_node *node = &self->dag->nodes.items[(start + i) % count];
    if (node->sort == sort && (!wants_variable || node->op == PW_OP_VARIABLE))
      return self->store->scratch.values.items[(start + i) % count].bits;
  }
  return 0;
}

static uint64_t guess_real(climber *self, pw_sort sort) {
  double sign = below(self, 4) ? 1 : -1, scale = below(self, 2) ? 16 : 128;
  double exponent = (double)below(self, (uint64_t)scale) - scale / 3;
  double fraction = below(self, 2) ? 1 : 1 + ldexp((double)below(self, 1 << 30), -30);
  return pw_value_from_real(sort, sign * ldexp(fraction, (int)exponent)).bits;
}

/* Mutates a value as a fuzzer would: to one that the query has or a neighbour of that, by flipping
 * a bit, or to a random one of any magnitude. */
static pw_value mutate(climber *self, pw_sort sort, uint64_t present) {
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

pw_answer pw_climb_solve(pw_query *query, size_t effort) {
  const pw_dag *dag = query->dag;
  if (!dag->variables.count || !is_worth_trying(query)) return PW_UNKNOWN;
  climber self = {.store = query->store, .dag = dag};
  pw_query_start_from_model(query);
  size_t violated = pw_query_count_violated(query);
  size_t trials = effort / PW_MAX(dag->nodes.count, PW_TUNED(climb_least_trial_cost));
  for (; violated && trials; trials--) {
    if (trials % TRIALS_PER_POLL == 0 && pw_store_is_exhausted(query->store)) break;
    size_t which = below(&self, dag->variables.count);
    pw_value before = query->values[which];
    query->values[which] =
        mutate(&self, pw_term_sort(query->store->terms, dag->variables.items[which]), before.bits);
    size_t now = pw_query_count_violated(query);
    if (now <= violated)
      violated = now;
    else
      query->values[which] = before;
  }
  return violated ? PW_UNKNOWN : PW_SAT;
}
