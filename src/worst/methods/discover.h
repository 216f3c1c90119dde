/* Runs the selectable methods side by side, each on a thread with an executor of its own. */
#ifndef PW_WORST_METHODS_DISCOVER_H
#define PW_WORST_METHODS_DISCOVER_H

#include "worst/core/recipe.h"

/* Adds what the methods that are wanted find, in an order that does not depend on --jobs. */
void pw_discover_recipes(pw_worst_context *context, pw_proposals *proposals);

#endif
