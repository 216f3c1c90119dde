/* Reads a runner's growth from its costs. The real runtime checks the interpreter's, and more sizes
 * are measured until the last ones lie past any bend. */
#ifndef PW_WORST_CURVE_H
#define PW_WORST_CURVE_H

#include "worst/race.h"

/* Sets the result's `growth` and `curve`, starting from the interpreter's costs in `estimates`.
 * False if the real runtime disagrees with those. */
bool pw_curve_read(pw_study *study, pw_runner *runner, const pw_cost_points *estimates);

#endif
