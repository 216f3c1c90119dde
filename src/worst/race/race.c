#include "worst/race/race.h"

#include "base/tunables.h"
#include "worst/core/effort.h"
#include "worst/growth/trend.h"
#include "worst/race/ranking.h"
#include "worst/race/sizes.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>

/* What is known of a candidate only while the race lasts. */
typedef struct entry {
  pw_candidate *candidate;
  double score_before; /* at the size before this one */
  bool is_retired;
  const pw_candidate *proxy; /* one that has cost the same, and runs in its place; or NULL */
} entry;

typedef struct race {
  pw_worst_context *context;
  entry *entries, *end;
  pw_race_sizes sizes;
  pw_budget budget;
  double making_effort; /* the most for one input */
  uint64_t run_steps;   /* the most for one run */
  bool has_overrun;     /* a run of the present size was cut off for its length */
} race;

static bool run_input(race *self, pw_candidate *candidate, const pw_inputs *inputs,
                      pw_outcome *outcome) {
  pw_executor *executor = self->context->executor;
  uint64_t before = executor->effort;
  pw_executor_limit(executor, self->budget, self->run_steps);
  *outcome = pw_executor_run_concrete(executor, inputs, NULL);
  if (outcome->end != PW_END_RETURNED) return false;
  assert(!candidate->curve.count || PW_LAST(candidate->curve).size < inputs->size);
  PW_PUSH(candidate->curve, (pw_cost_point){inputs->size, outcome->cost, PW_NO_COST, false});
  candidate->steps = executor->effort - before;
  pw_sizes_add_run(&self->sizes, candidate->steps, outcome->cost);
  return true;
}

/* A candidate that only runs out of effort or time keeps the score that it had. */
static void run_entry(race *self, entry *each, uint64_t size) {
  pw_worst_context *context = self->context;
  pw_candidate *candidate = each->candidate;
  pw_budget budget = pw_effort_limit(context, self->budget, self->making_effort);
  uint64_t start = pw_effort_spent(context);
  pw_attempt attempt;
  pw_outcome outcome = {0};
  bool is_made = pw_recipe_make(context, candidate->recipe, size, budget, NULL, &attempt);
  double effort = (double)(pw_effort_spent(context) - start);
  bool has_run = is_made && run_input(self, candidate, &attempt.inputs, &outcome);
  pw_inputs_free(&attempt.inputs);
  bool has_run_out = is_made ? outcome.end == PW_END_TIME : pw_budget_left(&budget) <= 0;
  if (has_run) candidate->making_effort[1] = candidate->making_effort[0];
  if (has_run || has_run_out) candidate->making_effort[0] = effort;
  each->is_retired = candidate->is_slow =
      has_run_out || effort > PW_TUNED(worst_race_slow_share) * self->making_effort;
  self->has_overrun |= outcome.end == PW_END_EFFORT;
  pw_candidate_note(context, candidate, size, &outcome);
  if (size > context->options->size || (has_run_out && candidate->score >= 0)) return;

  candidate->size = size;
  candidate->cost = outcome.cost;
  candidate->was_cut_off = outcome.end == PW_END_EFFORT;
  candidate->score = has_run || candidate->was_cut_off ? 1 : -1;
  candidate->failure = attempt.failure;
  if (is_made && !has_run) pw_worst_explain_outcome(&outcome, &candidate->failure.why);
}

/* A candidate whose proxy has stopped runs for itself again. */
static void follow_proxy(race *self, entry *each, uint64_t size) {
  if (each->proxy->score >= 0 && each->proxy->size == size) {
    each->candidate->size = size;
    each->candidate->cost = each->proxy->cost;
  } else {
    each->proxy = NULL;
    run_entry(self, each, size);
  }
}

/* Two executions need not take quite the same path. */
static bool may_stand_in(const entry *other, const entry *each) {
  const pw_candidate *quicker = other->candidate, *candidate = each->candidate;
  pw_making making = quicker->recipe->method->making;
  if (making == PW_MAKING_FILLS || quicker->score <= 0 || quicker->size != candidate->size ||
      (making == PW_MAKING_EXECUTES &&
       quicker->making_effort[0] * PW_TUNED(worst_quicker_factor) >= candidate->making_effort[0]))
    return false;
  double margin = making == PW_MAKING_EXECUTES ? PW_TUNED(worst_exact_tie) - 1 : 0;
  return fabs(quicker->score - candidate->score) <= margin &&
         fabs(other->score_before - each->score_before) <= margin;
}

