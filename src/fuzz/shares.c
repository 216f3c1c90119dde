#include "fuzz/shares.h"

#include "base/tunables.h"

#include <assert.h>

/* A find that took no time still fades. */
static double squared_time(const pw_shares *self, pw_side side) {
  double seconds = self->seconds[side] + 0.002;
  return seconds * seconds;
}

void pw_shares_credit(pw_shares *shares, pw_side side, double worth) {
  shares->finds[side] += worth * squared_time(shares, side);
}

double pw_shares_yield(const pw_shares *shares, pw_side side) {
  return shares->finds[side] / squared_time(shares, side);
}

/* What one side finds is new ground for the others, and most of all for mutation. */
static double weight_of(const pw_shares *self, pw_side side, bool may_complete) {
  double least = PW_TUNED(share_least), own = pw_shares_yield(self, side);
  double symbolic = pw_shares_yield(self, PW_SIDE_SEARCH) + pw_shares_yield(self, PW_SIDE_SOLVING);
  double mutation = pw_shares_yield(self, PW_SIDE_MUTATION) + PW_TUNED(share_mutation) * symbolic;
  switch (side) {
  case PW_SIDE_SEARCH:
    return (may_complete ? PW_TUNED(share_completion) : least / 2) + own +
           PW_TUNED(share_search) * mutation;
  case PW_SIDE_SOLVING: return least / 2 + own + PW_TUNED(share_solving) * mutation;
  case PW_SIDE_CHECKING: return least + PW_TUNED(share_checking) * mutation;
  default: return least + mutation;
  }
}

pw_side pw_shares_pick(const pw_shares *shares, unsigned ready, bool may_complete) {
  pw_side best = PW_SIDE_COUNT;
  double least = 0;
  for (pw_side side = 0; side < PW_SIDE_COUNT; side++) {
    double served = shares->seconds[side] / weight_of(shares, side, may_complete);
    if (!(ready >> side & 1) || (best != PW_SIDE_COUNT && served >= least)) continue;
    best = side;
    least = served;
  }
  assert(best != PW_SIDE_COUNT);
  return best;
}
