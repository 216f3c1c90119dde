#include "page/check/decide.h"

enum { CORE_STEPS = 600, SINGLE_STEPS = 100, LARGEST_CORE = 16 };

static bool is_traversal(const pw_page_node *value) {
  return value->kind == PW_PAGE_UNKNOWN && value->unknown.count == 1 &&
         (value->unknown.step == PW_STEP_ELEMENT || value->unknown.step == PW_STEP_KEY);
}

/* A value on the attacker's way is hostile text, or an array if something is then taken from it. */
static bool is_hostile(const pw_decider *self, const pw_page_node *subject, unsigned *types) {
  const pw_way *way = self->attack ? self->attack->way : NULL;
  for (uint32_t i = 0; way && i < way->count; i++) {
    if (pw_value_identity(way->steps[i].value) != pw_value_identity(subject)) continue;
    if (!i) *types &= PW_TYPE_STRING;
    if (i && is_traversal(way->steps[i - 1].value)) *types &= PW_TYPE_ARRAY;
    return true;
  }
  return false;
}

static bool sample_group(pw_decider *self, uint32_t group, const pw_page_node *subject,
                         pw_sample *sample) {
  self->outcomes.count = 0;
  for (uint32_t at = self->variables.items[group].latest; at;) {
    const pw_assigned *one = &self->trail.items[at - 1];
    PW_PUSH(self->outcomes, one->outcome);
    at = self->variables.items[one->variable].earlier;
  }
  unsigned types = subject->types;
  bool is_attack = is_hostile(self, subject, &types);
  return pw_sample_find(self->outcomes.items, self->outcomes.count, types, is_attack, sample);
}

bool pw_decide_sample(pw_decider *self, const pw_page_node *subject, pw_sample *sample) {
  uint32_t group = (uint32_t)*pw_map_at(&self->groups, (uintptr_t)subject);
  return sample_group(self, group, subject, sample) && pw_sample_text(sample);
}

static bool stays_harmful(pw_decider *self, pw_page_fact outcome) {
  const pw_attack *attack = self->attack;
  pw_taint_limit limit = pw_taint_limit_of(self->options, outcome.atom, outcome.holds);
  if (!pw_flow_is_limited(attack->way, &limit)) return true;
  PW_PUSH(self->limits, limit);
  pw_taint taint =
      pw_flow_taint(self->options, attack->way, self->limits.items, self->limits.count, NULL);
  pw_hazard hazard;
  return pw_hazard_find(attack->state, &taint, &hazard);
}

static void study(pw_decider *self, const pw_assigned *made) {
  pw_decider_variable *known = &self->variables.items[made->variable];
  known->is_studied = true;
  for (int holds = 0; made->outcome.atom && holds < 2; holds++) {
    pw_page_fact alone = {made->outcome.atom, holds};
    pw_sample sample;
    known->limited[holds] = pw_taint_limit_of(self->options, alone.atom, holds).value;
    if (made->subject && made->subject->kind == PW_PAGE_UNKNOWN &&
        made->subject->unknown.step == PW_STEP_ELEMENT)
      known->is_present[holds] = !pw_sample_find(&alone, 1, PW_TYPE_ABSENT, false, &sample);
    known->is_possible[holds] =
        made->subject && pw_sample_find(&alone, 1, made->subject->types, false, &sample);
  }
  if (!made->subject) return;
  uint64_t *group = pw_map_at(&self->groups, (uintptr_t)made->subject);
  if (!*group) *group = made->variable;
  known->group = (uint32_t)*group;
}

static bool are_exclusive(const pw_page_condition *a, const pw_page_condition *b) {
  bool is_alike = a->subject == b->subject && a->operand == b->operand;
  if (!is_alike && (a->subject != b->operand || a->operand != b->subject)) return false;
  return a->test == b->test ? a->test == PW_TEST_LESS && !is_alike
                            : a->test == PW_TEST_LESS || b->test == PW_TEST_LESS;
}

/* Two unknowns are in one order. */
static bool fits_order(const pw_decider *self, const pw_page_condition *atom) {
  for (size_t i = 0; i < self->trail.count; i++) {
    pw_page_fact other = self->trail.items[i].outcome;
    if (other.holds && other.atom && other.atom->test > PW_TEST_TYPE &&
        are_exclusive(atom, other.atom))
      return false;
  }
  return true;
}

static bool assign(pw_decider *self, uint32_t variable, bool holds);

/* An array that has an entry is not empty. */
static bool fills_array(pw_decider *self, const pw_page_node *entry) {
  uint32_t variable = pw_guard_truth_of(self->guards, pw_value_argument(entry, 0));
  uint8_t value = self->variables.items[variable].value;
  return !variable || (value ? value == 2 : assign(self, variable, true));
}

