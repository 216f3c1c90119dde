#include "worst/verify.h"

#include <inttypes.h>
#include <math.h>

/* A guess at the real runtime's pace, in effort a second. A run that proves it wrong is cut off. */
static const double REAL_PACE = 4e9;
/* A smaller size only shows that the recipe holds, so it gets a part of the time. */
static const double SMALLER_SHARE = 0.15;
enum { ATTEMPTS = 4 };

static bool run(pw_study *study, const pw_inputs *inputs, pw_outcome *outcome, pw_error *error) {
  pw_study_progress(study, "running size %" PRIu64 " on the real runtime", inputs->size);
  if (!study->target->prepare_real(study->target, &study->options->budget, error)) return false;
  pw_budget budget = pw_study_budget(study, 0.6, 2 * study->options->verify_seconds + 0.1);
  return study->target->run_real(study->target, inputs, &budget, outcome, error);
}

static bool run_recipe(pw_study *study, pw_recipe *recipe, uint64_t size, pw_outcome *outcome,
                       pw_error *error) {
  pw_attempt attempt;
  bool made =
      pw_recipe_make(study, recipe, size, pw_study_budget(study, 0.5, INFINITY), NULL, &attempt);
  if (!made) *error = attempt.why;
  bool ran = made && run(study, &attempt.inputs, outcome, error);
  pw_inputs_free(&attempt.inputs);
  return ran;
}

uint64_t pw_verify_recipe(pw_study *study, pw_recipe *recipe, uint64_t size) {
  pw_outcome outcome;
  pw_error ignored;
  return run_recipe(study, recipe, size, &outcome, &ignored) && outcome.end == PW_END_RETURNED
             ? outcome.cost
             : PW_NO_COST;
}

/* The largest size below `size` that should run within this effort; 0 if there is none. */
static uint64_t smaller_size(const pw_study *study, const pw_runner *runner, uint64_t size,
                             double effort) {
  uint64_t low = 0, high = size;
  while (high - low > 1) {
    uint64_t middle = low + (high - low) / 2;
    double expected = pw_runner_effort(runner, middle);
    *(expected >= 0 && expected <= effort ? &low : &high) = middle;
  }
  uint64_t round = 1;
  while (low / round >= 100) round *= 10;
  uint64_t aligned = pw_study_align(study, low - low % round, pw_recipe_period(runner->recipe));
  return low && aligned < size ? aligned : 0;
}

bool pw_verify_input(pw_study *study, const pw_runner *runner, const pw_inputs *inputs,
                     pw_measurement *measured, pw_error *why) {
  *measured = (pw_measurement){0};
  double allowed = study->options->verify_seconds * REAL_PACE;
  uint64_t size = inputs->size;
  pw_outcome outcome = {.end = PW_END_TIME};
  pw_error error;
  bool ran = pw_runner_effort(runner, size) > allowed || run(study, inputs, &outcome, &error);
  for (int attempt = 0;
       ran && attempt < ATTEMPTS && (outcome.end == PW_END_TIME || outcome.end == PW_END_MEMORY);
       attempt++) {
    double last = pw_runner_effort(runner, size);
    allowed = SMALLER_SHARE * (last >= 0 ? PW_MIN(allowed, last) : allowed);
    size = smaller_size(study, runner, size, allowed);
    if (!size) break;
    ran = run_recipe(study, runner->recipe, size, &outcome, &error);
  }
  if (ran && outcome.end == PW_END_RETURNED) {
    *measured = (pw_measurement){true, size, outcome.cost};
    return true;
  }
  if (ran) pw_study_explain(&outcome, &error);
  if (ran && (pw_end_is_fault(outcome.end) || outcome.end == PW_END_UNSUPPORTED))
    return pw_error_set(why, "on the real runtime at size %" PRIu64 ", %s", size, error.message);
  pw_ledger_warn(study->options->ledger, "the input was not verified on the real runtime: %s",
                 error.message);
  return true;
}
