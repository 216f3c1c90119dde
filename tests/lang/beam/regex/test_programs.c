/* Regular expressions are searched through, and their backtracking is a cost. */
#include "support/command.h"
#include "support/test.h"

#include <string.h>

#define PROGRAMS PW_SOURCE_FOLDER "/tests/lang/beam/regex/programs/"

static bool has_finding(const json_t *result, const char *entry) {
  size_t index, size = strcspn(entry, "/");
  json_t *finding;
  json_array_foreach(command_field(result, "findings"), index, finding) {
    const char *call = pw_json_string_at(finding, "call");
    if (!strncmp(call, entry, size) && call[size] == '(') return true;
  }
  return false;
}

TEST(every_form_of_pattern_is_searched_to_the_end) {
  scratch files = scratch_open();
  printed run = PATHWISE(&files, 1, "bugs", PROGRAMS "patterns.ex", PROGRAMS "compiled.erl",
                         "--depth=12", "--no-fuzz", "--timeout=600", "--json=-");
  json_t *result = command_parse(run.output), *entry;
  size_t index;
  assert_int_equal(json_array_size(command_field(result, "entries")), 17);
  assert_int_equal(json_array_size(command_field(result, "unconfirmed")), 0);
  json_array_foreach(command_field(result, "entries"), index, entry) {
    const char *name = pw_json_string_at(entry, "name");
    if (has_finding(result, name) == (strstr(name, "safe_") != NULL))
      fail_msg("%s has the wrong verdict", name);
    if (!json_is_true(command_field(entry, "complete"))) fail_msg("%s is incomplete", name);
  }
  json_decref(result);
  scratch_close(&files);
}

static void check_growth(const char *call, const char *growth, const char *regex) {
  scratch files = scratch_open();
  /* The search need not look for a second slow loop. */
  printed run = RUN(&files, 0, "env", "PATHWISE_TUNE=worst_quiet_share=0", PW_BINARY, "worst",
                    PROGRAMS "slow.erl", "--call", call, "--size=900", "--method=search",
                    "--timeout=180", "--verify-seconds=20", "--json=-");
  json_t *result = command_parse(run.output);
  assert_string_equal(pw_json_string_at(result, "growth"), growth);
  assert_true(json_integer_value(command_field(result, "cost.measured")) > 0);
  const json_t *hottest = json_array_get(command_field(result, "profile.lines"), 0);
  assert_string_equal(pw_json_string_at(hottest, "regex"), regex);
  json_decref(result);
  scratch_close(&files);
}

TEST(a_pattern_that_starts_again_at_each_copy_is_quadratic) {
  check_growth("slow:links(string text[n])", "n^2", "<a\\s+href=\"(.*?)\">");
}

TEST(nested_repeats_are_exponential_after_a_prefix_and_up_to_the_limit) {
  check_growth("slow:header(string text[n])", "exponential", "^attachment; name=(\\w+ ?)+;");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_form_of_pattern_is_searched_to_the_end),
      cmocka_unit_test(a_pattern_that_starts_again_at_each_copy_is_quadratic),
      cmocka_unit_test(nested_repeats_are_exponential_after_a_prefix_and_up_to_the_limit)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
