#include "worst/answer/challenge.h"

#include "worst/answer/verify.h"
#include "worst/methods/propose.h"

#include <inttypes.h>
#include <math.h>

/* A baseline this close in the race may overtake the winner by the size asked for. */
static const double CLOSE_STANDING = 0.9;
/* Costs whose ratio is below this are equal: where the runtime counts exactly, and where not. */
static const double EXACT_TIE = 1.001, ROUGH_TIE = 1.25;
/* A forecast is good to about this factor. */
static const double FORECAST_ERROR = 1.5;
/* A candidate that costs this share of another, and grows as fast, can stand in for it. */
static const double STAND_IN_SHARE = 0.5;
/* An input that grows too fast may not yet be the costliest. It breaks a limit on growth if it
 * would cost this many times the costliest, at a size that is so many times larger. */
enum { FAR_COST_FACTOR = 2, FAR_SIZE_FACTOR = 64 };

static double tie(const pw_worst_context *context) {
  return context->target->counts_alike ? EXACT_TIE : ROUGH_TIE;
}

static uint64_t far_size(const pw_worst_context *context, const pw_cost_points *curve) {
  return PW_MAX(context->options->size, PW_LAST(*curve).size) * FAR_SIZE_FACTOR;
}

static bool is_exceeded(const pw_worst_context *context, const pw_finalist *finalist) {
  return pw_growth_exceeds(finalist->result.growth, context->options->max_growth);
}

/* Whether the gate would pass as things are. */
static bool is_passing(const pw_worst_context *context, const pw_finalist *best) {
  return pw_worst_is_gate(context) && !is_exceeded(context, best);
}

static double best_cost_at(const pw_finalist *best, uint64_t size) {
  return pw_growth_extrapolate(best->result.growth, &best->result.curve, size);
}

static bool threatens_limit(const pw_worst_context *context, const pw_finalist *best,
                            const pw_cost_points *curve, pw_growth growth) {
  if (!is_passing(context, best) || !pw_growth_exceeds(growth, context->options->max_growth))
    return false;
  uint64_t far = far_size(context, curve);
  return pw_growth_extrapolate(growth, curve, far) >= FAR_COST_FACTOR * best_cost_at(best, far);
}

/* A threat may only be slower to reach a cap that the best has met. So real runs follow it to
 * larger sizes while they are cheap, until it has overtaken or has bent. */
static bool keeps_growing(pw_worst_context *context, const pw_finalist *best,
                          pw_candidate *challenger) {
  const pw_worst_result *held = &best->result;
  if (!challenger->real.count || !held->verified_size || held->growth.kind == PW_GROWTH_UNKNOWN)
    return true;
  double scale = ((double)held->verified_cost + 1) / (best_cost_at(best, held->verified_size) + 1);
  for (pw_cost_point last = PW_LAST(challenger->real);
       (double)last.cost < FAR_COST_FACTOR * scale * best_cost_at(best, last.size);) {
    last.size = pw_worst_align_size(context, 2 * last.size, pw_recipe_period(challenger->recipe));
    if (last.size > far_size(context, &challenger->curve) ||
        !pw_verify_is_cheap(context, challenger, last.size))
      break;
    last.cost = pw_verify_cost(context, challenger, last.size, context->options->verify_seconds);
    if (last.cost == PW_NO_COST) break;
    pw_growth growth = pw_growth_trend(&challenger->real).at_most;
    if (growth.kind != PW_GROWTH_UNKNOWN &&
        !pw_growth_exceeds(growth, context->options->max_growth))
      return false;
  }
  return true;
}

/* The share of the challenger's last cost in the race that the other had, if it grew as fast; else
 * 0. */
static double share_of(const pw_candidate *other, const pw_candidate *challenger) {
  pw_growth growth = pw_growth_fit(&challenger->curve);
  if (challenger->cut_off || growth.kind == PW_GROWTH_UNKNOWN) return 0;
  const pw_cost_point *last = &PW_LAST(challenger->curve);
  pw_cost_points alongside = other->curve;
  while (alongside.count && PW_LAST(alongside).size > last->size) alongside.count--;
  pw_growth own = pw_growth_fit(&alongside);
  if (own.kind == PW_GROWTH_UNKNOWN || pw_growth_exceeds(growth, own)) return 0;
  uint64_t cost = pw_cost_points_find(&alongside, last->size);
  return cost == PW_NO_COST ? 0 : ((double)cost + 1) / ((double)last->cost + 1);
}

/* A candidate whose share of the challenger's cost lies in a range, and that has been run for real
 * at the size of the answer; or NULL. */
static const pw_candidate *find_like(const pw_candidates *candidates, const pw_finalist *best,
                                     const pw_candidate *challenger, double least, double most) {
  for (const pw_candidate *other = candidates->items; other <= &PW_LAST(*candidates); other++) {
    bool has_run = other == best->candidate ||
                   pw_cost_points_find(&other->real, best->result.verified_size) != PW_NO_COST;
    double share = other != challenger && has_run && !other->fell ? share_of(other, challenger) : 0;
    if (share >= least && share <= most) return other;
  }
  return NULL;
}

static const pw_candidate *find_stand_in(const pw_candidates *candidates, const pw_finalist *best,
                                         const pw_candidate *challenger) {
  return find_like(candidates, best, challenger, STAND_IN_SHARE, INFINITY);
}

