#include "explore/executor/executor.h"

#include "base/tunables.h"
#include "explore/target/variables.h"

#include <assert.h>

pw_executor *pw_executor_new(const pw_target *target, const pw_solver_options *options) {
  pw_executor *executor = pw_memory_new(1, sizeof *executor);
  executor->target = target;
  executor->terms = pw_terms_new();
  executor->solver = pw_solver_new(executor->terms, options);
  executor->machine = target->new_machine(target, executor->terms);
  pw_executor_limit(executor, options->budget, UINT64_MAX);
  return executor;
}

void pw_executor_free(pw_executor *executor) {
  if (!executor) return;
  executor->target->free_machine(executor->machine);
  pw_solver_free(executor->solver);
  pw_terms_free(executor->terms);
  pw_guards_free(&executor->guards);
  PW_RELEASE(executor->steps);
  PW_RELEASE(executor->held);
  PW_RELEASE(executor->fresh);
  pw_ledger_free(&executor->ledger);
  free(executor);
}

void pw_executor_limit(pw_executor *executor, pw_budget budget, uint64_t effort) {
  executor->budget = pw_solver_settings(executor->solver)->budget = budget;
  executor->time_limit = 0;
  executor->effort_limit = executor->effort + PW_MIN(effort, UINT64_MAX - executor->effort);
}

static void run(pw_executor *executor, const pw_inputs *inputs, pw_strategy *strategy,
                pw_profile *profile) {
  assert(!executor->strategy);
  assert(!strategy || !strategy->wants.finds_faults || strategy->check);
  executor->path = (pw_path){.terms = executor->terms,
                             .inputs = inputs,
                             .picks_slots = executor->picks_slots,
                             .few_values = PW_TUNED(lookup_few_values),
                             .entry = executor->entry,
                             .seed = executor->seed,
                             .guide = executor->guide,
                             .wants = strategy ? strategy->wants : (pw_capabilities){0},
                             .is_concrete = strategy && strategy->is_concrete,
                             .executor = executor};
  executor->strategy = strategy;
  executor->steps.count = executor->fresh.count = 0;
  executor->joined = false;
  executor->narrowing = NULL;
  executor->effort += PW_TUNED(effort_per_path);
  pw_guards_clear(&executor->guards);
  if (executor->target->collects_between_paths && pw_terms_need_sweep(executor->terms))
    pw_executor_collect(executor, PW_NO_TERM, PW_NO_TERM);
  executor->target->run(executor->machine, &executor->path, profile);
  assert(pw_path_ended(&executor->path));
  executor->strategy = NULL;
}

pw_outcome pw_executor_run_concrete(pw_executor *executor, const pw_inputs *inputs,
                                    pw_profile *profile) {
  run(executor, inputs, NULL, profile);
  return executor->path.outcome;
}

bool pw_executor_start(pw_executor *executor, const pw_inputs *inputs) {
  pw_solver_reset(executor->solver);
  if (pw_variables_bound(executor->terms, executor->solver, inputs) == PW_LIMIT_NONE &&
      pw_solver_settle(executor->solver) == PW_SAT)
    return true;
  pw_solver_reset(executor->solver);
  return false;
}

/* The model outlasts the constraint that moved it. */
void pw_executor_move_model(pw_executor *executor, pw_term variable, pw_term value) {
  if (pw_solver_suggest(executor->solver, variable, value) ||
      pw_solver_value(executor->solver, variable) == value)
    return;
  size_t mark = pw_solver_mark(executor->solver);
  pw_solver_add(executor->solver, pw_variables_same(executor->terms, variable, value));
  pw_solver_undo(executor->solver, mark);
}

pw_outcome pw_executor_run_path(pw_executor *executor, const pw_inputs *inputs,
                                pw_strategy *strategy) {
  run(executor, inputs, strategy, NULL);
  return executor->path.outcome;
}

void pw_executor_run(pw_executor *executor, const pw_inputs *inputs, pw_strategy *strategy) {
  run(executor, inputs, strategy, NULL);
}

void pw_executor_record_end(pw_executor *executor, pw_gap gap, const char *what) {
  pw_path *path = &executor->path;
  const pw_outcome *outcome = &path->outcome;
  if (outcome->place.file)
    pw_path_gap(path, gap, "%s:%u: %s: %s", outcome->place.file, outcome->place.line, what,
                outcome->message);
  else
    pw_path_gap(path, gap, "%s: %s", what, outcome->message);
}

void pw_executor_collect(pw_executor *executor, pw_term first, pw_term second) {
  pw_terms *terms = executor->terms;
  pw_terms_keep(terms, first);
  pw_terms_keep(terms, second);
  for (size_t i = 0; i < executor->steps.count; i++)
    pw_terms_keep(terms, executor->steps.items[i].constraint);
  for (size_t i = 0; i < executor->held.count; i++) pw_terms_keep(terms, executor->held.items[i]);
  if (executor->strategy && executor->strategy->keep_terms)
    executor->strategy->keep_terms(executor->strategy);
  pw_guards_keep(&executor->guards, terms);
  if (executor->target->keep_terms) executor->target->keep_terms(executor->machine);
  pw_solver_keep(executor->solver);
  pw_terms_sweep(terms);
}
