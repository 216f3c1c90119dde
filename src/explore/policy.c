#include "explore/policy.h"

#include "explore/variables.h"

#include <string.h>

/* What a site has done on this path. */
typedef struct memory {
  pw_habit habit;
  uint8_t history;
  pw_term value;
} memory;

enum { RECENT_DECISIONS = 3 };

/* Where a path leaves its policy. Decisions are numbered from 1 along the path. */
typedef struct detours {
  PW_VECTOR(uint64_t) reversed;
  uint64_t recent[RECENT_DECISIONS]; /* the last run's last that went as preferred, latest first */
} detours;

typedef struct guide {
  pw_strategy strategy;
  pw_walker *walker;
  pw_policy *policy;
  pw_map numbers; /* site -> its index in the rules and in `memories`, plus 1 */
  PW_VECTOR(memory) memories;
  bool last_decision;
  detours *route; /* NULL unless the policy is stubborn */
  uint64_t decisions;
  size_t reversals;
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
  detours *route = self->route;
  self->decisions++;
  bool reversed = route && self->reversals < route->reversed.count &&
                  route->reversed.items[self->reversals] == self->decisions;
  self->reversals += reversed;
  bool preferred = prefers(self, site) != reversed;
  pw_answer answer = take_side(self, condition, preferred);
  if (route && answer == PW_SAT) {
    memmove(route->recent + 1, route->recent, sizeof route->recent - sizeof *route->recent);
    route->recent[0] = self->decisions;
  }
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

static pw_outcome run(pw_policy *policy, pw_walker *walker, const pw_inputs *inputs,
                      detours *route) {
  if (!pw_walk_start(walker, inputs))
    return (pw_outcome){.end = PW_END_TIME, .message = "time ran out"};
  guide self = {.strategy = {.branch = branch,
                             .choose = choose,
                             .concretize = concretize,
                             .known = known,
                             .assume = assume,
                             .keep_terms = keep_terms},
                .walker = walker,
                .policy = policy,
                .route = route};
  for (size_t i = 0; i < policy->rules.count; i++) enrol(&self, policy->rules.items[i]);
  pw_outcome outcome = pw_walk_path(walker, inputs, &self.strategy);
  pw_map_free(&self.numbers);
  PW_RELEASE(self.memories);
  return outcome;
}

static bool is_cut_short(pw_end end) {
  return end == PW_END_TIME || end == PW_END_MEMORY || end == PW_END_EFFORT;
}

/* Adds a detour that gives a costlier path, if there is one. A run that meets a limit ends it all.
 */
static bool add_detour(pw_policy *policy, pw_walker *walker, const pw_inputs *inputs,
                       detours *route, pw_outcome *best) {
  detours before = *route;
  uint64_t settled = route->reversed.count ? PW_LAST(route->reversed) : 0;
  for (size_t i = 0; i < RECENT_DECISIONS && before.recent[i] > settled && !is_cut_short(best->end);
       i++) {
    PW_PUSH(route->reversed, before.recent[i]);
    pw_outcome outcome = run(policy, walker, inputs, route);
    bool better = outcome.end == PW_END_RETURNED &&
                  (best->end != PW_END_RETURNED || outcome.cost > best->cost);
    if (better || is_cut_short(outcome.end)) *best = outcome;
    if (better) return true;
    route->reversed.count--;
  }
  return false;
}

pw_outcome pw_policy_follow(pw_policy *policy, pw_walker *walker, const pw_inputs *inputs) {
  if (!policy->stubborn) return run(policy, walker, inputs, NULL);
  detours route = {0};
  pw_outcome best = run(policy, walker, inputs, &route);
  while (add_detour(policy, walker, inputs, &route, &best)) {
  }
  if (best.end == PW_END_RETURNED) best = run(policy, walker, inputs, &route);
  PW_RELEASE(route.reversed);
  return best;
}

void pw_policy_copy(pw_policy *copy, const pw_policy *policy) {
  copy->rules.count = 0;
  for (size_t i = 0; i < policy->rules.count; i++) PW_PUSH(copy->rules, policy->rules.items[i]);
  copy->usual = policy->usual;
  copy->stubborn = policy->stubborn;
}

void pw_policy_free(pw_policy *policy) { PW_RELEASE(policy->rules); }
