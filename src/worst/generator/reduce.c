#include "worst/generator/reduce.h"

#include "base/tunables.h"
#include "worst/generator/narrow.h"

/* Without Z3 a constraint may fail to be added. That is safe: fewer are then seen to be implied. */
static void add_all(pw_solver *solver, const pw_term *constraints, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (constraints[i] != PW_TRUE) pw_solver_add(solver, constraints[i]);
}

/* Replaces with PW_TRUE each constraint that follows from the solver's and the others that are
 * left. Halving the list tests each against all the rest in m log m additions rather than m^2. */
static void drop_implied(pw_executor *executor, pw_term *constraints, size_t count) {
  pw_solver *solver = executor->solver;
  size_t mark = pw_solver_mark(solver);
  if (count == 1) {
    if (pw_solver_add(solver, pw_term_not(executor->terms, *constraints)) == PW_UNSAT)
      *constraints = PW_TRUE;
  } else if (count > 1 && pw_budget_left(&executor->budget) > 0) {
    size_t half = count / 2;
    add_all(solver, constraints + half, count - half);
    drop_implied(executor, constraints, half);
    pw_solver_undo(solver, mark);
    add_all(solver, constraints, half);
    drop_implied(executor, constraints + half, count - half);
  }
  pw_solver_undo(solver, mark);
}

static void reduce(pw_executor *executor, pw_term_list *constraints) {
  if (PW_TUNED(worst_reduce)) drop_implied(executor, constraints->items, constraints->count);
  size_t kept = 0;
  for (size_t i = 0; i < constraints->count; i++)
    if (constraints->items[i] != PW_TRUE) constraints->items[kept++] = constraints->items[i];
  constraints->count = kept;
}

bool pw_reduce_sample(pw_executor *executor, pw_worst_sample *sample) {
  if (sample->reduced) return true;
  if (!pw_executor_start(executor, &sample->inputs)) return false;
  pw_solver_options *settings = pw_solver_settings(executor->solver);
  double query_seconds = settings->query_seconds;
  settings->query_seconds = 0;
  pw_term_list *constraints = &sample->constraints;
  reduce(executor, constraints);
  size_t few = PW_TUNED(worst_few_constraints) * pw_inputs_elements(&sample->inputs);
  for (pw_narrowing way = 0; way < PW_NARROWINGS && constraints->count > few; way++) {
    pw_term_list narrowed = {0};
    if (pw_narrow_sample(executor, sample, way, &narrowed)) reduce(executor, &narrowed);
    if (narrowed.count && narrowed.count < constraints->count) {
      for (size_t i = 0; i < narrowed.count; i++) PW_PUSH(executor->held, narrowed.items[i]);
      PW_RELEASE(*constraints);
      *constraints = narrowed;
    } else {
      PW_RELEASE(narrowed);
    }
  }
  settings->query_seconds = query_seconds;
  return sample->reduced = pw_budget_left(&executor->budget) > 0;
}
