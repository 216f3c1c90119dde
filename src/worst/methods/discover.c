#include "worst/methods/discover.h"

#include "base/os/parallel.h"
#include "worst/generator/fit.h"
#include "worst/patterns/evolve.h"
#include "worst/policy/learn.h"

#include <inttypes.h>
#include <math.h>

enum { LARGEST_EXPLORED = 24, COLLISION_SIZE = 8, SPARE_PATTERNS = 2, THREAD_STACK = 16 << 20 };

/* One method's work, with its own copies of all that it writes to. */
typedef struct task {
  void (*run)(struct task *self);
  pw_worst_context context;
  pw_worst_options options;
  pw_ledger ledger;
  pw_worst_result notes; /* its samples and solver counts, and its time spent fitting */
  pw_worst_series *explored;
  pw_recipes recipes;
  pw_error why_none;
} task;

static bool wants(const pw_worst_context *context, pw_method method) {
  return context->options->method == PW_METHOD_AUTO || context->options->method == method;
}

static void list_samples(task *self, const pw_worst_series *series) {
  for (size_t i = 0; i < series->samples.count; i++) {
    const pw_worst_sample *sample = series->samples.items[i];
    pw_cost_points_add(&self->notes.samples, (pw_cost_point){sample->inputs.size, sample->cost,
                                                             PW_NO_COST, sample->exhaustive});
  }
}

static void fit(task *self, pw_worst_series *series) {
  pw_worst_context *context = &self->context;
  if (!wants(context, PW_METHOD_GENERATOR)) return;
  double start = pw_budget_now();
  pw_worst_show_progress(context, "fitting a generator");
  pw_executor_limit(
      context->executor,
      pw_worst_stage(context, 0.1, self->options.method == PW_METHOD_AUTO ? 0.6 : 3).budget,
      UINT64_MAX);
  pw_recipe recipe = {.method = PW_METHOD_GENERATOR};
  pw_error why;
  if (pw_generator_fit(context, series, &recipe.generator, &why)) {
    list_samples(self, series);
    PW_PUSH(self->recipes, recipe);
  } else {
    pw_error_set(&self->why_none, "no generator model fits the worst path: %s", why.message);
  }
  self->notes.seconds.model += pw_budget_now() - start;
}

static void explore(task *self) {
  pw_worst_context *context = &self->context;
  uint64_t size = self->options.size;
  pw_worst_series *explored = self->explored;
  bool insists = self->options.method == PW_METHOD_EXHAUSTIVE;
  pw_samples_sweep(context, insists ? PW_MIN(size, LARGEST_EXPLORED) : LARGEST_EXPLORED, explored);
  if (insists && !pw_samples_find(explored, size)) {
    pw_executor_limit(context->executor, pw_worst_budget(context, 0.85, INFINITY), UINT64_MAX);
    if (!pw_samples_explore(context, size, true, explored))
      pw_ledger_gap(&self->ledger, PW_GAP_LIMIT,
                    "not every path of size %" PRIu64 " could be run within the limits", size);
  }
  list_samples(self, explored);
  if (pw_samples_find(explored, size))
    PW_PUSH(self->recipes, (pw_recipe){.method = PW_METHOD_EXHAUSTIVE, .explored = explored});
  else
    pw_error_set(&self->why_none, "no path of size %" PRIu64 " was run to its end", size);
  if (explored->samples.count)
    PW_PUSH(self->recipes,
            (pw_recipe){.method = PW_METHOD_BASELINE,
                        .baseline = pw_baseline_like(&PW_LAST(explored->samples)->inputs)});
  for (int tie = 0; tie < PW_TIE_BREAKS; tie++) fit(self, &explored[tie]);
}

static void try_collisions(task *self) {
  pw_recipe recipe = {.method = PW_METHOD_POLICY, .collides = true};
  pw_attempt attempt;
  if (pw_recipe_make(&self->context, &recipe, COLLISION_SIZE,
                     pw_worst_stage(&self->context, 0.1, 1).budget, NULL, &attempt))
    PW_PUSH(self->recipes, recipe);
  pw_inputs_free(&attempt.inputs);
}

