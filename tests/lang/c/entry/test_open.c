/* Compiling, linking, and fitting the call. Each program asserts what it should have been given. */
#include "base/os/files.h"
#include "base/os/process.h"
#include "support/lang/c_target.h"
#include "support/test.h"

#include <string.h>
#include <unistd.h>

#define CHECKED "#include <assert.h>\n"

static void assert_returns(c_target *c, const char *call) {
  c_target_open(c, call);
  c_target_fill(c, 3);
  pw_outcome outcome = c_target_run_both(c);
  if (outcome.end != PW_END_RETURNED)
    fail_msg("%s: %s, %s", call, pw_end_name(outcome.end), outcome.message);
}

static const char *first_note(const c_target *c) {
  assert_true(c->ledger.entries.count > 0);
  return pw_ledger_at(&c->ledger, 0).text;
}

TEST(arguments_of_every_kind_arrive) {
  c_target *c = c_target_new(
      CHECKED
      "#include <stdarg.h>\n#include <string.h>\n"
      "struct point { int x, y; }; struct big { long v[9]; };\n"
      "static int twice(int x) { return 2 * x; }\n"
      "static inline struct big f(int n, int w[n][n], struct point *p, const char *s, char *text,\n"
      "    long wide, float real, signed char c, _Bool yes, void *none, int (*g)(int), ...) {\n"
      "  assert(n == 3 && w[2][1] == 8 && p[1].y == 4 && !strcmp(s, \"\\1\\2\\3\"));\n"
      "  assert(!strcmp(text, \"a,)\\nb\") && wide == 1 && real == -1.5f && c == -5 && yes);\n"
      "  va_list more; va_start(more, g);\n"
      "  assert(va_arg(more, int) == 'x' && va_arg(more, double) == 1 && !none && g(4) == 8);\n"
      "  *text = 0; return (struct big){0};\n}\n");
  assert_returns(c,
                 "f(n, int w[n][n], int p[n][2], string s[n], \"a,)\\n\" \"b\", short wide, -1.5f, "
                 "1-2*n, true, NULL, twice, 'x', float more)");
  c_target_free(c);
}

TEST(old_c_and_inline_functions_compile) {
  c_target *c =
      c_target_new(CHECKED "int shared; static ready;\n"
                           "__attribute__((constructor(200))) void second(void) { ready *= 5; }\n"
                           "__attribute__((constructor(101))) void first(void) { ready = 2; }\n"
                           "inline int three(void) { return 3; }\n"
                           "f(c, x, s) char c; float x; char *s; {\n"
                           "  assert(c == 1 && x == 2.5 && length(s) == three() && shared == 7);\n"
                           "  assert(ready == 10); return;\n}\nmain() { return 1; }\n");
  c_target_add(c, "b.c",
               "int shared;\nlength(s) char *s; { shared = 7; return strlen(s); }\nmain() {}\n");
  assert_returns(c, "f(char c, 2.5, string s[n])");
  assert_returns(c, "three");
  c_target_free(c);
}

TEST(the_programs_own_definitions_win) {
  c_target *c = c_target_new(
      CHECKED "char *strdup(const char *);\n"
              "unsigned long strlen(const char *s) { return 1; }\n"
              "int copies; void *memcpy(void *to, const void *from, unsigned long n) { copies++; "
              "return to; }\n"
              "static int qsort(int x) { return -x; }\n"
              "int puts(const char *); int helper(void); static int same(void) { return 1; }\n"
              "void glob(char *s) {\n"
              "  assert(strlen(s) == 1 && puts(s) == 4 && qsort(2) == -2);\n"
              "  memcpy(s, s + 1, 1); assert(copies == 1 && same() + helper() == 3);\n}\n");
  c_target_add(c, "b.c",
               "static int same(void) { return 2; } int helper(void) { return same(); }\n");
  assert_returns(c, "glob(string s[n])");
  c_target_open(c, "same");
  assert_mentions(first_note(c), "b.c has a same of its own");
  c_target_free(c);
}

