/* Whether a bit-vector's keys are its signed or its unsigned values.
 *
 * An arc compares keys, so both of its ends must be read as its comparison reads them. The first
 * ordering of a variable settles that. A comparison that disagrees becomes a general constraint. */
#ifndef PW_SOLVE_DIFFERENCE_SIGNEDNESS_H
#define PW_SOLVE_DIFFERENCE_SIGNEDNESS_H

#include "solve/core/store.h"

/* Makes the vertex's keys signed or unsigned. False, with nothing changed, if its arcs forbid that.
 */
bool pw_signedness_set(pw_store *store, pw_vertex_id id, bool is_unsigned);

#endif
