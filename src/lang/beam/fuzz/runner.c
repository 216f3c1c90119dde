#include "lang/beam/fuzz/runner.h"

#include "base/tunables.h"
#include "fuzz/mutation/mutant.h"
#include "lang/beam/fuzz/editor.h"
#include "lang/beam/mutation/heft.h"

#include <string.h>

/* A run that is cut may be a hang only if its input is this small. */
enum { MODEST_CELLS = 64, MODEST_NUMBER = 16 };
/* A reason may be a part of the input, so one line is held to have only so many. */
enum { MOST_REASONS = 8 };
/* The real VM stops at a million. */
enum { MOST_ATOMS = 1 << 22 };

typedef struct runner {
  pw_runner runner;
  const pw_beam_session *session;
  const pw_beam_instrumentation *instrumentation;
  pw_beam_rig rig;
  pw_beam_operand_log log;
  pw_beam_editor editor; /* only for structured cases */
  /* For each counter, a bit for each bucket that a run has had: one that returned, and any. */
  uint8_t (*buckets)[2];
  pw_map reasons;      /* from a place to how many it has had, and from each of them to 1 */
  uint64_t reductions; /* of the batch's first run */
} runner;

void pw_beam_list_fields(const pw_beam_session *session, const pw_inputs *declared,
                         pw_fields *fields) {
  if (!session->declared.text) {
    pw_fields_make_structured(fields);
    return;
  }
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

/* ---- Runs that measure ---- */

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

/* ---- Runs that seek faults ---- */

static uint8_t bucket_bit(uint32_t count) {
  return (uint8_t)(count < 4     ? 1U << count >> 1
                   : count < 8   ? 8
                   : count < 16  ? 16
                   : count < 32  ? 32
                   : count < 128 ? 64
                                 : 128);
}

/* How often a failing run takes an edge is of no account. */
static bool is_new(runner *self, bool has_returned) {
  bool has_new = false;
  for (size_t i = 0; i < self->rig.hit_count; i++) {
    uint8_t *seen = self->buckets[self->rig.hits[i].counter],
            bit = bucket_bit(self->rig.hits[i].count);
    has_new |= has_returned ? !(seen[0] & bit) : !seen[1];
    if (has_returned) seen[0] |= bit;
    seen[1] = 1;
  }
  return has_new;
}

static bool fits(const runner *self, const pw_batch *batch) {
  for (size_t k = 0; k < batch->kept.count; k++) {
    pw_hit_range range = batch->kept.items[k];
    const pw_hit *hit = self->rig.hits, *end = hit + self->rig.hit_count;
    while (hit < end && hit->counter != range.counter) hit++;
    if (hit == end || hit->count < range.least || hit->count > range.most) return false;
  }
  return true;
}

static uint32_t site_of_fault(runner *self, uint32_t place, const char *reason) {
  uint32_t site = (uint32_t)hash_string(place, reason);
  if (pw_map_find(&self->reasons, (uint64_t)site << 32 | place)) return site;
  if (++*pw_map_at(&self->reasons, place) > MOST_REASONS) return place;
  *pw_map_at(&self->reasons, (uint64_t)site << 32 | place) = 1;
  return site;
}

static pw_beam_heft heft_of(runner *self, const pw_case *input) {
  if (!input->fields->is_structured) return (pw_beam_heft){.cells = UINT32_MAX};
  pw_arena *heap = self->rig.beam->heap;
  pw_beam_given_call call =
      pw_beam_structure_read(heap, self->session->atoms, pw_case_structure(input));
  return pw_beam_heft_of(heap, self->session->atoms, call.arguments, call.arity);
}

/* That a huge number makes a run long, or is more than the VM allows, is no fault. */
static void judge(runner *self, const pw_case *input, const pw_outcome *outcome, pw_run *run) {
  if (run->end == PW_END_EFFORT || run->end == PW_END_MEMORY) {
    pw_beam_heft heft = heft_of(self, input);
    run->is_rejected = true;
    if (heft.cells <= MODEST_CELLS && heft.largest <= MODEST_NUMBER) run->end = PW_END_TIME;
  } else if (pw_end_is_fault(run->end)) {
    run->is_rejected = outcome->reason && !strcmp(outcome->reason, "system_limit") &&
                       heft_of(self, input).largest > UINT16_MAX;
    run->site = site_of_fault(self, run->site, outcome->reason);
    if (run->is_rejected) run->end = PW_END_MEMORY;
  }
}

/* A mutant may take a few times as long as its parent, and longer if it has grown. */
static uint64_t allowance(const runner *self, const pw_batch *batch, size_t bytes) {
  enum { GROWTH = 4, PER_BYTE = 100 };
  if (batch->runs.count < batch->described) return PW_TUNED(beam_seed_reductions);
  uint64_t grown = GROWTH * PW_MAX(self->reductions, self->editor.reductions) + PER_BYTE * bytes;
  return PW_MIN(PW_TUNED(beam_mutant_reductions) + grown, PW_TUNED(beam_seed_reductions));
}

static pw_run try_case(runner *self, const pw_case *input, size_t bytes, pw_batch *batch,
                       const pw_budget *budget) {
  bool is_asked = batch->runs.count < batch->described, has_log = is_asked && !self->runner.editor;
  uint64_t size = input->fields->size, most = PW_TUNED(beam_seed_reductions),
           allowed = allowance(self, batch, bytes);
  const pw_outcome *outcome =
      pw_beam_rig_run(&self->rig, input, size, allowed, budget, has_log ? &self->log : NULL);
  /* New code may be slow for every input. */
  bool is_retried = outcome->end == PW_END_EFFORT && allowed < most && is_new(self, false);
  if (is_retried) outcome = pw_beam_rig_run(&self->rig, input, size, most, budget, NULL);
  pw_run run = sum_up(self, outcome, batch);
  run.cost += self->rig.work + bytes;
  if (!batch->runs.count) self->reductions = pw_end_is_final(run.end) ? outcome->cost : 0;
  judge(self, input, outcome, &run);
  if (self->runner.editor)
    pw_beam_editor_charge(&self->editor, pw_case_entry(input), run.cost + PW_TUNED(fuzz_run_cost),
                          run.is_rejected);
  run.is_kept = run.end == PW_END_RETURNED && self->rig.hit_count && fits(self, batch);
  if ((!run.is_rejected && is_new(self, run.end == PW_END_RETURNED)) || is_asked || is_retried)
    describe(self, has_log, &run, batch);
  return run;
}

static bool run_batch(pw_runner *base, const pw_fields *fields, pw_batch *batch,
                      const pw_budget *budget, pw_error *error) {
  runner *self = (runner *)base;
  batch->runs.count = batch->hits.count = batch->comparisons.count = 0;
  if (pw_beam_atoms_count(self->session->atoms) > MOST_ATOMS && !batch->most_cost)
    return pw_error_set(error, "its runs have made more than %d atoms", MOST_ATOMS);
  for (pw_span rest = pw_span_of(&batch->cases); rest.size && pw_budget_left(budget) > 0;) {
    pw_span bytes = pw_batch_next(&rest);
    pw_case input;
    pw_case_open(&input, fields, bytes);
    pw_run run = batch->most_cost ? measure(self, &input, batch, budget)
                                  : try_case(self, &input, bytes.size, batch, budget);
    if (self->rig.replayer.executor->path.outcome.end == PW_END_TIME) break;
    PW_PUSH(batch->runs, run);
  }
  return true;
}

static void free_runner(pw_runner *base) {
  runner *self = (runner *)base;
  pw_beam_rig_free(&self->rig);
  pw_beam_counters_free(self->rig.counters);
  if (base->editor) pw_beam_editor_free(&self->editor);
  PW_RELEASE(self->log);
  pw_map_free(&self->reasons);
  free(self->buckets);
  free(self);
}

pw_runner *pw_beam_runner_new(const pw_target *target, const pw_beam_session *session,
                              const pw_beam_instrumentation *instrumentation) {
  runner *self = pw_memory_new(1, sizeof *self);
  self->runner = (pw_runner){.run = run_batch, .free = free_runner};
  self->session = session;
  self->instrumentation = instrumentation;
  pw_beam_rig_init(&self->rig, target, pw_beam_counters_new(instrumentation),
                   !instrumentation->measures);
  self->buckets = pw_memory_new(instrumentation->counted.counters.count, sizeof *self->buckets);
  if (!session->declared.text) {
    pw_beam_editor_init(&self->editor, target, session, instrumentation, self->rig.counters);
    self->runner.editor = &self->editor.editor;
  }
  return &self->runner;
}
