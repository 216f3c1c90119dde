#include "worst/policy/learn.h"

#include "base/random.h"

#include <inttypes.h>
#include <string.h>

enum {
  /* Past the cut-offs of real sorts, yet a path takes under a millisecond. */
  LARGEST_SIZE = 100,
  SMALLEST_SIZE = 6,
  STUBBORN_SIZE = 23,
  MOST_ELEMENTS = 400,
  COMFORTABLE_EFFORT = 250000, /* for one path; above it the size stops growing */
  PATH_EFFORT = 8000000,
  SIZE_EFFORT = 60000000,
  RESTARTS = 6
};

/* The first two need no memory. */
static const struct {
  pw_history_table table;
  const char *meaning;
} habits[] = {
    {PW_HISTORY_ALWAYS, "true where possible"},
    {PW_HISTORY_NEVER, "false where possible"},
    {PW_HISTORY_ALTERNATE, "true and false in turn"},
    {0x77, "true twice, then false"},
    {0x11, "false twice, then true"},
    {0x33, "true twice, then false twice"},
    {0xaa, "as last time"},
    {0xf0, "as the decision before it"},
    {0x0f, "against the decision before it"},
};

enum { PLAIN_HABITS = 2 };

typedef struct scored_policy {
  pw_policy policy;
  uint64_t score; /* the path's cost plus 1, or 0 if it failed */
  uint64_t effort;
  bool cut_off;
} scored_policy;

typedef struct climber {
  pw_worst_context *context;
  pw_inputs inputs;
  pw_budget budget;
  uint64_t effort_limit;
  pw_random random;
  scored_policy trial;
} climber;

static bool may_go_on(climber *self) {
  return self->context->executor->effort < self->effort_limit &&
         pw_budget_poll(&self->budget) == PW_LIMIT_NONE;
}

/* A path that is cut off for its length is the costliest kind there is. */
static void score(climber *self, scored_policy *entrant) {
  pw_executor *executor = self->context->executor;
  uint64_t before = executor->effort;
  pw_executor_limit(executor, self->budget, PATH_EFFORT);
  pw_outcome outcome = pw_policy_follow(&entrant->policy, executor, &self->inputs);
  pw_worst_note_outcome(self->context, &outcome);
  entrant->score =
      outcome.end == PW_END_RETURNED || outcome.end == PW_END_EFFORT ? outcome.cost + 1 : 0;
  entrant->effort = executor->effort - before;
  entrant->cut_off = outcome.end == PW_END_EFFORT;
}

static bool adopt_if_better(scored_policy *best, const scored_policy *other) {
  if (other->score <= best->score) return false;
  pw_policy_copy(&best->policy, &other->policy);
  best->score = other->score;
  best->effort = other->effort;
  best->cut_off = other->cut_off;
  return true;
}

/* Tries a habit at one site, or at its location in every context. */
static bool try_habit(climber *self, scored_policy *current, size_t rule, bool everywhere,
                      pw_history_table table) {
  if (!may_go_on(self)) return false;
  pw_policy *trial = &self->trial.policy;
  pw_policy_copy(trial, &current->policy);
  uint32_t location = (uint32_t)trial->rules.items[rule].site;
  bool changed = false;
  for (size_t i = 0; i < trial->rules.count; i++) {
    pw_rule *other = &trial->rules.items[i];
    if (everywhere ? (uint32_t)other->site != location : i != rule) continue;
    changed |= other->table != habit;
    other->table = habit;
  }
  if (!changed) return false;
  score(self, &self->trial);
  return adopt_if_better(current, &self->trial);
}

static size_t count_at_location(const pw_policy *policy, size_t rule, size_t among) {
  size_t count = 0;
  for (size_t i = 0; i < among; i++)
    count += (uint32_t)policy->rules.items[i].site == (uint32_t)policy->rules.items[rule].site;
  return count;
}

typedef enum move { WHOLE_LOCATION, ONE_CONTEXT, ONE_SITUATION, MOVES } move;

