/* Refuting constraints on doubles by interval arithmetic. Most ask whether a result can overflow,
 * which takes Z3 seconds to deny. */
#ifndef PW_SOLVE_BOXES_H
#define PW_SOLVE_BOXES_H

#include "solve/state.h"

/* True only if the roots of the solver's listing cannot all hold within the variables' domains. */
bool pw_boxes_refute(pw_solver *solver, const uint32_t *roots, size_t count);

#endif
