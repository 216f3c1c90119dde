/* Implements target/path.h and schedule.h: what every question goes through, whichever strategy
 * answers it. That is limits, the collection of terms, guards and the record of the path. */
#include "base/system.h"
#include "base/tunables.h"
#include "explore/executor/executor.h"
#include "explore/target/variables.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

/* A poll stands for the steps between two calls of pw_path_poll. */
enum { POLL_EFFORT = 50000, QUESTIONS_PER_POLL = 256, MOST_WARNINGS = 100 };

void pw_path_end(pw_path *path, pw_end end, const char *format, ...) {
  assert(end > PW_END_NONE && end < PW_END_COUNT);
  if (pw_path_ended(path)) return;
  path->outcome.end = end;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(path->outcome.message, sizeof path->outcome.message, format, arguments);
  va_end(arguments);
}

static void test_limits(pw_path *path) {
  pw_executor *executor = path->executor;
  pw_limit limit = pw_budget_poll(&executor->budget);
  if (limit == PW_LIMIT_TIME) pw_path_end(path, PW_END_TIME, "time ran out");
  if (limit == PW_LIMIT_MEMORY) pw_path_end(path, PW_END_MEMORY, "memory ran out");
  bool is_late = executor->time_limit && pw_budget_now() > executor->time_limit;
  if (executor->effort <= executor->effort_limit && !is_late) return;
  if (executor->strategy && executor->strategy->overrun)
    executor->strategy->overrun(executor->strategy);
  else
    pw_path_end(path, PW_END_EFFORT, "the path is too long");
}

void pw_path_poll(pw_path *path) {
  path->executor->effort += POLL_EFFORT;
  test_limits(path);
}

bool pw_path_has_room(pw_path *path, size_t bytes) {
  const size_t left_to_polls = 16 << 20, limit = path->executor->budget.memory;
  if (bytes < left_to_polls || !limit || pw_system_resident_memory() + bytes <= limit) return true;
  pw_path_end(path, PW_END_MEMORY, "%zu MiB more would pass --memory", bytes >> 20);
  return false;
}

void pw_path_collect(pw_path *path) { pw_executor_collect(path->executor, PW_NO_TERM, PW_NO_TERM); }

static void record(pw_executor *executor, pw_term constraint, uint64_t answer) {
  if (executor->recording) PW_PUSH(executor->steps, (pw_step){constraint, answer});
}

static pw_answer constrain(pw_executor *executor, pw_term condition) {
  pw_answer answer = executor->strategy->assume(executor->strategy, condition);
  if (answer == PW_SAT) record(executor, condition, 0);
  return answer;
}

/* False if the question is not to be answered, as the path has ended. */
static bool admit(pw_path *path, pw_term first, pw_term second) {
  pw_executor *executor = path->executor;
  if (!executor->strategy) pw_path_end(path, PW_END_UNSUPPORTED, "a value that no input gives");
  executor->effort += PW_TUNED(effort_per_question);
  if (++executor->questions % QUESTIONS_PER_POLL == 0) {
    test_limits(path);
    if (pw_terms_need_sweep(path->terms) && !executor->target->collects_between_paths)
      pw_executor_collect(executor, first, second);
  }
  return !pw_path_ended(path);
}

/* First enforces the guards of the values that the term depends on. One that cannot hold is
 * dropped, since the real run wraps around and carries on. */
static bool admit_decision(pw_path *path, pw_term term) {
  if (!admit(path, term, PW_NO_TERM)) return false;
  pw_guards *guards = &path->executor->guards;
  if (!guards->unmet) return true;
  pw_guards_reach(guards, path->terms, term);
  while (guards->due.count) constrain(path->executor, PW_POP(guards->due));
  return !pw_path_ended(path);
}

bool pw_path_branch(pw_path *path, pw_site site, pw_term condition) {
  if (condition == PW_TRUE || condition == PW_FALSE) return condition == PW_TRUE;
  if (!admit_decision(path, condition)) return false;
  assert(pw_term_sort(path->terms, condition) == PW_SORT_BOOL);
  pw_executor *executor = path->executor;
  bool holds = executor->strategy->branch(executor->strategy, site, condition);
  if (executor->recording)
    record(executor, holds ? condition : pw_term_not(path->terms, condition), !holds);
  return holds;
}

