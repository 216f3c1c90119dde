/* One search under one bound on size and depth, and the simplifying of what it finds. */
#ifndef PW_BUGS_ROUND_H
#define PW_BUGS_ROUND_H

#include "bugs/drafts.h"
#include "bugs/sampler.h"

typedef struct pw_round {
  /* Set by the caller, and borrowed. */
  pw_target *target;
  const pw_bugs_options *options;
  pw_inputs inputs;
  uint32_t depth;
  pw_groups *groups; /* takes the failures */
  pw_coverage *coverage;
  pw_drafts *drafts;
  /* For a round beyond the question's bounds: the groups that are no longer sought. Else NULL. */
  const pw_groups *known;
  double seconds_beyond; /* of the whole budget, what fuzzing leaves if the depth has cut a path */

  pw_search *search;
  struct pw_hybrid
      *hybrid; /* NULL unless the target can be fuzzed, and this round is the question's */
  pw_ledger ledger;
  pw_sampler sampler; /* has inputs that covered new code, for an audit */
} pw_round;

/* The search ends with the budget, and `seconds_after_fault` sooner once it has a failure. */
void pw_round_search(pw_round *round, pw_budget budget, double seconds_after_fault);
/* Makes the inputs of its groups simple, as far as the budget allows. */
void pw_round_simplify(pw_round *round, const pw_budget *budget);
void pw_round_free(pw_round *round);

#endif
