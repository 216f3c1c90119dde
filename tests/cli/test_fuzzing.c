/* `bugs` with its fuzzer. Each search is ended by a count of runs or by its finding, and not by the
 * clock. */
#include "support/command.h"
#include "support/test.h"

#include <string.h>

/* A hash hides the key from the solver, and there are too many paths to finish. */
#define PRELUDE                                                                                    \
  "#include <stdint.h>\n#include <stdlib.h>\n#include <string.h>\n"                                \
  "static uint64_t mix(const uint8_t *d, size_t n) { uint64_t h = 7;"                              \
  " while (n--) { h = (h ^ *d++) * 0x9e3779b97f4a7c15; h ^= h >> 29; } return h; }\n"              \
  "static int lines(const uint8_t *d, size_t n) { int c = 0;"                                      \
  " while (n--) if (*d++ == 10) c++; return c; }\n"
#define TARGET "int LLVMFuzzerTestOneInput(const uint8_t *d, size_t n) {\n"

static json_t *fuzz(scratch *files, int status, const char *tunables, const char *const *options) {
  const char *arguments[32] = {
      "env",
      pw_arena_format(
          &files->arena,
          "PATHWISE_TUNE=fuzz_start_seconds=0,fuzz_most_runs=30000,simplify_input_seconds=0.05,%s",
          tunables),
      PW_BINARY,
      "bugs",
      "a.c",
      "--size",
      "40",
      "--json",
      "-"};
  size_t count = 9;
  while (*options) arguments[count++] = *options++;
  return command_parse(command_run(files, status, arguments).output);
}

#define FUZZ(files, status, tunables, ...)                                                         \
  fuzz(files, status, tunables, (const char *const[]){__VA_ARGS__, NULL})
#define ONE "--jobs", "1"

static json_int_t integer_at(const json_t *result, const char *path) {
  return json_integer_value(command_field(result, path));
}

static void assert_only_finding(json_t *result, const char *kind, json_int_t line) {
  assert_int_equal(json_array_size(command_field(result, "findings")), 1);
  assert_int_equal(json_array_size(command_field(result, "unconfirmed")), 0);
  const json_t *finding = command_finding_on(result, line);
  assert_string_equal(pw_json_string_at(finding, "kind"), kind);
  assert_true(json_is_true(command_field(finding, "confirmed")));
  json_decref(result);
}

TEST(a_token_of_the_dictionary_leads_to_a_finding_that_is_shrunk_and_explained) {
  scratch *files = *state;
  scratch_write(files, "a.c",
                PRELUDE TARGET "  if (n >= 6 && mix(d + n - 6, 6) == mix((const uint8_t[]){n / 99 "
                               "+ 's', 'e', 's', 'a', 'm', 'e'}, 6))\n"
                               "    return d[n];\n  return lines(d, n); }\n");
  scratch_write(files, "a.dict", "# the key\r\nkey=\"ses\\x61me\"\r\n");
  json_t *result = FUZZ(files, 1, "fuzz_solves=0", "--dict", "a.dict");
  assert_int_equal(json_array_size(command_field(result, "findings.0.inputs.data")), 6);
  assert_mentions(json_string_value(command_field(result, "findings.0.message")), "at offset 6");
  assert_true(integer_at(result, "fuzzing.covered") > 0);
  assert_only_finding(result, "out-of-bounds", 8);
  scratch_write(files, "a.dict", "\"a\"\nb\n");
  assert_mentions(PATHWISE(files, 2, "bugs", "a.c", "--dict", "a.dict").errors,
                  "a.dict:2: expected");
}

