/* Gaps decide the exit status, and a result outlives the process that made it. */
#include "support/stand_in.h"
#include "support/test.h"

#define DIVIDES "bugs", "a.c", "--call", "f(int x)", "--timeout", "900"
#define ENDLESS "bugs", "a.c", "--call", "lines(char text[n])", "--size", "64"

static int open_files(void **state) {
  scratch_setup(state);
  scratch_write(*state, "a.h", "int elsewhere(int);\n");
  scratch_write(*state, "a.c",
                "#include \"a.h\"\n"
                "int f(int x) { return 100 / (x ^ 7); }\n"
                "int forward(int x) { return x == 7 ? elsewhere(x) : 0; }\n"
                "int lines(const char *text) {\n"
                "  int count = 0;\n"
                "  for (int i = 0; i < 64; i++) if (text[i] == 10) count++;\n"
                "  return count;\n"
                "}\n"
                "int copy(const char *text, int n) {\n"
                "  char line[40];\n"
                "  for (int i = 0; i < n; i++) line[i] = text[i];\n"
                "  return n ? line[0] : 0;\n"
                "}\n");
  return 0;
}

static json_t *result_of(scratch *files) {
  return command_parse(scratch_read(files, "r.json", NULL));
}

static void assert_incomplete(scratch *files, const char *gap, const char *stopped_by) {
  json_t *result = result_of(files);
  const json_t *gaps = command_field(result, "gaps");
  assert_string_equal(pw_json_string_at(json_array_get(gaps, json_array_size(gaps) - 1), "kind"),
                      gap);
  assert_string_equal(json_string_value(command_field(result, "stopped_by")), stopped_by);
  assert_true(json_is_false(command_field(result, "complete")));
  json_decref(result);
}

TEST(a_gap_shows_in_every_output) {
  printed said = PATHWISE(*state, 3, "bugs", "a.c", "--call=forward(int x)", "--json=r.json",
                          "--sarif=r.sarif", "--fail-on=findings");
  assert_mentions(said.output, "Gaps     a.c:3: not supported");
  assert_string_equal(said.errors, "warning: the call may reach a name that is not defined: "
                                   "elsewhere (from forward at a.c:3)\n");
  assert_incomplete(*state, "unsupported", "unsupported");
  assert_mentions(scratch_read(*state, "r.sarif", NULL), "\"executionSuccessful\":false");
  assert_mentions(PATHWISE(*state, 3, "report", "r.json", "--json=-").errors, "not supported");
}

TEST(only_a_lack_of_time_can_be_forgiven) {
  PATHWISE(*state, 0, ENDLESS, "--timeout=4", "--fail-on=findings", "--json=r.json");
  assert_incomplete(*state, "time", "time");
  PATHWISE(*state, 3, "report", "r.json");
  PATHWISE(*state, 0, "report", "r.json", "--fail-on=findings");
  stand_in_write(*state, "clang", "hang");
  assert_mentions(GUARDED(*state, "", 3, ENDLESS, "--timeout=0.2", "--fail-on=findings").output,
                  "nothing was searched");
  assert_mentions(PATHWISE(*state, 2, ENDLESS, "--fail-on=never").errors, "gaps or findings");
}

TEST(a_replay_that_contradicts_the_search_is_a_gap) {
  scratch_write(*state, "r.json",
                "{\"schema\":1, \"command\":\"bugs\", \"version\":\"0.1.0\", \"warnings\":[],"
                "\"findings\":[], \"complete\":true, \"stopped_by\":null, \"paths\":2,"
                "\"unconfirmed\":[{\"kind\":\"abort\", \"file\":\"a.c\", \"line\":2,"
                "\"replay\":{\"status\":\"refuted\"}}]}");
  assert_mentions(PATHWISE(*state, 3, "report", "r.json").output,
                  "a.c:2: abort did not happen on the real runtime");
}

TEST(findings_outlive_a_crash) {
  stand_in_write(*state, "clang", AT_LINK "hang kill -KILL $PPID");
  printed said = GUARDED(*state, "", 3, DIVIDES, "--json=r.json", "--html=r.html");
  assert_mentions(said.output, "unconfirmed division-by-zero at a.c:2");
  assert_mentions(said.output, "the analysis ended with signal 9");
  assert_incomplete(*state, "crash", "unsupported");
  assert_mentions(scratch_read(*state, "r.html", NULL), "division-by-zero");
}

TEST(a_run_without_bounds_looks_beyond_the_default) {
  PATHWISE(*state, 0, "bugs", "a.c", "--call=copy(char text[n], n)", "--size=32");
  printed said =
      PATHWISE(*state, 1, "bugs", "a.c", "--call=copy(char text[n], n)", "--json=r.json");
  assert_mentions(said.output, "found past the default bound, with --size ");
  json_t *result = result_of(*state);
  assert_true(json_is_true(command_field(result, "findings.0.confirmed")));
  assert_int_equal(json_integer_value(command_field(result, "size")), 32);
  json_decref(result);
  /* Here a larger n would only be a wrong call. */
  PATHWISE(*state, 0, "bugs", "a.c", "--call=copy(char text[32], n)");
}

TEST(a_loop_that_never_repeats_a_state_is_a_hang_and_starves_no_other_path) {
  scratch_write(*state, "a.c",
                "int f(int x) {\n"
                "  if (x != 5) for (volatile unsigned long i = 0;; i++) {}\n"
                "  return 1 / (x - 5);\n"
                "}\n");
  /* The search cannot end, so it is interrupted once its saved result has the hang. */
  printed said =
      GUARDED(*state,
              "(until grep -qs '\"kind\":\"hang\"' tmp/*/result.json; do sleep 0.1; done;"
              " kill -TERM $COMMAND) &",
              1, DIVIDES);
  assert_mentions(said.output, "hang at a.c:2");
  assert_mentions(said.output, "division-by-zero at a.c:3");
}

TEST(no_output_replaces_a_source) {
  RUN(*state, 0, "sh", "-c",
      "ln -s a.h linked.json; mkdir out; cp a.c a.h out; cp a.c out/driver.c");
  assert_mentions(PATHWISE(*state, 2, DIVIDES, "--json=a.h").errors, "would overwrite");
  assert_mentions(PATHWISE(*state, 2, DIVIDES, "--sarif=linked.json").errors, "would overwrite");
  assert_mentions(
      PATHWISE(*state, 2, "worst", "out/driver.c", "--call=f(int x)", "--size=1", "--out=out")
          .errors,
      "would overwrite");
  assert_string_equal(scratch_read(*state, "a.h", NULL), "int elsewhere(int);\n");
}

#define WITH_FILES(test) cmocka_unit_test_setup_teardown(test, open_files, scratch_teardown)

int main(void) {
  const struct CMUnitTest tests[] = {
      WITH_FILES(a_gap_shows_in_every_output),
      WITH_FILES(only_a_lack_of_time_can_be_forgiven),
      WITH_FILES(a_replay_that_contradicts_the_search_is_a_gap),
      WITH_FILES(findings_outlive_a_crash),
      WITH_FILES(a_run_without_bounds_looks_beyond_the_default),
      WITH_FILES(a_loop_that_never_repeats_a_state_is_a_hang_and_starves_no_other_path),
      WITH_FILES(no_output_replaces_a_source),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
