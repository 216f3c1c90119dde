#include "worst/candidate.h"

#include "worst/account.h"

#include <inttypes.h>
#include <math.h>

pw_candidate pw_candidate_new(const pw_study *study, pw_runner *runner) {
  return (pw_candidate){.runner = runner,
                        .result = {.inputs.size = study->options->size,
                                   .method = study->options->method,
                                   .measured = PW_NO_COST,
                                   .random = PW_NO_COST,
                                   .predicted = -1,
                                   .verified_cost = PW_NO_COST,
                                   .verified_random = PW_NO_COST}};
}

/* A study that writes to the candidate. It borrows `options`. */
static pw_study aside(const pw_study *study, pw_candidate *candidate, pw_worst_options *options) {
  *options = *study->options;
  options->ledger = &candidate->ledger;
  return (pw_study){study->target, options, &candidate->result, study->executor};
}

pw_candidate pw_candidate_try(pw_study *study, const pw_runners *runners, pw_runner *runner,
                              pw_budget budget) {
  pw_candidate self = pw_candidate_new(study, runner);
  pw_worst_result *result = &self.result;
  pw_worst_options options;
  pw_study own = aside(study, &self, &options);
  pw_study_progress(study, "making the %s input of size %" PRIu64, pw_recipe_name(runner->recipe),
                    options.size);
  double start = pw_budget_now();
  pw_attempt attempt;
  bool made = pw_recipe_make(study, runner->recipe, options.size, budget,
                             options.want_smt ? &result->smt : NULL, &attempt);
  study->result->seconds.predict += pw_budget_now() - start;
  runner->answer = attempt.answer;
  runner->why = attempt.why;
  uint64_t verified_size = 0;
  result->found =
      made && pw_verify_input(&own, runner, &attempt.inputs, &verified_size, &runner->why);
  runner->was_scaled = true;
  runner->fell = !result->found;
  if (runner->fell) {
    pw_inputs_free(&attempt.inputs);
    return self;
  }
  result->inputs = attempt.inputs;
  if (pw_recipe_solves(runner->recipe)) result->satisfiability = "sat";
  pw_account_model(&own, runner);
  pw_account_costs(&own, runners, runner, verified_size, &study->result->samples);
  pw_study_count(study, &result->solver);
  return self;
}

pw_candidate pw_candidate_salvage(pw_study *study, const pw_runners *runners, pw_runner *runner) {
  static const char *const answers[] = {
      [PW_UNSAT] = "unsat", [PW_SAT] = "sat", [PW_UNKNOWN] = "unknown"};
  pw_candidate self = pw_candidate_new(study, runner);
  pw_worst_options options;
  pw_study own = aside(study, &self, &options);
  self.result.why_not = runner->why;
  pw_account_model(&own, runner);
  if (runner->recipe->method == PW_METHOD_GENERATOR)
    self.result.satisfiability = answers[runner->answer];
  /* An input that only took too long, or too much memory, to make is likely to exist. */
  if (runner->fell && runner->answer == PW_UNKNOWN && runner->curve.count) {
    uint64_t size = PW_MIN(PW_LAST(runner->curve).size, runner->size);
    if (size < options.size && pw_verify_cost(&own, runner, size, INFINITY) != PW_NO_COST)
      pw_account_costs(&own, runners, runner, size, &study->result->samples);
  }
  return self;
}

void pw_candidate_profile(pw_study *study, pw_candidate *candidate) {
  pw_worst_options options;
  pw_study own = aside(study, candidate, &options);
  pw_account_hottest(&own, candidate->runner);
}

void pw_candidate_drop(pw_study *study, pw_candidate *candidate) {
  for (size_t i = 0; i < pw_ledger_count(&candidate->ledger); i++) {
    pw_note note = pw_ledger_at(&candidate->ledger, i);
    if (note.kind == PW_NOTE_GAP && !pw_ledger_has_gap(study->options->ledger, note.gap))
      pw_ledger_add(study->options->ledger, note);
  }
  pw_ledger_free(&candidate->ledger);
  pw_worst_free(&candidate->result);
}
