/* Answering the questions of one path. */
#include "explore/trail.h"

#include "explore/simplest.h"
#include "explore/stretch.h"
#include "explore/variables.h"

#include <string.h>

/* A term's values are enumerated to the end if they all lie near 0; else only the first few. */
enum { FEW_VALUES = 64, NEAR_ZERO = 2048 };

static pw_path *path_of(pw_trail *self) { return &self->walker->path; }

static bool is_on_route(const pw_trail *self) { return self->position < self->task.route.length; }

static void diverge(pw_trail *self) {
  pw_path_end(path_of(self), PW_END_UNSUPPORTED, "a path that differs from run to run");
}

static void pause_path(pw_trail *self, pw_pause why) {
  if (pw_path_ended(path_of(self))) return;
  self->pause = why;
  pw_path_end(path_of(self), PW_END_EFFORT, "postponed");
}

/* States are of use only where no path has been, and not below one that is a repeat already. */
static void want_states(pw_trail *self) {
  path_of(self)->wants_state = !is_on_route(self) && self->task.lane == PW_LANE_ORDINARY;
}

static void extend_prefix(pw_trail *self, const pw_question *question) {
  if (question->kind == PW_QUESTION_CHECK || question->kind >= PW_QUESTION_KNOWN) return;
  bool is_value = question->kind == PW_QUESTION_VALUE;
  if (is_value && !question->answer) return; /* the order of refusals depends on the solver */
  pw_prefix_add(&self->prefix, is_value ? pw_term_bits(self->walker->terms, question->constant)
                                        : question->answer);
  if (!self->prefix.left && pw_prefix_is_foreign(&self->prefix))
    pw_path_end(path_of(self), PW_END_INFEASIBLE, "in another shard");
}

/* The trail's answer to this question, or NULL if the path has gone beyond the trail. */
static inline const pw_question *repeat(pw_trail *self, pw_term asked) {
  if (self->position == self->questions.count) return NULL;
  const pw_question *old = &self->questions.items[self->position++];
  if (old->asked != asked) diverge(self);
  if (old->kind < PW_QUESTION_KNOWN) self->walker->joined = false;
  if (self->position == self->questions.count) want_states(self);
  if (self->prefix.left) extend_prefix(self, old);
  return old;
}

static pw_question pose(pw_trail *self, pw_question_kind kind, pw_site site, pw_term asked) {
  pw_question question = {.asked = asked, .condition = asked, .site = site, .kind = kind};
  question.mark = pw_solver_mark(self->walker->solver);
  if (kind < PW_QUESTION_KNOWN) {
    question.is_joined = self->walker->joined;
    self->walker->joined = false;
  }
  return question;
}

static uint32_t record(pw_trail *self, pw_question *question) {
  if (pw_path_ended(path_of(self))) return question->answer;
  if (question->kind < PW_QUESTION_KNOWN && self->position + 1 >= self->task.route.length)
    pw_trail_cover(self, question);
  if (path_of(self)->has_discovered) {
    path_of(self)->has_discovered = false;
    question->is_novel = self->found_novelty = true;
  }
  PW_PUSH(self->questions, *question);
  self->position++;
  want_states(self);
  if (self->prefix.left) extend_prefix(self, question);
  if (question->others >= PW_OTHERS_UNCHECKED && !--self->allowance.forks_left)
    pause_path(self, PW_PAUSE_COSTLY);
  return question->answer;
}

/* The route's turn at this question, or NULL if the answer is forced. */
static const pw_turn *take_turn(pw_trail *self, pw_question *question) {
  if (self->next_turn == self->turns.count) return NULL;
  const pw_turn *turn = &self->turns.items[self->next_turn];
  if (turn->position != self->position) return NULL;
  if (turn->site != (uint16_t)question->site) diverge(self);
  self->next_turn++;
  question->others = PW_OTHERS_DONE;
  return turn;
}

pw_answer pw_trail_impose(pw_trail *trail, const pw_question *question, bool holds) {
  pw_walker *walker = trail->walker;
  pw_term condition = question->condition;
  return pw_solver_add(walker->solver, holds ? condition : pw_term_not(walker->terms, condition));
}

static void impose_answer(pw_trail *self, const pw_question *question) {
  pw_answer answer = pw_trail_impose(self, question, question->answer);
  if (answer == PW_UNSAT) pw_path_end(path_of(self), PW_END_INFEASIBLE, "infeasible");
  if (answer == PW_UNKNOWN) pw_path_end(path_of(self), PW_END_SOLVER, "the solver gave up");
}

