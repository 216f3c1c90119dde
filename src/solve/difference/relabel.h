/* Relabelling, as in order maintenance: spreading the keys evenly, in the same order, so that later
 * values fit between them without pushing any. */
#ifndef PW_SOLVE_DIFFERENCE_RELABEL_H
#define PW_SOLVE_DIFFERENCE_RELABEL_H

#include "solve/core/store.h"

/* Whether long repairs have cost about as much as relabelling would. */
bool pw_relabel_is_due(const pw_store *store);
/* Spreads the vertices that have the sort of the newest arc's. If true, domains and arcs hold, and
 * the caller must check the other constraints. If false, it must undo the moves. */
bool pw_relabel_vertices(pw_store *store);

#endif
