#include "worst/policy/learn.h"

#include "base/random.h"
#include "base/tunables.h"
#include "worst/core/effort.h"
#include "worst/policy/rules.h"

#include <assert.h>
#include <inttypes.h>

/* A policy with no memory has the most regular paths, and one that backtracks is slow to follow. So
 * each kind is learned on its own, and the later ones are kept only if they do better than the
 * first. */
typedef enum policy_kind { MEMORYLESS, BACKTRACKING, WITH_HISTORY, KINDS } policy_kind;

typedef struct scored_policy {
  pw_policy policy;
  uint64_t score; /* the path's cost plus 1, or 0 if it failed */
  uint64_t steps;
  bool cut_off; /* its path was too long to finish */
} scored_policy;

typedef struct climber {
  pw_worst_context *context;
  pw_inputs inputs;
  pw_budget budget;
  uint64_t step_limit;
  pw_random random;
  scored_policy trial, best[KINDS];
  bool is_kept[KINDS];
} climber;

static bool may_go_on(climber *self) {
  return self->context->executor->effort < self->step_limit &&
         pw_budget_poll(&self->budget) == PW_LIMIT_NONE;
}

/* A path that is cut off for its length scores the cost that it had reached. */
static void score(climber *self, scored_policy *tried) {
  pw_executor *executor = self->context->executor;
  uint64_t before = executor->effort;
  pw_executor_limit(executor, self->budget, PW_TUNED(worst_learn_path_steps));
  pw_outcome outcome = pw_policy_follow(&tried->policy, executor, &self->inputs);
  pw_worst_note_outcome(self->context, &outcome);
  tried->score =
      outcome.end == PW_END_RETURNED || outcome.end == PW_END_EFFORT ? outcome.cost + 1 : 0;
  tried->steps = executor->effort - before;
  tried->cut_off = outcome.end == PW_END_EFFORT;
}

static bool adopt_if_better(scored_policy *best, const scored_policy *other) {
  if (other->score <= best->score) return false;
  pw_policy_copy(&best->policy, &other->policy);
  best->score = other->score;
  best->steps = other->steps;
  best->cut_off = other->cut_off;
  return true;
}

/* Tries a history table at one site, or at its location in every context. */
static bool try_rule(climber *self, scored_policy *current, size_t rule, bool everywhere,
                     pw_history_table table) {
  if (!may_go_on(self)) return false;
  assert(rule < current->policy.rules.count);
  pw_policy *trial = &self->trial.policy;
  pw_policy_copy(trial, &current->policy);
  uint32_t location = (uint32_t)trial->rules.items[rule].site;
  bool changed = false;
  for (size_t i = 0; i < trial->rules.count; i++) {
    pw_rule *other = &trial->rules.items[i];
    if (everywhere ? (uint32_t)other->site != location : i != rule) continue;
    changed |= other->table != table;
    other->table = table;
  }
  if (!changed) return false;
  score(self, &self->trial);
  return adopt_if_better(current, &self->trial);
}

typedef enum move { WHOLE_LOCATION, ONE_CONTEXT, ONE_SITUATION, MOVES } move;

static bool try_moves(climber *self, scored_policy *current, move kind, size_t choices) {
  bool improved = false;
  const pw_policy *policy = &current->policy;
  for (size_t rule = 0; rule < policy->rules.count; rule++) {
    if (kind == ONE_CONTEXT ? pw_rules_at_location(policy, rule, policy->rules.count) < 2
                            : pw_rules_at_location(policy, rule, rule) > 0)
      continue;
    for (size_t i = 0; i < (kind == ONE_SITUATION ? PW_HISTORY_SITUATIONS : choices); i++) {
      pw_history_table table = kind == ONE_SITUATION
                                   ? (pw_history_table)(policy->rules.items[rule].table ^ 1U << i)
                                   : pw_named_rules[i].table;
      improved |= try_rule(self, current, rule, kind != ONE_CONTEXT, table);
    }
  }
  return improved;
}

/* A finer move is tried only when no coarser one helps, which keeps policies simple. */
static void climb(climber *self, scored_policy *current, bool is_memoryless) {
  for (move kind = 0; kind < (is_memoryless ? ONE_SITUATION : MOVES) && may_go_on(self);)
    kind = try_moves(self, current, kind, is_memoryless ? PW_MEMORYLESS_RULES : PW_NAMED_RULES)
               ? WHOLE_LOCATION
               : kind + 1;
}