void pw_trail_cover(pw_trail *trail, pw_question *question) {
  pw_novelty *novelty = trail->commons->novelty;
  size_t entry = trail->task.entry;
  question->is_novel =
      pw_novelty_take(novelty, pw_novelty_side(entry, question->site, question->answer));
  if (!question->is_novel) return;
  pw_novelty_take(novelty, pw_novelty_side(entry, (uint32_t)question->site, question->answer));
  trail->found_novelty = true;
}

void pw_trail_report_narrowing(pw_trail *trail, const pw_question *question) {
  pw_map_at(&trail->narrowed, (uint64_t)trail->task.entry << 32 | question->cause);
  trail->cuts |= PW_CUT_UNSUPPORTED;
  pw_path_gap(path_of(trail), PW_GAP_UNSUPPORTED, PW_PATH_NARROWED "%s",
              pw_names_text(&trail->causes, question->cause - 1, NULL));
}

/* Closes a question to other answers. If it has any, the search is incomplete. */
static void narrow(pw_trail *self, pw_question *question, const char *cause) {
  question->others = PW_OTHERS_DONE;
  if (!*cause) return;
  uint32_t number = pw_names_intern(&self->causes, cause, strlen(cause)) + 1;
  if (pw_map_find(&self->narrowed, (uint64_t)self->task.entry << 32 | number)) return;
  if (question->kind != PW_QUESTION_CHOICE) {
    pw_answer other = pw_trail_impose(self, question, !question->answer);
    pw_solver_undo(self->walker->solver, question->mark);
    if (other == PW_UNSAT) return;
  }
  question->cause = number;
  if (!self->commons->depth_limit) pw_trail_report_narrowing(self, question);
}

static bool model_says(pw_trail *self, pw_term condition) {
  return pw_solver_bits(self->walker->solver, condition) != 0;
}

/* Loops ask the same again and again, and the answer is then forced. */
static bool recall(pw_trail *self, pw_question *question) {
  uint32_t *position = &self->recent[question->condition % PW_TRAIL_RECENT];
  if (*position < self->position) {
    const pw_question *earlier = &self->questions.items[*position];
    if (earlier->condition == question->condition && earlier->kind <= PW_QUESTION_VALUE) {
      question->answer = earlier->answer;
      return true;
    }
  }
  *position = (uint32_t)self->position;
  return false;
}

static bool decide(pw_trail *self, pw_question_kind kind, pw_site site, pw_term condition) {
  pw_question question = pose(self, kind, site, condition);
  const pw_turn *turn = take_turn(self, &question);
  if (!turn && recall(self, &question)) return record(self, &question);
  question.answer = turn ? turn->holds : model_says(self, condition);
  if (!is_on_route(self)) {
    question.others = PW_OTHERS_UNCHECKED;
    if (self->walker->narrowing)
      narrow(self, &question, self->walker->narrowing);
    else if (kind == PW_QUESTION_BRANCH && !self->is_seed && !self->commons->depth_limit)
      pw_stretch_loop(self, &question);
  }
  if (question.others != PW_OTHERS_NONE) impose_answer(self, &question);
  return record(self, &question);
}

static bool branch(pw_strategy *strategy, pw_site site, pw_term condition) {
  pw_trail *self = (pw_trail *)strategy;
  const pw_question *old = repeat(self, condition);
  return old ? old->answer : decide(self, PW_QUESTION_BRANCH, site, condition);
}

static void check(pw_strategy *strategy, pw_site site, pw_term condition, pw_end fault) {
  pw_trail *self = (pw_trail *)strategy;
  const pw_question *old = repeat(self, condition);
  if (!(old ? old->answer : decide(self, PW_QUESTION_CHECK, site, condition)))
    pw_path_end(path_of(self), fault, "%s", pw_end_name(fault));
}

static uint32_t choose(pw_strategy *strategy, pw_site site, uint32_t count, uint32_t first) {
  pw_trail *self = (pw_trail *)strategy;
  const pw_question *old = repeat(self, PW_NO_TERM);
  if (old) return old->answer < count ? old->answer : 0;
  pw_question question = pose(self, PW_QUESTION_CHOICE, site, PW_NO_TERM);
  question.count = count;
  question.answer = question.first = first;
  question.tried = 1;
  const pw_turn *turn = take_turn(self, &question);
  if (turn && turn->value < count)
    question.answer = (uint32_t)turn->value;
  else if (is_on_route(self))
    diverge(self);
  else if (self->walker->narrowing)
    narrow(self, &question, self->walker->narrowing);
  else
    question.others = PW_OTHERS_FEASIBLE;
  return record(self, &question);
}