static bool try_moves(climber *self, scored_policy *current, move kind, size_t habit_count) {
  bool improved = false;
  const pw_policy *policy = &current->policy;
  for (size_t rule = 0; rule < policy->rules.count; rule++) {
    if (kind == ONE_CONTEXT ? count_at_location(policy, rule, policy->rules.count) < 2
                            : count_at_location(policy, rule, rule) > 0)
      continue;
    for (size_t i = 0; i < (kind == ONE_SITUATION ? PW_HISTORY_SITUATIONS : habit_count); i++) {
      pw_history_table table = kind == ONE_SITUATION
                                   ? (pw_history_table)(policy->rules.items[rule].table ^ 1U << i)
                                   : habits[i].table;
      improved |= try_habit(self, current, rule, kind != ONE_CONTEXT, habit);
    }
  }
  return improved;
}

/* A finer move is tried only when no coarser one helps, which keeps policies simple. */
static void climb(climber *self, scored_policy *current, bool plain) {
  for (move kind = 0; kind < (plain ? ONE_SITUATION : MOVES) && may_go_on(self);)
    kind = try_moves(self, current, kind, plain ? PLAIN_HABITS : PW_COUNT(habits)) ? WHOLE_LOCATION
                                                                                   : kind + 1;
}

/* The first attempts give every site one habit; later ones give each a random habit. */
static void restart(climber *self, scored_policy *best, unsigned attempt, bool plain) {
  size_t choices = plain ? PLAIN_HABITS : PLAIN_HABITS + 1;
  scored_policy start = {
      .policy = {.usual = habits[attempt % choices].table, .backtracks = best->policy.backtracks}};
  for (size_t i = 0; attempt >= choices && i < best->policy.rules.count; i++)
    PW_PUSH(start.policy.rules, (pw_rule){best->policy.rules.items[i].site,
                                          habits[pw_random_below(&self->random, choices)].table});
  score(self, &start);
  climb(self, &start, plain);
  adopt_if_better(best, &start);
  pw_policy_free(&start.policy);
}

static void improve(climber *self, scored_policy *best, bool plain, uint64_t effort) {
  self->effort_limit = self->context->executor->effort + effort;
  climb(self, best, plain);
  for (unsigned attempt = 0; attempt < RESTARTS && may_go_on(self); attempt++)
    restart(self, best, attempt, plain);
}

/* Each style starts from what it learned at the last size, or from the plain policy if that is
 * better. */
static void learn_style(climber *self, scored_policy *learners, pw_style style,
                        pw_lessons *lessons) {
  scored_policy *learner = &learners[style];
  const scored_policy *plain = &learners[PW_STYLE_PLAIN];
  score(self, learner);
  if (pw_budget_left(&self->budget) <= 0) return;
  if (style == PW_STYLE_REMEMBERING && plain->score >= learner->score) {
    learner->score = 0;
    adopt_if_better(learner, plain);
  }
  bool remembers = style == PW_STYLE_REMEMBERING;
  improve(self, learner, !remembers, remembers ? SIZE_EFFORT : SIZE_EFFORT / 3);
  lessons->kept[style] = learner->score > (learner == plain ? 0 : plain->score);
}

/* Returns the effort of the longest path that was learned. */
static uint64_t learn_at_size(climber *self, scored_policy *learners, pw_lessons *lessons) {
  pw_worst_show_progress(self->context, "learning a policy at size %" PRIu64, self->inputs.size);
  learn_style(self, learners, PW_STYLE_PLAIN, lessons);
  if (self->inputs.size <= STUBBORN_SIZE) learn_style(self, learners, PW_STYLE_STUBBORN, lessons);
  learn_style(self, learners, PW_STYLE_REMEMBERING, lessons);
  return PW_MAX(learners[PW_STYLE_PLAIN].effort, learners[PW_STYLE_REMEMBERING].effort);
}

