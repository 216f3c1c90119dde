#include "explore/strategy/policy.h"

#include "explore/target/variables.h"

#include <string.h>

/* What a site has done on this path. */
typedef struct site_state {
  pw_history_table table;
  uint8_t history;
  pw_term value;
} site_state;

enum { RECENT_DECISIONS = 3 };
/* A key that wraps sooner than this is a hash, whose wrapping is its point. */
enum { LEAST_ROOM = 256 };

/* The decisions at which a path goes against its policy. Decisions are numbered from 1 along the
 * path. */
typedef struct reversal_plan {
  PW_VECTOR(uint64_t) reversed;
  uint64_t recent[RECENT_DECISIONS]; /* of those that the last run could take as preferred, the
                                        latest first */
} reversal_plan;

typedef struct follower {
  pw_strategy strategy;
  pw_executor *executor;
  pw_policy *policy;
  pw_map numbers; /* site -> its index in the rules and in `sites`, plus 1 */
  PW_VECTOR(site_state) sites;
  uint64_t room; /* how many values a key needs, if every element is to have its own */
  bool last_decision;
  reversal_plan *plan; /* NULL unless the policy is backtracks */
  uint64_t decisions;
  size_t reversals;
} follower;

static void add_site(follower *self, pw_rule rule) {
  PW_PUSH(self->sites, (site_state){.table = rule.table});
  *pw_map_at(&self->numbers, rule.site) = self->sites.count;
}

static pw_history_table inherited_table(const pw_policy *policy, pw_site site) {
  for (size_t i = 0; i < policy->rules.count; i++)
    if ((uint32_t)policy->rules.items[i].site == (uint32_t)site)
      return policy->rules.items[i].table;
  return policy->usual;
}

static site_state *state_at(follower *self, pw_site site) {
  const uint64_t *number = pw_map_find(&self->numbers, site);
  if (number) return &self->sites.items[*number - 1];
  pw_rule rule = {site, inherited_table(self->policy, site)};
  PW_PUSH(self->policy->rules, rule);
  add_site(self, rule);
  return &PW_LAST(self->sites);
}

static bool prefers(const follower *self, const site_state *site) {
  return site->table >> (site->history | self->last_decision << 2) & 1;
}

static bool decided(follower *self, site_state *site, bool decision) {
  site->history = (site->history << 1 | decision) & 3;
  return self->last_decision = decision;
}

static pw_answer take_side(follower *self, pw_term condition, bool holds) {
  pw_executor *executor = self->executor;
  return pw_solver_add_narrowing(
      executor->solver, holds ? condition : pw_term_not(executor->terms, condition), self->room);
}

/* When the preferred side is infeasible the other is implied, and need not be added. */
static bool decide(follower *self, site_state *site, pw_term condition) {
  reversal_plan *plan = self->plan;
  self->decisions++;
  bool reversed = plan && self->reversals < plan->reversed.count &&
                  plan->reversed.items[self->reversals] == self->decisions;
  self->reversals += reversed;
  bool preferred = prefers(self, site) != reversed;
  pw_answer answer = take_side(self, condition, preferred);
  if (plan && answer == PW_SAT) {
    memmove(plan->recent + 1, plan->recent, sizeof plan->recent - sizeof *plan->recent);
    plan->recent[0] = self->decisions;
  }
  if (answer == PW_UNKNOWN && take_side(self, condition, !preferred) != PW_SAT)
    pw_path_end(&self->executor->path, PW_END_SOLVER, "the solver gave up");
  return decided(self, site, answer == PW_SAT ? preferred : !preferred);
}

static bool branch(pw_strategy *strategy, pw_site site, pw_term condition) {
  follower *self = (follower *)strategy;
  return decide(self, state_at(self, site), condition);
}

static uint32_t choose(pw_strategy *strategy, pw_site site, uint32_t count, uint32_t first) {
  (void)first;
  follower *self = (follower *)strategy;
  site_state *past = state_at(self, site);
  return decided(self, past, prefers(self, past)) ? count - 1 : 0;
}

