#include "worst/race/candidate.h"

#include "base/tunables.h"
#include "worst/growth/trend.h"

#include <math.h>

bool pw_candidate_is_allowed(const pw_worst_context *context, const pw_candidate *candidate) {
  return pw_method_is_allowed(context, candidate->recipe->method);
}

/* Larger sizes than the one asked for are no part of the question, and nor are the inputs that the
 * user's own is compared with. */
void pw_candidate_note(const pw_worst_context *context, const pw_candidate *candidate,
                       uint64_t size, const pw_outcome *outcome) {
  bool is_comparison = context->options->input && !pw_candidate_is_allowed(context, candidate);
  if (size <= context->options->size && !is_comparison) pw_worst_note_outcome(context, outcome);
}

double pw_candidate_forecast(const pw_candidate *candidate, uint64_t size) {
  pw_trend trend = pw_growth_trend(&candidate->curve);
  pw_growth growth = trend.growth.kind == PW_GROWTH_UNKNOWN ? trend.at_most : trend.growth;
  return pw_growth_extrapolate(growth, &candidate->curve, size);
}

double pw_candidate_forecast_steps(const pw_candidate *candidate, uint64_t size) {
  if (!candidate->curve.count) return -1;
  const pw_cost_point *last = &PW_LAST(candidate->curve);
  if (size <= last->size) return (double)candidate->steps;
  double cost = pw_candidate_forecast(candidate, size);
  double ratio = (cost + 1) / ((double)last->cost + 1);
  return cost < 0 ? -1 : (double)candidate->steps * PW_MAX(ratio, 1);
}

/* The effort is taken to grow as a power of the size, which the last two sizes give. If those took
 * too little to tell, it is linear, or quadratic for a candidate that has proved slow. */
double pw_candidate_forecast_making(const pw_candidate *candidate, uint64_t size) {
  if (!candidate->curve.count || size <= PW_LAST(candidate->curve).size) return 0;
  const pw_cost_point *last = &PW_LAST(candidate->curve);
  const double *effort = candidate->making_effort;
  double degree = candidate->is_slow ? 2 : 1;
  if (candidate->curve.count > 1 && effort[1] > PW_TUNED(worst_making_noise))
    degree = log(effort[0] / effort[1]) / log((double)last->size / (double)last[-1].size);
  double growth = pow((double)size / (double)last->size, degree);
  if (candidate->recipe->method->making == PW_MAKING_EXECUTES)
    growth =
        PW_MAX(growth, pw_candidate_forecast_steps(candidate, size) / (double)candidate->steps);
  return effort[0] * growth;
}

void pw_candidates_free(pw_candidates *candidates) {
  for (size_t i = 0; i < candidates->count; i++) {
    PW_RELEASE(candidates->items[i].curve);
    PW_RELEASE(candidates->items[i].real.costs);
  }
  PW_RELEASE(*candidates);
}
