#include "worst/race/race.h"

#include "worst/growth/trend.h"

#include <inttypes.h>
#include <math.h>

enum {
  FIRST_SIZE = 4,
  RUNG_EFFORT = 12000000, /* what the costliest run of a rung is meant to take */
  RUN_EFFORT = 150000000, /* where a run is cut off */
  MOST_ELEMENTS = 32768,
  FEWEST_RUNGS = 5,
  GROWTH_SIZE = 512, /* the race goes past a smaller size asked for, to see the growth */
  AGREEING_SIZE = 64,
  RETIRING_SIZE = 128
};

/* Costs this close are equal: a few instructions at the ends of a loop do not pick a winner. */
static const double TIE = 2e-4;
static const double RETIRING_STANDING = 0.9, NOTICEABLE_SECONDS = 0.02, PATIENCE_SECONDS = 2,
                    LONG_SECONDS = 8;

typedef struct race {
  pw_worst_context *context;
  pw_candidates *candidates;
  pw_budget budget;
  double patience; /* seconds for making one input */
  unsigned period;
  uint64_t run_effort;
  size_t rungs;
  uint64_t sizes[2], efforts[2], costs[2]; /* of the last rung, and the one before */
  bool overran;
} race;

static bool run_input(race *self, pw_candidate *candidate, const pw_inputs *inputs,
                      pw_outcome *outcome) {
  pw_executor *executor = self->context->executor;
  uint64_t before = executor->effort;
  pw_executor_limit(executor, self->budget, self->run_effort);
  *outcome = pw_executor_run_concrete(executor, inputs, NULL);
  if (outcome->end != PW_END_RETURNED) return false;
  PW_PUSH(candidate->curve, (pw_cost_point){inputs->size, outcome->cost, PW_NO_COST, false});
  candidate->effort = executor->effort - before;
  self->efforts[0] = PW_MAX(self->efforts[0], candidate->effort);
  self->costs[0] = PW_MAX(self->costs[0], outcome->cost);
  return true;
}

/* Larger sizes than the one asked for are no part of the question, and nor are the inputs that the
 * user's own is compared with. */
void pw_candidate_note(const pw_worst_context *context, const pw_candidate *candidate,
                       uint64_t size, const pw_outcome *outcome) {
  bool is_aside = context->options->input && candidate->recipe->method != PW_METHOD_INPUT;
  if (size <= context->options->size && !is_aside) pw_worst_note_outcome(context, outcome);
}

/* A candidate that only runs out of time keeps the score that it had. */
static void run_runner(race *self, pw_candidate *candidate, uint64_t size) {
  pw_worst_context *context = self->context;
  pw_budget budget = pw_budget_part(&self->budget, self->patience);
  double start = pw_budget_now();
  pw_attempt attempt;
  pw_outcome outcome = {0};
  bool made = pw_recipe_make(context, candidate->recipe, size, budget, NULL, &attempt);
  double seconds = pw_budget_now() - start;
  bool ran = made && run_input(self, candidate, &attempt.inputs, &outcome);
  pw_inputs_free(&attempt.inputs);
  if (ran)
    candidate->make_seconds[1] = candidate->make_seconds[0], candidate->make_seconds[0] = seconds;
  bool late = made ? outcome.end == PW_END_TIME : pw_budget_left(&budget) <= 0;
  candidate->retired = candidate->is_slow =
      late || (pw_recipe_solves(candidate->recipe) && seconds > self->patience / 4);
  if (late) candidate->make_seconds[0] = seconds;
  self->overran |= outcome.end == PW_END_EFFORT;
  pw_candidate_note(context, candidate, size, &outcome);
  if (size > context->options->size || (late && candidate->score >= 0)) return;

  candidate->size = size;
  candidate->cost = outcome.cost;
  candidate->score = ran || outcome.end == PW_END_EFFORT ? 1 : -1;
  candidate->cut_off = outcome.end == PW_END_EFFORT;
  candidate->answer = attempt.answer;
  candidate->why = attempt.why;
  if (made && !ran) pw_worst_explain_outcome(&outcome, &candidate->why);
}