static void give_up_values(pw_trail *self, pw_question *question) {
  const pw_target *target = self->walker->target;
  pw_place place = target->locate ? target->locate(target, question->site) : (pw_place){0};
  pw_text cause = {0};
  pw_text_add(&cause, "a number that must be concrete");
  if (place.file) pw_text_format(&cause, " at %s:%u", place.file, place.line);
  narrow(self, question, cause.bytes);
  pw_text_free(&cause);
}

static pw_term smallest_value(pw_trail *self, const pw_question *question) {
  pw_term value = pw_simplest_pin(self->walker, question->asked, PW_TASTE_SIGNED);
  pw_solver_undo(self->walker->solver, question->mark);
  return value;
}

/* Proposes the term's next value, after `refused` others. */
static const pw_question *propose(pw_trail *self, pw_site site, pw_term term, unsigned refused) {
  pw_walker *walker = self->walker;
  pw_question question = pose(self, PW_QUESTION_VALUE, site, term);
  question.is_joined |= refused != 0;
  const pw_turn *turn = take_turn(self, &question);
  bool is_open = !is_on_route(self) && pw_solver_known(walker->solver, term) == term;
  question.answer = !turn || turn->holds;
  if (turn)
    question.constant = pw_trail_constant(self, turn, pw_term_sort(walker->terms, term));
  else if (is_open && !self->is_seed && !walker->narrowing)
    question.constant = smallest_value(self, &question);
  else
    question.constant = pw_solver_value(walker->solver, term);
  question.condition = pw_variables_same(walker->terms, term, question.constant);
  if (is_open) {
    question.others = PW_OTHERS_UNCHECKED;
    if (walker->narrowing)
      narrow(self, &question, walker->narrowing);
    else if (refused == FEW_VALUES && pw_simplest_may_exceed(walker, term, NEAR_ZERO))
      give_up_values(self, &question);
  }
  if (question.others != PW_OTHERS_NONE) impose_answer(self, &question);
  record(self, &question);
  return pw_path_ended(path_of(self)) ? NULL : &PW_LAST(self->questions);
}

static pw_term concretize(pw_strategy *strategy, pw_site site, pw_term term) {
  pw_trail *self = (pw_trail *)strategy;
  for (unsigned refused = 0;; refused++) {
    const pw_question *question = repeat(self, term);
    if (!question) question = propose(self, site, term, refused);
    if (!question || pw_path_ended(path_of(self)))
      return pw_solver_value(self->walker->solver, term);
    if (question->answer) return question->constant;
  }
}

/* What is cheap to see depends on the solver's state, so a route says whether it was seen. */
static pw_term known(pw_strategy *strategy, pw_term term) {
  pw_trail *self = (pw_trail *)strategy;
  const pw_question *old = repeat(self, term);
  if (old) return pw_path_ended(path_of(self)) ? term : old->constant;
  pw_question question = pose(self, PW_QUESTION_KNOWN, 0, term);
  pw_solver *solver = self->walker->solver;
  if (self->prefix.left) /* all shards must be asked the same questions */
    question.constant = term;
  else if (is_on_route(self))
    question.constant = take_turn(self, &question) ? pw_solver_value(solver, term) : term;
  else
    question.constant = pw_solver_known(solver, term);
  if (question.constant != term) question.others = PW_OTHERS_DONE;
  record(self, &question);
  return question.constant;
}

static pw_answer assume(pw_strategy *strategy, pw_term condition) {
  pw_trail *self = (pw_trail *)strategy;
  if (repeat(self, condition)) return PW_SAT;
  pw_question question = pose(self, PW_QUESTION_ASSUMPTION, 0, condition);
  question.answer = true;
  pw_answer answer = pw_trail_impose(self, &question, true);
  if (answer == PW_SAT) record(self, &question);
  return answer;
}

static void seed(pw_strategy *strategy, pw_term variable, pw_term value) {
  pw_trail *self = (pw_trail *)strategy;
  if (pw_term_open(self->walker->terms, variable).group >= PW_MAX_INPUTS)
    PW_PUSH(self->seeded, variable);
  if (self->position == self->questions.count) pw_trail_suggest(self, variable, value);
}

static void state(pw_strategy *strategy, uint64_t hash) {
  pw_trail *self = (pw_trail *)strategy;
  if (!pw_novelty_visit(self->commons->novelty, self->task.entry, hash) && !self->is_seed)
    pause_path(self, PW_PAUSE_REPEATED);
}

