#include "explore/strategy/concolic.h"

#include "explore/target/variables.h"

#include <assert.h>

static void set_model(pw_executor *executor, const pw_inputs *values) {
  for (uint32_t group = 0; group < values->count; group++) {
    const pw_input *input = &values->items[group];
    for (uint32_t i = 0; i < input->count; i++)
      pw_executor_move_model(executor, pw_term_variable(executor->terms, input->sort, group, i),
                             pw_term_constant(executor->terms, input->sort, input->values[i]));
  }
}

pw_outcome pw_concolic_follow(pw_concolic *concolic, pw_executor *executor,
                              const pw_inputs *values) {
  pw_replayer *replayer = &concolic->replayer;
  if (!replayer->executor)
    pw_replayer_init(replayer, executor, (pw_replay_settings){.is_concolic = true});
  assert(replayer->executor == executor);
  concolic->imposed = 0;
  concolic->shape = *values;
  for (size_t i = 0; i < values->count; i++) concolic->shape.items[i].values = NULL;
  if (!pw_replayer_begin(replayer, &concolic->shape, &(pw_prefix){0}))
    return (pw_outcome){.end = PW_END_TIME};
  set_model(executor, values);
  return *pw_replayer_run(replayer);
}

bool pw_concolic_flip(pw_concolic *concolic, size_t position, pw_term instead, pw_inputs *inputs) {
  pw_replayer *replayer = &concolic->replayer;
  pw_executor *executor = replayer->executor;
  assert(concolic->imposed <= position && position < replayer->stack.count);
  for (; concolic->imposed < position; concolic->imposed++) {
    const pw_question *earlier = &replayer->stack.items[concolic->imposed];
    pw_replayer_impose(replayer, earlier, earlier->answer);
  }
  size_t mark = pw_solver_mark(executor->solver);
  bool solved = pw_solver_add(executor->solver, instead) == PW_SAT;
  if (solved) pw_variables_read(executor->terms, executor->solver, inputs);
  pw_solver_undo(executor->solver, mark);
  return solved;
}

void pw_concolic_free(pw_concolic *concolic) { pw_replayer_free(&concolic->replayer); }
