/* The ways in which a program can take its inputs, from the command line to a reproducer's run. */
#include "base/os/files.h"
#include "support/lang/c_findings.h"
#include "support/test.h"

#include <string.h>

#define PROGRAM(name) (PW_SOURCE_FOLDER "/tests/lang/c/programs/harness/" name)
#define BUGS(files, ...)                                                                           \
  command_parse(                                                                                   \
      PATHWISE(files, 1, "bugs", "--json", "-", "--out", "out", "--jobs", "1", __VA_ARGS__)        \
          .output)

TEST(a_klee_harness_gives_bytes_and_a_ktest_file) {
  static const char ktest[] = "KTEST\0\0\0\3\0\0\0\1\0\0\0\7program\0\0\0\0\0\0\0\0\0\0\0\4"
                              "\0\0\0\4part\0\0\0\4\2\1\0\0\0\0\0\4part\0\0\0\4\xfe\xff\xff\xff"
                              "\0\0\0\5a_tag\0\0\0\3\0x\0\0\0\0\1k\0\0\0\4\7\0\0\0";
  scratch files = scratch_open();
  assert_finding(&files, BUGS(&files, PROGRAM("klee.c")),
                 "{\"part\":[2,1,0,0,254,255,255,255],\"a_tag\":[0,120,0],\"k\":[7,0,0,0]}",
                 "klee.c:11");
  size_t size;
  const char *bytes = scratch_read(&files, "out/1-assertion/input.ktest", &size);
  assert_int_equal(size, sizeof ktest - 1);
  assert_memory_equal(bytes, ktest, size);
  assert_mentions(scratch_read(&files, "out/corpus/test000001.ktest", NULL), "KTEST");
  assert_finding(&files, BUGS(&files, PROGRAM("many.c")), "\"others\":[0,0,0,0,0,0,0,0,0,9,0]",
                 NULL);
  scratch_close(&files);
}

TEST(assumptions_that_nothing_meets_are_reported) {
  scratch files = scratch_open();
  scratch_write(&files, "a.c",
                "int main() { int x = klee_int(0); klee_assume(x > 0); klee_assume(x < 0); }");
  assert_mentions(PATHWISE(&files, 3, "bugs", "a.c").output, "no input satisfies the assumptions");
  scratch_close(&files);
}

TEST(an_empty_input_has_no_first_byte_even_in_bitcode) {
  scratch files = scratch_open();
  scratch_write(&files, "a.c", "int LLVMFuzzerTestOneInput(char *d, long n) { return *d; }");
  RUN(&files, 0, PW_CLANG, "-g", "-c", "-emit-llvm", "-fsanitize=address", "-Xclang",
      "-disable-llvm-passes", "a.c");
  assert_finding(&files, BUGS(&files, "a.bc"), "{\"data\":[]}", "heap-buffer-overflow");
  scratch_close(&files);
}

TEST(a_competition_task_fails_only_at_reach_error) {
  scratch files = scratch_open();
  assert_finding(&files, BUGS(&files, PROGRAM("competition.c")),
                 "{\"nondet_int\":[7,-7],\"nondet_bool\":1,\"nondet_double\":2.5}",
                 "competition.c:12");
  scratch_close(&files);
}

TEST(a_fuzzer_gets_every_length_and_its_seeds) {
  scratch files = scratch_open();
  assert_finding(&files, BUGS(&files, PROGRAM("fuzzer.c")), "{\"data\":[80,43]}", "fuzzer.c:15");
  pw_error error;
  assert_true(pw_files_make_folder(scratch_path(&files, "seeds"), &error));
  scratch_write(&files, "seeds/near", "open sesame, open sesame");
  assert_finding(&files, BUGS(&files, PROGRAM("seeded.c"), "--corpus", "seeds", "--depth", "1"),
                 "{\"data\":[111,112,101,110,32,", NULL);
  assert_mentions(PATHWISE(&files, 2, "bugs", PROGRAM("klee.c"), "--corpus", "seeds").errors,
                  "--corpus gives seeds to");
  scratch_close(&files);
}

TEST(a_corpus_reaches_what_the_search_reached) {
  scratch files = scratch_open();
  json_decref(BUGS(&files, PROGRAM("fuzzer.c"), "--no-confirm", "--size", "3"));
  assert_mentions(RUN(&files, 0, "sh", "-c", "cat out/corpus/* | tr -d '\\000'").output, "P-");
  scratch_close(&files);
}

TEST(main_reads_arguments_and_standard_input) {
  scratch files = scratch_open();
  json_t *result = BUGS(&files, PROGRAM("reader.c"), "--size", "7");
  assert_json(command_field(result, "bounds"), "standard input: every input of up to 7 bytes");
  assert_finding(&files, result, "{\"stdin\":[35,33,10,52,50,59]}", "reader.c:11");
  assert_finding(&files, BUGS(&files, PROGRAM("arguments.c")), "{\"arg1\":[45,111]}",
                 "arguments.c:4");
  scratch_close(&files);
}

