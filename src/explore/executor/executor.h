/* An executor runs paths of a target, one at a time, and lets a strategy answer their questions.
 * It is all that one worker needs: it owns terms, a solver and a machine. */
#ifndef PW_EXPLORE_EXECUTOR_EXECUTOR_H
#define PW_EXPLORE_EXECUTOR_EXECUTOR_H

#include "explore/executor/guards.h"
#include "explore/executor/strategy.h"
#include "explore/target/target.h"
#include "solve/solver.h"

/* How the gap for a narrowing starts. Its cause follows. */
#define PW_PATH_NARROWED "the search was narrowed: not every value was tried for "

typedef struct pw_executor pw_executor;

/* One constraint of a path, with the answer that made it: 0 for a branch that held, 1 for one that
 * did not, or the value chosen. */
typedef struct pw_step {
  pw_term constraint;
  uint64_t answer;
} pw_step;

typedef PW_VECTOR(pw_step) pw_steps;

/* A variable that a path has made. */
typedef struct pw_fresh {
  pw_term variable;
  pw_preference preference;
} pw_fresh;

struct pw_executor {
  const pw_target *target;
  pw_terms *terms;
  pw_solver *solver;
  pw_machine *machine;
  pw_budget budget;

  /* Work done so far, in about the time of one instruction. Unlike a clock it is the same in every
   * run, so limits on it keep results repeatable. A path ends as PW_END_EFFORT at the limit. */
  uint64_t effort, effort_limit;
  /* Effort leaves out the solver's work. So a search for faults also gives a path a time, on the
   * budget's clock, after which it counts as overrun; 0 for none. */
  double time_limit;

  bool recording; /* whether `steps` is filled in */
  pw_steps steps;
  pw_term_list held; /* terms that the executor's user needs to outlive collection */

  size_t entry, seed;   /* for the paths that follow */
  bool picks_slots;     /* likewise */
  const pw_case *guide; /* likewise */
  pw_ledger ledger;

  pw_path path;
  PW_VECTOR(pw_fresh) fresh;
  bool joined;           /* the question being asked belongs to the decision before it */
  const char *narrowing; /* why the path may not fork at present, or NULL */
  pw_strategy *strategy;
  pw_guards guards;
  uint64_t questions;
};

pw_executor *pw_executor_new(const pw_target *target, const pw_solver_options *options);
void pw_executor_free(pw_executor *executor);
/* Limits the paths that follow, and their solver queries, to a budget and this much more effort. */
void pw_executor_limit(pw_executor *executor, pw_budget budget, uint64_t effort);

/* Runs inputs that all have values. `profile` may be NULL. */
pw_outcome pw_executor_run_concrete(pw_executor *executor, const pw_inputs *inputs,
                                    pw_profile *profile);
/* Leaves the solver holding only the inputs' ranges. False if the budget ran out first. */
bool pw_executor_start(pw_executor *executor, const pw_inputs *inputs);
/* Gives the variable this value in the solver's model, if the constraints allow it. */
void pw_executor_move_model(pw_executor *executor, pw_term variable, pw_term value);
/* Runs one path, from the constraints that the solver holds. */
pw_outcome pw_executor_run_path(pw_executor *executor, const pw_inputs *inputs,
                                pw_strategy *strategy);
/* The same, leaving the outcome in the executor's path. */
void pw_executor_run(pw_executor *executor, const pw_inputs *inputs, pw_strategy *strategy);
/* Records how the last path ended, and where, as a gap that starts with `what`. */
void pw_executor_record_end(pw_executor *executor, pw_gap gap, const char *what);
/* Frees the terms that nothing holds, apart from these two. */
void pw_executor_collect(pw_executor *executor, pw_term first, pw_term second);

#endif
