/* A candidate's bid to be the answer: its input of the size asked for, verified, with its growth.
 */
#ifndef PW_WORST_ANSWER_FINALIST_H
#define PW_WORST_ANSWER_FINALIST_H

#include "worst/race/race.h"

typedef struct pw_finalist {
  pw_candidate *candidate;
  pw_worst_result result; /* only what describes the input */
  pw_ledger ledger;       /* likewise */
} pw_finalist;

/* Makes the input within the budget, and runs it on the real runtime. If it does not stand, the
 * candidate has fallen and says why. Either way the caller drops the finalist. */
pw_finalist pw_finalist_try(pw_worst_context *context, const pw_candidates *candidates,
                            pw_candidate *candidate, pw_budget budget);
/* For a candidate that gave no input: its model, and what its smaller sizes show. */
pw_finalist pw_finalist_salvage(pw_worst_context *context, const pw_candidates *candidates,
                                pw_candidate *candidate);
/* Finds the hottest lines of the candidate's input. */
void pw_finalist_profile(pw_worst_context *context, pw_finalist *finalist);
/* Frees it. A loser that could not be judged might have won, so the context takes over its gaps,
 * unless it has one of the kind already. */
void pw_finalist_drop(pw_worst_context *context, pw_finalist *finalist);

/* One with no input, and no cost known. */
pw_finalist pw_finalist_new(const pw_worst_context *context, pw_candidate *candidate);

#endif
