/* Under --max-growth, each loop that grows too fast is a finding that can be accepted. */
#include "support/command.h"
#include "support/test.h"

static const char SHAPES[] = PW_SOURCE_FOLDER "/tests/worst/programs/shapes.c";
static const char SCHEMA[] = PW_SOURCE_FOLDER "/docs/result.schema.json";

/* The second quadratic is in a library, and each byte costs far more than it does at this size. */
#define HEAD                                                                                       \
  "#include <string.h>\nlong scan(const char *s) {\n  long work = 0;\n  for (; *s; s++) {\n"
#define OPENER "    for (const char *end = s; *s == '<' && *end; end++) work++;"
#define LENGTH "\n    if (*s == '%') work += strlen(s);"
#define TAIL "\n    for (int i = 0; i < 40; i++) work ^= i;\n  }\n  return work;\n}\n"

#define SCAN                                                                                       \
  "worst", "a.c", "--call=scan(string s[n])", "--size=300", "--max-growth=n log n",                \
      "--verify-seconds=20"
#define GATE(files, status, ...)                                                                   \
  command_parse(PATHWISE(files, status, SCAN, "--json=-", __VA_ARGS__).output)

static size_t count_at(const json_t *result, const char *path) {
  return json_array_size(command_field(result, path));
}

static void assert_loop(const json_t *result, json_int_t line, json_int_t byte) {
  const json_t *loop = command_finding_on(result, line);
  assert_string_equal(json_string_value(command_field(loop, "loop.growth")), "n^2");
  assert_string_equal(pw_json_string_at(loop, "reason"), "scan");
  assert_true(json_is_true(command_field(loop, "confirmed")));
  assert_int_equal(count_at(loop, "inputs.s"), 300);
  assert_int_equal(json_integer_value(command_field(loop, "inputs.s.9")), byte);
}

TEST(each_loop_has_its_own_result_and_can_be_accepted) {
  scratch *files = *state;
  scratch_write(files, "a.c", HEAD OPENER TAIL);
  PATHWISE(files, 1, SCAN, "--json=first.json");

  scratch_write(files, "a.c", HEAD OPENER LENGTH TAIL);
  const char *shown =
      PATHWISE(files, 1, SCAN, "--json=both.json", "--sarif=both.sarif", "--out=slow").output;
  assert_mentions(shown, "2 loops grow faster than n log n");
  assert_mentions(shown, "n^2 at a.c:6");
  RUN(files, 0, "validate-json", "both.json", SCHEMA);
  RUN(files, 0, "test", "-f", "slow/loop-2/s.bin");
  json_t *both = command_parse(scratch_read(files, "both.json", NULL));
  assert_int_equal(count_at(both, "findings"), 2);
  assert_loop(both, 5, '<');
  assert_loop(both, 6, '%');
  json_t *log = command_parse(scratch_read(files, "both.sarif", NULL));
  assert_int_equal(count_at(log, "runs.0.results"), 2);
  assert_mentions(json_string_value(command_field(log, "runs.0.results.1.message.text")), "\" * ");

  scratch_write(files, "a.c", "\n" HEAD OPENER LENGTH TAIL);
  json_t *added = GATE(files, 1, "--from=both.json", "--baseline=first.json");
  assert_int_equal(count_at(added, "findings"), 1);
  assert_int_equal(count_at(added, "known"), 1);
  assert_int_equal(json_integer_value(command_field(added, "max_growth.finding.line")), 7);

  scratch_write(files, "a.c", HEAD OPENER LENGTH " // pathwise-ignore max-growth" TAIL);
  json_t *accepted = GATE(files, 0, "--from=both.json", "--baseline=first.json");
  assert_int_equal(count_at(accepted, "ignored"), 1);
  assert_true(json_is_false(command_field(accepted, "max_growth.exceeded")));
  assert_mentions(RUN(files, 3, "env", "PATHWISE_TUNE=worst_most_loops=1", PW_BINARY, SCAN,
                      "--baseline=both.json")
                      .output,
                  "only the costliest 1");
  json_decref(both), json_decref(log), json_decref(added), json_decref(accepted);
  assert_mentions(PATHWISE(files, 2, "worst", "a.c", "--size=9", "--baseline=first.json").errors,
                  "needs that option");
}

TEST(a_limit_past_the_size_and_a_growing_block_are_no_quadratics) {
  static const char *const calls[] = {"brackets(string s[n])", "copy(char s[n], n)"};
  for (size_t i = 0; i < PW_COUNT(calls); i++)
    assert_mentions(PATHWISE(*state, 0, "worst", SHAPES, "--call", calls[i], "--size=300",
                             "--max-growth=n log n", "--verify-seconds=20")
                        .output,
                    "kept");
}

#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, scratch_setup, scratch_teardown)

int main(void) {
  const struct CMUnitTest tests[] = {
      IN_SCRATCH(each_loop_has_its_own_result_and_can_be_accepted),
      IN_SCRATCH(a_limit_past_the_size_and_a_growing_block_are_no_quadratics)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
