/* Proposes recipes, races them, scales the winner to the size asked for, and verifies it. */
#include "worst/worst.h"

#include "worst/account.h"
#include "worst/propose.h"
#include "worst/rivals.h"
#include "worst/scope.h"

#include <inttypes.h>
#include <math.h>

/* A line with this share of an input's cost is part of its hot loop. */
static const double HOT_SHARE = 0.1;
/* Making an input may take this share of the time left. The rest is for verifying it, or another.
 */
static const double SCALING_SHARE = 0.85;
/* An input that is forecast to take this many times its allowance to make is not waited for. */
static const double HOPELESS = 4;
enum { TRY_SECONDS = 2 };

typedef struct analysis {
  const pw_worst_options *asked; /* the study's options are a copy, with a ledger of its own */
  pw_study study;                /* its result holds what describes no one input */
  pw_runners runners;
  pw_candidate best;
  bool is_saved; /* the best has been saved */
} analysis;

const char *pw_worst_method_name(pw_method method) {
  static const char *const names[] = {"auto",   "exhaustive", "generator", "policy",
                                      "search", "baseline",   "input"};
  return names[method];
}

/* The result so far. It borrows from the study's and the best candidate's. */
static pw_worst_result compose(const analysis *self) {
  const pw_worst_result *shared = self->study.result;
  pw_worst_result result = self->best.result;
  result.samples = shared->samples;
  result.race_size = shared->race_size;
  result.race = shared->race;
  result.seconds = shared->seconds;
  result.solver = shared->solver;
  result.learned = shared->learned;
  return result;
}

/* With no limit on growth the question is only for an input, so a gap is just a warning. */
static void publish(const analysis *self, const pw_ledger *notes, pw_ledger *ledger) {
  for (size_t i = 0; i < pw_ledger_count(notes); i++) {
    pw_note note = pw_ledger_at(notes, i);
    if (note.kind == PW_NOTE_GAP && !pw_study_is_gate(&self->study))
      note = (pw_note){.kind = PW_NOTE_WARNING, .text = note.text};
    pw_ledger_add(ledger, note);
  }
}

static void save(analysis *self) {
  if (!self->asked->save || self->is_saved) return;
  self->is_saved = true;
  pw_ledger ledger = {0};
  pw_ledger_merge(&ledger, self->asked->ledger);
  publish(self, self->study.options->ledger, &ledger);
  publish(self, &self->best.ledger, &ledger);
  pw_worst_result result = compose(self);
  self->asked->save(self->asked->context, &result, &ledger);
  pw_ledger_free(&ledger);
}

static bool is_eligible(const analysis *self, const pw_runner *runner) {
  return runner->standing >= 0 && pw_propose_allows(&self->study, runner->recipe);
}

/* One that proved slow in the race must not use up the time of those behind it: it gets only a try
 * if it looks hopeless, or if one of them does half as well or explains the cost by collisions. */
static bool must_hurry(const analysis *self, const pw_runner *runner) {
  const pw_study *study = &self->study;
  if (study->options->method != PW_METHOD_AUTO || !runner->is_slow) return false;
  bool must =
      pw_runner_seconds(study, runner) > SCALING_SHARE * pw_budget_left(&study->options->budget);
  for (const pw_runner *rival = runner + 1; rival <= &PW_LAST(self->runners); rival++)
    must |= !rival->is_slow && (rival->recipe->collides || rival->standing > runner->standing / 2);
  return must;
}

static pw_candidate scale(analysis *self, pw_runner *runner, bool hurries) {
  pw_budget budget = pw_study_budget(&self->study, SCALING_SHARE, hurries ? TRY_SECONDS : INFINITY);
  pw_candidate candidate = pw_candidate_try(&self->study, &self->runners, runner, budget);
  runner->was_hurried = hurries && runner->fell && pw_budget_left(&budget) <= 0;
  return candidate;
}

static void adopt(analysis *self, pw_candidate candidate) {
  pw_candidate_drop(&self->study, &self->best);
  self->best = candidate;
  self->is_saved = false;
}

static void scale_first(analysis *self) {
  for (pw_runner *runner = self->runners.items;
       runner <= &PW_LAST(self->runners) && !self->best.result.found; runner++)
    if (is_eligible(self, runner)) adopt(self, scale(self, runner, must_hurry(self, runner)));
}

/* With an answer in hand, the time that is left goes to those that may beat it. */
static void challenge(analysis *self, bool those_that_solve) {
  pw_study *study = &self->study;
  for (pw_runner *rival = self->runners.items; rival <= &PW_LAST(self->runners); rival++) {
    if (pw_recipe_solves(rival->recipe) != those_that_solve ||
        !pw_rivals_may_win(study, &self->runners, &self->best, rival))
      continue;
    bool is_hopeless =
        pw_runner_seconds(study, rival) > HOPELESS * pw_budget_left(&study->options->budget);
    if (is_hopeless && rival->was_hurried) continue;
    bool is_awaited =
        !those_that_solve || (!is_hopeless && (rival->was_hurried || pw_study_is_gate(study)));
    save(self);
    pw_candidate candidate = scale(self, rival, !is_awaited);
    if (pw_rivals_has_won(study, &self->best, &candidate))
      adopt(self, candidate);
    else
      pw_candidate_drop(study, &candidate);
  }
}

