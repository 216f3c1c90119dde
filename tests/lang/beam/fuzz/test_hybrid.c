/* `bugs` on Erlang, with its fuzzer. The failures are so easy for mutation that the order in which
 * the clock lets the sides run makes no difference. */
#include "support/command.h"
#include "support/test.h"

static const char source[] =
    "-module(m).\n"
    "-export([digest/1, deep/1, thrown/2, stubbed/1, declared/2, whole/1]).\n"
    "digest(N) -> case erlang:md5(integer_to_binary(N)) of <<H, _/binary>> when H > 249 -> "
    "error(digest); _ -> ok end.\n"
    "deep([_, _, _, _, _, _, _, _, _ | _]) -> error(deep); deep(_) -> ok.\n"
    "thrown(Atom, List) -> lists:sum(List), throw(Atom).\n"
    "stubbed([_, _, _, _, _, _ | _]) -> ok = store:get(); stubbed(_) -> ok.\n"
    "declared(Bytes, Name) -> true = binary:first(erlang:md5(Bytes)) =< 249, Name.\n"
    "whole(N) -> 10 div N.\n";

#define AT_ONCE "PATHWISE_TUNE=fuzz_most_runs=20000,fuzz_start_seconds=0"
#define AFTERWARDS "PATHWISE_TUNE=fuzz_most_runs=20000,fuzz_start_seconds=1000"
#define BUGS(files, status, when, ...)                                                             \
  command_parse(RUN(files, status, "env", when, PW_BINARY, "bugs", "m.erl", "--jobs=1",            \
                    "--timeout=600", "--json=-", __VA_ARGS__)                                      \
                    .output)

static void assert_confirmed(const json_t *result, json_int_t line, const char *call) {
  const json_t *finding = command_finding_on(result, line);
  assert_true(json_is_true(command_field(finding, "confirmed")));
  if (call) assert_string_equal(pw_json_string_at(finding, "call"), call);
}

TEST(mutation_takes_over_where_the_search_is_narrowed_or_cut) {
  json_t *result = BUGS(*state, 1, AFTERWARDS, "--depth=3", "--call=m:digest(1)",
                        "--call=m:deep([1])", "--call=m:thrown(a, [1])", "--call=m:stubbed([1])",
                        "--call=m:whole(1)", "--stub=store:get/0=[ok, gone]");
  assert_confirmed(result, 3, NULL);
  assert_confirmed(result, 4, NULL);
  assert_confirmed(result, 6, NULL);
  assert_confirmed(result, 8, "m:whole(0)");
  /* An atom of the input is no reason of its own. */
  assert_confirmed(result, 5, NULL);
  assert_int_equal(json_array_size(command_field(result, "findings")), 5);
  assert_true(json_is_true(command_field(result, "fuzzing.interpreted")));
  assert_true(json_integer_value(command_field(result, "fuzzing.runs")) >= 20000);
  assert_false(json_is_true(command_field(result, "complete")));
  json_decref(result);
}

TEST(declared_inputs_are_mutated_too) {
  json_t *result = BUGS(*state, 1, AFTERWARDS, "--depth=3",
                        "--call=m:declared(string bytes[n], name)", "--size=3");
  assert_confirmed(result, 7, NULL);
  json_decref(result);
}

TEST(an_input_that_both_sides_find_is_listed_once) {
  json_t *result = BUGS(*state, 1, AT_ONCE, "--call=m:whole(1)", "--max-inputs=1000");
  assert_int_equal(json_array_size(command_field(result, "failing")), 1);
  json_decref(result);
}

TEST(a_complete_search_and_one_with_no_fuzz_run_no_mutant) {
  json_t *results[] = {BUGS(*state, 1, AFTERWARDS, "--call=m:whole(1)"),
                       BUGS(*state, 0, AFTERWARDS, "--call=m:deep([1])", "--depth=3", "--no-fuzz")};
  for (size_t i = 0; i < PW_COUNT(results); i++) {
    assert_true(json_is_null(command_field(results[i], "fuzzing")));
    json_decref(results[i]);
  }
}

static int set_up(void **state) {
  static scratch files;
  files = scratch_open();
  scratch_write(&files, "m.erl", source);
  *state = &files;
  return 0;
}

static int tear_down(void **state) {
  scratch_close(*state);
  return 0;
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(mutation_takes_over_where_the_search_is_narrowed_or_cut),
      cmocka_unit_test(declared_inputs_are_mutated_too),
      cmocka_unit_test(an_input_that_both_sides_find_is_listed_once),
      cmocka_unit_test(a_complete_search_and_one_with_no_fuzz_run_no_mutant)};
  return cmocka_run_group_tests(tests, set_up, tear_down);
}
