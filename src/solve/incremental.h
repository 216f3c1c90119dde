/* The incremental layers, which answer most queries: a constraint is internalized, and the model is
 * repaired by moving a few values. */
#ifndef PW_SOLVE_INCREMENTAL_H
#define PW_SOLVE_INCREMENTAL_H

#include "solve/local/violation.h"
#include "solve/portfolio.h"

/* Adds the constraint if the answer is PW_SAT, and otherwise changes nothing. PW_UNKNOWN says that
 * repair failed. No move may be logged when it is called. Without a portfolio, here and below,
 * there is no refinement (solve/refinement.h). */
pw_answer pw_incremental_add(pw_store *store, pw_portfolio *portfolio, pw_term constraint);
/* Given a model of the domains and arcs, satisfies the disequalities and general constraints too.
 * On any answer but PW_SAT the caller must undo the moves. */
pw_answer pw_incremental_repair(pw_store *store, pw_portfolio *portfolio,
                                const pw_unchecked *unchecked);
/* Relabels the difference graph if that is due, and if every constraint then still holds. */
void pw_incremental_relabel(pw_store *store);
/* As pw_solver_minimize. No move may be logged when it is called. */
void pw_incremental_minimize(pw_store *store);

#endif