bool pw_trail_has_open(const pw_trail *trail, size_t count) {
  for (size_t i = trail->questions.count; count && i-- > trail->task.route.length;) {
    const pw_question *question = &trail->questions.items[i];
    if (question->others < PW_OTHERS_UNCHECKED) continue;
    count -=
        PW_MIN(count, question->kind == PW_QUESTION_CHOICE ? question->count - question->tried : 1);
  }
  return !count;
}

/* The allowance is for what is new, and a path that keeps nothing waiting may as well go on. */
static void overrun(pw_strategy *strategy) {
  pw_trail *self = (pw_trail *)strategy;
  bool is_replaying = self->position < self->questions.count || is_on_route(self);
  if (is_replaying || self->owes_allowance ||
      !(pw_frontier_has_tasks(self->commons->frontier) || pw_trail_has_open(self, 1)))
    pw_allowance_renew(&self->allowance, self->walker);
  else
    pause_path(self, PW_PAUSE_COSTLY);
  self->owes_allowance = is_replaying;
  pw_budget *budget = &self->walker->budget;
  if (!is_replaying) budget->deadline = PW_MIN(budget->deadline, self->commons->long_deadline);
}

static void keep_terms(pw_strategy *strategy) {
  pw_trail *self = (pw_trail *)strategy;
  for (size_t i = 0; i < self->questions.count; i++) {
    const pw_question *question = &self->questions.items[i];
    pw_terms_keep(self->walker->terms, question->asked);
    pw_terms_keep(self->walker->terms, question->condition);
    pw_terms_keep(self->walker->terms, question->constant);
  }
}

void pw_trail_init(pw_trail *trail, pw_walker *walker, pw_commons *commons) {
  *trail = (pw_trail){.walker = walker, .commons = commons};
  trail->strategy = (pw_strategy){
      branch, choose,  concretize,          known,           assume, keep_terms, check, seed,
      state,  overrun, PW_ALL_CAPABILITIES, .is_trail = true};
}

void pw_trail_free(pw_trail *trail) {
  PW_RELEASE(trail->turns);
  PW_RELEASE(trail->questions);
  PW_RELEASE(trail->spare_turns);
  PW_RELEASE(trail->hints);
  PW_RELEASE(trail->seeded);
  pw_names_free(&trail->causes);
  pw_map_free(&trail->narrowed);
}

bool pw_trail_begin(pw_trail *trail, const pw_task *task) {
  trail->task = *task;
  trail->task_number++;
  trail->walker->entry = task->entry;
  trail->walker->seed = task->seed;
  pw_route_turns(&task->route, &trail->turns);
  trail->next_turn = trail->next_hint = trail->questions.count = 0;
  trail->surveyed = task->route.length;
  trail->is_seed = !task->route.length;
  trail->found_novelty = task->is_novel;
  if (!pw_walk_start(trail->walker, &trail->commons->inputs)) return false;
  pw_trail_suggest_inputs(trail);
  return true;
}

const pw_outcome *pw_trail_run(pw_trail *trail, unsigned retries) {
  pw_walker *walker = trail->walker;
  trail->position = trail->seeded.count = 0;
  trail->pause = PW_PAUSE_NONE;
  trail->prefix = trail->commons->prefix;
  trail->owes_allowance = false;
  pw_allowance_begin(&trail->allowance, walker, retries + trail->is_seed,
                     trail->commons->depth_limit);

  pw_walk_run(walker, &trail->commons->inputs, &trail->strategy);
  pw_outcome *outcome = &walker->path.outcome;
  bool has_finished = outcome->end == PW_END_RETURNED || pw_end_is_fault(outcome->end);
  bool met_limit = outcome->end == PW_END_TIME || outcome->end == PW_END_MEMORY;
  trail->is_overlong = trail->pause == PW_PAUSE_COSTLY ||
                       (met_limit && pw_allowance_was_long(&trail->allowance, walker));
  if (has_finished) pw_allowance_finish(&trail->allowance, walker);
  if (has_finished && (is_on_route(trail) || trail->position < trail->questions.count)) {
    outcome->end = PW_END_NONE;
    diverge(trail);
  }
  if (has_finished && pw_prefix_is_foreign(&trail->prefix)) outcome->end = PW_END_INFEASIBLE;
  trail->found_novelty |= walker->path.has_discovered;
  trail->is_seed = false;
  return outcome;
}
