/* What a search of schedules shows, and what it says that it left out. */
#include "support/command.h"
#include "support/test.h"

#include <string.h>

static const char SINGLETON[] = PW_SOURCE_FOLDER "/examples/erlang/singleton.erl";
static const char SCHEMA[] = PW_SOURCE_FOLDER "/docs/result.schema.json";

static const char *string_at(const json_t *document, const char *path) {
  return json_string_value(command_field(document, path));
}

TEST(each_report_has_the_schedule) {
  scratch *files = *state;
  const char *shown =
      PATHWISE(files, 1, "bugs", SINGLETON, "--call=singleton:racy()", "--check=race",
               "--no-confirm", "--json=r.json", "--sarif=r.sarif", "--html=r.html")
          .output;
  assert_mentions(shown, "Schedule  1. caller spawns process 1 at ");
  assert_mentions(shown, "process 1 calls erlang:whereis(cache), which gives undefined at ");
  assert_mentions(scratch_read(files, "r.html", NULL), "erlang:whereis(cache)");
  RUN(files, 0, "validate-json", "r.json", SCHEMA);

  json_t *result = command_parse(scratch_read(files, "r.json", NULL));
  const json_t *schedule = command_field(result, "findings.0.schedule");
  assert_int_equal(json_array_size(schedule), 8);
  assert_string_equal(string_at(schedule, "7.process"), "caller");
  assert_string_equal(string_at(schedule, "7.action"), "fails");
  assert_mentions(string_at(schedule, "7.source"), "register(cache");

  json_t *sarif = command_parse(scratch_read(files, "r.sarif", NULL));
  const json_t *threads = command_field(sarif, "runs.0.results.0.codeFlows.0.threadFlows");
  assert_string_equal(string_at(threads, "1.id"), "process 1");
  assert_int_equal(json_array_size(command_field(threads, "0.locations")), 5);
  assert_int_equal(json_integer_value(command_field(threads, "0.locations.4.executionOrder")), 8);
  json_decref(sarif);
  json_decref(result);
}

TEST(what_is_left_out_is_a_bound_or_a_gap) {
  scratch *files = *state;
  scratch_write(files, "wide.erl",
                "-module(wide).\n-export([crowd/0, long/0, peek/0]).\n"
                "-spec crowd() -> term().\n-spec long() -> term().\n-spec peek() -> term().\n"
                "crowd() -> C = self(), Ns = lists:seq(1, 8),\n"
                "  [spawn(fun() -> C ! N end) || N <- Ns], [receive N -> N end || _ <- Ns].\n"
                "long() -> spawn(fun() -> ok end), [whereis(init) || _ <- lists:seq(1, 6000)].\n"
                "peek() -> process_info(spawn(fun() -> ok end), status).\n");
  const char *shown =
      PATHWISE(files, 3, "bugs", "wide.erl", "--check=race", "--reorderings=1", "--no-fuzz").output;
  assert_mentions(shown, "schedules that reverse up to 1 race (--reorderings)");
  assert_mentions(shown, "schedules differ in their first 5000 steps");
  assert_mentions(shown, "wide.erl:9: not supported: races with process_info's item status");
  assert_null(strstr(shown, "one schedule"));
}

TEST(a_process_that_polls_or_computes_gives_way) {
  scratch *files = *state;
  scratch_write(files, "busy.erl",
                "-module(busy).\n-export([f/0]).\n"
                "f() -> A = atomics:new(1, []), Spinner = spawn(fun Spin() -> Spin() end),\n"
                "  spawn(fun() -> atomics:put(A, 1, 1) end), poll(A), exit(Spinner, kill).\n"
                "poll(A) -> atomics:get(A, 1) =:= 1 orelse poll(A).\n");
  assert_mentions(RUN(files, 0, "env", "PATHWISE_TUNE=search_extra_schedules=0", PW_BINARY, "bugs",
                      "busy.erl", "--call=busy:f()", "--check=race", "--reorderings=1", "--no-fuzz")
                      .output,
                  "schedules that reverse up to 1 race");
}

TEST(a_timer_of_the_start_up_races_with_the_call) {
  scratch *files = *state;
  scratch_write(
      files, "offer.erl",
      "-module(offer).\n-export([open/0, f/0]).\n"
      "open() -> register(offer, spawn(fun() -> receive _ -> ok after 300 -> ok end end)).\n"
      "f() -> offer ! buy.\n");
  assert_mentions(PATHWISE(files, 1, "bugs", "offer.erl", "--call=offer:f()", "--check=race",
                           "--setup=offer:open()", "--no-confirm")
                      .output,
                  "1. process 1 times out");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup_teardown(each_report_has_the_schedule, scratch_setup,
                                      scratch_teardown),
      cmocka_unit_test_setup_teardown(a_process_that_polls_or_computes_gives_way, scratch_setup,
                                      scratch_teardown),
      cmocka_unit_test_setup_teardown(a_timer_of_the_start_up_races_with_the_call, scratch_setup,
                                      scratch_teardown),
      cmocka_unit_test_setup_teardown(what_is_left_out_is_a_bound_or_a_gap, scratch_setup,
                                      scratch_teardown)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
