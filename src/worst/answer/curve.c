#include "worst/answer/curve.h"

#include "base/tunables.h"
#include "worst/answer/verify.h"
#include "worst/core/effort.h"
#include "worst/growth/trend.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { TREND_POINTS = 5 }; /* what pw_growth_trend looks at */

typedef struct reader {
  pw_worst_context *context;
  pw_candidate *candidate;
  const pw_cost_points *estimates;
  pw_cost_points *curve;
  bool is_real; /* further points come from real runs, and not from the interpreter */
  double scale; /* a real cost times this is comparable with the curve's */
} reader;

static uint64_t align(const reader *self, uint64_t size) {
  return pw_worst_align_size(self->context, size, pw_recipe_period(self->candidate->recipe));
}

static uint64_t real_cost(const reader *self, uint64_t size) {
  return pw_verify_cost(self->context, self->candidate, size, INFINITY);
}

/* A size that only sharpens the reading gets about as long as a real run. */
static double spare_effort(const reader *self) {
  return PW_TUNED(worst_spare_factor) * self->context->options->verify_seconds *
         PW_EFFORT_PER_SECOND;
}

static uint64_t interpreted_cost(const reader *self, uint64_t size, double effort) {
  pw_budget budget = pw_effort_budget(self->context, PW_TUNED(worst_extra_time_share), effort);
  return pw_recipe_interpret(self->context, self->candidate->recipe, size, budget, NULL);
}

static bool measure(const reader *self, uint64_t size, double effort, pw_cost_point *point) {
  uint64_t cost = self->is_real ? pw_verify_cost(self->context, self->candidate, size, effort)
                                : interpreted_cost(self, size, effort);
  if (cost == PW_NO_COST) return false;
  *point = (pw_cost_point){size, (uint64_t)((double)cost * self->scale), PW_NO_COST, false};
  return true;
}

/* Adds the costs at a size and its halvings, down to what the curve has. A table that doubles is
 * equally full at each halving, so it adds no noise. */
static void add_halvings(const reader *self, uint64_t size, int count) {
  uint64_t least = self->curve->count ? PW_LAST(*self->curve).size * 4 / 3 : 0;
  pw_cost_point point;
  for (int i = 0; i < count && (!i || size > least); i++, size = align(self, size / 2))
    if (measure(self, size, INFINITY, &point)) pw_cost_points_add(self->curve, point);
}

/* Adds the cost at twice the last size. It is left out if it falls, or if it stops rising only past
 * the size `reached`: the program then refuses or truncates so large an input, which says nothing
 * of the smaller ones. */
static bool add_double(const reader *self, uint64_t reached) {
  const pw_cost_point *last = &PW_LAST(*self->curve);
  uint64_t size = align(self, 2 * last->size);
  pw_inputs inputs;
  pw_cost_point point;
  if (!pw_worst_describe_inputs(self->context, size, &inputs) ||
      pw_inputs_elements(&inputs) > PW_TUNED(worst_bend_elements) ||
      (self->is_real && !pw_verify_is_cheap(self->context, self->candidate, size)) ||
      !measure(self, size, spare_effort(self), &point))
    return false;
  bool was_rising = last->cost > last[-1].cost;
  if (was_rising && point.cost <= last->cost && (point.cost < last->cost || last->size > reached))
    return false;
  PW_PUSH(*self->curve, point);
  return true;
}

/* Reads the growth from sizes just below the last. Where larger ones cannot be run, these may still
 * all lie past the bend. */
static void read_just_below(const reader *self, uint64_t size, pw_trend *trend) {
  pw_cost_points close = {0};
  pw_cost_point point;
  for (uint64_t i = 0;
       i < TREND_POINTS &&
       measure(self, align(self, size - i * (size / PW_TUNED(worst_bend_close_divisor))),
               spare_effort(self), &point);
       i++)
    pw_cost_points_add(&close, point);
  pw_trend seen = pw_growth_trend(&close);
  /* Between sizes so close, a cost that looks flat may only have a large fixed part. */
  bool is_clear = close.count == TREND_POINTS && seen.is_settled &&
                  (seen.growth.degree > 0 || close.items[0].cost == PW_LAST(close).cost);
  if (is_clear) {
    *trend = seen;
    self->curve->count = 0;
    for (size_t i = 0; i < close.count; i++) PW_PUSH(*self->curve, close.items[i]);
  }
  PW_RELEASE(close);
}

