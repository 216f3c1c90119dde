/* The build that is timed. No test looks at how long a run took, only at whether it returned. */
#include "support/lang/c_target.h"
#include "support/test.h"

#include <unistd.h>

static const char PROGRAM[] =
    "#include <assert.h>\n"
    "#include <stdio.h>\n"
    "#include <stdlib.h>\n"
    "#include <string.h>\n"
    "int unknown(void);\n"
    "static int order(const void *a, const void *b) { return *(int *)b - *(int *)a; }\n"
    "static int last;\n"
    "int run(int *a, int n) {\n"
    "  if (n == 1) return a[n];\n"
    "  if (n == 2) last = a[n];\n"
    "  if (n == 3) return unknown();\n"
    "  if (n == 4) fclose(fopen(\"timed-effect\", \"w\"));\n"
    "  int *copy = realloc(malloc(1), n * sizeof *a);\n"
    "  qsort(memcpy(copy, a, n * sizeof *a), n, sizeof *a, order);\n"
    "  char text[16], *kept;\n"
    "  snprintf(text, sizeof text, \"%d\", copy[0]);\n"
    "  assert(strtol(kept = strdup(text), NULL, 10) == n);\n"
    "  free(copy), free(kept);\n"
    "  return 0;\n"
    "}\n"
    "int peek(const int *a, int n) { return a[n / 8 * n]; }\n";

static bool returns(c_target *program, uint64_t size) {
  c_target_fill(program, size);
  pw_budget budget = pw_budget_start(600, 0);
  return program->target->run_timed(program->target, &program->inputs, &budget) >= 0;
}

/* An input ends at a page that cannot be read, so a read past it shows that the work was done. */
TEST(it_does_all_the_work_and_has_no_effects) {
  c_target *program = c_target_new(PROGRAM);
  c_target_open(program, "run(int a[n], n)");
  assert_true(returns(program, 100));
  for (uint64_t size = 1; size <= 3; size++) assert_false(returns(program, size));
  assert_true(returns(program, 4));
  assert_int_not_equal(access("timed-effect", F_OK), 0);
  c_target_open(program, "peek(int a[n], n)");
  assert_true(returns(program, 7));
  assert_false(returns(program, 8));
  c_target_free(program);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(it_does_all_the_work_and_has_no_effects)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
