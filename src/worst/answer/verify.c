#include "worst/answer/verify.h"

#include "base/tunables.h"
#include "worst/core/effort.h"
#include "worst/growth/trend.h"

#include <inttypes.h>
#include <math.h>

typedef struct trial {
  bool ran;
  pw_outcome outcome;
  pw_error error; /* if it did not run */
} trial;

static bool has_returned(const trial *self) {
  return self->ran && self->outcome.end == PW_END_RETURNED;
}

static bool was_cut_off(const trial *self) {
  return self->ran && (self->outcome.end == PW_END_TIME || self->outcome.end == PW_END_MEMORY);
}

double pw_verify_run_seconds(const pw_worst_context *context) {
  return PW_TUNED(worst_real_overtime) * context->options->verify_seconds +
         PW_TUNED(worst_real_start_seconds);
}

/* Gives the outcome without a run, if this size has been run or a smaller one was cut off. */
static bool recall(const pw_candidate *candidate, uint64_t size, trial *self) {
  uint64_t cost = pw_cost_points_find(&candidate->real.costs, size);
  self->ran = true;
  self->outcome =
      (pw_outcome){.end = cost == PW_NO_COST ? PW_END_TIME : PW_END_RETURNED, .cost = cost};
  return cost != PW_NO_COST || (candidate->real.unfinished && size >= candidate->real.unfinished);
}

static void run(pw_worst_context *context, pw_candidate *candidate, const pw_inputs *inputs,
                trial *self) {
  pw_target *target = context->target;
  if (recall(candidate, inputs->size, self)) return;
  pw_worst_show_progress(context, "running size %" PRIu64 " on the real runtime", inputs->size);
  self->ran = target->prepare_real(target, &context->options->budget, &self->error);
  pw_budget share = pw_effort_budget(context, PW_TUNED(worst_real_time_share), INFINITY);
  pw_budget budget = pw_budget_part(&share, pw_verify_run_seconds(context));
  double start = pw_budget_now();
  self->ran = self->ran && target->run_real(target, inputs, &budget, &self->outcome, &self->error);
  if (was_cut_off(self)) {
    candidate->real.unfinished = inputs->size;
    pw_effort_note_lateness(context, &share, "a real run");
    pw_ledger_bound(context->ledger,
                    "only real runs that end within the limits of --verify-seconds and --memory");
  } else if (self->ran) {
    pw_candidate_note(context, candidate, inputs->size, &self->outcome);
  }
  if (!has_returned(self)) return;
  pw_cost_points_add(&candidate->real.costs,
                     (pw_cost_point){inputs->size, self->outcome.cost, PW_NO_COST, false});
  if (PW_LAST(candidate->real.costs).size == inputs->size)
    candidate->real.seconds = pw_budget_now() - start;
}

static void make_and_run(pw_worst_context *context, pw_candidate *candidate, uint64_t size,
                         double effort, trial *self) {
  if (recall(candidate, size, self)) return;
  pw_attempt attempt;
  self->ran = pw_recipe_make(context, candidate->recipe, size,
                             pw_effort_budget(context, PW_TUNED(worst_extra_time_share), effort),
                             NULL, &attempt);
  if (self->ran)
    run(context, candidate, &attempt.inputs, self);
  else
    self->error = attempt.failure.why;
  pw_inputs_free(&attempt.inputs);
}

uint64_t pw_verify_cost(pw_worst_context *context, pw_candidate *candidate, uint64_t size,
                        double effort) {
  trial self;
  make_and_run(context, candidate, size, effort, &self);
  return has_returned(&self) ? self.outcome.cost : PW_NO_COST;
}

/* How many times the largest real run's work a run of this size should take: by the last two real
 * runs or, with only one, by the race. The last two may straddle a single jump, so the degree that
 * they show is capped. */
