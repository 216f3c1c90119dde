/* Constraint independence: when repairing the model fails, only the constraints that share
 * variables with the violated one are solved from scratch, by the portfolio. */
#ifndef PW_SOLVE_INDEPENDENCE_H
#define PW_SOLVE_INDEPENDENCE_H

#include "solve/portfolio.h"

/* Changes the model to satisfy the constraint and every stored one that shares variables with it.
 * The model stays unless the answer is PW_SAT. `model_is_valid` says that it satisfies the stored
 * ones now, which allows a cheaper first try. */
pw_answer pw_independence_solve(pw_store *store, pw_portfolio *portfolio, pw_term constraint,
                                bool model_is_valid);

#endif
