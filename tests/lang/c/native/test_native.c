/* Native runs and reproducers. */
#include "base/os/process.h"
#include "base/random.h"
#include "support/lang/c_target.h"
#include "support/test.h"

#include <string.h>
#include <unistd.h>

TEST(costs_equal_the_interpreters) {
  static const pw_cost costs[] = {{PW_COST_STEPS, NULL},
                                  {PW_COST_BYTES, NULL},
                                  {PW_COST_CALLS, "compare"},
                                  {PW_COST_CALLS, "strlen"}};
  c_target *c = c_target_new(NULL);
  c->files[c->request.file_count++] = "tests/lang/c/programs/library_tour.c";
  pw_random random = {1};
  for (size_t k = 0; k < PW_COUNT(costs); k++) {
    c->request.cost = costs[k];
    c_target_open(c, "tour(short keys[n], n)");
    for (uint64_t size = 2; size < 60; size += 11) {
      c_target_fill(c, size);
      for (size_t i = 0; i < size; i++)
        c->inputs.items[0].values[i] = pw_random_below(&random, 1 << 16);
      pw_outcome outcome = c_target_run_both(c);
      assert_int_equal(outcome.end, PW_END_RETURNED);
      assert_true(outcome.cost >= size);
    }
  }
  c_target_free(c);
}

TEST(costs_are_what_the_rule_says) {
  c_target *c =
      c_target_new("#include <stdlib.h>\n"
                   "__attribute__((const)) static int step(int i) { return i; }\n"
                   "void f(int n) { while (n--) step(n); free(realloc(calloc(3, 5), 100)); }\n");
  c->request.cost = (pw_cost){PW_COST_CALLS, "step"};
  c_target_open(c, "f(n)");
  c_target_fill(c, 1000);
  assert_int_equal(c_target_run_both(c).cost, 1000);
  c->request.cost.kind = PW_COST_BYTES;
  c_target_open(c, "f(n)");
  c_target_fill(c, 1);
  assert_int_equal(c_target_run_both(c).cost, 115);
  c_target_free(c);
}

TEST(every_end_is_told_apart) {
  c_target *c = c_target_new("#include <assert.h>\n#include <stdlib.h>\n"
                             "int deep(int n) { return n ? deep(n - 1) + 1 : 0; }\n"
                             "int f(int *a, int n) { int *p = 0; switch (n) {\n"
                             "case 1: abort();\n"
                             "case 2: assert(n != 2);\n"
                             "case 3: return *p;\n"
                             "case 4: return 100 / (a[0] - 1);\n"
                             "case 5: return a[n];\n"
                             "case 6: return deep(-1);\n"
                             "case 7: p = malloc(200); free(p); free(p);\n"
                             "case 8: for (;;) malloc(1 << 28);\n"
                             "case 9: return deep(200000);\n"
                             "default: for (;;) {} } }\n");
  static const struct {
    pw_end end;
    uint32_t line;
  } expected[] = {{PW_END_ABORT, 5},
                  {PW_END_ASSERTION, 6},
                  {PW_END_NULL_DEREFERENCE, 0},
                  {PW_END_DIVISION_BY_ZERO, 0},
                  {PW_END_OUT_OF_BOUNDS, 0},
                  {PW_END_STACK_OVERFLOW, 0},
                  {PW_END_INVALID_FREE, 11},
                  {PW_END_MEMORY, 12},
                  {PW_END_RETURNED, 0},
                  {PW_END_TIME, 0}};
  c_target_open(c, "f(int a[n], n)");
  for (size_t i = 0; i < PW_COUNT(expected); i++) {
    c_target_fill(c, i + 1);
    pw_outcome outcome = c_target_run_real(c, expected[i].end == PW_END_TIME ? 0.1 : 60);
    assert_string_equal(pw_end_name(outcome.end), pw_end_name(expected[i].end));
    assert_int_equal(outcome.place.line, expected[i].line);
  }
  c_target_free(c);
}

TEST(faults_whose_result_is_unused_still_happen) {
  c_target *c = c_target_new("void f(int n, int *p) {\n"
                             "  int unused = n == 2 ? n / 0 : 1 % n + 1;\n"
                             "  unused = *p;\n}\n");
  static const pw_end ends[] = {PW_END_DIVISION_BY_ZERO, PW_END_NULL_DEREFERENCE,
                                PW_END_DIVISION_BY_ZERO};
  c_target_open(c, "f(n, NULL)");
  for (size_t i = 0; i < PW_COUNT(ends); i++) {
    c_target_fill(c, i);
    assert_int_equal(c_target_run_both(c).end, ends[i]);
  }
  c_target_free(c);
}

