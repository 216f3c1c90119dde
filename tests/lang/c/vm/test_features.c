/* Each feature of C in the machine, concretely and as terms, beside a native build. */
#include "base/random.h"
#include "support/lang/c_compare.h"
#include "support/test.h"

enum { RANDOM_ROWS = 8 };

static void compare(const char *file) {
  static const int64_t edges[] = {0, 1, -1, 7, INT32_MIN, INT32_MAX, INT64_MIN, INT64_MAX};
  int64_t inputs[PW_COUNT(edges) + RANDOM_ROWS][C_COMPARE_INPUTS];
  pw_random random = {1};
  for (size_t row = 0; row < PW_COUNT(inputs); row++)
    for (size_t i = 0; i < C_COMPARE_INPUTS; i++)
      inputs[row][i] = row < PW_COUNT(edges)
                           ? edges[(row + row * i) % PW_COUNT(edges)]
                           : (int64_t)pw_random_next(&random) >> pw_random_below(&random, 60);
  c_target *program = c_target_new(NULL);
  program->files[program->request.file_count++] = file;
  assert_true(c_compare(&(c_comparison){program, inputs, PW_COUNT(inputs), 20, 11}));
  c_target_free(program);
}

TEST(integers) { compare("tests/lang/c/programs/vm/integers.c"); }
TEST(reals) { compare("tests/lang/c/programs/vm/reals.c"); }
TEST(memory) { compare("tests/lang/c/programs/vm/memory.c"); }
TEST(control) { compare("tests/lang/c/programs/vm/control.c"); }
TEST(jumps) { compare("tests/lang/c/programs/vm/jumps.c"); }

TEST(assembly) {
#ifdef __x86_64__
  compare("tests/lang/c/programs/vm/assembly.c");
#endif
}

TEST(vectors) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) compare("tests/lang/c/programs/vm/sse.c");
#endif
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(integers), cmocka_unit_test(reals),
                                     cmocka_unit_test(memory),   cmocka_unit_test(control),
                                     cmocka_unit_test(jumps),    cmocka_unit_test(assembly),
                                     cmocka_unit_test(vectors)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
