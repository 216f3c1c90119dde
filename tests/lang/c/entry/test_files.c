/* Files as inputs, real files, and that no run touches one. test_table.c compares the functions. */
#include "support/lang/c_findings.h"
#include "support/test.h"

#include <string.h>

static const char source[] = PW_SOURCE_FOLDER "/tests/lang/c/programs/harness/files.c";

#define RESULT(files, status, command, ...)                                                        \
  command_parse(                                                                                   \
      PATHWISE(files, status, command, source, "--json", "-", "--jobs", "1", __VA_ARGS__).output)
#define SEARCH(files, status, ...) RESULT(files, status, "bugs", "--no-fuzz", __VA_ARGS__)

TEST(a_file_has_every_length_up_to_its_own) {
  scratch *files = *state;
  json_t *result = SEARCH(files, 1, "--size", "1", "--out", "out", "--call",
                          "two_files(file a[n+5] in 'b'..'c', file b[2], file c[n])");
  assert_json(command_field(result, "bounds"),
              "\"a: every file of up to 6 bytes (--size)\",\"b: every file of up to 2 bytes\"");
  assert_true(json_is_true(command_field(result, "complete")));
  assert_finding(files, result, "{\"a\":[98,98,98,98,99],\"b\":[33],\"c\":[]}", "files.c:15");
}

TEST(an_argument_of_main_can_name_a_file) {
  scratch *files = *state;
  json_t *result = SEARCH(files, 1, "--size", "2", "--out", "out");
  assert_json(command_field(result, "assumptions"), "no file exists but the inputs");
  assert_finding(files, result, "{\"arg1\":[65],\"A\":[48,48]}", "files.c:28");
  result = RESULT(files, 0, "worst", "--size", "1", "--method", "exhaustive");
  assert_json(command_field(result, "call"), "file input[n]");
  assert_in_range(json_integer_value(command_field(result, "inputs.input.0")), '0', '9');
  assert_true(
      json_equal(command_field(result, "cost.measured"), command_field(result, "cost.predicted")));
  json_decref(result);
}

TEST(an_input_can_lie_at_any_path) {
  json_t *result = SEARCH(*state, 1, "--out", "out", "--file", "etc/1.conf[m]", "--size", "m=2",
                          "--call", "main(2, (char *[]){\"p\", \"./etc/1.conf\"})");
  assert_finding(*state, result, "{\"_1_conf\":[48,48]}", "files.c:28");
}

TEST(a_name_alone_gets_files_for_what_it_only_opens) {
  static const char *const calls[][2] = {
      {"count_digits", "count_digits(file path[n])"},
      {"copy", "copy(string name[n], stdin, file more[n], stdout)"}};
  for (size_t i = 0; i < PW_COUNT(calls); i++) {
    json_t *result = SEARCH(*state, 0, "--size", "1", "--call", calls[i][0]);
    assert_string_equal(pw_json_string_at(result, "call"), calls[i][1]);
    json_decref(result);
  }
}

TEST(real_files_are_read_and_never_changed) {
  scratch *files = *state;
  RUN(files, 0, "mkdir", "-p", "data/in");
  scratch_write(files, "data/in/deep", "deep");
  scratch_write(files, "named", "named");
  const char *folder = scratch_path(files, "data/in/..");
  scratch_write(files, "hidden", "hidden");
  static const char list[] =
      "find . -path ./out -prune -o -type d -print -o -printf '%p %m %s %T@\\n' | sort";
  const char *before = RUN(files, 0, "sh", "-c", list).output;
  const char *call =
      pw_arena_format(&files->arena, "change_all(\"named\", \"%s/none\", int fails)", folder);
  json_t *result = SEARCH(files, 1, "--file", "data", "--call", call, "--out", "out");
  assert_json(command_field(result, "assumptions"), "'hidden' does not exist");
  assert_json(command_field(result, "assumptions"), "'named' in the call is the real file");
  /* The reproducer has copies to change. */
  assert_finding(files, result, "{\"fails\":1}", "files.c:50");
  assert_string_equal(RUN(files, 0, "sh", "-c", list).output, before);
}

TEST(the_libcs_own_blocks_neither_leak_nor_fail_and_discarded_numbers_add_no_paths) {
  json_t *result = SEARCH(*state, 0, "--check", "leak,allocation-failure", "--size", "1", "--call",
                          "keep_open(file f[n], int number)");
  assert_int_equal(json_integer_value(command_field(result, "paths")), 2);
  json_decref(result);
}

TEST(reading_a_million_bytes_costs_little) {
  scratch *files = *state;
  RUN(files, 0, "truncate", "--size=1000000", "zeroes");
  json_t *result = RESULT(files, 0, "worst", "--call", "read_all(file f[n])", "--input", "zeroes");
  assert_in_range(json_integer_value(command_field(result, "cost.measured")), 125000, 500000);
  json_decref(result);
}

TEST(mistakes_are_named) {
  static const char *const cases[][3] = {
      {"read_all(file f)", ".", "a file needs one length"},
      {"read_all(file stdin[n])", ".", "the name stdin is reserved"},
      {"main(1, file f[n])", ".", "a file is passed as its path"},
      {"read_all(file f[n])", "etc/f[n]", "two inputs are named f"},
      {"read_all(0)", "none", "none: No such file"},
      {"read_all(0)", "/dev/null", "--file takes regular files and folders"}};
  for (size_t i = 0; i < PW_COUNT(cases); i++)
    assert_mentions(
        PATHWISE(*state, 2, "bugs", source, "--call", cases[i][0], "--file", cases[i][1]).errors,
        cases[i][2]);
}

#define WITH_SCRATCH(test) cmocka_unit_test_setup_teardown(test, scratch_setup, scratch_teardown)

int main(void) {
  const struct CMUnitTest tests[] = {
      WITH_SCRATCH(a_file_has_every_length_up_to_its_own),
      WITH_SCRATCH(an_argument_of_main_can_name_a_file),
      WITH_SCRATCH(an_input_can_lie_at_any_path),
      WITH_SCRATCH(a_name_alone_gets_files_for_what_it_only_opens),
      WITH_SCRATCH(real_files_are_read_and_never_changed),
      WITH_SCRATCH(the_libcs_own_blocks_neither_leak_nor_fail_and_discarded_numbers_add_no_paths),
      WITH_SCRATCH(reading_a_million_bytes_costs_little),
      WITH_SCRATCH(mistakes_are_named),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