TEST(getopt_and_standard_input_behave_as_the_systems) {
  scratch files = scratch_open();
  RUN(&files, 0, PW_CLANG, PROGRAM("streams.c"));
  scratch_write(&files, "stdin.bin", "abc\n2, word!? 55");
  const char *expected = RUN(&files, 0, "sh", "-c", "./a.out < stdin.bin").output;
  printed run =
      PATHWISE(&files, 0, "worst", PROGRAM("streams.c"), expected, "--input", "stdin.bin");
  assert_mentions(run.output, "measured by running this input");
  scratch_close(&files);
}

TEST(calls_take_structures_constants_and_room_for_results) {
  scratch files = scratch_open();
  const char *source = PROGRAM("structures.c");
  assert_finding(&files, BUGS(&files, source, "--call", "measure", "--size", "2"),
                 "\"buffer_next_origin_y\":5,\"corner_x\":9", "structures.c:19");
  assert_finding(&files, BUGS(&files, source, "--call", "closest", "--size", "2"),
                 "{\"points\":[0,0,0,3]}", NULL);
  assert_finding(&files, BUGS(&files, source, "--call", "parse(int x, STRICT, &k, &r[3], NULL)"),
                 "{\"x\":12}", NULL);
  assert_finding(&files, BUGS(&files, source, "--call", "tally", "--size", "2"),
                 "{\"bytes\":[7,7]}", NULL);
  assert_finding(&files, BUGS(&files, source, "--call", "peek"), "{\"stack_count\":2,", NULL);
  assert_mentions(
      PATHWISE(&files, 2, "bugs", source, "--call", "parse(1, LAX, &k, &r, NULL)").errors,
      "structures.c does not declare 'LAX'");
  scratch_close(&files);
}

TEST(a_declared_variable_is_a_constant_or_an_input) {
  scratch files = scratch_open();
  scratch_write(&files, "a.c",
                "#include <stdlib.h>\n#include <string.h>\n"
                "int main(void) {\n"
                "  const char *mode = getenv(\"MODE\"), *parts = getenv(\"PARTS\");\n"
                "  if (!mode || strcmp(mode, \"a b\") || !parts || *parts != 'x') return 0;\n"
                "  return 12 / (parts[1] - '4');\n}\n");
  assert_finding(&files, BUGS(&files, "a.c", "--env", "MODE=a b", "--env", "PARTS", "--size", "2"),
                 "{\"env_PARTS\":[120,52]}", "a.c:6");
  assert_mentions(PATHWISE(&files, 0, "bugs", "a.c", "--env", "PARTS").output,
                  "PARTS: unset, or every value of up to 32 bytes");
  assert_mentions(PATHWISE(&files, 2, "bugs", "a.c", "--env", "A-B").errors, "letters, digits");
  assert_mentions(PATHWISE(&files, 2, "bugs", "a.c", "--env", "A", "--env", "A=1").errors, "twice");
  scratch_close(&files);
}

TEST(a_name_alone_has_every_length) {
  scratch files = scratch_open();
  const char *source = PROGRAM("lengths.c");
  assert_finding(&files, BUGS(&files, source, "--call", "is_folder", "--size", "4"),
                 "{\"path\":[]}", "lengths.c:11");
  assert_finding(&files, BUGS(&files, source, "--call", "first", "--size", "4"), "{\"bytes\":[]}",
                 "lengths.c:12");
  assert_finding(&files, BUGS(&files, source, "--call", "has_suffix", "--size", "4"),
                 "{\"text\":[],\"end\":[97]}", NULL);
  assert_finding(&files, BUGS(&files, source, "--call", "pairs", "--size", "4"),
                 "{\"list_items\":[0,0,0]}", "lengths.c:14");
  scratch_close(&files);
}

TEST(a_reproducer_has_the_sanitizer_that_shows_its_fault) {
  scratch files = scratch_open();
  scratch_write(&files, "a.c",
                "#include <string.h>\n"
                "int unwritten(int x) { char text[2]; return x && strlen(text); }\n"
                "int converted(double x) { return x; }\n");
  json_decref(BUGS(&files, "a.c", "--call", "unwritten"));
  assert_mentions(scratch_read(&files, "out/1-uninitialised/driver.c", NULL), "-fsanitize=memory");
  assert_finding(&files, BUGS(&files, "a.c", "--call", "converted", "--check", "float-conversion"),
                 "\"x\"", "a.c:3");
  scratch_close(&files);
}

