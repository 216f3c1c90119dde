#include "explore/strategy/exhaustive.h"

#include "base/tunables.h"
#include "explore/replay/backtrack.h"

#include <math.h>

typedef struct exhauster {
  pw_replayer replayer;
  pw_end stopped_by;
} exhauster;

static void note_limit(exhauster *self, pw_end limit) {
  if (self->stopped_by == PW_END_NONE) self->stopped_by = limit;
}

static void on_narrowing(pw_replayer *replayer, pw_question *question, const char *cause) {
  (void)question, (void)cause;
  note_limit((exhauster *)replayer, PW_END_UNSUPPORTED);
}

/* Moves on to the next feasible path, past the questions that the solver gives up on. */
static bool backtrack(exhauster *self) {
  pw_backtrack next;
  while ((next = pw_replayer_backtrack(&self->replayer, INFINITY)) == PW_BACKTRACK_SLOW) {
    note_limit(self, PW_END_SOLVER);
    PW_LAST(self->replayer.stack).alternatives = PW_ALTERNATIVES_DONE;
  }
  return next == PW_BACKTRACK_READY;
}

static pw_end spent(pw_executor *executor) {
  pw_limit limit = pw_budget_poll(&executor->budget);
  if (limit != PW_LIMIT_NONE) return limit == PW_LIMIT_TIME ? PW_END_TIME : PW_END_MEMORY;
  return executor->effort > executor->effort_limit ? PW_END_EFFORT : PW_END_NONE;
}

static pw_exhaustion run_all(exhauster *self, pw_path_visitor *visit, void *context) {
  pw_executor *executor = self->replayer.executor;
  uint64_t paths = 0;
  pw_end limit = PW_END_NONE;
  do {
    pw_outcome outcome = *pw_replayer_run(&self->replayer);
    if (outcome.end == PW_END_INFEASIBLE) continue;
    if (pw_end_is_final(outcome.end))
      paths++;
    else
      note_limit(self, outcome.end);
    visit(context, executor, &outcome);
  } while (backtrack(self) && (limit = spent(executor)) == PW_END_NONE);
  return (pw_exhaustion){paths, limit != PW_END_NONE ? limit : self->stopped_by};
}

pw_exhaustion pw_exhaust(pw_executor *executor, const pw_inputs *inputs, pw_path_visitor *visit,
                         void *context) {
  exhauster self = {0};
  pw_replayer_init(&self.replayer, executor,
                   (pw_replay_settings){.most_values = PW_TUNED(exhaustive_most_values),
                                        .on_narrowing = on_narrowing});
  pw_exhaustion result = {0, PW_END_TIME};
  if (pw_replayer_begin(&self.replayer, inputs, &(pw_prefix){0}))
    result = run_all(&self, visit, context);
  pw_replayer_free(&self.replayer);
  return result;
}
