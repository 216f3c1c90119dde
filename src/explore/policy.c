#include "explore/policy.h"

#include "explore/variables.h"

/* What a site has done on this path. */
typedef struct memory {
  pw_habit habit;
  uint8_t history;
  pw_term value;
} memory;

typedef struct guide {
  pw_strategy strategy;
  pw_walker *walker;
  pw_policy *policy;
  pw_map numbers; /* site -> its index in the rules and in `memories`, plus 1 */
  PW_VECTOR(memory) memories;
  bool last_decision;
} guide;

static void enrol(guide *self, pw_rule rule) {
  PW_PUSH(self->memories, (memory){.habit = rule.habit});
  *pw_map_at(&self->numbers, rule.site) = self->memories.count;
}

static pw_habit inherited_habit(const pw_policy *policy, pw_site site) {
  for (size_t i = 0; i < policy->rules.count; i++)
    if ((uint32_t)policy->rules.items[i].site == (uint32_t)site)
      return policy->rules.items[i].habit;
  return policy->usual;
}

static memory *recall(guide *self, pw_site site) {
  const uint64_t *number = pw_map_find(&self->numbers, site);
  if (number) return &self->memories.items[*number - 1];
  pw_rule rule = {site, inherited_habit(self->policy, site)};
  PW_PUSH(self->policy->rules, rule);
  enrol(self, rule);
  return &PW_LAST(self->memories);
}

static bool prefers(const guide *self, const memory *site) {
  return site->habit >> (site->history | self->last_decision << 2) & 1;
}

static bool decided(guide *self, memory *site, bool decision) {
  site->history = (site->history << 1 | decision) & 3;
  return self->last_decision = decision;
}

static pw_answer take_side(guide *self, pw_term condition, bool holds) {
  pw_walker *walker = self->walker;
  return pw_solver_add(walker->solver, holds ? condition : pw_term_not(walker->terms, condition));
}

/* When the preferred side is infeasible the other is implied, and need not be added. */
static bool decide(guide *self, memory *site, pw_term condition) {
  bool preferred = prefers(self, site);
  pw_answer answer = take_side(self, condition, preferred);
  if (answer == PW_UNKNOWN && take_side(self, condition, !preferred) != PW_SAT)
    pw_path_end(&self->walker->path, PW_END_SOLVER, "the solver gave up");
  return decided(self, site, answer == PW_SAT ? preferred : !preferred);
}

static bool branch(pw_strategy *strategy, pw_site site, pw_term condition) {
  guide *self = (guide *)strategy;
  return decide(self, recall(self, site), condition);
}

static uint32_t choose(pw_strategy *strategy, pw_site site, uint32_t count, uint32_t first) {
  (void)first;
  guide *self = (guide *)strategy;
  memory *past = recall(self, site);
  return decided(self, past, prefers(self, past)) ? count - 1 : 0;
}

static pw_term concretize(pw_strategy *strategy, pw_site site, pw_term term) {
  guide *self = (guide *)strategy;
  pw_terms *terms = self->walker->terms;
  memory *past = recall(self, site);
  bool comparable = past->value && pw_term_sort(terms, past->value) == pw_term_sort(terms, term);
  if (comparable && decide(self, past, pw_variables_same(terms, term, past->value)))
    return past->value;
  past->value = pw_solver_value(self->walker->solver, term);
  if (take_side(self, pw_variables_same(terms, term, past->value), true) != PW_SAT)
    pw_path_end(&self->walker->path, PW_END_SOLVER, "the solver gave up");
  return past->value;
}

static pw_term known(pw_strategy *strategy, pw_term term) {
  return pw_solver_known(((guide *)strategy)->walker->solver, term);
}

static pw_answer assume(pw_strategy *strategy, pw_term condition) {
  return take_side((guide *)strategy, condition, true);
}

static void keep_terms(pw_strategy *strategy) {
  guide *self = (guide *)strategy;
  for (size_t i = 0; i < self->memories.count; i++)
    pw_terms_keep(self->walker->terms, self->memories.items[i].value);
}

pw_outcome pw_policy_follow(pw_policy *policy, pw_walker *walker, const pw_inputs *inputs) {
  if (!pw_walk_start(walker, inputs))
    return (pw_outcome){.end = PW_END_TIME, .message = "time ran out"};
  guide self = {.strategy = {.branch = branch,
                             .choose = choose,
                             .concretize = concretize,
                             .known = known,
                             .assume = assume,
                             .keep_terms = keep_terms},
                .walker = walker,
                .policy = policy};
  for (size_t i = 0; i < policy->rules.count; i++) enrol(&self, policy->rules.items[i]);
  pw_outcome outcome = pw_walk_path(walker, inputs, &self.strategy);
  pw_map_free(&self.numbers);
  PW_RELEASE(self.memories);
  return outcome;
}

void pw_policy_copy(pw_policy *copy, const pw_policy *policy) {
  copy->rules.count = 0;
  for (size_t i = 0; i < policy->rules.count; i++) PW_PUSH(copy->rules, policy->rules.items[i]);
  copy->usual = policy->usual;
}

void pw_policy_free(pw_policy *policy) { PW_RELEASE(policy->rules); }
