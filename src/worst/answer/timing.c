#include "worst/answer/timing.h"

#include "base/tunables.h"
#include "worst/answer/verify.h"
#include "worst/core/effort.h"

#include <math.h>

/* A short run is timed this often, and the least time counts: noise only ever adds to it. */
enum { MOST_REPEATS = 3 };

/* Half the size would take no time at all if the cost is exponential, so the step is smaller. */
enum { EXPONENTIAL_STEP_DIVISOR = 10 };

static pw_budget share_time(const pw_worst_context *context) {
  return pw_effort_budget(context, PW_TUNED(worst_extra_time_share), INFINITY);
}

static bool prepare(pw_worst_context *context) {
  pw_target *target = context->target;
  pw_budget budget = share_time(context);
  if (!target->run_timed || !PW_TUNED(worst_timing) || pw_budget_left(&budget) <= 0) return false;
  pw_worst_show_progress(context, "timing the input");
  return !target->prepare_timed || target->prepare_timed(target, &budget);
}

static uint64_t count_bytes(const pw_inputs *inputs) {
  uint64_t bytes = 0;
  for (const pw_input *input = inputs->items; input < inputs->items + inputs->count; input++) {
    if (input->rank && !input->is_text) return 0;
    if (input->rank) bytes += input->count;
  }
  return bytes;
}

bool pw_timing_run(pw_worst_context *context, const pw_inputs *inputs, pw_timed_run *run) {
  if (!prepare(context)) return false;
  *run = (pw_timed_run){inputs->size, count_bytes(inputs), INFINITY};
  double total = 0;
  for (unsigned i = 0; i < MOST_REPEATS && total < PW_TUNED(worst_timing_seconds) / 2; i++) {
    pw_budget share = share_time(context);
    pw_budget budget = pw_budget_part(&share, pw_verify_run_seconds(context));
    double seconds = context->target->run_timed(context->target, inputs, &budget);
    if (seconds < 0) return false;
    run->seconds = PW_MIN(run->seconds, seconds);
    total += seconds;
  }
  return true;
}

static bool make_and_run(pw_worst_context *context, const pw_recipe *recipe, uint64_t size,
                         pw_timed_run *run) {
  pw_ledger ignored = {0}, *ledger = context->ledger;
  context->ledger = &ignored;
  pw_attempt attempt;
  bool is_timed = pw_recipe_make(context, recipe, size, share_time(context), NULL, &attempt) &&
                  pw_timing_run(context, &attempt.inputs, run);
  context->ledger = ledger;
  pw_inputs_free(&attempt.inputs);
  pw_ledger_free(&ignored);
  return is_timed;
}

static uint64_t size_below(const pw_worst_context *context, const pw_recipe *recipe, uint64_t size,
                           pw_growth growth) {
  uint64_t step = growth.kind == PW_GROWTH_EXPONENTIAL ? size / EXPONENTIAL_STEP_DIVISOR : size / 2;
  return pw_worst_align_size(context, size - PW_MAX(step, 1), pw_recipe_period(recipe));
}

static bool is_steep(pw_growth growth) {
  return pw_growth_exceeds(growth, (pw_growth){PW_GROWTH_LOGARITHMIC, 1});
}

/* A solver's work would be counted, and the counts must not depend on a time. */
static bool may_double(const pw_worst_context *context, const pw_recipe *recipe,
                       const pw_timed_run *last, pw_growth growth) {
  pw_inputs inputs;
  return !pw_recipe_solves(recipe) && is_steep(growth) && growth.kind != PW_GROWTH_EXPONENTIAL &&
         last->seconds < PW_TUNED(worst_timing_seconds) &&
         pw_worst_describe_inputs(context, 2 * last->size, &inputs) &&
         pw_inputs_elements(&inputs) <= PW_TUNED(worst_bend_elements);
}

/* `smaller` is the size to set beside the first run, unless larger ones take their place. */
static pw_timing pair_up(pw_worst_context *context, const pw_recipe *recipe, pw_timed_run first,
                         uint64_t smaller, pw_growth growth) {
  pw_timed_run last = first, before = {0}, next;
  for (unsigned i = 0;
       i < PW_TUNED(worst_timing_doublings) && may_double(context, recipe, &last, growth) &&
       make_and_run(context, recipe, 2 * last.size, &next) && next.seconds > last.seconds;
       i++)
    before = last, last = next;
  if (before.size || (smaller < last.size && make_and_run(context, recipe, smaller, &before)))
    return (pw_timing){2, {before, last}};
  return (pw_timing){1, {last}};
}

pw_timing pw_timing_measure(pw_worst_context *context, const pw_recipe *recipe, uint64_t size,
                            pw_growth growth) {
  pw_timed_run first;
  if (!prepare(context) || !make_and_run(context, recipe, size, &first)) return (pw_timing){0};
  return pair_up(context, recipe, first, size_below(context, recipe, size, growth), growth);
}

static bool is_worth_timing(const pw_worst_context *context, const pw_candidate *candidate,
                            const pw_worst_answer *answer) {
  double least =
      is_steep(answer->growth) ? PW_TUNED(worst_timing_steep_steps) : PW_TUNED(worst_timing_steps);
  return answer->verified_size &&
         (pw_growth_exceeds(answer->growth, context->options->max_growth) ||
          pw_candidate_forecast_steps(candidate, answer->verified_size) >= least);
}

/* The first size, from this one down, whose input is not slow to make. */
static uint64_t affordable_size(const pw_worst_context *context, const pw_candidate *candidate,
                                uint64_t size, pw_growth growth) {
  while (pw_candidate_forecast_making(candidate, size) > PW_TUNED(worst_timing_making))
    size = size_below(context, candidate->recipe, size, growth);
  return size;
}

void pw_timing_add(pw_worst_context *context, const pw_candidate *candidate,
                   pw_worst_answer *answer) {
  if (!is_worth_timing(context, candidate, answer) || !prepare(context)) return;
  const pw_recipe *recipe = candidate->recipe;
  pw_growth growth = answer->growth;
  uint64_t size = answer->verified_size;
  pw_timed_run first;
  if (size != answer->inputs.size)
    answer->timing = pw_timing_measure(context, recipe,
                                       affordable_size(context, candidate, size, growth), growth);
  else if (pw_timing_run(context, &answer->inputs, &first))
    answer->timing = pair_up(
        context, recipe, first,
        affordable_size(context, candidate, size_below(context, recipe, size, growth), growth),
        growth);
}
