/* The adversary method: one real run in which every pivot turns out to be the least key that is
 * left, or the greatest. To the user it is a policy. It is some tens of times quicker than a
 * symbolic run, but it takes for granted that keys rise or fall with their elements, which the race
 * then checks. */
#include "base/random.h"
#include "base/tunables.h"
#include "worst/core/effort.h"
#include "worst/core/entry.h"
#include "worst/methods/baseline.h"
#include "worst/methods/rows.h"
#include "worst/policy/ranks.h"

#include <inttypes.h>
#include <math.h>

typedef struct adversary {
  pw_adversary_rule rule;
  bool falls; /* a key falls as its element rises */
} adversary;

enum { VARIANTS = 8 };

static const char LABEL[] = "adversary";

static uint64_t trial_size(const pw_worst_context *context) {
  return PW_MIN(context->options->size, PW_TUNED(worst_adversary_trial_size));
}

/* Ranks come in equal pairs, so that tests for equality go both ways and one more still fits. */
static size_t find_keys(pw_worst_context *context, const pw_budget *budget) {
  pw_inputs first, second;
  if (!context->target->find_keys ||
      !pw_worst_describe_inputs(context, trial_size(context), &first))
    return 0;
  size_t items = pw_ranks_count_items(&first);
  if (items < 2) return 0;
  second = first;
  uint32_t *ranks = pw_memory_new(items, sizeof *ranks);
  pw_random random = {0};
  for (uint32_t i = 0; i < items; i++) {
    uint64_t other = pw_random_below(&random, i + 1);
    ranks[i] = ranks[other];
    ranks[other] = i / 2;
  }
  pw_ranks_fill(ranks, &first);
  for (size_t i = 0; i < items; i++) ranks[i]++;
  pw_ranks_fill(ranks, &second);
  size_t sites = context->target->find_keys(context->target, &first, &second, budget);
  free(ranks);
  pw_inputs_free(&first);
  pw_inputs_free(&second);
  return sites;
}

static bool run_adversary(pw_worst_context *context, pw_adversary_run *run, uint32_t *ranks,
                          pw_attempt *attempt) {
  double effort = PW_TUNED(worst_adversary_effort);
  run->most_comparisons = attempt->budget.meter
                              ? (uint64_t)(pw_effort_left(context, &attempt->budget) / effort)
                              : UINT64_MAX;
  pw_inputs named = attempt->inputs;
  for (uint32_t i = 0; i < run->most_keys; i++) ranks[i] = i;
  pw_ranks_fill(ranks, &named);
  bool has_returned =
      context->target->run_adversary(context->target, &named, run, &attempt->budget);
  context->executor->effort += (uint64_t)ceil((double)run->comparisons * effort);
  pw_inputs_free(&named);
  return has_returned;
}

/* If there are fewer keys than items, each is made of as many neighbouring ones. */
static bool make(pw_worst_context *context, void *state, pw_attempt *attempt) {
  const adversary *self = state;
  size_t items = pw_ranks_count_items(&attempt->inputs);
  pw_adversary_run run = {.rule = self->rule, .most_keys = items};
  uint32_t *ranks = pw_memory_new(items, sizeof *ranks);
  bool is_made = items && find_keys(context, &attempt->budget) &&
                 run_adversary(context, &run, ranks, attempt) && run.ranks.count &&
                 items % run.ranks.count == 0;
  for (size_t i = 0, keys = run.ranks.count; is_made && i < items; i++) {
    size_t key = i / (items / keys);
    uint32_t rank = PW_MIN(run.ranks.items[self->falls ? keys - 1 - key : key], (uint32_t)keys - 1);
    ranks[i] = self->falls ? (uint32_t)keys - 1 - rank : rank;
  }
  if (is_made) pw_ranks_fill(ranks, &attempt->inputs);
  free(ranks);
  PW_RELEASE(run.ranks);
  return is_made ||
         pw_error_set(&attempt->failure.why, "the adversary ranked no input of size %" PRIu64 "%s",
                      attempt->inputs.size,
                      pw_budget_left(&attempt->budget) > 0 ? ""
                                                           : " in the time and effort allowed");
}

/* 0 if it fails. Nothing is noted, since this only decides what is to be tried. */
static double trial_cost(pw_worst_context *context, const pw_recipe *recipe, uint64_t size) {
  pw_ledger ignored = {0}, *ledger = context->ledger;
  context->ledger = &ignored;
  pw_budget budget = pw_effort_budget(context, PW_TUNED(worst_extra_time_share),
                                      PW_TUNED(worst_adversary_trial_effort));
  uint64_t cost = pw_recipe_interpret(
      context, recipe, pw_worst_align_size(context, size, pw_recipe_period(recipe)), budget, NULL);
  context->ledger = ledger;
  pw_ledger_free(&ignored);
  return cost == PW_NO_COST ? 0 : (double)cost;
}