TEST(files_as_users_save_them_work) {
  c_target *c = c_target_new(NULL);
  c_target_add(c, "-my \"file\"; $(x).C",
               "\xef\xbb\xbf#include <limit.h>\r\n/* caf\xe9 */\r\n"
               "void f(void) {\r\n  if (\"\xe9\"[0] && LIMIT == 4) __builtin_abort();\r\n}\r\n");
  scratch_write(&c->scratch, "limit.h", "#define LIMIT (2 * HALF)\n");
  c->files[0] = strrchr(c->files[0], '/') + 1;
  c->request.flags = (const char *[]){"-I.", "-DHALF=2", "-lz"};
  c->request.flag_count = 3;
  assert_int_equal(chdir(c->scratch.folder), 0);
  c_target_open(c, "f()");
  assert_int_equal(chdir(PW_SOURCE_FOLDER), 0);
  assert_mentions(first_note(c), "-lz is used only in the reproducer");
  c_target_fill(c, 1);
  pw_outcome outcome = c_target_run_both(c);
  assert_int_equal(outcome.place.line, 4);
  assert_mentions(outcome.place.file, c->files[0]);
  c_target_free(c);
}

TEST(a_name_is_not_taken_for_a_file_of_options) {
  c_target *c = c_target_new("--no-such-option");
  scratch_write(&c->scratch, "@a.c", "static void f(void) {}");
  c->files[0] = "@a.c";
  assert_int_equal(chdir(c->scratch.folder), 0);
  c_target_refuses(c, "f(1)", "@a.c:1: f(void) takes 0 arguments");
  assert_int_equal(chdir(PW_SOURCE_FOLDER), 0);
  c_target_free(c);
}

static const char *make_bitcode(c_target *c, const char *name, const char *form, const char *flag) {
  const char *path = scratch_path(&c->scratch, name), *source = scratch_path(&c->scratch, "a.c");
  pw_command command = {
      .arguments = (const char *[]){PW_CLANG, form, flag, "-emit-llvm", source, "-o", path, NULL}};
  pw_completion done;
  assert_true(pw_process_run(&command, &c->request.budget, &done, &c->error) && done.status == 0);
  pw_process_release(&done);
  return path;
}

TEST(ready_made_bitcode_is_read_or_refused) {
  c_target *c = c_target_new(
      CHECKED
      "#include <ctype.h>\n"
      "void f(char *s, int n) { assert(iscntrl(s[n - 1]) && toupper(s[0] + 96) == 'A'); }\n");
  c->files[0] = make_bitcode(c, "a.ll", "-S", "-g");
  c_target_refuses(c, "f(int s[n], n)", "a.c:3");
  c->files[0] = make_bitcode(c, "a.bc", "-c", "-O2");
  assert_returns(c, "f(char s[n], n)");
  size_t size;
  const char *bytes = scratch_read(&c->scratch, "a.bc", &size);
  for (size_t kept = 6; kept < size; kept += size / 16 * 4 + 2) {
    assert_true(pw_files_write(c->files[0], bytes, kept, &c->error));
    c_target_refuses(c, "f", "a.bc");
  }
  c->files[0] = scratch_write(&c->scratch, "bad.ll", "define i32 @f() {\n  ret i32 %x\n}\n");
  c_target_refuses(c, "f", "bad.ll:2");
  c->files[0] = scratch_write(&c->scratch, "arm.ll", "target triple = \"armv7-none-eabi\"\n");
  c_target_refuses(c, "f", "built for armv7");
  c_target_free(c);
}

TEST(bad_sources_are_refused_with_their_line) {
  static const char *const cases[][2] = {
      {"int f(int x) {\n return x +; }", "a.c:2: expected expression"},
      {"\n\n#include \"gone.h\"\n", "a.c:3: 'gone.h' file not found; name its folder with -I"},
      {"\xff\xfei", "UTF-16"},
      {"static int sort(int x) { return x; }", "did you mean 'sort'?"},
      {"int srot; void unrelated(void) {}", "the functions are: unrelated"},
      {"", "no function 'srot'"},
  };
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    c_target *c = c_target_new(cases[i][0]);
    c_target_refuses(c, "srot(int x)", cases[i][1]);
    c_target_free(c);
  }
  c_target *c = c_target_new("void f(void) {}");
  c_target_refuses(c, NULL, "--call");
  c_target_add(c, "b.c", "void f(void) {}");
  c_target_refuses(c, "f", "b.c: 'f' is already defined in");
  c->files[1] = "gone.c";
  c_target_refuses(c, "f", "gone.c");
  c_target_free(c);
}

