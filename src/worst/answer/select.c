#include "worst/answer/select.h"

#include "base/tunables.h"
#include "worst/answer/challenge.h"
#include "worst/answer/loops.h"
#include "worst/answer/publish.h"
#include "worst/answer/scope.h"
#include "worst/answer/timing.h"
#include "worst/core/effort.h"

#include <inttypes.h>
#include <math.h>

typedef struct selection {
  pw_final_round *round;
  pw_worst_context *context;
  pw_candidate *first, *end;
  pw_finalist *best;
  bool is_saved; /* the best has been saved */
} selection;

static void save(selection *self) {
  if (!self->is_saved) pw_publish_save(self->round, self->best);
  self->is_saved = true;
}

static void adopt(selection *self, pw_finalist finalist) {
  pw_finalist_drop(self->round, self->best);
  *self->best = finalist;
  self->is_saved = false;
}

static bool is_eligible(const selection *self, const pw_candidate *candidate) {
  return candidate->score >= 0 && pw_candidate_is_allowed(self->context, candidate);
}

static double making_effort(const selection *self, const pw_candidate *candidate) {
  return pw_candidate_forecast_making(candidate, self->context->options->size);
}

/* As a multiple of what --timeout is worth. */
static double making_share(const selection *self, const pw_candidate *candidate) {
  return making_effort(self, candidate) / pw_effort_allowance(self->context);
}

/* Any that stayed in the race is quicker than one that proved slow. Of two executions, the
 * forecasts tell. */
static bool is_quicker(const selection *self, const pw_candidate *other,
                       const pw_candidate *candidate) {
  if (other->is_slow || !is_eligible(self, other)) return false;
  if (candidate->is_slow) return true;
  return candidate->recipe->method->making == PW_MAKING_EXECUTES &&
         other->recipe->method->making == PW_MAKING_EXECUTES &&
         making_effort(self, other) * PW_TUNED(worst_quicker_factor) <
             making_effort(self, candidate);
}

/* One that is slow to make must not use up the time of those behind it. At first it gets only a
 * short try if it is unlikely to finish, or if a quick one behind it scored nearly as well. */
static bool gets_short_try(const selection *self, const pw_candidate *candidate) {
  for (const pw_candidate *other = candidate + 1; other < self->end; other++)
    if (is_quicker(self, other, candidate) &&
        other->score > PW_TUNED(worst_stand_in_share) * candidate->score)
      return true;
  return pw_worst_is_auto(self->context) && candidate->is_slow &&
         making_share(self, candidate) > PW_TUNED(worst_unlikely_share);
}

/* A short try is not begun if it would be far too short. */
static pw_finalist try_candidate(selection *self, pw_candidate *candidate, bool is_short) {
  if (is_short &&
      making_effort(self, candidate) > PW_TUNED(worst_quicker_factor) * PW_TUNED(worst_short_try)) {
    candidate->final = PW_FINAL_POSTPONED;
    candidate->failure = (pw_make_failure){.answer = PW_UNKNOWN};
    pw_error_set(&candidate->failure.why,
                 "its input of size %" PRIu64 " would take too long to make",
                 self->context->options->size);
    return pw_finalist_new(self->round, candidate);
  }
  pw_budget budget = pw_effort_budget(self->context, PW_TUNED(worst_final_time_share),
                                      is_short ? PW_TUNED(worst_short_try) : INFINITY);
  pw_finalist finalist = pw_finalist_try(self->round, candidate, budget);
  if (candidate->final == PW_FINAL_FAILED && candidate->failure.answer == PW_UNKNOWN &&
      pw_effort_is_spent(&budget))
    candidate->final = PW_FINAL_POSTPONED;
  return finalist;
}

static void find_first(selection *self) {
  for (pw_candidate *each = self->first; each < self->end && !self->best->answer.found; each++)
    if (is_eligible(self, each)) adopt(self, try_candidate(self, each, gets_short_try(self, each)));
}

/* A challenger that needs the solver gets all the time that is left only if it was postponed or a
 * gate depends on it, and then not if it is hopeless. */
