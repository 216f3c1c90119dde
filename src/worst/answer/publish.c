#include "worst/answer/publish.h"

#include "worst/methods/saved.h"

#include <string.h>

static int by_cost(const void *left, const void *right) {
  const pw_contender *first = left, *second = right;
  return first->cost != second->cost ? (first->cost < second->cost) - (first->cost > second->cost)
                                     : strcmp(first->name, second->name);
}

/* Lists the best candidate of each name that ran at the size. */
static void list_contenders(const pw_candidates *candidates, uint64_t size,
                            pw_worst_result *result) {
  result->race_size = size;
  result->race.count = 0;
  for (const pw_candidate *each = candidates->items; each <= &PW_LAST(*candidates); each++) {
    const char *name = pw_recipe_name(each->recipe);
    bool is_new = each->score >= 0 && each->size == size;
    for (size_t i = 0; i < result->race.count; i++)
      is_new &= strcmp(result->race.items[i].name, name) != 0;
    if (is_new) PW_PUSH(result->race, (pw_contender){name, each->cost});
  }
  if (result->race.count)
    qsort(result->race.items, result->race.count, sizeof *result->race.items, by_cost);
}

/* Every run has the baselines anyway, so one is saved only if it won. */
void pw_publish_race(pw_final_round *round, const pw_candidate *winner) {
  const pw_candidates *candidates = &round->candidates;
  pw_worst_result *result = round->result;
  list_contenders(candidates, (winner ? winner : candidates->items)->size, result);
  json_decref(result->learned);
  result->learned = json_array();
  if (winner) pw_saved_write(winner->recipe, round->input_count, result->learned);
  for (const pw_candidate *each = candidates->items; each <= &PW_LAST(*candidates); each++)
    if (each != winner && each->recipe->method->role != PW_METHOD_BASELINE)
      pw_saved_write(each->recipe, round->input_count, result->learned);
}

/* With no limit on growth the question is only for an input, so a gap is just a warning. */
static void add_notes(const pw_worst_context *context, const pw_ledger *notes, pw_ledger *ledger) {
  for (size_t i = 0; i < pw_ledger_count(notes); i++) {
    pw_note note = pw_ledger_at(notes, i);
    if (note.kind == PW_NOTE_GAP && !pw_worst_is_gate(context))
      note = (pw_note){.kind = PW_NOTE_WARNING, .text = note.text};
    pw_ledger_add(ledger, note);
  }
}

/* Even where real runs refute the interpreter they confirm the growth, which is then theirs alone.
 */
static pw_finding judge_growth(const pw_worst_options *options, const pw_worst_answer *answer) {
  if (!answer->found || !pw_growth_exceeds(answer->growth, options->max_growth))
    return (pw_finding){0};
  return (pw_finding){
      .kind = "max-growth",
      .place = answer->hottest.count ? answer->hottest.items[0].place : (pw_place){0},
      .message = "the cost grows faster than the limit",
      .verdict = answer->verified_size ? PW_VERDICT_CONFIRMED : PW_VERDICT_UNDECIDED};
}

void pw_publish_answer(pw_final_round *round, const pw_finalist *best, pw_ledger *ledger) {
  const pw_worst_context *context = round->context;
  round->result->answer = best->answer;
  round->result->violation = judge_growth(context->options, &best->answer);
  round->result->solver = context->solver_counts;
  add_notes(context, context->ledger, ledger);
  add_notes(context, &best->ledger, ledger);
}

void pw_publish_save(pw_final_round *round, const pw_finalist *best) {
  const pw_worst_options *options = round->context->options;
  if (!options->save) return;
  pw_ledger ledger = {0};
  pw_ledger_merge(&ledger, options->ledger);
  pw_publish_answer(round, best, &ledger);
  options->save(options->context, round->result, &ledger);
  pw_ledger_free(&ledger);
}
