/* The native runner, with the interpreter as its oracle. */
#include "fuzz/fuzzer.h"
#include "fuzz/mutation/mutant.h"
#include "fuzz/tracer.h"
#include "support/lang/c_target.h"
#include "support/test.h"

#include <unistd.h>

enum { WAYS = 20, SIZES = 16, LOOP = 18 };

typedef struct fixture {
  c_target *program;
  const pw_instrumentation *counted;
  pw_fields fields;
  pw_runner *runner;
  pw_batch batch;
  pw_budget budget;
} fixture;

static int open_fixture(void **state) {
  fixture *self = *state = pw_memory_new(1, sizeof *self);
  c_target *program = self->program = c_target_new(NULL);
  program->files[program->request.file_count++] =
      PW_SOURCE_FOLDER "/tests/lang/c/programs/fuzz/endings.c";
  program->request.wants = PW_ALL_CAPABILITIES;
  program->request.size = self->fields.size = 2;
  c_target_open(program, NULL);
  pw_target *target = program->target;
  self->budget = pw_budget_start(600, 0);
  assert_true(target->describe(target, 2, &program->inputs, &program->error));
  target->list_fields(target, &program->inputs, &self->fields);
  self->counted = target->prepare_runs(target, &self->budget, &program->error);
  if (!self->counted) fail_msg("%s", program->error.message);
  self->runner = target->new_runner(target, 0);
  return 0;
}

static int close_fixture(void **state) {
  fixture *self = *state;
  self->runner->free(self->runner);
  pw_batch_free(&self->batch);
  c_target_free(self->program);
  free(self);
  return 0;
}

static const pw_run *run(fixture *self, uint8_t way, uint8_t k, size_t size, double seconds) {
  pw_mutant mutant = {0};
  pw_mutant_load(&mutant, &(pw_case){&self->fields, {{(uint8_t[]){way, k}, size}}});
  pw_batch_clear(&self->batch);
  pw_mutant_enlist(&mutant, &self->batch);
  pw_mutant_free(&mutant);
  self->batch.described = 1;
  self->batch.run_seconds = seconds;
  assert_true(self->runner->run(self->runner, &self->fields, &self->batch, &self->budget,
                                &self->program->error));
  assert_int_equal(self->batch.runs.count, 1);
  return self->batch.runs.items;
}

static const pw_counted_edge *edge_at(const fixture *self, size_t hit) {
  return &self->counted->edges
              .items[self->counted->counters.items[self->batch.hits.items[hit].counter]];
}

static bool has_hit(const fixture *self, const pw_question *question) {
  for (size_t i = 0; i < self->batch.hits.count; i++)
    if (edge_at(self, i)->location == (uint32_t)question->site &&
        edge_at(self, i)->answer == (question->answer != 0))
      return true;
  return false;
}

/* Gives how many of the path's questions have an edge. */
static size_t assert_same_edges(const fixture *self, const pw_decision_stack *stack) {
  size_t count = 0;
  for (const pw_question *question = stack->items; question < stack->items + stack->count;
       question++)
    for (size_t i = 0; question->kind == PW_QUESTION_BRANCH && i < self->counted->edges.count;
         i++) {
      const pw_counted_edge *edge = &self->counted->edges.items[i];
      if (edge->location != (uint32_t)question->site || edge->answer != (question->answer != 0))
        continue;
      assert_true(has_hit(self, question));
      count++;
    }
  return count;
}

