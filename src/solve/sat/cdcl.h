/* A small CDCL SAT solver: two watched literals, first-UIP learning with recursive clause
 * minimization, VSIDS, phase saving and Luby restarts.
 *
 * It is for circuits that take less time to solve than Z3 takes to start on them. It deletes no
 * clause and does no preprocessing, so it is not for hard problems. */
#ifndef PW_SOLVE_SAT_CDCL_H
#define PW_SOLVE_SAT_CDCL_H

#include "solve/core/answer.h"

/* Twice a variable's number, plus 1 for its negation. Variable 0 gives the two constants. */
typedef uint32_t pw_sat_literal;
enum { PW_SAT_FALSE, PW_SAT_TRUE };

typedef struct pw_sat pw_sat;

/* It must be reset before its first use. */
pw_sat *pw_sat_new(void);
void pw_sat_free(pw_sat *sat);
/* Drops every clause, and every variable but that of the constants. */
void pw_sat_reset(pw_sat *sat);
/* The positive literal of a new variable, whose initial phase is `guess`. Unless it is an input,
 * unit propagation must give its value once all the inputs have one. */
pw_sat_literal pw_sat_variable(pw_sat *sat, bool guess, bool is_input);
/* Adds a clause of up to three different variables, before solving. PW_SAT_FALSE fills the places
 * left over. */
void pw_sat_clause(pw_sat *sat, pw_sat_literal first, pw_sat_literal second, pw_sat_literal third);
/* PW_UNKNOWN if the budget is spent, or after about `effort` visits to clauses. */
pw_answer pw_sat_solve(pw_sat *sat, size_t effort, pw_budget *budget);
/* The visits to clauses since the last reset. */
size_t pw_sat_visits(const pw_sat *sat);
/* The literal's value under the saved phases, which after PW_SAT are the model. */
bool pw_sat_value(const pw_sat *sat, pw_sat_literal literal);

#endif
