/* Proposes recipes, races them, scales the winner to the size asked for, and verifies it. */
#include "worst/worst.h"

#include "worst/answer/challenge.h"
#include "worst/answer/scope.h"
#include "worst/answer/summary.h"
#include "worst/methods/propose.h"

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
  const pw_worst_options *asked; /* the context's options are a copy, with a ledger of its own */
  pw_worst_context context;      /* its result holds what describes no one input */
  pw_candidates candidates;
  pw_finalist best;
  bool is_saved; /* the best has been saved */
} analysis;

const char *pw_worst_method_name(pw_method method) {
  static const char *const names[] = {"auto",   "exhaustive", "generator", "policy",
                                      "search", "baseline",   "input"};
  return names[method];
}

/* The result so far. It borrows from the context's and the best finalist's. */
static pw_worst_result compose(const analysis *self) {
  const pw_worst_result *shared = self->context.result;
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
    if (note.kind == PW_NOTE_GAP && !pw_worst_is_gate(&self->context))
      note = (pw_note){.kind = PW_NOTE_WARNING, .text = note.text};
    pw_ledger_add(ledger, note);
  }
}

static void save(analysis *self) {
  if (!self->asked->save || self->is_saved) return;
  self->is_saved = true;
  pw_ledger ledger = {0};
  pw_ledger_merge(&ledger, self->asked->ledger);
  publish(self, self->context.options->ledger, &ledger);
  publish(self, &self->best.ledger, &ledger);
  pw_worst_result result = compose(self);
  self->asked->save(self->asked->context, &result, &ledger);
  pw_ledger_free(&ledger);
}

static bool is_eligible(const analysis *self, const pw_candidate *candidate) {
  return candidate->score >= 0 && pw_propose_allows(&self->context, candidate->recipe);
}

/* One that proved slow in the race must not use up the time of those behind it: it gets only a try
 * if it looks hopeless, or if one of them does half as well or explains the cost by collisions. */
static bool must_hurry(const analysis *self, const pw_candidate *candidate) {
  const pw_worst_context *context = &self->context;
  if (context->options->method != PW_METHOD_AUTO || !candidate->is_slow) return false;
  bool must = pw_candidate_seconds(context, candidate) >
              SCALING_SHARE * pw_budget_left(&context->options->budget);
  for (const pw_candidate *challenger = candidate + 1; challenger <= &PW_LAST(self->candidates);
       challenger++)
    must |= !challenger->is_slow &&
            (challenger->recipe->collides || challenger->score > candidate->score / 2);
  return must;
}

static pw_finalist scale(analysis *self, pw_candidate *candidate, bool hurries) {
  pw_budget budget =
      pw_worst_budget(&self->context, SCALING_SHARE, hurries ? TRY_SECONDS : INFINITY);
  pw_finalist finalist = pw_finalist_try(&self->context, &self->candidates, candidate, budget);
  candidate->was_hurried = hurries && candidate->fell && pw_budget_left(&budget) <= 0;
  return finalist;
}

static void adopt(analysis *self, pw_finalist finalist) {
  pw_finalist_drop(&self->context, &self->best);
  self->best = finalist;
  self->is_saved = false;
}

static void scale_first(analysis *self) {
  for (pw_candidate *candidate = self->candidates.items;
       candidate <= &PW_LAST(self->candidates) && !self->best.result.found; candidate++)
    if (is_eligible(self, candidate))
      adopt(self, scale(self, candidate, must_hurry(self, candidate)));
}

