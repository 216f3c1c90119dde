#include "worst/patterns/evolve.h"

#include "worst/patterns/mutate.h"
#include "worst/patterns/rate.h"

#include <math.h>

enum {
  /* For each minute of --timeout. A small program runs out of things to try long before. */
  CLUE_EFFORT = 250000000,
  UNIT_EFFORT = 400000000,
  MUTATION_EFFORT = 400000000,
  POOL_SIZE = 48,
  PATIENCE = 2500 /* mutations without progress, plus some for each clue */
};

static const double PROGRESS = 1.002, SUPERLINEAR = 2;

typedef struct entrant {
  pw_pattern_set pattern;
  pw_rating rating;
  double quick_cost;
} entrant;

typedef struct searcher {
  pw_rater rater;
  pw_pattern_tokens clues;
  size_t input_count;
  pw_random random;
  uint64_t effort_limit;
  pw_map tried, bends;
  PW_VECTOR(entrant) champions; /* one for each hottest line, rated thoroughly, best first */
  PW_VECTOR(entrant) pool;      /* promising by a quick rating */
  uint64_t since_progress;
  bool was_late; /* the clock ended some step */
} searcher;

bool pw_patterns_suit(const pw_inputs *inputs) {
  bool all_scalars = inputs->count > 0;
  for (const pw_input *input = inputs->items; input < inputs->items + inputs->count; input++) {
    if (input->rank == 1 ? input->is_text
                         : input->rank == 2 && input->dimensions[0] == input->dimensions[1])
      return true;
    all_scalars &= input->rank == 0;
  }
  return all_scalars;
}

static bool may_go_on(searcher *self) {
  pw_limit limit = pw_budget_poll(&self->rater.budget);
  self->was_late |= limit == PW_LIMIT_TIME;
  return self->rater.context->executor->effort < self->effort_limit && limit == PW_LIMIT_NONE;
}

static size_t length_of(const searcher *self, const pw_pattern_set *pattern) {
  size_t length = 0;
  for (size_t i = 0; i < self->input_count; i++)
    length += pw_input_pattern_fixed_size(&pattern->inputs[i]) +
              pw_input_pattern_repeated_size(&pattern->inputs[i]);
  return length;
}

/* A longer pattern has to earn its length, so that what is printed has nothing in it that is idle.
 */
static double merit(const searcher *self, const entrant *entry) {
  return entry->rating.cost * (1 - 2e-4 * (double)length_of(self, &entry->pattern));
}

static void crown(searcher *self, const entrant *entry) {
  size_t at = 0;
  pw_place place = entry->rating.hottest;
  for (; at < self->champions.count; at++) {
    pw_place other = self->champions.items[at].rating.hottest;
    if (other.line == place.line && other.file == place.file) break;
  }
  if (at == self->champions.count) PW_PUSH(self->champions, (entrant){0});
  entrant *champions = self->champions.items;
  if (merit(self, entry) <= merit(self, &champions[at])) return;
  bool matters = entry->rating.cost > entry->rating.linear * SUPERLINEAR ||
                 entry->rating.cost > champions[0].rating.cost;
  if (matters && entry->rating.cost > champions[at].rating.cost * PROGRESS)
    self->since_progress = 0;
  for (; at && merit(self, &champions[at - 1]) < merit(self, entry); at--)
    champions[at] = champions[at - 1];
  champions[at] = *entry;
}

static void add_to_pool(searcher *self, const entrant *entry) {
  if (self->pool.count < POOL_SIZE) {
    PW_PUSH(self->pool, *entry);
    return;
  }
  entrant *challenger = &self->pool.items[pw_random_below(&self->random, POOL_SIZE)];
  if (merit(self, entry) > merit(self, challenger)) *challenger = *entry;
}

/* A thorough rating goes to what beats its parent or the best, and to each new way of bending. */
static void consider(searcher *self, const pw_pattern_set *pattern, const entrant *parent) {
  if ((*pw_map_at(&self->tried,
                  pw_hash_bytes(pattern->inputs, self->input_count * sizeof *pattern->inputs)))++)
    return;
  entrant entry = {*pattern, pw_rater_rate(&self->rater, pattern, false), 0};
  entry.quick_cost = entry.rating.cost;
  if (entry.rating.cost <= 0) return;
  bool is_superlinear = entry.rating.cost > entry.rating.linear * SUPERLINEAR;
  bool is_new = is_superlinear && !(*pw_map_at(&self->bends, entry.rating.bend))++;
  bool improves = parent && (entry.quick_cost > parent->quick_cost * PROGRESS ||
                             (entry.quick_cost >= parent->quick_cost &&
                              length_of(self, pattern) < length_of(self, &parent->pattern)));
  bool leads =
      !self->champions.count ||
      (!is_superlinear && entry.rating.cost > self->champions.items[0].rating.cost * PROGRESS);
  if (is_new || improves || leads) {
    entry.rating = pw_rater_rate(&self->rater, pattern, true);
    if (entry.rating.cost > 0) crown(self, &entry);
  } else if (is_superlinear) {
    return;
  }
  add_to_pool(self, &entry);
}

/* Elements from..to-1 of the clue's input are the unit. The other inputs repeat their first. */
static void try_unit(searcher *self, const pw_pattern_token *clue, size_t from, size_t to,
                     bool with_prefix) {
  const pw_segment *values = &clue->values[clue->strand];
  if (to > values->size || !may_go_on(self)) return;
  pw_pattern_set pattern = {0};
  for (size_t i = 0; i < self->input_count; i++)
    pw_segment_splice(&pattern.inputs[i].parts[PW_PART_UNIT], 0, 0, clue->values[i].elements, 1);
  pw_segment *parts = pattern.inputs[clue->strand].parts;
  pw_segment_splice(&parts[PW_PART_UNIT], 0, 1, values->elements + from, to - from);
  if (with_prefix) pw_segment_splice(&parts[PW_PART_PREFIX], 0, 0, values->elements, from);
  consider(self, &pattern, NULL);
}

