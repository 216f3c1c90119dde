/* The first half of the analysis: gathers the recipes that are to race, from the methods or from an
 * earlier result. */
#ifndef PW_WORST_METHODS_PROPOSE_H
#define PW_WORST_METHODS_PROPOSE_H

#include "worst/core/recipe.h"

/* Fills in zeroed proposals, which the caller frees even if this fails. The recipes are distinct,
 * are in the order of the table of methods, and include the baselines whatever the method. False if
 * what an earlier run learned cannot be read. */
bool pw_propose_recipes(pw_worst_context *context, const pw_inputs *inputs, pw_proposals *proposals,
                        pw_error *error);

#endif
