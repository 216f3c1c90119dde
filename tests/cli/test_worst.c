#include "base/os/files.h"
#include "support/command.h"
#include "support/test.h"

#include <string.h>

static const char SORT_FILE[] = PW_SOURCE_FOLDER "/examples/c/insertion_sort.c";
#define SORT "worst", SORT_FILE, "--call", "insertion_sort(int a[n], n)", "--method", "generator"
#define QUICKLY "--verify-seconds", "0.2"

static const char ENDLESS[] = "int f(int x) { for (;;) x ^= 1; }\n";

static void assert_descending(const json_t *result, size_t size) {
  const json_t *a = command_field(result, "inputs.a");
  assert_int_equal(json_array_size(a), size);
  for (size_t i = 1; i < size; i++)
    assert_true(json_integer_value(json_array_get(a, i - 1)) >
                json_integer_value(json_array_get(a, i)));
}

static json_int_t integer_at(const json_t *result, const char *path) {
  const json_t *value = command_field(result, path);
  assert_true(json_is_integer(value));
  return json_integer_value(value);
}

TEST(json_on_standard_output_stands_alone_and_nothing_else_is_written) {
  scratch files = scratch_open();
  json_t *result = command_parse(
      PATHWISE(&files, 0, SORT, "--size", "50", "--cross-check", "--json", "-").output);
  assert_descending(result, 50);
  assert_int_equal(integer_at(result, "schema"), 1);
  assert_int_equal(integer_at(result, "verified_size"), 50);
  assert_int_equal(integer_at(result, "cost.predicted"), integer_at(result, "cost.measured"));
  assert_true(integer_at(result, "cost.random") < integer_at(result, "cost.measured"));
  assert_int_equal(integer_at(result, "solver.disagreements"), 0);
  assert_string_equal(json_string_value(command_field(result, "model.satisfiability")), "sat");
  assert_string_equal(RUN(&files, 0, "ls", "-A").output, "");
  json_decref(result);
  scratch_close(&files);
}

TEST(the_terminal_report_says_what_was_really_run) {
  scratch files = scratch_open();
  const char *report = PATHWISE(&files, 0, SORT, "--size", "200_000", QUICKLY).output;
  const char *const parts[] = {"n = 200,000",
                               "this input was not run",
                               "largest size really run",
                               "lower bound",
                               "n^2",
                               "symbolic predicate",
                               "while (j >= 0"};
  for (size_t i = 0; i < PW_COUNT(parts); i++) assert_mentions(report, parts[i]);
  assert_null(strchr(report, '\033'));
  scratch_close(&files);
}

TEST(z3_finds_the_emitted_condition_satisfiable) {
  scratch files = scratch_open();
  PATHWISE(&files, 0, SORT, "--size", "12", "--emit-smt", "path.smt2");
  assert_mentions(scratch_read(&files, "path.smt2", NULL), "a_11");
  assert_string_equal(RUN(&files, 0, "z3", "path.smt2").output, "sat\n");
  scratch_close(&files);
}

TEST(the_driver_runs_the_reported_input) {
  scratch files = scratch_open();
  scratch_write(&files, "count.c",
                "#include <stdio.h>\n"
                "void count(const char *s) {\n"
                "  int found = 0;\n"
                "  for (; *s; s++) if (*s == 'x') found++;\n"
                "  printf(\"found %d\\n\", found);\n"
                "}\n");
  PATHWISE(&files, 0, "worst", "count.c", "--call", "count(string s[n])", "--size", "20", "--out",
           "out/new", "--json", "out/new/result.json");
  size_t size;
  assert_string_equal(scratch_read(&files, "out/new/s.bin", &size), "xxxxxxxxxxxxxxxxxxxx");
  assert_int_equal(size, 20);
  assert_mentions(scratch_read(&files, "out/new/s.txt", NULL), "120\n120\n");
  RUN(&files, 0, "cc", "out/new/driver.c", "-o", "out/new/driver");
  assert_mentions(RUN(&files, 0, "sh", "-c", "cd out/new && ./driver").output, "found 20\n");
  scratch_close(&files);
}