uint32_t pw_path_choose(pw_path *path, pw_site site, uint32_t count) {
  return pw_path_choose_from(path, site, count, 0);
}

uint32_t pw_path_choose_from(pw_path *path, pw_site site, uint32_t count, uint32_t first) {
  if (count < 2 || !admit(path, PW_NO_TERM, PW_NO_TERM)) return 0;
  pw_executor *executor = path->executor;
  uint32_t choice =
      executor->strategy->choose(executor->strategy, site, count, first < count ? first : 0);
  assert(choice < count);
  record(executor, PW_TRUE, choice);
  return choice;
}

pw_term pw_path_concretize(pw_path *path, pw_site site, pw_term term) {
  pw_terms *terms = path->terms;
  if (pw_term_is_constant(terms, term)) return term;
  if (!admit_decision(path, term)) return pw_term_constant(terms, pw_term_sort(terms, term), 0);
  pw_executor *executor = path->executor;
  pw_term value = executor->strategy->concretize(executor->strategy, site, term);
  assert(pw_term_is_constant(terms, value) &&
         pw_term_sort(terms, value) == pw_term_sort(terms, term));
  if (executor->recording)
    record(executor, pw_variables_same(terms, term, value), pw_term_bits(terms, value));
  return value;
}

pw_term pw_path_sample(pw_path *path, pw_site site, pw_term term) {
  pw_executor *executor = path->executor;
  if (!executor->narrowing || !executor->strategy->sample ||
      pw_term_is_constant(path->terms, term) || !admit_decision(path, term))
    return pw_path_concretize(path, site, term);
  return executor->strategy->sample(executor->strategy, site, term);
}

pw_term pw_path_known(pw_path *path, pw_term term) {
  if (pw_term_is_constant(path->terms, term) || !admit(path, term, PW_NO_TERM)) return term;
  return path->executor->strategy->known(path->executor->strategy, term);
}

static void require(pw_path *path, pw_term condition, pw_end otherwise) {
  if (condition == PW_TRUE) return;
  pw_answer answer = PW_UNSAT;
  if (condition != PW_FALSE) {
    if (!admit_decision(path, condition)) return;
    answer = constrain(path->executor, condition);
  }
  if (answer == PW_UNSAT) pw_path_end(path, otherwise, "%s", pw_end_name(otherwise));
  if (answer == PW_UNKNOWN) pw_path_end(path, PW_END_SOLVER, "the solver gave up");
}

bool pw_path_prefer(pw_path *path, pw_term condition) {
  if (condition == PW_TRUE || condition == PW_FALSE) return condition == PW_TRUE;
  return admit_decision(path, condition) && constrain(path->executor, condition) == PW_SAT;
}

void pw_path_assume(pw_path *path, pw_term condition) {
  require(path, condition, PW_END_INFEASIBLE);
}

void pw_path_check(pw_path *path, pw_site site, pw_term condition, pw_end fault) {
  assert(pw_end_is_fault(fault));
  if (!path->wants.finds_faults || condition == PW_TRUE || condition == PW_FALSE)
    require(path, condition, fault);
  else if (admit(path, condition, PW_NO_TERM))
    path->executor->strategy->check(path->executor->strategy, site, condition, fault);
}

void pw_path_guard(pw_path *path, pw_site site, pw_term condition, pw_end fault, pw_term result) {
  if (condition == PW_FALSE && path->wants.finds_faults) require(path, condition, fault);
  if (condition == PW_TRUE || condition == PW_FALSE || !admit(path, condition, result)) return;
  if (path->wants.finds_faults)
    path->executor->strategy->check(path->executor->strategy, site, condition, fault);
  else
    pw_guards_add(&path->executor->guards, result, condition);
}

