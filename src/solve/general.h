/* Constraints that fit neither a domain nor the graph, and the ways of satisfying them. */
#ifndef PW_SOLVE_GENERAL_H
#define PW_SOLVE_GENERAL_H

#include "solve/order.h"

/* Stores the constraint, which is not a variable, and leaves the model alone. */
void pw_general_push(pw_solver *solver, pw_term constraint);
/* A violated general constraint that depends on the vertex, or PW_NO_TERM. */
pw_term pw_general_violated(pw_solver *solver, const pw_vertex *vertex);
/* The same, among those that depend on no other. */
pw_term pw_general_violated_alone(pw_solver *solver, const pw_vertex *vertex);

/* Where a violated constraint may be: at a vertex that has moved, or in these parts of the stacks.
 */
typedef struct pw_suspects {
  uint32_t first_general, end_general, first_distinct, end_distinct;
} pw_suspects;

/* A violated general constraint or disequality, or PW_NO_TERM. */
pw_term pw_general_find_violated(pw_solver *solver, const pw_suspects *suspects);

/* Guesses a value of one variable that brings the violated constraint closer to holding. Later
 * attempts guess more wildly. Gives the variable, or PW_NO_TERM. */
pw_term pw_invert_guess(pw_solver *solver, pw_term constraint, unsigned attempt, pw_value *value);
/* Searches near the model for one in which no suspect is violated. */
bool pw_repair_model(pw_solver *solver, const pw_suspects *suspects);

/* Moves the model to satisfy the constraint and all stored ones that share variables with it, which
 * it need not satisfy to begin with. The model stays unless the answer is PW_SAT. */
pw_answer pw_component_solve(pw_solver *solver, pw_term constraint, bool model_is_valid);
/* Puts the constraints to Z3, and counts a disagreement if it, or the model, contradicts `answer`.
 */
void pw_component_cross_check(pw_solver *solver, const pw_term_list *constraints, pw_answer answer);

#endif