/* Executing a program symbolically takes far more effort than solving a prediction, or than a real
 * run. So if the two have cost the same at two sizes running, only the quicker goes on. */
static void choose_proxy(const race *self, entry *each, uint64_t size) {
  const pw_candidate *candidate = each->candidate;
  if (candidate->recipe->method->making != PW_MAKING_EXECUTES || candidate->size != size) return;
  for (const entry *other = self->entries; other < self->end; other++)
    if (!other->proxy && may_stand_in(other, each)) each->proxy = other->candidate;
}

/* One that has left the race is taken to grow as it did. */
static double cost_in_race(const pw_candidate *candidate, uint64_t size) {
  if (candidate->size == size) return (double)candidate->cost;
  double expected = pw_candidate_forecast(candidate, size);
  return PW_MAX(expected, (double)candidate->cost);
}

/* Inputs that take some effort to make are retired once they are clearly behind and not gaining. */
static void score_entry(entry *each, uint64_t size, double leading_cost) {
  pw_candidate *candidate = each->candidate;
  candidate->score = leading_cost > 0 ? cost_in_race(candidate, size) / leading_cost : 1;
  /* A forecast may keep a score, but not raise it above those of the candidates that really ran. */
  if (candidate->size != size) candidate->score = PW_MIN(candidate->score, each->score_before);
  /* Runs that were cut off lead all others, and are told apart by the size before. */
  if (candidate->was_cut_off) candidate->score = 1 + PW_MAX(each->score_before, 0);
  each->is_retired |= size >= PW_TUNED(worst_retire_size) &&
                      candidate->score < PW_TUNED(worst_retire_score) &&
                      candidate->score <= each->score_before &&
                      candidate->making_effort[0] > PW_TUNED(worst_retire_making);
}

static void score_size(race *self, uint64_t size) {
  double leading_cost = 0;
  for (entry *each = self->entries; each < self->end; each++)
    if (each->candidate->score >= 0)
      leading_cost = PW_MAX(leading_cost, cost_in_race(each->candidate, size));
  for (entry *each = self->entries; each < self->end; each++)
    if (each->candidate->score >= 0) score_entry(each, size, leading_cost);
  if (!PW_TUNED(worst_proxy_size) || size < PW_TUNED(worst_proxy_size)) return;
  for (entry *each = self->entries; each < self->end; each++) choose_proxy(self, each, size);
}

/* Sizes past the one asked for only lengthen the curves. */
static void run_size(race *self, uint64_t size) {
  pw_worst_show_progress(self->context, "racing candidates at size %" PRIu64, size);
  pw_sizes_begin(&self->sizes, size);
  self->has_overrun = false;
  for (entry *each = self->entries; each < self->end; each++) {
    each->score_before = each->candidate->score;
    if (!each->is_retired && !each->proxy) run_entry(self, each, size);
  }
  if (size > self->context->options->size) return;
  for (entry *each = self->entries; each < self->end; each++)
    if (each->proxy) follow_proxy(self, each, size);
  score_size(self, size);
}

static void run_sizes(race *self) {
  while (!self->has_overrun && pw_budget_left(&self->budget) > 0) {
    uint64_t size = pw_sizes_choose_next(&self->sizes, self->context);
    if (!size) return;
    run_size(self, size);
    if (!self->has_overrun || self->sizes.count) continue;
    /* No run has ended yet, so the program is slow whatever its input: only time can stop it. */
    self->run_steps = UINT64_MAX;
    for (entry *each = self->entries; each < self->end; each++) each->candidate->score = -1;
    run_size(self, size);
  }
}

static bool is_exponential(const pw_cost_points *curve) {
  return pw_growth_trend(curve).growth.kind == PW_GROWTH_EXPONENTIAL;
}

/* A size in the middle of the curve's last steep rise, or of the one up to `cut_off` unless that is
 * 0. Gives 0 if there is none. */
static uint64_t size_in_leap(const race *self, const pw_cost_points *curve, uint64_t cut_off) {
  const pw_cost_point *foot = pw_growth_foot(curve), *top = &PW_LAST(*curve);
  if (foot == top) return 0;
  if (foot && (double)top->cost < (double)foot->cost * pow((double)top->size / (double)foot->size,
                                                           PW_TUNED(worst_race_steep_degree)))
    foot = NULL;
  uint64_t below = foot ? foot->size : top->size, above = foot ? foot[1].size : cut_off;
  uint64_t size = pw_worst_align_size(self->context, (below + above) / 2, self->sizes.period);
  return size > below && size < above && below <= PW_TUNED(worst_race_leap_size) ? size : 0;
}

