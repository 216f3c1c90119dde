/* The race is run at small sizes, so its order may not hold at the size asked for. This says which
 * candidates may yet beat the best finalist, and what it means that some could not be tried. */
#ifndef PW_WORST_ANSWER_CHALLENGE_H
#define PW_WORST_ANSWER_CHALLENGE_H

#include "worst/answer/finalist.h"

/* Whether the challenger should be tried as a finalist. It may run the challenger on the real
 * runtime. */
bool pw_challenge_may_win(pw_worst_context *context, const pw_candidates *candidates,
                          const pw_finalist *best, pw_candidate *challenger);
/* Whether the challenger is the better answer: it costs more, or it breaks the limit on growth and
 * soon will. */
bool pw_challenge_has_won(pw_worst_context *context, const pw_finalist *best,
                          const pw_finalist *challenger);
/* Records the candidates that might have been the answer, and were left out. */
void pw_challenge_note_dropped(const pw_worst_context *context, const pw_candidates *candidates,
                               const pw_finalist *best);

#endif
