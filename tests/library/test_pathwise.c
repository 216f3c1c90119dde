/* The functions and options of pathwise.h, as a program that links the installed archive sees them.
 */
#include "library/results.h"

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>

/* Counts the pairs that are out of order, and fails if the first two numbers add up to 77. */
static void count_inversions(pathwise_path *path, uint64_t size, void *fails) {
  pathwise_value sum =
      pathwise_apply(path, PATHWISE_ADD, pathwise_input(path, 0), pathwise_input(path, 1));
  if (fails && pathwise_branch(
                   path, 1, pathwise_apply(path, PATHWISE_EQUAL, sum, pathwise_number(path, 77))))
    pathwise_fail(path, 1, "seventy-seven");
  for (uint64_t i = 0; i < size; i++)
    for (uint64_t k = 0; k < i && pathwise_spend(path, 1); k++)
      if (pathwise_branch(path, 2,
                          pathwise_apply(path, PATHWISE_LESS, pathwise_input(path, i),
                                         pathwise_input(path, k))))
        pathwise_spend(path, 10);
}

TEST(a_target_of_ones_own_gets_both_analyses) {
  pathwise_program *program = pathwise_define("pairs", 0, 1000, count_inversions, NULL, NULL);
  json_t *result = parse_and_free(pathwise_worst(program, 100, 60, NULL));
  assert_int_equal(json_integer_value(command_field(result, "cost.measured")), 11 * 100 * 99 / 2);
  assert_string_equal(pw_json_string_at(result, "growth"), "n^2");
  json_decref(result);
  pathwise_close(program);

  program = pathwise_define("pairs", 0, 1000, count_inversions, "fails", NULL);
  result = parse_and_free(pathwise_bugs(program, 2, 60, NULL));
  const json_t *finding = json_array_get(command_field(result, "findings"), 0),
               *input = command_field(finding, "inputs.input");
  assert_string_equal(pw_json_string_at(finding, "message"), "seventy-seven");
  assert_int_equal(json_integer_value(json_array_get(input, 0)) +
                       json_integer_value(json_array_get(input, 1)),
                   77);
  json_decref(result);
  pathwise_close(program);
}

static void count_calls(pathwise_path *path, uint64_t size, void *calls) {
  if (calls) ++*(atomic_int *)calls;
  for (uint64_t i = 0; i < size; i++) pathwise_branch(path, 1, pathwise_input(path, i));
}

TEST(a_callback_changes_its_hosts_state_unless_it_is_isolated) {
  atomic_int calls = 0;
  pathwise_program *program = pathwise_define("bits", 0, 1, count_calls, &calls, NULL);
  assert_member(
      pathwise_bugs_with(program, OPTIONS(.size = 3, .seconds = PATIENT, .isolate = 1), NULL),
      "paths", "8");
  assert_int_equal(calls, 0);
  assert_member(pathwise_bugs(program, 3, PATIENT, NULL), "paths", "8");
  assert_true(calls >= 8);
  pathwise_close(program);
}

TEST(options_bound_the_search) {
  pathwise_program *program = pathwise_define("bits", 0, 1, count_calls, NULL, NULL);
  assert_member(pathwise_bugs_with(program, OPTIONS(.size = 9, .depth = 2, .jobs = 1), NULL),
                "stopped_by", "\"depth\"");
  assert_member(pathwise_bugs_with(program, OPTIONS(.depth = 2), NULL), "size", "32");
  assert_member(pathwise_worst_with(program, OPTIONS(.size = 2, .seed = 5), NULL), "seed", "5");
  assert_member(pathwise_bugs(program, 60, 0, NULL), "stopped_by", "\"time\"");
  assert_member(pathwise_bugs(program, 2, INFINITY, NULL), "complete", "true");
  pathwise_close(program);
}

