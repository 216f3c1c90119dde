#include "bugs/hybrid.h"

#include "base/tunables.h"
#include "bugs/exchange.h"
#include "bugs/inspection.h"
#include "bugs/pace.h"
#include "explore/target/variables.h"

#include <inttypes.h>

pw_hybrid *pw_hybrid_new(pw_round *round) {
  const pw_bugs_options *options = round->options;
  const pw_target *target = round->target;
  if (!target->list_fields || round->known) return NULL;
  if (target->runs_interpreted && !options->fuzz) return NULL;
  pw_fields fields = {.size = round->inputs.size};
  target->list_fields(target, &round->inputs, &fields);
  pw_hybrid *self = pw_memory_new(1, sizeof *self);
  *self = (pw_hybrid){
      .round = round,
      .campaign = pw_campaign_new(&fields, pw_search_entry_count(target), options->dictionary),
      .workers = pw_memory_new(PW_MAX(options->jobs, 1), sizeof *self->workers),
      .folder.path = options->corpus};
  /* In C a limit on depth asks for a result that does not depend on the clock. On the BEAM there is
   * always one. */
  if (!options->fuzz || (round->depth && !target->runs_interpreted)) self->state = PW_HYBRID_OFF;
  for (unsigned i = 0; i < PW_MAX(options->jobs, 1); i++)
    self->workers[i].random.state = pw_hash_mix(pw_hash_mix(options->seed, options->shard), i);
  return self;
}

void pw_hybrid_free(pw_hybrid *hybrid) {
  if (!hybrid) return;
  for (unsigned i = 0; i < PW_MAX(hybrid->round->options->jobs, 1); i++) {
    pw_hybrid_worker *worker = &hybrid->workers[i];
    pw_fuzzer_free(worker->fuzzer);
    pw_tracer_free(worker->tracer);
    pw_sequels_free(&worker->sequels);
    pw_detours_free(&worker->detours);
    pw_text_free(&worker->input);
  }
  pw_campaign_free(hybrid->campaign);
  pw_map_free(&hybrid->suspects);
  pw_corpus_folder_free(&hybrid->folder);
  free(hybrid->workers);
  free(hybrid);
}

void pw_hybrid_offer(pw_hybrid *hybrid, const pw_inputs *inputs) {
  pw_campaign_offer_inputs(hybrid->campaign, inputs, PW_ORIGIN_SEARCH);
  pthread_mutex_lock(&hybrid->campaign->lock);
  hybrid->last_discovery = pw_budget_now();
  pthread_mutex_unlock(&hybrid->campaign->lock);
}

void pw_hybrid_offer_path(pw_hybrid *hybrid, pw_executor *executor) {
  if (!hybrid->campaign->fields.is_structured) {
    pw_inputs inputs = *executor->path.inputs;
    pw_variables_read(executor->terms, executor->solver, &inputs);
    pw_hybrid_offer(hybrid, &inputs);
    pw_inputs_free(&inputs);
    return;
  }
  pw_text input = {0};
  if (pw_tracer_read_structured(executor, &input))
    pw_campaign_offer(hybrid->campaign, pw_span_of(&input), PW_ORIGIN_SEARCH);
  pw_text_free(&input);
}

/* Thousands of paths may lead into one endless loop, and each costs a run's whole time. So once a
 * run has been cut, those of one place are tried ever more seldom. */
bool pw_hybrid_try_suspect(pw_hybrid *hybrid, pw_executor *executor) {
  if (executor->target->runs_interpreted) return false;
  pw_place place = executor->path.outcome.place;
  uint64_t key = pw_hash_mix(place.line, (uintptr_t)place.file);
  pthread_mutex_lock(&hybrid->campaign->lock);
  bool is_running = hybrid->state == PW_HYBRID_RUNNING;
  uint64_t count = hybrid->campaign->has_cut_run ? ++*pw_map_at(&hybrid->suspects, key) : 0;
  pthread_mutex_unlock(&hybrid->campaign->lock);
  if (!is_running || count & (count - 1)) return is_running;
  pw_failure *suspect = pw_failure_suspect(executor);
  pw_campaign_offer_inputs(hybrid->campaign, suspect->witness.inputs, PW_ORIGIN_SEARCH);
  pw_failure_free(suspect);
  return true;
}

void pw_hybrid_describe(pw_hybrid *hybrid, pw_text *activity) {
  pw_campaign *campaign = hybrid->campaign;
  pthread_mutex_lock(&campaign->lock);
  uint64_t runs = pw_campaign_runs(campaign);
  double now = pw_budget_now();
  if (hybrid->state == PW_HYBRID_RUNNING)
    pw_text_format(activity, ", %zu of %zu edges, %.0f runs/s", campaign->corpus.covered,
                   campaign->corpus.edges,
                   (double)(runs - hybrid->shown_runs) / (now - hybrid->shown_at));
  if (hybrid->state != PW_HYBRID_RUNNING || now > hybrid->shown_at + 2) {
    hybrid->shown_runs = runs;
    hybrid->shown_at = now;
  }
  pthread_mutex_unlock(&campaign->lock);
}