TEST(a_call_must_fit_the_signature) {
  c_target *c = c_target_new("typedef int cell; struct mixed { int a; char b; };\n"
                             "void f(const cell *a, short n) {}\n"
                             "void rows(int **w) {} void pointer(struct mixed *m) {}\n"
                             "void value(struct mixed m) {}\n");
  static const char *const cases[][2] = {
      {"f(int a[n])", "a.c:2: f(const cell *a, short n) takes 2 arguments, and the call gives 1"},
      {"f(int a, n)", "give it a length"},
      {"f(int a[n], short b[n])", "argument 2, 'short b[n]', does not fit"},
      {"f(long a[n], n)", "long (8 bytes), and the parameter's are int (4 bytes)"},
      {"f(float a[n], n)", "elements are float"},
      {"f(int a[n], int m)", "declared as int, and the parameter is short"},
      {"f(int a[n], 1.5)", "is an integer"},
      {"f(a, n)", "as in 'int a' or 'int a[n]'"},
      {"rows(int w[n])", "more pointers"},
      {"rows(string w[n][8])", "its elements are char"},
      {"f(string a[n][8], n)", "strings are passed as a char **"},
      {"pointer(nodes(struct mixed, n){.a = int a[2]})", "must be that of the nodes, n"},
      {"pointer(nodes(struct mixed, n){.a = @child, .b = @child})", "need a shape"},
      {"pointer(nodes(struct mixed){})", "a type and a count"},
      {"pointer(&(struct mixed){.a = @next})", "a member of a node"},
      {"pointer(&(struct mixed){.a = @count})", "means nothing here"},
      {"pointer(int m[2])", "mixed members"},
      {"value(1)", "cannot pass 'struct mixed m' by value"},
      {"rows", "cannot tell what to pass for 'int **w'"},
  };
  for (size_t i = 0; i < PW_COUNT(cases); i++) c_target_refuses(c, cases[i][0], cases[i][1]);
  c_target_open(c, "f(unsigned a[n], n)");
  assert_false(c->target->describe(c->target, 40000, &c->inputs, &c->error));
  assert_mentions(c->error.message, "40000 passes the limit of short");
  c_target_free(c);
}

TEST(a_bare_name_takes_inputs_from_the_signature) {
  c_target *c =
      c_target_new("typedef unsigned long size_t;\n"
                   "void merge(int *a, const int *b, size_t count, double x) {}\n"
                   "void find(const char *text, int c, const char *buffer, int len) {}\n"
                   "void quick(long a[], int lo, int hi) {} void odd(void *p, int k) {}\n"
                   "int LLVMFuzzerTestOneInput(const unsigned char *d, size_t s) { return 0; }\n");
  static const char *const cases[][2] = {{"merge", "merge(int a[n], int b[n], n, double x)"},
                                         {"find", "find(string text[n], int c, char buffer[n], n)"},
                                         {"quick", "quick(long a[n], 0, n-1)"},
                                         {"odd", "odd(unsigned char p[n], n)"}};
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    c_target_open(c, cases[i][0]);
    assert_string_equal(c->target->call, cases[i][1]);
    assert_mentions(first_note(c), "the arguments are as");
  }
  c_target_open(c, NULL);
  assert_string_equal(c->target->call, "LLVMFuzzerTestOneInput(unsigned char data[n], n)");
  c_target_free(c);
}

TEST(a_counted_function_must_exist) {
  c_target *c =
      c_target_new("static void compare(void) {} void spare(void) {} void f(void) { compare(); }");
  c->request.cost = (pw_cost){PW_COST_CALLS, "compar"};
  c_target_refuses(c, "f", "did you mean 'compare'?");
  c->request.cost.function = "malloc";
  c_target_refuses(c, "f", "--cost bytes");
  c->request.cost.function = "spare";
  c_target_open(c, "f");
  assert_mentions(first_note(c), "cannot reach spare");
  c_target_free(c);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(arguments_of_every_kind_arrive),
      cmocka_unit_test(old_c_and_inline_functions_compile),
      cmocka_unit_test(the_programs_own_definitions_win),
      cmocka_unit_test(files_as_users_save_them_work),
      cmocka_unit_test(a_name_is_not_taken_for_a_file_of_options),
      cmocka_unit_test(ready_made_bitcode_is_read_or_refused),
      cmocka_unit_test(bad_sources_are_refused_with_their_line),
      cmocka_unit_test(a_call_must_fit_the_signature),
      cmocka_unit_test(a_bare_name_takes_inputs_from_the_signature),
      cmocka_unit_test(a_counted_function_must_exist),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
