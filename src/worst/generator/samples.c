#include "worst/generator/samples.h"

#include "explore/strategy/exhaustive.h"
#include "explore/target/variables.h"

#include <inttypes.h>
#include <math.h>

enum {
  SWEEP_EFFORT = 40000000,   /* for one size */
  FINISH_EFFORT = 400000000, /* for one size, when the size asked for is within reach */
  GUIDED_EFFORT = 10000000
};

/* The costliest path so far. Its terms are the executor's last held ones. */
typedef struct leader {
  bool exists;
  uint64_t cost;
  pw_steps steps;
  pw_inputs inputs;
} leader;

typedef struct contest {
  pw_worst_context *context;
  size_t held_before;
  leader leaders[PW_TIE_BREAKS];
} contest;

static int compare_answers(const pw_steps *left, const pw_steps *right) {
  for (size_t i = 0; i < left->count && i < right->count; i++)
    if (left->items[i].answer != right->items[i].answer)
      return left->items[i].answer < right->items[i].answer ? -1 : 1;
  return 0;
}

static void hold(pw_executor *executor, const pw_steps *steps) {
  for (size_t i = 0; i < steps->count; i++) PW_PUSH(executor->held, steps->items[i].constraint);
}

static void take_lead(leader *best, pw_executor *executor, uint64_t cost) {
  best->exists = true;
  best->cost = cost;
  best->steps.count = 0;
  for (size_t i = 0; i < executor->steps.count; i++) PW_PUSH(best->steps, executor->steps.items[i]);
  pw_inputs_free(&best->inputs);
  best->inputs = *executor->path.inputs;
  pw_variables_read(executor->terms, executor->solver, &best->inputs);
}

static void consider(void *data, pw_executor *executor, const pw_outcome *outcome) {
  contest *self = data;
  pw_worst_note_outcome(self->context, outcome);
  if (outcome->end != PW_END_RETURNED) return;
  bool changed = false;
  for (int tie = 0; tie < PW_TIE_BREAKS; tie++) {
    leader *best = &self->leaders[tie];
    if (best->exists && outcome->cost < best->cost) continue;
    if (best->exists && outcome->cost == best->cost &&
        compare_answers(&executor->steps, &best->steps) != (tie ? 1 : -1))
      continue;
    take_lead(best, executor, outcome->cost);
    changed = true;
  }
  if (!changed) return;
  executor->held.count = self->held_before;
  for (int tie = 0; tie < PW_TIE_BREAKS; tie++) hold(executor, &self->leaders[tie].steps);
}

/* Takes the leader's inputs. */
static pw_worst_sample *add_sample(pw_worst_series *series, leader *best, bool exhaustive) {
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

static void free_leader(leader *best) {
  PW_RELEASE(best->steps);
  pw_inputs_free(&best->inputs);
}

bool pw_samples_explore(pw_worst_context *context, uint64_t size, bool partial,
                        pw_worst_series series[PW_TIE_BREAKS]) {
  pw_inputs inputs;
  if (!pw_worst_describe_inputs(context, size, &inputs)) return true;
  pw_worst_show_progress(context, "exploring every path of size %" PRIu64, size);
  pw_executor *executor = context->executor;
  contest self = {.context = context, .held_before = executor->held.count};
  executor->recording = true;
  pw_end limit = pw_exhaust(executor, &inputs, consider, &self).stopped_by;
  executor->recording = false;
  bool finished = limit != PW_END_TIME && limit != PW_END_MEMORY && limit != PW_END_EFFORT;
  for (int tie = 0; tie < PW_TIE_BREAKS; tie++) {
    if (self.leaders[tie].exists && (finished || partial))
      add_sample(&series[tie], &self.leaders[tie], limit == PW_END_NONE);
    free_leader(&self.leaders[tie]);
  }
  return finished;
}

/* Each size's effort is forecast from the last two, so that little is spent on one that is cut off.
 */
void pw_samples_sweep(pw_worst_context *context, uint64_t largest,
                      pw_worst_series series[PW_TIE_BREAKS]) {
  pw_executor *executor = context->executor;
  pw_stage stage = pw_worst_stage(context, 0.15, 2);
  uint64_t wanted = context->options->size, allowed = SWEEP_EFFORT;
  double previous = 0;
  for (uint64_t size = 1; size <= largest; size++) {
    uint64_t before = executor->effort;
    pw_executor_limit(executor, stage.budget, allowed);
    if (!pw_samples_explore(context, size, false, series)) {
      pw_worst_end_stage(context, stage, false, "exploring small sizes");
      return;
    }
    /* Effort comes in lumps, so small amounts say nothing about the ratio. */
    double spent = (double)(executor->effort - before) + 100000;
    double ratio = previous > 0 ? spent / previous : 1;
    bool within_reach = wanted > size && wanted <= largest &&
                        spent * pow(ratio, (double)(wanted - size)) <= FINISH_EFFORT / 2.0;
    allowed = within_reach ? FINISH_EFFORT : SWEEP_EFFORT;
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
  pw_executor_limit(executor, executor->budget, GUIDED_EFFORT);
  executor->recording = true;
  pw_outcome outcome = pw_policy_follow(series->policy, executor, &inputs);
  executor->recording = false;
  pw_worst_note_outcome(context, &outcome);
  if (outcome.end != PW_END_RETURNED) return NULL;
  leader only = {0};
  take_lead(&only, executor, outcome.cost);
  sample = add_sample(series, &only, false);
  for (size_t i = 0; i < sample->constraints.count; i++)
    PW_PUSH(executor->held, sample->constraints.items[i]);
  free_leader(&only);
  return sample;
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