TEST(an_earlier_result_is_reused_for_the_same_question_only) {
  scratch files = scratch_open();
  PATHWISE(&files, 0, SORT, "--size", "20", "--json", "first.json");
  /* A run that fails must not lose what the file held. */
  PATHWISE(&files, 3, SORT, "--size=9", "--from=first.json", "--json=first.json", "--timeout=1e-6");
  json_t *result = command_parse(
      PATHWISE(&files, 0, "worst", SORT_FILE, "--from=first.json", "--size=300", "--json=-")
          .output);
  assert_descending(result, 300);
  assert_mentions(PATHWISE(&files, 2, "worst", SORT_FILE, "--from=first.json", "--size=9", "--call",
                           "insertion_sort(int a[n] in 0..3, n)")
                      .errors,
                  "first.json: learned for the call");
  assert_mentions(PATHWISE(&files, 2, SORT, "--from=first.json", "--size=9", "--cost=bytes").errors,
                  "first.json: learned for the cost 'instructions'");
  json_decref(result);
  scratch_close(&files);
}

TEST(flags_costs_and_files_as_users_save_them_reach_the_front_end) {
  scratch files = scratch_open();
  pw_error error;
  assert_true(pw_files_make_folder(scratch_path(&files, "my headers"), &error));
  scratch_write(&files, "my headers/hit.h",
                "static int hits;\nstatic void hit(void) { hits++; }\n");
  scratch_write(&files, "caf\xe9; $(x).c",
                "\xef\xbb\xbf#include <hit.h>\r\nvoid f(int *a, int n) { /* \xe9 */\r\n"
                "  for (int i = 0; i < n; i++) if (a[i] == KEY) hit();\r\n}\r\n");
  json_t *result = command_parse(PATHWISE(&files, 0, "worst", "-I", "my headers", "-DKEY=77",
                                          "--call=f(int a[n], n)", "--size=30", "--cost=calls:hit",
                                          "--json=-", "--", "caf\xe9; $(x).c")
                                     .output);
  assert_int_equal(integer_at(result, "cost.measured"), 30);
  assert_int_equal(json_integer_value(json_array_get(command_field(result, "inputs.a"), 29)), 77);
  json_decref(result);
  scratch_close(&files);
}

static void assert_no_input(printed said) {
  json_t *result = command_parse(said.output);
  assert_true(json_is_false(command_field(result, "found")));
  assert_mentions(said.errors, json_string_value(command_field(result, "why_not")));
  json_decref(result);
}

TEST(running_out_of_time_exits_3_with_a_result) {
  scratch files = scratch_open();
  scratch_write(&files, "a.c", ENDLESS);
  const char *const timeouts[] = {"--timeout=0.000001", "--timeout=1"};
  for (size_t i = 0; i < PW_COUNT(timeouts); i++) {
    printed said =
        PATHWISE(&files, 3, "worst", "a.c", "--call=f(int x)", "--size=1", "--json=-", timeouts[i]);
    assert_no_input(said);
    assert_mentions(said.errors, "time");
  }
  scratch_close(&files);
}

TEST(an_interrupt_still_gives_a_result) {
  scratch files = scratch_open();
  scratch_write(&files, "a.c", ENDLESS);
  /* The output folder appears once signals are caught. */
  const char *script = "\"$0\" worst a.c --call 'f(int x)' --size 1 --json - --out ready &\n"
                       "until [ -d ready ]; do sleep 0.01; done; kill -TERM $!; wait $!";
  printed said = RUN(&files, 3, "sh", "-c", script, PW_BINARY);
  assert_no_input(said);
  assert_mentions(said.output, "interrupted");
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(json_on_standard_output_stands_alone_and_nothing_else_is_written),
      cmocka_unit_test(the_terminal_report_says_what_was_really_run),
      cmocka_unit_test(z3_finds_the_emitted_condition_satisfiable),
      cmocka_unit_test(the_driver_runs_the_reported_input),
      cmocka_unit_test(an_earlier_result_is_reused_for_the_same_question_only),
      cmocka_unit_test(flags_costs_and_files_as_users_save_them_reach_the_front_end),
      cmocka_unit_test(running_out_of_time_exits_3_with_a_result),
      cmocka_unit_test(an_interrupt_still_gives_a_result),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
