/* Concolic execution for declared inputs: follow one input's path, then solve for inputs that leave
 * it at a chosen question and are otherwise as like it as the solver keeps them. */
#ifndef PW_EXPLORE_STRATEGY_CONCOLIC_H
#define PW_EXPLORE_STRATEGY_CONCOLIC_H

#include "explore/replay/replayer.h"

/* Zeroed is empty. */
typedef struct pw_concolic {
  /* Its stack has the branches, values and assumptions of the path. Their terms last until the
   * executor's next path. */
  pw_replayer replayer;
  pw_inputs shape;
  size_t imposed; /* how many of the stack's answers the solver holds */
} pw_concolic;

/* Runs the path that the values take. It asks the solver nothing. */
pw_outcome pw_concolic_follow(pw_concolic *concolic, pw_executor *executor,
                              const pw_inputs *values);
/* Solves for the path up to a position in the stack, with `instead` in that question's place, and
 * gives inputs that have no values those of the solution. Positions must not fall. */
bool pw_concolic_flip(pw_concolic *concolic, size_t position, pw_term instead, pw_inputs *inputs);
void pw_concolic_free(pw_concolic *concolic);

#endif