/* A policy whose path does not end even at the first size can make no input. */
static void drop_endless(const climber *self, const scored_policy *learners, pw_lessons *lessons) {
  for (pw_style style = 0; style < PW_STYLES; style++) {
    if (!learners[style].cut_off) continue;
    lessons->kept[style] = false;
    pw_ledger_gap(self->context->options->ledger, PW_GAP_LIMIT,
                  "a path of size %" PRIu64
                  " was cut off for its length, so slower inputs exist; if an input bounds a "
                  "loop, give it a range with `in LO..HI`",
                  self->inputs.size);
  }
}

/* The sizes are halvings of the one asked for: that keeps the shape of a divide-and-conquer run. */
void pw_learn_policies(pw_worst_context *context, pw_lessons *lessons) {
  pw_stage stage =
      pw_worst_stage(context, 0.25, context->options->method == PW_METHOD_POLICY ? 6 : 2.5);
  climber self = {.context = context, .budget = stage.budget, .random = {context->options->seed}};
  scored_policy learners[PW_STYLES];
  for (pw_style style = 0; style < PW_STYLES; style++)
    learners[style] = (scored_policy){
        .policy = {.usual = PW_HISTORY_ALWAYS, .backtracks = style == PW_STYLE_STUBBORN}};
  uint64_t wanted = context->options->size, effort = 0;
  while (wanted < 2 * (uint64_t)SMALLEST_SIZE) wanted *= 2;
  unsigned halvings = 0;
  while (wanted >> (halvings + 1) >= SMALLEST_SIZE) halvings++;
  do {
    if (!pw_worst_describe_inputs(context, wanted >> halvings, &self.inputs)) continue;
    bool too_large =
        self.inputs.size > LARGEST_SIZE || pw_inputs_elements(&self.inputs) > MOST_ELEMENTS;
    if ((too_large && lessons->kept[PW_STYLE_PLAIN]) ||
        self.inputs.size > 4 * (uint64_t)LARGEST_SIZE)
      break;
    bool first = !effort;
    effort = learn_at_size(&self, learners, lessons);
    if (first) drop_endless(&self, learners, lessons);
  } while (effort <= COMFORTABLE_EFFORT && pw_budget_left(&self.budget) > 0 && halvings-- > 0);
  pw_worst_end_stage(context, stage, false, "learning policies");
  for (pw_style style = 0; style < PW_STYLES; style++)
    lessons->policies[style] = learners[style].policy;
  pw_policy_free(&self.trial.policy);
}

static void describe_habit(pw_history_table table, pw_text *text) {
  for (size_t i = 0; i < PW_COUNT(habits); i++)
    if (habits[i].table == habit) {
      pw_text_add(text, habits[i].meaning);
      return;
    }
  pw_text_add(text, "by its recent decisions");
}

void pw_learn_describe_site(const pw_target *target, pw_site site, pw_text *text) {
  pw_place place = target->locate(target, site);
  const char *slash = place.file ? strrchr(place.file, '/') : NULL;
  if (place.file)
    pw_text_format(text, "%s:%u: ", slash ? slash + 1 : place.file, place.line);
  else
    pw_text_add(text, "in a library: ");
}

void pw_learn_describe(const pw_policy *policy, const pw_target *target, pw_text *text) {
  const pw_rule *rules = policy->rules.items;
  for (size_t rule = 0; rule < policy->rules.count; rule++) {
    if (count_at_location(policy, rule, rule)) continue;
    pw_learn_describe_site(target, rules[rule].site, text);
    bool listed[UINT8_MAX + 1] = {0};
    size_t count = 0;
    for (size_t i = rule; i < policy->rules.count; i++) {
      if ((uint32_t)rules[i].site != (uint32_t)rules[rule].site || listed[rules[i].table]) continue;
      listed[rules[i].table] = true;
      if (count++) pw_text_add(text, ", or ");
      describe_habit(rules[i].table, text);
    }
    pw_text_add(text, count > 1 ? ", depending on the caller\n" : "\n");
  }
  if (policy->backtracks)
    pw_text_add(text, "but the other way where that keeps the program from ending\n");
}

void pw_lessons_free(pw_lessons *lessons) {
  for (pw_style style = 0; style < PW_STYLES; style++) pw_policy_free(&lessons->policies[style]);
}