static void set_state(pw_hybrid *self, pw_hybrid_state state, const pw_error *trouble) {
  pthread_mutex_lock(&self->campaign->lock);
  self->state = state;
  if (trouble) self->trouble = *trouble;
  pthread_mutex_unlock(&self->campaign->lock);
}

/* ---- Starting ---- */

static bool has_finding(const pw_round *round) {
  pthread_mutex_lock(&round->groups->lock);
  bool has_any = round->groups->all.count != 0;
  pthread_mutex_unlock(&round->groups->lock);
  return has_any;
}

/* Confirming them would take a build of its own, and most of them do end. */
static void take_suspects(pw_hybrid *self) {
  pw_round *round = self->round;
  pw_failures suspects = pw_drafts_take_suspects(round->drafts);
  for (size_t i = 0; i < suspects.count; i++)
    pw_campaign_offer_inputs(self->campaign, suspects.items[i]->witness.inputs, PW_ORIGIN_SEARCH);
  pw_failures_free(&suspects);
  pw_search_leave_time(round->search, has_finding(round));
}

static void start(pw_hybrid *self, const pw_interlude *interlude) {
  pw_round *round = self->round;
  if (round->target->runs_interpreted) {
    pw_campaign_begin(self->campaign, round->target->prepare_runs(round->target, &interlude->budget,
                                                                  &(pw_error){0}));
    set_state(self, PW_HYBRID_RUNNING, NULL);
    return;
  }
  if (!interlude->worker && round->options->progress)
    round->options->progress(round->options->context, "building the program for fuzzing");
  pw_budget budget = pw_budget_part(&interlude->budget, PW_TUNED(fuzz_build_share) *
                                                            pw_budget_left(&interlude->budget));
  pw_error error;
  pw_drafts_hold(round->drafts);
  const pw_instrumentation *counted = round->target->prepare_runs(round->target, &budget, &error);
  if (counted) take_suspects(self);
  pw_drafts_release(round->drafts);
  if (counted) pw_campaign_begin(self->campaign, counted);
  if (!counted && pw_budget_left(&budget) <= 0)
    pw_error_set(&error, "building it natively needs a longer --timeout");
  set_state(self, counted ? PW_HYBRID_RUNNING : PW_HYBRID_OFF, counted ? NULL : &error);
}

/* ---- The sides ---- */

pw_tracer *pw_hybrid_tracer(pw_hybrid *hybrid, unsigned worker) {
  pw_round *round = hybrid->round;
  pw_tracer **tracer = &hybrid->workers[worker].tracer;
  if (!*tracer)
    *tracer = pw_tracer_new(round->target, &round->inputs, hybrid->campaign,
                            pw_search_constants(round->search));
  return *tracer;
}

/* The search never asks for the campaign's lock while it holds one of its own. */
static void settle_entries(pw_hybrid *self) {
  pw_campaign *campaign = self->campaign;
  pthread_mutex_lock(&campaign->lock);
  for (size_t entry = 0; campaign->entry_count > 1 && entry < campaign->entry_count; entry++)
    campaign->is_settled[entry] =
        campaign->is_settled[entry] || pw_search_is_settled(self->round->search, entry);
  pthread_mutex_unlock(&campaign->lock);
}

static void mutate(pw_hybrid *self, const pw_interlude *interlude) {
  pw_hybrid_worker *worker = &self->workers[interlude->worker];
  const pw_round *round = self->round;
  if (!worker->fuzzer)
    worker->fuzzer = pw_fuzzer_new(
        self->campaign, round->target->new_runner(round->target, interlude->budget.memory),
        pw_random_next(&worker->random));
  settle_entries(self);
  pw_error error;
  if (!pw_fuzzer_step(worker->fuzzer, &interlude->budget, &error))
    set_state(self, PW_HYBRID_OFF, &error);
}

/* When every seed with a new edge has been traced, the flips that failed get further tries on
 * variants. `seed` gets the number of the one that is traced, plus 1. */
static pw_sequel next_to_trace(pw_campaign *campaign, pw_hybrid_worker *worker, size_t *seed) {
  pw_sequel next = {0};
  if (worker->sequels.count && pw_random_below(&worker->random, 2)) return PW_POP(worker->sequels);
  if ((*seed = pw_campaign_take_seed(campaign, &campaign->untraced, &next.input))) return next;
  pthread_mutex_lock(&campaign->lock);
  *seed = pw_corpus_want(&campaign->corpus) + 1;
  const pw_seed *wanted = &campaign->corpus.seeds.items[*seed - 1];
  const pw_text *input = wanted->variant.size ? &wanted->variant : &wanted->input;
  pw_text_append(&next.input, pw_text_string(input), input->size);
  pthread_mutex_unlock(&campaign->lock);
  return next;
}

