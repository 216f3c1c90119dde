#include "worst/patterns/evolve.h"

#include "base/tunables.h"
#include "worst/core/effort.h"
#include "worst/patterns/mutate.h"
#include "worst/patterns/rate.h"

#include <math.h>

typedef struct individual {
  pw_pattern_set pattern;
  pw_rating rating;
  double quick_cost;
} individual;

typedef struct searcher {
  pw_rater rater;
  pw_pattern_tokens tokens;
  size_t input_count;
  pw_random random;
  pw_effort_stage stage;
  uint64_t step_limit;
  pw_map tried, curvatures;     /* sets of hashes */
  PW_VECTOR(individual) elites; /* one for each hottest line, rated thoroughly, best first */
  PW_VECTOR(individual) pool;   /* promising by a quick rating */
  uint64_t since_progress;

} searcher;

static bool may_go_on(searcher *self) {
  return self->rater.context->executor->effort < self->step_limit &&
         pw_budget_poll(&self->rater.budget) == PW_LIMIT_NONE;
}

static size_t length_of(const searcher *self, const pw_pattern_set *pattern) {
  size_t length = 0;
  for (size_t i = 0; i < self->input_count; i++)
    length += pw_input_pattern_fixed_size(&pattern->inputs[i]) +
              pw_input_pattern_repeated_size(&pattern->inputs[i]);
  return length;
}

/* The cost less a small penalty for length, so that no needless element stays in a pattern. */
static double fitness(const searcher *self, const individual *entry) {
  return entry->rating.cost *
         (1 - PW_TUNED(worst_length_penalty) * (double)length_of(self, &entry->pattern));
}

/* Keeps the individual if it is the fittest for its hottest line. */
static void add_elite(searcher *self, const individual *entry) {
  size_t at = 0;
  pw_place place = entry->rating.hottest;
  for (; at < self->elites.count; at++) {
    pw_place other = self->elites.items[at].rating.hottest;
    if (other.line == place.line && other.file == place.file) break;
  }
  if (at == self->elites.count) PW_PUSH(self->elites, (individual){0});
  individual *elites = self->elites.items;
  if (fitness(self, entry) <= fitness(self, &elites[at])) return;
  bool matters = entry->rating.cost > entry->rating.linear * PW_TUNED(worst_superlinear_factor) ||
                 entry->rating.cost > elites[0].rating.cost;
  if (matters && entry->rating.cost > elites[at].rating.cost * PW_TUNED(worst_least_progress))
    self->since_progress = 0;
  for (; at && fitness(self, &elites[at - 1]) < fitness(self, entry); at--)
    elites[at] = elites[at - 1];
  elites[at] = *entry;
}

static void add_to_pool(searcher *self, const individual *entry) {
  if (self->pool.count < PW_TUNED(worst_pool_size)) {
    PW_PUSH(self->pool, *entry);
    return;
  }
  individual *replaced =
      &self->pool.items[pw_random_below(&self->random, PW_TUNED(worst_pool_size))];
  if (fitness(self, entry) > fitness(self, replaced)) *replaced = *entry;
}

/* Rates a pattern quickly, and then thoroughly if it beats its parent or the best, or is
 * superlinear with a curvature that has not been seen. */
static void consider(searcher *self, const pw_pattern_set *pattern, const individual *parent) {
  if ((*pw_map_at(&self->tried,
                  pw_hash_bytes(pattern->inputs, self->input_count * sizeof *pattern->inputs)))++)
    return;
  individual entry = {*pattern, pw_rater_rate(&self->rater, pattern, false), 0};
  entry.quick_cost = entry.rating.cost;
  if (entry.rating.cost <= 0) return;
  bool is_superlinear =
      entry.rating.cost > entry.rating.linear * PW_TUNED(worst_superlinear_factor);
  bool is_new = is_superlinear && !(*pw_map_at(&self->curvatures, entry.rating.curvature))++;
  bool improves =
      parent && (entry.quick_cost > parent->quick_cost * PW_TUNED(worst_least_progress) ||
                 (entry.quick_cost >= parent->quick_cost &&
                  length_of(self, pattern) < length_of(self, &parent->pattern)));
  bool leads = !self->elites.count ||
               (!is_superlinear && entry.rating.cost > self->elites.items[0].rating.cost *
                                                           PW_TUNED(worst_least_progress));
  if (is_new || improves || leads) {
    entry.rating = pw_rater_rate(&self->rater, pattern, true);
    if (entry.rating.cost > 0) add_elite(self, &entry);
  } else if (is_superlinear) {
    return;
  }
  add_to_pool(self, &entry);
}

/* Elements from..to-1 of the token's input are the unit. The other inputs repeat their first. */
static void try_unit(searcher *self, const pw_pattern_token *token, size_t from, size_t to,
                     bool with_prefix) {
  const pw_segment *values = &token->values[token->input];
  if (to > values->size || !may_go_on(self)) return;
  pw_pattern_set pattern = {0};
  for (size_t i = 0; i < self->input_count; i++)
    pw_segment_splice(&pattern.inputs[i].parts[PW_PART_UNIT], 0, 0, token->values[i].elements, 1);
  pw_segment *parts = pattern.inputs[token->input].parts;
  pw_segment_splice(&parts[PW_PART_UNIT], 0, 1, values->elements + from, to - from);
  if (with_prefix) pw_segment_splice(&parts[PW_PART_PREFIX], 0, 0, values->elements, from);
  consider(self, &pattern, NULL);
}

