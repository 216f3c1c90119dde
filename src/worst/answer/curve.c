#include "worst/answer/curve.h"

#include "worst/answer/verify.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
  TREND_POINTS = 5,        /* what pw_growth_trend looks at */
  MOST_DOUBLINGS = 4,      /* enough to put that many points past a bend at the last size */
  MOST_ELEMENTS = 1 << 22, /* of an input that is made only to see past a bend */
  CLOSE_UP_STEPS = 20      /* the last sizes of a close-up are this fraction of the whole apart */
};

/* Where both count alike, a real cost this many times the interpreter's took another path. */
static const double OTHER_PATH = 1.5;
/* A real cost within this share of its forecast bears out the interpreter. */
static const double ON_COURSE = 0.02;
/* Where the interpreter only estimates, garbage collection and built-ins make the real cost up to
 * 20 times the estimate, and make it wobble by this factor, or by this much if it is small. */
static const double ROUGH_FACTOR = 1.4, ROUGH_COST = 100;
/* A full collection of a large heap may change the real cost by this factor at one size. */
static const double COLLECTION = 4;
/* Their ratio may drift as this power of the size, which is less than any step between classes. */
static const double ROUGH_DRIFT = 0.25;
/* A real cost this many times the estimate is work that the interpreter does not see. */
static const double UNSEEN = 50;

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

/* A size that only sharpens the reading gets about the time of a real run. */
static double spare_seconds(const reader *self) {
  return 2 * self->context->options->verify_seconds;
}

static bool measure(const reader *self, uint64_t size, double seconds, pw_cost_point *point) {
  uint64_t cost = self->is_real
                      ? pw_verify_cost(self->context, self->candidate, size, seconds)
                      : pw_candidate_interpret(self->context, self->candidate, size,
                                               pw_worst_budget(self->context, 0.5, seconds));
  if (cost == PW_NO_COST) return false;
  *point = (pw_cost_point){size, (uint64_t)((double)cost * self->scale), PW_NO_COST, false};
  return true;
}

/* Adds the costs at a size and its halvings, down to what the curve has. Halvings keep the phase of
 * a table that doubles. */
static void add_halvings(const reader *self, uint64_t size, int count) {
  uint64_t least = self->curve->count ? PW_LAST(*self->curve).size * 4 / 3 : 0;
  pw_cost_point point;
  for (int i = 0; i < count && (!i || size > least); i++, size = align(self, size / 2))
    if (measure(self, size, INFINITY, &point)) pw_cost_points_add(self->curve, point);
}

/* A cost that falls, or that only stops rising past the size `reached`, is that of an input which
 * the program refuses or cuts short. It says nothing of the sizes before. */
static bool add_double(const reader *self, uint64_t reached) {
  const pw_cost_point *last = &PW_LAST(*self->curve);
  uint64_t size = align(self, 2 * last->size);
  pw_inputs inputs;
  pw_cost_point point;
  if (!pw_worst_describe_inputs(self->context, size, &inputs) ||
      pw_inputs_elements(&inputs) > MOST_ELEMENTS ||
      (self->is_real && !pw_verify_is_cheap(self->context, self->candidate, size)) ||
      !measure(self, size, spare_seconds(self), &point))
    return false;
  bool was_rising = last->cost > last[-1].cost;
  if (was_rising && point.cost <= last->cost && (point.cost < last->cost || last->size > reached))
    return false;
  PW_PUSH(*self->curve, point);
  return true;
}