TEST(the_users_mutator_keeps_a_format_that_ours_would_break) {
  scratch *files = *state;
  scratch_write(
      files, "a.c",
      PRELUDE TARGET
      "  if (n > 8 && mix(d, 8) == mix((const uint8_t[]){'s', 'e', 'a', 'l', 'e', 'd', n, d[8]}, "
      "8) && d[8] == 'x')\n"
      "    abort();\n  return lines(d, n); }\n"
      "size_t LLVMFuzzerMutate(uint8_t *, size_t, size_t);\n"
      "size_t LLVMFuzzerCustomMutator(uint8_t *d, size_t n, size_t most, unsigned seed) {\n"
      "  n = 8 + LLVMFuzzerMutate(d + 8, n > 8 ? n - 8 : 0, most - 8);\n"
      "  memcpy(d, \"sealed\", 6); d[6] = n; d[7] = d[8]; return n; }\n");
  assert_only_finding(FUZZ(files, 1, "fuzz_solves=0,fuzz_most_runs=3000", ONE), "abort", 8);
}

TEST(code_that_the_interpreter_cannot_run_is_still_fuzzed) {
#ifdef __x86_64__
  scratch *files = *state;
  scratch_write(
      files, "a.c",
      "#include <mmintrin.h>\n"
      "int f(int a[3], int k) {\n"
      "  int sum = _mm_cvtsi64_si32(_mm_adds_pi8(_mm_cvtsi32_si64(a[0]), _mm_cvtsi32_si64(1)));\n"
      "  _mm_empty();\n"
      "  return sum == 42 ? a[k] : 0; }\n");
  json_t *result = FUZZ(files, 1, "", "--call", "f(int a[3] in 0..99, int k in 0..3)", ONE);
  assert_string_equal(pw_json_string_at(result, "stopped_by"), "unsupported");
  assert_int_equal(integer_at(result, "findings.0.inputs.a.0"), 41);
  assert_int_equal(integer_at(result, "findings.0.inputs.k"), 3);
  assert_only_finding(result, "out-of-bounds", 5);
#else
  skip();
#endif
}

TEST(a_fault_behind_several_checksums_is_reached) {
  scratch *files = *state;
  RUN(files, 0, "cp", PW_SOURCE_FOLDER "/examples/bugs/fuzz/chunks.c", "a.c");
  json_t *result = FUZZ(files, 1, "fuzz_most_runs=0,fuzz_ends_at_finding=1", "--size", "64",
                        "--timeout", "500", ONE);
  assert_true(
      integer_at(result, "fuzzing.seeds.repair") + integer_at(result, "fuzzing.seeds.solver") > 0);
  assert_only_finding(result, "out-of-bounds", 57);
}

static const char counter[] =
    PRELUDE TARGET "  if (n && d[0] == '!') return lines(d, n) > 2 ? lines(d, 2) * 0 - 1 : -1;\n"
                   "  if (n > 9 && !memcmp(d, \"keyword\", 7)) return lines(d, n);\n"
                   "  return lines(d, n) & 0; }\n";

static size_t count_files(scratch *files, const char *folder) {
  size_t count = 0;
  for (const char *at = RUN(files, 0, "ls", folder).output; (at = strchr(at, '\n')); at++) count++;
  return count;
}

TEST(a_campaign_resumes_from_a_minimised_corpus_without_rejected_inputs) {
  scratch *files = *state;
  scratch_write(files, "a.c", counter);
  json_t *first = FUZZ(files, 3, "", "--corpus", "out/corpus", "--out", "out");
  assert_int_equal(count_files(files, "out/corpus"), integer_at(first, "fuzzing.corpus"));
  RUN(files, 0, "grep", "-rqz", "^keyword", "out/corpus");
  RUN(files, 1, "sh", "-c", "for f in out/corpus/*; do head -c 1 $f; done | grep -q '!'");

  RUN(files, 0, "sh", "-c",
      "for f in out/corpus/*; do cp $f out/corpus/test00000$((i = i % 9 + 1)).bin; done");
  scratch_write(files, "out/corpus/mine", "the user's own");
  json_t *second =
      FUZZ(files, 3, "fuzz_most_runs=1", "--corpus", "./out/corpus/", "--out", "out", ONE);
  assert_true(integer_at(second, "fuzzing.covered") >= integer_at(first, "fuzzing.covered"));
  assert_true(integer_at(second, "fuzzing.seeds.corpus") > 0);
  assert_int_equal(count_files(files, "out/corpus"), integer_at(second, "fuzzing.corpus") + 1);
  assert_string_equal(scratch_read(files, "out/corpus/mine", NULL), "the user's own");
  json_decref(first);
  json_decref(second);
}

