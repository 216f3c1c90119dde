#include "worst/search/evolve.h"

#include "base/tunables.h"
#include "fuzz/tokens.h"
#include "worst/core/effort.h"
#include "worst/search/harvest.h"
#include "worst/search/mutate.h"
#include "worst/search/seeds.h"
#include "worst/search/suspects.h"

#include <inttypes.h>
#include <math.h>

/* Once mutation has stopped finding, probes get so many times their share. */
enum { LAST_PROBES = 3 };

typedef struct evolution {
  pw_pattern_search search;
  pw_trials trials;
  pw_parent parent;
  double scale;        /* of its patience */
  double number_scale; /* 1 if there is text */
  bool has_overtime;
  pw_effort_stage stage;
} evolution;

/* The parent runs once more, to show which constants it came near. Gives that run's work. */
static uint64_t pick_tokens(evolution *self, const pw_pattern_set *parent) {
  pw_pattern_search *search = &self->search;
  pw_gauge *gauge = &search->gauge;
  if (gauge->counts_lines ||
      !pw_sizer_add(&search->sizer, parent, pw_trials_size(search, parent), gauge))
    return UINT32_MAX;
  pw_gauge_run(gauge, search->run_work, true);
  const pw_reading *reading = gauge->readings.items;
  self->parent.hits.count = self->parent.comparisons.count = 0;
  for (size_t i = 0; i < reading->hit_count; i++) PW_PUSH(self->parent.hits, reading->hits[i]);
  for (size_t i = 0; i < gauge->comparisons.count; i++)
    PW_PUSH(self->parent.comparisons, gauge->comparisons.items[i]);
  pw_tokens_pick(gauge->counted, search->pool.repeated.items, &(pw_tokens){0}, &self->parent,
                 &search->material.random, &search->material.tokens);
  return reading->work;
}

static void breed(evolution *self) {
  pw_pattern_search *search = &self->search;
  pw_material *material = &search->material;
  pw_pattern_set parent, child, mate;
  const pw_pool_entry *entry =
      &search->pool.entries.items[pw_pool_pick(&search->pool, &material->random)];
  pw_text packed = {0};
  pw_text_append(&packed, entry->packed.bytes, entry->packed.size);
  pw_pattern_set_unpack(&packed, &parent);
  /* A batch of short runs must be worth the switch to the runner. */
  size_t children = PW_TUNED(worst_batch_work) / (pick_tokens(self, &parent) + 1);
  children = PW_MIN(PW_MAX(children, PW_TUNED(worst_children)), PW_MOST_TRIALS);
  for (size_t i = 0; i < children; i++) {
    size_t other = pw_pool_draw(&search->pool, &material->random);
    pw_pattern_set_unpack(&packed, &child);
    pw_pattern_set_unpack(pw_material_below(material, 4) ? &search->pool.entries.items[other].packed
                                                         : &packed,
                          &mate);
    do {
      size_t input = pw_material_below(material, search->sizer.input_count);
      size_t lender = pw_material_below(material, 4)
                          ? input
                          : pw_material_below(material, search->sizer.input_count);
      pw_mutate_pattern(&child.inputs[input], &search->sizer.shape.items[input],
                        &mate.inputs[lender], material);
    } while (search->sizer.input_count > 1 && !pw_material_below(material, 3));
    pw_trials_add(&self->trials, &child);
  }
  pw_trials_run(&self->trials);
  pw_text_free(&packed);
}

/* The longer it has gone on finding, and the more code there is, the longer it waits. */
static bool is_finding(const evolution *self) {
  const pw_pattern_search *search = &self->search;
  double covered = (double)search->pool.covered + 1;
  double patience = PW_TUNED(worst_patience_per_edge) * covered +
                    PW_TUNED(worst_patience_share) * (double)search->patterns_at_news;
  if (search->loops.count) patience *= search->thrift;
  /* Nothing is worse than an exponential, and each of its mutants is slow to run. */
  patience *= pw_suspects_have_exponential(search) ? PW_MIN(self->scale, 1) : self->scale;
  if ((double)(search->patterns - search->patterns_at_news) < patience) return true;
  double edges =
      covered + PW_TUNED(worst_unreached_weight) * PW_MAX((double)search->gauge.edges - covered, 0);
  double effort = PW_TUNED(worst_quiet_effort) * PW_MIN(edges, PW_TUNED(worst_quiet_edges));
  effort *= search->loops.count ? search->thrift * PW_TUNED(worst_quiet_share) : self->scale;
  return (double)(pw_effort_spent(search->context) - search->effort_at_news) <
         self->number_scale * effort;
}

