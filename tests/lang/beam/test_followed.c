/* Searches through operations that have no simple theory, and through those that take a sample. */
#include "support/command.h"
#include "support/test.h"

#include <string.h>

#define PROGRAMS PW_SOURCE_FOLDER "/tests/lang/beam/programs/"
/* Mutation would find some of these too, and the search is under test. */
#define SEARCH PW_BINARY, "bugs", "--no-fuzz", "--timeout=600", "--json=-"

static bool has_call(const json_t *findings, const char *call, size_t size) {
  bool is_open = memcmp(call + size - 3, "...", 3) == 0;
  size_t index;
  json_t *finding;
  json_array_foreach(findings, index, finding) {
    const char *found = pw_json_string_at(finding, "call");
    if (is_open ? !strncmp(found, call, size - 3)
                : strlen(found) == size && !memcmp(found, call, size))
      return true;
  }
  return false;
}

/* The findings are those that the program marks, and the real VM has refuted nothing. */
static void expect_marked(scratch *files, const json_t *result, const char *program) {
  static const char MARK[] = "%% fails: ";
  const json_t *findings = command_field(result, "findings");
  size_t count = 0;
  for (const char *at = RUN(files, 0, "cat", program).output; (at = strstr(at, MARK)); count++) {
    at += strlen(MARK);
    int size = (int)strcspn(at, "\r\n");
    if (!has_call(findings, at, (size_t)size)) fail_msg("%.*s was not found", size, at);
  }
  assert_int_equal(json_array_size(findings), count);
  assert_int_equal(json_array_size(json_object_get(result, "unconfirmed")), 0);
}

TEST(these_operations_leave_no_gap) {
  static const char program[] = PROGRAMS "followed.erl";
  scratch files = scratch_open();
  const char *output = RUN(&files, 1, SEARCH, program, "--depth=20").output;
  json_t *result = command_parse(output);
  expect_marked(&files, result, program);
  assert_int_equal(json_array_size(command_field(result, "gaps")), 0);
  assert_mentions(output, "atoms of up to 255 bytes");
  assert_mentions(output, "monotonic function of math");
  assert_mentions(output, "no two funs in the input are the same fun");
  json_decref(result);
  scratch_close(&files);
}

TEST(a_sample_is_a_gap_and_does_not_pin_the_rest_of_the_path) {
  static const char program[] = PROGRAMS "sampled.erl";
  scratch files = scratch_open();
  const char *output =
      RUN(&files, 1, SEARCH, program, "--depth=8", "--concrete=sampled:mix_*").output;
  json_t *result = command_parse(output), *entry;
  expect_marked(&files, result, program);
  size_t index;
  json_array_foreach(command_field(result, "entries"), index, entry)
      assert_true(json_is_false(command_field(entry, "complete")));
  assert_mentions(output, "not every value was tried for sampled:mix_list/1");
  assert_mentions(output, "not every value was tried for a float's digits");
  json_decref(result);
  scratch_close(&files);
}

TEST(a_wildcard_that_matches_nothing_is_refused) {
  scratch files = scratch_open();
  assert_mentions(
      PATHWISE(&files, 2, "bugs", "--call=lists:last/1", "--concrete=ord*:nothing/_").errors,
      "no public function matches");
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(these_operations_leave_no_gap),
      cmocka_unit_test(a_sample_is_a_gap_and_does_not_pin_the_rest_of_the_path),
      cmocka_unit_test(a_wildcard_that_matches_nothing_is_refused)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