/* A limit on nesting is no quadratic, even if it lies beyond the size asked for. */
static pw_trend pass_bend(const reader *self) {
  uint64_t past = self->context->bend_size << (TREND_POINTS - 2);
  while (PW_LAST(*self->curve).size < past && add_double(self, UINT64_MAX)) continue;
  return pw_growth_trend(self->curve);
}

/* Measures more sizes until the last ones agree on a growth, as far as that is cheap. */
static pw_trend settle(const reader *self) {
  pw_trend trend = pw_growth_trend(self->curve);
  if (pw_growth_exceeds(trend.at_most, self->context->options->max_growth)) trend = pass_bend(self);
  if (trend.is_settled) return trend;
  uint64_t size = PW_LAST(*self->curve).size;
  for (unsigned i = 0;
       i < PW_TUNED(worst_bend_doublings) && !trend.is_settled && add_double(self, size); i++)
    trend = pw_growth_trend(self->curve);
  if (trend.growth.kind == PW_GROWTH_UNKNOWN && PW_TUNED(worst_bend_close_divisor))
    read_just_below(self, size, &trend);
  return trend;
}

static void start_from_estimates(const reader *self) {
  for (size_t i = 0; i < self->estimates->count; i++)
    PW_PUSH(*self->curve, self->estimates->items[i]);
}

static pw_trend read_real_runs(reader *self) {
  uint64_t size = PW_MAX(PW_LAST(self->candidate->real.costs).size, PW_LAST(*self->estimates).size);
  self->is_real = true, self->scale = 1;
  add_halvings(self, size, TREND_POINTS);
  return settle(self);
}

static double estimate_at(const reader *self, uint64_t size) {
  return pw_growth_extrapolate(pw_growth_fit(self->estimates), self->estimates, size);
}

static bool is_on_course(const reader *self, pw_cost_point real) {
  double cost = (double)real.cost * self->scale;
  return fabs(estimate_at(self, real.size) - cost) <= PW_TUNED(worst_on_course_share) * cost;
}

/* A real run at a size that the interpreter ran too; failing that, the one given. */
static pw_cost_point run_beside_estimate(const reader *self, pw_cost_point real) {
  uint64_t size = PW_LAST(*self->estimates).size, cost = real_cost(self, size);
  return cost == PW_NO_COST ? real : (pw_cost_point){.size = size, .cost = cost};
}

/* For a runtime that counts as the interpreter does. */
static bool read_exact(reader *self, pw_trend *trend) {
  pw_cost_point real = PW_LAST(self->candidate->real.costs);
  pw_cost_point beside = is_on_course(self, real) ? real : run_beside_estimate(self, real);
  uint64_t estimate = pw_cost_points_find(self->estimates, beside.size);
  if (estimate != PW_NO_COST) self->scale = ((double)estimate + 1) / ((double)beside.cost + 1);
  if (self->scale > PW_TUNED(worst_other_path_factor) ||
      self->scale < 1 / PW_TUNED(worst_other_path_factor)) {
    pw_ledger_gap(self->context->ledger, PW_GAP_REPLAY,
                  "the %s input's real cost is far from its interpreted one, as when a program "
                  "hashes addresses; growth is from real runs alone, and a slower input may well "
                  "exist",
                  pw_recipe_name(self->candidate->recipe));
    *trend = read_real_runs(self);
    return false;
  }
  self->is_real = true;
  start_from_estimates(self);
  if (real.size > PW_LAST(*self->curve).size)
    add_halvings(self, real.size, is_on_course(self, real) ? 1 : TREND_POINTS);
  *trend = settle(self);
  return true;
}

