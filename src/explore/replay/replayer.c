#include "explore/replay/replayer.h"

#include "base/tunables.h"
#include "explore/executor/simplest.h"
#include "explore/replay/acceleration.h"
#include "explore/replay/transfer.h"
#include "explore/target/variables.h"

#include <assert.h>

static pw_path *path_of(pw_replayer *self) { return &self->executor->path; }

static bool is_on_prefix(const pw_replayer *self) { return self->position < self->prefix.length; }

/* Whether a new question's other answers are this replayer's to explore. */
static bool may_fork(const pw_replayer *self) {
  return !is_on_prefix(self) && !self->settings.is_concolic;
}

static void diverge(pw_replayer *self) {
  pw_path_end(path_of(self), PW_END_UNSUPPORTED, "a path that differs from run to run");
}

static void want_states(pw_replayer *self) {
  path_of(self)->wants_state = self->settings.wants_states && !is_on_prefix(self);
}

static void filter_shard(pw_replayer *self, const pw_question *question) {
  if (question->kind == PW_QUESTION_CHECK || !pw_question_may_fork(question)) return;
  bool is_value = question->kind == PW_QUESTION_VALUE;
  if (is_value && !question->answer) return; /* the order of refusals depends on the solver */
  pw_shard_filter_add(&self->shard_filter,
                      is_value ? pw_term_bits(self->executor->terms, question->constant)
                               : question->answer);
  if (!self->shard_filter.left && pw_shard_filter_is_foreign(&self->shard_filter))
    pw_path_end(path_of(self), PW_END_INFEASIBLE, "in another shard");
}

/* The stack's answer to this question, or NULL if the path has gone beyond the stack. */
static inline const pw_question *repeat(pw_replayer *self, pw_term asked) {
  assert(self->position <= self->stack.count);
  if (self->position == self->stack.count) return NULL;
  const pw_question *old = &self->stack.items[self->position++];
  if (old->asked != asked) diverge(self);
  if (pw_question_may_fork(old)) self->executor->joined = false;
  if (self->position == self->stack.count) want_states(self);
  if (self->shard_filter.left) filter_shard(self, old);
  return old;
}

static pw_question pose(pw_replayer *self, pw_question_kind kind, pw_site site, pw_term asked) {
  pw_question question = {.asked = asked, .condition = asked, .site = site, .kind = kind};
  question.mark = pw_solver_mark(self->executor->solver);
  if (pw_question_may_fork(&question)) {
    question.is_joined = self->executor->joined;
    self->executor->joined = false;
  }
  return question;
}

static uint32_t push(pw_replayer *self, const pw_question *question) {
  if (pw_path_ended(path_of(self))) return question->answer;
  assert(self->position == self->stack.count);
  assert(!pw_question_is_open(question) || may_fork(self));
  PW_PUSH(self->stack, *question);
  self->position++;
  want_states(self);
  if (self->shard_filter.left) filter_shard(self, question);
  if (self->settings.on_question) self->settings.on_question(self, &PW_LAST(self->stack));
  return question->answer;
}

/* The prefix's decision at this question, or NULL if it has none there. */
static const pw_decision *take_decision(pw_replayer *self, pw_question *question) {
  if (self->next_decision == self->decisions.count) return NULL;
  const pw_decision *decision = &self->decisions.items[self->next_decision];
  assert(decision->position >= self->position);
  if (decision->position != self->position) return NULL;
  if (decision->site != (uint16_t)question->site) diverge(self);
  self->next_decision++;
  question->alternatives = PW_ALTERNATIVES_DONE;
  return decision;
}

pw_term pw_replayer_constraint(const pw_replayer *replayer, const pw_question *question,
                               bool holds) {
  assert(question->kind != PW_QUESTION_CHOICE && question->kind != PW_QUESTION_KNOWN);
  return holds ? question->condition : pw_term_not(replayer->executor->terms, question->condition);
}

pw_answer pw_replayer_impose(pw_replayer *replayer, const pw_question *question, bool holds) {
  return pw_solver_add(replayer->executor->solver,
                       pw_replayer_constraint(replayer, question, holds));
}

/* A forced answer follows from the constraints before it, so the solver need not hear of it. */
static void impose_answer(pw_replayer *self, const pw_question *question) {
  if (question->alternatives == PW_ALTERNATIVES_NONE) return;
  pw_answer answer = pw_replayer_impose(self, question, question->answer);
  if (answer == PW_UNSAT) pw_path_end(path_of(self), PW_END_INFEASIBLE, "infeasible");
  if (answer == PW_UNKNOWN) pw_path_end(path_of(self), PW_END_SOLVER, "the solver gave up");
}

