/* What the machine offers beside running code. Line numbers are those of programs/subject.erl. */
#include "explore/strategy/exhaustive.h"
#include "lang/beam/bits/size.h"
#include "lang/beam/interpreter/coverage.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/ops/call.h"
#include "support/lang/beam_bench.h"
#include "support/lang/beam_pinned.h"
#include "support/test.h"

#include <pthread.h>

static int open_bench(void **state) {
  beam_bench *bench = *state = beam_bench_open("subject", "default");
  bench->options.memory = 8 << 20;
  return 0;
}

static int close_bench(void **state) {
  if (*state) beam_bench_close(*state);
  return 0;
}

static pw_outcome run(beam_bench *bench, const char *name, pw_beam_value argument,
                      pw_beam_result *result) {
  return beam_bench_call(bench, beam_bench_function(bench, name, 1), &argument, NULL, result);
}

static pw_beam_result call(beam_bench *bench, const char *name, pw_beam_value argument) {
  pw_beam_result result;
  assert_int_equal(run(bench, name, argument, &result).end, PW_END_RETURNED);
  return result;
}

TEST(failures_are_placed_in_the_users_code) {
  pw_beam_result result = call(*state, "fail", pw_beam_small(1));
  assert_int_equal(result.ending, PW_BEAM_ENDING_RAISED);
  assert_int_equal(result.value, beam_bench_atom(*state, "function_clause"));
  assert_mentions(result.place.file, "subject.erl");
  assert_int_equal(result.place.line, 18);
  assert_int_equal(call(*state, "fail", PW_BEAM_NIL).place.line, 17);
  assert_int_equal(call(*state, "delegate", pw_beam_small(1)).place.line, 20);

  result = call(*state, "stuck", PW_BEAM_NIL);
  assert_int_equal(result.ending, PW_BEAM_ENDING_DEADLOCK);
  assert_int_equal(result.place.line, 29);
}

TEST(limits_end_the_path_and_spare_the_next) {
  pw_beam_result result;
  pw_outcome outcome = run(*state, "grow", pw_beam_small(0), &result);
  assert_int_equal(outcome.end, PW_END_MEMORY);
  assert_int_equal(outcome.place.line, 22);
  outcome = run(*state, "native", PW_BEAM_NIL, &result);
  assert_int_equal(outcome.end, PW_END_UNSUPPORTED);
  assert_mentions(outcome.message, "native/1");
  assert_int_equal(call(*state, "pick", pw_beam_small(5)).value, beam_bench_atom(*state, "b"));
}

TEST(lines_are_covered_and_charged_for_the_libraries_that_they_call) {
  beam_bench *bench = *state;
  pw_profile profile = {0};
  pw_beam_result result;
  pw_outcome outcome = beam_bench_call(bench, beam_bench_function(bench, "twice", 1),
                                       (pw_beam_value[]){pw_beam_small(1)}, &profile, &result);
  uint64_t total = 0, of_sequence = 0;
  for (size_t i = 0; i < profile.count; i++) {
    total += profile.items[i].cost;
    if (profile.items[i].place.line == 7) of_sequence += profile.items[i].cost;
  }
  assert_int_equal(total, outcome.cost);
  assert_true(of_sequence > total / 2);
  PW_RELEASE(profile);

  pw_line_hits lines = {0};
  pw_beam_cover(bench->beam, &lines);
  uint64_t listed = 0, hit = 0;
  for (size_t i = 0; i < lines.count; i++) {
    listed |= UINT64_C(1) << lines.items[i].place.line;
    hit |= (uint64_t)lines.items[i].hit << lines.items[i].place.line;
  }
  PW_RELEASE(lines);
  uint64_t of_twice = 1 << 5 | 1 << 6 | 1 << 7 | 1 << 8 | 1 << 10, of_loop = 1 << 24 | 1 << 25;
  assert_int_equal(hit & (of_twice | of_loop), of_twice);
  assert_int_equal(listed & of_loop, of_loop);
}