/* With an answer in hand, the time that is left goes to those that may beat it. */
static void challenge(analysis *self, bool those_that_solve) {
  pw_worst_context *context = &self->context;
  for (pw_candidate *challenger = self->candidates.items; challenger <= &PW_LAST(self->candidates);
       challenger++) {
    if (pw_recipe_solves(challenger->recipe) != those_that_solve ||
        !pw_challenge_may_win(context, &self->candidates, &self->best, challenger))
      continue;
    bool is_hopeless = pw_candidate_seconds(context, challenger) >
                       HOPELESS * pw_budget_left(&context->options->budget);
    if (is_hopeless && challenger->was_hurried) continue;
    bool is_awaited = !those_that_solve ||
                      (!is_hopeless && (challenger->was_hurried || pw_worst_is_gate(context)));
    save(self);
    pw_finalist finalist = scale(self, challenger, !is_awaited);
    if (pw_challenge_has_won(context, &self->best, &finalist))
      adopt(self, finalist);
    else
      pw_finalist_drop(context, &finalist);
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
  pw_worst_context *context = &self->context;
  pw_worst_result *result = &self->best.result;
  for (pw_candidate *candidate = self->candidates.items;
       candidate <= &PW_LAST(self->candidates) && result->others.count + 1 < context->options->top;
       candidate++) {
    if (candidate == self->best.candidate || candidate->fell || !is_eligible(self, candidate))
      continue;
    pw_finalist other = pw_finalist_new(context, candidate);
    pw_finalist_profile(context, &other);
    const pw_profile *hottest = &other.result.hottest;
    if (hottest->count && !shares_hot_loop(result, hottest->items[0].place)) {
      save(self);
      pw_finalist_drop(context, &other);
      other = scale(self, candidate, must_hurry(self, candidate));
    }
    if (other.result.found) {
      pw_finalist_profile(context, &other);
      PW_PUSH(result->others, other.result);
      other.result = (pw_worst_result){0};
    }
    pw_finalist_drop(context, &other);
  }
}

static void explain_failure(analysis *self, const pw_proposals *proposals) {
  pw_candidate *leader = self->candidates.items;
  for (pw_candidate *candidate = leader; candidate <= &PW_LAST(self->candidates); candidate++) {
    if (!pw_propose_allows(&self->context, candidate->recipe)) continue;
    adopt(self, pw_finalist_salvage(&self->context, &self->candidates, candidate));
    return;
  }
  /* If not even a baseline runs, that is the cause, whichever method then found nothing. */
  self->best.result.why_not = leader->score < 0 ? leader->why : proposals->why_none;
}

static void conclude(analysis *self, const pw_proposals *proposals, size_t input_count) {
  pw_worst_context *context = &self->context;
  double start = pw_budget_now();
  pw_race_run(context, &proposals->recipes, &self->candidates);
  pw_summary_race(context, &self->candidates, NULL, input_count);
  save(self);
  scale_first(self);
  if (self->best.result.found) {
    challenge(self, false);
    challenge(self, true);
    pw_challenge_note_dropped(context, &self->candidates, &self->best);
    pw_finalist_profile(context, &self->best);
    pw_summary_race(context, &self->candidates, self->best.candidate, input_count);
    add_others(self);
    pw_scope_note_result(context, &self->best.result);
  } else {
    explain_failure(self, proposals);
  }
  context->result->seconds.verify = pw_budget_now() - start - context->result->seconds.predict;
}

static void note_ending(const analysis *self) {
  const pw_worst_context *context = &self->context;
  bool is_late = pw_budget_left(&context->options->budget) <= 0;
  if (context->result->solver.disagreements)
    pw_ledger_gap(context->options->ledger, PW_GAP_SOLVER,
                  "Z3 disagreed with %" PRIu64 " answers of the cheap solver layers",
                  context->result->solver.disagreements);
  if (!self->best.result.found)
    pw_ledger_gap(self->asked->ledger, is_late ? PW_GAP_TIME : PW_GAP_LIMIT, "no input: %s",
                  self->best.result.why_not.message);
  else if (is_late)
    pw_ledger_gap(context->options->ledger, PW_GAP_TIME, "the time ran out; raise --timeout");
}

bool pw_worst_run(pw_target *target, const pw_worst_options *options, pw_worst_result *result,
                  pw_error *error) {
  *result = (pw_worst_result){0};
  pw_inputs inputs;
  if (!target->describe(target, options->size, &inputs, error)) return false;
  pw_ledger notes = {0};
  pw_worst_options own = *options;
  own.ledger = &notes;
  analysis self = {.asked = options, .context = {target, &own, result, NULL}};
  self.best = pw_finalist_new(&self.context, NULL);
  pw_error_set(&self.best.result.why_not, "the analysis ended before it had made one");
  pw_worst_open_context(&self.context);
  pw_scope_note_call(&self.context, &inputs);
  pw_proposals proposals = {0};
  bool proposed = pw_propose(&self.context, &inputs, &proposals, error);
  if (proposed) conclude(&self, &proposals, inputs.count);
  pw_candidates_free(&self.candidates);
  pw_proposals_free(&proposals);
  pw_worst_close_context(&self.context);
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