TEST(each_run_ends_as_in_the_interpreter_and_takes_the_same_edges) {
  fixture *self = *state;
  pw_campaign *campaign = pw_campaign_new(&self->fields, 1, (pw_tokens){0});
  pw_tracer *tracer = pw_tracer_new(self->program->target, &self->program->inputs, campaign, NULL);
  uint32_t ends = 0;
  for (int k = 0; k < SIZES; k++)
    for (int way = 0; way < WAYS; way++) {
      pw_end end = run(self, (uint8_t)way, (uint8_t)k, 2, 10)->end;
      pw_span rest = pw_span_of(&self->batch.cases);
      pw_end expected =
          pw_tracer_run(tracer, pw_batch_next(&rest), true, &self->budget, UINT64_MAX)->end;
      if (end != expected)
        fail_msg("case %d with %d: %s and not %s", way, k, pw_end_name(end), pw_end_name(expected));
      assert_true(assert_same_edges(self, &tracer->replayer.stack) > 0);
      ends |= 1U << end;
    }
  assert_int_equal(__builtin_popcount(ends), 8);
  assert_int_not_equal(access("written", F_OK), 0);
  pw_tracer_free(tracer);
  pw_campaign_free(campaign);
}

TEST(counts_are_exact) {
  fixture *self = *state;
  uint64_t none = run(self, LOOP, 100, 2, 10)->cost,
           each = run(self, LOOP, 101, 2, 10)->cost - none;
  assert_true(each > 1);
  assert_int_equal(run(self, LOOP, 255, 2, 10)->cost, none + 155 * each);
  uint32_t most = 0;
  for (size_t i = 0; i < self->batch.hits.count; i++)
    most = PW_MAX(most, self->batch.hits.items[i].count);
  assert_int_equal(most, 255);
}

static bool has_overflowed(const fixture *self) {
  for (size_t i = 0; i < self->batch.hits.count; i++)
    if (edge_at(self, i)->fault == PW_END_SIGNED_OVERFLOW) return true;
  return false;
}

TEST(the_runner_outlives_whatever_a_run_does) {
  fixture *self = *state;
  assert_int_equal(run(self, 'h', 0, 2, 0.02)->end, PW_END_TIME);
  assert_int_equal(run(self, 's', 0, 2, 10)->end, PW_END_STACK_OVERFLOW);
  assert_true(run(self, 3, 13, 2, 10)->has_survived);
  assert_false(run(self, 2, 13, 2, 10)->has_survived);
  assert_true(run(self, 0, 0, 1, 10)->is_rejected);
  assert_int_equal(run(self, 'o', 15, 2, 10)->end, PW_END_RETURNED);
  assert_false(has_overflowed(self));
  assert_int_equal(run(self, 'o', 16, 2, 10)->end, PW_END_RETURNED);
  assert_true(has_overflowed(self));
}

/* A hash of the seeds that a fuzzer keeps in some batches. */
static uint64_t fuzz(fixture *self, uint64_t seed) {
  pw_campaign *campaign = pw_campaign_new(&self->fields, 1, (pw_tokens){0});
  pw_campaign_begin(campaign, self->counted);
  pw_fuzzer *fuzzer =
      pw_fuzzer_new(campaign, self->program->target->new_runner(self->program->target, 0), seed);
  for (int i = 0; i < 4; i++)
    assert_true(pw_fuzzer_step(fuzzer, &self->budget, &self->program->error));
  uint64_t hash = 0;
  for (size_t i = 0; i < campaign->corpus.seeds.count; i++) {
    const pw_text *input = &campaign->corpus.seeds.items[i].input;
    hash = pw_hash_mix(hash, pw_hash_bytes(input->bytes, input->size));
  }
  pw_fuzzer_free(fuzzer);
  pw_campaign_free(campaign);
  return hash;
}

TEST(a_seed_makes_mutation_repeatable) {
  fixture *self = *state;
  /* Only the ways that end at once. */
  self->fields.items[0].shape.bounded = true;
  self->fields.items[0].shape.low = 0;
  self->fields.items[0].shape.high = 14;
  assert_int_equal(fuzz(self, 1), fuzz(self, 1));
  assert_int_not_equal(fuzz(self, 1), fuzz(self, 2));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_run_ends_as_in_the_interpreter_and_takes_the_same_edges),
      cmocka_unit_test(counts_are_exact), cmocka_unit_test(the_runner_outlives_whatever_a_run_does),
      cmocka_unit_test(a_seed_makes_mutation_repeatable)};
  return cmocka_run_group_tests(tests, open_fixture, close_fixture);
}
