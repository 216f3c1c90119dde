#include "worst/answer/summary.h"

#include "base/tunables.h"
#include "worst/answer/curve.h"
#include "worst/answer/verify.h"
#include "worst/core/effort.h"
#include "worst/growth/trend.h"
#include "worst/methods/baseline.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { HOTTEST_LINES = 1000 };

void pw_summary_add_model(const pw_worst_context *context, const pw_candidate *candidate,
                          pw_worst_answer *answer) {
  pw_text text = {0};
  answer->predicates = pw_recipe_describe(context, candidate->recipe, &text);
  for (const char *line = pw_text_string(&text), *end; (end = strchr(line, '\n')); line = end + 1)
    PW_PUSH(answer->model_text, pw_memory_copy(line, (size_t)(end - line)));
  pw_text_free(&text);
}

static int by_line_cost(const void *left, const void *right) {
  const pw_line_cost *first = left, *second = right;
  if (first->cost != second->cost) return first->cost < second->cost ? 1 : -1;
  return (first->place.line > second->place.line) - (first->place.line < second->place.line);
}

void pw_summary_add_profile(pw_worst_context *context, const pw_candidate *candidate,
                            pw_worst_answer *answer) {
  if (!candidate->curve.count) return;
  pw_profile *lines = &answer->hottest;
  uint64_t size = PW_MIN(PW_LAST(candidate->curve).size, candidate->size);
  pw_budget budget =
      pw_effort_budget(context, PW_TUNED(worst_extra_time_share), PW_TUNED(worst_profile_effort));
  uint64_t cost = pw_recipe_interpret(context, candidate->recipe, size, budget, lines);
  if (cost == PW_NO_COST) lines->count = 0;
  if (!lines->count) return;
  answer->profile_size = size;
  answer->profile_total = cost;
  qsort(lines->items, lines->count, sizeof *lines->items, by_line_cost);
  lines->count = PW_MIN(lines->count, HOTTEST_LINES);
  while (lines->count && !PW_LAST(*lines).cost) lines->count--;
}

/* The candidate whose curve gives the winner's growth. One that has only small sizes takes the
 * longest curve among those that did about as well. */
static pw_candidate *choose_curve(const pw_candidates *candidates, pw_candidate *winner) {
  if (!winner->recipe->method->has_only_samples) return winner;
  pw_candidate *best = NULL;
  for (pw_candidate *other = candidates->items; other < candidates->items + candidates->count;
       other++) {
    if (other == winner || other->score < PW_TUNED(worst_curve_lender_score) ||
        other->curve.count < 3)
      continue;
    const pw_cost_point *last = &PW_LAST(other->curve);
    if (!best || last->size > PW_LAST(best->curve).size ||
        (last->size == PW_LAST(best->curve).size && last->cost > PW_LAST(best->curve).cost))
      best = other;
  }
  return best ? best : winner;
}

/* The prediction goes through the verified run. */
static double predict(const pw_worst_answer *answer, uint64_t size) {
  if (answer->verified_size == size) return (double)answer->verified_cost;
  double cost = pw_growth_extrapolate(answer->growth, &answer->curve, size);
  if (cost < 0 || !answer->verified_size) return cost;
  double fitted = pw_growth_extrapolate(answer->growth, &answer->curve, answer->verified_size);
  return fitted > 0 ? round(cost * (double)answer->verified_cost / fitted) : cost;
}

static void compare_with_random(pw_worst_context *context, const pw_candidates *candidates,
                                pw_worst_answer *answer) {
  pw_candidate *random = candidates->items;
  while (!pw_baseline_is_random(random->recipe)) random++;
  assert(random <= &PW_LAST(*candidates));
  if (answer->verified_size)
    answer->verified_random = pw_verify_cost(context, random, answer->verified_size, INFINITY);
  if (answer->verified_size == context->options->size) answer->random = answer->verified_random;
  for (size_t i = 0; i < answer->curve.count; i++) {
    pw_cost_point *point = &answer->curve.items[i];
    point->random = pw_cost_points_find(&random->curve, point->size);
    if (point->random == PW_NO_COST)
      point->random = pw_cost_points_find(&random->real.costs, point->size);
  }
}

void pw_summary_add_costs(pw_worst_context *context, const pw_candidates *candidates,
                          pw_candidate *candidate, const pw_cost_points *samples,
                          pw_worst_answer *answer) {
  const pw_recipe *recipe = candidate->recipe;
  const pw_method *method = recipe->method;
  uint64_t size = context->options->size;
  answer->method = method->name;
  if (method->role == PW_METHOD_BASELINE) answer->baseline = pw_recipe_name(recipe);
  answer->verified_cost = pw_cost_points_find(&candidate->real.costs, answer->verified_size);
  if (answer->verified_size == size) answer->measured = answer->verified_cost;

  pw_candidate *source = choose_curve(candidates, candidate);
  pw_curve_read(context, source,
                source->recipe->method->has_only_samples ? samples : &source->curve, answer);
  answer->proven = answer->verdict != PW_VERDICT_REFUTED && method->is_proven &&
                   method->is_proven(recipe->state);
  answer->predicted = predict(answer, size);
  compare_with_random(context, candidates, answer);
  if (candidate->was_cut_off && answer->verified_size < candidate->size)
    pw_ledger_gap(context->ledger, PW_GAP_LIMIT,
                  "the %s input of size %" PRIu64 " was not run to its end, and may have none",
                  pw_recipe_name(recipe), candidate->size);
}