TEST(shards_share_a_corpus_of_several_inputs_and_still_merge) {
  scratch *files = *state;
  scratch_write(files, "a.c",
                PRELUDE
                "int f(const uint8_t *d, size_t n, short k) { return k > 9 ? lines(d, n) : 0; }\n");
  for (int shard = 1; shard <= 2; shard++) {
    json_t *result = FUZZ(files, 3, "fuzz_most_runs=3000", "--call", "f", "--corpus", "shared",
                          "--update-corpus", ONE, "--shard", shard == 1 ? "1/2" : "2/2");
    assert_int_equal(integer_at(result, "fuzzing.seeds.corpus") > 0, shard == 2);
    assert_int_equal(
        json_dump_file(result, scratch_path(files, shard == 1 ? "1.json" : "2.json"), 0), 0);
    json_decref(result);
  }
  assert_mentions(RUN(files, 0, "ls", "-R", "shared").output, "d.bin\nk.bin\n");
  assert_mentions(PATHWISE(files, 3, "report", "1.json", "2.json").output, "native runs took");
}

TEST(a_complete_search_has_the_same_result_however_it_is_fuzzed) {
  static const char *const tunings[] = {
      "fuzz_start_seconds=999,fuzz_start_late_seconds=999", "search_interlude_seconds=0",
      "search_interlude_seconds=0,c_context_counters=0,c_counts_prefixes=0,fuzz_most_repairs=0,"
      "fuzz_most_substitutions=0,fuzz_most_truncations=0,fuzz_drift_percent=0,fuzz_shrinks_seeds=0,"
      "fuzz_tournament=1,fuzz_wanted_percent=0,flip_optimistically=0,flip_detours=0"};
  scratch *files = *state;
  scratch_write(files, "a.c",
                PRELUDE TARGET
                "  int c = lines(d, n);\n  return c == 9 && d[0] == 'x' ? d[n] : 0; }\n");
  json_t *plain = NULL;
  for (size_t i = 0; i < PW_COUNT(tunings); i++) {
    json_t *result =
        FUZZ(files, 1, pw_arena_format(&files->arena, "fuzz_most_runs=0,%s", tunings[i]), "--size",
             "11", "--no-confirm", ONE);
    assert_true(json_is_true(command_field(result, "complete")));
    assert_int_equal(json_is_object(command_field(result, "fuzzing")), i != 0);
    if (!plain) plain = json_incref(result);
    static const char *const same[] = {"paths", "coverage", "findings.0.inputs",
                                       "findings.0.paths"};
    for (size_t k = 0; k < PW_COUNT(same); k++)
      assert_true(json_equal(command_field(result, same[k]), command_field(plain, same[k])));
    json_decref(result);
  }
  json_decref(plain);
}

#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, scratch_setup, scratch_teardown)

int main(void) {
  const struct CMUnitTest tests[] = {
      IN_SCRATCH(a_token_of_the_dictionary_leads_to_a_finding_that_is_shrunk_and_explained),
      IN_SCRATCH(the_users_mutator_keeps_a_format_that_ours_would_break),
      IN_SCRATCH(code_that_the_interpreter_cannot_run_is_still_fuzzed),
      IN_SCRATCH(a_fault_behind_several_checksums_is_reached),
      IN_SCRATCH(a_campaign_resumes_from_a_minimised_corpus_without_rejected_inputs),
      IN_SCRATCH(shards_share_a_corpus_of_several_inputs_and_still_merge),
      IN_SCRATCH(a_complete_search_has_the_same_result_however_it_is_fuzzed)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
