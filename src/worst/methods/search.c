/* The search method: inputs that repeat a short unit, found by a coverage-guided search. Its second
 * row is for such a pattern whose words all share a slot of a hash table. */
#include "base/tunables.h"
#include "worst/core/effort.h"
#include "worst/core/entry.h"
#include "worst/methods/rows.h"
#include "worst/patterns/describe.h"
#include "worst/patterns/json.h"
#include "worst/patterns/layout.h"
#include "worst/policy/rules.h"
#include "worst/search/evolve.h"
#include "worst/search/flood.h"

#include <inttypes.h>

typedef struct flooding {
  pw_pattern_set set; /* first, so that it is saved and loaded as any other */
  pw_site site;
} flooding;

static bool suits(const pw_worst_context *context) {
  pw_inputs inputs;
  if (!pw_worst_describe_inputs(context, context->options->size, &inputs)) return false;
  bool has_text = false;
  for (const pw_input *input = inputs.items; input < inputs.items + inputs.count; input++)
    has_text |= input->rank && input->is_text;
  return has_text ? PW_TUNED(worst_search_text) : PW_TUNED(worst_search_numbers);
}

/* The cost with colliding words at a small size; or 0 unless that is clearly more than without. */
static uint64_t flooded_cost(pw_worst_context *context, const pw_pattern_set *set,
                             pw_budget budget) {
  uint64_t size = PW_MIN(context->options->size, PW_TUNED(worst_flood_size));
  pw_recipe plain = pw_recipe_new(&pw_method_search, set);
  pw_recipe flooded = pw_recipe_new(&pw_method_flood, &(flooding){.set = *set});
  uint64_t cost = pw_recipe_interpret(context, &flooded, size, budget, NULL);
  bool is_costlier =
      cost != PW_NO_COST &&
      (double)cost > PW_TUNED(worst_flood_gain) *
                         (double)pw_recipe_interpret(context, &plain, size, budget, NULL);
  pw_recipe_free(&plain);
  pw_recipe_free(&flooded);
  return is_costlier ? cost : 0;
}

static void propose_flood(pw_worst_context *context, const pw_pattern_sets *wordy,
                          pw_proposals *proposals) {
  pw_budget budget =
      pw_effort_budget(context, PW_TUNED(worst_extra_time_share), PW_TUNED(worst_flood_effort));
  const pw_pattern_set *best = NULL;
  for (uint64_t i = 0, most = 0; i < wordy->count; i++) {
    uint64_t cost = flooded_cost(context, &wordy->items[i], budget);
    if (cost > most) best = &wordy->items[i], most = cost;
  }
  if (!best) return;
  pw_proposals_add(proposals, &pw_method_flood, &(flooding){.set = *best});
  /* This widens the words as a large size needs. Otherwise the curve would bend where they widen.
   */
  pw_attempt attempt;
  pw_recipe_make(context, &PW_LAST(proposals->recipes),
                 PW_MIN(context->options->size, PW_TUNED(worst_race_elements)), budget, NULL,
                 &attempt);
  pw_inputs_free(&attempt.inputs);
}

static void discover(pw_worst_context *context, pw_proposals *proposals) {
  bool is_named = pw_method_is_named(context, &pw_method_search);
  pw_evolved evolved = {0};
  pw_evolve_patterns(context, is_named ? PW_TUNED(worst_search_named_scale) : 1,
                     context->options->top + PW_TUNED(worst_spare_patterns), &evolved);
  for (size_t i = 0; i < evolved.best.count; i++)
    pw_proposals_add(proposals, &pw_method_search, &evolved.best.items[i]);
  propose_flood(context, &evolved.wordy, proposals);
  proposals->search = evolved.figures;
  if (is_named)
    pw_error_set(&proposals->why_none,
                 "the program failed or ran too long on every pattern that was tried");
  PW_RELEASE(evolved.best);
  PW_RELEASE(evolved.wordy);
}

static bool make(pw_worst_context *context, void *state, pw_attempt *attempt) {
  (void)context;
  pw_inputs_allocate(&attempt->inputs);
  pw_pattern_set_fill(state, &attempt->inputs);
  return true;
}

static size_t describe(const pw_worst_context *context, const void *state, const pw_inputs *inputs,
                       pw_text *text) {
  (void)context;
  pw_pattern_set_describe(state, inputs, true, text);
  return 0;
}

static void save(const void *state, size_t input_count, json_t *entry) {
  pw_pattern_set_save(state, input_count, entry);
}

static bool load_set(const json_t *entry, const pw_inputs *inputs, bool collides, void *state) {
  return pw_entry_is_kind(entry, pw_method_search.name) &&
         json_is_true(json_object_get(entry, "collides")) == collides &&
         pw_pattern_set_load(entry, inputs->count, state);
}

static bool load(const json_t *entry, const pw_inputs *inputs, void *state) {
  return load_set(entry, inputs, false, state);
}

const pw_method pw_method_search = {
    .name = "search",
    .making = PW_MAKING_FILLS,
    .may_hide_growth = true,
    .state_size = sizeof(pw_pattern_set),
    .suits = suits,
    .discover = discover,
    .make = make,
    .describe = describe,
    .save = save,
    .load = load,
};

/* ---- Colliding words ---- */

static bool make_flood(pw_worst_context *context, void *state, pw_attempt *attempt) {
  flooding *self = state;
  pw_inputs_allocate(&attempt->inputs);
  pw_executor_limit(context->executor, attempt->budget, UINT64_MAX);
  bool has_time = true;
  if (pw_flood_words(context, &self->set, &attempt->inputs, &self->site) ||
      ((has_time = pw_budget_left(&attempt->budget) > 0) &&
       attempt->inputs.size < PW_MIN(context->options->size, PW_TUNED(worst_flood_size))))
    return true; /* A small input may not have one whole word. */
  return pw_error_set(&attempt->failure.why,
                      "no words that share a slot were found at size %" PRIu64 "%s",
                      attempt->inputs.size, has_time ? "" : " in the time and effort allowed");
}

static size_t describe_flood(const pw_worst_context *context, const void *state,
                             const pw_inputs *inputs, pw_text *text) {
  const flooding *self = state;
  pw_pattern_set_describe(&self->set, inputs, false, text);
  pw_rules_describe_site(context->target, self->site, text);
  pw_text_add(text, "word(i) is the i-th word that has the same slot\n");
  return 0;
}

static void save_flood(const void *state, size_t input_count, json_t *entry) {
  json_object_set_new(entry, "collides", json_true());
  save(state, input_count, entry);
}

static bool load_flood(const json_t *entry, const pw_inputs *inputs, void *state) {
  return load_set(entry, inputs, true, state);
}

const pw_method pw_method_flood = {
    .name = "search",
    .making = PW_MAKING_SOLVES,
    .may_hide_growth = true,
    .state_size = sizeof(flooding),
    .make = make_flood,
    .describe = describe_flood,
    .save = save_flood,
    .load = load_flood,
};
