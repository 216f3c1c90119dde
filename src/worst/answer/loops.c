#include "worst/answer/loops.h"

#include "base/tunables.h"
#include "worst/answer/publish.h"
#include "worst/answer/timing.h"
#include "worst/core/effort.h"
#include "worst/gauge/ladder.h"
#include "worst/growth/trend.h"

#include <math.h>

/* A loop counts if it is on course to double its input's cost by a size so many times larger. The
 * manual states this. */
enum { FAR_SIZE_FACTOR = 64 };
/* About the fewest instructions for a turn of a loop, or for a unit of a library's work. */
enum { LEAST_TURN_COST = 4 };

/* A real libc works through about so many bytes of a string in the time of one edge. */
enum { BULK_SPEED = 32 };

static const pw_growth N_LOG_N = {PW_GROWTH_LOGARITHMIC, 1};

typedef struct surveyor {
  pw_worst_context *context;
  pw_survey *survey;
  pw_gauge gauge;
  pw_known_culprits known;
  pw_candidate *candidate;
  uint64_t bend_size;
} surveyor;

static bool is_suspect(const pw_worst_context *context, const pw_candidate *candidate) {
  const pw_method *method = candidate->recipe->method;
  if (candidate->score < 0 || !pw_candidate_is_allowed(context, candidate)) return false;
  pw_growth growth = pw_growth_trend(&candidate->curve).at_most;
  return !method->has_only_samples &&
         (method->may_hide_growth || candidate->was_cut_off || growth.kind == PW_GROWTH_UNKNOWN ||
          (pw_growth_exceeds(growth, N_LOG_N) &&
           pw_growth_exceeds(growth, context->options->max_growth)));
}

static bool make_rung(void *data, uint64_t size, pw_inputs *inputs) {
  const surveyor *self = data;
  const pw_recipe *recipe = self->candidate->recipe;
  size = pw_worst_align_size(self->context, size, pw_recipe_period(recipe));
  if (pw_candidate_forecast_making(self->candidate, size) > PW_TUNED(worst_survey_making))
    return false;
  pw_attempt attempt;
  bool is_made = pw_recipe_make(
      self->context, recipe, size,
      pw_effort_limit(self->context, self->gauge.budget, 2 * PW_TUNED(worst_survey_making)), NULL,
      &attempt);
  *inputs = attempt.inputs;
  return is_made;
}

/* A halving of the size asked for, so that the rungs pass through that. */
static uint64_t first_size(const surveyor *self) {
  const pw_cost_points *curve = &self->candidate->curve;
  uint64_t size = self->context->options->size;
  uint64_t most = PW_MIN(size, curve->count ? PW_LAST(*curve).size : 1) / 8;
  while (size > PW_MAX(most, 1)) size /= 2;
  return size;
}

static bool matters(const surveyor *self, const pw_reading *top, const pw_culprit *culprit,
                    const pw_surveyed_loop *found) {
  uint64_t far = PW_MAX(self->context->options->size * FAR_SIZE_FACTOR, 8 * top->size);
  double own = pw_growth_extrapolate(found->loop.growth, &found->curve, far);
  double rest = (double)(top->total - culprit->count) * (double)far / (double)top->size;
  if (pw_gauge_edge(&self->gauge, culprit->counter)->is_bulk) own /= BULK_SPEED;
  return pw_growth_exceeds(found->loop.growth, self->context->options->max_growth) &&
         pw_growth_exceeds(found->loop.growth, N_LOG_N) && own >= rest;
}

static void add_loop(surveyor *self, const pw_ladder *ladder, const pw_culprit *culprit) {
  const pw_reading *top = &PW_LAST(ladder->rungs);
  pw_surveyed_loop found = {
      {.place = culprit->place,
       .function = pw_gauge_edge(&self->gauge, culprit->counter)->name,
       .turns = {top->size, culprit->count, PW_NO_COST, false}},
      .turn_cost =
          self->gauge.counts_lines || self->context->target->runs_interpreted ? 1 : LEAST_TURN_COST,
      .candidate = self->candidate};
  found.loop.growth = pw_ladder_growth(ladder, culprit, &found.curve);
  bool is_wanted = culprit->place.file && matters(self, top, culprit, &found);
  for (size_t i = 0; i < self->survey->loops.count; i++)
    is_wanted &= !pw_is_same_line(self->survey->loops.items[i].loop.place, culprit->place);
  if (!is_wanted) {
    PW_RELEASE(found.curve);
    return;
  }
  pw_culprits_learn(&self->gauge, &self->known, pw_ladder_top(ladder), culprit);
  PW_PUSH(self->survey->loops, found);
}

