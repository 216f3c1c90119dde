#include "bugs/round.h"

#include "base/tunables.h"
#include "explore/executor/simplest.h"

#include <inttypes.h>
#include <stdio.h>

static void on_fault(void *context, pw_explorer *explorer) {
  pw_round *self = context;
  const pw_path *path = &explorer->replayer.executor->path;
  if (self->known && pw_groups_find(self->known, path->entry, path->outcome.end,
                                    path->outcome.place, path->outcome.reason))
    return;
  if (pw_groups_add(self->groups, &explorer->replayer))
    pw_drafts_add(self->drafts, explorer->replayer.executor);
}

static void on_discovery(void *context, pw_explorer *explorer) {
  pw_round *self = context;
  pthread_mutex_lock(&self->groups->lock);
  pw_sampler_learn(&self->sampler, &explorer->replayer);
  pthread_mutex_unlock(&self->groups->lock);
  if (self->options->want_corpus) pw_groups_add_discovery(self->groups, &explorer->replayer);
}

static void on_overlong(void *context, pw_explorer *explorer) {
  pw_drafts_suspect(((pw_round *)context)->drafts, explorer->replayer.executor,
                    explorer->task.retries);
}

static void on_retire(void *context, pw_machine *machine) {
  pw_round *self = context;
  pw_coverage_add(self->coverage, self->target, machine);
}

static void on_progress(void *context, uint64_t paths) {
  pw_round *self = context;
  if (!self->known) pw_drafts_count(self->drafts, paths);
  if (!self->options->progress) return;
  pthread_mutex_lock(&self->groups->lock);
  size_t found = self->groups->all.count + (self->known ? self->known->all.count : 0);
  pthread_mutex_unlock(&self->groups->lock);
  char activity[80];
  snprintf(activity, sizeof activity, "searching%s: %" PRIu64 " paths, %zu failures",
           self->known ? " larger inputs" : "", paths, found);
  self->options->progress(self->options->context, activity);
}

void pw_round_search(pw_round *round, pw_budget budget, double seconds_after_fault) {
  const pw_bugs_options *options = round->options;
  pw_search_options plan = {.depth = round->depth,
                            .jobs = options->jobs,
                            .shard = options->shard,
                            .shard_count = options->shard_count,
                            .cross_check = options->cross_check,
                            .budget = budget,
                            .seconds_after_fault = seconds_after_fault,
                            .ledger = &round->ledger,
                            .context = round,
                            .fault = on_fault,
                            .discovery = round->known ? NULL : on_discovery,
                            .overlong = round->known || !options->confirm ? NULL : on_overlong,
                            .retire = on_retire,
                            .progress = on_progress};
  round->search = pw_search_new(round->target, &round->inputs, &plan);
  pw_search_run(round->search);
}

/* A failure that cannot be run again in time keeps the input with which it was found. */
static void simplify_failure(pw_round *self, pw_failure *failure, const pw_budget *budget) {
  if (!failure->has_prefix) return;
  pw_budget part = pw_budget_part(budget, PW_TUNED(simplify_input_seconds));
  pw_executor *executor =
      pw_search_replay(self->search, failure->witness.entry, &failure->prefix, part);
  if (!executor || executor->path.outcome.end != failure->witness.end) return;
  pw_simplest_pin_all(executor);
  pw_failure_describe(failure, executor);
}

void pw_round_simplify(pw_round *round, const pw_budget *budget) {
  const pw_groups *groups = round->groups;
  pw_budget part = pw_budget_part(budget, PW_TUNED(simplify_first_inputs_seconds));
  for (size_t rank = 0; rank < groups->capacity && pw_budget_left(&part) > 0; rank++) {
    for (size_t i = 0; i < groups->all.count && pw_budget_left(&part) > 0; i++) {
      const pw_failures *failures = &groups->all.items[i].failures;
      if (rank < failures->count) simplify_failure(round, failures->items[rank], &part);
    }
    if (!rank) part = pw_budget_part(budget, PW_TUNED(simplify_other_inputs_seconds));
  }
}

void pw_round_free(pw_round *round) {
  pw_search_free(round->search);
  pw_ledger_free(&round->ledger);
  pw_sampler_free(&round->sampler);
}
