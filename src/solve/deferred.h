/* Solving many constraints at once: they are stored without repairing the model, and settled
 * together.
 *
 * Domains and arcs go to the batch solver of difference logic. Disequalities and general
 * constraints are then taken in order, as if each had just been added. */
#ifndef PW_SOLVE_DEFERRED_H
#define PW_SOLVE_DEFERRED_H

#include "solve/portfolio.h"

/* A zeroed one is empty. */
typedef struct pw_deferral {
  pw_term_list postponed; /* literals that are stored only once all the bounds are known */
  pw_term refuted;  /* the first constraint that was seen not to hold, which is not in the store */
  bool is_in_order; /* nothing more is postponed */
} pw_deferral;

void pw_deferred_add(pw_store *store, pw_deferral *deferral, pw_term constraint);
/* These are as pw_solver_defer_comparison, pw_solver_defer_range and pw_solver_defer_in_order. */
void pw_deferred_compare(pw_store *store, pw_deferral *deferral, pw_op op, pw_term left,
                         pw_term right, bool holds);
void pw_deferred_bound(pw_store *store, pw_term variable, bool is_unsigned, pw_interval range);
void pw_deferred_keep_order(pw_store *store, pw_deferral *deferral);
/* Ends the store's deferring. Unless the answer is PW_SAT, the store and the deferral must then be
 * reset. */
pw_answer pw_deferred_settle(pw_store *store, pw_deferral *deferral, pw_portfolio *portfolio);

#endif