/* When methods agree at two sizes running, the slower to follow sits out while the other lasts. */
static void pair_twins(race *self, uint64_t size, const double *before) {
  pw_candidate *candidates = self->candidates->items;
  for (size_t i = 0; i < self->candidates->count; i++)
    for (size_t k = 0;
         k < self->candidates->count && candidates[i].recipe->method == PW_METHOD_POLICY; k++) {
      const pw_candidate *other = &candidates[k];
      bool agree = other->size == size && candidates[i].size == size &&
                   other->cost == candidates[i].cost && before[i] == before[k];
      bool is_quicker = other->recipe->method == PW_METHOD_GENERATOR || other->recipe->collides;
      if (agree && other->score > 0 && is_quicker && !candidates[i].recipe->collides)
        candidates[i].twin = other;
    }
}

/* One that has left the race is taken to grow as it did. */
static double cost_in_race(const pw_candidate *candidate, uint64_t size) {
  if (candidate->size == size) return (double)candidate->cost;
  double expected = pw_candidate_forecast(candidate, size);
  return PW_MAX(expected, (double)candidate->cost);
}

/* Inputs that take a while to make leave once they are clearly behind and not catching up. */
static void rank_rung(race *self, uint64_t size, const double *before) {
  pw_candidate *candidates = self->candidates->items;
  double leading = 0;
  for (size_t i = 0; i < self->candidates->count; i++)
    if (candidates[i].score >= 0) leading = PW_MAX(leading, cost_in_race(&candidates[i], size));
  for (size_t i = 0; i < self->candidates->count; i++) {
    pw_candidate *candidate = &candidates[i];
    if (candidate->score < 0) continue;
    candidate->score = leading > 0 ? cost_in_race(candidate, size) / leading : 1;
    /* A forecast may keep a place, but not win one from those that really ran. */
    if (candidate->size != size) candidate->score = PW_MIN(candidate->score, before[i]);
    /* Runs that were all cut off are told apart by the size before. */
    if (candidate->cut_off) candidate->score = 1 + PW_MAX(before[i], 0);
    bool beaten = candidate->score < RETIRING_STANDING && candidate->score <= before[i];
    candidate->retired |=
        beaten && size >= RETIRING_SIZE && candidate->make_seconds[0] > NOTICEABLE_SECONDS;
  }
  if (size >= AGREEING_SIZE) pair_twins(self, size, before);
}

static void run_rung(race *self, uint64_t size) {
  pw_worst_show_progress(self->context, "racing candidates at size %" PRIu64, size);
  self->sizes[1] = self->sizes[0], self->efforts[1] = self->efforts[0],
  self->costs[1] = self->costs[0];
  self->sizes[0] = size, self->efforts[0] = self->costs[0] = 0;
  self->overran = false;
  double *before = pw_memory_new(self->candidates->count, sizeof *before);
  for (size_t i = 0; i < self->candidates->count; i++) {
    pw_candidate *candidate = &self->candidates->items[i];
    before[i] = candidate->score;
    if (!candidate->retired && !candidate->twin) run_runner(self, candidate, size);
  }
  for (pw_candidate *candidate = self->candidates->items;
       candidate < self->candidates->items + self->candidates->count; candidate++) {
    if (!candidate->twin || size > self->context->options->size) continue;
    if (candidate->twin->score >= 0 && candidate->twin->size == size) {
      candidate->size = size, candidate->cost = candidate->twin->cost;
    } else {
      candidate->twin = NULL;
      run_runner(self, candidate, size);
    }
  }
  if (size <= self->context->options->size) rank_rung(self, size, before);
  free(before);
  self->rungs += self->efforts[0] > 0;
}

static bool is_affordable(const race *self, uint64_t size) {
  pw_inputs inputs;
  if (self->rungs >= 3 && pw_worst_describe_inputs(self->context, size, &inputs) &&
      pw_inputs_elements(&inputs) > MOST_ELEMENTS)
    return false;
  if (!self->efforts[1]) return true;
  /* Effort comes in lumps, so cost shows a steep rise sooner. A long start-up has to be afforded.
   */
  double last = (double)self->efforts[0] + 50000;
  double rise = PW_MAX(last / ((double)self->efforts[1] + 50000),
                       (double)self->costs[0] / ((double)self->costs[1] + 100));
  double degree = log(rise) / log((double)self->sizes[0] / (double)self->sizes[1]);
  double growth = pow((double)size / (double)self->sizes[0], PW_MAX(degree, 0));
  /* So steep a rise may be exponential. */
  if (degree > 4)
    growth = pow(rise, (double)(size - self->sizes[0]) / (double)(self->sizes[0] - self->sizes[1]));
  return last * growth <= RUNG_EFFORT || (growth < 1.5 && self->rungs < FEWEST_RUNGS);
}

