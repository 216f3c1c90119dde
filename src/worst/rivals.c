#include "worst/rivals.h"

#include "worst/propose.h"
#include "worst/verify.h"

#include <inttypes.h>
#include <math.h>

/* A baseline this close in the race may overtake the winner by the size asked for. */
static const double CLOSE_STANDING = 0.9;
/* Costs whose ratio is below this are equal: where the runtime counts exactly, and where not. */
static const double EXACT_TIE = 1.001, ROUGH_TIE = 1.25;
/* A forecast is good to about this factor. */
static const double FORECAST_ERROR = 1.5;
/* A runner that costs this share of another, and grows as fast, can stand in for it. */
static const double STAND_IN_SHARE = 0.5;
/* An input that grows too fast may not yet be the costliest. It breaks a limit on growth if it
 * would cost this many times the costliest, at a size that is so many times larger. */
enum { FAR_COST_FACTOR = 2, FAR_SIZE_FACTOR = 64 };

static double tie(const pw_study *study) {
  return study->target->counts_alike ? EXACT_TIE : ROUGH_TIE;
}

static uint64_t far_size(const pw_study *study, const pw_cost_points *curve) {
  return PW_MAX(study->options->size, PW_LAST(*curve).size) * FAR_SIZE_FACTOR;
}

static bool is_exceeded(const pw_study *study, const pw_candidate *candidate) {
  return pw_growth_exceeds(candidate->result.growth, study->options->max_growth);
}

/* Whether the gate would pass as things are. */
static bool is_passing(const pw_study *study, const pw_candidate *best) {
  return pw_study_is_gate(study) && !is_exceeded(study, best);
}

static double best_cost_at(const pw_candidate *best, uint64_t size) {
  return pw_growth_extrapolate(best->result.growth, &best->result.curve, size);
}

static bool threatens_limit(const pw_study *study, const pw_candidate *best,
                            const pw_cost_points *curve, pw_growth growth) {
  if (!is_passing(study, best) || !pw_growth_exceeds(growth, study->options->max_growth))
    return false;
  uint64_t far = far_size(study, curve);
  return pw_growth_extrapolate(growth, curve, far) >= FAR_COST_FACTOR * best_cost_at(best, far);
}

/* A threat may only be slower to reach a cap that the best has met. So real runs follow it to
 * larger sizes while they are cheap, until it has overtaken or has bent. */
static bool keeps_growing(pw_study *study, const pw_candidate *best, pw_runner *rival) {
  const pw_worst_result *held = &best->result;
  if (!rival->real.count || !held->verified_size || held->growth.kind == PW_GROWTH_UNKNOWN)
    return true;
  double scale = ((double)held->verified_cost + 1) / (best_cost_at(best, held->verified_size) + 1);
  for (pw_cost_point last = PW_LAST(rival->real);
       (double)last.cost < FAR_COST_FACTOR * scale * best_cost_at(best, last.size);) {
    last.size = pw_study_align(study, 2 * last.size, pw_recipe_period(rival->recipe));
    if (last.size > far_size(study, &rival->curve) || !pw_verify_is_cheap(study, rival, last.size))
      break;
    last.cost = pw_verify_cost(study, rival, last.size, study->options->verify_seconds);
    if (last.cost == PW_NO_COST) break;
    pw_growth growth = pw_growth_trend(&rival->real).at_most;
    if (growth.kind != PW_GROWTH_UNKNOWN && !pw_growth_exceeds(growth, study->options->max_growth))
      return false;
  }
  return true;
}

/* The share of the rival's last cost in the race that the other had, if it grew as fast; else 0. */
static double share_of(const pw_runner *other, const pw_runner *rival) {
  pw_growth growth = pw_growth_fit(&rival->curve);
  if (rival->cut_off || growth.kind == PW_GROWTH_UNKNOWN) return 0;
  const pw_cost_point *last = &PW_LAST(rival->curve);
  pw_cost_points alongside = other->curve;
  while (alongside.count && PW_LAST(alongside).size > last->size) alongside.count--;
  pw_growth own = pw_growth_fit(&alongside);
  if (own.kind == PW_GROWTH_UNKNOWN || pw_growth_exceeds(growth, own)) return 0;
  uint64_t cost = pw_cost_points_find(&alongside, last->size);
  return cost == PW_NO_COST ? 0 : ((double)cost + 1) / ((double)last->cost + 1);
}

/* A runner whose share of the rival's cost lies in a range, and that has been run for real at the
 * size of the answer; or NULL. */
static const pw_runner *find_like(const pw_runners *runners, const pw_candidate *best,
                                  const pw_runner *rival, double least, double most) {
  for (const pw_runner *other = runners->items; other <= &PW_LAST(*runners); other++) {
    bool has_run = other == best->runner ||
                   pw_cost_points_find(&other->real, best->result.verified_size) != PW_NO_COST;
    double share = other != rival && has_run && !other->fell ? share_of(other, rival) : 0;
    if (share >= least && share <= most) return other;
  }
  return NULL;
}

static const pw_runner *find_stand_in(const pw_runners *runners, const pw_candidate *best,
                                      const pw_runner *rival) {
  return find_like(runners, best, rival, STAND_IN_SHARE, INFINITY);
}

static bool is_forecast_to_win(const pw_study *study, const pw_candidate *best,
                               const pw_runner *rival) {
  uint64_t size = study->options->size;
  return rival->size < size && best->result.predicted >= 0 &&
         pw_runner_forecast(rival, size) > FORECAST_ERROR * best->result.predicted;
}

