#include "worst/answer/finalist.h"

#include "worst/answer/summary.h"

#include <inttypes.h>
#include <math.h>

pw_finalist pw_finalist_new(const pw_worst_context *context, pw_candidate *candidate) {
  return (pw_finalist){.candidate = candidate,
                       .result = {.inputs.size = context->options->size,
                                  .method = context->options->method,
                                  .measured = PW_NO_COST,
                                  .random = PW_NO_COST,
                                  .predicted = -1,
                                  .verified_cost = PW_NO_COST,
                                  .verified_random = PW_NO_COST}};
}

/* A context that writes to the finalist. It borrows `options`. */
static pw_worst_context aside(const pw_worst_context *context, pw_finalist *finalist,
                              pw_worst_options *options) {
  *options = *context->options;
  options->ledger = &finalist->ledger;
  return (pw_worst_context){context->target, options, &finalist->result, context->executor};
}

pw_finalist pw_finalist_try(pw_worst_context *context, const pw_candidates *candidates,
                            pw_candidate *candidate, pw_budget budget) {
  pw_finalist self = pw_finalist_new(context, candidate);
  pw_worst_result *result = &self.result;
  pw_worst_options options;
  pw_worst_context own = aside(context, &self, &options);
  pw_worst_show_progress(context, "making the %s input of size %" PRIu64,
                         pw_recipe_name(candidate->recipe), options.size);
  double start = pw_budget_now();
  pw_attempt attempt;
  bool made = pw_recipe_make(context, candidate->recipe, options.size, budget,
                             options.want_smt ? &result->smt : NULL, &attempt);
  context->result->seconds.predict += pw_budget_now() - start;
  candidate->answer = attempt.answer;
  candidate->why = attempt.why;
  uint64_t verified_size = 0;
  result->found =
      made && pw_verify_input(&own, candidate, &attempt.inputs, &verified_size, &candidate->why);
  candidate->was_scaled = true;
  candidate->fell = !result->found;
  if (candidate->fell) {
    pw_inputs_free(&attempt.inputs);
    return self;
  }
  result->inputs = attempt.inputs;
  if (pw_recipe_solves(candidate->recipe)) result->satisfiability = "sat";
  pw_summary_model(&own, candidate);
  pw_summary_costs(&own, candidates, candidate, verified_size, &context->result->samples);
  pw_worst_add_counts(context, &result->solver);
  return self;
}

pw_finalist pw_finalist_salvage(pw_worst_context *context, const pw_candidates *candidates,
                                pw_candidate *candidate) {
  static const char *const answers[] = {
      [PW_UNSAT] = "unsat", [PW_SAT] = "sat", [PW_UNKNOWN] = "unknown"};
  pw_finalist self = pw_finalist_new(context, candidate);
  pw_worst_options options;
  pw_worst_context own = aside(context, &self, &options);
  self.result.why_not = candidate->why;
  pw_summary_model(&own, candidate);
  if (candidate->recipe->method == PW_METHOD_GENERATOR)
    self.result.satisfiability = answers[candidate->answer];
  /* An input that only took too long, or too much memory, to make is likely to exist. */
  if (candidate->fell && candidate->answer == PW_UNKNOWN && candidate->curve.count) {
    uint64_t size = PW_MIN(PW_LAST(candidate->curve).size, candidate->size);
    if (size < options.size && pw_verify_cost(&own, candidate, size, INFINITY) != PW_NO_COST)
      pw_summary_costs(&own, candidates, candidate, size, &context->result->samples);
  }
  return self;
}

void pw_finalist_profile(pw_worst_context *context, pw_finalist *finalist) {
  pw_worst_options options;
  pw_worst_context own = aside(context, finalist, &options);
  pw_summary_hottest(&own, finalist->candidate);
}

void pw_finalist_drop(pw_worst_context *context, pw_finalist *finalist) {
  for (size_t i = 0; i < pw_ledger_count(&finalist->ledger); i++) {
    pw_note note = pw_ledger_at(&finalist->ledger, i);
    if (note.kind == PW_NOTE_GAP && !pw_ledger_has_gap(context->options->ledger, note.gap))
      pw_ledger_add(context->options->ledger, note);
  }
  pw_ledger_free(&finalist->ledger);
  pw_worst_free(&finalist->result);
}
