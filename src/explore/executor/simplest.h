/* Input minimization: the simplest values that the solver's constraints allow, found one variable
 * at a time by binary search. The solver's budget bounds the work: whatever it cannot decide stays
 * as the model has it. */
#ifndef PW_EXPLORE_EXECUTOR_SIMPLEST_H
#define PW_EXPLORE_EXECUTOR_SIMPLEST_H

#include "explore/executor/executor.h"

/* Constrains the term to its simplest value, and returns that constant. */
pw_term pw_simplest_pin(pw_executor *executor, pw_term term, pw_preference preference);
/* Whether the term, an integer or a bit-vector read as signed, may lie outside -bound..bound. */
bool pw_simplest_may_exceed(pw_executor *executor, pw_term term, uint64_t bound);

/* Pins every variable of the executor's last path, in order. */
void pw_simplest_pin_all(pw_executor *executor);
/* How hard the model's values of those variables are to read; 0 is the simplest. */
uint64_t pw_simplest_complexity(pw_executor *executor);

#endif
