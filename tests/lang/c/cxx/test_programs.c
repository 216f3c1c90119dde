/* C++ from the command line to a reproducer's run. */
#include "base/os/files.h"
#include "lang/c/ir/symbols.h"
#include "support/lang/c_findings.h"
#include "support/test.h"

#include <string.h>

#define PROGRAM(name) (PW_SOURCE_FOLDER "/tests/lang/c/programs/cxx/" name)
#define BUGS "bugs", "--json", "-", "--jobs", "1", "--no-fuzz"

/* That the search is complete, and finds just the faults that are marked. */
static json_t *search_faults(scratch *files, const char *setting, const char *option) {
  pw_text source = {0};
  assert_true(pw_files_read(PROGRAM("faults.cc"), 1 << 16, &source, &(pw_error){0}));
  json_t *result = command_parse(RUN(files, 1, "env", setting, PW_BINARY, BUGS,
                                     PROGRAM("faults.cc"), "--call", "sample::fail", option)
                                     .output);
  size_t count = 0;
  const char *at = source.bytes;
  for (json_int_t line = 1; *at; line++, at += strcspn(at, "\n") + 1) {
    const char *mark = memmem(at, strcspn(at, "\n"), "// BUG ", strlen("// BUG "));
    if (!mark) continue;
    const char *kind = pw_json_string_at(command_finding_on(result, line), "kind");
    assert_memory_equal(mark + strlen("// BUG "), kind, strlen(kind));
    count++;
  }
  assert_int_equal(json_array_size(command_field(result, "findings")), count);
  assert_true(json_is_true(command_field(result, "complete")));
  pw_text_free(&source);
  return result;
}

TEST(faults_are_found_at_the_users_lines) {
  scratch files = scratch_open();
  json_t *result = search_faults(&files, "PATHWISE_TUNE=", NULL);
  assert_int_equal(json_array_size(command_field(result, "unconfirmed")), 0);
  assert_string_equal(pw_json_string_at(command_finding_on(result, 21), "message"),
                      "uncaught exception of type std::out_of_range: vector::_M_range_check");
  assert_string_equal(pw_json_string_at(command_finding_on(result, 31), "message"),
                      "delete of a block from new[]");
  assert_json(command_field(command_finding_on(result, 21), "stack.0"), "\"std::vector::at\"");
  assert_json(command_field(command_finding_on(result, 21), "stack.1"), "\"sample::Parser::cell\"");
  char *coverage = json_dumps(command_field(result, "coverage"), 0);
  assert_null(strstr(coverage, "include"));
  free(coverage);
  json_decref(result);
  json_decref(search_faults(&files, "PATHWISE_TUNE=c_flatten_headers=0", "--no-confirm"));
  scratch_close(&files);
}

TEST(a_harness_in_cxx_drives_a_library_in_c) {
  scratch files = scratch_open();
  scratch_write(&files, "each.c",
                "void each_byte(const char *new, unsigned long n, void (*visit)(char)) {\n"
                "  while (n--) visit(*new++);\n}\n");
  scratch_write(&files, "compile_commands.json",
                "[{\"directory\": \".\", \"file\": \"each.c\", "
                "\"command\": \"cc -std=c99 -DCOUNTS=4 -c each.c\"}]");
  json_t *result = command_parse(PATHWISE(&files, 1, BUGS, PROGRAM("harness.cc"), "--size", "2",
                                          "--compile-commands", ".", "--out", "out")
                                     .output);
  assert_true(json_is_true(command_field(command_finding_on(result, 17), "confirmed")));
  assert_true(json_is_true(command_field(result, "complete")));
  assert_reproduces(&files, "out-of-bounds", "harness.cc:17");
  json_decref(result);
  scratch_close(&files);
}

TEST(a_call_fills_containers_and_references) {
  scratch files = scratch_open();
  json_t *result = command_parse(PATHWISE(&files, 1, BUGS, PROGRAM("calls.cc"), "--size", "2",
                                          "--call", "text::find", "--out", "out")
                                     .output);
  assert_int_equal(json_array_size(command_field(result, "findings")), 1);
  assert_json(command_field(command_finding_on(result, 23), "inputs"),
              "\"weights\":[7],\"at\":3,\"mode\":1");
  assert_reproduces(&files, "abort", "calls.cc:23");
  json_decref(result);
  assert_mentions(PATHWISE(&files, 1, "bugs", PROGRAM("calls.cc"), "--no-confirm", "--call",
                           "text::divide(int x, unsigned y)")
                      .output,
                  "division-by-zero");
  scratch_close(&files);
}

TEST(an_error_in_a_template_names_the_users_line) {
  scratch files = scratch_open();
  scratch_write(&files, "a.cc", "#include <utility>\nvoid f(int x) { std::exchange(x, \"\"); }\n");
  assert_mentions(PATHWISE(&files, 2, "bugs", "a.cc", "--call", "f").errors, "a.cc:2: ");
  scratch_close(&files);
}

TEST(a_symbol_has_the_name_that_its_source_gives_it) {
  static const char *const names[][2] = {{"main", "main"},
                                         {"_ZL5parsePKci.3", "parse"},
                                         {"_ZN12_GLOBAL__N_14stepEv", "step"},
                                         {"_ZNK2ns3BoxIiE4nameB5cxx11Ev", "ns::Box::name"},
                                         {"_Z4mostIlET_S0_S0_", "most"},
                                         {"_ZlsIiEvR3LogT_", "operator<<"},
                                         {"_ZZ3runiENK3$_0clEv", "run::$_0::operator()"},
                                         {"_Z11my_operatorv", "my_operator"},
                                         {"_ZdaPv", "operator delete[]"}};
  pw_arena arena = {0};
  for (size_t i = 0; i < PW_COUNT(names); i++)
    assert_string_equal(pw_c_symbol_name(&arena, names[i][0]), names[i][1]);
  assert_string_equal(
      pw_c_symbol_readable(&arena, "_Z1fRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE"),
      "f(std::string const&)");
  assert_true(pw_c_symbol_is("_ZN2ns5parseEv", "ns::parse"));
  assert_false(pw_c_symbol_is("_ZN2ns5parseEv", "parse"));
  pw_arena_free(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(faults_are_found_at_the_users_lines),
      cmocka_unit_test(a_harness_in_cxx_drives_a_library_in_c),
      cmocka_unit_test(a_call_fills_containers_and_references),
      cmocka_unit_test(an_error_in_a_template_names_the_users_line),
      cmocka_unit_test(a_symbol_has_the_name_that_its_source_gives_it)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
