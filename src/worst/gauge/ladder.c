#include "worst/gauge/ladder.h"

#include "base/tunables.h"
#include "worst/growth/trend.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum { TOP = 3 };

static pw_slope slope_below(const pw_ladder *self, size_t back) {
  assert(self->rungs.count >= TOP + back);
  return (pw_slope){&PW_LAST(self->rungs) - back - (TOP - 1), TOP, 0};
}

pw_slope pw_ladder_top(const pw_ladder *ladder) { return slope_below(ladder, 0); }

/* The highest degree among the culprits that are not known, or 0. */
static double blame(pw_ladder *self, size_t back, double least) {
  self->culprits.count = 0;
  if (self->rungs.count < TOP + back) return 0;
  pw_slope slope = slope_below(self, back);
  pw_culprits_find(self->gauge, slope, least, &self->culprits);
  if (self->known) pw_culprits_sift(self->gauge, self->known, slope, &self->culprits);
  double highest = 0;
  for (size_t i = 0; i < self->culprits.count; i++)
    highest = PW_MAX(highest, self->culprits.items[i].degree);
  return highest;
}

/* True if the run returned. A scale that gives the same size again adds no rung. */
static bool step(pw_ladder *self, uint64_t scale, uint64_t work) {
  pw_inputs inputs = {0};
  self->end = PW_END_INFEASIBLE;
  bool is_made = pw_gauge_may_go_on(self->gauge) && self->make(self->data, scale, &inputs) &&
                 pw_inputs_elements(&inputs) <= PW_TUNED(worst_bend_elements) &&
                 (!self->rungs.count || inputs.size > PW_LAST(self->rungs).size);
  if (is_made) pw_gauge_add(self->gauge, &inputs);
  pw_inputs_free(&inputs);
  if (!is_made) return false;
  pw_gauge_run(self->gauge, 2 * work, false);
  self->end = self->gauge->readings.items->end;
  if (self->end != PW_END_RETURNED) return false;
  PW_PUSH(self->rungs, pw_reading_copy(self->gauge->readings.items));
  PW_PUSH(self->scales, scale);
  return true;
}

/* The degree of the work in the scale, by the last two rungs. */
static double work_degree(const pw_ladder *self) {
  if (self->rungs.count < 2) return 1;
  const pw_reading *last = &PW_LAST(self->rungs);
  const uint64_t *scale = &PW_LAST(self->scales);
  double degree = log(((double)last->work + 1) / ((double)last[-1].work + 1)) /
                  log((double)scale[0] / (double)scale[-1]);
  return PW_MAX(degree, 1);
}

static double forecast_work(const pw_ladder *self, uint64_t scale) {
  const uint64_t *last = &PW_LAST(self->scales);
  double degree = work_degree(self), work = (double)PW_LAST(self->rungs).work;
  if (degree <= PW_POLYNOMIAL_DEGREE) return work * pow((double)scale / (double)*last, degree);
  double rise = pow((double)last[0] / (double)last[-1], degree);
  return work * pow(rise, (double)(scale - last[0]) / (double)(last[0] - last[-1]));
}

/* The scale doubles, so that a table which doubles is equally full on each rung. Only a steep
 * curve takes smaller steps. 0 if the next rung is out of reach. */
static uint64_t next_scale(const pw_ladder *self, uint64_t ceiling) {
  uint64_t last = PW_LAST(self->scales);
  bool is_steep = ceiling || self->rungs.count < TOP || work_degree(self) > PW_POLYNOMIAL_DEGREE;
  for (uint64_t more = last; more > last / 8; more /= 2) {
    if ((!ceiling || last + more < ceiling) &&
        forecast_work(self, last + more) <= (double)self->most_work)
      return last + more;
    if (!is_steep) break;
  }
  return 0;
}

/* A quadratic term under a linear one shows as a degree that is low, but rising. */
static bool is_worth_climbing(pw_ladder *self) {
  if (self->rungs.count < TOP) return true;
  const pw_reading *top = &PW_LAST(self->rungs);
  if (blame(self, 0, PW_TUNED(worst_steep_degree))) {
    self->steep_size = top->size;
    return true;
  }
  double faint = PW_TUNED(worst_faint_degree);
  return top->size < self->least_size ||
         ((double)top->work < PW_TUNED(worst_faint_share) * (double)self->most_work &&
          blame(self, 1, faint) < blame(self, 0, faint));
}

static uint64_t number_of(const pw_token *token) {
  uint64_t number = 0;
  if (token->is_number) memcpy(&number, token->bytes, PW_MIN(token->size, sizeof number));
  return number;
}

/* The least constant past the top rung that a branch has compared with throughout that run, and
 * always with one outcome; or 0. */
static uint64_t next_constant(const pw_ladder *self, uint64_t passed) {
  const pw_reading *top = &PW_LAST(self->rungs);
  const pw_instrumentation *counted = self->gauge->counted;
  uint64_t least = 0;
  for (const pw_hit *hit = top->hits; hit < top->hits + top->hit_count; hit++) {
    const pw_counted_edge *edge = pw_gauge_edge(self->gauge, hit->counter);
    if (!edge->token || hit->count <= pw_reading_count(top - 1, hit->counter)) continue;
    bool is_first = counted->counters.items[hit->counter] == edge->branch;
    uint64_t constant = number_of(&counted->tokens.items[edge->token - 1]);
    if (constant > passed && (!least || constant < least) &&
        !pw_reading_count(top, is_first ? hit->counter + 1 : hit->counter - 1))
      least = constant;
  }
  return least;
}

