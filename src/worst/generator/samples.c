#include "worst/generator/samples.h"

#include "base/tunables.h"
#include "explore/strategy/exhaustive.h"
#include "explore/target/variables.h"
#include "worst/core/effort.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>

/* The costliest path so far. Its terms are at the end of the executor's `held`. */
typedef struct best_path {
  bool exists;
  uint64_t cost;
  pw_steps steps;
  pw_inputs inputs;
} best_path;

typedef struct exploration {
  pw_worst_context *context;
  size_t held_before;
  best_path best;
} exploration;

static bool comes_first(const pw_steps *left, const pw_steps *right) {
  for (size_t i = 0; i < left->count && i < right->count; i++)
    if (left->items[i].answer != right->items[i].answer)
      return left->items[i].answer < right->items[i].answer;
  return false;
}

static void keep_path(best_path *best, pw_executor *executor, uint64_t cost) {
  best->exists = true;
  best->cost = cost;
  best->steps.count = 0;
  for (size_t i = 0; i < executor->steps.count; i++) PW_PUSH(best->steps, executor->steps.items[i]);
  pw_inputs_free(&best->inputs);
  best->inputs = *executor->path.inputs;
  pw_variables_read(executor->terms, executor->solver, &best->inputs);
}

/* Ties go to the first path in the order of the answers. Breaking them the same way at every size
 * gives the samples a regular form. */
static void consider(void *data, pw_executor *executor, const pw_outcome *outcome) {
  exploration *self = data;
  best_path *best = &self->best;
  pw_worst_note_outcome(self->context, outcome);
  if (outcome->end != PW_END_RETURNED) return;
  if (best->exists && (outcome->cost != best->cost ? outcome->cost < best->cost
                                                   : !comes_first(&executor->steps, &best->steps)))
    return;
  keep_path(best, executor, outcome->cost);
  executor->held.count = self->held_before;
  for (size_t i = 0; i < best->steps.count; i++)
    PW_PUSH(executor->held, best->steps.items[i].constraint);
}

/* Takes the path's inputs. */
static pw_worst_sample *add_sample(pw_worst_series *series, best_path *best, bool exhaustive) {
  assert(best->exists && !pw_samples_find(series, best->inputs.size));
  pw_worst_sample *sample = pw_memory_new(1, sizeof *sample);
  *sample = (pw_worst_sample){.inputs = best->inputs, .cost = best->cost, .exhaustive = exhaustive};
  best->inputs.count = 0;
  pw_map seen = {0};
  for (size_t i = 0; i < best->steps.count; i++) {
    pw_term constraint = best->steps.items[i].constraint;
    if (constraint != PW_TRUE && !(*pw_map_at(&seen, constraint))++)
      PW_PUSH(sample->constraints, constraint);
  }
  pw_map_free(&seen);
  PW_PUSH(series->samples, sample);
  return sample;
}

static void free_path(best_path *best) {
  PW_RELEASE(best->steps);
  pw_inputs_free(&best->inputs);
}

bool pw_samples_explore(pw_worst_context *context, uint64_t size, bool partial,
                        pw_worst_series *series) {
  pw_inputs inputs;
  if (!pw_worst_describe_inputs(context, size, &inputs)) return true;
  pw_worst_show_progress(context, "exploring every path of size %" PRIu64, size);
  pw_executor *executor = context->executor;
  exploration self = {.context = context, .held_before = executor->held.count};
  executor->recording = true;
  pw_end limit = pw_exhaust(executor, &inputs, consider, &self).stopped_by;
  executor->recording = false;
  bool finished = limit != PW_END_TIME && limit != PW_END_MEMORY && limit != PW_END_EFFORT;
  if (self.best.exists && (finished || partial))
    add_sample(series, &self.best, limit == PW_END_NONE);
  free_path(&self.best);
  return finished;
}

/* Each size's steps are forecast from the last two, so that few go into one that is cut off. */
void pw_samples_sweep(pw_worst_context *context, uint64_t largest, pw_worst_series *series) {
  pw_executor *executor = context->executor;
  pw_effort_stage stage =
      pw_effort_begin_stage(context, PW_TUNED(worst_sweep_share), PW_TUNED(worst_sweep_effort));
  uint64_t wanted = context->options->size, allowed = PW_TUNED(worst_sweep_steps);
  double previous = 0;
  for (uint64_t size = 1; size <= largest; size++) {
    uint64_t before = executor->effort;
    pw_executor_limit(executor, stage.budget, allowed);
    if (!pw_samples_explore(context, size, false, series)) {
      pw_effort_end_stage(context, &stage, "exploring small sizes");
      return;
    }
    /* Steps are counted in large units, so small counts say nothing about the ratio. */
    double spent = (double)(executor->effort - before) + PW_TUNED(worst_sweep_step_noise);
    double ratio = previous > 0 ? spent / previous : 1;
    bool within_reach =
        wanted > size && wanted <= largest &&
        spent * pow(ratio, (double)(wanted - size)) <= PW_TUNED(worst_sweep_finish_steps) / 2.0;
    allowed = within_reach ? PW_TUNED(worst_sweep_finish_steps) : PW_TUNED(worst_sweep_steps);
    if (spent * ratio > (double)allowed) return;
    previous = spent;
  }
}

pw_worst_sample *pw_samples_find(const pw_worst_series *series, uint64_t size) {
  for (size_t i = 0; i < series->samples.count; i++)
    if (series->samples.items[i]->inputs.size == size) return series->samples.items[i];
  return NULL;
}

pw_worst_sample *pw_samples_get(pw_worst_context *context, pw_worst_series *series, uint64_t size) {
  pw_worst_sample *sample = pw_samples_find(series, size);
  pw_inputs inputs;
  if (sample || !series->policy || !pw_worst_describe_inputs(context, size, &inputs)) return sample;
  pw_executor *executor = context->executor;
  pw_executor_limit(executor, executor->budget, PW_TUNED(worst_guided_steps));
  executor->recording = true;
  pw_outcome outcome = pw_policy_follow(series->policy, executor, &inputs);
  executor->recording = false;
  pw_worst_note_outcome(context, &outcome);
  if (outcome.end != PW_END_RETURNED) return NULL;
  best_path only = {0};
  keep_path(&only, executor, outcome.cost);
  sample = add_sample(series, &only, false);
  for (size_t i = 0; i < sample->constraints.count; i++)
    PW_PUSH(executor->held, sample->constraints.items[i]);
  free_path(&only);
  return sample;
}

void pw_samples_list(const pw_worst_series *series, pw_cost_points *points) {
  for (size_t i = 0; i < series->samples.count; i++) {
    const pw_worst_sample *sample = series->samples.items[i];
    pw_cost_points_add(
        points, (pw_cost_point){sample->inputs.size, sample->cost, PW_NO_COST, sample->exhaustive});
  }
}

void pw_samples_free(pw_worst_series *series) {
  for (size_t i = 0; i < series->samples.count; i++) {
    pw_worst_sample *sample = series->samples.items[i];
    pw_inputs_free(&sample->inputs);
    PW_RELEASE(sample->constraints);
    free(sample);
  }
  PW_RELEASE(series->samples);
}
