#include "support/command.h"
#include "support/test.h"

#include <string.h>

static const char SORT[] = "int sort(int *a, int n) { return n > 1 && a[0] > a[1]; }\n";
#define CALL "--call", "sort(int a[n], n)"

TEST(help_and_version_go_to_standard_output) {
  scratch files = scratch_open();
  assert_string_equal(PATHWISE(&files, 0, "--version").output, "pathwise " PW_VERSION "\n");
  assert_mentions(PATHWISE(&files, 0, "--help").output, "worst");
  const char *help = PATHWISE(&files, 0, "worst", "--help").output;
  assert_mentions(help, "(default 60)");
  assert_mentions(help, "Examples:");
  assert_string_equal(PATHWISE(&files, 0, "help", "worst").output, help);
  assert_mentions(RUN(&files, 2, PW_BINARY).errors, "Usage:");
  scratch_close(&files);
}

TEST(the_manual_lists_every_option) {
  scratch files = scratch_open();
  const char *manual = RUN(&files, 0, "cat", PW_SOURCE_FOLDER "/docs/commands.md").output;
  const char *help = PATHWISE(&files, 0, "worst", "--help").output;
  for (const char *at = help; (at = strstr(at, "\n  -")); at += 3)
    assert_mentions(manual,
                    pw_arena_format(&files.arena, "`%.*s", (int)strcspn(at + 3, " "), at + 3));
  scratch_close(&files);
}

TEST(bad_usage_and_bad_input_exit_2_with_the_cause) {
  static const struct {
    const char *cause, *arguments[12];
  } cases[] = {
      {"did you mean 'worst'?", {"wrost"}},
      {"did you mean --size?", {"worst", "a.c", "--szie=3"}},
      {"--size is not an option of `pathwise doctor`", {"doctor", "--size", "3"}},
      {"--call needs a value", {"worst", "a.c", "--call", "--size", "3"}},
      {"--cross-check takes no value", {"worst", "a.c", "--cross-check=1"}},
      {"--size takes a whole number", {"worst", "a.c", "--size", "-4"}},
      {"--size takes a whole number", {"worst", "a.c", "--size", "1,5"}},
      {"past the limit", {"worst", "a.c", "--size", "99999999999999999999999"}},
      {"--timeout takes a number of seconds", {"worst", "a.c", "--timeout", "nan"}},
      {"no file to analyse", {"worst", "--size", "3"}},
      {"gone.c: cannot read", {"worst", "gone.c", CALL, "--size", "3"}},
      {"\\x1b[2J.c: cannot read", {"worst", "\033[2J.c", "--size", "3"}},
      {"a.txt: not in a language", {"worst", "a.txt", "--size", "3"}},
      {"this is a folder", {"worst", ".", "--size", "3"}},
      {"--size is missing", {"worst", "a.c", CALL}},
      {"--method takes one of auto, ", {"worst", "a.c", "--size", "3", "--method", "baseline"}},
      {"--cost takes", {"worst", "a.c", "--size", "3", "--cost", "calls:"}},
      {"no/a.json: cannot write", {"worst", "bad.c", "--size", "3", "--json", "no/a.json"}},
      {"a.txt/out: cannot make", {"worst", "bad.c", "--size", "3", "--out", "a.txt/out"}},
      {"would overwrite", {"worst", "a.c", CALL, "--size", "3", "--json", "./a.c"}},
      {"cannot both", {"worst", "a.c", "--size", "3", "--json", "-", "--emit-smt", "-"}},
      {"a.txt:1: not valid JSON", {"worst", "a.c", "--size", "3", "--from", "a.txt"}},
      {"bad.c:2", {"worst", "bad.c", "--call", "f(int x)", "--size", "3"}},
      {"did you mean", {"worst", "a.c", "--call", "srot(int a[n], n)", "--size", "3"}},
      {"argument", {"worst", "a.c", "--call", "sort(int a[n])", "--size", "3"}},
      {"limit", {"worst", "a.c", "--call", "sort(int a[n][n], n)", "--size", "2e9"}},
  };
  scratch files = scratch_open();
  scratch_write(&files, "a.c", SORT);
  scratch_write(&files, "a.txt", SORT);
  scratch_write(&files, "bad.c", "int f(int x) {\n return x +; }");
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    const char *arguments[1 + PW_COUNT(cases[i].arguments)] = {PW_BINARY};
    memcpy(arguments + 1, cases[i].arguments, sizeof cases[i].arguments);
    printed said = command_run(&files, 2, arguments);
    assert_mentions(said.errors, cases[i].cause);
    assert_string_equal(said.output, "");
  }
  assert_string_equal(scratch_read(&files, "a.c", NULL), SORT);
  scratch_close(&files);
}

TEST(doctor_tries_the_toolchain) {
  scratch files = scratch_open();
  assert_mentions(PATHWISE(&files, 0, "doctor").output, "ready");
  json_t *result =
      command_parse(PATHWISE(&files, 3, "doctor", "--json=-", "--timeout=1e-6").output);
  assert_true(json_is_false(command_field(result, "languages.C.ready")));
  assert_mentions(json_string_value(command_field(result, "languages.C.needs")), "clang");
  json_decref(result);
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(help_and_version_go_to_standard_output),
      cmocka_unit_test(the_manual_lists_every_option),
      cmocka_unit_test(bad_usage_and_bad_input_exit_2_with_the_cause),
      cmocka_unit_test(doctor_tries_the_toolchain),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