/* The first attempts give every site the same table; later ones give each a random table. */
static void restart(climber *self, scored_policy *best, unsigned attempt, bool is_memoryless) {
  size_t choices = is_memoryless ? PW_MEMORYLESS_RULES : PW_MEMORYLESS_RULES + 1;
  scored_policy start = {.policy = {.usual = pw_named_rules[attempt % choices].table,
                                    .backtracks = best->policy.backtracks}};
  for (size_t i = 0; attempt >= choices && i < best->policy.rules.count; i++)
    PW_PUSH(start.policy.rules,
            (pw_rule){best->policy.rules.items[i].site,
                      pw_named_rules[pw_random_below(&self->random, choices)].table});
  score(self, &start);
  climb(self, &start, is_memoryless);
  adopt_if_better(best, &start);
  pw_policy_free(&start.policy);
}

static void improve(climber *self, scored_policy *best, bool is_memoryless, uint64_t steps) {
  self->step_limit = self->context->executor->effort + steps;
  climb(self, best, is_memoryless);
  for (unsigned attempt = 0; attempt < PW_TUNED(worst_learn_restarts) && may_go_on(self); attempt++)
    restart(self, best, attempt, is_memoryless);
}

/* Each kind starts from what it learned at the last size, or from the memoryless policy if that is
 * better. */
static void learn_kind(climber *self, policy_kind kind) {
  scored_policy *best = &self->best[kind];
  const scored_policy *plain = &self->best[MEMORYLESS];
  score(self, best);
  if (pw_budget_left(&self->budget) <= 0) return;
  if (kind == WITH_HISTORY && plain->score >= best->score) {
    best->score = 0;
    adopt_if_better(best, plain);
  }
  improve(self, best, kind != WITH_HISTORY,
          kind == WITH_HISTORY ? PW_TUNED(worst_history_steps) : PW_TUNED(worst_memoryless_steps));
  self->is_kept[kind] = best->score > (best == plain ? 0 : plain->score);
}

/* Returns the steps of the longest path that was learned. */
static uint64_t learn_at_size(climber *self) {
  pw_worst_show_progress(self->context, "learning a policy at size %" PRIu64, self->inputs.size);
  learn_kind(self, MEMORYLESS);
  if (self->inputs.size <= PW_TUNED(worst_backtracking_size)) learn_kind(self, BACKTRACKING);
  if (PW_TUNED(worst_history_steps)) learn_kind(self, WITH_HISTORY);
  return PW_MAX(self->best[MEMORYLESS].steps, self->best[WITH_HISTORY].steps);
}

/* A policy whose path does not end even at the first size can make no input. */
static void drop_endless(climber *self) {
  for (policy_kind kind = 0; kind < KINDS; kind++) {
    if (!self->best[kind].cut_off) continue;
    self->is_kept[kind] = false;
    pw_ledger_gap(self->context->ledger, PW_GAP_LIMIT,
                  "a path of size %" PRIu64
                  " was cut off for its length, so slower inputs exist; if an input bounds a "
                  "loop, give it a range with `in LO..HI`",
                  self->inputs.size);
  }
}

static bool is_too_large(const climber *self) {
  uint64_t size = self->inputs.size;
  if (!self->is_kept[MEMORYLESS]) return size > PW_TUNED(worst_learn_last_size);
  return size > PW_TUNED(worst_learn_size) ||
         pw_inputs_elements(&self->inputs) > PW_TUNED(worst_learn_elements);
}

/* The sizes are halvings of the one asked for: that keeps the shape of a divide-and-conquer run. */
static void learn_at_sizes(climber *self) {
  uint64_t wanted = self->context->options->size, least = PW_TUNED(worst_learn_first_size),
           steps = 0;
  while (wanted < 2 * least) wanted *= 2;
  unsigned halvings = 0;
  while (wanted >> (halvings + 1) >= least) halvings++;
  do {
    if (!pw_worst_describe_inputs(self->context, wanted >> halvings, &self->inputs)) continue;
    if (is_too_large(self)) break;
    bool is_first = !steps;
    steps = learn_at_size(self);
    if (is_first) drop_endless(self);
  } while (steps <= PW_TUNED(worst_learn_long_path) && pw_budget_left(&self->budget) > 0 &&
           halvings-- > 0);
}

void pw_learn_policies(pw_worst_context *context, double effort, pw_learned_policies *policies) {
  pw_effort_stage stage = pw_effort_begin_stage(context, PW_TUNED(worst_learn_share), effort);
  climber self = {.context = context, .budget = stage.budget, .random = {context->options->seed}};
  for (policy_kind kind = 0; kind < KINDS; kind++)
    self.best[kind].policy =
        (pw_policy){.usual = PW_HISTORY_ALWAYS, .backtracks = kind == BACKTRACKING};
  learn_at_sizes(&self);
  pw_effort_end_stage(context, &stage, "learning policies");
  for (policy_kind kind = 0; kind < KINDS; kind++) {
    if (self.is_kept[kind])
      PW_PUSH(*policies, self.best[kind].policy);
    else
      pw_policy_free(&self.best[kind].policy);
  }
  pw_policy_free(&self.trial.policy);
}