TEST(a_clean_result_says_its_bounds_and_assumptions) {
  static const char *const cases[][2] = {
      {"sum", "a: every input of up to 4 elements"},
      {"same", "left and right: every input of up to 4 bytes, all of one length"},
      {"middle", "a: every input of 1 to 4 elements"},
      {"name", "out: exactly 4 bytes"},
      {"is_folder(string path[2*n])", "path: exactly 8 bytes"},
      {"debugs", "no environment variable is set"}};
  scratch files = scratch_open();
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    printed run =
        PATHWISE(&files, 0, "bugs", PROGRAM("lengths.c"), "--call", cases[i][0], "--size", "4");
    assert_mentions(run.output, cases[i][1]);
    assert_null(strstr(run.output, "sequence"));
  }
  scratch_close(&files);
}

TEST(worst_finds_the_inputs_that_a_program_makes) {
  static const char *const cases[][2] = {{"main", "{\"a\":[3,0,0,0,2,0,0,0,1,0,0,0]}"},
                                         {"sort_numbers(n)", "{\"nondet_int\":[2,1,0]}"},
                                         {"sort_some(n)", "\"nondet_int\":[2,1,0]}"},
                                         {"sort_text", "{\"stdin\":[2,1,0]}"}};
  scratch files = scratch_open();
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    json_t *result =
        command_parse(PATHWISE(&files, 0, "worst", PROGRAM("sorting.c"), "--call", cases[i][0],
                               "--size", "3", "--method", "exhaustive", "--json", "-")
                          .output);
    assert_json(command_field(result, "inputs"), cases[i][1]);
    assert_true(json_equal(command_field(result, "cost.measured"),
                           command_field(result, "cost.predicted")));
    json_decref(result);
  }
  scratch_close(&files);
}

TEST(a_cmake_project_needs_only_its_compile_commands) {
  scratch files = scratch_open();
  RUN(&files, 0, "cmake", "-S", PROGRAM("project"), "-B", "build",
      "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "-DCMAKE_C_COMPILER_WORKS=ON");
  json_t *result = BUGS(&files, "--compile-commands", "build/compile_commands.json", "--call",
                        "area(int side, DOUBLED)");
  assert_json(command_field(result, "warnings"), "'generated.h' file not found");
  assert_json(command_field(result, "assumptions"), "area.c is built in several ways");
  assert_finding(&files, result, "{\"side\":7}", "scale.c:3");
  result = BUGS(&files, "--compile-commands", "build", PROGRAM("project/tools/second.c"), "--call",
                "main");
  assert_json(command_field(result, "findings.0.stack"), "\"function\":\"main\"");
  assert_finding(&files, result, "{\"stdin\":[7]}", NULL);
  scratch_close(&files);
}

TEST(compile_commands_are_read_and_never_run) {
  scratch files = scratch_open();
  scratch_write(&files, "my file.c", "int f(int x) { return 1 / (x != A + B + sizeof C); }");
  scratch_write(&files, "more", "-DB=20 '-DC=\"$(x) y\"'");
  scratch_write(&files, "list.json",
                "[{\"directory\": \".\", \"file\": \"my file.c\", \"arguments\": [\"no-such-cc\", "
                "\"-D\", \"A=100\", \"@more\", \"-fplugin=gone.so\", \"-o\", \"-DA=1\"]},"
                " {\"directory\": \".\", \"file\": \"b.cpp\", \"command\": \"c++ b.cpp\"}]");
  assert_finding(&files, BUGS(&files, "--compile-commands", "list.json", "--call", "f"),
                 "{\"x\":127}", NULL);
  static const char *const cases[][2] = {{"[\n{", "list.json:2: not JSON"},
                                         {"{}", "not a list"},
                                         {"[1]", "entry 1 needs"},
                                         {"[]", "no C or C++ file"}};
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    scratch_write(&files, "list.json", cases[i][0]);
    assert_mentions(PATHWISE(&files, 2, "bugs", "--compile-commands", "list.json").errors,
                    cases[i][1]);
  }
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_klee_harness_gives_bytes_and_a_ktest_file),
      cmocka_unit_test(assumptions_that_nothing_meets_are_reported),
      cmocka_unit_test(an_empty_input_has_no_first_byte_even_in_bitcode),
      cmocka_unit_test(a_competition_task_fails_only_at_reach_error),
      cmocka_unit_test(a_fuzzer_gets_every_length_and_its_seeds),
      cmocka_unit_test(a_corpus_reaches_what_the_search_reached),
      cmocka_unit_test(main_reads_arguments_and_standard_input),
      cmocka_unit_test(getopt_and_standard_input_behave_as_the_systems),
      cmocka_unit_test(calls_take_structures_constants_and_room_for_results),
      cmocka_unit_test(a_declared_variable_is_a_constant_or_an_input),
      cmocka_unit_test(a_name_alone_has_every_length),
      cmocka_unit_test(a_reproducer_has_the_sanitizer_that_shows_its_fault),
      cmocka_unit_test(a_clean_result_says_its_bounds_and_assumptions),
      cmocka_unit_test(worst_finds_the_inputs_that_a_program_makes),
      cmocka_unit_test(a_cmake_project_needs_only_its_compile_commands),
      cmocka_unit_test(compile_commands_are_read_and_never_run),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