/* Closes a question to other answers. An empty cause says that nothing is lost by that. */
static void narrow(pw_replayer *self, pw_question *question, const char *cause) {
  question->alternatives = PW_ALTERNATIVES_DONE;
  if (*cause) self->settings.on_narrowing(self, question, cause);
}

static bool model_says(pw_replayer *self, pw_term condition) {
  return pw_solver_bits(self->executor->solver, condition) != 0;
}

/* Answers a condition that the path has recently decided, as loops ask the same again and again. */
static bool recall(pw_replayer *self, pw_question *question) {
  uint32_t *position = &self->recent[question->condition % PW_REPLAYER_RECENT];
  if (*position < self->position) {
    const pw_question *earlier = &self->stack.items[*position];
    if (earlier->condition == question->condition && earlier->kind <= PW_QUESTION_VALUE) {
      question->answer = earlier->answer;
      return true;
    }
  }
  *position = (uint32_t)self->position;
  return false;
}

/* May move the model to the branch's other side, where that is likely to lead further. */
static void steer(pw_replayer *self, pw_question *question) {
  if (self->settings.steers && self->settings.steers(self, question))
    question->answer = !question->answer;
  else if (self->settings.accelerates_loops)
    pw_accelerate_loop(self, question);
}

static bool decide(pw_replayer *self, pw_question_kind kind, pw_site site, pw_term condition) {
  pw_question question = pose(self, kind, site, condition);
  const pw_decision *decision = take_decision(self, &question);
  if (!decision && recall(self, &question)) return push(self, &question);
  question.answer = decision ? decision->holds : model_says(self, condition);
  if (may_fork(self)) {
    question.alternatives = PW_ALTERNATIVES_UNCHECKED;
    if (self->executor->narrowing)
      narrow(self, &question, self->executor->narrowing);
    else if (kind == PW_QUESTION_BRANCH)
      steer(self, &question);
  }
  impose_answer(self, &question);
  return push(self, &question);
}

static bool branch(pw_strategy *strategy, pw_site site, pw_term condition) {
  pw_replayer *self = (pw_replayer *)strategy;
  const pw_question *old = repeat(self, condition);
  return old ? old->answer : decide(self, PW_QUESTION_BRANCH, site, condition);
}

static void check(pw_strategy *strategy, pw_site site, pw_term condition, pw_end fault) {
  pw_replayer *self = (pw_replayer *)strategy;
  const pw_question *old = repeat(self, condition);
  if (!(old ? old->answer : decide(self, PW_QUESTION_CHECK, site, condition)))
    pw_path_end(path_of(self), fault, "%s", pw_end_name(fault));
}

static uint32_t choose(pw_strategy *strategy, pw_site site, uint32_t count, uint32_t first) {
  pw_replayer *self = (pw_replayer *)strategy;
  if (self->settings.is_concolic) return first;
  const pw_question *old = repeat(self, PW_NO_TERM);
  if (old) return old->answer < count ? old->answer : 0;
  pw_question question = pose(self, PW_QUESTION_CHOICE, site, PW_NO_TERM);
  question.count = count;
  question.answer = question.first = first;
  question.tried = 1;
  const pw_decision *decision = take_decision(self, &question);
  if (decision && decision->value < count)
    question.answer = (uint32_t)decision->value;
  else if (is_on_prefix(self))
    diverge(self);
  else if (self->executor->narrowing)
    narrow(self, &question, self->executor->narrowing);
  else
    question.alternatives = PW_ALTERNATIVES_FEASIBLE;
  return push(self, &question);
}

static void give_up_values(pw_replayer *self, pw_question *question) {
  const pw_target *target = self->executor->target;
  pw_place place = target->locate ? target->locate(target, question->site) : (pw_place){0};
  pw_text cause = {0};
  pw_text_add(&cause, "a number that must be concrete");
  if (place.file) pw_text_format(&cause, " at %s:%u", place.file, place.line);
  narrow(self, question, cause.bytes);
  pw_text_free(&cause);
}

static pw_term smallest_value(pw_replayer *self, const pw_question *question) {
  pw_term value = pw_simplest_pin(self->executor, question->asked, PW_PREFER_SIGNED);
  pw_solver_undo(self->executor->solver, question->mark);
  return value;
}