static void try_detour(pw_hybrid *self, const pw_interlude *interlude) {
  pw_hybrid_worker *worker = &self->workers[interlude->worker];
  pw_tracer *tracer = pw_hybrid_tracer(self, interlude->worker);
  pw_budget budget = pw_budget_part(&interlude->budget, PW_TUNED(flip_trace_seconds));
  if (!pw_detours_try(&worker->detours, tracer, &worker->random, &budget)) return;
  PW_PUSH(worker->sequels, (pw_sequel){0});
  pw_tracer_read(tracer, &PW_LAST(worker->sequels).input);
  pw_campaign_offer(self->campaign, pw_span_of(&PW_LAST(worker->sequels).input), PW_ORIGIN_SOLVER);
}

static void solve(pw_hybrid *self, const pw_interlude *interlude) {
  pw_hybrid_worker *worker = &self->workers[interlude->worker];
  if (worker->detours.count &&
      pw_random_below(&worker->random, PW_TUNED(flip_detours_per_seed) + 1)) {
    try_detour(self, interlude);
    return;
  }
  size_t seed = 0;
  pw_sequel next = next_to_trace(self->campaign, worker, &seed);
  double began = pw_budget_now();
  pw_tracer *tracer = pw_hybrid_tracer(self, interlude->worker);
  pw_budget budget = pw_budget_part(&interlude->budget, PW_TUNED(flip_trace_seconds));
  pw_tracer_run(tracer, pw_span_of(&next.input), true, &budget, PW_TUNED(inspection_effort));
  if (!tracer->fields.is_structured) pw_inspect_path(self->round, tracer);
  pw_executor_limit(tracer->replayer.executor,
                    pw_budget_part(&interlude->budget, PW_TUNED(flip_trace_seconds)), UINT64_MAX);
  uint32_t meetings =
      pw_flips_solve(tracer, next.position, &worker->random, &worker->sequels, &worker->detours);
  double obstacle = PW_MIN(meetings * (1 + 1000 * (pw_budget_now() - began)), UINT32_MAX);
  pthread_mutex_lock(&self->campaign->lock);
  if (seed) self->campaign->corpus.seeds.items[seed - 1].obstacle = (uint32_t)obstacle;
  pthread_mutex_unlock(&self->campaign->lock);
  pw_text_free(&next.input);
}

static void check(pw_hybrid *self, const pw_interlude *interlude) {
  pw_hybrid_worker *worker = &self->workers[interlude->worker];
  pw_tracer *tracer = pw_hybrid_tracer(self, interlude->worker);
  pw_parcel failure;
  if (pw_campaign_take_failure(self->campaign, &failure)) {
    pw_inspect_case(self->round, tracer, pw_span_of(&failure.input), failure.end,
                    &interlude->budget);
    pw_text_free(&failure.input);
  } else if (pw_campaign_take_seed(self->campaign, &self->campaign->unchecked, &worker->input))
    pw_inspect_case(self->round, tracer, pw_span_of(&worker->input), PW_END_NONE,
                    &interlude->budget);
}

bool pw_hybrid_work(pw_hybrid *hybrid, const pw_interlude *interlude) {
  pw_campaign *campaign = hybrid->campaign;
  /* One job is one core, so the worker waits while a draft is being confirmed. */
  if (hybrid->round->options->jobs == 1) {
    pw_drafts_hold(hybrid->round->drafts);
    pw_drafts_release(hybrid->round->drafts);
  }
  if (PW_TUNED(fuzz_ends_at_finding) && has_finding(hybrid->round)) {
    pw_search_stop(hybrid->round->search);
    return false;
  }
  pthread_mutex_lock(&campaign->lock);
  campaign->shares.seconds[PW_SIDE_SEARCH] += interlude->searched;
  bool starts = hybrid->state == PW_HYBRID_WAITING && pw_pace_is_due(hybrid, interlude);
  if (hybrid->state != PW_HYBRID_RUNNING) hybrid->early_paths = interlude->paths;
  if (starts) hybrid->state = PW_HYBRID_BUILDING;
  bool waits = interlude->is_last && hybrid->state == PW_HYBRID_BUILDING;
  pw_side side =
      hybrid->state == PW_HYBRID_RUNNING ? pw_pace_pick_side(hybrid, interlude) : PW_SIDE_SEARCH;
  pthread_mutex_unlock(&campaign->lock);
  if (starts)
    start(hybrid, interlude);
  else if (waits)
    nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
  if (side == PW_SIDE_SEARCH) return starts || waits;

  pw_exchange_if_due(hybrid);
  double began = pw_budget_now();
  (side == PW_SIDE_MUTATION ? mutate : side == PW_SIDE_SOLVING ? solve : check)(hybrid, interlude);
  pthread_mutex_lock(&campaign->lock);
  campaign->shares.seconds[side] += pw_budget_now() - began;
  pthread_mutex_unlock(&campaign->lock);
  return true;
}
