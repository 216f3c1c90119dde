/* --start and --setup, and the failures that come from going without them. */
#include "support/command.h"
#include "support/test.h"

#include <string.h>

#define PROGRAMS PW_SOURCE_FOLDER "/tests/lang/beam/start/programs/"
#define BUGS(files, status, ...)                                                                   \
  PATHWISE(files, status, "bugs", "--no-fuzz", "--jobs=1", "--json=-", __VA_ARGS__)

static void write_application(scratch *files, const char *children) {
  scratch_write(files, "depot.app",
                pw_arena_format(&files->arena,
                                "{application, depot, [{mod, {depot, [%s]}}, {env, [{price, 7}]},"
                                " {applications, [kernel, stdlib]}]}.\n",
                                children));
}

static void build_depot(scratch *files, const char *children) {
  RUN(files, 0, "erlc", PROGRAMS "depot.erl");
  write_application(files, children);
}

/* The calls of the findings, all of them confirmed, in any order. */
static void assert_findings(const char *output, const char *const *calls, size_t count) {
  json_t *result = command_parse(output), *findings = command_field(result, "findings");
  assert_int_equal(json_array_size(findings), count);
  for (size_t i = 0; i < count; i++) {
    size_t at = 0;
    while (at < count && strcmp(pw_json_string_at(json_array_get(findings, at), "call"), calls[i]))
      at++;
    if (at == count) fail_msg("%s is not found in %s", calls[i], output);
    assert_true(json_is_true(command_field(json_array_get(findings, at), "confirmed")));
  }
  json_decref(result);
}

TEST(paths_and_replays_start_from_the_running_tree) {
  scratch *files = *state;
  build_depot(files, "stock, listener, client");
  const char *output =
      BUGS(files, 1, ".", "--start=depot", "--setup=put(divisor, 0)", "--out=out",
           "--call=depot:units(1)", "--call=depot:note(1)", "--call=depot:fresh(1)",
           "--call=depot:drop(1)", "--call=depot:halt(1)", "--call=depot:own(1)",
           "--call=depot:status(1)", "--call=depot:socket(1)")
          .output;
  static const char *const calls[] = {"depot:units(2)", "depot:note(17)", "depot:drop(3)",
                                      "depot:halt(4)", "depot:own(0)"};
  assert_findings(output, calls, PW_COUNT(calls));
  assert_mentions(output, "in a supervised process");
  assert_mentions(output, "the child listener was not started (");
  assert_mentions(output, "depot.erl:17: not supported: call to gen_tcp:listen/2); accept that "
                          "with --stub 'listener'");
  assert_mentions(output, "the child client was not started");
  assert_mentions(output, "use of the process listener, which nothing has started");

  write_application(files, "stock");
  assert_mentions(RUN(files, 0, "cat", "out/pathwise_findings_tests.erl").output, "erlang:trace(");
  RUN(files, 0, "erlc", "out/pathwise_findings_tests.erl");
  output = RUN(files, 0, "erl", "-noshell", "-eval", "eunit:test(pathwise_findings_tests), halt().")
               .output;
  assert_mentions(output, "{depot,own,1");
}

TEST(a_child_or_what_it_calls_can_be_stubbed) {
  scratch *files = *state;
  build_depot(files, "stock, listener");
  const char *output =
      PATHWISE(files, 0, "bugs", ".", "--start=depot", "--stub=listener", "--call=depot:fresh(1)")
          .output;
  assert_mentions(output, "listener is not started (--stub)");
  output =
      BUGS(files, 1, ".", "--setup=application:start(depot, permanent)", "--call=depot:socket(1)",
           "--call=depot:units(1)", "--stub=gen_tcp:listen/2=[{ok, fake}, {error, eacces}]")
          .output;
  assert_findings(output, (const char *[]){"depot:socket(8)", "depot:units(2)"}, 2);
  assert_null(strstr(output, "was not started"));
}

TEST(what_a_start_up_made_outlives_its_garbage_and_that_of_paths) {
  const char *output =
      RUN(*state, 1, "env", "PATHWISE_TUNE=beam_collect_stress=1", PW_BINARY, "bugs",
          PW_SOURCE_FOLDER "/tests/lang/beam/programs/churn.erl", "--setup=churn:prepare(20000)",
          "--call=churn:resume(1)", "--no-fuzz", "--timeout=600", "--json=-")
          .output;
  assert_findings(output, (const char *[]){"churn:resume(7)"}, 1);
}

