#include "lang/beam/fuzz/runner.h"

#include "fuzz/mutation/mutant.h"
#include "lang/beam/fuzz/rig.h"

#include <string.h>

typedef struct runner {
  pw_runner runner;
  const pw_beam_session *session;
  const pw_beam_instrumentation *instrumentation;
  pw_beam_rig rig;
  pw_beam_operand_log log;
} runner;

void pw_beam_list_fields(const pw_beam_session *session, const pw_inputs *declared,
                         pw_fields *fields) {
  (void)session;
  fields->count = fields->declared = declared->count;
  for (size_t k = 0; k < declared->count; k++) {
    const pw_input *input = &declared->items[k];
    uint32_t row = 1;
    for (unsigned i = 1; i < input->rank; i++) row *= input->dimensions[i];
    fields->items[k] =
        (pw_field){.shape = *input, .least = (uint32_t)input->count, .step = PW_MAX(row, 1)};
    fields->items[k].shape.values = NULL;
  }
}

/* ---- Describing a run ---- */

static int by_counter(const void *left, const void *right) {
  uint32_t a = ((const pw_hit *)left)->counter, b = ((const pw_hit *)right)->counter;
  return (a > b) - (a < b);
}

static void add_comparison(const runner *self, pw_beam_operands found, pw_batch *batch) {
  pw_comparison made = {.site = found.site, .is_constant = found.is_constant};
  pw_token tokens[2];
  uint8_t rooms[2][PW_MOST_OPERAND_BYTES];
  for (size_t side = 0; side < 2; side++) {
    tokens[side] =
        pw_beam_token_of(self->session->atoms, side ? found.wanted : found.seen, rooms[side]);
    made.sizes[side] = (uint8_t)tokens[side].size;
    if (tokens[side].size) memcpy(made.operands[side], tokens[side].bytes, tokens[side].size);
  }
  made.is_number = tokens[1].is_number;
  if (made.is_number) made.sizes[0] = made.sizes[1] = PW_MAX(made.sizes[0], made.sizes[1]);
  if (found.kind == PW_BEAM_BRANCH_PREFIX) made.sizes[0] = PW_MIN(made.sizes[0], made.sizes[1]);
  /* As in C, single bytes are left to the tokens, and atoms are seldom spelled in an input. */
  if (made.sizes[1] > made.is_number && tokens[0].is_number == made.is_number &&
      !pw_beam_is_atom(found.wanted))
    PW_PUSH(batch->comparisons, made);
}

static void describe(runner *self, bool has_log, pw_run *run, pw_batch *batch) {
  const pw_beam_rig *rig = &self->rig;
  run->is_described = true;
  run->hit_count = rig->hit_count;
  if (rig->hit_count) qsort(rig->hits, rig->hit_count, sizeof *rig->hits, by_counter);
  for (size_t i = 0; i < rig->hit_count; i++) PW_PUSH(batch->hits, rig->hits[i]);
  for (size_t i = 0; has_log && i < self->log.count; i++)
    add_comparison(self, self->log.items[i], batch);
  run->comparison_count = batch->comparisons.count - run->first_comparison;
}

static uint64_t hash_string(uint64_t hash, const char *text) {
  return text ? pw_hash_mix(hash, pw_hash_bytes(text, strlen(text))) : hash;
}

static pw_run sum_up(const runner *self, const pw_outcome *outcome, const pw_batch *batch) {
  pw_run run = {.end = outcome->end,
                .first_hit = batch->hits.count,
                .first_comparison = batch->comparisons.count};
  for (size_t i = 0; i < self->rig.hit_count; i++) {
    pw_hit hit = self->rig.hits[i];
    run.cost += hit.count;
    run.path += pw_hash_mix(0, (uint64_t)hit.counter << 32 | hit.count);
  }
  if (run.end != PW_END_RETURNED)
    run.site = (uint32_t)hash_string(outcome->place.line, outcome->place.file);
  return run;
}

/* ---- Running ---- */

static pw_run measure(runner *self, const pw_case *input, pw_batch *batch,
                      const pw_budget *budget) {
  size_t index = batch->runs.count;
  bool has_log = index < batch->described;
  const pw_outcome *outcome =
      pw_beam_rig_run(&self->rig, input, batch->sizes.items[index], batch->most_cost, budget,
                      has_log ? &self->log : NULL);
  pw_run run = sum_up(self, outcome, batch);
  if (run.end == PW_END_EFFORT || run.cost > batch->most_cost)
    return (pw_run){.end = PW_END_EFFORT, .cost = batch->most_cost, .first_hit = run.first_hit};
  describe(self, has_log, &run, batch);
  return run;
}

static bool run_batch(pw_runner *base, const pw_fields *fields, pw_batch *batch,
                      const pw_budget *budget, pw_error *error) {
  runner *self = (runner *)base;
  (void)error;
  batch->runs.count = batch->hits.count = batch->comparisons.count = 0;
  for (pw_span rest = pw_span_of(&batch->cases); rest.size && pw_budget_left(budget) > 0;) {
    pw_case input;
    pw_case_open(&input, fields, pw_batch_next(&rest));
    pw_run run = measure(self, &input, batch, budget);
    PW_PUSH(batch->runs, run);
  }
  return true;
}

static void free_runner(pw_runner *base) {
  runner *self = (runner *)base;
  pw_beam_rig_free(&self->rig);
  pw_beam_counters_free(self->rig.counters);
  PW_RELEASE(self->log);
  free(self);
}

pw_runner *pw_beam_runner_new(const pw_target *target, const pw_beam_session *session,
                              const pw_beam_instrumentation *instrumentation) {
  runner *self = pw_memory_new(1, sizeof *self);
  self->runner = (pw_runner){.run = run_batch, .free = free_runner};
  self->session = session;
  self->instrumentation = instrumentation;
  pw_beam_rig_init(&self->rig, target,
                   pw_beam_counters_new(instrumentation, session->entries.count),
                   !instrumentation->measures);
  return &self->runner;
}
