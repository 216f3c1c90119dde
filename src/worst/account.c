#include "worst/account.h"

#include "worst/curve.h"
#include "worst/saved.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { HOTTEST_LINES = 1000 };

void pw_account_model(pw_study *study, const pw_runner *runner) {
  pw_worst_result *result = study->result;
  pw_text text = {0};
  result->predicates = pw_recipe_describe(study, runner->recipe, &text);
  for (const char *line = pw_text_string(&text), *end; (end = strchr(line, '\n')); line = end + 1)
    PW_PUSH(result->model_text, pw_memory_copy(line, (size_t)(end - line)));
  pw_text_free(&text);
}

static int by_contender_cost(const void *left, const void *right) {
  const pw_contender *first = left, *second = right;
  return first->cost != second->cost ? (first->cost < second->cost) - (first->cost > second->cost)
                                     : strcmp(first->name, second->name);
}

void pw_account_race(pw_study *study, const pw_runners *runners, const pw_runner *winner,
                     size_t input_count) {
  pw_worst_result *result = study->result;
  json_decref(result->learned);
  result->learned = json_array();
  result->race.count = 0;
  if (winner) pw_saved_write(winner->recipe, input_count, result->learned);
  result->race_size = (winner ? winner : runners->items)->size;
  for (const pw_runner *runner = runners->items; runner < runners->items + runners->count;
       runner++) {
    if (runner != winner && runner->recipe->method != PW_METHOD_BASELINE)
      pw_saved_write(runner->recipe, input_count, result->learned);
    bool listed = runner->standing < 0 || runner->size != result->race_size;
    for (size_t i = 0; i < result->race.count; i++)
      listed |= result->race.items[i].name == pw_recipe_name(runner->recipe);
    if (!listed)
      PW_PUSH(result->race, (pw_contender){pw_recipe_name(runner->recipe), runner->cost});
  }
  if (result->race.count)
    qsort(result->race.items, result->race.count, sizeof *result->race.items, by_contender_cost);
}

static int by_line_cost(const void *left, const void *right) {
  const pw_line_cost *first = left, *second = right;
  if (first->cost != second->cost) return first->cost < second->cost ? 1 : -1;
  return (first->place.line > second->place.line) - (first->place.line < second->place.line);
}

void pw_account_hottest(pw_study *study, const pw_runner *winner) {
  pw_worst_result *result = study->result;
  if (!winner->curve.count) return;
  uint64_t size = PW_MIN(PW_LAST(winner->curve).size, winner->size);
  pw_budget budget = pw_study_budget(study, 0.5, 3);
  pw_attempt attempt;
  if (pw_recipe_make(study, winner->recipe, size, budget, NULL, &attempt)) {
    pw_executor_limit(study->executor, budget, UINT64_MAX);
    pw_outcome outcome =
        pw_executor_run_concrete(study->executor, &attempt.inputs, &result->hottest);
    if (outcome.end != PW_END_RETURNED) result->hottest.count = 0;
    result->profile_size = size;
    result->profile_total = outcome.cost;
  }
  pw_inputs_free(&attempt.inputs);
  if (result->hottest.count)
    qsort(result->hottest.items, result->hottest.count, sizeof *result->hottest.items,
          by_line_cost);
  result->hottest.count = PW_MIN(result->hottest.count, HOTTEST_LINES);
  while (result->hottest.count && !PW_LAST(result->hottest).cost) result->hottest.count--;
}

/* Exhaustive search has only small sizes, so its growth is that of a recipe that does as well. */
static pw_runner *pacer_for(const pw_runners *runners, pw_runner *winner) {
  if (winner->recipe->method != PW_METHOD_EXHAUSTIVE) return winner;
  pw_runner *best = NULL;
  for (pw_runner *other = runners->items; other < runners->items + runners->count; other++) {
    if (other == winner || other->standing < 0.9 || other->curve.count < 3) continue;
    const pw_cost_point *last = &PW_LAST(other->curve);
    if (!best || last->size > PW_LAST(best->curve).size ||
        (last->size == PW_LAST(best->curve).size && last->cost > PW_LAST(best->curve).cost))
      best = other;
  }
  return best ? best : winner;
}

/* The prediction goes through the verified run. */
static double predict(const pw_worst_result *result, uint64_t size) {
  if (result->verified_size == size) return (double)result->verified_cost;
  double cost = pw_growth_extrapolate(result->growth, &result->curve, size);
  if (cost < 0 || !result->verified_size) return cost;
  double fitted = pw_growth_extrapolate(result->growth, &result->curve, result->verified_size);
  return fitted > 0 ? round(cost * (double)result->verified_cost / fitted) : cost;
}

static void compare_with_random(pw_study *study, const pw_runners *runners) {
  pw_worst_result *result = study->result;
  pw_runner *random = runners->items;
  while (random->recipe->method != PW_METHOD_BASELINE ||
         random->recipe->baseline.kind != PW_BASELINE_RANDOM)
    random++;
  if (result->verified_size)
    result->verified_random = pw_verify_cost(study, random, result->verified_size, INFINITY);
  if (result->verified_size == study->options->size) result->random = result->verified_random;
  for (size_t i = 0; i < result->curve.count; i++) {
    pw_cost_point *point = &result->curve.items[i];
    point->random = pw_cost_points_find(&random->curve, point->size);
    if (point->random == PW_NO_COST)
      point->random = pw_cost_points_find(&random->real, point->size);
  }
}

void pw_account_costs(pw_study *study, const pw_runners *runners, pw_runner *runner,
                      uint64_t verified_size, const pw_cost_points *samples) {
  pw_worst_result *result = study->result;
  const pw_recipe *recipe = runner->recipe;
  uint64_t size = study->options->size;
  result->method = recipe->method;
  if (recipe->method == PW_METHOD_BASELINE) result->baseline = pw_recipe_name(recipe);
  result->verified_size = verified_size;
  result->verified_cost = pw_cost_points_find(&runner->real, verified_size);
  if (verified_size == size) result->measured = result->verified_cost;

  pw_runner *pacer = pacer_for(runners, runner);
  bool is_explored = pacer->recipe->method == PW_METHOD_EXHAUSTIVE;
  bool agrees = pw_curve_read(study, pacer, is_explored ? samples : &pacer->curve);
  result->proven = agrees && recipe->method == PW_METHOD_EXHAUSTIVE &&
                   pw_series_find(recipe->explored, size)->exhaustive;
  result->predicted = predict(result, size);
  compare_with_random(study, runners);
  if (runner->cut_off && verified_size < runner->size)
    pw_ledger_gap(study->options->ledger, PW_GAP_LIMIT,
                  "the %s input of size %" PRIu64 " was not run to its end, and may have none",
                  pw_recipe_name(recipe), runner->size);
}