/* Proposes the term's next value, after `refused` others. */
static const pw_question *propose(pw_replayer *self, pw_site site, pw_term term, unsigned refused) {
  pw_executor *executor = self->executor;
  pw_question question = pose(self, PW_QUESTION_VALUE, site, term);
  question.is_joined |= refused != 0;
  const pw_decision *decision = take_decision(self, &question);
  bool is_open = may_fork(self) && pw_solver_known(executor->solver, term) == term;
  question.answer = !decision || decision->holds;
  if (decision)
    question.constant = pw_replayer_constant(self, decision, pw_term_sort(executor->terms, term));
  else if (is_open && self->settings.tries_simplest_value && !executor->narrowing)
    question.constant = smallest_value(self, &question);
  else
    question.constant = pw_solver_value(executor->solver, term);
  question.condition = pw_variables_same(executor->terms, term, question.constant);
  if (is_open) {
    question.alternatives = PW_ALTERNATIVES_UNCHECKED;
    if (executor->narrowing)
      narrow(self, &question, executor->narrowing);
    else if (refused == self->settings.most_values &&
             pw_simplest_may_exceed(executor, term, PW_TUNED(replay_near_zero)))
      give_up_values(self, &question);
  }
  impose_answer(self, &question);
  push(self, &question);
  return pw_path_ended(path_of(self)) ? NULL : &PW_LAST(self->stack);
}

/* A term's values are a chain of questions: is it this one? If not, is it the next? */
static pw_term concretize(pw_strategy *strategy, pw_site site, pw_term term) {
  pw_replayer *self = (pw_replayer *)strategy;
  for (unsigned refused = 0;; refused++) {
    const pw_question *question = repeat(self, term);
    if (!question) question = propose(self, site, term, refused);
    if (!question || pw_path_ended(path_of(self)))
      return pw_solver_value(self->executor->solver, term);
    if (question->answer) return question->constant;
    self->executor->effort += PW_TUNED(effort_per_refused_value);
  }
}

/* A value question whose condition is true of every input. A prefix holds its constant. */
static pw_term sample(pw_strategy *strategy, pw_site site, pw_term term) {
  pw_replayer *self = (pw_replayer *)strategy;
  pw_executor *executor = self->executor;
  const pw_question *old = repeat(self, term);
  if (old)
    return pw_path_ended(path_of(self)) ? pw_solver_value(executor->solver, term) : old->constant;
  pw_question question = pose(self, PW_QUESTION_VALUE, site, term);
  const pw_decision *decision = take_decision(self, &question);
  question.answer = true;
  question.constant =
      decision ? pw_replayer_constant(self, decision, pw_term_sort(executor->terms, term))
               : pw_solver_value(executor->solver, term);
  question.condition = pw_variables_same(executor->terms, term, question.constant);
  if (may_fork(self) && pw_solver_known(executor->solver, term) == term) {
    narrow(self, &question, executor->narrowing);
    /* Looking for another value may have moved the model, and this moves it back. */
    pw_replayer_impose(self, &question, true);
    pw_solver_undo(executor->solver, question.mark);
  }
  question.condition = PW_TRUE;
  push(self, &question);
  return question.constant;
}

/* What is cheap to see depends on the solver's state, so a prefix says whether it was seen. */
static pw_term known(pw_strategy *strategy, pw_term term) {
  pw_replayer *self = (pw_replayer *)strategy;
  if (self->settings.is_concolic) return term;
  const pw_question *old = repeat(self, term);
  if (old) return pw_path_ended(path_of(self)) ? term : old->constant;
  pw_question question = pose(self, PW_QUESTION_KNOWN, 0, term);
  pw_solver *solver = self->executor->solver;
  if (self->shard_filter.left) /* all shards must be asked the same questions */
    question.constant = term;
  else if (is_on_prefix(self))
    question.constant = take_decision(self, &question) ? pw_solver_value(solver, term) : term;
  else
    question.constant = pw_solver_known(solver, term);
  if (question.constant != term) question.alternatives = PW_ALTERNATIVES_DONE;
  push(self, &question);
  return question.constant;
}

/* One that fails is on the stack too, since a path goes on past a guard that cannot hold. */
static pw_answer assume(pw_strategy *strategy, pw_term condition) {
  pw_replayer *self = (pw_replayer *)strategy;
  const pw_question *old = repeat(self, condition);
  if (old) return (pw_answer)old->answer;
  pw_question question = pose(self, PW_QUESTION_ASSUMPTION, 0, condition);
  if (self->settings.is_concolic)
    question.answer = model_says(self, condition) ? PW_SAT : PW_UNSAT;
  else
    question.answer = pw_replayer_impose(self, &question, true);
  return (pw_answer)push(self, &question);
}

static uint32_t answer_turn(pw_replayer *self, uint32_t first) {
  const pw_question *old = repeat(self, PW_NO_TERM);
  if (old && old->kind != PW_QUESTION_TURN) diverge(self);
  if (old) return old->answer;
  pw_question question = pose(self, PW_QUESTION_TURN, 0, PW_NO_TERM);
  question.answer = first;
  question.alternatives = PW_ALTERNATIVES_DONE;
  const pw_decision *decision = take_decision(self, &question);
  if (decision)
    pw_replayer_read_turn(decision, &question);
  else if (is_on_prefix(self))
    diverge(self);
  return push(self, &question);
}

