#include "bugs/round.h"

#include "base/tunables.h"
#include "bugs/hybrid.h"
#include "explore/executor/simplest.h"

#include <inttypes.h>

static bool is_interpreted_hybrid(const pw_round *self) {
  return self->hybrid && self->target->runs_interpreted;
}

static void on_fault(void *context, pw_explorer *explorer) {
  pw_round *self = context;
  const pw_path *path = &explorer->replayer.executor->path;
  pw_search_leave_time(self->search, true);
  if (self->known && pw_groups_find(self->known, path->entry, path->outcome.end,
                                    path->outcome.place, path->outcome.reason))
    return;
  if (pw_groups_add(self->groups, &explorer->replayer, true))
    pw_drafts_add(self->drafts, explorer->replayer.executor);
  if (is_interpreted_hybrid(self) && explorer->has_new_coverage)
    pw_hybrid_offer_path(self->hybrid, explorer->replayer.executor);
}

static void on_discovery(void *context, pw_explorer *explorer) {
  pw_round *self = context;
  pthread_mutex_lock(&self->groups->lock);
  pw_sampler_learn(&self->sampler, &explorer->replayer);
  pthread_mutex_unlock(&self->groups->lock);
  pw_executor *executor = explorer->replayer.executor;
  bool is_native = self->hybrid && !is_interpreted_hybrid(self);
  if (is_interpreted_hybrid(self)) pw_hybrid_offer_path(self->hybrid, executor);
  if (executor->path.is_rejected || !(self->options->want_corpus || is_native)) return;
  pw_failure *path = pw_failure_new(executor);
  if (is_native) pw_hybrid_offer(self->hybrid, path->witness.inputs);
  if (self->options->want_corpus)
    pw_groups_add_discovery(self->groups, path);
  else
    pw_failure_free(path);
}

static bool on_interlude(void *context, const pw_interlude *interlude) {
  return pw_hybrid_work(((pw_round *)context)->hybrid, interlude);
}

/* A fuzzer that is running tells at once whether the input has an end. */
static void on_overlong(void *context, pw_explorer *explorer) {
  pw_round *self = context;
  if (self->hybrid && pw_hybrid_try_suspect(self->hybrid, explorer->replayer.executor)) return;
  pw_search_leave_time(self->search, true);
  pw_drafts_suspect(self->drafts, explorer->replayer.executor, explorer->task.retries);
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
  pw_text activity = {0};
  pw_text_format(&activity, "searching%s: %" PRIu64 " paths", self->known ? " larger inputs" : "",
                 paths);
  if (self->hybrid) pw_hybrid_describe(self->hybrid, &activity);
  pw_text_format(&activity, ", %zu failures", found);
  self->options->progress(self->options->context, activity.bytes);
  pw_text_free(&activity);
}

void pw_round_search(pw_round *round, pw_budget budget, double seconds_after_fault) {
  const pw_bugs_options *options = round->options;
  round->hybrid = pw_hybrid_new(round);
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
                            .interlude = round->hybrid ? on_interlude : NULL,
                            .fills_waits = is_interpreted_hybrid(round),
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
  pw_hybrid_free(round->hybrid);
  pw_search_free(round->search);
  pw_ledger_free(&round->ledger);
  pw_sampler_free(&round->sampler);
}
