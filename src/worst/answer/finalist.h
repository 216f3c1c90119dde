/* A finalist is a candidate's offer to be the answer: its input of the size asked for, verified,
 * with its growth. */
#ifndef PW_WORST_ANSWER_FINALIST_H
#define PW_WORST_ANSWER_FINALIST_H

#include "worst/core/result.h"
#include "worst/race/candidate.h"

typedef struct pw_finalist {
  pw_candidate *candidate; /* NULL if there is none yet */
  pw_worst_answer answer;
  pw_ledger ledger; /* the notes that hold only if this is the answer */
} pw_finalist;

/* What finalists are drawn from, and judged against. */
typedef struct pw_final_round {
  pw_worst_context *context;
  size_t input_count;
  pw_candidates candidates; /* best first */
  pw_worst_result *result;  /* all but its answer, which is the best finalist's */
} pw_final_round;

/* One with no input, and no cost known. */
pw_finalist pw_finalist_new(const pw_final_round *round, pw_candidate *candidate);
/* Makes the input within the budget, and runs it on the real runtime. If it does not pass, the
 * candidate has failed and says why. Either way the caller drops the finalist. */
pw_finalist pw_finalist_try(pw_final_round *round, pw_candidate *candidate, pw_budget budget);
/* For a candidate that gave no input: its model, and what its smaller sizes show. */
pw_finalist pw_finalist_salvage(pw_final_round *round, pw_candidate *candidate);
/* Finds the hottest lines of the candidate's input. */
void pw_finalist_profile(pw_final_round *round, pw_finalist *finalist);
/* Frees it. A loser that could not be judged might have won, so the context takes over its gaps,
 * unless it has one of the kind already. */
void pw_finalist_drop(pw_final_round *round, pw_finalist *finalist);

#endif