static void show_progress(const pw_pattern_search *search) {
  pw_worst_show_progress(search->context, "searching: %" PRIu64 " patterns, %zu %s, %zu slow loops",
                         search->patterns, search->pool.covered,
                         search->gauge.counts_lines ? "lines" : "edges", search->loops.count);
}

/* A loop that breaks the limit will be timed, and the build for that should not be left until the
 * time is nearly up. */
static void prepare_timing(const pw_pattern_search *search) {
  pw_target *target = search->context->target;
  pw_budget budget =
      pw_budget_part(&search->gauge.budget,
                     PW_TUNED(worst_extra_time_share) * pw_budget_left(&search->gauge.budget));
  if (target->prepare_timed && PW_TUNED(worst_timing)) target->prepare_timed(target, &budget);
}

/* True if it has stopped finding, and false if its budget has ended. */
static bool evolve(evolution *self) {
  pw_pattern_search *search = &self->search;
  bool is_prepared = false;
  for (uint64_t round = 0; search->pool.live && pw_gauge_may_go_on(&search->gauge); round++) {
    if (round % 256 == 0) show_progress(search);
    if (search->loops.count && self->has_overtime && !is_prepared) {
      prepare_timing(search);
      is_prepared = true;
    }
    bool finds = is_finding(self);
    double spent = (double)(pw_effort_spent(search->context) - search->first_effort);
    bool may_probe = (double)search->probing_effort <
                     PW_TUNED(worst_probe_share) * spent * (finds ? 1 : LAST_PROBES);
    if (may_probe && pw_suspects_probe(search)) continue;
    if (!finds) return true;
    breed(self);
  }
  return pw_gauge_may_go_on(&search->gauge);
}

static void find_limit_on_work(pw_pattern_search *search) {
  pw_pattern_set plain;
  pw_seeds_plain(&search->sizer, search->material.clues.items, &plain);
  search->run_work =
      PW_TUNED(worst_trial_work) * (search->is_direct ? PW_TUNED(worst_direct_factor) : 1);
  if (!pw_sizer_add(&search->sizer, &plain, pw_trials_size(search, &plain), &search->gauge)) return;
  pw_gauge_run(&search->gauge, PW_TUNED(worst_gate_ladder_work), false);
  if (search->gauge.readings.items->end != PW_END_EFFORT)
    search->run_work += PW_TUNED(worst_startup_factor) * search->gauge.readings.items->work;
}

static void count_figures(const pw_pattern_search *search, double start,
                          pw_search_figures *figures) {
  *figures = (pw_search_figures){.patterns = search->tried.count,
                                 .runs = search->gauge.runs,
                                 .covered = search->pool.covered,
                                 .edges = search->gauge.edges,
                                 .counts_lines = search->gauge.counts_lines};
  if (search->loops.count) figures->first_loop_seconds = search->first_loop_time - start;
}

/* Under a gate the search goes on past its effort, by the clock. */
static pw_budget choose_budget(const evolution *self) {
  pw_worst_context *context = self->search.context;
  double share = 1 - PW_TUNED(worst_harvest_share);
  if (!self->has_overtime) return pw_effort_begin_part(context, &self->stage, share);
  return pw_budget_part(&context->stage_limit, share * pw_budget_left(&context->stage_limit));
}

/* For a search that was still finding. Overtime that is cut short is no gap. */
static void note_ending(evolution *self) {
  const pw_pattern_search *search = &self->search;
  pw_budget ended = search->gauge.budget;
  if (self->has_overtime && !self->stage.is_squeezed && pw_effort_is_late(&ended) &&
      pw_effort_is_spent(&self->stage.budget))
    pw_ledger_bound(search->context->ledger,
                    "the search for patterns used its share of --timeout; it last found a new edge "
                    "or rate %.0f%% of the way through",
                    100 * (double)search->patterns_at_news / (double)search->patterns);
  else
    pw_effort_end_part(&self->stage, &ended);
}

