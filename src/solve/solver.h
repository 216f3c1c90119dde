/* An incremental solver: is this conjunction satisfiable, and by what?
 *
 * A solver holds a stack of constraints and, at all times, a model that satisfies them. A new
 * constraint is first met by repairing that model (solve/incremental.h). If that fails, the
 * constraints that it depends on (solve/independence.h) go to a portfolio of tactics that ends in
 * Z3 (solve/portfolio.h).
 *
 * Variables that nothing constrains are 0, and models stay near 0 where they can. A solver belongs
 * to one worker, and borrows that worker's terms. */
#ifndef PW_SOLVE_SOLVER_H
#define PW_SOLVE_SOLVER_H

#include "solve/core/answer.h"

typedef struct pw_solver pw_solver;

pw_solver *pw_solver_new(pw_terms *terms, const pw_solver_options *options);
/* A solver for solve/abstraction.h, which never makes another. */
pw_solver *pw_solver_new_inner(pw_terms *terms);
void pw_solver_free(pw_solver *solver);
/* The options in force, which the caller may change between queries. */
pw_solver_options *pw_solver_settings(pw_solver *solver);
const pw_solver_counts *pw_solver_statistics(const pw_solver *solver);
/* The layer's name in results, which is stable. */
const char *pw_solver_layer_name(pw_layer layer);
const char *pw_solver_z3_version(void);

/* Drops every constraint and puts the model back to 0, in time proportional to what was held. */
void pw_solver_reset(pw_solver *solver);
/* The present height of the stack. Taking a mark costs nothing. */
size_t pw_solver_mark(pw_solver *solver);
/* Drops the constraints added since the mark. The model stays, as it still satisfies the rest. */
void pw_solver_undo(pw_solver *solver, size_t mark);

/* Adds the constraint if the result is PW_SAT. On any other answer the stack is unchanged. */
pw_answer pw_solver_add(pw_solver *solver, pw_term constraint);
/* The same, for a caller that wants any one model. To keep an ordering of computed keys cheap, it
 * may first narrow their variables to no fewer than `room` values. That stays, whatever the answer.
 */
pw_answer pw_solver_add_narrowing(pw_solver *solver, pw_term constraint, uint64_t room);
/* Adds a constraint without solving. Only more deferring, pw_solver_keep and pw_solver_reset may
 * follow until pw_solver_settle. Millions of constraints are solved far faster this way. */
void pw_solver_defer(pw_solver *solver, pw_term constraint);
/* Defers a comparison of two terms, or its negation. Most need no term of their own. */
void pw_solver_defer_comparison(pw_solver *solver, pw_op op, pw_term left, pw_term right,
                                bool holds);
/* Defers low <= variable <= high for an integer variable, unless the solver has met it before.
 * The solver must have no marks, and only a reset is sure to drop the range. */
void pw_solver_defer_range(pw_solver *solver, pw_term variable, bool is_unsigned, int64_t low,
                           int64_t high);
/* Constraints on sums are held back until settling, since a later bound may make them cheaper. This
 * says that those to come are in a good order already: checks for overflow, and then the rest. */
void pw_solver_defer_in_order(pw_solver *solver);
/* Solves all that was deferred. Unless the answer is PW_SAT, the solver must then be reset. */
pw_answer pw_solver_settle(pw_solver *solver);

/* Gives a variable that only its domain constrains this constant value in the model, which is far
 * quicker than adding an equation. False, with nothing changed, for any other variable or value. */
bool pw_solver_suggest(pw_solver *solver, pw_term variable, pw_term value);
/* Whether the condition compares a stored checksum of several bytes with a computed one. */
bool pw_solver_is_checksum(const pw_solver *solver, pw_term condition);
/* If it does and the model has them differ, tries to move it so that they agree. True if it did. */
bool pw_solver_mend_checksum(pw_solver *solver, pw_term condition);

/* Moves the model to the least non-negative values that the comparisons allow, if it can. A long
 * run of pw_solver_add spreads values far apart, which is fast but hard to read. */
void pw_solver_minimize(pw_solver *solver);

/* The constant that the term is in the current model. */
pw_term pw_solver_value(pw_solver *solver, pw_term term);
/* pw_term_bits of that constant, without building it. */
uint64_t pw_solver_bits(pw_solver *solver, pw_term term);
/* The constant that the constraints force the term to be, if that is cheap to see; else the term.
 */
pw_term pw_solver_known(pw_solver *solver, pw_term term);
/* Appends constraints whose conjunction is equivalent to the stack's. */
void pw_solver_export(pw_solver *solver, pw_term_list *constraints);
/* Keeps the terms that the solver needs through the sweep that must follow. Comparisons that live
 * in the domains or the difference graph are not among them. */
void pw_solver_keep(pw_solver *solver);

#endif