/* The groups below PW_MAX_INPUTS are those of declared inputs. */
pw_term pw_path_fresh(pw_path *path, pw_sort sort, pw_preference preference, pw_term seed) {
  pw_executor *executor = path->executor;
  pw_term variable =
      pw_term_variable(path->terms, sort, PW_MAX_INPUTS, (uint32_t)executor->fresh.count);
  PW_PUSH(executor->fresh, (pw_fresh){variable, preference});
  pw_path_seed(path, variable, seed != PW_NO_TERM ? seed : pw_term_constant(path->terms, sort, 0));
  return variable;
}

void pw_path_seed(pw_path *path, pw_term variable, pw_term seed) {
  pw_strategy *strategy = path->executor->strategy;
  if (path->wants.shapes_inputs && strategy->seed && !pw_path_ended(path))
    strategy->seed(strategy, variable, seed);
}

void pw_path_adopt(pw_path *path, pw_term variable, pw_preference preference) {
  PW_PUSH(path->executor->fresh, (pw_fresh){variable, preference});
}

pw_term pw_path_value(pw_path *path, pw_term term) {
  return pw_solver_value(path->executor->solver, term);
}

void pw_path_join(pw_path *path) { path->executor->joined = true; }

void pw_path_lean(pw_path *path, pw_term condition) {
  pw_strategy *strategy = path->executor->strategy;
  if (strategy && strategy->lean && !pw_term_is_constant(path->terms, condition) &&
      !pw_path_ended(path))
    strategy->lean(strategy, condition);
}

const char *pw_path_narrow(pw_path *path, const char *cause) {
  pw_executor *executor = path->executor;
  const char *before = executor->narrowing;
  if (executor->strategy && executor->strategy->reports_narrowing)
    executor->narrowing = cause;
  else if (cause && *cause)
    pw_path_gap(path, PW_GAP_UNSUPPORTED, PW_PATH_NARROWED "%s", cause);
  return before;
}

void pw_path_state(pw_path *path, uint64_t hash) {
  if (path->wants_state) path->executor->strategy->state(path->executor->strategy, hash);
}

pw_turn pw_path_take_turn(pw_path *path, uint32_t first, pw_footprints *asleep) {
  pw_strategy *strategy = path->executor->strategy;
  if (!strategy || !strategy->take_turn || pw_path_ended(path)) return (pw_turn){.actor = first};
  return strategy->take_turn(strategy, first, asleep);
}

bool pw_path_is_retracing(const pw_path *path) {
  return path->executor->strategy->is_retracing(path->executor->strategy);
}

void pw_path_tell_footprint(pw_path *path, const pw_turn *turn, const pw_footprint *footprint) {
  if (turn->is_searched)
    path->executor->strategy->tell_footprint(path->executor->strategy, turn, footprint);
}

void pw_path_offer(pw_path *path, const pw_offer *offer) {
  assert(offer->turn.is_searched && offer->actor_count);
  path->executor->strategy->offer(path->executor->strategy, offer);
}

void pw_path_warn(pw_path *path, const char *format, ...) {
  if (pw_ledger_count(&path->executor->ledger) >= MOST_WARNINGS) return;
  va_list arguments;
  va_start(arguments, format);
  pw_ledger_format(&path->executor->ledger, (pw_note){.kind = PW_NOTE_WARNING}, format, arguments);
  va_end(arguments);
}

void pw_path_note(pw_path *path, pw_note_kind kind, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  pw_ledger_format(&path->executor->ledger, (pw_note){.kind = kind}, format, arguments);
  va_end(arguments);
}

void pw_path_gap(pw_path *path, pw_gap gap, const char *format, ...) {
  const pw_ledger *ledger = &path->executor->ledger;
  if (pw_ledger_count(ledger) >= MOST_WARNINGS && pw_ledger_has_gap(ledger, gap)) return;
  va_list arguments;
  va_start(arguments, format);
  pw_ledger_format(&path->executor->ledger, (pw_note){.kind = PW_NOTE_GAP, .gap = gap}, format,
                   arguments);
  va_end(arguments);
}
