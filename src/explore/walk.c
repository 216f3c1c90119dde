#include "explore/walk.h"

#include "base/tunables/explore.h"
#include "explore/variables.h"

pw_walker *pw_walk_new(const pw_target *target, const pw_solver_options *options) {
  pw_walker *walker = pw_memory_new(1, sizeof *walker);
  walker->target = target;
  walker->terms = pw_terms_new();
  walker->solver = pw_solver_new(walker->terms, options);
  walker->machine = target->new_machine(target, walker->terms);
  pw_walk_limit(walker, options->budget, UINT64_MAX);
  return walker;
}

void pw_walk_free(pw_walker *walker) {
  if (!walker) return;
  walker->target->free_machine(walker->machine);
  pw_solver_free(walker->solver);
  pw_terms_free(walker->terms);
  pw_guards_free(&walker->guards);
  PW_RELEASE(walker->steps);
  PW_RELEASE(walker->held);
  PW_RELEASE(walker->fresh);
  pw_ledger_free(&walker->ledger);
  free(walker);
}

void pw_walk_limit(pw_walker *walker, pw_budget budget, uint64_t effort) {
  walker->budget = pw_solver_settings(walker->solver)->budget = budget;
  walker->time_limit = 0;
  walker->effort_limit = walker->effort + PW_MIN(effort, UINT64_MAX - walker->effort);
}

static void run(pw_walker *walker, const pw_inputs *inputs, pw_strategy *strategy,
                pw_profile *profile) {
  walker->path = (pw_path){.terms = walker->terms,
                           .inputs = inputs,
                           .picks_slots = walker->picks_slots,
                           .few_values = PW_TUNED(lookup_few_values),
                           .entry = walker->entry,
                           .seed = walker->seed,
                           .wants = strategy ? strategy->wants : (pw_capabilities){0},
                           .is_concrete = strategy && strategy->is_concrete,
                           .walker = walker};
  walker->strategy = strategy;
  walker->steps.count = walker->fresh.count = 0;
  walker->joined = false;
  walker->narrowing = NULL;
  walker->effort += PW_TUNED(effort_per_path);
  pw_guards_clear(&walker->guards);
  if (walker->target->collects_between_paths && pw_terms_crowded(walker->terms))
    pw_walk_collect(walker, PW_NO_TERM, PW_NO_TERM);
  walker->target->run(walker->machine, &walker->path, profile);
  walker->strategy = NULL;
}

pw_outcome pw_walk_concrete(pw_walker *walker, const pw_inputs *inputs, pw_profile *profile) {
  run(walker, inputs, NULL, profile);
  return walker->path.outcome;
}

bool pw_walk_start(pw_walker *walker, const pw_inputs *inputs) {
  pw_solver_reset(walker->solver);
  if (pw_variables_bound(walker->terms, walker->solver, inputs) == PW_LIMIT_NONE &&
      pw_solver_settle(walker->solver) == PW_SAT)
    return true;
  pw_solver_reset(walker->solver);
  return false;
}

/* The model outlasts the constraint that moved it. */
void pw_walk_move_model(pw_walker *walker, pw_term variable, pw_term value) {
  if (pw_solver_value(walker->solver, variable) == value) return;
  size_t mark = pw_solver_mark(walker->solver);
  pw_solver_add(walker->solver, pw_variables_same(walker->terms, variable, value));
  pw_solver_undo(walker->solver, mark);
}

pw_outcome pw_walk_path(pw_walker *walker, const pw_inputs *inputs, pw_strategy *strategy) {
  run(walker, inputs, strategy, NULL);
  return walker->path.outcome;
}

void pw_walk_run(pw_walker *walker, const pw_inputs *inputs, pw_strategy *strategy) {
  run(walker, inputs, strategy, NULL);
}

void pw_walk_collect(pw_walker *walker, pw_term first, pw_term second) {
  pw_terms *terms = walker->terms;
  pw_terms_keep(terms, first);
  pw_terms_keep(terms, second);
  for (size_t i = 0; i < walker->steps.count; i++)
    pw_terms_keep(terms, walker->steps.items[i].constraint);
  for (size_t i = 0; i < walker->held.count; i++) pw_terms_keep(terms, walker->held.items[i]);
  if (walker->strategy && walker->strategy->keep_terms)
    walker->strategy->keep_terms(walker->strategy);
  pw_guards_keep(&walker->guards, terms);
  if (walker->target->keep_terms) walker->target->keep_terms(walker->machine);
  pw_solver_keep(walker->solver);
  pw_terms_sweep(terms);
}
