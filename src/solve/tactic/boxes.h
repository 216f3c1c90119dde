/* Refuting constraints on doubles by interval arithmetic over boxes, which are cut at the query's
 * constants.
 *
 * Most such queries ask whether a result can overflow, which takes Z3 seconds to deny. */
#ifndef PW_SOLVE_TACTIC_BOXES_H
#define PW_SOLVE_TACTIC_BOXES_H

#include "solve/tactic/query.h"

/* `effort` counts boxes. The answer is never PW_SAT. */
pw_answer pw_boxes_solve(pw_query *query, size_t effort);

#endif