TEST(bad_options_are_refused) {
  char *error = NULL;
  pathwise_program *program = pathwise_define("bits", 0, 1, count_calls, NULL, NULL);
  const struct {
    const pathwise_options *options;
    const char *message;
  } cases[] = {{NULL, "the size must be in 1.."},
               {&(pathwise_options){.size = 1}, "PATHWISE_OPTIONS_INIT"},
               {OPTIONS(.size = 1, .seconds = -1), "seconds"},
               {OPTIONS(.size = 1, .seconds = NAN), "seconds"},
               {OPTIONS(.size = 1, .jobs = 5000), "1..4096"},
               {OPTIONS(.size = 1, .memory_mib = 1), "memory"},
               {OPTIONS(.size = 1, .depth = 1), "no option `depth`"},
               {OPTIONS(.size = 1, .cost = "bytes"), "only for source files"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    assert_refused(pathwise_worst_with(program, cases[i].options, &error), &error,
                   cases[i].message);
  assert_refused(pathwise_bugs(program, 0, PATIENT, &error), &error, "the size must be in 1..");
  assert_refused(pathwise_bugs(NULL, 1, PATIENT, &error), &error, "no program");
  assert_refused(pathwise_output(".", OPTIONS(.size = 1), &error), &error, "no option `size`");
  assert_refused(pathwise_define("a", 1, 0, count_calls, NULL, &error), &error, "empty");
  assert_refused(pathwise_define("a", 0, 1, NULL, NULL, &error), &error, "function");
  assert_refused(pathwise_open(LIST(PW_SOURCE_FOLDER "/LICENSE"), "f", &error), &error, " .c ");
  pathwise_close(program);
}

TEST(options_of_a_later_version_are_accepted_unless_they_are_set) {
  struct {
    pathwise_options known;
    uint64_t later;
  } options = {PATHWISE_OPTIONS_INIT, 0};
  options.known.struct_size = sizeof options;
  options.known.size = 2;
  char *error = NULL;
  pathwise_program *program = pathwise_define("bits", 0, 1, count_calls, NULL, NULL);
  assert_member(pathwise_bugs_with(program, &options.known, NULL), "paths", "4");
  options.later = 1;
  assert_refused(pathwise_bugs_with(program, &options.known, &error), &error, "does not have");
  pathwise_close(program);
}

TEST(the_header_the_library_the_build_and_the_mix_package_have_one_version) {
  char spelt[64];
  snprintf(spelt, sizeof spelt, "%d.%d.%d", PATHWISE_VERSION_NUMBER / 10000,
           PATHWISE_VERSION_NUMBER / 100 % 100, PATHWISE_VERSION_NUMBER % 100);
  assert_string_equal(PATHWISE_VERSION, spelt);
  assert_string_equal(pathwise_version(), spelt);
  assert_string_equal(PW_VERSION, spelt);
  assert_mentions(RUN(*state, 0, "cat", PW_SOURCE_FOLDER "/mix.exs").output,
                  "version: \"" PATHWISE_VERSION "\"");
}

/* The engine has a function of this name too, so this program links only if that one is local. */
int pw_bugs_run(void);
int pw_bugs_run(void) { return 7; }

TEST(the_archive_exports_only_its_own_prefix) {
  assert_int_equal(pw_bugs_run(), 7);
  char *listing = strdup(RUN(*state, 0, "nm", "-gP", PW_ARCHIVE).output), name[256], kind;
  size_t exported = 0;
  for (char *rest = listing, *line; (line = strsep(&rest, "\n"));) {
    if (sscanf(line, "%255s %c", name, &kind) != 2 || strchr("Uwv", kind)) continue;
    if (strncmp(name + (*name == '_'), "pathwise_", strlen("pathwise_")) != 0)
      fail_msg("%s is exported", name);
    exported++;
  }
  assert_true(exported > 0);
  free(listing);
}

#ifdef PW_HAS_C
TEST(flags_checks_and_costs_reach_the_front_end) {
  const char *file = scratch_write(*state, "a.c",
                                   "#include <stdlib.h>\n#include <limit.h>\n"
                                   "void f(int x) { if (x == LIMIT + STEP) (void)malloc(24); }\n");
  scratch_write(*state, "limit.h", "#define LIMIT 40\n");
  char include[4096], *error = NULL;
  snprintf(include, sizeof include, "-I%s", ((scratch *)*state)->folder);
  const char *const *flags = LIST(include, "-DSTEP=2");
  pathwise_program *program = pathwise_open(LIST(file), "f(int x)", NULL);
  assert_refused(pathwise_bugs_with(program, NULL, &error), &error, "limit.h");
  assert_member(pathwise_bugs_with(
                    program, OPTIONS(.flags = flags, .checks = "leak", .seconds = PATIENT), NULL),
                "findings.0.inputs.x", "42");
  assert_member(
      pathwise_worst_with(
          program, OPTIONS(.flags = flags, .cost = "bytes", .size = 1, .seconds = PATIENT), NULL),
      "cost.measured", "24");
  assert_refused(pathwise_bugs_with(program, OPTIONS(.flags = LIST("-O2")), &error), &error,
                 "not '-O2'");
  pathwise_close(program);
}

TEST(the_memory_is_limited) {
  const char *file = scratch_write(*state, "a.c",
                                   "#include <stdlib.h>\n#include <string.h>\n"
                                   "void f(int x) { memset(malloc(300 << 20), x, 300 << 20); }\n");
  pathwise_program *program = pathwise_open(LIST(file), "f(int x)", NULL);
  assert_member(
      pathwise_bugs_with(program, OPTIONS(.memory_mib = 200, .jobs = 1, .seconds = PATIENT), NULL),
      "stopped_by", "\"memory\"");
  pathwise_close(program);
}

TEST(source_files_are_analysed_and_errors_come_back) {
  const char *const files[] = {PW_SOURCE_FOLDER "/examples/c/insertion_sort.c", NULL};
  char *error = NULL;
  pathwise_program *program = pathwise_open(files, "insertion_sort(int a[n], n)", &error);
  json_t *result = parse_and_free(pathwise_bugs(program, 4, 60, &error));
  assert_int_equal(json_integer_value(command_field(result, "paths")), 24);
  json_decref(result);
  pathwise_close(program);

  program = pathwise_open(files, "insertion_srot(int a[n], n)", &error);
  assert_null(pathwise_worst(program, 10, 60, &error));
  assert_mentions(error, "insertion_sort");
  free(error);
  pathwise_close(program);
}
#endif

#ifdef PW_HAS_BEAM
TEST(erlang_is_analysed) {
  const char *file =
      scratch_write(*state, "m.erl", "-module(m).\n-export([f/1]).\nf(X) -> 1 div (X - 7).\n");
  pathwise_program *program = pathwise_open(LIST(file), "m:f(0)", NULL);
  assert_member(pathwise_bugs_with(program, OPTIONS(.seconds = PATIENT), NULL), "findings.0.call",
                "\"m:f(7)\"");
  pathwise_close(program);
}
#endif

#ifdef PW_HAS_PHP
TEST(a_php_application_is_modelled_and_checked) {
  const char *folder = ((scratch *)*state)->folder;
  scratch_write(*state, "a.php", "<?php echo '<p>', $_GET['name'], '</p>';\n");
  scratch_write(*state, "b.php", "<?php echo '<hr>';\n");
  assert_member(pathwise_output(folder, NULL, NULL), "coverage.printed", "3");
  assert_member(pathwise_output(folder, OPTIONS(.entries = LIST("b.php")), NULL),
                "coverage.printed", "1");
  assert_member(pathwise_output(folder, OPTIONS(.excludes = LIST("b.php")), NULL),
                "coverage.candidates", "2");
  assert_member(pathwise_output(folder, OPTIONS(.checks = "xss"), NULL), "findings.0.kind",
                "\"xss\"");
  char *error = NULL;
  assert_refused(pathwise_output(folder, OPTIONS(.libraries = LIST("gone")), &error), &error,
                 "gone");
  assert_refused(pathwise_output(scratch_path(*state, "c.php"), NULL, &error), &error, "c.php");
}
#endif

#define WITH_FILES(test) cmocka_unit_test_setup_teardown(test, scratch_setup, scratch_teardown)

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_target_of_ones_own_gets_both_analyses),
      cmocka_unit_test(a_callback_changes_its_hosts_state_unless_it_is_isolated),
      cmocka_unit_test(options_bound_the_search),
      cmocka_unit_test(bad_options_are_refused),
      cmocka_unit_test(options_of_a_later_version_are_accepted_unless_they_are_set),
      WITH_FILES(the_header_the_library_the_build_and_the_mix_package_have_one_version),
      WITH_FILES(the_archive_exports_only_its_own_prefix),
#ifdef PW_HAS_C
      WITH_FILES(flags_checks_and_costs_reach_the_front_end),
      WITH_FILES(the_memory_is_limited),
      cmocka_unit_test(source_files_are_analysed_and_errors_come_back),
#endif
#ifdef PW_HAS_BEAM
      WITH_FILES(erlang_is_analysed),
#endif
#ifdef PW_HAS_PHP
      WITH_FILES(a_php_application_is_modelled_and_checked),
#endif
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