static double forecast_factor(const pw_candidate *candidate, uint64_t size) {
  const pw_cost_point *last = &PW_LAST(candidate->real.costs);
  double step = (double)size / (double)last->size;
  double rise = pw_candidate_forecast_steps(candidate, size) /
                pw_candidate_forecast_steps(candidate, last->size);
  if (candidate->real.costs.count > 1) {
    double degree = log(((double)last->cost + 1) / ((double)last[-1].cost + 1)) /
                    log((double)last->size / (double)last[-1].size);
    rise = pow(step, PW_MIN(degree, PW_TUNED(worst_real_degree)));
  }
  return PW_MAX(rise, step);
}

/* The work of the largest real run. Its cost may be in calls or bytes, so the race says how many
 * steps go with each unit of it. Handing over the input is work too. */
static double real_steps(const pw_worst_context *context, const pw_candidate *candidate) {
  const pw_cost_point *last = &PW_LAST(candidate->real.costs);
  double steps = (double)last->cost + 1;
  if (candidate->curve.count)
    steps *= (double)candidate->steps / ((double)PW_LAST(candidate->curve).cost + 1);
  pw_inputs inputs;
  if (pw_worst_describe_inputs(context, last->size, &inputs))
    steps += PW_TUNED(worst_real_element_steps) * (double)pw_inputs_elements(&inputs);
  return steps;
}

/* What --verify-seconds is worth. */
static double allowed_steps(const pw_worst_context *context) {
  return context->options->verify_seconds * PW_TUNED(worst_real_pace);
}

bool pw_verify_is_cheap(const pw_worst_context *context, const pw_candidate *candidate,
                        uint64_t size) {
  const pw_real_runs *real = &candidate->real;
  return real->costs.count && (!real->unfinished || size < real->unfinished) &&
         real_steps(context, candidate) * forecast_factor(candidate, size) <=
             allowed_steps(context);
}

/* The largest size below `size` that should run within these steps; 0 if there is none. */
static uint64_t smaller_size(const pw_worst_context *context, const pw_candidate *candidate,
                             uint64_t size, double steps) {
  uint64_t low = 0, high = size;
  while (high - low > 1) {
    uint64_t middle = low + (high - low) / 2;
    double expected = pw_candidate_forecast_steps(candidate, middle);
    *(expected >= 0 && expected <= steps ? &low : &high) = middle;
  }
  /* Two significant digits read better in a report. */
  uint64_t round = 1;
  while (low / round >= 100) round *= 10;
  uint64_t aligned =
      pw_worst_align_size(context, low - low % round, pw_recipe_period(candidate->recipe));
  return low && aligned < size ? aligned : 0;
}

/* Whether the runtime gives up on these inputs at a limit of its own, such as that on backtracking,
 * so that no forecast holds. The interpreter then cuts the path off, with a reason. */
static bool meets_runtime_limit(pw_worst_context *context, const pw_candidate *candidate,
                                const pw_inputs *inputs) {
  if (context->target->counts_alike ||
      (!candidate->was_cut_off && pw_growth_fit(&candidate->curve).kind != PW_GROWTH_EXPONENTIAL))
    return false;
  pw_executor_limit(context->executor,
                    pw_effort_budget(context, PW_TUNED(worst_extra_time_share), INFINITY),
                    PW_TUNED(worst_race_run_steps));
  pw_outcome outcome = pw_executor_run_concrete(context->executor, inputs, NULL);
  return outcome.end == PW_END_EFFORT && outcome.reason;
}

/* Runs the size asked for or, while runs are forecast to be too long or are cut off, smaller ones.
 * Gives the size of the last run. */