static pw_term concretize(pw_strategy *strategy, pw_site site, pw_term term) {
  follower *self = (follower *)strategy;
  pw_terms *terms = self->executor->terms;
  site_state *past = state_at(self, site);
  bool comparable = past->value && pw_term_sort(terms, past->value) == pw_term_sort(terms, term);
  if (comparable && decide(self, past, pw_variables_same(terms, term, past->value)))
    return past->value;
  past->value = pw_solver_value(self->executor->solver, term);
  if (take_side(self, pw_variables_same(terms, term, past->value), true) != PW_SAT)
    pw_path_end(&self->executor->path, PW_END_SOLVER, "the solver gave up");
  return past->value;
}

static pw_term known(pw_strategy *strategy, pw_term term) {
  return pw_solver_known(((follower *)strategy)->executor->solver, term);
}

static pw_answer assume(pw_strategy *strategy, pw_term condition) {
  return take_side((follower *)strategy, condition, true);
}

static void keep_terms(pw_strategy *strategy) {
  follower *self = (follower *)strategy;
  for (size_t i = 0; i < self->sites.count; i++)
    pw_terms_keep(self->executor->terms, self->sites.items[i].value);
}

static pw_outcome run(pw_policy *policy, pw_executor *executor, const pw_inputs *inputs,
                      reversal_plan *plan) {
  if (!pw_executor_start(executor, inputs))
    return (pw_outcome){.end = PW_END_TIME, .message = "time ran out"};
  follower self = {.strategy = {.branch = branch,
                                .choose = choose,
                                .concretize = concretize,
                                .known = known,
                                .assume = assume,
                                .keep_terms = keep_terms},
                   .executor = executor,
                   .policy = policy,
                   .room = PW_MAX(inputs->size, LEAST_ROOM),
                   .plan = plan};
  for (size_t i = 0; i < policy->rules.count; i++) add_site(&self, policy->rules.items[i]);
  pw_outcome outcome = pw_executor_run_path(executor, inputs, &self.strategy);
  pw_map_free(&self.numbers);
  PW_RELEASE(self.sites);
  return outcome;
}

static bool is_cut_short(pw_end end) {
  return end == PW_END_TIME || end == PW_END_MEMORY || end == PW_END_EFFORT;
}

/* Adds a reversal that gives a costlier path, if there is one. A run that meets a limit ends it
 * all.
 */
static bool add_reversal(pw_policy *policy, pw_executor *executor, const pw_inputs *inputs,
                         reversal_plan *plan, pw_outcome *best) {
  reversal_plan before = *plan;
  uint64_t settled = plan->reversed.count ? PW_LAST(plan->reversed) : 0;
  for (size_t i = 0; i < RECENT_DECISIONS && before.recent[i] > settled && !is_cut_short(best->end);
       i++) {
    PW_PUSH(plan->reversed, before.recent[i]);
    pw_outcome outcome = run(policy, executor, inputs, plan);
    bool better = outcome.end == PW_END_RETURNED &&
                  (best->end != PW_END_RETURNED || outcome.cost > best->cost);
    if (better || is_cut_short(outcome.end)) *best = outcome;
    if (better) return true;
    plan->reversed.count--;
  }
  return false;
}

pw_outcome pw_policy_follow(pw_policy *policy, pw_executor *executor, const pw_inputs *inputs) {
  if (!policy->backtracks) return run(policy, executor, inputs, NULL);
  reversal_plan plan = {0};
  pw_outcome best = run(policy, executor, inputs, &plan);
  while (add_reversal(policy, executor, inputs, &plan, &best)) {
  }
  if (best.end == PW_END_RETURNED) best = run(policy, executor, inputs, &plan);
  PW_RELEASE(plan.reversed);
  return best;
}

void pw_policy_copy(pw_policy *copy, const pw_policy *policy) {
  copy->rules.count = 0;
  for (size_t i = 0; i < policy->rules.count; i++) PW_PUSH(copy->rules, policy->rules.items[i]);
  copy->usual = policy->usual;
  copy->backtracks = policy->backtracks;
}

void pw_policy_free(pw_policy *policy) { PW_RELEASE(policy->rules); }
