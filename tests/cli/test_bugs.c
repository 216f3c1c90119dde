#include "support/command.h"
#include "support/test.h"

static const char SHARES[] = "#include <assert.h>\n"
                             "static int share(int total, int parts) { return total / parts; }\n"
                             "int f(int total, int parts) {\n"
                             "  if (total < 100) return 0;\n"
                             "  assert(total != 4242);\n"
                             "  if (total < 50)\n"
                             "    return share(1, 1);\n"
                             "  return share(total, parts - 7 > 0 ? 1 : parts - 7);\n"
                             "}\n";
#define SHARE "bugs", "a.c", "--call", "f(int total, int parts in 0..9)"

static const char *text_at(const json_t *result, const char *path) {
  return json_string_value(command_field(result, path));
}

static json_int_t integer_at(const json_t *result, const char *path) {
  return json_integer_value(command_field(result, path));
}

static const json_t *finding_at(const json_t *result, size_t index) {
  const json_t *finding = json_array_get(command_field(result, "findings"), index);
  assert_non_null(finding);
  return finding;
}

TEST(findings_have_their_place_stack_and_simplest_input_and_are_confirmed) {
  scratch files = scratch_open();
  scratch_write(&files, "a.c", SHARES);
  json_t *result =
      command_parse(PATHWISE(&files, 1, SHARE, "--max-inputs", "9", "--json", "-").output);
  const json_t *division = finding_at(result, 0), *assertion = finding_at(result, 1);
  assert_string_equal(text_at(division, "kind"), "division-by-zero");
  assert_int_equal(integer_at(division, "line"), 2);
  assert_int_equal(integer_at(division, "inputs.total"), 100);
  assert_int_equal(integer_at(division, "inputs.parts"), 7);
  assert_true(json_is_true(command_field(division, "confirmed")));
  const json_t *caller = json_array_get(command_field(division, "stack"), 1);
  assert_string_equal(text_at(caller, "function"), "f");
  assert_int_equal(integer_at(caller, "line"), 8);
  assert_string_equal(text_at(assertion, "kind"), "assertion");
  assert_int_equal(integer_at(assertion, "inputs.total"), 4242);
  assert_int_equal(json_array_size(command_field(result, "failing")), 2);
  assert_true(json_is_true(command_field(result, "complete")));
  assert_int_equal(integer_at(result, "coverage.lines") - integer_at(result, "coverage.covered"),
                   1);
  assert_string_equal(RUN(&files, 0, "ls", "-A").output, "a.c\n");
  json_decref(result);
  scratch_close(&files);
}

TEST(the_report_reads_as_one_and_out_holds_a_reproducer_for_each_finding) {
  scratch files = scratch_open();
  scratch_write(&files, "a.c", SHARES);
  const char *report = PATHWISE(&files, 1, SHARE, "--no-confirm", "--out", "found").output;
  const char *const parts[] = {"division-by-zero at a.c:2",
                               "return total / parts;",
                               "total = 100, parts = 7",
                               "f at a.c:8",
                               "--no-confirm",
                               "2 failures",
                               "every feasible path",
                               "not run: a.c:7"};
  for (size_t i = 0; i < PW_COUNT(parts); i++) assert_mentions(report, parts[i]);
  assert_string_equal(scratch_read(&files, "found/2-assertion/total.txt", NULL), "4242\n");
  scratch_close(&files);
}

static void expect_ending(const char *source, int status, const char *option, const char *value,
                          const char *limit) {
  scratch files = scratch_open();
  scratch_write(&files, "a.c", source);
  json_t *result = command_parse(
      PATHWISE(&files, status, "bugs", "a.c", "--call", "f(int x)", option, value, "--json", "-")
          .output);
  assert_string_equal(text_at(result, "stopped_by"), limit);
  assert_true(json_is_false(command_field(result, "complete")));
  json_decref(result);
  scratch_close(&files);
}

TEST(depth_is_a_bound_and_the_other_limits_are_cuts) {
  expect_ending("int f(int x) { while (x > 0) x--; return x; }", 0, "--depth", "5", "depth");
  expect_ending("int f(int x) { for (unsigned long i = 0;; i++) x ^= i; }", 3, "--timeout", "0.5",
                "time");
  expect_ending("int absent(void);\nint f(int x) { return x == 3 ? absent() : 0; }", 3, "--jobs",
                "2", "unsupported");
}

TEST(repeated_states_are_postponed_so_a_long_walk_is_found) {
  scratch files = scratch_open();
  scratch_write(&files, "a.c",
                "#include <assert.h>\n"
                "void walk(const char *moves) {\n"
                "  int at = 0;\n"
                "  for (int i = 0; i < 50; i++)\n"
                "    if (moves[i] == 'a' + at % 3) at++; else at = 0;\n"
                "  assert(at != 49);\n"
                "}\n");
  const char *report = PATHWISE(&files, 1, "bugs", "a.c", "--call", "walk(char moves[50])",
                                "--timeout", "2", "--no-confirm")
                           .output;
  assert_mentions(report, "assertion at a.c:6");
  scratch_close(&files);
}

TEST(faults_far_down_a_table_a_map_or_a_stack_are_reached) {
  static const char *const names[] = {"automaton", "corridor", "nesting"};
  scratch files = scratch_open();
  for (size_t i = 0; i < PW_COUNT(names); i++) {
    const char *source = pw_arena_format(
        &files.arena, PW_SOURCE_FOLDER "/tests/lang/c/programs/deep/%s.c", names[i]);
    assert_mentions(PATHWISE(&files, 1, "bugs", source, "--call", "run(unsigned char text[24])",
                             "--timeout", "2", "--jobs", "1", "--no-confirm")
                        .output,
                    "Found    1 failure");
  }
  scratch_close(&files);
}

TEST(bad_usage_is_refused_with_its_cause) {
  scratch files = scratch_open();
  scratch_write(&files, "a.c", SHARES);
  assert_mentions(PATHWISE(&files, 2, "bugs").errors, "no file");
  assert_mentions(PATHWISE(&files, 2, SHARE, "--shard", "3/2").errors, "K/N");
  assert_mentions(PATHWISE(&files, 2, SHARE, "--depth", "0").errors, "--depth");
  assert_mentions(PATHWISE(&files, 2, SHARE, "--call", "f(1, 2)").errors, "one --call");
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(findings_have_their_place_stack_and_simplest_input_and_are_confirmed),
      cmocka_unit_test(the_report_reads_as_one_and_out_holds_a_reproducer_for_each_finding),
      cmocka_unit_test(depth_is_a_bound_and_the_other_limits_are_cuts),
      cmocka_unit_test(repeated_states_are_postponed_so_a_long_walk_is_found),
      cmocka_unit_test(faults_far_down_a_table_a_map_or_a_stack_are_reached),
      cmocka_unit_test(bad_usage_is_refused_with_its_cause),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
