#include "worst/answer/summary.h"

#include "worst/answer/curve.h"
#include "worst/methods/saved.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { HOTTEST_LINES = 1000 };

void pw_summary_model(pw_worst_context *context, const pw_candidate *candidate) {
  pw_worst_result *result = context->result;
  pw_text text = {0};
  result->predicates = pw_recipe_describe(context, candidate->recipe, &text);
  for (const char *line = pw_text_string(&text), *end; (end = strchr(line, '\n')); line = end + 1)
    PW_PUSH(result->model_text, pw_memory_copy(line, (size_t)(end - line)));
  pw_text_free(&text);
}

static int by_contender_cost(const void *left, const void *right) {
  const pw_contender *first = left, *second = right;
  return first->cost != second->cost ? (first->cost < second->cost) - (first->cost > second->cost)
                                     : strcmp(first->name, second->name);
}

void pw_summary_race(pw_worst_context *context, const pw_candidates *candidates,
                     const pw_candidate *winner, size_t input_count) {
  pw_worst_result *result = context->result;
  json_decref(result->learned);
  result->learned = json_array();
  result->race.count = 0;
  if (winner) pw_saved_write(winner->recipe, input_count, result->learned);
  result->race_size = (winner ? winner : candidates->items)->size;
  for (const pw_candidate *candidate = candidates->items;
       candidate < candidates->items + candidates->count; candidate++) {
    if (candidate != winner && candidate->recipe->method != PW_METHOD_BASELINE)
      pw_saved_write(candidate->recipe, input_count, result->learned);
    bool listed = candidate->score < 0 || candidate->size != result->race_size;
    for (size_t i = 0; i < result->race.count; i++)
      listed |= result->race.items[i].name == pw_recipe_name(candidate->recipe);
    if (!listed)
      PW_PUSH(result->race, (pw_contender){pw_recipe_name(candidate->recipe), candidate->cost});
  }
  if (result->race.count)
    qsort(result->race.items, result->race.count, sizeof *result->race.items, by_contender_cost);
}

static int by_line_cost(const void *left, const void *right) {
  const pw_line_cost *first = left, *second = right;
  if (first->cost != second->cost) return first->cost < second->cost ? 1 : -1;
  return (first->place.line > second->place.line) - (first->place.line < second->place.line);
}

void pw_summary_hottest(pw_worst_context *context, const pw_candidate *winner) {
  pw_worst_result *result = context->result;
  if (!winner->curve.count) return;
  uint64_t size = PW_MIN(PW_LAST(winner->curve).size, winner->size);
  pw_budget budget = pw_worst_budget(context, 0.5, 3);
  pw_attempt attempt;
  if (pw_recipe_make(context, winner->recipe, size, budget, NULL, &attempt)) {
    pw_executor_limit(context->executor, budget, UINT64_MAX);
    pw_outcome outcome =
        pw_executor_run_concrete(context->executor, &attempt.inputs, &result->hottest);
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
static pw_candidate *pacer_for(const pw_candidates *candidates, pw_candidate *winner) {
  if (winner->recipe->method != PW_METHOD_EXHAUSTIVE) return winner;
  pw_candidate *best = NULL;
  for (pw_candidate *other = candidates->items; other < candidates->items + candidates->count;
       other++) {
    if (other == winner || other->score < 0.9 || other->curve.count < 3) continue;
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

static void compare_with_random(pw_worst_context *context, const pw_candidates *candidates) {
  pw_worst_result *result = context->result;
  pw_candidate *random = candidates->items;
  while (random->recipe->method != PW_METHOD_BASELINE ||
         random->recipe->baseline.kind != PW_BASELINE_RANDOM)
    random++;
  if (result->verified_size)
    result->verified_random = pw_verify_cost(context, random, result->verified_size, INFINITY);
  if (result->verified_size == context->options->size) result->random = result->verified_random;
  for (size_t i = 0; i < result->curve.count; i++) {
    pw_cost_point *point = &result->curve.items[i];
    point->random = pw_cost_points_find(&random->curve, point->size);
    if (point->random == PW_NO_COST)
      point->random = pw_cost_points_find(&random->real, point->size);
  }
}

void pw_summary_costs(pw_worst_context *context, const pw_candidates *candidates,
                      pw_candidate *candidate, uint64_t verified_size,
                      const pw_cost_points *samples) {
  pw_worst_result *result = context->result;
  const pw_recipe *recipe = candidate->recipe;
  uint64_t size = context->options->size;
  result->method = recipe->method;
  if (recipe->method == PW_METHOD_BASELINE) result->baseline = pw_recipe_name(recipe);
  result->verified_size = verified_size;
  result->verified_cost = pw_cost_points_find(&candidate->real, verified_size);
  if (verified_size == size) result->measured = result->verified_cost;

  pw_candidate *pacer = pacer_for(candidates, candidate);
  bool is_explored = pacer->recipe->method == PW_METHOD_EXHAUSTIVE;
  bool agrees = pw_curve_read(context, pacer, is_explored ? samples : &pacer->curve);
  result->proven = agrees && recipe->method == PW_METHOD_EXHAUSTIVE &&
                   pw_samples_find(recipe->explored, size)->exhaustive;
  result->predicted = predict(result, size);
  compare_with_random(context, candidates);
  if (candidate->cut_off && verified_size < candidate->size)
    pw_ledger_gap(context->options->ledger, PW_GAP_LIMIT,
                  "the %s input of size %" PRIu64 " was not run to its end, and may have none",
                  pw_recipe_name(recipe), candidate->size);
}