/* An exponential cost that sets in after a long prefix leaps from one size to the next. This
 * bisects the leap, and keeps the new sizes if they show that. */
static void fill_leap(race *self, pw_candidate *candidate) {
  const unsigned most_sizes = 6;
  if (candidate->is_slow || !candidate->curve.count || is_exponential(&candidate->curve)) return;
  pw_cost_points curve = {0};
  for (size_t i = 0; i < candidate->curve.count; i++) PW_PUSH(curve, candidate->curve.items[i]);
  uint64_t cut_off = candidate->was_cut_off ? candidate->size : 0;
  for (unsigned i = 0; i < most_sizes && !is_exponential(&curve); i++) {
    uint64_t size = size_in_leap(self, &curve, cut_off);
    if (!size) break;
    pw_budget budget = pw_effort_limit(self->context, self->budget, PW_TUNED(worst_race_steps));
    uint64_t cost = pw_recipe_interpret(self->context, candidate->recipe, size, budget, NULL);
    if (cost == PW_NO_COST && size < PW_LAST(curve).size) break;
    if (cost == PW_NO_COST)
      cut_off = size;
    else
      pw_cost_points_add(&curve, (pw_cost_point){size, cost, PW_NO_COST, false});
  }
  if (is_exponential(&curve)) {
    PW_RELEASE(candidate->curve);
    candidate->curve = curve;
  } else {
    PW_RELEASE(curve);
  }
}

/* A steep curve may have ended with too few sizes to show its growth, so this adds some between. */
static void fill_curve(race *self, pw_candidate *candidate) {
  pw_cost_points *curve = &candidate->curve;
  for (size_t at = curve->count;
       at-- > 0 && curve->count < PW_TUNED(worst_race_fewest_sizes) && !candidate->is_slow;) {
    uint64_t below = at ? curve->items[at - 1].size : 0, above = curve->items[at].size;
    uint64_t size =
        pw_worst_align_size(self->context, below + (above - below) * 2 / 3, self->sizes.period);
    if (size <= below || size >= above) continue;
    uint64_t cost = pw_recipe_interpret(self->context, candidate->recipe, size, self->budget, NULL);
    if (cost != PW_NO_COST)
      pw_cost_points_add(curve, (pw_cost_point){size, cost, PW_NO_COST, false});
  }
}

/* The least common multiple. */
static unsigned common_period(const pw_recipes *recipes) {
  unsigned period = 1;
  for (size_t i = 0; i < recipes->count; i++)
    for (unsigned step = period; period % pw_recipe_period(&recipes->items[i]);) period += step;
  return period;
}

void pw_race_run(pw_worst_context *context, const pw_recipes *recipes, pw_candidates *candidates) {
  assert(recipes->count > 0 && !candidates->count);
  for (size_t i = 0; i < recipes->count; i++) {
    PW_PUSH(
        *candidates,
        (pw_candidate){.recipe = &recipes->items[i], .score = -1, .failure.answer = PW_UNKNOWN});
    pw_error_set(&PW_LAST(*candidates).failure.why, "time ran out before any input had been run");
  }
  race self = {.context = context,
               .entries = pw_memory_new(recipes->count, sizeof(entry)),
               .sizes.period = common_period(recipes),
               .budget = pw_effort_budget(context, PW_TUNED(worst_race_time_share), INFINITY),
               .making_effort =
                   PW_MIN(PW_TUNED(worst_race_making),
                          PW_TUNED(worst_race_making_share) * pw_effort_allowance(context)),
               .run_steps = PW_TUNED(worst_race_run_steps)};
  self.end = self.entries + recipes->count;
  for (size_t i = 0; i < recipes->count; i++) self.entries[i].candidate = &candidates->items[i];
  run_sizes(&self);
  free(self.entries);
  pw_effort_note_lateness(context, &self.budget, "the race");
  pw_ranking_sort(context, candidates);
  for (size_t i = 0; i < PW_MIN(candidates->count, 1 + context->options->top); i++) {
    fill_leap(&self, &candidates->items[i]);
    fill_curve(&self, &candidates->items[i]);
  }
}
