#include "support/command.h"
#include "support/test.h"

#include <pathwise.h>
#include <stdlib.h>

static json_t *parse_and_free(char *text) {
  assert_non_null(text);
  json_t *document = command_parse(text);
  free(text);
  return document;
}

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

#ifdef PW_HAS_C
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

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_target_of_ones_own_gets_both_analyses),
#ifdef PW_HAS_C
      cmocka_unit_test(source_files_are_analysed_and_errors_come_back),
#endif
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
