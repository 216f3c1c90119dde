/* Proposes recipes, races them, scales the winner to the size asked for, and verifies it. */
#include "worst/worst.h"

#include "worst/account.h"
#include "worst/propose.h"

#include <inttypes.h>
#include <math.h>

/* Z3's limit for one decision on a path: a path has many, and another way on is usually as good. */
static const double QUERY_SECONDS = 0.25;
/* A baseline this close in the race may overtake the winner by the size asked for. */
static const double CLOSE_STANDING = 0.9;

const char *pw_worst_method_name(pw_method method) {
  static const char *const names[] = {"auto", "exhaustive", "generator", "policy", "baseline"};
  return names[method];
}

/* Makes the runner's input at full size, and puts it in the result unless the real runtime objects.
 */
static bool scale(pw_study *study, pw_runner *runner, pw_measurement *measured) {
  pw_worst_result *result = study->result;
  uint64_t size = study->options->size;
  pw_study_progress(study, "making the %s input of size %" PRIu64, pw_recipe_name(runner->recipe),
                    size);
  double start = pw_budget_now();
  pw_attempt attempt;
  pw_text_clear(&result->smt);
  bool made = pw_recipe_make(study, runner->recipe, size, pw_study_budget(study, 0.85, INFINITY),
                             study->options->want_smt ? &result->smt : NULL, &attempt);
  result->seconds.predict += pw_budget_now() - start;
  runner->answer = attempt.answer;
  runner->why = attempt.why;
  bool stands = made && pw_verify_input(study, runner, &attempt.inputs, measured, &runner->why);
  pw_inputs_free(stands ? &result->inputs : &attempt.inputs);
  if (stands) result->inputs = attempt.inputs;
  return stands;
}

static pw_runner *first_to_scale(pw_study *study, const pw_runners *runners,
                                 pw_measurement *measured) {
  const pw_runner *fallen = NULL;
  for (pw_runner *runner = runners->items; runner < runners->items + runners->count; runner++) {
    if (runner->standing < 0 || !pw_propose_allows(study, runner->recipe)) continue;
    if (!scale(study, runner, measured)) {
      if (!fallen) fallen = runner;
      continue;
    }
    if (fallen)
      pw_warnings_add(study->options->warnings, "the %s input led the race but was set aside: %s",
                      pw_recipe_name(fallen->recipe), fallen->why.message);
    return runner;
  }
  return NULL;
}

static pw_runner *recheck_close_baselines(pw_study *study, const pw_runners *runners,
                                          pw_runner *winner, pw_measurement *measured) {
  uint64_t size = study->options->size;
  if (!measured->ran || measured->size != size || winner->size == size) return winner;
  double standing = winner->standing;
  for (pw_runner *rival = winner + 1; rival < runners->items + runners->count; rival++) {
    bool close = rival->standing >= standing * CLOSE_STANDING && rival->standing < standing * 0.999;
    if (!close || rival->recipe->method != PW_METHOD_BASELINE ||
        !pw_propose_allows(study, rival->recipe))
      continue;
    uint64_t cost = pw_verify_recipe(study, rival->recipe, size);
    if (cost != PW_NO_COST && cost > measured->cost && scale(study, rival, measured))
      winner = rival;
  }
  return winner;
}

static void explain_failure(pw_study *study, const pw_proposals *proposals,
                            const pw_runners *runners) {
  static const char *const answers[] = {
      [PW_UNSAT] = "unsat", [PW_SAT] = "sat", [PW_UNKNOWN] = "unknown"};
  pw_worst_result *result = study->result;
  /* If not even a baseline runs, that is the cause, whichever method then found nothing. */
  result->why_not = runners->items->standing < 0 ? runners->items->why : proposals->why_none;
  for (const pw_runner *runner = runners->items; runner < runners->items + runners->count;
       runner++) {
    if (!pw_propose_allows(study, runner->recipe)) continue;
    result->why_not = runner->why;
    pw_account_model(study, runner);
    if (runner->recipe->method == PW_METHOD_GENERATOR)
      result->satisfiability = answers[runner->answer];
    return;
  }
}

static void conclude(pw_study *study, const pw_proposals *proposals, size_t input_count) {
  pw_worst_result *result = study->result;
  pw_runners runners = {0};
  pw_measurement measured = {0};
  double start = pw_budget_now();
  pw_race_run(study, &proposals->recipes, &runners);
  pw_runner *winner = first_to_scale(study, &runners, &measured);
  result->found = winner != NULL;
  if (winner) {
    winner = recheck_close_baselines(study, &runners, winner, &measured);
    pw_account_model(study, winner);
    pw_account_winner(study, &runners, winner, &measured);
  } else {
    explain_failure(study, proposals, &runners);
  }
  pw_account_race(study, &runners, winner, input_count);
  result->seconds.verify = pw_budget_now() - start - result->seconds.predict;
  pw_runners_free(&runners);
}

bool pw_worst_run(pw_target *target, const pw_worst_options *options, pw_worst_result *result,
                  pw_error *error) {
  *result = (pw_worst_result){.inputs.size = options->size,
                              .method = options->method,
                              .growth = "unknown",
                              .measured = PW_NO_COST,
                              .random = PW_NO_COST,
                              .predicted = -1,
                              .verified_cost = PW_NO_COST,
                              .verified_random = PW_NO_COST};
  pw_inputs inputs;
  if (!target->describe(target, options->size, &inputs, error)) return false;
  pw_solver_options solving = {options->budget, QUERY_SECONDS, options->cross_check};
  pw_study study = {target, options, result, pw_walk_new(target, &solving)};
  pw_proposals proposals = {0};
  bool proposed = pw_propose(&study, &inputs, &proposals, error);
  if (proposed) conclude(&study, &proposals, inputs.count);
  pw_study_count(&study, study.walker->solver);
  if (result->solver.disagreements)
    pw_warnings_add(options->warnings,
                    "Z3 disagreed with %" PRIu64 " answers of the cheap solver layers",
                    result->solver.disagreements);
  pw_proposals_free(&proposals);
  pw_walk_free(study.walker);
  return proposed;
}

void pw_worst_free(pw_worst_result *result) {
  pw_inputs_free(&result->inputs);
  for (size_t i = 0; i < result->model_text.count; i++) free(result->model_text.items[i]);
  PW_RELEASE(result->model_text);
  PW_RELEASE(result->samples);
  PW_RELEASE(result->curve);
  PW_RELEASE(result->race);
  PW_RELEASE(result->hottest);
  json_decref(result->learned);
  result->learned = NULL;
  pw_text_free(&result->smt);
}
