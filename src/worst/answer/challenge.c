#include "worst/answer/challenge.h"

#include "base/tunables.h"
#include "worst/answer/verify.h"
#include "worst/core/effort.h"
#include "worst/growth/trend.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>

/* An input that grows too fast may not yet be the costliest. It breaks a limit on growth if it
 * would cost this many times the costliest, at a size that is so many times larger. The manual
 * states both. */
enum { FAR_COST_FACTOR = 2, FAR_SIZE_FACTOR = 64 };

/* Costs whose ratio is below this are equal. */
static double tie(const pw_worst_context *context) {
  return context->target->counts_alike ? PW_TUNED(worst_exact_tie) : PW_TUNED(worst_rough_tie);
}

static uint64_t far_size(const pw_worst_context *context, const pw_cost_points *curve) {
  return PW_MAX(context->options->size, PW_LAST(*curve).size) * FAR_SIZE_FACTOR;
}

static bool is_exceeded(const pw_worst_context *context, const pw_finalist *finalist) {
  return pw_growth_exceeds(finalist->answer.growth, context->options->max_growth);
}

/* Whether the gate would pass as things are. */
static bool is_passing(const pw_worst_context *context, const pw_finalist *best) {
  return pw_worst_is_gate(context) && !is_exceeded(context, best);
}

static double best_cost_at(const pw_finalist *best, uint64_t size) {
  return pw_growth_extrapolate(best->answer.growth, &best->answer.curve, size);
}

/* Whether a curve of this growth would fail a gate that the best passes. */
static bool threatens_limit(const pw_worst_context *context, const pw_finalist *best,
                            const pw_cost_points *curve, pw_growth growth) {
  if (!is_passing(context, best) || !pw_growth_exceeds(growth, context->options->max_growth))
    return false;
  uint64_t far = far_size(context, curve);
  return pw_growth_extrapolate(growth, curve, far) >= FAR_COST_FACTOR * best_cost_at(best, far);
}

/* An input that seems to grow too fast may just be slower to reach a cap that the best has already
 * met. So real runs follow it to larger sizes while they are cheap, until it has overtaken the best
 * or its growth has fallen within the limit. */
static bool keeps_growing(pw_worst_context *context, const pw_finalist *best,
                          pw_candidate *challenger) {
  const pw_worst_answer *held = &best->answer;
  if (!challenger->real.costs.count || !held->verified_size ||
      held->growth.kind == PW_GROWTH_UNKNOWN)
    return true;
  double scale = ((double)held->verified_cost + 1) / (best_cost_at(best, held->verified_size) + 1);
  for (pw_cost_point last = PW_LAST(challenger->real.costs);
       (double)last.cost < FAR_COST_FACTOR * scale * best_cost_at(best, last.size);) {
    last.size = pw_worst_align_size(context, 2 * last.size, pw_recipe_period(challenger->recipe));
    if (last.size > far_size(context, &challenger->curve) ||
        !pw_verify_is_cheap(context, challenger, last.size))
      break;
    last.cost = pw_verify_cost(context, challenger, last.size,
                               context->options->verify_seconds * PW_EFFORT_PER_SECOND);
    if (last.cost == PW_NO_COST) break;
    pw_growth growth = pw_growth_trend(&challenger->real.costs).at_most;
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
  if (challenger->was_cut_off || growth.kind == PW_GROWTH_UNKNOWN) return 0;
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
    bool has_run =
        other == best->candidate ||
        pw_cost_points_find(&other->real.costs, best->answer.verified_size) != PW_NO_COST;
    double share = other != challenger && has_run && !pw_candidate_is_set_aside(other)
                       ? share_of(other, challenger)
                       : 0;
    if (share >= least && share <= most) return other;
  }
  return NULL;
}

static const pw_candidate *find_stand_in(const pw_candidates *candidates, const pw_finalist *best,
                                         const pw_candidate *challenger) {
  return find_like(candidates, best, challenger, PW_TUNED(worst_stand_in_share), INFINITY);
}

static bool is_forecast_to_win(const pw_worst_context *context, const pw_finalist *best,
                               const pw_candidate *challenger) {
  uint64_t size = context->options->size;
  return challenger->size < size && best->answer.predicted >= 0 &&
         pw_candidate_forecast(challenger, size) >
             PW_TUNED(worst_forecast_error) * best->answer.predicted;
}

/* Whether to run an input that is quick to make on the real runtime. Its cost may bend at sizes
 * that the race did not reach, or the interpreter may have misjudged it. */
static bool is_worth_a_run(const pw_worst_context *context, const pw_finalist *best,
                           const pw_candidate *challenger) {
  if (is_passing(context, best) || !context->target->counts_alike || challenger->real.costs.count)
    return true;
  double share = challenger->score / best->candidate->score;
  bool is_close = challenger->recipe->method->role == PW_METHOD_BASELINE &&
                  share >= PW_TUNED(worst_close_score) && share * PW_TUNED(worst_exact_tie) < 1 &&
                  best->candidate->size < context->options->size &&
                  best->answer.measured != PW_NO_COST;
  return is_close || is_forecast_to_win(context, best, challenger);
}