static pw_beam_value count_down(pw_beam *beam, const pw_beam_value *arguments, void *bench) {
  pw_beam_value next[] = {arguments[0], pw_beam_small(pw_beam_small_number(arguments[1]) - 1)};
  return pw_beam_tail_apply(beam, beam_bench_function(bench, "loop", 2), next);
}

TEST(tail_calls_through_funs_take_no_stack) {
  beam_bench *bench = *state;
  pw_beam_value arguments[] = {pw_beam_fun_new_native(&bench->arena, 2, count_down, bench, 0),
                               pw_beam_small(2000000)};
  pw_beam_result result;
  pw_outcome outcome =
      beam_bench_call(bench, beam_bench_function(bench, "loop", 2), arguments, NULL, &result);
  assert_int_equal(outcome.end, PW_END_RETURNED);
  assert_int_equal(result.value, beam_bench_atom(bench, "done"));
}

static pw_beam_value pick_and_throw(pw_beam *beam, const pw_beam_value *arguments, void *bench) {
  pw_beam_value pick = pw_beam_fun_new_external(beam->heap, beam_bench_function(bench, "pick", 1));
  pw_beam_value picked = pw_beam_call(beam, pick, arguments, 1);
  assert_int_equal(arguments[0], pw_beam_small(1));
  pw_beam_mfa throw = {PW_BEAM_ATOM(beam, "erlang"), PW_BEAM_ATOM(beam, "throw"), 1};
  return pw_beam_call(beam, pw_beam_fun_new_external(beam->heap, throw), &picked, 1);
}

TEST(values_and_exceptions_pass_through_c) {
  beam_bench *bench = *state;
  pw_beam_result result =
      call(bench, "guarded", pw_beam_fun_new_native(&bench->arena, 1, pick_and_throw, bench, 0));
  assert_int_equal(result.ending, PW_BEAM_ENDING_RETURNED);
  assert_int_equal(pw_beam_as_tuple(result.value)->elements[1], beam_bench_atom(bench, "a"));
}

static void pick_any(pw_beam *beam, void *bench) {
  pw_beam_value any =
      pw_beam_number_from_term(beam, pw_term_variable(beam->terms, PW_SORT_INTEGER, 0, 0));
  pw_beam_value pick = pw_beam_fun_new_external(beam->heap, beam_bench_function(bench, "pick", 1));
  pw_beam_value picked = pw_beam_call(beam, pick, &any, 1);
  pw_beam_stop(beam, PW_END_RETURNED, "%s", pw_beam_atoms_text(beam->atoms, picked, NULL));
}

static void note_pick(void *picks, pw_executor *executor, const pw_outcome *outcome) {
  (void)executor;
  *(unsigned *)picks += 1U << (outcome->message[0] - 'a');
}

TEST(each_case_of_a_switch_is_a_path) {
  unsigned picks = 0;
  pw_executor *executor = beam_bench_walker(*state, pick_any, *state);
  assert_int_equal(pw_exhaust(executor, &(pw_inputs){0}, note_pick, &picks).paths, 4);
  assert_int_equal(picks, 15);
}

static void pick_nine(pw_beam *beam, void *bench) {
  pw_term nine = pinned_variable(beam, pw_term_constant(beam->terms, PW_SORT_INTEGER, 9));
  pw_beam_value pick = pw_beam_fun_new_external(beam->heap, beam_bench_function(bench, "pick", 1));
  pw_beam_call(beam, pick, (pw_beam_value[]){pw_beam_number_from_term(beam, nine)}, 1);
}

TEST(a_switch_is_one_decision) {
  pinned *run = pinned_new(((beam_bench *)*state)->program, NULL);
  assert_int_equal(pinned_run(run, pick_nine, *state).end, PW_END_RETURNED);
  assert_int_equal(run->asked.count, 3);
  assert_int_equal(run->decisions, 1);
  pinned_free(run);
}

/* Each round looks at what is known of the count, and then asks about it. */
static void count_forever(pw_beam *beam, void *lead) {
  pw_term zero = pinned_variable(beam, pw_term_constant(beam->terms, PW_SORT_INTEGER, 0));
  beam->path->executor->questions = *(unsigned *)lead;
  for (;;) pw_beam_bits_concretize_count(beam, pw_beam_number_from_term(beam, zero));
}

