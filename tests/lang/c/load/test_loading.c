/* A program is analysed as its build makes it, or the result says what is missing. */
#include "lang/c/load/flags.h"
#include "support/command.h"
#include "support/test.h"

#include <string.h>

static const char *joined(pw_arena *arena, const pw_c_words *words) {
  const char *text = "";
  for (size_t i = 0; i < words->count; i++)
    text = pw_arena_format(arena, "%s%s%s", text, i ? " " : "", words->items[i]);
  return text;
}

TEST(a_flag_is_kept_or_harmless_or_dropped) {
  static const char *const cases[][3] = {
      {"cc -fwrapv -fno-wrapv -ftrapv", "-fwrapv -fno-wrapv -fno-wrapv", ""},
      {"cc -Wp,-UNDEBUG,-DA=1,-MD,a.d -DNDEBUG", "-DNDEBUG -UNDEBUG -DA=1", ""},
      {"cc -Xclang -include -Xclang a.h -Xpreprocessor -DB -D C", "-DC -includea.h -DB", ""},
      {"cc -fpack-struct=2 -fno-short-enums -mno-sse2",
       "-fpack-struct=2 -fno-short-enums -mno-sse2", ""},
      {"cc --std=c11 -std=gnu23 -I /none --sysroot /none",
       "-std=c11 -std=gnu2x -I/none --sysroot=/none", ""},
      {"ccache gcc -g -O2 -Wall -fPIC -fno-strict-aliasing -MD -MF a.d -o -m32 -x c -c a.c", "",
       ""},
      {"cc -Wp,-D_FORTIFY_SOURCE=2 -fstack-protector-strong --param a=4 -fno-fast-math", "", ""},
      {"cc -m32 -Ofast -fopenmp -fplugin=a.so -fnew -x c++", "",
       "-m32 -Ofast -fopenmp -fplugin=a.so -fnew -xc++"},
      {"cc @gone -Wp,-traditional -Xclang -load -Wl,--wrap=f", "",
       "@gone -Wl,--wrap=f -traditional -load"},
      {"cc -Xclang -include-pch -Xclang a.pch -Xclang -include -Xclang a.h", "-includea.h", ""},
      {"cc -include-pch a.pch", "", "-include-pch"},
      {"/opt/arm-none-eabi-gcc -target wasm32-wasi", "",
       "/opt/arm-none-eabi-gcc --target=wasm32-wasi"}};
  pw_arena arena = {0};
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    pw_c_words words = {0};
    pw_c_flags flags = {0};
    pw_c_split_command(&arena, cases[i][0], &words);
    pw_c_flags_read(&arena, "/none", &words, &flags);
    assert_string_equal(joined(&arena, &flags.kept), cases[i][1]);
    assert_string_equal(joined(&arena, &flags.dropped), cases[i][2]);
    pw_c_flags_free(&flags);
    PW_RELEASE(words);
  }
  pw_arena_free(&arena);
}

/* What `bugs` prints of a project in which a.c calls f, and b.c has these flags. */
static const char *search(int status, const char *a, const char *b, const char *flags,
                          scratch *files) {
  scratch_write(files, "a.c", a);
  scratch_write(files, "b.c", b);
  scratch_write(files, "list.json",
                pw_arena_format(&files->arena,
                                "[{\"file\": \"a.c\", \"command\": \"cc\"},"
                                " {\"file\": \"b.c\", \"command\": \"cc %s\"}]",
                                flags));
  return PATHWISE(files, status, "bugs", "--compile-commands", "list.json", "--call", "f(int x)")
      .output;
}

TEST(a_dropped_flag_is_a_gap_only_in_a_file_that_is_linked) {
  scratch files = scratch_open();
  const char *other = "int g(void) { return 1; }";
  search(0, "int f(int x) { return x; }", other, "-m32", &files);
  assert_mentions(search(3, "int g(void); int f(int x) { return g(); }", other, "-m32", &files),
                  "b.c: '-m32' was dropped");
  scratch_close(&files);
}

TEST(a_file_that_is_left_out_is_a_gap_if_it_could_matter) {
  scratch files = scratch_open();
  const char *caller = "int limit; int f(int x) { return 1 / (limit + 1); }";
  assert_mentions(search(0, caller, "int limits = ;", "", &files), "b.c, which does not compile");
  assert_mentions(search(3, caller, "int limit = -1; ?", "", &files), "may define limit");
  assert_mentions(search(0, caller, "__attribute__((constructor)) void g(void) {}", "", &files),
                  "the constructors of b.c do not run");
  search(1, "__attribute__((weak)) int g(void) { return 1; } int f(int x) { return 1 / g(); }",
         "int g(void) { return 0; }", "", &files);
  scratch_close(&files);
}

#define STEPS                                                                                      \
  "#include <stdio.h>\n"                                                                           \
  "void note(int digit);\n"                                                                        \
  "#define STEP(n) static void step##n(int count, char **words) { note(n * count * !words[1]); "   \
  "}\n"                                                                                            \
  "#define IN(name) __attribute__((used, section(name), aligned(8))) static void *\n"

TEST(constructors_run_in_the_systems_order) {
  scratch files = scratch_open();
  scratch_write(&files, "a.c",
                STEPS "STEP(5) STEP(6) STEP(3) __attribute__((constructor)) STEP(7)\n"
                      "IN(\".init_array\") pair[] = {step5, step6};\n"
                      "IN(\".init_array.00300\") early = step3;\n");
  scratch_write(&files, "b.c",
                STEPS "__attribute__((constructor)) STEP(8) STEP(1) STEP(4)\n"
                      "__attribute__((constructor(200))) STEP(2)\n"
                      "IN(\".preinit_array\") first = step1; IN(\".ctors.65135\") old = step4;\n"
                      "int order; void note(int digit) { order = order * 10 + digit; }\n"
                      "int f(int x) { return 1 / (x != order); }\n"
                      "int main(void) { printf(\"x = %d\", order); }\n");
  RUN(&files, 0, PW_CLANG, "a.c", "b.c");
  assert_mentions(PATHWISE(&files, 1, "bugs", "a.c", "b.c", "--call", "f").output,
                  RUN(&files, 0, scratch_path(&files, "a.out")).output);
  scratch_close(&files);
}

TEST(an_ifunc_is_resolved) {
  scratch files = scratch_open();
  scratch_write(&files, "a.c",
                "static int less(int x) { return x ^ 7; } void missing(void);\n"
                "static void *choose(void) { return less; }\n"
                "int step(int) __attribute__((ifunc(\"choose\"))), (*kept)(int) = step;\n"
                "int g(int x) { return kept(x); } void h(void) { missing(); }\n");
  scratch_write(&files, "b.c", "int step(); int f(int x) { return 1 / !!step(x); }");
  assert_mentions(PATHWISE(&files, 1, "bugs", "a.c", "b.c", "--call", "f").output, "x = 7");
  assert_mentions(PATHWISE(&files, 3, "bugs", "a.c", "--call", "g").output, "step, an ifunc");
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_flag_is_kept_or_harmless_or_dropped),
      cmocka_unit_test(a_dropped_flag_is_a_gap_only_in_a_file_that_is_linked),
      cmocka_unit_test(a_file_that_is_left_out_is_a_gap_if_it_could_matter),
      cmocka_unit_test(constructors_run_in_the_systems_order),
      cmocka_unit_test(an_ifunc_is_resolved),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
