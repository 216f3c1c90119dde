#include "worst/race/ranking.h"

#include "base/tunables.h"
#include "worst/core/effort.h"

#include <math.h>

static double making_effort(const pw_worst_context *context, const pw_candidate *candidate) {
  return pw_candidate_forecast_making(candidate, context->options->size);
}

/* An input that takes very long to make must cost clearly more than the others to come first. */
static double discounted_score(const pw_worst_context *context, const pw_candidate *candidate) {
  bool is_long = making_effort(context, candidate) > PW_TUNED(worst_long_making);
  return is_long ? candidate->score * PW_TUNED(worst_long_making_discount) : candidate->score;
}

/* Whether it should lose a tie to an input that explains less, but is quicker to make. */
static bool loses_ties(const pw_worst_context *context, const pw_candidate *candidate) {
  double most = PW_TUNED(worst_tie_making);
  if (candidate->recipe->method->is_closed_form)
    most = PW_MAX(most, PW_TUNED(worst_tie_closed_form_share) * pw_effort_allowance(context));
  return making_effort(context, candidate) > most;
}

static bool is_ahead(const pw_worst_context *context, const pw_candidate *candidate,
                     const pw_candidate *other) {
  double margin = discounted_score(context, candidate) - discounted_score(context, other);
  if (fabs(margin) > PW_TUNED(worst_race_tie)) return margin > 0;
  bool other_loses = loses_ties(context, other);
  if (loses_ties(context, candidate) != other_loses) return other_loses;
  if (candidate->recipe->method != other->recipe->method) return candidate->recipe < other->recipe;
  return candidate->score > other->score;
}

/* Insertion sort, since ties within a margin make no total order. */
void pw_ranking_sort(const pw_worst_context *context, pw_candidates *candidates) {
  pw_candidate *items = candidates->items;
  for (size_t i = 1; i < candidates->count; i++)
    for (size_t k = i; k > 0 && is_ahead(context, &items[k], &items[k - 1]); k--) {
      pw_candidate moved = items[k];
      items[k] = items[k - 1];
      items[k - 1] = moved;
    }
}
