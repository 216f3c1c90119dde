#include "bugs/harvest.h"

#include "base/tunables.h"
#include "bugs/exchange.h"
#include "bugs/inspection.h"

static void inspect_rest(pw_hybrid *self, const pw_budget *budget) {
  pw_campaign *campaign = self->campaign;
  pw_tracer *tracer = pw_hybrid_tracer(self, 0);
  /* With no time left a failure is still passed on, to be reported as it is. */
  for (pw_parcel failure; pw_campaign_take_failure(campaign, &failure);
       pw_text_free(&failure.input))
    pw_inspect_case(self->round, tracer, pw_span_of(&failure.input), failure.end, budget);
  pw_text *input = &self->workers[0].input;
  while (campaign->unchecked.lists[true].count && pw_budget_left(budget) > 0 &&
         pw_campaign_take_seed(campaign, &campaign->unchecked, input))
    pw_inspect_case(self->round, tracer, pw_span_of(input), PW_END_NONE, budget);
}

static void retire_tracers(pw_hybrid *self, bool with_notes) {
  pw_round *round = self->round;
  for (unsigned i = 0; i < PW_MAX(round->options->jobs, 1); i++) {
    if (!self->workers[i].tracer) continue;
    pw_executor *executor = self->workers[i].tracer->replayer.executor;
    pw_coverage_add(round->coverage, round->target, executor->machine);
    if (with_notes) pw_ledger_merge(&round->ledger, &executor->ledger);
  }
}

static bool has_open_field(const pw_fields *fields) {
  for (size_t k = 0; k < fields->count; k++)
    if (fields->items[k].is_open) return true;
  return false;
}

/* Only the interpreter knows how much of an open field a case uses, and in what pieces. */
static pw_failure *describe_case(pw_hybrid *self, pw_span input, const pw_budget *budget) {
  pw_tracer *tracer = pw_hybrid_tracer(self, 0);
  if (has_open_field(&self->campaign->fields) &&
      pw_tracer_run(tracer, input, false, budget, PW_TUNED(inspection_effort))->end ==
          PW_END_RETURNED)
    return pw_failure_new(tracer->replayer.executor);
  return pw_failure_of_case(&self->campaign->fields, input, PW_END_RETURNED);
}

static pw_fuzzer *any_fuzzer(const pw_hybrid *self) {
  for (unsigned i = 0; i < PW_MAX(self->round->options->jobs, 1); i++)
    if (self->workers[i].fuzzer) return self->workers[i].fuzzer;
  return NULL;
}

static void gather_corpus(pw_hybrid *self, bool is_complete, const pw_budget *budget,
                          pw_fuzzing *figures) {
  const pw_bugs_options *options = self->round->options;
  pw_fuzzer *fuzzer = any_fuzzer(self);
  if (!fuzzer && options->updates_corpus) pw_exchange_finish(self, &self->campaign->inbox, false);
  if (!fuzzer || !(options->updates_corpus || (options->want_corpus && !is_complete))) return;
  pw_parcels kept = {0};
  pw_fuzzer_minimise(fuzzer, budget, &kept);
  figures->corpus = kept.count;
  if (options->updates_corpus) pw_exchange_finish(self, &kept, true);
  if (options->want_corpus && !is_complete) {
    pw_failures *discoveries = &self->round->groups->discoveries;
    pw_failures_free(discoveries);
    for (size_t i = 0; i < kept.count; i++)
      PW_PUSH(*discoveries, describe_case(self, pw_span_of(&kept.items[i].input), budget));
  }
  pw_parcels_free(&kept);
}

static void take_figures(const pw_campaign *campaign, pw_fuzzing *figures) {
  figures->runs = pw_campaign_runs(campaign);
  figures->edges = campaign->corpus.edges;
  figures->covered = campaign->corpus.covered;
  if (!figures->corpus) figures->corpus = campaign->corpus.seeds.count;
  for (pw_side side = 0; side < PW_SIDE_COUNT; side++)
    figures->seconds[side] = campaign->shares.seconds[side];
  for (pw_origin origin = 0; origin < PW_ORIGIN_COUNT; origin++)
    figures->seeds[origin] = campaign->gains[origin];
  for (size_t i = 0; i < campaign->history.count; i++)
    PW_PUSH(figures->history, campaign->history.items[i]);
}

static bool has_searched_failure(const pw_failures *failures, size_t entry) {
  for (size_t i = 0; i < failures->count; i++)
    if (failures->items[i]->is_counted && failures->items[i]->witness.entry == entry) return true;
  return false;
}

/* Where the search has left nothing out within its bounds, its own inputs are the ones to show. */
static void prefer_searched(const pw_search *search, pw_failures *failures) {
  pw_failures kept = {0}, dropped = {0};
  for (size_t i = 0; i < failures->count; i++) {
    pw_failure *failure = failures->items[i];
    size_t entry = failure->witness.entry;
    bool is_spare = !failure->is_counted &&
                    !(pw_search_tally(search, entry).cuts & ~(unsigned)PW_CUT_DEPTH) &&
                    has_searched_failure(failures, entry);
    pw_failures *list = is_spare ? &dropped : &kept;
    PW_PUSH(*list, failure);
  }
  pw_failures_free(&dropped);
  PW_RELEASE(*failures);
  *failures = kept;
}

/* If the search has no gap, then what only the fuzzer has met is none either. */
static void defer_to_search(pw_round *round, bool has_gaps) {
  for (size_t i = 0; i < round->groups->all.count; i++) {
    pw_group *group = &round->groups->all.items[i];
    if (!has_gaps) group->needs_proof = !group->paths;
    prefer_searched(round->search, &group->failures);
  }
}

void pw_harvest(pw_hybrid *hybrid, unsigned cuts, const pw_budget *budget, pw_fuzzing *figures) {
  bool is_complete = !cuts, has_gaps = cuts & ~(unsigned)PW_CUT_DEPTH;
  if (hybrid->trouble.message[0] && !is_complete)
    pw_ledger_warn(hybrid->round->options->ledger, "the program was not fuzzed%s: %s",
                   hybrid->campaign->corpus.seeds.count ? " to the end" : "",
                   hybrid->trouble.message);
  if (hybrid->campaign->has_lost_mutator)
    pw_ledger_warn(hybrid->round->options->ledger,
                   "the custom mutator kept failing, so pathwise's own took its place");
  pw_budget half = pw_budget_part(budget, pw_budget_left(budget) / 2);
  gather_corpus(hybrid, is_complete, &half, figures);
  if (!hybrid->campaign->corpus.seeds.count) return;
  inspect_rest(hybrid, budget);
  if (!is_complete) retire_tracers(hybrid, has_gaps);
  if (hybrid->round->target->runs_interpreted) defer_to_search(hybrid->round, has_gaps);
  take_figures(hybrid->campaign, figures);
  figures->is_interpreted = hybrid->round->target->runs_interpreted;
}