static bool assign(pw_decider *self, uint32_t variable, bool holds) {
  const pw_page_condition *atom = self->guards->atoms.items[variable];
  pw_assigned made = {variable, {atom, holds}, atom ? pw_sample_subject(atom) : NULL};
  pw_decider_variable *known = &self->variables.items[variable];
  if (!known->is_studied) study(self, &made);
  PW_PUSH(self->trail, made);
  known->value = 1 + holds;
  known->earlier = self->variables.items[known->group].latest;
  self->variables.items[known->group].latest = (uint32_t)self->trail.count;
  if (made.subject) {
    unsigned types = 0;
    pw_sample sample;
    bool is_alone = !known->earlier && !is_hostile(self, made.subject, &types);
    if (is_alone ? !known->is_possible[holds]
                 : !sample_group(self, known->group, made.subject, &sample))
      return false;
    if (known->is_present[holds] && !fills_array(self, made.subject)) return false;
  } else if (holds && atom && atom->test > PW_TEST_TYPE && !fits_order(self, atom)) {
    return false;
  }
  return !self->attack || !known->limited[holds] || stays_harmful(self, made.outcome);
}

static void undo(pw_decider *self, size_t count) {
  while (self->trail.count > count) {
    pw_decider_variable *known = &self->variables.items[PW_POP(self->trail).variable];
    known->value = 0;
    self->variables.items[known->group].latest = known->earlier;
  }
}

/* What is left of a guard once the tests at its top that have outcomes are passed. */
static pw_guard advance(const pw_decider *self, pw_guard guard) {
  while (guard > PW_ALWAYS) {
    const pw_decision *test = &self->guards->decisions.items[guard];
    uint8_t value = self->variables.items[test->variable].value;
    if (!value) break;
    guard = value == 2 ? test->high : test->low;
  }
  return guard;
}

static bool is_met(const pw_decider *self, uint32_t clause) {
  for (; clause; clause = self->clauses.items[clause - 1].otherwise)
    if (advance(self, self->clauses.items[clause - 1].guard) ==
        self->clauses.items[clause - 1].holds)
      return true;
  return false;
}

static bool satisfy(pw_decider *self, pw_guard guard, bool wanted, size_t rest);

/* Meets a clause, if it is not 0, and then the first `rest` of the core. */
static bool meet(pw_decider *self, uint32_t clause, size_t rest) {
  while (!clause || is_met(self, clause)) {
    if (!rest) return true;
    clause = self->core.items[--rest];
  }
  for (; clause; clause = self->clauses.items[clause - 1].otherwise)
    if (satisfy(self, self->clauses.items[clause - 1].guard, self->clauses.items[clause - 1].holds,
                rest))
      return true;
  return false;
}

static bool satisfy(pw_decider *self, pw_guard guard, bool wanted, size_t rest) {
  guard = advance(self, guard);
  if (guard <= PW_ALWAYS) return guard == wanted && meet(self, 0, rest);
  pw_decision test = self->guards->decisions.items[guard];
  size_t assigned = self->trail.count, limited = self->limits.count;
  /* The shorter side first, for a condition that is easier to read. */
  bool holds = self->guards->decisions.items[test.high].height <
               self->guards->decisions.items[test.low].height;
  for (int side = 0; side < 2 && self->steps; side++, holds = !holds) {
    pw_guard next = holds ? test.high : test.low;
    if (next == !wanted) continue;
    self->steps--;
    self->effort++;
    if (assign(self, test.variable, holds) && satisfy(self, next, wanted, rest)) return true;
    undo(self, assigned);
    self->limits.count = limited;
  }
  return false;
}

/* Most of a long path's conditions have nothing to do with each other. So each is met on its own,
 * and only those that could not be form a core, which is searched with backtracking. */
pw_decided pw_decide(pw_decider *self, const uint32_t *clauses, size_t count,
                     const pw_attack *attack) {
  self->attack = attack;
  self->core.count = 0;
  while (self->variables.count < self->guards->atoms.count)
    PW_PUSH(self->variables, (pw_decider_variable){0});
  while (self->core.count <= LARGEST_CORE) {
    undo(self, 0);
    self->limits.count = 0;
    self->steps = CORE_STEPS;
    if (!meet(self, 0, self->core.count)) return self->steps ? PW_IMPOSSIBLE : PW_UNDECIDED;
    size_t left = count;
    for (; left; left--) {
      self->steps = SINGLE_STEPS;
      if (!meet(self, clauses[left - 1], 0)) break;
    }
    if (!left) return PW_POSSIBLE;
    PW_PUSH(self->core, clauses[left - 1]);
  }
  return PW_UNDECIDED;
}

void pw_decider_free(pw_decider *self) {
  PW_RELEASE(self->trail);
  PW_RELEASE(self->limits);
  PW_RELEASE(self->core);
  PW_RELEASE(self->clauses);
  PW_RELEASE(self->variables);
  PW_RELEASE(self->outcomes);
  pw_map_free(&self->groups);
}