/* Whole tokens come first, then their ends, shortest first. */
static void try_units(searcher *self) {
  const pw_pattern_token *first = self->tokens.items, *end = first + self->tokens.count;
  for (size_t extra = 0; extra < 2; extra++)
    for (const pw_pattern_token *token = first; token < end; token++)
      try_unit(self, token, 0, token->length + extra, false);
  for (size_t size = 1; size < PW_MAX_SEGMENT; size++)
    for (const pw_pattern_token *token = first; token < end; token++)
      for (int with_prefix = 0; size < token->length && with_prefix < 2; with_prefix++)
        try_unit(self, token, token->length - size, token->length, with_prefix);
}

static const individual *pick(searcher *self) {
  if (pw_random_below(&self->random, 2))
    return &self->pool.items[pw_random_below(&self->random, self->pool.count)];
  return &self->elites.items[pw_random_below(
      &self->random, 1 + pw_random_below(&self->random, self->elites.count))];
}

static void mutate_best(searcher *self, uint64_t most_fruitless) {
  for (self->since_progress = 0; self->since_progress++ < most_fruitless && may_go_on(self);) {
    individual parent = *pick(self);
    pw_pattern_set child = parent.pattern;
    do
      pw_mutate_patterns(&child, self->input_count, &pick(self)->pattern, &self->tokens,
                         &self->random);
    while (pw_random_below(&self->random, PW_TUNED(worst_mutation_stacking)) == 0);
    consider(self, &child, &parent);
  }
}

/* Tries the elite without each of its elements. */
static void shorten(searcher *self, size_t rank) {
  for (size_t input = 0; input < self->input_count; input++)
    for (pw_pattern_part part = 0; part < PW_PART_COUNT; part++)
      for (size_t at = PW_MAX_SEGMENT; at-- > 0 && may_go_on(self);) {
        individual entry = self->elites.items[rank];
        pw_segment *segment = &entry.pattern.inputs[input].parts[part];
        if (at >= segment->size || (part == PW_PART_UNIT && segment->size == 1)) continue;
        pw_segment_splice(segment, at, 1, NULL, 0);
        entry.rating = pw_rater_rate(&self->rater, &entry.pattern, true);
        if (entry.rating.cost > 0) add_elite(self, &entry);
      }
}

/* Ends the part of the search before, and starts one with this share of the stage. */
static void begin_part(searcher *self, double share, double steps) {
  pw_effort_end_part(&self->stage, &self->rater.budget);
  self->rater.budget = pw_effort_begin_part(self->rater.context, &self->stage, share);
  self->step_limit = self->rater.context->executor->effort + (uint64_t)steps;
}

static void search(searcher *self, pw_worst_context *context, double scale, size_t most) {
  pw_worst_show_progress(context, "searching for repeating units");
  pw_pattern_set plain = {0};
  for (size_t i = 0; i < self->input_count; i++)
    plain.inputs[i].parts[PW_PART_UNIT] = self->tokens.items[0].values[i];
  self->rater = pw_rater_start(
      context, pw_effort_begin_part(context, &self->stage, PW_TUNED(worst_unit_share)), &plain);
  begin_part(self, PW_TUNED(worst_unit_share), scale * PW_TUNED(worst_unit_steps));
  try_units(self);
  begin_part(self, PW_TUNED(worst_mutation_share), scale * PW_TUNED(worst_mutation_steps));
  double fruitless = PW_TUNED(worst_fruitless_mutations) +
                     PW_TUNED(worst_mutations_per_token) * (double)self->tokens.count;
  if (self->elites.count) mutate_best(self, (uint64_t)(scale * fruitless));
  begin_part(self, 1, (double)most * PW_TUNED(worst_shorten_steps));
  for (size_t rank = 0; rank < PW_MIN(most, self->elites.count); rank++) shorten(self, rank);
}

static bool has_matrix(const pw_inputs *inputs) {
  for (size_t i = 0; i < inputs->count; i++)
    if (inputs->items[i].rank > 1) return true;
  return false;
}

void pw_evolve_patterns(pw_worst_context *context, double scale, size_t most,
                        pw_pattern_sets *patterns) {
  pw_inputs inputs;
  if (!pw_worst_describe_inputs(context, context->options->size, &inputs)) return;
  if (has_matrix(&inputs)) scale *= PW_TUNED(worst_matrix_scale);
  searcher self = {.stage = pw_effort_begin_stage(context, PW_TUNED(worst_search_share),
                                                  scale * PW_TUNED(worst_search_effort)),
                   .input_count = PW_MIN(inputs.count, PW_MAX_INPUT_PATTERNS),
                   .random = {context->options->seed}};
  scale *= round(pw_effort_scale(context));

  pw_worst_show_progress(context, "gathering tokens");
  pw_budget gathering = pw_effort_begin_part(context, &self.stage, PW_TUNED(worst_token_share));
  /* A matrix has no tokens, so it gets only the plain starting points. */
  double steps = has_matrix(&inputs) ? 0 : scale * PW_TUNED(worst_token_steps);
  pw_tokens_gather(context, gathering, (uint64_t)steps, &self.tokens);
  pw_effort_end_part(&self.stage, &gathering);
  if (self.tokens.count) search(&self, context, scale, most);
  pw_effort_end_stage(context, &self.stage, "the search for patterns");

  for (size_t rank = 0; rank < PW_MIN(most, self.elites.count); rank++)
    PW_PUSH(*patterns, self.elites.items[rank].pattern);
  pw_rater_free(&self.rater);
  PW_RELEASE(self.tokens);
  PW_RELEASE(self.elites);
  PW_RELEASE(self.pool);
  pw_map_free(&self.tried);
  pw_map_free(&self.curvatures);
}
