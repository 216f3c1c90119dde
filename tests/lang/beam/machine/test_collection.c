/* Garbage collection frees every kind of garbage in programs/churn.erl, and changes no result. */
#include "lang/beam/machine/heap.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/ops/call.h"
#include "support/command.h"
#include "support/lang/beam_bench.h"
#include "support/test.h"
#include "support/tuning.h"
#include "term/term.h"

#include <string.h>

#define PROGRAMS PW_SOURCE_FOLDER "/tests/lang/beam/programs/"
#define NEVER "beam_collect_bytes=0,beam_collect_terms=0,beam_collect_stress=0"
#define OFTEN "beam_collect_bytes=4096,beam_collect_stress=200"
#define ALWAYS "beam_collect_stress=1,beam_collect_terms=1,term_sweep_interval=16"

enum { STEPS = 24000, LITTLE = 160 << 10 };

static int open_bench(void **state) {
  beam_bench *bench = *state = beam_bench_open("churn", "default");
  bench->options.memory = 48 << 20;
  return 0;
}

static int close_bench(void **state) {
  if (*state) beam_bench_close(*state);
  return 0;
}

/* Gives the path's cost. */
static uint64_t run_loop(beam_bench *bench, const char *settings, const char *name, int steps) {
  tune(settings);
  pw_beam_result result;
  pw_outcome outcome = beam_bench_call(bench, beam_bench_function(bench, name, 1),
                                       (pw_beam_value[]){pw_beam_small(steps)}, NULL, &result);
  if (outcome.end != PW_END_RETURNED || result.value != beam_bench_atom(bench, "ok"))
    fail_msg("%s fails with %s. %s", name, settings, outcome.message);
  return outcome.cost;
}

static size_t heap_used(const beam_bench *bench) {
  return pw_beam_heap_used(pw_beam_vm_of(bench->beam));
}

TEST(each_kind_of_garbage_is_freed_at_no_cost_to_the_path) {
  static const char *const loops[] = {
      "tuples",     "lists", "maps",       "numbers",    "binaries", "buffer",  "prepend", "funs",
      "exceptions", "atoms", "dictionary", "processes",  "relay",    "backlog", "calls",   "timers",
      "monitors",   "rows",  "tables",     "references", "sleeper",  "arrays"};
  for (size_t i = 0; i < PW_COUNT(loops); i++) {
    uint64_t cost = run_loop(*state, NEVER, loops[i], STEPS);
    size_t uncollected = heap_used(*state);
    assert_int_equal(run_loop(*state, OFTEN, loops[i], STEPS), cost);
    if (heap_used(*state) > LITTLE || uncollected < 3 * (size_t)LITTLE)
      fail_msg("%s ends with %zu of %zu bytes", loops[i], heap_used(*state), uncollected);
    assert_int_equal(run_loop(*state, ALWAYS, loops[i], 200),
                     run_loop(*state, NEVER, loops[i], 200));
  }
}

TEST(only_what_is_needed_counts_towards_the_limit) {
  beam_bench *bench = *state;
  run_loop(bench, "", "prepend", 1 << 20);
  assert_true(pw_beam_heap_allocated(pw_beam_vm_of(bench->beam)) > 2 * bench->options.memory);
  pw_beam_result result;
  pw_outcome outcome = beam_bench_call(bench, beam_bench_function(bench, "hoard", 1),
                                       (pw_beam_value[]){pw_beam_small(1 << 30)}, NULL, &result);
  assert_int_equal(outcome.end, PW_END_MEMORY);
}

static void add_to_a_variable(pw_beam *beam, void *data) {
  pw_term variable = pw_term_variable(beam->terms, PW_SORT_INTEGER, 0, 0);
  pw_beam_value arguments[] = {pw_beam_small(STEPS),
                               (pw_beam_value)variable << 3 | PW_BEAM_TAG_INTEGER_TERM};
  pw_beam_value fun = pw_beam_fun_new_external(beam->heap, beam_bench_function(data, "add_up", 2));
  pw_beam_value sum = pw_beam_try(beam, fun, arguments, 2).value;
  assert_int_equal(sum, pw_beam_number_add(beam, arguments[1], arguments[0]));
}