static bool runs_ahead(pw_worst_context *context, const pw_finalist *best,
                       pw_candidate *challenger) {
  uint64_t size = best->answer.verified_size;
  if (!size || !is_worth_a_run(context, best, challenger)) return false;
  uint64_t cost = pw_verify_cost(context, challenger, size, INFINITY);
  if (cost == PW_NO_COST) return challenger->real.unfinished != 0;
  double forecast = pw_candidate_forecast(challenger, size);
  bool has_bent = is_passing(context, best) && context->target->counts_alike && forecast >= 0 &&
                  (double)cost > PW_TUNED(worst_forecast_error) * forecast;
  return has_bent || (double)cost > tie(context) * (double)best->answer.verified_cost + 1;
}

/* A leader that is slow to make gets the time that it needs. But with a stand-in it must cost
 * clearly more, be likely to finish, and not just break a limit that is already broken. */
static bool is_worth_waiting(const pw_worst_context *context, const pw_candidates *candidates,
                             const pw_finalist *best, const pw_candidate *leader) {
  return !find_stand_in(candidates, best, leader) ||
         (!is_exceeded(context, best) &&
          !find_like(candidates, best, leader, PW_TUNED(worst_long_making_discount), INFINITY) &&
          pw_candidate_forecast_making(leader, context->options->size) <=
              PW_TUNED(worst_unlikely_share) * pw_effort_allowance(context));
}

bool pw_challenge_may_win(pw_worst_context *context, const pw_candidates *candidates,
                          const pw_finalist *best, pw_candidate *challenger) {
  if (challenger->score < 0 || !pw_candidate_is_allowed(context, challenger)) return false;
  if (challenger->final != PW_FINAL_UNTRIED)
    return challenger->final == PW_FINAL_POSTPONED &&
           is_worth_waiting(context, candidates, best, challenger);
  bool is_threat = threatens_limit(context, best, &challenger->curve,
                                   pw_growth_trend(&challenger->curve).at_most);
  if (!pw_recipe_solves(challenger->recipe))
    return is_threat || runs_ahead(context, best, challenger);
  /* If it cost the same in the race as one that has been run, making it would show nothing new. */
  return (is_threat || is_forecast_to_win(context, best, challenger)) &&
         !find_like(candidates, best, challenger, 1 / PW_TUNED(worst_exact_tie),
                    PW_TUNED(worst_exact_tie));
}

bool pw_challenge_has_won(pw_worst_context *context, const pw_finalist *best,
                          const pw_finalist *challenger) {
  const pw_worst_answer *held = &best->answer, *offered = &challenger->answer;
  if (!offered->found || (held->verified_size && !offered->verified_size)) return false;
  bool costs_more = offered->predicted > tie(context) * held->predicted + 1;
  if (is_exceeded(context, best)) return costs_more && is_exceeded(context, challenger);
  return costs_more || (threatens_limit(context, best, &offered->curve, offered->growth) &&
                        keeps_growing(context, best, challenger->candidate));
}

static void note_leader(const pw_worst_context *context, const pw_candidate *leader,
                        const pw_candidate *stand_in) {
  pw_ledger *ledger = context->ledger;
  const char *name = pw_recipe_name(leader->recipe);
  pw_growth growth = pw_growth_fit(&leader->curve);
  pw_error text;
  pw_error_set(&text, "the %s input led the race but was set aside: %s", name,
               leader->failure.why.message);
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
 * Those that were set aside before `first` have been named as leaders. */
static void note_threat(const pw_worst_context *context, const pw_candidates *candidates,
                        const pw_candidate *first, const pw_finalist *best) {
  for (const pw_candidate *challenger = candidates->items; challenger <= &PW_LAST(*candidates);
       challenger++) {
    bool is_allowed = pw_candidate_is_allowed(context, challenger);
    pw_growth growth = pw_growth_fit(&challenger->curve);
    if ((is_allowed && (challenger < first ||
                        (challenger->score >= 0 && !pw_candidate_is_set_aside(challenger)))) ||
        !threatens_limit(context, best, &challenger->curve, growth) ||
        find_stand_in(candidates, best, challenger))
      continue;
    pw_ledger_gap(context->ledger, PW_GAP_GROWTH,
                  "the %s input grew as %s up to size %" PRIu64 ", but was set aside: %s",
                  pw_recipe_name(challenger->recipe), pw_growth_spell(growth).text,
                  PW_LAST(challenger->curve).size,
                  is_allowed ? challenger->failure.why.message
                             : "it is not of the --method asked for");
    return;
  }
}

void pw_challenge_note_dropped(const pw_worst_context *context, const pw_candidates *candidates,
                               const pw_finalist *best) {
  if (context->options->input) return;
  const pw_candidate *challenger = candidates->items;
  /* With one method asked for, the user should still hear that something simpler does better. */
  if (!pw_candidate_is_allowed(context, challenger) &&
      challenger->score >= best->candidate->score * PW_TUNED(worst_better_baseline))
    pw_ledger_warn(context->ledger,
                   "at size %" PRIu64 " a %s input costs more than this one; try --method auto",
                   challenger->size, pw_recipe_name(challenger->recipe));
  /* The best is allowed and was not set aside, so this stops there at the latest. */
  assert(best->candidate->final == PW_FINAL_PASSED);
  for (; pw_candidate_is_set_aside(challenger) || !pw_candidate_is_allowed(context, challenger);
       challenger++)
    if (pw_candidate_is_set_aside(challenger))
      note_leader(context, challenger, find_stand_in(candidates, best, challenger));
  note_threat(context, candidates, challenger, best);
}
