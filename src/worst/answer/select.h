/* The second half of the analysis: chooses the answer from the candidates of the race.
 *
 * They are tried in order until one gives an input of the size asked for that the real runtime
 * accepts. The others may then challenge it. */
#ifndef PW_WORST_ANSWER_SELECT_H
#define PW_WORST_ANSWER_SELECT_H

#include "worst/answer/finalist.h"

/* Replaces `best`, and adds the rest of the `top` inputs to the round's result. If no candidate is
 * of the method asked for, `why_none` is the reason given. */
void pw_select_answer(pw_final_round *round, const pw_error *why_none, pw_finalist *best);

#endif
