#include "worst/answer/verify.h"

#include <inttypes.h>
#include <math.h>

/* A guess at the real runtime's pace, in effort a second. A run that proves it wrong is cut off. */
static const double REAL_PACE = 4e9;
/* A smaller size only shows that the recipe holds, so it gets a part of the time. */
static const double SMALLER_SHARE = 0.15;
/* A run that was expected to take less than this share of its time was not cut off by a busy
 * machine: its cost has leapt. */
static const double SUSPECT_SHARE = 0.25;
/* A real cost under this share of its forecast has bent: where the runtime counts as the
 * interpreter does, and where it does not. */
static const double EXACT_SHORTFALL = 0.95, ROUGH_SHORTFALL = 0.5;
enum { ATTEMPTS = 4 };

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

static double run_seconds(const pw_worst_context *context) {
  return 2 * context->options->verify_seconds + 0.1;
}

static bool recall(const pw_candidate *candidate, uint64_t size, trial *self) {
  uint64_t cost = pw_cost_points_find(&candidate->real, size);
  self->ran = true;
  self->outcome =
      (pw_outcome){.end = cost == PW_NO_COST ? PW_END_TIME : PW_END_RETURNED, .cost = cost};
  return cost != PW_NO_COST || (candidate->unfinished && size >= candidate->unfinished);
}

static void run(pw_worst_context *context, pw_candidate *candidate, const pw_inputs *inputs,
                trial *self) {
  pw_target *target = context->target;
  if (recall(candidate, inputs->size, self)) return;
  pw_worst_show_progress(context, "running size %" PRIu64 " on the real runtime", inputs->size);
  self->ran = target->prepare_real(target, &context->options->budget, &self->error);
  pw_budget budget = pw_worst_budget(context, 0.6, run_seconds(context));
  double start = pw_budget_now();
  self->ran = self->ran && target->run_real(target, inputs, &budget, &self->outcome, &self->error);
  if (was_cut_off(self))
    candidate->unfinished = inputs->size;
  else if (self->ran)
    pw_candidate_note(context, candidate, inputs->size, &self->outcome);
  if (!has_returned(self)) return;
  pw_cost_points_add(&candidate->real,
                     (pw_cost_point){inputs->size, self->outcome.cost, PW_NO_COST, false});
  if (PW_LAST(candidate->real).size == inputs->size)
    candidate->real_seconds = pw_budget_now() - start;
}

static void make_and_run(pw_worst_context *context, pw_candidate *candidate, uint64_t size,
                         double seconds, trial *self) {
  if (recall(candidate, size, self)) return;
  pw_attempt attempt;
  self->ran = pw_recipe_make(context, candidate->recipe, size,
                             pw_worst_budget(context, 0.5, seconds), NULL, &attempt);
  if (self->ran)
    run(context, candidate, &attempt.inputs, self);
  else
    self->error = attempt.why;
  pw_inputs_free(&attempt.inputs);
}

uint64_t pw_verify_cost(pw_worst_context *context, pw_candidate *candidate, uint64_t size,
                        double seconds) {
  trial self;
  make_and_run(context, candidate, size, seconds, &self);
  return has_returned(&self) ? self.outcome.cost : PW_NO_COST;
}

/* By the last two real runs or, with only one, by the race. The last step may hold a single jump,
 * so the rise is taken to be at most cubic. */
static double expected_seconds(const pw_candidate *candidate, uint64_t size) {
  const pw_cost_point *last = &PW_LAST(candidate->real);
  double step = (double)size / (double)last->size;
  double rise = pw_candidate_effort(candidate, size) / pw_candidate_effort(candidate, last->size);
  if (candidate->real.count > 1) {
    double degree = log(((double)last->cost + 1) / ((double)last[-1].cost + 1)) /
                    log((double)last->size / (double)last[-1].size);
    rise = pow(step, PW_MIN(degree, 3));
  }
  return candidate->real_seconds * PW_MAX(rise, step);
}

bool pw_verify_is_cheap(const pw_worst_context *context, const pw_candidate *candidate,
                        uint64_t size) {
  return candidate->real.count && (!candidate->unfinished || size < candidate->unfinished) &&
         expected_seconds(candidate, size) <= context->options->verify_seconds;
}

/* The largest size below `size` that should run within this effort; 0 if there is none. */
static uint64_t smaller_size(const pw_worst_context *context, const pw_candidate *candidate,
                             uint64_t size, double effort) {
  uint64_t low = 0, high = size;
  while (high - low > 1) {
    uint64_t middle = low + (high - low) / 2;
    double expected = pw_candidate_effort(candidate, middle);
    *(expected >= 0 && expected <= effort ? &low : &high) = middle;
  }
  uint64_t round = 1;
  while (low / round >= 100) round *= 10;
  uint64_t aligned =
      pw_worst_align_size(context, low - low % round, pw_recipe_period(candidate->recipe));
  return low && aligned < size ? aligned : 0;
}

/* Gives the size of the last run. */
static uint64_t descend(pw_worst_context *context, pw_candidate *candidate, const pw_inputs *inputs,
                        trial *self) {
  double allowed = context->options->verify_seconds * REAL_PACE;
  uint64_t size = inputs->size;
  if (!recall(candidate, size, self) && pw_candidate_effort(candidate, size) <= allowed)
    run(context, candidate, inputs, self);
  for (int attempt = 0; attempt < ATTEMPTS && was_cut_off(self); attempt++) {
    double last = pw_candidate_effort(candidate, size);
    allowed = SMALLER_SHARE * (last >= 0 ? PW_MIN(allowed, last) : allowed);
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
static uint64_t climb(pw_worst_context *context, pw_candidate *candidate, const pw_inputs *inputs,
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

static void note_leap(const pw_worst_context *context, const pw_candidate *candidate) {
  if (!candidate->unfinished ||
      expected_seconds(candidate, candidate->unfinished) > SUSPECT_SHARE * run_seconds(context))
    return;
  pw_ledger_gap(
      context->options->ledger, PW_GAP_REPLAY,
      "the real run of the %s input of size %" PRIu64 " ran out of time or memory, though "
      "that of size %" PRIu64 " was quick; raise --verify-seconds or --memory",
      pw_recipe_name(candidate->recipe), candidate->unfinished, PW_LAST(candidate->real).size);
}

bool pw_verify_input(pw_worst_context *context, pw_candidate *candidate, const pw_inputs *inputs,
                     uint64_t *size, pw_error *why) {
  trial self;
  *size = descend(context, candidate, inputs, &self);
  double shortfall = context->target->counts_alike ? EXACT_SHORTFALL : ROUGH_SHORTFALL;
  if (has_returned(&self) &&
      (candidate->unfinished ||
       (double)self.outcome.cost < shortfall * pw_candidate_forecast(candidate, *size)))
    *size = climb(context, candidate, inputs, *size, &self);
  if (has_returned(&self)) {
    note_leap(context, candidate);
    return true;
  }
  if (self.ran) pw_worst_explain_outcome(&self.outcome, &self.error);
  if (self.ran && (pw_end_is_fault(self.outcome.end) || self.outcome.end == PW_END_UNSUPPORTED))
    return pw_error_set(why, "on the real runtime at size %" PRIu64 ", %s", *size,
                        self.error.message);
  pw_ledger_gap(context->options->ledger, PW_GAP_REPLAY,
                "the input was not verified on the real runtime: %s", self.error.message);
  *size = 0;
  return true;
}
