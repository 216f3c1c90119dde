/* The exhaustive strategy: every feasible path, depth first, on one thread. */
#ifndef PW_EXPLORE_STRATEGY_EXHAUSTIVE_H
#define PW_EXPLORE_STRATEGY_EXHAUSTIVE_H

#include "explore/executor/executor.h"

typedef struct pw_exhaustion {
  uint64_t paths;
  /* PW_END_NONE if every feasible path was run to its end; otherwise the first limit in the way. */
  pw_end stopped_by;
} pw_exhaustion;

/* Called after each path, while the executor's solver holds a model of it. */
typedef void pw_path_visitor(void *context, pw_executor *executor, const pw_outcome *outcome);

/* Runs paths until there are no more, or the executor's limits are reached. */
pw_exhaustion pw_exhaust(pw_executor *executor, const pw_inputs *inputs, pw_path_visitor *visit,
                         void *context);

#endif