static bool step_further(pw_ladder *self, uint64_t scale) {
  return forecast_work(self, scale) <= (double)self->most_further_work &&
         step(self, scale, self->most_further_work);
}

static bool has_new_edge(const pw_reading *rung) {
  for (size_t i = 0; i < rung->hit_count; i++)
    if (!pw_reading_count(rung - 1, rung->hits[i].counter)) return true;
  return false;
}

/* If growth slowed on the last rung, or that took a new edge, it may have met a limit. Two more
 * close above it show whether growth has ended. */
static void look_past_bend(pw_ladder *self) {
  double steep = PW_TUNED(worst_steep_degree), before = blame(self, 1, steep);
  double degree = blame(self, 0, steep);
  bool has_slowed = degree < PW_MIN(before, PW_POLYNOMIAL_DEGREE) - PW_TUNED(worst_bend_degree);
  if (!degree || degree > PW_POLYNOMIAL_DEGREE ||
      !(has_slowed || has_new_edge(&PW_LAST(self->rungs))))
    return;
  self->steep_size = PW_LAST(self->rungs).size;
  for (int i = 0; i < TOP - 1; i++)
    if (!step_further(self, PW_LAST(self->scales) + PW_LAST(self->scales) / 8 + 1)) return;
}

/* A depth or a count rises by about one in each repetition, and a quadratic's count is about half
 * the square of those, whatever the scale is measured in. */
static void pass_constants(pw_ladder *self) {
  while (blame(self, 0, PW_TUNED(worst_steep_degree))) {
    const pw_culprit *culprit = self->culprits.items;
    double repetitions = pow(2.0 * culprit->count, 1 / culprit->degree);
    uint64_t constant = next_constant(self, (uint64_t)repetitions);
    double factor = PW_TUNED(worst_past_constant) * (double)constant / repetitions;
    if (!constant || factor > 0x1p20) return;
    if (!step_further(self, (uint64_t)(PW_MAX(factor, 1.5) * (double)PW_LAST(self->scales))))
      return;
    look_past_bend(self);
  }
}

/* A count may rise steeply for one rung as it sets in, and one that is small beside the input costs
 * nothing yet. */
static void keep_sustained(pw_ladder *self) {
  size_t kept = 0;
  for (size_t i = 0; i < self->culprits.count; i++) {
    pw_culprit each = self->culprits.items[i];
    if (self->rungs.count > TOP)
      each.degree = PW_MIN(each.degree, pw_slope_degree(slope_below(self, 1), each.counter));
    if (each.degree > PW_TUNED(worst_steep_degree) &&
        each.count >= PW_TUNED(worst_least_turns) * (double)PW_LAST(self->rungs).size)
      self->culprits.items[kept++] = each;
  }
  self->culprits.count = kept;
}

void pw_ladder_climb(pw_ladder *ladder, uint64_t first_scale) {
  uint64_t ceiling = 0;
  for (uint64_t scale = first_scale; scale; scale = next_scale(ladder, ceiling)) {
    while (!step(ladder, scale, ladder->most_work) && !ladder->rungs.count &&
           ladder->end == PW_END_EFFORT && scale > 1)
      ceiling = scale, scale = PW_MAX(scale / 4, 1);
    if (ladder->end == PW_END_EFFORT && ladder->rungs.count)
      ceiling = scale;
    else if (ladder->end != PW_END_RETURNED || !is_worth_climbing(ladder))
      break;
  }
  if (ladder->most_further_work && ladder->end == PW_END_RETURNED) {
    look_past_bend(ladder);
    pass_constants(ladder);
  }
  blame(ladder, 0, PW_TUNED(worst_steep_degree));
  keep_sustained(ladder);
}

pw_growth pw_ladder_growth(const pw_ladder *ladder, const pw_culprit *culprit,
                           pw_cost_points *curve) {
  pw_cost_points points = {0};
  size_t first = culprit->degree > PW_POLYNOMIAL_DEGREE ? 0 : ladder->rungs.count - TOP;
  for (const pw_reading *rung = ladder->rungs.items + first; rung <= &PW_LAST(ladder->rungs);
       rung++) {
    uint32_t count = pw_reading_count(rung, culprit->counter);
    if (count) PW_PUSH(points, (pw_cost_point){rung->size, count, PW_NO_COST, false});
  }
  pw_growth growth = pw_growth_fit(&points);
  if (curve)
    *curve = points;
  else
    PW_RELEASE(points);
  return growth;
}

void pw_ladder_free(pw_ladder *ladder) {
  for (size_t i = 0; i < ladder->rungs.count; i++) free(ladder->rungs.items[i].hits);
  PW_RELEASE(ladder->rungs);
  PW_RELEASE(ladder->scales);
  PW_RELEASE(ladder->culprits);
}
