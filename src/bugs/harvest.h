/* What a hybrid search leaves once its workers have stopped: the last failures, the lines that its
 * seeds cover, a minimised corpus, and its figures. */
#ifndef PW_BUGS_HARVEST_H
#define PW_BUGS_HARVEST_H

#include "bugs/hybrid.h"

/* `cuts` are the search's. A complete one has covered all that the fuzzer has, and keeps its own
 * corpus. */
void pw_harvest(pw_hybrid *hybrid, unsigned cuts, const pw_budget *budget, pw_fuzzing *figures);

#endif