static void learn(task *self) {
  if (wants(&self->context, PW_METHOD_POLICY)) try_collisions(self);
  pw_lessons lessons = {0};
  pw_learn_policies(&self->context, &lessons);
  if (self->options.method == PW_METHOD_POLICY)
    pw_error_set(&self->why_none, "no policy's path reached its end");
  for (pw_style style = 0; style < PW_STYLES; style++) {
    if (!lessons.kept[style]) continue;
    pw_recipe recipe = {.method = PW_METHOD_POLICY};
    pw_policy_copy(&recipe.policy, &lessons.policies[style]);
    PW_PUSH(self->recipes, recipe);
    pw_worst_series guided = {.policy = &lessons.policies[style]};
    fit(self, &guided);
    pw_samples_free(&guided);
  }
  pw_lessons_free(&lessons);
}

static void search(task *self) {
  pw_pattern_sets patterns = {0};
  pw_patterns_search(&self->context, self->options.top + SPARE_PATTERNS, &patterns);
  for (size_t i = 0; i < patterns.count; i++)
    PW_PUSH(self->recipes,
            (pw_recipe){.method = PW_METHOD_SEARCH,
                        .pattern = pw_memory_copy(&patterns.items[i], sizeof(pw_pattern_set))});
  if (self->options.method == PW_METHOD_SEARCH)
    pw_error_set(&self->why_none,
                 "the program failed or ran too long on every pattern that was tried");
  PW_RELEASE(patterns);
}

/* Building for the real runtime is wanted whatever is found. A failure is met again, and told,
 * later. */
static void prepare(task *self) {
  pw_error ignored;
  self->context.target->prepare_real(self->context.target, &self->options.budget, &ignored);
}

static void run_task(void *tasks, unsigned worker, size_t index) {
  task *self = (task *)tasks + index;
  if (worker) self->options.progress = NULL;
  bool borrows = self->context.executor || self->run == prepare;
  if (!borrows) pw_worst_open_context(&self->context);
  self->run(self);
  if (!borrows) pw_worst_close_context(&self->context);
}

static void merge(pw_worst_context *context, task *done, pw_recipes *recipes, pw_error *why_none) {
  for (size_t i = 0; i < done->recipes.count; i++) PW_PUSH(*recipes, done->recipes.items[i]);
  for (size_t i = 0; i < done->notes.samples.count; i++)
    pw_cost_points_add(&context->result->samples, done->notes.samples.items[i]);
  pw_ledger_merge(context->options->ledger, &done->ledger);
  pw_worst_add_counts(context, &done->notes.solver);
  /* The guided samples are the larger, so their misfit says more. */
  if (done->why_none.message[0] && (done->run != explore || !why_none->message[0]))
    *why_none = done->why_none;
  context->result->seconds.model =
      PW_MAX(context->result->seconds.model, done->notes.seconds.model);
  PW_RELEASE(done->recipes);
  pw_ledger_free(&done->ledger);
  pw_worst_free(&done->notes);
}

void pw_discover(pw_worst_context *context, pw_worst_series explored[PW_TIE_BREAKS],
                 pw_recipes *recipes, pw_error *why_none) {
  double start = pw_budget_now();
  pw_inputs inputs;
  bool suits_search = pw_worst_describe_inputs(context, context->options->size, &inputs) &&
                      pw_patterns_suit(&inputs);
  task *tasks = pw_memory_new(4, sizeof *tasks);
  size_t count = 0;
  /* The longest comes first. */
  if (context->options->method == PW_METHOD_SEARCH ||
      (suits_search && wants(context, PW_METHOD_SEARCH)))
    tasks[count++].run = search;
  if (wants(context, PW_METHOD_EXHAUSTIVE) || wants(context, PW_METHOD_GENERATOR))
    tasks[count++].run = explore;
  if (wants(context, PW_METHOD_POLICY) || wants(context, PW_METHOD_GENERATOR))
    tasks[count++].run = learn;
  if (context->options->jobs > 1) tasks[count++].run = prepare;
  for (task *each = tasks; each < tasks + count; each++) {
    each->options = *context->options;
    each->options.ledger = &each->ledger;
    each->explored = explored;
    each->context = (pw_worst_context){context->target, &each->options, &each->notes,
                                       each->run == explore ? context->executor : NULL};
  }
  pw_parallel_run(count, context->options->jobs, THREAD_STACK, run_task, tasks);
  for (size_t i = 0; i < count; i++) merge(context, &tasks[i], recipes, why_none);
  free(tasks);
  context->result->seconds.explore = pw_budget_now() - start - context->result->seconds.model;
}
