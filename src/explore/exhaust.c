#include "explore/exhaust.h"

#include "explore/variables.h"

/* A term with more values than this is not enumerated to the end, and the search is incomplete. */
enum { MOST_VALUES = 1024 };

/* One question and its answer. Only branches and choices have other answers to try. */
typedef struct entry {
  pw_term asked;
  uint32_t answer;
  uint32_t untried;
  size_t mark; /* the solver's, from before the answer */
} entry;

typedef struct search {
  pw_strategy strategy;
  pw_walker *walker;
  PW_VECTOR(entry) trail;
  size_t position;
  pw_end stopped_by;
} search;

static void note_limit(search *self, pw_end limit) {
  if (self->stopped_by == PW_END_NONE) self->stopped_by = limit;
}

/* The trail's entry for this question, or NULL if the path has gone beyond the trail. */
static const entry *replay(search *self, pw_term asked) {
  if (self->position == self->trail.count) return NULL;
  if (self->trail.items[self->position].asked == asked) return &self->trail.items[self->position++];
  pw_path_end(&self->walker->path, PW_END_UNSUPPORTED, "a path that differs from run to run");
  return NULL;
}

static uint32_t extend(search *self, entry next) {
  if (!pw_path_ended(&self->walker->path)) {
    PW_PUSH(self->trail, next);
    self->position++;
  }
  return next.answer;
}

static entry fresh(search *self, pw_term asked) {
  return (entry){.asked = asked, .mark = pw_solver_mark(self->walker->solver)};
}

static pw_answer take_side(search *self, pw_term condition, bool holds) {
  pw_walker *walker = self->walker;
  return pw_solver_add(walker->solver, holds ? condition : pw_term_not(walker->terms, condition));
}

/* The side that the model takes comes first, as it needs no solving. */
static bool branch(pw_strategy *strategy, pw_site site, pw_term condition) {
  (void)site;
  search *self = (search *)strategy;
  const entry *old = replay(self, condition);
  if (old) return old->answer;
  entry next = fresh(self, condition);
  next.answer = pw_solver_bits(self->walker->solver, condition) != 0;
  next.untried = 1;
  if (take_side(self, condition, next.answer) != PW_SAT)
    pw_path_end(&self->walker->path, PW_END_SOLVER, "the solver gave up");
  return extend(self, next);
}

static uint32_t choose(pw_strategy *strategy, pw_site site, uint32_t count, uint32_t first) {
  (void)site, (void)first;
  search *self = (search *)strategy;
  const entry *old = replay(self, PW_NO_TERM);
  if (old) return old->answer;
  entry next = fresh(self, PW_NO_TERM);
  next.untried = count - 1;
  return extend(self, next);
}

static pw_term remember(search *self, pw_term term, pw_term (*ask)(pw_solver *, pw_term)) {
  const entry *old = replay(self, term);
  if (old) return old->answer;
  entry next = fresh(self, term);
  next.answer = ask(self->walker->solver, term);
  return extend(self, next);
}

static pw_term known(pw_strategy *strategy, pw_term term) {
  return remember((search *)strategy, term, pw_solver_known);
}

static pw_answer assume(pw_strategy *strategy, pw_term condition) {
  search *self = (search *)strategy;
  const entry *old = replay(self, condition);
  if (old) return (pw_answer)old->answer;
  entry next = fresh(self, condition);
  next.answer = pw_solver_add(self->walker->solver, condition);
  return (pw_answer)extend(self, next);
}

/* A chain of branches: is it the model's value? If not, is it the next model's? */
static pw_term concretize(pw_strategy *strategy, pw_site site, pw_term term) {
  search *self = (search *)strategy;
  for (unsigned tried = 1;; tried++) {
    pw_term value = remember(self, term, pw_solver_value);
    pw_term same = pw_variables_same(self->walker->terms, term, value);
    self->walker->effort += 20;
    if (tried == MOST_VALUES) {
      note_limit(self, PW_END_UNSUPPORTED);
      assume(strategy, same);
      return value;
    }
    if (branch(strategy, site, same) || pw_path_ended(&self->walker->path)) return value;
  }
}

/* An answer that is no term is at worst a stale handle, which is ignored. */
static void keep_terms(pw_strategy *strategy) {
  search *self = (search *)strategy;
  for (size_t i = 0; i < self->trail.count; i++) {
    pw_terms_keep(self->walker->terms, self->trail.items[i].asked);
    pw_terms_keep(self->walker->terms, self->trail.items[i].answer);
  }
}

/* Moves the trail to the next feasible prefix, if there is one. */
static bool backtrack(search *self) {
  for (; self->trail.count; self->trail.count--) {
    entry *last = &PW_LAST(self->trail);
    if (!last->untried) continue;
    last->untried--;
    pw_solver_undo(self->walker->solver, last->mark);
    if (last->asked == PW_NO_TERM) {
      last->answer++;
      return true;
    }
    last->answer = !last->answer;
    pw_answer answer = take_side(self, last->asked, last->answer);
    if (answer == PW_SAT) return true;
    if (answer == PW_UNKNOWN) note_limit(self, PW_END_SOLVER);
  }
  return false;
}

static pw_end spent(pw_walker *walker) {
  pw_limit limit = pw_budget_poll(&walker->budget);
  if (limit != PW_LIMIT_NONE) return limit == PW_LIMIT_TIME ? PW_END_TIME : PW_END_MEMORY;
  return walker->effort > walker->effort_limit ? PW_END_EFFORT : PW_END_NONE;
}

pw_exhaustion pw_exhaust(pw_walker *walker, const pw_inputs *inputs, pw_path_visitor *visit,
                         void *context) {
  search self = {.strategy = {.branch = branch,
                              .choose = choose,
                              .concretize = concretize,
                              .known = known,
                              .assume = assume,
                              .keep_terms = keep_terms},
                 .walker = walker};
  if (!pw_walk_start(walker, inputs)) return (pw_exhaustion){0, PW_END_TIME};
  uint64_t paths = 0;
  pw_end limit = PW_END_NONE;
  do {
    self.position = 0;
    pw_outcome outcome = pw_walk_path(walker, inputs, &self.strategy);
    if (outcome.end == PW_END_INFEASIBLE) continue;
    if (outcome.end == PW_END_RETURNED || pw_end_is_fault(outcome.end))
      paths++;
    else
      note_limit(&self, outcome.end);
    visit(context, walker, &outcome);
  } while (backtrack(&self) && (limit = spent(walker)) == PW_END_NONE);
  PW_RELEASE(self.trail);
  return (pw_exhaustion){paths, limit != PW_END_NONE ? limit : self.stopped_by};
}
