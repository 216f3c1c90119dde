#include "output/decide/decider.h"

#include "base/tunables.h"
#include "output/taint/constraint.h"

#include <assert.h>

static bool is_traversal(const pw_page_node *value) {
  return value->kind == PW_PAGE_UNKNOWN && value->unknown.count == 1 &&
         (value->unknown.step == PW_STEP_ELEMENT || value->unknown.step == PW_STEP_KEY);
}

/* Whether the value is on the attack's taint path. If so it must be the attacker's text, or an
 * array if an element is then taken from it, and `types` is narrowed to that. */
static bool is_attacked(const pw_decider *self, const pw_page_node *subject, unsigned *types) {
  const pw_taint_path *path = self->attack ? self->attack->path : NULL;
  for (uint32_t i = 0; path && i < path->count; i++) {
    if (pw_page_identity(path->steps[i].value) != pw_page_identity(subject)) continue;
    const pw_page_node *user = i ? path->steps[i - 1].value : NULL;
    if (!user || user->kind == PW_PAGE_CONCAT) *types &= PW_TYPE_STRING;
    if (i && is_traversal(path->steps[i - 1].value)) *types &= PW_TYPE_ARRAY;
    return true;
  }
  return false;
}

static bool find_example(pw_decider *self, uint32_t group, const pw_page_node *subject,
                         pw_example *example) {
  self->outcomes.count = 0;
  for (uint32_t at = self->variables.items[group].latest; at;) {
    const pw_decider_assignment *one = &self->trail.items[at - 1];
    PW_PUSH(self->outcomes, one->outcome);
    at = self->variables.items[one->variable].earlier;
  }
  unsigned types = subject->types;
  bool is_attack = is_attacked(self, subject, &types);
  return pw_example_find(self->outcomes.items, self->outcomes.count, types, is_attack, example);
}

bool pw_decider_example(pw_decider *self, const pw_page_node *subject, pw_example *example) {
  uint32_t group = (uint32_t)*pw_map_at(&self->groups, (uintptr_t)subject);
  return find_example(self, group, subject, example) && pw_example_text(example);
}

static bool stays_harmful(pw_decider *self, pw_page_fact outcome) {
  const pw_decider_attack *attack = self->attack;
  pw_taint_constraint constraint =
      pw_taint_constraint_of(self->rules->policy, outcome.atom, outcome.holds);
  if (!pw_taint_is_tested_by(attack->path, constraint.value)) return true;
  PW_PUSH(self->constraints, constraint);
  pw_taint taint = pw_taint_along(self->rules, attack->path, self->constraints.items,
                                  self->constraints.count, NULL);
  pw_sink_exploit exploit;
  return pw_sink_find_exploit(attack->state, &taint, &exploit);
}

