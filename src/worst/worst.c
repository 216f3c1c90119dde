/* Proposes recipes, races them, scales the winner to the size asked for, and verifies it. */
#include "worst/worst.h"

#include "worst/account.h"
#include "worst/propose.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* A baseline this close in the race may overtake the winner by the size asked for. */
static const double CLOSE_STANDING = 0.9;
/* A line with this share of an input's cost is part of its hot loop. */
static const double HOT_SHARE = 0.1;
enum { FAR_SIZE_FACTOR = 64, TRY_SECONDS = 2 };

const char *pw_worst_method_name(pw_method method) {
  static const char *const names[] = {"auto",   "exhaustive", "generator", "policy",
                                      "search", "baseline",   "input"};
  return names[method];
}

/* One that proved slow in the race must not use up the time of those behind it: it gets only a try
 * if it looks hopeless, or if one of them does half as well or explains the cost by collisions. */
static pw_budget budget_to_scale(const pw_study *study, const pw_runners *runners,
                                 const pw_runner *runner) {
  pw_budget budget = pw_study_budget(study, 0.85, INFINITY);
  if (study->options->method != PW_METHOD_AUTO || !runner->is_slow) return budget;
  double expected = pw_runner_seconds(study, runner);
  bool is_dispensable = expected > pw_budget_left(&budget);
  for (const pw_runner *rival = runner + 1; rival < runners->items + runners->count; rival++)
    is_dispensable |=
        !rival->is_slow && (rival->recipe->collides || rival->standing > runner->standing / 2);
  return is_dispensable ? pw_budget_part(&budget, TRY_SECONDS) : budget;
}

/* Makes the runner's input at full size, and puts it in the result unless the real runtime objects.
 */
static bool scale(pw_study *study, const pw_runners *runners, pw_runner *runner,
                  pw_measurement *measured) {
  pw_worst_result *result = study->result;
  uint64_t size = study->options->size;
  pw_study_progress(study, "making the %s input of size %" PRIu64, pw_recipe_name(runner->recipe),
                    size);
  double start = pw_budget_now();
  pw_attempt attempt;
  pw_text_clear(&result->smt);
  bool made = pw_recipe_make(study, runner->recipe, size, budget_to_scale(study, runners, runner),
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
    if (!scale(study, runners, runner, measured)) {
      if (!fallen) fallen = runner;
      continue;
    }
    if (fallen)
      pw_ledger_warn(study->options->ledger, "the %s input led the race but was set aside: %s",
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
    if (cost != PW_NO_COST && cost > measured->cost && scale(study, runners, rival, measured))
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

/* At a small size, an input that grows too fast may not yet be the costliest. It is the answer to a
 * limit on growth if it soon would be. */
static void promote_fast_grower(const pw_study *study, pw_runners *runners) {
  pw_runner *leader = runners->items;
  if (!leader->curve.count) return;
  uint64_t far = PW_MAX(study->options->size, PW_LAST(leader->curve).size) * FAR_SIZE_FACTOR;
  for (pw_runner *runner = leader; runner < runners->items + runners->count; runner++) {
    pw_growth growth = pw_growth_fit(&runner->curve);
    if (runner->standing < 0 || !pw_propose_allows(study, runner->recipe) ||
        !pw_growth_exceeds(growth, study->options->max_growth))
      continue;
    if (runner > leader &&
        pw_growth_extrapolate(growth, &runner->curve, far) <
            2 * pw_growth_extrapolate(pw_growth_fit(&leader->curve), &leader->curve, far))
      continue;
    pw_runner promoted = *runner;
    memmove(leader + 1, leader, (size_t)(runner - leader) * sizeof *leader);
    *leader = promoted;
    return;
  }
}

static pw_worst_result empty_result(const pw_worst_options *options) {
  return (pw_worst_result){.inputs.size = options->size,
                           .method = options->method,
                           .measured = PW_NO_COST,
                           .random = PW_NO_COST,
                           .predicted = -1,
                           .verified_cost = PW_NO_COST,
                           .verified_random = PW_NO_COST};
}

static bool shares_hot_loop(const pw_worst_result *result, pw_place place) {
  for (size_t i = 0; i < result->hottest.count; i++) {
    const pw_line_cost *line = &result->hottest.items[i];
    bool is_hot = i == 0 || (double)line->cost >= HOT_SHARE * (double)result->profile_total;
    if (is_hot && line->place.file == place.file && line->place.line == place.line) return true;
  }
  for (size_t i = 0; i < result->others.count; i++)
    if (shares_hot_loop(&result->others.items[i], place)) return true;
  return false;
}

static void add_others(const pw_study *study, const pw_runners *runners, const pw_runner *winner) {
  pw_worst_result *result = study->result;
  for (pw_runner *runner = runners->items;
       runner < runners->items + runners->count && result->others.count + 1 < study->options->top;
       runner++) {
    if (runner == winner || runner->standing < 0 || !pw_propose_allows(study, runner->recipe))
      continue;
    pw_worst_result other = empty_result(study->options);
    pw_study aside = {study->target, study->options, &other, study->walker};
    pw_measurement measured = {0};
    pw_account_hottest(&aside, runner);
    other.found = other.hottest.count && !shares_hot_loop(result, other.hottest.items[0].place) &&
                  scale(&aside, runners, runner, &measured);
    if (other.found) {
      pw_account_model(&aside, runner);
      pw_account_winner(&aside, runners, runner, &measured);
      PW_PUSH(result->others, other);
    } else {
      pw_worst_free(&other);
    }
  }
}

static void conclude(pw_study *study, const pw_proposals *proposals, size_t input_count) {
  pw_worst_result *result = study->result;
  pw_runners runners = {0};
  pw_measurement measured = {0};
  double start = pw_budget_now();
  pw_race_run(study, &proposals->recipes, &runners);
  promote_fast_grower(study, &runners);
  pw_runner *winner = first_to_scale(study, &runners, &measured);
  result->found = winner != NULL;
  if (winner) {
    winner = recheck_close_baselines(study, &runners, winner, &measured);
    pw_account_model(study, winner);
    pw_account_winner(study, &runners, winner, &measured);
    pw_account_hottest(study, winner);
    add_others(study, &runners, winner);
  } else {
    explain_failure(study, proposals, &runners);
  }
  pw_account_race(study, &runners, winner, input_count);
  result->seconds.verify = pw_budget_now() - start - result->seconds.predict;
  pw_runners_free(&runners);
}

bool pw_worst_run(pw_target *target, const pw_worst_options *options, pw_worst_result *result,
                  pw_error *error) {
  *result = empty_result(options);
  pw_inputs inputs;
  if (!target->describe(target, options->size, &inputs, error)) return false;
  pw_study study = {target, options, result, NULL};
  pw_study_open(&study);
  pw_proposals proposals = {0};
  bool proposed = pw_propose(&study, &inputs, &proposals, error);
  if (proposed) conclude(&study, &proposals, inputs.count);
  pw_proposals_free(&proposals);
  pw_study_close(&study);
  if (result->solver.disagreements)
    pw_ledger_warn(options->ledger,
                   "Z3 disagreed with %" PRIu64 " answers of the cheap solver layers",
                   result->solver.disagreements);
  return proposed;
}

void pw_worst_free(pw_worst_result *result) {
  for (size_t i = 0; i < result->others.count; i++) pw_worst_free(&result->others.items[i]);
  PW_RELEASE(result->others);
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