/* The next halving of the size asked for, or a smaller step while the curve is short. 0 at the end.
 */
static uint64_t next_size(const race *self) {
  uint64_t size = self->sizes[0], wanted = self->context->options->size, goal = 2 * size;
  if (size >= PW_MAX(wanted, GROWTH_SIZE) || self->overran || pw_budget_left(&self->budget) <= 0)
    return 0;
  if (size < wanted)
    for (goal = wanted; goal / 2 >= PW_MAX(size + size / 2 + 1, FIRST_SIZE);) goal /= 2;
  for (uint64_t step = PW_MAX(goal - size, 1); step; step /= 2) {
    uint64_t next = pw_worst_align_size(self->context, size + PW_MAX(step, size ? self->period : 1),
                                        self->period);
    if (is_affordable(self, next)) return next;
    if (self->rungs >= FEWEST_RUNGS) break;
  }
  return 0;
}

double pw_candidate_forecast(const pw_candidate *candidate, uint64_t size) {
  pw_trend trend = pw_growth_trend(&candidate->curve);
  pw_growth growth = trend.growth.kind == PW_GROWTH_UNKNOWN ? trend.at_most : trend.growth;
  return pw_growth_extrapolate(growth, &candidate->curve, size);
}

double pw_candidate_effort(const pw_candidate *candidate, uint64_t size) {
  if (!candidate->curve.count) return -1;
  double cost = pw_candidate_forecast(candidate, size);
  const pw_cost_point *last = &PW_LAST(candidate->curve);
  if (size <= last->size) return (double)candidate->effort;
  double ratio = (cost + 1) / ((double)last->cost + 1);
  return cost < 0 ? -1 : (double)candidate->effort * PW_MAX(ratio, 1);
}

/* A policy runs the program, so it takes as long as that. A prediction is taken to be as long as
 * the input, unless its times are large enough to show otherwise. */
double pw_candidate_seconds(const pw_worst_context *context, const pw_candidate *candidate) {
  uint64_t size = context->options->size;
  if (!candidate->curve.count || size <= PW_LAST(candidate->curve).size) return 0;
  const pw_cost_point *last = &PW_LAST(candidate->curve);
  const double *seconds = candidate->make_seconds;
  double degree = candidate->is_slow ? 2 : 1;
  if (candidate->curve.count > 1 && seconds[1] > 0.005)
    degree = log(seconds[0] / seconds[1]) / log((double)last->size / (double)last[-1].size);
  double growth = pow((double)size / (double)last->size, degree);
  if (candidate->recipe->method == PW_METHOD_POLICY && !candidate->recipe->collides)
    growth = PW_MAX(growth, pw_candidate_effort(candidate, size) / (double)candidate->effort);
  return seconds[0] * growth;
}

/* A long wait only to equal a baseline is not worth the explanation. */
static int precedence(const pw_worst_context *context, const pw_candidate *candidate) {
  pw_method method = candidate->recipe->method;
  double patience = method == PW_METHOD_POLICY
                        ? PATIENCE_SECONDS
                        : PW_MAX(PATIENCE_SECONDS, pw_budget_left(&context->options->budget) / 4);
  bool slow =
      pw_recipe_solves(candidate->recipe) && pw_candidate_seconds(context, candidate) > patience;
  return (int)method + (slow ? PW_METHOD_INPUT : 0);
}

/* Nor is a very long wait worth a few percent. */
static double worth(const pw_worst_context *context, const pw_candidate *candidate) {
  bool is_long = pw_recipe_solves(candidate->recipe) &&
                 pw_candidate_seconds(context, candidate) > LONG_SECONDS;
  return is_long ? candidate->score * RETIRING_STANDING : candidate->score;
}

