#include "worst/account.h"

#include "worst/growth.h"
#include "worst/saved.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { HOTTEST_LINES = 1000, REAL_POINTS = 5 };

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
  result->learned = json_array();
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
    pw_walk_limit(study->walker, budget, UINT64_MAX);
    pw_outcome outcome = pw_walk_concrete(study->walker, &attempt.inputs, &result->hottest);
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

static uint64_t cost_at(const pw_runner *runner, uint64_t size) {
  for (size_t i = 0; i < runner->curve.count; i++)
    if (runner->curve.items[i].size == size) return runner->curve.items[i].cost;
  return PW_NO_COST;
}

/* Exhaustive search has only small sizes, so its growth is that of a recipe that does as well. */
static const pw_cost_points *curve_for_growth(const pw_study *study, const pw_runners *runners,
                                              const pw_runner *winner) {
  if (winner->recipe->method != PW_METHOD_EXHAUSTIVE) return &winner->curve;
  const pw_runner *best = NULL;
  for (const pw_runner *other = runners->items; other < runners->items + runners->count; other++) {
    if (other == winner || other->standing < 0.9 || other->curve.count < 3) continue;
    const pw_cost_point *last = &PW_LAST(other->curve);
    if (!best || last->size > PW_LAST(best->curve).size ||
        (last->size == PW_LAST(best->curve).size && last->cost > PW_LAST(best->curve).cost))
      best = other;
  }
  return best ? &best->curve : &study->result->samples;
}

/* The ratio of the interpreter's cost to the real one, which would bend the curve where the two
 * meet. */
static double calibration(pw_study *study, const pw_runner *winner, pw_cost_point real) {
  uint64_t interpreted = cost_at(winner, real.size);
  if (interpreted != PW_NO_COST) return real.cost ? (double)interpreted / (double)real.cost : 1;
  double expected = pw_growth_extrapolate(pw_growth_fit(&winner->curve), &winner->curve, real.size);
  if (fabs(expected - (double)real.cost) <= 0.02 * (double)real.cost) return 1;
  const pw_cost_point *last = &PW_LAST(winner->curve);
  uint64_t cost = pw_verify_recipe(study, winner->recipe, last->size);
  return cost && cost != PW_NO_COST ? (double)last->cost / (double)cost : 1;
}

/* Where the real run takes another path, the interpreter's costs say nothing of its growth. */
static void measure_curve(pw_study *study, const pw_runner *winner, pw_cost_point real) {
  pw_worst_result *result = study->result;
  pw_ledger_warn(study->options->ledger,
                 "this input's real cost is far from its interpreted one, as when a program hashes "
                 "addresses; growth is from real runs alone, and a slower input may well exist");
  result->curve.count = 0;
  PW_PUSH(result->curve, real);
  for (size_t i = winner->curve.count; i-- > 0 && result->curve.count <= REAL_POINTS;) {
    pw_cost_point point = {.size = winner->curve.items[i].size, .random = PW_NO_COST};
    if (point.size >= real.size) continue;
    point.cost = pw_verify_recipe(study, winner->recipe, point.size);
    if (point.cost != PW_NO_COST) pw_cost_points_add(&result->curve, point);
  }
  result->growth = pw_growth_fit(&result->curve);
  result->predicted = pw_growth_extrapolate(result->growth, &result->curve, study->options->size);
  result->proven = false;
}

static void fit_growth(pw_study *study, const pw_runners *runners, const pw_runner *winner,
                       const pw_runner *random) {
  pw_worst_result *result = study->result;
  const pw_cost_points *curve = curve_for_growth(study, runners, winner);
  result->predicted =
      pw_growth_extrapolate(pw_growth_fit(&winner->curve), &winner->curve, study->options->size);
  for (size_t i = 0; i < curve->count; i++) {
    pw_cost_point point = curve->items[i];
    point.random = cost_at(random, point.size);
    PW_PUSH(result->curve, point);
  }
  pw_cost_point real = {result->verified_size, result->verified_cost, result->verified_random,
                        false};
  bool extends = real.size && (!curve->count || real.size > PW_LAST(*curve).size);
  if (extends) PW_PUSH(result->curve, real);
  bool is_comparable = real.size && curve == &winner->curve && curve->count &&
                       (extends || cost_at(winner, real.size) != PW_NO_COST);
  double ratio = is_comparable ? calibration(study, winner, real) : 1;
  if (study->target->counts_alike && (ratio > 1.5 || ratio < 1 / 1.5)) {
    measure_curve(study, winner, real);
    return;
  }
  if (extends) PW_LAST(result->curve).cost = (uint64_t)((double)real.cost * ratio);
  result->growth = pw_growth_fit(&result->curve);
  if (extends) PW_LAST(result->curve) = real;
}

/* With one method asked for, the user should still hear that something simpler does better. */
static void warn_if_beaten(const pw_study *study, const pw_runners *runners,
                           const pw_runner *winner) {
  const pw_runner *leader = runners->items;
  pw_method method = study->options->method;
  if (method == PW_METHOD_AUTO || method == PW_METHOD_INPUT ||
      leader->standing < winner->standing * 1.01)
    return;
  pw_ledger_warn(study->options->ledger,
                 "at size %" PRIu64 " a %s input costs more than this one; try --method auto",
                 leader->size, pw_recipe_name(leader->recipe));
}

void pw_account_winner(pw_study *study, const pw_runners *runners, const pw_runner *winner,
                       const pw_measurement *measured) {
  pw_worst_result *result = study->result;
  const pw_recipe *recipe = winner->recipe;
  result->method = recipe->method;
  if (recipe->method == PW_METHOD_BASELINE) result->baseline = pw_recipe_name(recipe);
  if (pw_recipe_solves(recipe)) result->satisfiability = "sat";
  result->proven = recipe->method == PW_METHOD_EXHAUSTIVE &&
                   pw_series_find(recipe->explored, study->options->size)->exhaustive;

  const pw_runner *random = runners->items;
  while (random->recipe->method != PW_METHOD_BASELINE ||
         random->recipe->baseline.kind != PW_BASELINE_RANDOM)
    random++;
  if (measured->ran) {
    result->verified_size = measured->size;
    result->verified_cost = measured->cost;
    result->verified_random =
        random == winner ? measured->cost : pw_verify_recipe(study, random->recipe, measured->size);
    if (measured->size == study->options->size)
      result->measured = measured->cost, result->random = result->verified_random;
  }
  fit_growth(study, runners, winner, random);
  warn_if_beaten(study, runners, winner);
  if (winner->cut_off && result->verified_size < winner->size)
    pw_ledger_warn(study->options->ledger,
                   "the input of size %" PRIu64 " was not run to its end, and may have none",
                   winner->size);
}
