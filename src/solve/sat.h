/* A small clause-learning SAT solver, for circuits that take less time to solve than Z3 takes to
 * start on them. It forgets no clause and does no preprocessing, so hard problems are not for it.
 */
#ifndef PW_SOLVE_SAT_H
#define PW_SOLVE_SAT_H

#include "solve/solver.h"

/* Twice a variable's number, plus 1 for its negation. */
typedef uint32_t pw_bit;
enum { PW_BIT_FALSE, PW_BIT_TRUE };

typedef struct pw_sat pw_sat;

/* It must be reset before its first use. */
pw_sat *pw_sat_new(void);
void pw_sat_free(pw_sat *sat);
/* Leaves only the variable of the two constants. */
void pw_sat_reset(pw_sat *sat);
/* A new variable, which is tried with the value `guess` first. Unless it is an input, unit clauses
 * must give its value once all the inputs have one. */
pw_bit pw_sat_variable(pw_sat *sat, bool guess, bool is_input);
/* Adds a clause of up to three different variables; PW_BIT_FALSE fills the places left over. */
void pw_sat_clause(pw_sat *sat, pw_bit first, pw_bit second, pw_bit third);
/* PW_UNKNOWN if the budget is spent, or after about `effort` visits to clauses. */
pw_answer pw_sat_solve(pw_sat *sat, size_t effort, pw_budget *budget);
/* The guess; or after PW_SAT, the solution. */
bool pw_sat_value(const pw_sat *sat, pw_bit bit);

#endif
