/* Reads a candidate's growth from its costs. The real runtime checks the interpreter's, and more
 * sizes are measured until the last ones lie past any bend. */
#ifndef PW_WORST_ANSWER_CURVE_H
#define PW_WORST_ANSWER_CURVE_H

#include "worst/race/race.h"

/* Sets the result's `growth` and `curve`, starting from the interpreter's costs in `estimates`.
 * False if the real runtime disagrees with those. */
bool pw_curve_read(pw_worst_context *context, pw_candidate *candidate,
                   const pw_cost_points *estimates);

#endif
