/* Guessing a model of integer arithmetic. Z3 is slow on products and on nested divisions, which
 * small numbers often satisfy. */
#ifndef PW_SOLVE_SAMPLE_H
#define PW_SOLVE_SAMPLE_H

#include "solve/state.h"

/* Runs about `effort` steps of the solver's listing on guessed values. True if they satisfy all the
 * roots, and are then in `values`. Gives up at once on a listing without such arithmetic. */
bool pw_sample_model(pw_solver *solver, const uint32_t *roots, size_t count, size_t effort,
                     pw_value *values);

#endif
