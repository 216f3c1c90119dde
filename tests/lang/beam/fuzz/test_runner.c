/* Batches that measure, as `worst` runs them. */
#include "fuzz/mutation/mutant.h"
#include "lang/beam/target.h"
#include "support/scratch.h"
#include "support/test.h"

#include <string.h>

static const char source[] = "-module(m).\n"
                             "-export([f/1]).\n"
                             "f(<<\"key=\", Rest/binary>>) -> outer(Rest), ok;\n"
                             "f(<<\"!\", _/binary>>) -> error(bang);\n"
                             "f(Text) -> lists:seq(1, 40 * byte_size(Text)), ok.\n"
                             "outer(<<_, Rest/binary>>) -> inner(Rest), outer(Rest);\n"
                             "outer(<<>>) -> ok.\n"
                             "inner(<<$a, Rest/binary>>) -> inner(Rest);\n"
                             "inner(_) -> ok.\n";

static void add_case(pw_batch *batch, const char *text) {
  pw_text bytes = {0};
  pw_case_add_part(&bytes, (pw_span){(const uint8_t *)text, strlen(text)});
  pw_case_add_part(&batch->cases, pw_span_of(&bytes));
  PW_PUSH(batch->sizes, (uint32_t)strlen(text));
  batch->case_count++;
  pw_text_free(&bytes);
}

/* The largest count of an edge with this role on this line. */
static uint32_t count_on(const pw_instrumentation *counted, const pw_batch *batch, size_t index,
                         pw_edge_role role, uint32_t line) {
  const pw_run *run = &batch->runs.items[index];
  uint32_t most = 0;
  for (size_t i = 0; i < run->hit_count; i++) {
    const pw_hit *hit = &batch->hits.items[run->first_hit + i];
    const pw_counted_edge *edge = &counted->edges.items[counted->counters.items[hit->counter]];
    assert_true(!i || hit[-1].counter < hit->counter);
    if (edge->role == role && edge->place.line == line) most = PW_MAX(most, hit->count);
  }
  return most;
}

static bool has_token(const pw_instrumentation *counted, const char *text) {
  for (size_t i = 0; i < counted->tokens.count; i++)
    if (counted->tokens.items[i].size == strlen(text) &&
        !memcmp(counted->tokens.items[i].bytes, text, strlen(text)))
      return true;
  return false;
}

static void check_runs(const pw_instrumentation *counted, const pw_batch *batch) {
  const pw_run *runs = batch->runs.items;
  assert_int_equal(batch->runs.count, batch->case_count);
  /* A library's work is charged to the line that called it. */
  assert_true(count_on(counted, batch, 0, PW_EDGE_LOOP, 5) >= 40 * 10 / 4);
  assert_true(runs[0].comparison_count > 0);
  assert_int_equal(runs[1].end, PW_END_RETURNED);
  assert_int_equal(count_on(counted, batch, 1, PW_EDGE_PLAIN, 8), 9 * 10 / 2);
  assert_int_equal(runs[1].comparison_count, 0);
  assert_int_equal(runs[2].end, PW_END_ERROR);
  assert_int_equal(runs[3].end, PW_END_EFFORT);
  assert_int_equal(runs[3].hit_count, 0);
  assert_int_equal(runs[4].path, runs[1].path);
  assert_int_equal(runs[4].cost, runs[1].cost);
}

TEST(runs_count_edges_and_the_work_of_libraries_within_a_limit) {
  scratch files = scratch_open();
  scratch_write(&files, "m.erl", source);
  pw_ledger ledger = {0};
  pw_target_request request = {.files = &(const char *){scratch_path(&files, "m.erl")},
                               .file_count = 1,
                               .call = "m:f(string text[n])",
                               .budget = pw_budget_start(600, 0),
                               .ledger = &ledger};
  pw_error error;
  pw_target *target = pw_beam_open(&request, &(pw_beam_flags){0}, &error);
  assert_true(target && target->runs_measure);
  pw_inputs inputs;
  assert_true(target->describe(target, 100, &inputs, &error));
  pw_fields fields = {0};
  target->list_fields(target, &inputs, &fields);
  const pw_instrumentation *counted = target->prepare_runs(target, &request.budget, &error);
  assert_true(has_token(counted, "bang"));

  char costly[1000] = "key=";
  memset(costly + 4, 'a', 900);
  pw_batch batch = {.described = 1, .most_cost = 5000};
  const char *cases[] = {"kelp is ok", "key=aaaaaaaaaa", "!", costly, "key=aaaaaaaaaa"};
  for (size_t i = 0; i < PW_COUNT(cases); i++) add_case(&batch, cases[i]);
  pw_runner *runner = target->new_runner(target, 0);
  assert_true(runner->run(runner, &fields, &batch, &request.budget, &error));
  check_runs(counted, &batch);

  runner->free(runner);
  pw_batch_free(&batch);
  PW_RELEASE(batch.sizes);
  target->free(target);
  pw_ledger_free(&ledger);
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(runs_count_edges_and_the_work_of_libraries_within_a_limit)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