static bool is_ahead(const pw_worst_context *context, const pw_candidate *candidate,
                     const pw_candidate *other) {
  double margin = worth(context, candidate) - worth(context, other);
  if (fabs(margin) > TIE) return margin > 0;
  int lead = precedence(context, other) - precedence(context, candidate);
  return lead ? lead > 0 : candidate->score > other->score;
}

uint64_t pw_candidate_interpret(pw_worst_context *context, pw_candidate *candidate, uint64_t size,
                                pw_budget budget) {
  pw_attempt attempt;
  pw_outcome outcome = {0};
  if (pw_recipe_make(context, candidate->recipe, size, budget, NULL, &attempt)) {
    pw_executor_limit(context->executor, budget, UINT64_MAX);
    outcome = pw_executor_run_concrete(context->executor, &attempt.inputs, NULL);
  }
  pw_inputs_free(&attempt.inputs);
  return outcome.end == PW_END_RETURNED ? outcome.cost : PW_NO_COST;
}

/* Growth takes three sizes, which a steep curve may have stepped over. */
static void fill_curve(race *self, pw_candidate *candidate) {
  pw_cost_points *curve = &candidate->curve;
  for (size_t at = curve->count; at-- > 0 && curve->count < FEWEST_RUNGS && !candidate->is_slow;) {
    uint64_t below = at ? curve->items[at - 1].size : 0, above = curve->items[at].size;
    uint64_t size =
        pw_worst_align_size(self->context, below + (above - below) * 2 / 3, self->period);
    if (size <= below || size >= above) continue;
    uint64_t cost = pw_candidate_interpret(self->context, candidate, size, self->budget);
    if (cost != PW_NO_COST)
      pw_cost_points_add(curve, (pw_cost_point){size, cost, PW_NO_COST, false});
  }
}

static unsigned common_period(const pw_recipes *recipes) {
  unsigned period = 1;
  for (size_t i = 0; i < recipes->count; i++)
    for (unsigned step = period; period % pw_recipe_period(&recipes->items[i]);) period += step;
  return period;
}

void pw_race_run(pw_worst_context *context, const pw_recipes *recipes, pw_candidates *candidates) {
  for (size_t i = 0; i < recipes->count; i++) {
    PW_PUSH(*candidates,
            (pw_candidate){.recipe = &recipes->items[i], .score = -1, .answer = PW_UNKNOWN});
    pw_error_set(&PW_LAST(*candidates).why, "time ran out before any input had been run");
  }
  race self = {.context = context,
               .candidates = candidates,
               .budget = pw_worst_budget(context, 0.7, INFINITY),
               .period = common_period(recipes),
               .run_effort = RUN_EFFORT};
  self.patience = PW_MIN(PATIENCE_SECONDS / 2, pw_budget_left(&self.budget) / 8);
  for (uint64_t size = next_size(&self); size; size = next_size(&self)) {
    run_rung(&self, size);
    /* Nothing has ended yet, so the program is slow whatever its input: only time can stop it. */
    if (!self.overran || self.rungs) continue;
    self.run_effort = UINT64_MAX;
    for (size_t i = 0; i < candidates->count; i++) candidates->items[i].score = -1;
    run_rung(&self, size);
  }
  if (pw_budget_left(&self.budget) <= 0)
    pw_ledger_gap(context->options->ledger, PW_GAP_TIME, "the race was cut short; raise --timeout");
  for (size_t i = 1; i < candidates->count; i++)
    for (size_t k = i; k > 0 && is_ahead(context, &candidates->items[k], &candidates->items[k - 1]);
         k--) {
      pw_candidate moved = candidates->items[k];
      candidates->items[k] = candidates->items[k - 1];
      candidates->items[k - 1] = moved;
    }
  for (size_t i = 0; i < PW_MIN(candidates->count, 1 + context->options->top); i++)
    fill_curve(&self, &candidates->items[i]);
}

void pw_candidates_free(pw_candidates *candidates) {
  for (size_t i = 0; i < candidates->count; i++) {
    PW_RELEASE(candidates->items[i].curve);
    PW_RELEASE(candidates->items[i].real);
  }
  PW_RELEASE(*candidates);
}