static void prepare(pw_decider *self, const pw_decider_assignment *made) {
  pw_decider_variable *known = &self->variables.items[made->variable];
  known->is_prepared = true;
  for (int holds = 0; made->outcome.atom && holds < 2; holds++) {
    pw_page_fact alone = {made->outcome.atom, holds};
    pw_example example;
    known->constrained[holds] =
        pw_taint_constraint_of(self->rules->policy, alone.atom, holds).value;
    if (made->subject && made->subject->kind == PW_PAGE_UNKNOWN &&
        made->subject->unknown.step == PW_STEP_ELEMENT)
      known->is_present[holds] = !pw_example_find(&alone, 1, PW_TYPE_ABSENT, false, &example);
    known->is_possible[holds] =
        made->subject && pw_example_find(&alone, 1, made->subject->types, false, &example);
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

/* Whether the comparison of two unknowns contradicts none that is already true. */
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
static bool assign_nonempty_array(pw_decider *self, const pw_page_node *entry) {
  uint32_t variable = pw_bdd_truth_of(self->bdds, pw_page_argument(entry, 0));
  uint8_t value = self->variables.items[variable].value;
  return !variable || (value ? value == 2 : assign(self, variable, true));
}

static bool assign(pw_decider *self, uint32_t variable, bool holds) {
  const pw_page_condition *atom = self->bdds->atoms.items[variable];
  pw_decider_assignment made = {variable, {atom, holds}, atom ? pw_example_subject(atom) : NULL};
  pw_decider_variable *known = &self->variables.items[variable];
  assert(variable && !known->value);
  if (!known->is_prepared) prepare(self, &made);
  PW_PUSH(self->trail, made);
  known->value = 1 + holds;
  known->earlier = self->variables.items[known->group].latest;
  self->variables.items[known->group].latest = (uint32_t)self->trail.count;
  if (made.subject) {
    unsigned types = 0;
    pw_example example;
    bool is_alone = !known->earlier && !is_attacked(self, made.subject, &types);
    if (is_alone ? !known->is_possible[holds]
                 : !find_example(self, known->group, made.subject, &example))
      return false;
    if (known->is_present[holds] && !assign_nonempty_array(self, made.subject)) return false;
  } else if (holds && atom && atom->test > PW_TEST_TYPE && !fits_order(self, atom)) {
    return false;
  }
  return !self->attack || !known->constrained[holds] || stays_harmful(self, made.outcome);
}

static void undo(pw_decider *self, size_t count) {
  while (self->trail.count > count) {
    pw_decider_variable *known = &self->variables.items[PW_POP(self->trail).variable];
    assert(self->variables.items[known->group].latest == self->trail.count + 1);
    known->value = 0;
    self->variables.items[known->group].latest = known->earlier;
  }
}

/* Follows the assignment down the BDD, as far as its variables are assigned. */
static pw_bdd cofactor(const pw_decider *self, pw_bdd condition) {
  while (condition > PW_BDD_TRUE) {
    const pw_bdd_node *test = &self->bdds->nodes.items[condition];
    uint8_t value = self->variables.items[test->variable].value;
    if (!value) break;
    condition = value == 2 ? test->high : test->low;
  }
  return condition;
}

static bool is_met(const pw_decider *self, uint32_t clause) {
  for (; clause; clause = self->clauses.items[clause - 1].otherwise)
    if (cofactor(self, self->clauses.items[clause - 1].condition) ==
        self->clauses.items[clause - 1].holds)
      return true;
  return false;
}

static bool satisfy(pw_decider *self, pw_bdd condition, bool wanted, size_t rest);

/* Meets a clause, if it is not 0, and then the first `rest` of the core. */
static bool meet(pw_decider *self, uint32_t clause, size_t rest) {
  while (!clause || is_met(self, clause)) {
    if (!rest) return true;
    clause = self->core.items[--rest];
  }
  for (; clause; clause = self->clauses.items[clause - 1].otherwise)
    if (satisfy(self, self->clauses.items[clause - 1].condition,
                self->clauses.items[clause - 1].holds, rest))
      return true;
  return false;
}

static bool satisfy(pw_decider *self, pw_bdd condition, bool wanted, size_t rest) {
  condition = cofactor(self, condition);
  if (condition <= PW_BDD_TRUE) return condition == wanted && meet(self, 0, rest);
  pw_bdd_node test = self->bdds->nodes.items[condition];
  size_t assigned = self->trail.count, constrained = self->constraints.count;
  /* The shorter side first, for a condition that is easier to read. */
  bool holds = self->bdds->nodes.items[test.high].height < self->bdds->nodes.items[test.low].height;
  for (int side = 0; side < 2 && self->steps; side++, holds = !holds) {
    pw_bdd next = holds ? test.high : test.low;
    if (next == !wanted) continue;
    self->steps--;
    self->effort++;
    if (assign(self, test.variable, holds) && satisfy(self, next, wanted, rest)) return true;
    undo(self, assigned);
    self->constraints.count = constrained;
  }
  return false;
}

/* Most of a long path's conditions have nothing to do with each other. So each is met on its own,
 * and only those that could not be form a core, which is searched with backtracking. */
pw_decider_answer pw_decider_solve(pw_decider *self, const uint32_t *clauses, size_t count,
                                   const pw_decider_attack *attack) {
  self->attack = attack;
  self->core.count = 0;
  while (self->variables.count < self->bdds->atoms.count)
    PW_PUSH(self->variables, (pw_decider_variable){0});
  while (self->core.count <= PW_TUNED(decider_core_clauses)) {
    undo(self, 0);
    self->constraints.count = 0;
    self->steps = PW_TUNED(decider_core_steps);
    if (!meet(self, 0, self->core.count))
      return self->steps ? PW_DECIDER_UNSAT : PW_DECIDER_UNKNOWN;
    size_t left = count;
    for (; left; left--) {
      self->steps = PW_TUNED(decider_clause_steps);
      if (!meet(self, clauses[left - 1], 0)) break;
    }
    if (!left) return PW_DECIDER_SAT;
    PW_PUSH(self->core, clauses[left - 1]);
  }
  return PW_DECIDER_UNKNOWN;
}

void pw_decider_free(pw_decider *self) {
  PW_RELEASE(self->trail);
  PW_RELEASE(self->constraints);
  PW_RELEASE(self->core);
  PW_RELEASE(self->clauses);
  PW_RELEASE(self->variables);
  PW_RELEASE(self->outcomes);
  pw_map_free(&self->groups);
}