pw_turn pw_replayer_take_turn(pw_replayer *replayer, uint32_t first) {
  if (replayer->settings.is_concolic) return (pw_turn){.actor = first};
  for (; replayer->hashed < replayer->position; replayer->hashed++) {
    const pw_question *question = &replayer->stack.items[replayer->hashed];
    replayer->point = pw_replayer_hash(replayer, replayer->point, question, question->answer);
  }
  pw_turn turn = {.point = replayer->point, .position = (uint32_t)replayer->position};
  uint32_t answer = answer_turn(replayer, first);
  turn.actor = answer & ~(uint32_t)PW_TURN_REORDERED;
  turn.is_reordered = answer & PW_TURN_REORDERED;
  return turn;
}

static pw_turn take_turn(pw_strategy *strategy, uint32_t first, pw_footprints *asleep) {
  (void)asleep;
  return pw_replayer_take_turn((pw_replayer *)strategy, first);
}

static void seed(pw_strategy *strategy, pw_term variable, pw_term value) {
  pw_replayer *self = (pw_replayer *)strategy;
  if (pw_term_open(self->executor->terms, variable).group >= PW_MAX_INPUTS)
    PW_PUSH(self->seeded, variable);
  if (self->position == self->stack.count) pw_replayer_suggest(self, variable, value);
}

static void keep_terms(pw_strategy *strategy) {
  pw_replayer *self = (pw_replayer *)strategy;
  for (size_t i = 0; i < self->stack.count; i++) {
    const pw_question *question = &self->stack.items[i];
    pw_terms_keep(self->executor->terms, question->asked);
    pw_terms_keep(self->executor->terms, question->condition);
    pw_terms_keep(self->executor->terms, question->constant);
  }
}

bool pw_replayer_is_replaying(const pw_replayer *replayer) {
  return replayer->position < replayer->stack.count || is_on_prefix(replayer);
}

bool pw_replayer_has_open(const pw_replayer *replayer, size_t count) {
  for (size_t i = replayer->stack.count; count && i-- > replayer->prefix.length;) {
    const pw_question *question = &replayer->stack.items[i];
    if (!pw_question_is_open(question)) continue;
    count -=
        PW_MIN(count, question->kind == PW_QUESTION_CHOICE ? question->count - question->tried : 1);
  }
  return !count;
}

void pw_replayer_init(pw_replayer *replayer, pw_executor *executor, pw_replay_settings settings) {
  assert(settings.is_concolic || settings.on_narrowing);
  *replayer = (pw_replayer){.strategy = {.branch = branch,
                                         .choose = choose,
                                         .concretize = concretize,
                                         .known = known,
                                         .assume = assume,
                                         .keep_terms = keep_terms,
                                         .sample = sample,
                                         .check = check,
                                         .seed = seed,
                                         .take_turn = take_turn},
                            .settings = settings,
                            .executor = executor};
}

void pw_replayer_free(pw_replayer *replayer) {
  PW_RELEASE(replayer->decisions);
  PW_RELEASE(replayer->stack);
  PW_RELEASE(replayer->spare_decisions);
  PW_RELEASE(replayer->hints);
  PW_RELEASE(replayer->seeded);
}

bool pw_replayer_begin(pw_replayer *replayer, const pw_inputs *inputs, const pw_prefix *prefix) {
  replayer->inputs = inputs;
  replayer->prefix = *prefix;
  replayer->prefix_number++;
  pw_prefix_decisions(prefix, &replayer->decisions);
  replayer->next_decision = replayer->next_hint = replayer->stack.count = 0;
  if (!pw_executor_start(replayer->executor, inputs)) return false;
  pw_replayer_suggest_inputs(replayer);
  return true;
}

/* An assumption that ended the path may fare better when the path is run again. */
static void drop_failed_assumption(pw_replayer *self) {
  if (!self->stack.count || self->position != self->stack.count) return;
  const pw_question *last = &PW_LAST(self->stack);
  if (last->kind == PW_QUESTION_ASSUMPTION && last->answer != PW_SAT)
    self->position = --self->stack.count;
}

pw_outcome *pw_replayer_run(pw_replayer *replayer) {
  replayer->position = replayer->seeded.count = replayer->hashed = 0;
  replayer->point = replayer->executor->entry;
  replayer->shard_filter = replayer->settings.shard;
  pw_executor_run(replayer->executor, replayer->inputs, &replayer->strategy);
  drop_failed_assumption(replayer);
  pw_outcome *outcome = &path_of(replayer)->outcome;
  if (!pw_end_is_final(outcome->end)) return outcome;
  if (pw_replayer_is_replaying(replayer)) {
    outcome->end = PW_END_NONE;
    diverge(replayer);
  }
  if (pw_shard_filter_is_foreign(&replayer->shard_filter)) outcome->end = PW_END_INFEASIBLE;
  return outcome;
}