static uint64_t descend(pw_worst_context *context, pw_candidate *candidate, const pw_inputs *inputs,
                        trial *self) {
  double allowed = allowed_steps(context);
  uint64_t size = inputs->size;
  if (!recall(candidate, size, self) && (pw_candidate_forecast_steps(candidate, size) <= allowed ||
                                         meets_runtime_limit(context, candidate, inputs)))
    run(context, candidate, inputs, self);
  for (unsigned attempt = 0; attempt < PW_TUNED(worst_real_attempts) && was_cut_off(self);
       attempt++) {
    double last = pw_candidate_forecast_steps(candidate, size);
    allowed = PW_TUNED(worst_real_smaller_share) * (last >= 0 ? PW_MIN(allowed, last) : allowed);
    uint64_t smaller = smaller_size(context, candidate, size, allowed);
    if (!smaller && candidate->curve.count) smaller = PW_LAST(candidate->curve).size;
    if (!smaller || smaller >= size) break;
    size = smaller;
    make_and_run(context, candidate, size, INFINITY, self);
  }
  return size;
}

/* Once the forecast has proved wrong, real runs go up through the halvings of the size asked for as
 * far as is cheap. Gives the size of the last that returned or failed. */
static uint64_t ascend(pw_worst_context *context, pw_candidate *candidate, const pw_inputs *inputs,
                       uint64_t size, trial *self) {
  while (size < inputs->size && has_returned(self)) {
    uint64_t next = inputs->size;
    while (next / 2 > size + size / 4) next /= 2;
    next = pw_worst_align_size(context, next, pw_recipe_period(candidate->recipe));
    if (next <= size || !pw_verify_is_cheap(context, candidate, next)) break;
    trial larger;
    if (next == inputs->size)
      run(context, candidate, inputs, &larger);
    else
      make_and_run(context, candidate, next, INFINITY, &larger);
    if (!larger.ran || was_cut_off(&larger)) break;
    *self = larger, size = next;
  }
  return size;
}

/* If a run was cut off although the one before it was quick even on this machine, load is not the
 * cause: the cost has leapt, and the smaller sizes do not show it. */
static void note_leap(const pw_worst_context *context, const pw_candidate *candidate) {
  const pw_real_runs *real = &candidate->real;
  if (!real->unfinished || real->seconds * forecast_factor(candidate, real->unfinished) >
                               PW_TUNED(worst_real_leap_share) * pw_verify_run_seconds(context))
    return;
  pw_ledger_gap(context->ledger, PW_GAP_REPLAY,
                "the real run of the %s input of size %" PRIu64
                " ran out of time or memory, though "
                "that of size %" PRIu64 " was quick; raise --verify-seconds or --memory",
                pw_recipe_name(candidate->recipe), real->unfinished, PW_LAST(real->costs).size);
}

static bool falls_short(const pw_worst_context *context, const pw_candidate *candidate,
                        uint64_t size, uint64_t cost) {
  double share = context->target->counts_alike ? PW_TUNED(worst_exact_shortfall)
                                               : PW_TUNED(worst_rough_shortfall);
  return (double)cost < share * pw_candidate_forecast(candidate, size);
}

pw_verdict pw_verify_input(pw_worst_context *context, pw_candidate *candidate,
                           const pw_inputs *inputs, uint64_t *size, pw_error *why) {
  trial self;
  *size = descend(context, candidate, inputs, &self);
  if (has_returned(&self) &&
      (candidate->real.unfinished || falls_short(context, candidate, *size, self.outcome.cost)))
    *size = ascend(context, candidate, inputs, *size, &self);
  if (has_returned(&self)) {
    note_leap(context, candidate);
    return PW_VERDICT_CONFIRMED;
  }
  if (self.ran) pw_worst_explain_outcome(&self.outcome, &self.error);
  if (self.ran && (pw_end_is_fault(self.outcome.end) || self.outcome.end == PW_END_UNSUPPORTED)) {
    pw_error_set(why, "on the real runtime at size %" PRIu64 ", %s", *size, self.error.message);
    return PW_VERDICT_REFUTED;
  }
  pw_ledger_gap(context->ledger, PW_GAP_REPLAY,
                "the input was not verified on the real runtime: %s", self.error.message);
  *size = 0;
  return PW_VERDICT_UNDECIDED;
}
