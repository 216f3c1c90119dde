#include "worst/worst.h"

#include "worst/answer/publish.h"
#include "worst/answer/scope.h"
#include "worst/answer/select.h"
#include "worst/methods/propose.h"
#include "worst/methods/table.h"
#include "worst/race/race.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

bool pw_worst_find_method(const char *name, const char **method, pw_error *error) {
  *method = NULL;
  if (strcmp(name, "auto") == 0) return true;
  pw_text known = {0};
  const char *last = "";
  for (const pw_method *const *row = pw_methods; *row; row++) {
    if ((*row)->role != PW_METHOD_SELECTABLE || strcmp((*row)->name, last) == 0) continue;
    last = (*row)->name;
    if (strcmp(name, last) == 0) *method = last;
    pw_text_format(&known, ", %s", last);
  }
  if (!*method) pw_error_set(error, "--method takes one of auto%s; not '%s'", known.bytes, name);
  pw_text_free(&known);
  return *method != NULL;
}

/* False if what an earlier run learned cannot be read. */
static bool analyse(pw_final_round *round, const pw_inputs *inputs, pw_finalist *best,
                    pw_error *error) {
  pw_worst_result *result = round->result;
  pw_proposals proposals = {0};
  double start = pw_budget_now();
  bool is_proposed = pw_propose_recipes(round->context, inputs, &proposals, error);
  if (is_proposed) {
    for (size_t i = 0; i < proposals.samples.count; i++)
      PW_PUSH(result->samples, proposals.samples.items[i]);
    result->search = proposals.search;
    result->seconds.model = proposals.fitting_seconds;
    result->seconds.explore = pw_budget_now() - start - result->seconds.model;
    start = pw_budget_now();
    pw_race_run(round->context, &proposals.recipes, &round->candidates);
    pw_select_answer(round, &proposals.why_none, best);
    result->seconds.verify = pw_budget_now() - start - result->seconds.predict;
  }
  best->candidate = NULL;
  pw_candidates_free(&round->candidates);
  pw_proposals_free(&proposals);
  return is_proposed;
}

/* Having no input is a gap even with no limit on growth, so it goes straight to the caller. */
static void note_ending(const pw_worst_context *context, const pw_worst_answer *answer) {
  bool is_late = pw_budget_left(&context->options->budget) <= 0;
  if (context->solver_counts.disagreements)
    pw_ledger_gap(context->ledger, PW_GAP_SOLVER,
                  "Z3 disagreed with %" PRIu64 " answers of the cheap solver layers",
                  context->solver_counts.disagreements);
  if (!answer->found)
    pw_ledger_gap(context->options->ledger, is_late ? PW_GAP_TIME : PW_GAP_LIMIT, "no input: %s",
                  answer->why_not.message);
  else if (is_late)
    pw_ledger_gap(context->ledger, PW_GAP_TIME, "the time ran out; raise --timeout");
}

bool pw_worst_run(pw_target *target, const pw_worst_options *options, pw_worst_result *result,
                  pw_error *error) {
  assert(options->top >= 1 && options->ledger);
  *result = (pw_worst_result){0};
  pw_inputs inputs;
  if (!target->describe(target, options->size, &inputs, error)) return false;
  pw_ledger notes = {0};
  pw_worst_context context = {.target = target, .options = options, .ledger = &notes};
  pw_final_round round = {.context = &context, .input_count = inputs.count, .result = result};
  pw_finalist best = pw_finalist_new(&round, NULL);
  pw_error_set(&best.answer.why_not, "the analysis ended before it had made one");

  pw_worst_open_context(&context, NULL);
  pw_scope_note_call(&context, &inputs);
  bool is_valid = analyse(&round, &inputs, &best, error);
  pw_worst_close_context(&context);

  if (is_valid) note_ending(&context, &best.answer);
  if (target->state_premises) target->state_premises(target, &notes);
  pw_publish_answer(&round, &best, options->ledger);
  pw_ledger_free(&best.ledger);
  pw_ledger_free(&notes);
  return is_valid;
}
