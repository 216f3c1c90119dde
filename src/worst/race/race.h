/* The race: a portfolio of recipes runs in the interpreter at sizes that double, up to the one
 * asked for or as far as is cheap. Those that fall behind, or take much effort to make, are retired
 * on the way. No method is trusted alone, and the same runs give each recipe its curve of costs. */
#ifndef PW_WORST_RACE_RACE_H
#define PW_WORST_RACE_RACE_H

#include "worst/race/candidate.h"

/* Gives one candidate for each recipe, best first. Among equals, an earlier recipe's method wins.
 * The candidates borrow the recipes. */
void pw_race_run(pw_worst_context *context, const pw_recipes *recipes, pw_candidates *candidates);

#endif