static void challenge(selection *self, pw_candidate *challenger) {
  pw_worst_context *context = self->context;
  if (!pw_challenge_may_win(context, &self->round->candidates, self->best, challenger)) return;
  bool was_postponed = challenger->final == PW_FINAL_POSTPONED;
  bool is_hopeless = making_share(self, challenger) > PW_TUNED(worst_hopeless_share);
  if (is_hopeless && was_postponed) return;
  bool is_awaited = !pw_recipe_solves(challenger->recipe) ||
                    (!is_hopeless && (was_postponed || pw_worst_is_gate(context)));
  save(self);
  pw_finalist finalist = try_candidate(self, challenger, !is_awaited);
  if (pw_challenge_has_won(context, self->best, &finalist))
    adopt(self, finalist);
  else
    pw_finalist_drop(self->round, &finalist);
}

/* Those that need no solver go first, as they are quick. */
static void challenge_all(selection *self) {
  for (pw_candidate *each = self->first; each < self->end; each++)
    if (!pw_recipe_solves(each->recipe)) challenge(self, each);
  for (pw_candidate *each = self->first; each < self->end; each++)
    if (pw_recipe_solves(each->recipe)) challenge(self, each);
}

static bool is_in_hot_loop(const pw_worst_answer *answer, pw_place place) {
  double hot = PW_TUNED(worst_hot_share) * (double)answer->profile_total;
  for (size_t i = 0; i < answer->hottest.count; i++) {
    const pw_line_cost *line = &answer->hottest.items[i];
    if ((i == 0 || (double)line->cost >= hot) && line->place.file == place.file &&
        line->place.line == place.line)
      return true;
  }
  return false;
}

/* Whether its hottest line lies outside the hot loops of all the inputs so far. */
static bool has_new_hot_loop(selection *self, pw_candidate *candidate) {
  const pw_worst_result *result = self->round->result;
  pw_finalist probe = pw_finalist_new(self->round, candidate);
  pw_finalist_profile(self->round, &probe);
  const pw_profile *lines = &probe.answer.hottest;
  bool is_new = lines->count && !is_in_hot_loop(&self->best->answer, lines->items[0].place);
  for (size_t i = 0; is_new && i < result->others.count; i++)
    is_new = !is_in_hot_loop(&result->others.items[i], lines->items[0].place);
  pw_finalist_drop(self->round, &probe);
  return is_new;
}

static void add_others(selection *self) {
  pw_worst_result *result = self->round->result;
  for (pw_candidate *each = self->first;
       each < self->end && result->others.count + 1 < self->context->options->top; each++) {
    if (each == self->best->candidate || pw_candidate_is_set_aside(each) ||
        !is_eligible(self, each) || !has_new_hot_loop(self, each))
      continue;
    save(self);
    pw_finalist other = try_candidate(self, each, gets_short_try(self, each));
    if (other.answer.found) {
      pw_finalist_profile(self->round, &other);
      pw_timing_add(self->context, each, &other.answer);
      PW_PUSH(result->others, other.answer);
      other.answer = (pw_worst_answer){0};
    }
    pw_finalist_drop(self->round, &other);
  }
}

static void explain_failure(selection *self, const pw_error *why_none) {
  for (pw_candidate *each = self->first; each < self->end; each++) {
    if (!pw_candidate_is_allowed(self->context, each)) continue;
    adopt(self, pw_finalist_salvage(self->round, each));
    return;
  }
  /* If not even a baseline runs, that is the cause, whichever method then found nothing. */
  self->best->answer.why_not = self->first->score < 0 ? self->first->failure.why : *why_none;
}

void pw_select_answer(pw_final_round *round, const pw_error *why_none, pw_finalist *best) {
  pw_candidates *candidates = &round->candidates;
  selection self = {.round = round,
                    .context = round->context,
                    .first = candidates->items,
                    .end = candidates->items + candidates->count,
                    .best = best};
  pw_publish_race(round, NULL);
  save(&self);
  pw_survey survey = {0};
  pw_loops_survey(round, &survey);
  find_first(&self);
  if (!best->answer.found) {
    explain_failure(&self, why_none);
    pw_loops_report(round, &survey, best);
    return;
  }
  challenge_all(&self);
  pw_challenge_note_dropped(self.context, candidates, best);
  pw_finalist_profile(round, best);
  pw_publish_race(round, best->candidate);
  pw_loops_report(round, &survey, best);
  add_others(&self);
  pw_timing_add(self.context, best->candidate, &best->answer);
  pw_scope_note_answer(self.context, &best->answer);
}