/* Whether two real costs are in about the same ratio as the estimates at their sizes. */
static bool is_in_proportion(const reader *self, pw_cost_point from, pw_cost_point to) {
  double expected =
      (double)from.cost * (estimate_at(self, to.size) + 1) / (estimate_at(self, from.size) + 1);
  double error = fabs(log(((double)to.cost + PW_TUNED(worst_rough_cost)) /
                          (fabs(expected) + PW_TUNED(worst_rough_cost))));
  return error <= log(PW_TUNED(worst_rough_factor)) ||
         error <= PW_TUNED(worst_rough_drift) * fabs(log((double)to.size / (double)from.size));
}

/* Compares at the two smaller sizes that a fit would use. */
static bool has_same_shape(const reader *self, pw_cost_point top) {
  uint64_t wanted = top.size / PW_TUNED(worst_fit_spacing);
  for (size_t i = self->estimates->count, compared = 0; i-- > 0 && compared < 2;) {
    pw_cost_point point = {.size = self->estimates->items[i].size};
    if (point.size > wanted) continue;
    point.cost = real_cost(self, point.size);
    if (point.cost != PW_NO_COST && !is_in_proportion(self, top, point)) return false;
    wanted = point.size / PW_TUNED(worst_fit_spacing), compared++;
  }
  return true;
}

/* For a real cost that is far from its forecast: whether the interpreter's at that size agrees with
 * it. */
static bool is_borne_out(const reader *self, pw_cost_point top, pw_cost_point real,
                         pw_cost_point point) {
  double expected = (double)top.cost * ((double)point.cost + 1) / (estimate_at(self, top.size) + 1);
  return (double)real.cost < PW_TUNED(worst_collection_factor) * expected &&
         expected < PW_TUNED(worst_collection_factor) * (double)real.cost;
}

static pw_growth without_logarithm(pw_growth growth) {
  if (growth.kind == PW_GROWTH_LOGARITHMIC && growth.degree > 0) growth.kind = PW_GROWTH_POWER;
  return growth;
}

/* If the runtime counts less than the interpreter, that is a gap only where the estimate would
 * break the limit. */
static void note_mismatch(const reader *self, pw_growth real, pw_growth estimated, bool is_unseen) {
  const pw_worst_options *options = self->context->options;
  const char *name = pw_recipe_name(self->candidate->recipe);
  pw_error text;
  pw_error_set(&text,
               "the %s input's real cost grows more slowly than the interpreter's estimate, which "
               "grows as %s; the runtime leaves some work of built-ins and of other processes "
               "uncounted",
               name, pw_growth_spell(estimated).text);
  if (is_unseen || !pw_growth_exceeds(estimated, real))
    pw_ledger_gap(self->context->ledger, PW_GAP_REPLAY,
                  "the %s input's real cost is work that the interpreter does not count, as in a "
                  "regular expression; growth is from real runs alone, and a slower input may well "
                  "exist",
                  name);
  else if (pw_growth_exceeds(estimated, options->max_growth))
    pw_ledger_gap(self->context->ledger, PW_GAP_REPLAY, "%s", text.message);
  else
    pw_ledger_warn(self->context->ledger, "%s", text.message);
}

/* For a runtime whose costs the interpreter only estimates. The real ones decide, but are too rough
 * to show a logarithm, so the estimates name the class where the two agree. */