TEST(a_long_path_frees_its_solver_terms) {
  tune(ALWAYS);
  pw_executor *executor = beam_bench_walker(*state, add_to_a_variable, *state);
  pw_terms_sweep(executor->terms); /* so that the interval above is in force */
  assert_int_equal(pw_executor_run_concrete(executor, &(pw_inputs){0}, NULL).end, PW_END_RETURNED);
  assert_in_range(pw_terms_peek(executor->terms)->limit, 1, STEPS / 2);
}

static json_t *search(scratch *files, const char *settings, const char *const *options) {
  const char *command[16] = {
      "env",        pw_arena_format(&files->arena, "PATHWISE_TUNE=%s", settings),
      PW_BINARY,    "bugs",
      "--depth=12", "--jobs=1",
      "--no-fuzz",  "--timeout=600",
      "--json=-"};
  for (size_t i = 0; options[i]; i++) command[9 + i] = options[i];
  return command_parse(command_run(files, 1, command).output);
}

static void check_same(const json_t *a, const json_t *b, const char *list, const char *key) {
  size_t index;
  json_t *item;
  assert_int_equal(json_array_size(command_field(a, list)),
                   json_array_size(command_field(b, list)));
  json_array_foreach(command_field(a, list), index, item) {
    const json_t *other = json_array_get(command_field(b, list), index);
    if (!json_equal(command_field(item, key), command_field(other, key)))
      fail_msg("%s %zu differs in %s", list, index, key);
  }
}

TEST(collecting_at_every_safe_point_changes_no_verdict) {
  static const char *const searches[][7] = {
      {PROGRAMS "churn.erl", "--call=churn:all(^60, 1)", "--call=churn:count_up(^9000, 1)",
       "--call=churn:keep_input(^9000, [1], <<>>)", "--call=churn:stall(0)"},
      {PROGRAMS "shapes.erl", "--call=shapes:split_key/1", "--call=shapes:parse_pair/2",
       "--call=shapes:safe_joined/2", "--call=shapes:regex_date/1", "--call=shapes:dict_key/1"}};
  scratch files = scratch_open();
  for (size_t i = 0; i < PW_COUNT(searches); i++) {
    json_t *plain = search(&files, NEVER, searches[i]),
           *stressed = search(&files, ALWAYS, searches[i]);
    assert_true(json_array_size(command_field(plain, "findings")) >= 4);
    check_same(plain, stressed, "findings", "call");
    check_same(plain, stressed, "findings", "line");
    check_same(plain, stressed, "unconfirmed", "line");
    check_same(plain, stressed, "entries", "complete");
    check_same(plain, stressed, "entries", "paths");
    json_decref(plain);
    json_decref(stressed);
  }
  scratch_close(&files);
}

TEST(a_failure_may_name_a_process_after_very_many) {
  scratch files = scratch_open();
  json_t *result = search(
      &files, "", (const char *[]){PROGRAMS "churn.erl", "--call=churn:name_late(^40000)", NULL});
  assert_true(json_is_true(command_field(result, "findings.0.confirmed")));
  json_decref(result);
  scratch_close(&files);
}

TEST(references_are_freed_while_races_are_sought) {
  scratch files = scratch_open();
  PATHWISE(&files, 0, "bugs", PW_SOURCE_FOLDER "/tests/lang/beam/programs/churn.erl",
           "--call=churn:references(^1000000)", "--check=race", "--memory=64", "--jobs=1",
           "--no-fuzz", "--timeout=600");
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_kind_of_garbage_is_freed_at_no_cost_to_the_path),
      cmocka_unit_test(only_what_is_needed_counts_towards_the_limit),
      cmocka_unit_test(a_long_path_frees_its_solver_terms),
      cmocka_unit_test(collecting_at_every_safe_point_changes_no_verdict),
      cmocka_unit_test(a_failure_may_name_a_process_after_very_many),
      cmocka_unit_test(references_are_freed_while_races_are_sought)};
  return cmocka_run_group_tests(tests, open_bench, close_bench);
}