/* Whole clues come first, then their ends, shortest first. */
static void try_units(searcher *self) {
  const pw_pattern_token *first = self->clues.items, *end = first + self->clues.count;
  for (size_t extra = 0; extra < 2; extra++)
    for (const pw_pattern_token *clue = first; clue < end; clue++)
      try_unit(self, clue, 0, clue->length + extra, false);
  for (size_t size = 1; size < PW_MAX_SEGMENT; size++)
    for (const pw_pattern_token *clue = first; clue < end; clue++)
      for (int with_prefix = 0; size < clue->length && with_prefix < 2; with_prefix++)
        try_unit(self, clue, clue->length - size, clue->length, with_prefix);
}

static const entrant *pick(searcher *self) {
  if (pw_random_below(&self->random, 2))
    return &self->pool.items[pw_random_below(&self->random, self->pool.count)];
  return &self->champions.items[pw_random_below(
      &self->random, 1 + pw_random_below(&self->random, self->champions.count))];
}

static void mutate_best(searcher *self, uint64_t patience) {
  for (self->since_progress = 0; self->since_progress++ < patience && may_go_on(self);) {
    entrant parent = *pick(self);
    pw_pattern_set child = parent.pattern;
    do
      pw_mutate_patterns(&child, self->input_count, &pick(self)->pattern, &self->clues,
                         &self->random);
    while (pw_random_below(&self->random, 3) == 0);
    consider(self, &child, &parent);
  }
}

/* Tries the champion without each of its elements. */
static void shorten(searcher *self, size_t rank) {
  for (size_t strand = 0; strand < self->input_count; strand++)
    for (pw_pattern_part part = 0; part < PW_PART_COUNT; part++)
      for (size_t at = PW_MAX_SEGMENT; at-- > 0 && may_go_on(self);) {
        entrant entry = self->champions.items[rank];
        pw_segment *segment = &entry.pattern.inputs[strand].parts[part];
        if (at >= segment->size || (part == PW_PART_UNIT && segment->size == 1)) continue;
        pw_segment_splice(segment, at, 1, NULL, 0);
        entry.rating = pw_rater_rate(&self->rater, &entry.pattern, true);
        if (entry.rating.cost > 0) crown(self, &entry);
      }
}

static void allow(searcher *self, pw_budget budget, double effort) {
  self->rater.budget = budget;
  self->effort_limit = self->rater.context->executor->effort + (uint64_t)effort;
}

void pw_patterns_search(pw_worst_context *context, size_t most, pw_pattern_sets *patterns) {
  pw_inputs inputs;
  if (!pw_worst_describe_inputs(context, context->options->size, &inputs)) return;
  double scale = context->options->method == PW_METHOD_SEARCH ? 4 : 1;
  /* A matrix has no tokens, and few patterns worth trying. */
  bool has_matrix = false;
  for (size_t i = 0; i < inputs.count; i++) has_matrix |= inputs.items[i].rank > 1;
  if (has_matrix) scale /= 4;
  pw_stage stage = pw_worst_stage(context, 0.6, 6 * scale);
  pw_budget budget = stage.budget;
  scale *= PW_MAX(round(pw_budget_left(&context->options->budget) / 60), 1);
  double seconds = pw_budget_left(&budget);
  searcher self = {.input_count = PW_MIN(inputs.count, PW_MAX_INPUT_PATTERNS),
                   .random = {context->options->seed}};
  pw_worst_show_progress(context, "gathering tokens");
  pw_budget gathering = pw_budget_part(&budget, seconds / 4);
  pw_tokens_gather(context, gathering, has_matrix ? 0 : (uint64_t)(CLUE_EFFORT * scale),
                   &self.clues);
  self.was_late = pw_budget_left(&gathering) <= 0;
  if (!self.clues.count) return;

  pw_worst_show_progress(context, "searching for repeating units");
  pw_pattern_set plain = {0};
  for (size_t i = 0; i < self.input_count; i++)
    plain.inputs[i].parts[PW_PART_UNIT] = self.clues.items[0].values[i];
  self.rater = pw_rater_start(context, pw_budget_part(&budget, seconds / 8), &plain);
  allow(&self, pw_budget_part(&budget, seconds / 3), UNIT_EFFORT * scale);
  try_units(&self);
  allow(&self, pw_budget_part(&budget, pw_budget_left(&budget) * 0.8), MUTATION_EFFORT * scale);
  if (self.champions.count)
    mutate_best(&self, (uint64_t)(scale * (double)(PATIENCE + 20 * self.clues.count)));
  allow(&self, budget, MUTATION_EFFORT / 4.0 * (double)most);
  for (size_t rank = 0; rank < PW_MIN(most, self.champions.count); rank++) shorten(&self, rank);
  pw_worst_end_stage(context, stage, self.was_late, "the search for patterns");

  for (size_t rank = 0; rank < PW_MIN(most, self.champions.count); rank++)
    PW_PUSH(*patterns, self.champions.items[rank].pattern);
  pw_rater_free(&self.rater);
  PW_RELEASE(self.clues);
  PW_RELEASE(self.champions);
  PW_RELEASE(self.pool);
  pw_map_free(&self.tried);
  pw_map_free(&self.bends);
}
