/* The user's code has no effects on the helper, and a result says what it rests on. */
#include "support/command.h"
#include "support/test.h"

#include <string.h>

static const char *text_at(const json_t *result, const char *path) {
  return json_string_value(command_field(result, path));
}

TEST(loading_a_module_has_no_effects) {
  scratch *files = *state;
  scratch_write(files, "limit", "42.\n");
  scratch_write(files, "reads.erl",
                "-module(reads).\n-export([f/1]).\n-on_load(init/0).\n"
                "init() -> {ok, [N]} = file:consult(\"limit\"), persistent_term:put(k, N),\n"
                "          file:write_file(\"marker\", \"\").\n"
                "f(X) -> 1 div (X - persistent_term:get(k)).\n");
  scratch_write(files, "native.erl",
                "-module(native).\n-export([f/1]).\n-on_load(init/0).\n"
                "init() -> erlang:load_nif(\"./absent\", 0).\nf(_) -> exit(not_loaded).\n");
  const char *report = PATHWISE(files, 1, "bugs", "reads.erl", "native.erl", "--call=reads:f(1)",
                                "--call=native:f(1)", "--json=-")
                           .output;
  json_t *result = command_parse(report);
  assert_int_equal(json_array_size(command_field(result, "findings")), 1);
  assert_string_equal(text_at(result, "findings.0.call"), "reads:f(42)");
  assert_mentions(text_at(result, "gaps.0.text"), "call to native:f/1");
  assert_mentions(text_at(result, "assumptions.0"), "it called erlang:load_nif/2");
  assert_mentions(text_at(result, "assumptions.1"), "it called file:write_file/");
  RUN(files, 1, "test", "-e", "marker");
  json_decref(result);
}

TEST(wording_a_failure_has_no_effects) {
  scratch *files = *state;
  scratch_write(files, "bad.ex",
                pw_arena_format(&files->arena,
                                "defmodule Bad do\n  defexception [:n]\n"
                                "  def mark, do: to_string(File.write(\"%s\", \"\"))\n"
                                "  def message(_), do: mark()\n"
                                "  def f(3), do: raise(%%Bad{n: 3})\n"
                                "  def f(4), do: throw(%%Bad{n: 4})\n  def f(_), do: :ok\nend\n"
                                "defimpl Inspect, for: Bad do\n"
                                "  def inspect(_, _), do: Bad.mark()\nend\n",
                                scratch_path(files, "marker")));
  const char *report = PATHWISE(files, 1, "bugs", "bad.ex", "--call=Bad.f(1)").output;
  assert_mentions(report, "%Bad{n: 3}");
  assert_mentions(report, "%Bad{n: 4}");
  assert_mentions(PATHWISE(files, 2, "bugs", "bad.ex", "--call=Bad.f(Bad.mark())").errors,
                  "which has an effect");
  RUN(files, 1, "test", "-e", "marker");
}

TEST(a_replay_that_is_stopped_refutes_nothing) {
  scratch *files = *state;
  scratch_write(
      files, "m.erl",
      "-module(m).\n-export([f/1]).\n"
      "f(X) -> os:system_time(second) =:= 1767225600 orelse os:cmd(\"true\"), 1 div X.\n");
  json_t *result =
      command_parse(PATHWISE(files, 3, "bugs", "m.erl", "--call=m:f(1)", "--json=-").output);
  assert_string_not_equal(text_at(result, "unconfirmed.0.replay.status"), "refuted");
  assert_mentions(text_at(result, "unconfirmed.0.replay.detail"), "which has an effect");
  json_decref(result);
}

TEST(a_clean_result_states_what_it_met) {
  scratch *files = *state;
  scratch_write(files, "m.erl",
                "-module(m).\n-export([half/1, size/1, pair/0, passed_over/1]).\n"
                "-spec half(integer()) -> float().\nhalf(X) -> X / 2.\n"
                "-spec size(binary()) -> integer().\nsize(B) -> byte_size(B) + rand:uniform(2).\n"
                "-spec pair() -> list().\npair() -> [spawn(fun() -> ok end) || _ <- [1, 2]].\n"
                "passed_over(X) -> 1 div X.\n");
  const char *report = PATHWISE(files, 0, "bugs", "m.erl").output;
  static const char *const notes[] = {"for want of a spec or a doctest: m:passed_over/1",
                                      "binaries of up to 65536 bytes",
                                      "one schedule of 3 processes (--check race)",
                                      "one sequence of random numbers",
                                      "keep to their function's spec",
                                      "(--check float-overflow)"};
  for (size_t i = 0; i < PW_COUNT(notes); i++) assert_mentions(report, notes[i]);
  assert_null(strstr(report, "environment"));
}

TEST(float_overflow_is_sought_on_request) {
  scratch *files = *state;
  scratch_write(files, "m.erl",
                "-module(m).\n-export([f/1]).\nf(X) when abs(X) < 1.0e300 -> X * 1.0e20;\n"
                "f(X) -> float(X).\n");
  json_t *result = command_parse(
      PATHWISE(files, 1, "bugs", "m.erl", "--call=m:f(1)", "--check=float-overflow", "--json=-")
          .output);
  assert_mentions(text_at(result, "findings.0.message"), "badarith");
  assert_mentions(text_at(result, "findings.1.message"), "badarg");
  assert_int_equal(json_array_size(command_field(result, "unconfirmed")), 0);
  json_decref(result);
}

#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, scratch_setup, scratch_teardown)

int main(void) {
  const struct CMUnitTest tests[] = {IN_SCRATCH(loading_a_module_has_no_effects),
                                     IN_SCRATCH(wording_a_failure_has_no_effects),
                                     IN_SCRATCH(a_replay_that_is_stopped_refutes_nothing),
                                     IN_SCRATCH(a_clean_result_states_what_it_met),
                                     IN_SCRATCH(float_overflow_is_sought_on_request)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