/* Its cost may have bent since the race, or the interpreter may have misjudged it. */
static bool is_worth_a_run(const pw_study *study, const pw_candidate *best,
                           const pw_runner *rival) {
  if (is_passing(study, best) || !study->target->counts_alike || rival->real.count) return true;
  double share = rival->standing / best->runner->standing;
  bool is_close = rival->recipe->method == PW_METHOD_BASELINE && share >= CLOSE_STANDING &&
                  share * EXACT_TIE < 1 && best->runner->size < study->options->size &&
                  best->result.measured != PW_NO_COST;
  return is_close || is_forecast_to_win(study, best, rival);
}

static bool runs_ahead(pw_study *study, const pw_candidate *best, pw_runner *rival) {
  uint64_t size = best->result.verified_size;
  if (!size || !is_worth_a_run(study, best, rival)) return false;
  uint64_t cost = pw_verify_cost(study, rival, size, INFINITY);
  if (cost == PW_NO_COST) return rival->unfinished != 0;
  double forecast = pw_runner_forecast(rival, size);
  bool has_bent = is_passing(study, best) && study->target->counts_alike && forecast >= 0 &&
                  (double)cost > FORECAST_ERROR * forecast;
  return has_bent || (double)cost > tie(study) * (double)best->result.verified_cost + 1;
}

bool pw_rivals_may_win(pw_study *study, const pw_runners *runners, const pw_candidate *best,
                       pw_runner *rival) {
  if (rival->standing < 0 || !pw_propose_allows(study, rival->recipe)) return false;
  if (rival->was_scaled) return rival->was_hurried && !find_stand_in(runners, best, rival);
  bool is_threat =
      threatens_limit(study, best, &rival->curve, pw_growth_trend(&rival->curve).at_most);
  if (!pw_recipe_solves(rival->recipe)) return is_threat || runs_ahead(study, best, rival);
  /* An input that is slow to make, and costs just what another does, is taken for that one. */
  return (is_threat || is_forecast_to_win(study, best, rival)) &&
         !find_like(runners, best, rival, 1 / EXACT_TIE, EXACT_TIE);
}

bool pw_rivals_has_won(pw_study *study, const pw_candidate *best, const pw_candidate *rival) {
  const pw_worst_result *held = &best->result, *bid = &rival->result;
  if (!bid->found || (held->verified_size && !bid->verified_size)) return false;
  bool costs_more = bid->predicted > tie(study) * held->predicted + 1;
  if (is_exceeded(study, best)) return costs_more && is_exceeded(study, rival);
  return costs_more || (threatens_limit(study, best, &bid->curve, bid->growth) &&
                        keeps_growing(study, best, rival->runner));
}

static void note_leader(const pw_study *study, const pw_runner *leader, const pw_runner *stand_in) {
  pw_ledger *ledger = study->options->ledger;
  const char *name = pw_recipe_name(leader->recipe);
  pw_growth growth = pw_growth_fit(&leader->curve);
  pw_error text;
  pw_error_set(&text, "the %s input led the race but was set aside: %s", name, leader->why.message);
  if (stand_in) {
    pw_ledger_warn(ledger, "%s", text.message);
    pw_ledger_bound(
        ledger, "the %s input stands in for the %s input, which grew no faster up to n = %" PRIu64,
        pw_recipe_name(stand_in->recipe), name, PW_LAST(leader->curve).size);
  } else if (growth.kind == PW_GROWTH_UNKNOWN) {
    pw_ledger_gap(ledger, PW_GAP_GROWTH, "%s", text.message);
  } else {
    pw_ledger_gap(ledger, PW_GAP_GROWTH, "%s; up to size %" PRIu64 " it grew as %s", text.message,
                  PW_LAST(leader->curve).size, pw_growth_spell(growth).text);
  }
}

/* Names the first that broke the limit in the race, and then failed or was not allowed.
 * Those that fell before `first` have been named as leaders. */
static void note_threat(const pw_study *study, const pw_runners *runners, const pw_runner *first,
                        const pw_candidate *best) {
  for (const pw_runner *rival = runners->items; rival <= &PW_LAST(*runners); rival++) {
    bool is_allowed = pw_propose_allows(study, rival->recipe);
    pw_growth growth = pw_growth_fit(&rival->curve);
    if ((is_allowed && (rival < first || (rival->standing >= 0 && !rival->fell))) ||
        !threatens_limit(study, best, &rival->curve, growth) || find_stand_in(runners, best, rival))
      continue;
    pw_ledger_gap(study->options->ledger, PW_GAP_GROWTH,
                  "the %s input grew as %s up to size %" PRIu64 ", but was set aside: %s",
                  pw_recipe_name(rival->recipe), pw_growth_spell(growth).text,
                  PW_LAST(rival->curve).size,
                  is_allowed ? rival->why.message : "it is not of the --method asked for");
    return;
  }
}

void pw_rivals_note_dropped(const pw_study *study, const pw_runners *runners,
                            const pw_candidate *best) {
  if (study->options->method == PW_METHOD_INPUT) return;
  const pw_runner *rival = runners->items;
  /* With one method asked for, the user should still hear that something simpler does better. */
  if (!pw_propose_allows(study, rival->recipe) && rival->standing >= best->runner->standing * 1.01)
    pw_ledger_warn(study->options->ledger,
                   "at size %" PRIu64 " a %s input costs more than this one; try --method auto",
                   rival->size, pw_recipe_name(rival->recipe));
  /* The best is allowed and has not fallen, so this stops there at the latest. */
  for (; rival->fell || !pw_propose_allows(study, rival->recipe); rival++)
    if (rival->fell) note_leader(study, rival, find_stand_in(runners, best, rival));
  note_threat(study, runners, rival, best);
}
