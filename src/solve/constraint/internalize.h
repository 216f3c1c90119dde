/* Internalization: storing a constraint in the cheapest form that says the same.
 *
 * A conjunction is split into literals. Each becomes a narrower domain, arcs or a disequality if it
 * can, is dropped if the domains imply it, and is otherwise a general constraint. */
#ifndef PW_SOLVE_CONSTRAINT_INTERNALIZE_H
#define PW_SOLVE_CONSTRAINT_INTERNALIZE_H

#include "solve/core/store.h"

/* Stores the constraint and, unless solving is deferred, repairs the model to satisfy all domains
 * and arcs. The caller must check disequalities and general constraints, and must backtrack after
 * any answer but PW_SAT. Unless `postponed` is NULL, it gets the literals that would become sums or
 * general constraints, since later bounds may allow a cheaper form. */
pw_answer pw_internalize_constraint(pw_store *store, pw_term constraint, pw_term_list *postponed);
/* The same for a comparison, or its negation, that has no term. False, with nothing stored, unless
 * it has one of the plainest forms. */
bool pw_internalize_comparison(pw_store *store, const pw_node *comparison, bool holds,
                               bool makes_sums, pw_answer *answer);
/* Whether it is cheap to see that the stored constraints imply the condition. */
bool pw_internalize_is_implied(pw_store *store, pw_term condition);

#endif