/* Whether all that grows too fast at the top of the ladder is by now among the loops. */
static bool is_explained(const surveyor *self, const pw_ladder *ladder) {
  if (ladder->rungs.count < 3) return false;
  pw_culprits all = {0};
  pw_culprits_find(&self->gauge, pw_ladder_top(ladder), PW_TUNED(worst_steep_degree), &all);
  size_t count = all.count;
  pw_culprits_sift(&self->gauge, &self->known, pw_ladder_top(ladder), &all);
  bool has_known = all.count < count;
  PW_RELEASE(all);
  return has_known;
}

static void survey_candidate(surveyor *self) {
  pw_ladder ladder = {.gauge = &self->gauge,
                      .make = make_rung,
                      .data = self,
                      .known = &self->known,
                      .most_work = PW_TUNED(worst_survey_work),
                      .most_further_work = PW_TUNED(worst_further_work)};
  if (self->candidate->curve.count) ladder.least_size = PW_LAST(self->candidate->curve).size / 4;
  if (self->candidate->recipe->method->may_hide_growth && !self->survey->loops.count)
    ladder.least_size = PW_MIN(self->context->options->size, PW_TUNED(worst_race_elements));
  pw_ladder_climb(&ladder, first_size(self));
  size_t before = self->survey->loops.count;
  for (size_t i = 0; i < ladder.culprits.count; i++)
    add_loop(self, &ladder, &ladder.culprits.items[i]);
  if (!ladder.culprits.count) self->bend_size = PW_MAX(self->bend_size, ladder.steep_size);
  if (self->survey->loops.count > before || is_explained(self, &ladder))
    PW_PUSH(self->survey->explained, self->candidate);
  pw_ladder_free(&ladder);
}

/* An input that needs no solver can be followed, and timed, to any size. */
static bool goes_first(const pw_candidate *candidate) {
  return !pw_recipe_solves(candidate->recipe) && candidate->score >= PW_TUNED(worst_stand_in_share);
}

void pw_loops_survey(pw_final_round *round, pw_survey *survey) {
  pw_worst_context *context = round->context;
  if (!pw_growth_exceeds((pw_growth){PW_GROWTH_EXPONENTIAL, 0}, context->options->max_growth))
    return;
  surveyor self = {.context = context, .survey = survey};
  pw_budget budget = pw_effort_budget(context, PW_TUNED(worst_extra_time_share), INFINITY);
  for (size_t i = 0, count = round->candidates.count; i < 2 * count; i++) {
    self.candidate = &round->candidates.items[i % count];
    if (goes_first(self.candidate) != (i < count) || !is_suspect(context, self.candidate)) continue;
    if (!self.gauge.context) pw_gauge_open(&self.gauge, context, budget);
    pw_worst_show_progress(context, "looking for loops that grow too fast");
    survey_candidate(&self);
  }
  if (!self.gauge.context) return;
  pw_effort_note_lateness(context, &budget, "the look for loops that grow too fast");
  if (!survey->loops.count) context->bend_size = self.bend_size;
  pw_gauge_close(&self.gauge);
  pw_known_culprits_free(&self.known);
}

/* The real runs may have gone further than the survey. If the loop had grown on, it would have been
 * most of their cost, and their growth would show it. */
static bool is_borne_out(const pw_worst_context *context, const pw_surveyed_loop *found,
                         const pw_worst_answer *answer) {
  if (answer->growth.kind == PW_GROWTH_UNKNOWN || !answer->curve.count ||
      pw_growth_exceeds(answer->growth, context->options->max_growth))
    return true;
  const pw_cost_point *last = &PW_LAST(answer->curve);
  return last->size <= found->loop.turns.size ||
         2 * found->turn_cost *
                 pw_growth_extrapolate(found->loop.growth, &found->curve, last->size) <
             (double)last->cost;
}

