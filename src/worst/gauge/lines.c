#include "worst/gauge/lines.h"

#include "base/tunables.h"

#include <string.h>

typedef struct line_runner {
  pw_runner base;
  pw_worst_context *context;
  pw_instrumentation *counted;
  pw_map counters; /* by a hash of the place, plus 1 */
  pw_profile profile;
} line_runner;

pw_outcome pw_interpret_case(pw_worst_context *context, pw_span bytes, uint64_t size,
                             const pw_budget *budget, uint64_t most_work, pw_profile *profile) {
  pw_inputs inputs;
  if (!pw_worst_describe_inputs(context, size, &inputs))
    return (pw_outcome){.end = PW_END_INFEASIBLE};
  pw_inputs_allocate(&inputs);
  const uint8_t *at = bytes.bytes;
  for (pw_input *input = inputs.items; input < inputs.items + inputs.count; input++) {
    size_t unit = pw_field_unit(&(pw_field){.shape.sort = input->sort});
    at += sizeof(uint32_t);
    for (size_t i = 0; i < input->count; i++, at += unit) memcpy(&input->values[i], at, unit);
  }
  pw_executor_limit(context->executor, *budget, most_work * PW_TUNED(worst_edge_steps));
  pw_outcome outcome = pw_executor_run_concrete(context->executor, &inputs, profile);
  pw_inputs_free(&inputs);
  if (size <= context->options->size) pw_worst_note_outcome(context, &outcome);
  return outcome;
}

static uint32_t counter_of(line_runner *self, pw_place place) {
  pw_instrumentation *counted = self->counted;
  uint64_t *counter = pw_map_at(&self->counters, pw_hash_mix(place.line, (uintptr_t)place.file));
  if (!*counter) {
    uint32_t next = (uint32_t)counted->edges.count;
    PW_PUSH(counted->edges, (pw_counted_edge){.branch = next, .place = place});
    PW_PUSH(counted->counters, next);
    *counter = next + 1;
  }
  return (uint32_t)*counter - 1;
}

static int by_counter(const void *left, const void *right) {
  const pw_hit *first = left, *second = right;
  return (first->counter > second->counter) - (first->counter < second->counter);
}

/* A profile may list one line several times. */
static void add_hits(line_runner *self, pw_batch *batch, pw_run *made) {
  for (size_t i = 0; i < self->profile.count; i++) {
    const pw_line_cost *line = &self->profile.items[i];
    PW_PUSH(batch->hits,
            (pw_hit){counter_of(self, line->place), (uint32_t)PW_MIN(line->cost, INT32_MAX)});
  }
  if (!self->profile.count) return;
  pw_hit *hits = batch->hits.items + made->first_hit;
  qsort(hits, self->profile.count, sizeof *hits, by_counter);
  for (size_t i = 0; i < self->profile.count; i++) {
    pw_hit *last = made->hit_count ? &hits[made->hit_count - 1] : NULL;
    if (last && last->counter == hits[i].counter)
      last->count = (uint32_t)PW_MIN((uint64_t)last->count + hits[i].count, INT32_MAX);
    else
      hits[made->hit_count++] = hits[i];
  }
  batch->hits.count = made->first_hit + made->hit_count;
}

static bool run(pw_runner *runner, const pw_fields *fields, pw_batch *batch,
                const pw_budget *budget, pw_error *error) {
  (void)fields, (void)error;
  line_runner *self = (line_runner *)runner;
  const pw_executor *executor = self->context->executor;
  batch->runs.count = batch->hits.count = 0;
  const uint8_t *at = (const uint8_t *)batch->cases.bytes;
  for (uint32_t i = 0, size; i < batch->case_count; i++, at += sizeof size + size) {
    memcpy(&size, at, sizeof size);
    uint64_t before = executor->effort;
    self->profile.count = 0;
    pw_outcome outcome =
        pw_interpret_case(self->context, (pw_span){at + sizeof size, size}, batch->sizes.items[i],
                          budget, batch->most_cost, &self->profile);
    pw_run made = {.end = outcome.end,
                   .cost = (executor->effort - before) / PW_TUNED(worst_edge_steps),
                   .first_hit = batch->hits.count};
    if (outcome.end == PW_END_RETURNED) add_hits(self, batch, &made);
    PW_PUSH(batch->runs, made);
  }
  return true;
}

static void free_runner(pw_runner *runner) {
  line_runner *self = (line_runner *)runner;
  pw_map_free(&self->counters);
  PW_RELEASE(self->profile);
  free(self);
}

pw_runner *pw_line_runner_new(pw_worst_context *context, pw_instrumentation *counted) {
  line_runner *self = pw_memory_new(1, sizeof *self);
  *self = (line_runner){
      .base = {.run = run, .free = free_runner}, .context = context, .counted = counted};
  /* All lines are in one function, which has no tokens. */
  for (int i = 0; i < 2; i++) PW_PUSH(counted->first_tokens, 0);
  return &self->base;
}
