/* Reads a candidate's growth from its costs. The real runtime checks the interpreter's, and more
 * sizes are measured until the last ones lie past any bend. */
#ifndef PW_WORST_ANSWER_CURVE_H
#define PW_WORST_ANSWER_CURVE_H

#include "worst/core/result.h"
#include "worst/race/candidate.h"

/* Sets the answer's `growth` and `curve`, starting from the interpreter's costs in `estimates`. If
 * the real runtime disagrees with those, its verdict becomes PW_VERDICT_REFUTED. */
void pw_curve_read(pw_worst_context *context, pw_candidate *candidate,
                   const pw_cost_points *estimates, pw_worst_answer *answer);

#endif
