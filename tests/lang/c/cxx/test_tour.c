/* pathwise's C++ runtime and its lowering of exceptions, beside a native build with the system's.
 */
#include "support/lang/c_compare.h"
#include "support/test.h"

TEST(the_language_and_the_library_behave_as_the_systems) {
  static const int64_t inputs[][C_COMPARE_INPUTS] = {{0}, {23, -871, 6}, {-5, 123456, 2}};
  c_target *program = c_target_new(NULL);
  program->files[program->request.file_count++] = "tests/lang/c/programs/cxx/tour.cc";
  assert_true(c_compare(&(c_comparison){program, inputs, PW_COUNT(inputs), 20, 501}));
  c_target_free(program);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_language_and_the_library_behave_as_the_systems)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