/* Where larger sizes cannot be run, sizes just below one may still lie past the bend. */
static void close_up(const reader *self, uint64_t size, pw_trend *trend) {
  pw_cost_points close = {0};
  pw_cost_point point;
  for (uint64_t i = 0;
       i < TREND_POINTS &&
       measure(self, align(self, size - i * (size / CLOSE_UP_STEPS)), spare_seconds(self), &point);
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

static pw_trend settle(const reader *self) {
  pw_trend trend = pw_growth_trend(self->curve);
  if (trend.is_settled) return trend;
  uint64_t size = PW_LAST(*self->curve).size;
  for (int i = 0; i < MOST_DOUBLINGS && !trend.is_settled && add_double(self, size); i++)
    trend = pw_growth_trend(self->curve);
  if (trend.growth.kind == PW_GROWTH_UNKNOWN) close_up(self, size, &trend);
  return trend;
}

static void start_from_estimates(const reader *self) {
  for (size_t i = 0; i < self->estimates->count; i++)
    PW_PUSH(*self->curve, self->estimates->items[i]);
}

static pw_trend read_real_runs(reader *self) {
  uint64_t size = PW_MAX(PW_LAST(self->candidate->real).size, PW_LAST(*self->estimates).size);
  self->is_real = true, self->scale = 1;
  add_halvings(self, size, TREND_POINTS);
  return settle(self);
}

static double estimate_at(const reader *self, uint64_t size) {
  return pw_growth_extrapolate(pw_growth_fit(self->estimates), self->estimates, size);
}

static bool is_on_course(const reader *self, pw_cost_point real) {
  double cost = (double)real.cost * self->scale;
  return fabs(estimate_at(self, real.size) - cost) <= ON_COURSE * cost;
}

/* A real run at a size that the interpreter ran too; failing that, the one given. */
static pw_cost_point run_beside_estimate(const reader *self, pw_cost_point real) {
  uint64_t size = PW_LAST(*self->estimates).size, cost = real_cost(self, size);
  return cost == PW_NO_COST ? real : (pw_cost_point){.size = size, .cost = cost};
}

/* For a runtime that counts as the interpreter does. */
static bool read_exact(reader *self, pw_trend *trend) {
  pw_cost_point real = PW_LAST(self->candidate->real);
  pw_cost_point beside = is_on_course(self, real) ? real : run_beside_estimate(self, real);
  uint64_t estimate = pw_cost_points_find(self->estimates, beside.size);
  if (estimate != PW_NO_COST) self->scale = ((double)estimate + 1) / ((double)beside.cost + 1);
  if (self->scale > OTHER_PATH || self->scale < 1 / OTHER_PATH) {
    pw_ledger_gap(self->context->options->ledger, PW_GAP_REPLAY,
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

/* Whether the estimates lead from one real cost to the other. */
static bool is_in_proportion(const reader *self, pw_cost_point from, pw_cost_point to) {
  double expected =
      (double)from.cost * (estimate_at(self, to.size) + 1) / (estimate_at(self, from.size) + 1);
  double error = fabs(log(((double)to.cost + ROUGH_COST) / (fabs(expected) + ROUGH_COST)));
  return error <= log(ROUGH_FACTOR) ||
         error <= ROUGH_DRIFT * fabs(log((double)to.size / (double)from.size));
}

/* Compares at the two smaller sizes that a fit would use. */
static bool has_same_shape(const reader *self, pw_cost_point top) {
  uint64_t wanted = top.size / 4;
  for (size_t i = self->estimates->count, compared = 0; i-- > 0 && compared < 2;) {
    pw_cost_point point = {.size = self->estimates->items[i].size};
    if (point.size > wanted) continue;
    point.cost = real_cost(self, point.size);
    if (point.cost != PW_NO_COST && !is_in_proportion(self, top, point)) return false;
    wanted = point.size / 4, compared++;
  }
  return true;
}

/* Whether the interpreter can run the size of a real cost that is off course, and bears it out. */
static bool catches_up(const reader *self, pw_cost_point top, pw_cost_point real) {
  pw_cost_point point;
  if (!measure(self, real.size, spare_seconds(self), &point)) return false;
  double expected = (double)top.cost * ((double)point.cost + 1) / (estimate_at(self, top.size) + 1);
  return (double)real.cost < COLLECTION * expected && expected < COLLECTION * (double)real.cost;
}

static pw_growth without_logarithm(pw_growth growth) {
  if (growth.kind == PW_GROWTH_LOGARITHMIC && growth.degree > 0) growth.kind = PW_GROWTH_POWER;
  return growth;
}

/* A runtime that leaves work uncounted hides nothing from a gate that the estimate would pass. */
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
    pw_ledger_gap(options->ledger, PW_GAP_REPLAY,
                  "the %s input's real cost is work that the interpreter does not count, as in a "
                  "regular expression; growth is from real runs alone, and a slower input may well "
                  "exist",
                  name);
  else if (pw_growth_exceeds(estimated, options->max_growth))
    pw_ledger_gap(options->ledger, PW_GAP_REPLAY, "%s", text.message);
  else
    pw_ledger_warn(options->ledger, "%s", text.message);
}

/* For a runtime whose costs the interpreter only estimates. The real ones decide, but are too rough
 * to show a logarithm, so the estimates name the class where the two agree. */
static bool read_rough(reader *self, pw_trend *trend) {
  pw_cost_point real = PW_LAST(self->candidate->real), top = run_beside_estimate(self, real);
  double estimate = estimate_at(self, top.size);
  bool is_unseen = estimate >= 0 && (double)top.cost > UNSEEN * (estimate + ROUGH_COST);
  bool agrees = !is_unseen && has_same_shape(self, top);
  bool is_foreseen = is_in_proportion(self, top, real);
  if (agrees && (is_foreseen || catches_up(self, top, real))) {
    start_from_estimates(self);
    if (!is_foreseen) add_halvings(self, real.size, TREND_POINTS);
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
      point.cost = pw_cost_points_find(&self->candidate->real, point.size);
    curve->items[i - first] = point;
  }
  curve->count -= first;
}

bool pw_curve_read(pw_worst_context *context, pw_candidate *candidate,
                   const pw_cost_points *estimates) {
  const pw_worst_options *options = context->options;
  reader self = {context, candidate, estimates, &context->result->curve, .scale = 1};
  pw_trend trend;
  bool agrees = true;
  if (estimates->count && !candidate->real.count && context->result->verified_size)
    real_cost(&self, PW_LAST(*estimates).size);
  if (estimates->count && candidate->real.count) {
    agrees = context->target->counts_alike ? read_exact(&self, &trend) : read_rough(&self, &trend);
  } else {
    start_from_estimates(&self);
    trend = settle(&self);
  }
  keep_points(&self, trend.first);
  context->result->growth = trend.growth;
  if (trend.growth.kind == PW_GROWTH_UNKNOWN)
    pw_ledger_gap(options->ledger, PW_GAP_GROWTH,
                  "the growth of the %s input could not be judged: too few sizes could be run, or "
                  "their costs follow no class",
                  pw_recipe_name(candidate->recipe));
  else if (pw_growth_exceeds(trend.at_most, options->max_growth) &&
           !pw_growth_exceeds(trend.growth, options->max_growth))
    pw_ledger_gap(options->ledger, PW_GAP_GROWTH,
                  "the cost of the %s input is still bending at size %" PRIu64
                  ", and may grow as %s; raise --size",
                  pw_recipe_name(candidate->recipe), PW_LAST(*self.curve).size,
                  pw_growth_spell(trend.at_most).text);
  return agrees;
}