static void run(evolution *self, size_t most, pw_evolved *evolved) {
  pw_pattern_search *search = &self->search;
  pw_worst_context *context = search->context;
  search->gauge.budget = choose_budget(self);
  search->first_effort = search->effort_at_news = pw_effort_spent(context);
  find_limit_on_work(search);
  pw_budget seeding = pw_effort_begin_part(context, &self->stage, PW_TUNED(worst_seed_share));
  pw_seeds_try(&self->trials, &seeding);
  if (!evolve(self)) note_ending(self);
  /* Polishing may take the time of all the stages, and it leaves out nothing if that ends it. */
  search->gauge.budget = context->stage_limit;
  pw_worst_show_progress(context, "shortening the patterns");
  pw_harvest_patterns(search, most, evolved);
  self->stage.budget = context->options->budget;
}

static void free_evolution(evolution *self) {
  pw_pattern_search *search = &self->search;
  pw_pool_free(&search->pool);
  PW_RELEASE(search->material.clues);
  while (search->material.suggested.count) pw_text_free(&PW_POP(search->material.suggested));
  PW_RELEASE(search->material.suggested);
  PW_RELEASE(search->material.tokens);
  pw_map_free(&search->tried);
  pw_map_free(&search->wasted);
  pw_known_culprits_free(&search->known);
  PW_RELEASE(search->suspects);
  PW_RELEASE(search->loops);
  pw_text_free(&self->trials.packed);
  PW_RELEASE(self->parent.hits);
  PW_RELEASE(self->parent.comparisons);
  free(self);
}

/* Numbers have few patterns worth trying, and a matrix has no clues. */
static void prepare(evolution *self, double scale) {
  pw_pattern_search *search = &self->search;
  pw_worst_context *context = search->context;
  bool has_text = false, has_matrix = false, is_gate = pw_worst_is_gate(context);
  for (size_t i = 0; i < search->sizer.input_count; i++) {
    has_text |= search->sizer.shape.items[i].is_text && search->sizer.shape.items[i].rank;
    has_matrix |= search->sizer.rotates[i];
  }
  self->scale =
      scale * round(pw_effort_scale(context)) * (is_gate ? PW_TUNED(worst_gate_factor) : 1);
  self->number_scale = has_text ? 1 : PW_TUNED(worst_number_scale);
  search->thrift = is_gate ? 1 : self->number_scale;
  scale *= self->number_scale;
  self->has_overtime = is_gate && PW_TUNED(worst_overtime);
  self->stage = pw_effort_begin_stage(context, PW_TUNED(worst_search_share),
                                      scale * PW_TUNED(worst_search_effort) /
                                          (self->has_overtime ? PW_TUNED(worst_gate_factor) : 1));
  self->trials.search = search;
  search->pool.input_count = search->sizer.input_count;
  search->material.random.state = context->options->seed;
  search->k = has_matrix ? PW_TUNED(worst_matrix_repetitions) : PW_TUNED(worst_repetitions);
  search->is_direct =
      search->sizer.is_fixed || (!is_gate && context->options->size <= PW_TUNED(worst_direct_size));

  pw_worst_show_progress(context, "gathering clues");
  pw_budget gathering = pw_effort_begin_part(context, &self->stage, PW_TUNED(worst_clue_share));
  double steps =
      has_matrix ? 0 : scale * round(pw_effort_scale(context)) * PW_TUNED(worst_clue_steps);
  pw_clues_gather(context, gathering, (uint64_t)steps, &search->material.clues,
                  &search->material.suggested);
  self->stage.was_late |= pw_effort_is_late(&gathering);
}

void pw_evolve_patterns(pw_worst_context *context, double scale, size_t most, pw_evolved *evolved) {
  evolution *self = pw_memory_new(1, sizeof *self);
  pw_pattern_search *search = &self->search;
  double start = pw_budget_now();
  search->context = context;
  if (pw_sizer_open(&search->sizer, context)) prepare(self, scale);
  if (search->material.clues.count) {
    pw_gauge_open(&search->gauge, context, context->stage_limit);
    run(self, most, evolved);
    count_figures(search, start, &evolved->figures);
    if (pw_worst_is_gate(context) && search->pool.covered < search->gauge.edges)
      pw_ledger_bound(context->ledger,
                      "the search for patterns reached %zu of the %zu edges of the code",
                      search->pool.covered, search->gauge.edges);
    pw_gauge_close(&search->gauge);
    pw_effort_end_stage(context, &self->stage, "the search for patterns");
  }
  free_evolution(self);
}