/* Gives the answer's number for the result's loops, or SIZE_MAX if the input did not pass. */
static size_t add_answer(pw_final_round *round, pw_candidate *candidate, const pw_finalist *best) {
  pw_worst_context *context = round->context;
  if (candidate == best->candidate) return 0;
  if (pw_candidate_is_set_aside(candidate)) return SIZE_MAX;
  pw_publish_save(round, best);
  pw_finalist own = pw_finalist_try(
      round, candidate, pw_effort_budget(context, PW_TUNED(worst_extra_time_share), INFINITY));
  bool is_found = own.answer.found;
  if (is_found) {
    pw_finalist_profile(round, &own);
    PW_PUSH(round->result->loop_answers, own.answer);
    own.answer = (pw_worst_answer){0};
  }
  /* What could not be judged of its whole cost says nothing against the loop. */
  pw_ledger_free(&own.ledger);
  pw_finalist_drop(round, &own);
  return is_found ? round->result->loop_answers.count : SIZE_MAX;
}

static void report_loop(pw_final_round *round, pw_surveyed_loop *found, const pw_finalist *best) {
  pw_worst_result *result = round->result;
  pw_slow_loop *loop = &found->loop;
  if (loop->answer == SIZE_MAX)
    pw_ledger_gap(round->context->ledger, PW_GAP_GROWTH,
                  "%s:%u: this loop grew as %s, but its input was set aside: %s", loop->place.file,
                  loop->place.line, pw_growth_spell(loop->growth).text,
                  found->candidate->failure.why.message);
  if (loop->answer == SIZE_MAX) return;
  const pw_worst_answer *answer =
      loop->answer ? &result->loop_answers.items[loop->answer - 1] : &best->answer;
  if (answer->verdict == PW_VERDICT_REFUTED &&
      !pw_growth_exceeds(answer->growth, round->context->options->max_growth))
    pw_ledger_gap(
        round->context->ledger, PW_GAP_REPLAY,
        "%s:%u: the work here grows as %s by the search's count, but not by the real runtime's",
        loop->place.file, loop->place.line, pw_growth_spell(loop->growth).text);
  else if (is_borne_out(round->context, found, answer))
    PW_PUSH(result->loops, *loop);
}

void pw_loops_report(pw_final_round *round, pw_survey *survey, const pw_finalist *best) {
  pw_worst_result *result = round->result;
  pw_surveyed_loop *loops = survey->loops.items;
  for (size_t i = 0; best->answer.found && i < survey->loops.count; i++) {
    bool is_shared = i && loops[i].candidate == loops[i - 1].candidate;
    loops[i].loop.answer =
        is_shared ? loops[i - 1].loop.answer : add_answer(round, loops[i].candidate, best);
    report_loop(round, &loops[i], best);
  }
  for (size_t i = 0; i < survey->explained.count; i++)
    result->is_explained |= result->loops.count && survey->explained.items[i] == best->candidate;
  if (result->loops.count && pw_growth_exceeds(N_LOG_N, round->context->options->max_growth))
    pw_ledger_bound(round->context->ledger,
                    "a result of its own only for a loop that grows faster than n log n");
  if (result->loop_answers.count) pw_publish_save(round, best);
  for (size_t i = 0, timed = 0; i < survey->loops.count; i++) {
    size_t number = loops[i].loop.answer;
    if (best->answer.found && number != SIZE_MAX && number > timed) {
      pw_worst_answer *answer = &result->loop_answers.items[(timed = number) - 1];
      if (answer->verified_size)
        answer->timing = pw_timing_measure(round->context, loops[i].candidate->recipe,
                                           answer->verified_size, loops[i].loop.growth);
    }
    PW_RELEASE(loops[i].curve);
  }
  PW_RELEASE(survey->loops);
  PW_RELEASE(survey->explained);
}
