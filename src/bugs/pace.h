/* When a hybrid search starts to fuzz, whose turn it is, and when it ends. Whoever calls these
 * holds the campaign's lock. */
#ifndef PW_BUGS_PACE_H
#define PW_BUGS_PACE_H

#include "bugs/hybrid.h"

bool pw_pace_is_due(const pw_hybrid *self, const pw_interlude *interlude);
/* For a worker's next short piece of work. The search's turn ends its interlude. */
pw_side pw_pace_pick_side(pw_hybrid *self, const pw_interlude *interlude);

#endif
