/* Runs the methods side by side, each with an executor of its own. */
#ifndef PW_WORST_METHODS_DISCOVER_H
#define PW_WORST_METHODS_DISCOVER_H

#include "worst/core/recipe.h"

/* Appends what the methods that were asked for find, in an order that does not depend on --jobs.
 * `explored` receives the exhaustive samples, whose terms are the context's executor's. `why_none`
 * is what to say if the method asked for has found nothing. */
void pw_discover(pw_worst_context *context, pw_worst_series explored[PW_TIE_BREAKS],
                 pw_recipes *recipes, pw_error *why_none);

#endif