/* The limits are tested once in many questions, and the lead decides at which kind. */
TEST(a_limit_may_end_the_path_between_two_questions) {
  pinned *run = pinned_new(((beam_bench *)*state)->program, NULL);
  for (unsigned lead = 0; lead < 6; lead++) {
    pw_executor_limit(run->executor, run->executor->budget, 1);
    assert_int_equal(pinned_run(run, count_forever, &lead).end, PW_END_EFFORT);
  }
  pinned_free(run);
}

static void make_containers(pw_beam *beam, void *failures) {
  static const char *const modules[] = {"dict", "sets", "gb_sets", "queue", "array", "ordsets"};
  for (size_t i = 0; i < PW_COUNT(modules); i++) {
    pw_beam_mfa make = {pw_beam_literal_atom(beam, modules[i]), PW_BEAM_ATOM(beam, "new"), 0};
    pw_beam_result result = pw_beam_try(beam, pw_beam_fun_new_external(beam->heap, make), NULL, 0);
    *(size_t *)failures += result.ending != PW_BEAM_ENDING_RETURNED;
  }
}

/* Returns NULL if a call fails. */
static void *work(void *program) {
  pinned *run = pinned_new(program, NULL);
  size_t failures = 0;
  pw_end end = pinned_run(run, make_containers, &failures).end;
  pinned_free(run);
  return failures || end != PW_END_RETURNED ? NULL : program;
}

TEST(threads_share_modules_as_they_load) {
  pthread_t threads[4];
  for (size_t i = 0; i < PW_COUNT(threads); i++)
    assert_int_equal(pthread_create(&threads[i], NULL, work, ((beam_bench *)*state)->program), 0);
  for (size_t i = 0; i < PW_COUNT(threads); i++) {
    void *worked;
    pthread_join(threads[i], &worked);
    assert_non_null(worked);
  }
}

static pw_beam_value stub_or_shift(pw_beam *beam, pw_beam_value *arguments, void *data) {
  (void)data;
  if (arguments[0] == pw_beam_small(100)) return PW_BEAM_ATOM(beam, "stubbed");
  arguments[0] = pw_beam_small(21);
  return PW_BEAM_NO_VALUE;
}

TEST(local_calls_are_intercepted_and_counted) {
  beam_bench *bench = *state;
  bench->options.cost = PW_COST_CALLS;
  pw_beam_program_intercept(bench->program, beam_bench_function(bench, "helper", 1), stub_or_shift,
                            NULL);
  pw_beam_program_count_calls(bench->program, beam_bench_function(bench, "helper", 1));
  pw_beam_result result;
  assert_int_equal(run(bench, "twice", pw_beam_small(1), &result).cost, 2);
  assert_int_equal(pw_beam_as_tuple(result.value)->elements[0], pw_beam_small(42));
  assert_int_equal(pw_beam_as_tuple(result.value)->elements[1], beam_bench_atom(bench, "stubbed"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(failures_are_placed_in_the_users_code),
      cmocka_unit_test(limits_end_the_path_and_spare_the_next),
      cmocka_unit_test(lines_are_covered_and_charged_for_the_libraries_that_they_call),
      cmocka_unit_test(tail_calls_through_funs_take_no_stack),
      cmocka_unit_test(values_and_exceptions_pass_through_c),
      cmocka_unit_test(each_case_of_a_switch_is_a_path),
      cmocka_unit_test(a_switch_is_one_decision),
      cmocka_unit_test(a_limit_may_end_the_path_between_two_questions),
      cmocka_unit_test(threads_share_modules_as_they_load),
  };
  const struct CMUnitTest intercepted[] = {
      cmocka_unit_test(local_calls_are_intercepted_and_counted),
  };
  return cmocka_run_group_tests(tests, open_bench, close_bench) +
         cmocka_run_group_tests(intercepted, open_bench, close_bench);
}
