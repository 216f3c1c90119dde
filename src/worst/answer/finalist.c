#include "worst/answer/finalist.h"

#include "worst/answer/summary.h"
#include "worst/answer/verify.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>

pw_finalist pw_finalist_new(const pw_final_round *round, pw_candidate *candidate) {
  return (pw_finalist){.candidate = candidate,
                       .answer = pw_worst_empty_answer(round->context->options->size)};
}

/* Sends the context's notes to the finalist's own ledger. The caller puts back the one returned. */
static pw_ledger *enter(pw_final_round *round, pw_finalist *self) {
  pw_ledger *shared = round->context->ledger;
  round->context->ledger = &self->ledger;
  return shared;
}

static void add_costs(pw_final_round *round, pw_finalist *self) {
  pw_summary_add_costs(round->context, &round->candidates, self->candidate, &round->result->samples,
                       &self->answer);
}

static bool make(pw_final_round *round, pw_finalist *self, pw_budget budget) {
  const pw_worst_options *options = round->context->options;
  const pw_recipe *recipe = self->candidate->recipe;
  pw_worst_show_progress(round->context, "making the %s input of size %" PRIu64,
                         pw_recipe_name(recipe), options->size);
  double start = pw_budget_now();
  pw_attempt attempt;
  bool is_made = pw_recipe_make(round->context, recipe, options->size, budget,
                                options->want_smt ? &self->answer.smt : NULL, &attempt);
  round->result->seconds.predict += pw_budget_now() - start;
  self->candidate->failure = attempt.failure;
  if (is_made)
    self->answer.inputs = attempt.inputs;
  else
    pw_inputs_free(&attempt.inputs);
  return is_made;
}

static void verify(pw_final_round *round, pw_finalist *self) {
  pw_worst_answer *answer = &self->answer;
  answer->verdict = pw_verify_input(round->context, self->candidate, &answer->inputs,
                                    &answer->verified_size, &self->candidate->failure.why);
  answer->found = answer->verdict != PW_VERDICT_REFUTED;
  if (!answer->found) return;
  if (pw_recipe_solves(self->candidate->recipe)) answer->satisfiability = "sat";
  pw_summary_add_model(round->context, self->candidate, answer);
  add_costs(round, self);
}

pw_finalist pw_finalist_try(pw_final_round *round, pw_candidate *candidate, pw_budget budget) {
  assert(candidate->score >= 0 && candidate->final != PW_FINAL_FAILED);
  pw_finalist self = pw_finalist_new(round, candidate);
  pw_ledger *shared = enter(round, &self);
  if (make(round, &self, budget)) verify(round, &self);
  round->context->ledger = shared;
  candidate->final = self.answer.found ? PW_FINAL_PASSED : PW_FINAL_FAILED;
  return self;
}

/* An input that only took too much effort or memory to make is likely to exist, so the largest of
 * the race is verified in its place. */
static void verify_smaller(pw_final_round *round, pw_finalist *self) {
  pw_candidate *candidate = self->candidate;
  if (!pw_candidate_is_set_aside(candidate) || candidate->failure.answer != PW_UNKNOWN ||
      !candidate->curve.count)
    return;
  uint64_t size = PW_MIN(PW_LAST(candidate->curve).size, candidate->size);
  if (size >= round->context->options->size ||
      pw_verify_cost(round->context, candidate, size, INFINITY) == PW_NO_COST)
    return;
  self->answer.verified_size = size;
  self->answer.verdict = PW_VERDICT_CONFIRMED;
  add_costs(round, self);
}

pw_finalist pw_finalist_salvage(pw_final_round *round, pw_candidate *candidate) {
  static const char *const answers[] = {
      [PW_UNSAT] = "unsat", [PW_SAT] = "sat", [PW_UNKNOWN] = "unknown"};
  pw_finalist self = pw_finalist_new(round, candidate);
  self.answer.why_not = candidate->failure.why;
  if (candidate->failure.was_predicted)
    self.answer.satisfiability = answers[candidate->failure.answer];
  pw_summary_add_model(round->context, candidate, &self.answer);
  pw_ledger *shared = enter(round, &self);
  verify_smaller(round, &self);
  round->context->ledger = shared;
  return self;
}

void pw_finalist_profile(pw_final_round *round, pw_finalist *finalist) {
  pw_ledger *shared = enter(round, finalist);
  pw_summary_add_profile(round->context, finalist->candidate, &finalist->answer);
  round->context->ledger = shared;
}

void pw_finalist_drop(pw_final_round *round, pw_finalist *finalist) {
  pw_ledger *shared = round->context->ledger;
  for (size_t i = 0; i < pw_ledger_count(&finalist->ledger); i++) {
    pw_note note = pw_ledger_at(&finalist->ledger, i);
    if (note.kind == PW_NOTE_GAP && !pw_ledger_has_gap(shared, note.gap))
      pw_ledger_add(shared, note);
  }
  pw_ledger_free(&finalist->ledger);
  pw_worst_free_answer(&finalist->answer);
}