static bool is_forecast_to_win(const pw_worst_context *context, const pw_finalist *best,
                               const pw_candidate *challenger) {
  uint64_t size = context->options->size;
  return challenger->size < size && best->result.predicted >= 0 &&
         pw_candidate_forecast(challenger, size) > FORECAST_ERROR * best->result.predicted;
}

/* Its cost may have bent since the race, or the interpreter may have misjudged it. */
static bool is_worth_a_run(const pw_worst_context *context, const pw_finalist *best,
                           const pw_candidate *challenger) {
  if (is_passing(context, best) || !context->target->counts_alike || challenger->real.count)
    return true;
  double share = challenger->score / best->candidate->score;
  bool is_close = challenger->recipe->method == PW_METHOD_BASELINE && share >= CLOSE_STANDING &&
                  share * EXACT_TIE < 1 && best->candidate->size < context->options->size &&
                  best->result.measured != PW_NO_COST;
  return is_close || is_forecast_to_win(context, best, challenger);
}

static bool runs_ahead(pw_worst_context *context, const pw_finalist *best,
                       pw_candidate *challenger) {
  uint64_t size = best->result.verified_size;
  if (!size || !is_worth_a_run(context, best, challenger)) return false;
  uint64_t cost = pw_verify_cost(context, challenger, size, INFINITY);
  if (cost == PW_NO_COST) return challenger->unfinished != 0;
  double forecast = pw_candidate_forecast(challenger, size);
  bool has_bent = is_passing(context, best) && context->target->counts_alike && forecast >= 0 &&
                  (double)cost > FORECAST_ERROR * forecast;
  return has_bent || (double)cost > tie(context) * (double)best->result.verified_cost + 1;
}

bool pw_challenge_may_win(pw_worst_context *context, const pw_candidates *candidates,
                          const pw_finalist *best, pw_candidate *challenger) {
  if (challenger->score < 0 || !pw_propose_allows(context, challenger->recipe)) return false;
  if (challenger->was_scaled)
    return challenger->was_hurried && !find_stand_in(candidates, best, challenger);
  bool is_threat = threatens_limit(context, best, &challenger->curve,
                                   pw_growth_trend(&challenger->curve).at_most);
  if (!pw_recipe_solves(challenger->recipe))
    return is_threat || runs_ahead(context, best, challenger);
  /* An input that is slow to make, and costs just what another does, is taken for that one. */
  return (is_threat || is_forecast_to_win(context, best, challenger)) &&
         !find_like(candidates, best, challenger, 1 / EXACT_TIE, EXACT_TIE);
}

bool pw_challenge_has_won(pw_worst_context *context, const pw_finalist *best,
                          const pw_finalist *challenger) {
  const pw_worst_result *held = &best->result, *bid = &challenger->result;
  if (!bid->found || (held->verified_size && !bid->verified_size)) return false;
  bool costs_more = bid->predicted > tie(context) * held->predicted + 1;
  if (is_exceeded(context, best)) return costs_more && is_exceeded(context, challenger);
  return costs_more || (threatens_limit(context, best, &bid->curve, bid->growth) &&
                        keeps_growing(context, best, challenger->candidate));
}

static void note_leader(const pw_worst_context *context, const pw_candidate *leader,
                        const pw_candidate *stand_in) {
  pw_ledger *ledger = context->options->ledger;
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
static void note_threat(const pw_worst_context *context, const pw_candidates *candidates,
                        const pw_candidate *first, const pw_finalist *best) {
  for (const pw_candidate *challenger = candidates->items; challenger <= &PW_LAST(*candidates);
       challenger++) {
    bool is_allowed = pw_propose_allows(context, challenger->recipe);
    pw_growth growth = pw_growth_fit(&challenger->curve);
    if ((is_allowed && (challenger < first || (challenger->score >= 0 && !challenger->fell))) ||
        !threatens_limit(context, best, &challenger->curve, growth) ||
        find_stand_in(candidates, best, challenger))
      continue;
    pw_ledger_gap(context->options->ledger, PW_GAP_GROWTH,
                  "the %s input grew as %s up to size %" PRIu64 ", but was set aside: %s",
                  pw_recipe_name(challenger->recipe), pw_growth_spell(growth).text,
                  PW_LAST(challenger->curve).size,
                  is_allowed ? challenger->why.message : "it is not of the --method asked for");
    return;
  }
}

void pw_challenge_note_dropped(const pw_worst_context *context, const pw_candidates *candidates,
                               const pw_finalist *best) {
  if (context->options->method == PW_METHOD_INPUT) return;
  const pw_candidate *challenger = candidates->items;
  /* With one method asked for, the user should still hear that something simpler does better. */
  if (!pw_propose_allows(context, challenger->recipe) &&
      challenger->score >= best->candidate->score * 1.01)
    pw_ledger_warn(context->options->ledger,
                   "at size %" PRIu64 " a %s input costs more than this one; try --method auto",
                   challenger->size, pw_recipe_name(challenger->recipe));
  /* The best is allowed and has not fallen, so this stops there at the latest. */
  for (; challenger->fell || !pw_propose_allows(context, challenger->recipe); challenger++)
    if (challenger->fell)
      note_leader(context, challenger, find_stand_in(candidates, best, challenger));
  note_threat(context, candidates, challenger, best);
}
