#include "worst/patterns/rate.h"

#include "base/tunables.h"

#include <math.h>

/* Above the cost of any polynomial that we extrapolate. */
static const double EXPONENTIAL = 1e40;

static pw_outcome run(pw_rater *self, const pw_pattern_set *set, uint64_t size,
                      uint64_t steps_allowed, bool profiled) {
  pw_inputs inputs;
  if (!pw_worst_describe_inputs(self->context, size, &inputs))
    return (pw_outcome){.end = PW_END_INFEASIBLE};
  pw_inputs_allocate(&inputs);
  pw_pattern_set_fill(set, &inputs);
  pw_executor *executor = self->context->executor;
  executor->effort += PW_TUNED(worst_rating_overhead) + pw_inputs_elements(&inputs);
  pw_executor_limit(executor, self->budget, steps_allowed);
  self->profile.count = 0;
  pw_outcome outcome =
      pw_executor_run_concrete(executor, &inputs, profiled ? &self->profile : NULL);
  pw_inputs_free(&inputs);
  pw_worst_note_outcome(self->context, &outcome);
  return outcome;
}

pw_rater pw_rater_start(pw_worst_context *context, pw_budget budget, const pw_pattern_set *plain) {
  pw_rater self = {.context = context, .budget = budget};
  pw_inputs small, large;
  bool is_fixed = pw_worst_describe_inputs(context, PW_TUNED(worst_direct_size), &small) &&
                  pw_worst_describe_inputs(context, context->options->size, &large) &&
                  pw_inputs_elements(&small) == pw_inputs_elements(&large);
  self.is_direct = is_fixed || context->options->size <= PW_TUNED(worst_direct_size);
  self.is_flat = true;
  for (size_t i = 0;
       pw_worst_describe_inputs(context, PW_TUNED(worst_direct_size), &small) && i < small.count;
       i++)
    self.is_flat &= small.items[i].rank < 2;
  uint64_t before = context->executor->effort;
  run(&self, plain, PW_TUNED(worst_quick_span),
      PW_TUNED(worst_rating_steps) * PW_TUNED(worst_thorough_factor), false);
  self.run_steps = PW_TUNED(worst_rating_steps) +
                   PW_TUNED(worst_rating_startup_factor) * (context->executor->effort - before);
  return self;
}

static pw_place hottest(const pw_profile *profile) {
  pw_line_cost most = {0};
  for (size_t i = 0; i < profile->count; i++)
    if (profile->items[i].cost > most.cost) most = profile->items[i];
  return most.place;
}

/* A pattern that is too slow even at the short sizes is taken to be exponential. It is rated by the
 * logarithm of its cost for each element, at the largest size that can be run. */
static pw_rating rate_steep(pw_rater *self, const pw_pattern_set *set, uint64_t size,
                            bool thorough) {
  pw_outcome outcome = {.end = PW_END_EFFORT};
  while (outcome.end == PW_END_EFFORT && (size = size * 2 / 3))
    outcome = run(self, set, size, self->run_steps, thorough);
  if (outcome.end == PW_END_EFFORT)
    pw_ledger_gap(self->context->ledger, PW_GAP_LIMIT,
                  "a pattern was cut off for its length at every size, so slower inputs exist");
  if (outcome.end != PW_END_RETURNED) return (pw_rating){0};
  double steepness = log((double)outcome.cost + 1) / (double)size;
  return (pw_rating){.cost = EXPONENTIAL * steepness,
                     .curvature = outcome.cost,
                     .hottest = hottest(&self->profile)};
}

pw_rating pw_rater_rate(pw_rater *self, const pw_pattern_set *set, bool thorough) {
  uint64_t wanted = self->context->options->size, fixed = 0, repeated = 1;
  for (const pw_input_pattern *each = set->inputs; each < set->inputs + PW_MAX_INPUT_PATTERNS;
       each++) {
    fixed = PW_MAX(fixed, pw_input_pattern_fixed_size(each));
    repeated = PW_MAX(repeated, pw_input_pattern_repeated_size(each));
  }
  uint64_t span =
      thorough ? PW_MIN(PW_TUNED(worst_thorough_span), wanted / 3) : PW_TUNED(worst_quick_span);
  if (!self->is_flat)
    span = thorough ? PW_TUNED(worst_thorough_matrix_span) : PW_TUNED(worst_quick_matrix_span);
  uint64_t step = repeated * PW_MAX(2, (span + repeated - 1) / repeated);
  uint64_t steps_allowed = self->run_steps * (thorough ? PW_TUNED(worst_thorough_factor) : 1);
  double costs[3];
  for (uint64_t i = self->is_direct ? 2 : 0; i < 3; i++) {
    uint64_t size = self->is_direct ? wanted : fixed + step * (i + 1);
    pw_outcome outcome = run(self, set, size, steps_allowed, thorough && i == 2);
    if (outcome.end == PW_END_EFFORT) return rate_steep(self, set, size, thorough);
    if (outcome.end != PW_END_RETURNED) return (pw_rating){0};
    costs[i] = (double)outcome.cost + 1;
  }
  pw_rating rating = {.cost = costs[2], .linear = costs[2], .hottest = hottest(&self->profile)};
  if (self->is_direct) return rating;
  double steps = ((double)wanted - (double)fixed) / (double)step - 3;
  double slope = costs[2] - costs[1], difference = PW_MAX(slope - (costs[1] - costs[0]), 0);
  rating.linear = PW_MAX(costs[2] + steps * PW_MAX(slope, 0), 1);
  rating.cost = rating.linear + difference * steps * (steps + 1) / 2;
  rating.curvature = pw_hash_mix((uint64_t)difference, step);
  return rating;
}

void pw_rater_free(pw_rater *self) { PW_RELEASE(self->profile); }