TEST(a_start_that_fails_says_why) {
  scratch *files = *state;
  build_depot(files, "stock, broken");
  const char *errors = BUGS(files, 2, ".", "--start=depot", "--call=depot:units(1)").errors;
  assert_mentions(errors, "--start depot: ");
  assert_mentions(errors, "depot.erl:19: the child broken did not start: badarg");
  assert_mentions(BUGS(files, 2, ".", "--start=depo", "--call=depot:units(1)").errors,
                  "no depo.app on the code path; did you mean depot?");
  errors = BUGS(files, 2, ".", "--setup=file:write_file(\"marker\", \"\")", "--call=depot:units(1)")
               .errors;
  assert_mentions(errors, "call to file:write_file/2; give --stub");
  RUN(files, 1, "test", "-e", "marker");
}

TEST(what_is_not_started_is_a_gap) {
  scratch *files = *state;
  build_depot(files, "listener, stock");
  const char *output =
      BUGS(files, 1, ".", "--call=depot:units(1)", "--call=depot:sort([])", "--call=depot:limit(1)",
           "--call=depot:rate(1)", "--call=depot:folder(1)", "--call=depot:status(1)",
           "--call=depot:early(1)", "--call=depot:optional(1)")
          .output;
  assert_findings(output, (const char *[]){"depot:early(0)", "depot:optional(0)"}, 2);
  static const char *const gaps[] = {
      "the table prices, which nothing has made; give --start depot, or --setup",
      "the process stock, which nothing has started; give --start depot",
      "the persistent term {depot, limit}",
      "the setting {depot, rate}, which is not set; give --app-env",
      "the application nowhere",
      "only while an application is not running; give --start depot"};
  for (size_t i = 0; i < PW_COUNT(gaps); i++) assert_mentions(output, gaps[i]);
}

TEST(a_setup_is_written_in_the_language_of_the_call) {
  const char *output =
      BUGS(*state, 1, PROGRAMS "shop.ex", "--setup=Shop.start(); Shop.open(5)",
           "--call=Shop.open(1)", "--allow-raises", "--call=Shop.jobs(1)", "--call=Shop.decline(1)",
           "--call=Shop.handled(1)", "--call=Shop.tell(1)", "--call=Shop.find(1)",
           "--call=Shop.tax(1)", "--call=Shop.page(1)")
          .output;
  assert_findings(output, (const char *[]){"Shop.open(5)", "Shop.jobs(4)"}, 2);
  assert_mentions(output, "not found does not exist (--start, --setup)");
  assert_mentions(output, "the table Shop.Others");
  assert_mentions(output, "the setting {shop, tax}");
  assert_mentions(output, "the persistent term {Web, Shop}");
}

TEST(cost_counts_the_servers_work_and_not_the_start_up) {
  scratch *files = *state;
  build_depot(files, "stock");
  PATHWISE(files, 0, "worst", ".", "--start=depot", "--setup=lists:seq(1, 100000)",
           "--call=depot:sort(int list[n])", "--cost=calls:insert", "--size=30",
           "--json=first.json");
  json_t *result = command_parse(
      PATHWISE(files, 0, "worst", ".", "--from=first.json", "--size=40", "--json=-", "--out=out")
          .output);
  assert_int_equal(json_integer_value(command_field(result, "cost.measured")), 40 * 41 / 2);
  assert_string_equal(json_string_value(command_field(result, "start_up.start.0")), "depot");
  assert_mentions(RUN(files, 0, "escript", "out/run.escript").output, " us");
  json_decref(result);
}

#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, scratch_setup, scratch_teardown)

int main(void) {
  const struct CMUnitTest tests[] = {
      IN_SCRATCH(paths_and_replays_start_from_the_running_tree),
      IN_SCRATCH(a_child_or_what_it_calls_can_be_stubbed),
      IN_SCRATCH(what_a_start_up_made_outlives_its_garbage_and_that_of_paths),
      IN_SCRATCH(a_start_that_fails_says_why),
      IN_SCRATCH(what_is_not_started_is_a_gap),
      IN_SCRATCH(a_setup_is_written_in_the_language_of_the_call),
      IN_SCRATCH(cost_counts_the_servers_work_and_not_the_start_up)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
