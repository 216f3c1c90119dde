/* Puts together the result and the ledger that the caller of `worst` sees. */
#ifndef PW_WORST_ANSWER_PUBLISH_H
#define PW_WORST_ANSWER_PUBLISH_H

#include "worst/answer/finalist.h"

/* Sets the result's list of contenders, and the recipes to save: the winner's first, if there is
 * one. */
void pw_publish_race(pw_final_round *round, const pw_candidate *winner);
/* Gives the round's result the finalist's answer, which it only borrows, and adds the notes of both
 * to a ledger. */
void pw_publish_answer(pw_final_round *round, const pw_finalist *best, pw_ledger *ledger);
/* Hands the result so far to the `save` of the options. */
void pw_publish_save(pw_final_round *round, const pw_finalist *best);

#endif