/* The costliest of the recipes so far, at the trial size. */
typedef struct standings {
  const pw_recipe *leader; /* NULL if none has run */
  double cost, random_cost;
} standings;

/* An execution comes first only if it is clearly ahead, since it is slow to make. */
static standings rank_recipes(pw_worst_context *context, const pw_recipes *recipes) {
  standings found = {0};
  double most = 0;
  for (const pw_recipe *each = recipes->items; each < recipes->items + recipes->count; each++) {
    double cost = trial_cost(context, each, trial_size(context)), score = cost;
    if (pw_baseline_is_random(each)) found.random_cost = cost;
    if (each->method->making == PW_MAKING_EXECUTES) score *= PW_TUNED(worst_long_making_discount);
    if (score > most && pw_method_is_allowed(context, each->method))
      most = score, found.leader = each, found.cost = cost;
  }
  return found;
}

/* What an adversary must cost to be of use; infinite if it cannot be. A policy that has found a
 * quadratic input may be slow at this size. And a sort whose known inputs take n log n may yet have
 * a quadratic one, though that is unlikely if none is much slower than a random one. */
static double cost_to_beat(pw_worst_context *context, const pw_recipes *recipes) {
  standings known = rank_recipes(context, recipes);
  if (!known.leader) return 0;
  uint64_t size = trial_size(context), before = pw_effort_spent(context);
  double degree = log2(known.cost / (trial_cost(context, known.leader, size / 2) + 1));
  if (degree >= PW_TUNED(worst_adversary_most_degree)) {
    double effort = (double)(pw_effort_spent(context) - before) *
                    pow(2 * (double)context->options->size / (double)size, degree);
    bool is_slow =
        known.leader->method->making == PW_MAKING_EXECUTES && effort > PW_TUNED(worst_tie_making);
    return is_slow ? 0 : INFINITY;
  }
  bool is_steady = known.cost * PW_TUNED(worst_long_making_discount) < known.random_cost;
  bool may_gain =
      degree > PW_TUNED(worst_adversary_least_degree) && (!is_steady || pw_worst_is_gate(context));
  return may_gain ? known.cost : INFINITY;
}

static bool suits(const pw_worst_context *context) {
  uint64_t least = pw_worst_is_gate(context) ? PW_TUNED(worst_adversary_trial_size)
                                             : PW_TUNED(worst_adversary_size);
  pw_inputs inputs;
  return PW_TUNED(worst_use_adversary) && context->target->find_keys &&
         !context->options->want_smt && context->options->size >= least &&
         pw_worst_describe_inputs(context, context->options->size, &inputs) &&
         pw_ranks_count_items(&inputs) >= least;
}

static void follow_up(pw_worst_context *context, pw_proposals *proposals) {
  double least = suits(context) ? cost_to_beat(context, &proposals->recipes) : INFINITY;
  if (isinf(least)) return;
  pw_worst_show_progress(context, "trying an adversary");
  pw_budget budget = pw_effort_budget(context, PW_TUNED(worst_extra_time_share), INFINITY);
  size_t sites = find_keys(context, &budget);
  pw_effort_note_lateness(context, &budget, "building an adversary");
  adversary best = {0};
  double most = 0;
  for (unsigned i = 0; sites && i < VARIANTS; i++) {
    adversary variant = {{i & 1, i & 2}, i & 4};
    double cost =
        trial_cost(context, &(pw_recipe){&pw_method_adversary, &variant}, trial_size(context));
    if (cost > most) most = cost, best = variant;
  }
  if (most > least) pw_proposals_add(proposals, &pw_method_adversary, &best);
}

static const char *label(const void *state) {
  (void)state;
  return LABEL;
}

static size_t describe(const pw_worst_context *context, const void *state, const pw_inputs *inputs,
                       pw_text *text) {
  (void)context, (void)inputs;
  const adversary *self = state;
  pw_text_format(text, "each pivot is the %s key that is left\n",
                 self->rule.ranks_down ? "greatest" : "least");
  return 0;
}

static void save(const void *state, size_t input_count, json_t *entry) {
  (void)input_count;
  const adversary *self = state;
  json_object_set_new(entry, "ranks_down", json_boolean(self->rule.ranks_down));
  json_object_set_new(entry, "suspects_left", json_boolean(self->rule.suspects_left));
  json_object_set_new(entry, "falls", json_boolean(self->falls));
}

static bool load(const json_t *entry, const pw_inputs *inputs, void *state) {
  (void)inputs;
  *(adversary *)state = (adversary){{json_is_true(json_object_get(entry, "ranks_down")),
                                     json_is_true(json_object_get(entry, "suspects_left"))},
                                    json_is_true(json_object_get(entry, "falls"))};
  return pw_entry_is_kind(entry, LABEL);
}

const pw_method pw_method_adversary = {
    .name = "policy",
    .making = PW_MAKING_EXECUTES,
    .state_size = sizeof(adversary),
    .follow_up = follow_up,
    .make = make,
    .label = label,
    .describe = describe,
    .save = save,
    .load = load,
};