static bool read_rough(reader *self, pw_trend *trend) {
  pw_cost_point real = PW_LAST(self->candidate->real.costs), top = run_beside_estimate(self, real);
  double estimate = estimate_at(self, top.size);
  bool is_unseen = estimate >= 0 && (double)top.cost > PW_TUNED(worst_unseen_factor) *
                                                           (estimate + PW_TUNED(worst_rough_cost));
  bool agrees = !is_unseen && has_same_shape(self, top);
  bool is_foreseen = is_in_proportion(self, top, real);
  pw_cost_point again;
  bool is_rerun = agrees && !is_foreseen && measure(self, real.size, spare_effort(self), &again);
  /* The runtime soon ended what the interpreter could not, so it has a limit of its own, such as
   * that on backtracking. The growth is what leads up to that. */
  bool is_capped = agrees && !is_foreseen && !is_rerun && real.size > top.size &&
                   (double)real.cost < estimate_at(self, real.size);
  if (agrees && (is_foreseen || is_capped || (is_rerun && is_borne_out(self, top, real, again)))) {
    start_from_estimates(self);
    if (is_rerun) add_halvings(self, real.size, TREND_POINTS);
    *trend = settle(self);
    return true;
  }
  *trend = read_real_runs(self);
  pw_growth estimated = pw_growth_fit(self->estimates);
  trend->growth = without_logarithm(trend->growth);
  trend->at_most = without_logarithm(trend->at_most);
  /* The runtime caps what one call of a built-in costs, so a linear cost may look flatter. */
  if (estimated.degree == 1 && pw_growth_exceeds(estimated, trend->growth))
    trend->growth = without_logarithm(estimated);
  bool is_same = trend->growth.kind != PW_GROWTH_UNKNOWN &&
                 trend->growth.kind == without_logarithm(estimated).kind &&
                 trend->growth.degree == estimated.degree;
  if (is_same && pw_growth_trend(self->estimates).is_settled) trend->growth = estimated;
  if (agrees || (is_same && !is_unseen)) return true;
  note_mismatch(self, trend->growth, estimated, is_unseen);
  /* Unseen work that stays level has met a limit of the runtime's, such as that on backtracking. */
  if (is_unseen && trend->growth.kind != PW_GROWTH_EXPONENTIAL && trend->growth.degree == 0)
    trend->growth.kind = PW_GROWTH_UNKNOWN;
  return false;
}

/* Keeps the points that were read, with real costs for the sizes that the interpreter did not run.
 */
static void keep_points(const reader *self, size_t first) {
  pw_cost_points *curve = self->curve;
  for (size_t i = first; i < curve->count; i++) {
    pw_cost_point point = curve->items[i];
    if (self->is_real && pw_cost_points_find(self->estimates, point.size) == PW_NO_COST)
      point.cost = pw_cost_points_find(&self->candidate->real.costs, point.size);
    curve->items[i - first] = point;
  }
  curve->count -= first;
}

void pw_curve_read(pw_worst_context *context, pw_candidate *candidate,
                   const pw_cost_points *estimates, pw_worst_answer *answer) {
  assert(!answer->curve.count);
  const pw_worst_options *options = context->options;
  reader self = {context, candidate, estimates, &answer->curve, .scale = 1};
  pw_trend trend;
  if (estimates->count && !candidate->real.costs.count && answer->verified_size)
    real_cost(&self, PW_LAST(*estimates).size);
  if (estimates->count && candidate->real.costs.count) {
    bool agrees =
        context->target->counts_alike ? read_exact(&self, &trend) : read_rough(&self, &trend);
    if (!agrees) answer->verdict = PW_VERDICT_REFUTED;
  } else {
    start_from_estimates(&self);
    trend = settle(&self);
  }
  keep_points(&self, trend.first);
  answer->growth = trend.growth;
  if (trend.growth.kind == PW_GROWTH_UNKNOWN)
    pw_ledger_gap(context->ledger, PW_GAP_GROWTH,
                  "the growth of the %s input could not be judged: too few sizes could be run, or "
                  "their costs follow no class",
                  pw_recipe_name(candidate->recipe));
  else if (pw_growth_exceeds(trend.at_most, options->max_growth) &&
           !pw_growth_exceeds(trend.growth, options->max_growth))
    pw_ledger_gap(context->ledger, PW_GAP_GROWTH,
                  "the cost of the %s input is still bending at size %" PRIu64
                  ", and may grow as %s; raise --size",
                  pw_recipe_name(candidate->recipe), PW_LAST(*self.curve).size,
                  pw_growth_spell(trend.at_most).text);
}