TEST(effects_are_never_carried_out) {
  c_target *c =
      c_target_new("int remove(const char *), revoke(const char *); extern int h_nerr;\n"
                   "int (*table[])(const char *) = {revoke};\n"
                   "int f(int n, const char *path) { switch (n) {\n"
                   "case 0: return remove(path) || revoke(path);\n"
                   "case 1: return table[0](path);\n"
                   "case 2: __asm__ volatile(\"no such instruction\" : \"=r\"(n)); break;\n"
                   "case 3: __asm__ goto(\"jmp %l0\" :::: out); n++; break;\n"
                   "case 4: return h_nerr; } out: return n; }\n");
  static const char *const messages[] = {"call to revoke", "call to revoke", "inline assembly",
                                         "inline assembly", "h_nerr"};
  const char *kept = scratch_write(&c->scratch, "kept", "");
  c_target_open(c, pw_arena_format(&c->scratch.arena, "f(n, \"%s\")", kept));
  for (size_t i = 0; i < PW_COUNT(messages); i++) {
    c_target_fill(c, i);
    pw_outcome outcome = c_target_run_both(c);
    assert_int_equal(outcome.end, PW_END_UNSUPPORTED);
    assert_mentions(outcome.message, messages[i]);
    assert_int_equal(outcome.place.line, 4 + i);
  }
  assert_int_equal(access(kept, F_OK), 0);
  c_target_free(c);
}

TEST(no_temporary_file_is_left) {
  c_target *c = c_target_new("void f(void) {}");
  scratch temporary = scratch_open();
  const char *before = getenv("TMPDIR");
  setenv("TMPDIR", temporary.folder, true);
  c_target_open(c, "f");
  c_target_fill(c, 1);
  c_target_run_real(c, 60);
  c_target_refuses(c, "g", "no function");
  setenv("TMPDIR", before ? before : "/tmp", true);
  assert_int_equal(rmdir(temporary.folder), 0);
  scratch_close(&temporary);
  c_target_free(c);
}

/* Runs the command in the head comment of driver.c, as a user would. */
static void assert_reproduces(c_target *c, const char *call, const char *printed) {
  c_target_open(c, call);
  c_target_fill(c, 2);
  assert_true(c->target->write_reproducer(c->target, &c->inputs, c->scratch.folder, &c->error));
  const char *start =
      strstr(scratch_read(&c->scratch, "driver.c", NULL), " *   ") + strlen(" *   ");
  const char *line = pw_arena_copy(&c->scratch.arena, start, strcspn(start, "\n"));
  pw_command command = {.arguments = (const char *[]){"sh", "-c", line, NULL},
                        .folder = c->scratch.folder};
  pw_completion done;
  assert_true(pw_process_run(&command, &c->request.budget, &done, &c->error));
  assert_string_equal(pw_text_string(&done.errors), "");
  assert_string_equal(pw_text_string(&done.output), printed);
  pw_process_release(&done);
}

TEST(the_reproducer_builds_and_makes_the_call) {
  c_target *c = c_target_new(NULL);
  c_target_add(
      c, "it's \"odd\".c",
      "int printf(const char *, ...), other(void), nowhere(void);\n"
      "static int remove(int x) { return x; } int main(void) { return nowhere(); }\n"
      "static void show(char *s, signed char c, long n, char *t, double x) {\n"
      "  t[0] = '+'; printf(\"%s %d %ld %s %g %d\", s, c, n, t, x, remove(other()));\n}\n");
  c_target_add(c, "b.c", "int other(void) { return sizeof TEXT; } int main(void) { return 1; }\n");
  c->request.flags = (const char *[]){"-DTEXT=\"*/ '\""};
  c->request.flag_count = 1;
  scratch_write(&c->scratch, "s.bin", "hi");
  scratch_write(&c->scratch, "c.bin", "\xfe");
  assert_reproduces(c, "show(string s[n], int8_t c, n*n, \"*/\", 0.5)", "hi -2 4 +/ 0.5 5");
  c_target_free(c);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(costs_equal_the_interpreters),
      cmocka_unit_test(costs_are_what_the_rule_says),
      cmocka_unit_test(every_end_is_told_apart),
      cmocka_unit_test(faults_whose_result_is_unused_still_happen),
      cmocka_unit_test(effects_are_never_carried_out),
      cmocka_unit_test(no_temporary_file_is_left),
      cmocka_unit_test(the_reproducer_builds_and_makes_the_call),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
