/* A runner's bid to be the answer: its input of the size asked for, verified, with its growth. */
#ifndef PW_WORST_CANDIDATE_H
#define PW_WORST_CANDIDATE_H

#include "worst/race.h"

typedef struct pw_candidate {
  pw_runner *runner;
  pw_worst_result result; /* only what describes the input */
  pw_ledger ledger;       /* likewise */
} pw_candidate;

/* Makes the input within the budget, and runs it on the real runtime. If it does not stand, the
 * runner has fallen and says why. Either way the caller drops the candidate. */
pw_candidate pw_candidate_try(pw_study *study, const pw_runners *runners, pw_runner *runner,
                              pw_budget budget);
/* For a runner that gave no input: its model, and what its smaller sizes show. */
pw_candidate pw_candidate_salvage(pw_study *study, const pw_runners *runners, pw_runner *runner);
/* Finds the hottest lines of the runner's input. */
void pw_candidate_profile(pw_study *study, pw_candidate *candidate);
/* Frees it. A loser that could not be judged might have won, so the study takes over its gaps,
 * unless it has one of the kind already. */
void pw_candidate_drop(pw_study *study, pw_candidate *candidate);

/* One with no input, and no cost known. */
pw_candidate pw_candidate_new(const pw_study *study, pw_runner *runner);

#endif