static bool shares_hot_loop(const pw_worst_result *result, pw_place place) {
  for (size_t i = 0; i < result->hottest.count; i++) {
    const pw_line_cost *line = &result->hottest.items[i];
    bool is_hot = i == 0 || (double)line->cost >= HOT_SHARE * (double)result->profile_total;
    if (is_hot && line->place.file == place.file && line->place.line == place.line) return true;
  }
  for (size_t i = 0; i < result->others.count; i++)
    if (shares_hot_loop(&result->others.items[i], place)) return true;
  return false;
}

static void add_others(analysis *self) {
  pw_study *study = &self->study;
  pw_worst_result *result = &self->best.result;
  for (pw_runner *runner = self->runners.items;
       runner <= &PW_LAST(self->runners) && result->others.count + 1 < study->options->top;
       runner++) {
    if (runner == self->best.runner || runner->fell || !is_eligible(self, runner)) continue;
    pw_candidate other = pw_candidate_new(study, runner);
    pw_candidate_profile(study, &other);
    const pw_profile *hottest = &other.result.hottest;
    if (hottest->count && !shares_hot_loop(result, hottest->items[0].place)) {
      save(self);
      pw_candidate_drop(study, &other);
      other = scale(self, runner, must_hurry(self, runner));
    }
    if (other.result.found) {
      pw_candidate_profile(study, &other);
      PW_PUSH(result->others, other.result);
      other.result = (pw_worst_result){0};
    }
    pw_candidate_drop(study, &other);
  }
}

static void explain_failure(analysis *self, const pw_proposals *proposals) {
  pw_runner *leader = self->runners.items;
  for (pw_runner *runner = leader; runner <= &PW_LAST(self->runners); runner++) {
    if (!pw_propose_allows(&self->study, runner->recipe)) continue;
    adopt(self, pw_candidate_salvage(&self->study, &self->runners, runner));
    return;
  }
  /* If not even a baseline runs, that is the cause, whichever method then found nothing. */
  self->best.result.why_not = leader->standing < 0 ? leader->why : proposals->why_none;
}

static void conclude(analysis *self, const pw_proposals *proposals, size_t input_count) {
  pw_study *study = &self->study;
  double start = pw_budget_now();
  pw_race_run(study, &proposals->recipes, &self->runners);
  pw_account_race(study, &self->runners, NULL, input_count);
  save(self);
  scale_first(self);
  if (self->best.result.found) {
    challenge(self, false);
    challenge(self, true);
    pw_rivals_note_dropped(study, &self->runners, &self->best);
    pw_candidate_profile(study, &self->best);
    pw_account_race(study, &self->runners, self->best.runner, input_count);
    add_others(self);
    pw_scope_note_result(study, &self->best.result);
  } else {
    explain_failure(self, proposals);
  }
  study->result->seconds.verify = pw_budget_now() - start - study->result->seconds.predict;
}

static void note_ending(const analysis *self) {
  const pw_study *study = &self->study;
  bool is_late = pw_budget_left(&study->options->budget) <= 0;
  if (study->result->solver.disagreements)
    pw_ledger_gap(study->options->ledger, PW_GAP_SOLVER,
                  "Z3 disagreed with %" PRIu64 " answers of the cheap solver layers",
                  study->result->solver.disagreements);
  if (!self->best.result.found)
    pw_ledger_gap(self->asked->ledger, is_late ? PW_GAP_TIME : PW_GAP_LIMIT, "no input: %s",
                  self->best.result.why_not.message);
  else if (is_late)
    pw_ledger_gap(study->options->ledger, PW_GAP_TIME, "the time ran out; raise --timeout");
}

bool pw_worst_run(pw_target *target, const pw_worst_options *options, pw_worst_result *result,
                  pw_error *error) {
  *result = (pw_worst_result){0};
  pw_inputs inputs;
  if (!target->describe(target, options->size, &inputs, error)) return false;
  pw_ledger notes = {0};
  pw_worst_options own = *options;
  own.ledger = &notes;
  analysis self = {.asked = options, .study = {target, &own, result, NULL}};
  self.best = pw_candidate_new(&self.study, NULL);
  pw_error_set(&self.best.result.why_not, "the analysis ended before it had made one");
  pw_study_open(&self.study);
  pw_scope_note_call(&self.study, &inputs);
  pw_proposals proposals = {0};
  bool proposed = pw_propose(&self.study, &inputs, &proposals, error);
  if (proposed) conclude(&self, &proposals, inputs.count);
  pw_runners_free(&self.runners);
  pw_proposals_free(&proposals);
  pw_study_close(&self.study);
  if (proposed) note_ending(&self);
  if (target->state_premises) target->state_premises(target, &notes);
  publish(&self, &notes, options->ledger);
  publish(&self, &self.best.ledger, options->ledger);
  *result = compose(&self);
  pw_ledger_free(&self.best.ledger);
  pw_ledger_free(&notes);
  return proposed;
}

void pw_worst_free(pw_worst_result *result) {
  for (size_t i = 0; i < result->others.count; i++) pw_worst_free(&result->others.items[i]);
  PW_RELEASE(result->others);
  pw_inputs_free(&result->inputs);
  for (size_t i = 0; i < result->model_text.count; i++) free(result->model_text.items[i]);
  PW_RELEASE(result->model_text);
  PW_RELEASE(result->samples);
  PW_RELEASE(result->curve);
  PW_RELEASE(result->race);
  PW_RELEASE(result->hottest);
  json_decref(result->learned);
  result->learned = NULL;
  pw_text_free(&result->smt);
}
