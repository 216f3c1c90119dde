/* Only what the call reaches is compiled, however it is defined, and what is missing is named. */
#include "lang/c/project/outline.h"
#include "support/command.h"
#include "support/test.h"

#include <string.h>

static bool lists(const pw_strings *names, const char *name) {
  for (size_t i = 0; i < names->count; i++)
    if (!strcmp(names->items[i], name)) return true;
  return false;
}

TEST(an_outline_tells_definitions_from_declarations) {
  pw_text source = {0};
  pw_text_add(&source,
              "#include <one.h>\r\n# include \"two.c\"\n#define M(x) { \\\r\n int no1; \n"
              "int no2(void), no3(int); extern int no4; typedef int no5; struct no6 { int no7; };\n"
              "/* int no8; */ // int no9;\n"
              "int yes1(int no10) { char *no11 = \"}\", no12 = '}'; }\n"
              "int yes2(a, b) int a; char *b; { }\n"
              "#if A\nint yes3(int a) {\n#else\nint yes3(long a) {\n#endif\n}\n"
              "int yes4 = no13, (*yes5)(void), yes6[] = {no14}; struct { int a; } yes7;\n"
              "int (yes8)(void) { } DEFINE(yes9, int) { }\n"
              "extern \"C\" { int yes10; } namespace a { void b::yes11() { } }\n"
              "static int own(void) { } int yes12 __attribute__((section(\".init_array\")));");
  pw_arena arena = {0};
  pw_c_outline outline = pw_c_outline_read(&arena, &source);
  for (int i = 1; i <= 14; i++) {
    assert_true(i > 12 || lists(&outline.exported, pw_arena_format(&arena, "yes%d", i)));
    assert_false(lists(&outline.exported, pw_arena_format(&arena, "no%d", i)));
  }
  assert_true(lists(&outline.statics, "own") && !lists(&outline.exported, "own"));
  assert_true(lists(&outline.includes, "one.h") && lists(&outline.includes, "two.c"));
  assert_true(outline.calls_macros && pw_c_outline_may_mention(&outline, "init_array"));
  pw_c_outline_free(&outline);
  /* Any start of it is read to its end too. */
  while (source.size) {
    source.size--;
    pw_text start = {pw_memory_copy(source.bytes, source.size), source.size, 0};
    outline = pw_c_outline_read(&arena, &start);
    assert_int_equal(outline.size, source.size);
    pw_c_outline_free(&outline);
    pw_text_free(&start);
  }
  pw_text_free(&source);
  pw_arena_free(&arena);
}

/* Each source adds a digit to the number that f fails on. */
static const char *const project[][2] = {
    {"start.c",
     "#include \"inline.h\"\n#include <string.h>\n"
     "int plain(void), included(void), packed(void), our_renamed(void), get_made(void);\n"
     "int far(void), tentative; __attribute__((weak)) int weak(void) { return 0; }\n"
     "int unreached(void) { return far(); }\n"
     "int f(int x) { return 1 / (x != plain() + included() + packed() + our_renamed() +\n"
     "  get_made() + weak() + tentative + inlined() + (int)strlen(\"\")); }\n"},
    {"plain.c", "int plain(void) { return 1; }"},
    {"outer.c", "#include \"inner.inc\""},
    {"inner.inc", "int included(void) { return 20; }"},
    {"packed.c", "#define BODY\n#include \"packed.h\""},
    {"packed.h", "#ifdef BODY\nint packed(void) { return 300; }\n#endif"},
    {"renamed.c", "#include \"rename.h\"\nint renamed(void) { return 4000; }"},
    {"rename.h", "#define renamed our_renamed"},
    {"made.c", "#define GET(x) int get_##x(void) { return 50000; }\nGET(made)"},
    {"strong.c", "int weak(void) { return 600000; }"},
    {"value.c", "int tentative = 7000000;"},
    {"inline.h", "int deep(void); inline int inlined(void) { return deep(); }"},
    {"deep.c", "int deep(void) { return 80000000; }"},
    {"own.c", "unsigned long strlen(const char *s) { return 900000000; }"},
    {"far.c", "#error\nint far(void) { return 0; }"},
    {"other.c", "#error\nint other(void) { return 0; }"}};

static void write_project(scratch *files) {
  pw_text list = {0};
  for (size_t i = 0; i < PW_COUNT(project); i++) {
    scratch_write(files, project[i][0], project[i][1]);
    if (pw_text_ends_with(project[i][0], ".c"))
      pw_text_format(&list, "%s{\"file\": \"%s\", \"command\": \"cc -fno-builtin\"}", i ? "," : "[",
                     project[i][0]);
  }
  pw_text_add(&list, "]");
  scratch_write(files, "list.json", list.bytes);
  pw_text_free(&list);
}

static const char *search(scratch *files, const char *tuning) {
  return RUN(files, 1, "env", tuning, PW_BINARY, "bugs", "--compile-commands", "list.json",
             "--call", "f", "--no-confirm")
      .output;
}

TEST(a_project_gives_the_same_result_whether_or_not_all_is_compiled) {
  scratch *files = *state;
  write_project(files);
  for (int run = 0; run < 2; run++) {
    const char *said = search(files, "PATHWISE_TUNE=");
    assert_mentions(said, "x = 987654321");
    assert_mentions(said, "(2 of 12 files)");
    assert_null(strstr(said, "does not compile"));
  }
  const char *said = search(files, "PATHWISE_TUNE=c_small_project=100");
  assert_mentions(said, "x = 987654321");
  assert_mentions(said, "far.c, which does not compile");
  scratch_write(files, "inner.inc", "int included(void) { return 10; }");
  assert_mentions(search(files, "PATHWISE_TUNE="), "x = 987654311");
}

TEST(all_that_is_missing_is_named_at_once_and_is_a_gap_only_if_it_is_met) {
  scratch *files = *state;
  scratch_write(files, "a.c",
                "int near(void), own(void), unknown(void), unreached(void), ptrace(void);\n"
                "extern int count; __attribute__((weak)) int optional(void);\n"
                "static int inner(void) { return unknown() + count + ptrace() + optional(); }\n"
                "int f(int x) { return x == 5 ? near() + own() + inner() : 0; }\n"
                "int g(void) { return unreached(); }\n");
  scratch_write(files, "b.c", "static int own(void) { return 1; } int h(void) { return own(); }");
  scratch_write(files, "c.c", "int near(void) { return 1; }");
  json_t *result =
      command_parse(PATHWISE(files, 3, "bugs", "a.c", "b.c", "--call", "f", "--json", "-").output);
  assert_string_equal(
      json_string_value(command_field(result, "warnings.0")),
      "the call may reach 5 names that are not defined: count (from inner at a.c:3), unknown (from "
      "inner at a.c:3); ptrace (from inner at a.c:3), in the system's C library, but not in "
      "pathwise's; near (from f at a.c:4), probably in c.c: name that file too; own (from f at "
      "a.c:4), static in b.c");
  assert_string_equal(json_string_value(command_field(result, "missing.3.caller")), "f");
  json_decref(result);
  PATHWISE(files, 0, "bugs", "a.c", "b.c", "--call", "f(int x in 0..4)");
}

#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, scratch_setup, scratch_teardown)

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_outline_tells_definitions_from_declarations),
      IN_SCRATCH(a_project_gives_the_same_result_whether_or_not_all_is_compiled),
      IN_SCRATCH(all_that_is_missing_is_named_at_once_and_is_a_gap_only_if_it_is_met)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
