/* Queries on Booleans and bit-vectors as circuits, which are only as wide as the domains need. */
#ifndef PW_SOLVE_BLAST_H
#define PW_SOLVE_BLAST_H

#include "solve/state.h"

/* Whether the steps of the solver's listing at `roots` can all hold within the domains, which must
 * be among them. `values` has one for each variable: where to start, and after PW_SAT the model.
 * `effort` is as for pw_sat_solve. */
pw_answer pw_blast_solve(pw_solver *solver, const uint32_t *roots, size_t count, size_t effort,
                         pw_value *values);

#endif
