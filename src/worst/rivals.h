/* The race is run at small sizes, so its order may not hold at the size asked for. This says which
 * runners may yet beat the best candidate, and what it means that some could not be tried. */
#ifndef PW_WORST_RIVALS_H
#define PW_WORST_RIVALS_H

#include "worst/candidate.h"

/* Whether the rival should be tried as a candidate. It may run the rival on the real runtime. */
bool pw_rivals_may_win(pw_study *study, const pw_runners *runners, const pw_candidate *best,
                       pw_runner *rival);
/* Whether the rival is the better answer: it costs more, or it breaks the limit on growth and soon
 * will. */
bool pw_rivals_has_won(pw_study *study, const pw_candidate *best, const pw_candidate *rival);
/* Records the runners that might have been the answer, and were left out. */
void pw_rivals_note_dropped(const pw_study *study, const pw_runners *runners,
                            const pw_candidate *best);

#endif
