/* The limits of docs/limits.md. Only a program that never ends is given a short --timeout. */
#include "base/text.h"
#include "support/stand_in.h"
#include "support/test.h"

#include <string.h>

#define PATIENT "--timeout", "900"
#define C_BUGS "bugs", "a.c", "--call", "f(int x)", PATIENT
#define BEAM_BUGS "bugs", "m.erl", "--call", "m:f(1)", PATIENT
#define ERLANG(code) "-module(m).\n-export([f/1]).\n" code "\n"
#define DIVIDES "int f(int x) { return 100 / (x ^ 7); }\n"

static const char *repeat(scratch *files, const char *start, const char *part, size_t count,
                          const char *end) {
  pw_text text = {0};
  pw_text_add(&text, start);
  while (count--) pw_text_add(&text, part);
  pw_text_add(&text, end);
  const char *copy = pw_arena_copy(&files->arena, text.bytes, text.size);
  pw_text_free(&text);
  return copy;
}

#define REFUSED(before, part, ...)                                                                 \
  assert_mentions(GUARDED(*state, before, 2, __VA_ARGS__).errors, part)
#define SAYS(status, part, ...)                                                                    \
  assert_mentions(GUARDED(*state, "", status, __VA_ARGS__, "--json", "-").output, part)

TEST(large_files_are_refused) {
  REFUSED("truncate -s 257M a.c", "a.c: cannot read: larger than the limit", C_BUGS);
  REFUSED("truncate -s 257M m.erl", "m.erl: cannot read: larger than the limit", BEAM_BUGS);
  REFUSED("truncate -s 257M m.beam", "limit", "bugs", "m.beam", "--call", "m:f(1)");
  REFUSED("truncate -s 33M a.php", "a.php: cannot read: larger than the limit", "output", "a.php");
  REFUSED("truncate -s 513M a.json", "limit", "report", "a.json");
  REFUSED("echo >a.php; truncate -s 65M page", "limit", "output", "a.php", "--match", "page");
  REFUSED("rm a.c; mkfifo a.c", "a.c: cannot read: it is a pipe", C_BUGS);
}

TEST(deep_input_is_refused) {
  scratch_write(*state, "a.c", repeat(*state, "int f(int x) { return ", "(", 100000, ""));
  REFUSED("", "a.c:1: bracket nesting", C_BUGS);
  scratch_write(*state, "a.php", repeat(*state, "<?php echo ", "[", 100000, ""));
  REFUSED("", "a.php:1: nested deeper than the limit of 1000", "output", "a.php");
  scratch_write(*state, "a.php", repeat(*state, "<?php echo $a", ".$a", 100000, ";"));
  REFUSED("", "limit of 20000", "output", "a.php");
  scratch_write(*state, "a.json", repeat(*state, "", "[", 100000, ""));
  REFUSED("", "a.json:1: not valid JSON: maximum parsing depth", "report", "a.json");
}

TEST(large_calls_are_refused) {
  scratch_write(*state, "a.c", "void f(int *a) {}\n");
  REFUSED("", "limit of 200", "bugs", "a.c", "--call", repeat(*state, "f", "(", 10000, ""));
  REFUSED("", "limit", "bugs", "a.c", "--call", repeat(*state, "f(int a[n", "+1", 200, "])"));
  REFUSED("", "limit of 1048576", "bugs", "a.c", "--call", "f(int a[1048577])");
  REFUSED("", "limit", "worst", "a.c", "--call", "f(int a[n])", "--size", "16777217");
  REFUSED("", "limit of --memory", "worst", "a.c", "--call", "f(int a[n])", "--size", "16000000",
          "--memory", "512");
}

TEST(a_program_that_never_ends_meets_the_timeout) {
  scratch_write(*state, "a.c",
                "int f(int x) { for (unsigned long i = 1; i; i++) x ^= 1; return x; }");
  scratch_write(*state, "m.erl", ERLANG("f(_) -> up(0).\nup(N) -> up(N + 1)."));
  SAYS(3, "\"stopped_by\": \"time\"", C_BUGS, "--timeout", "0.5");
  SAYS(3, "\"stopped_by\": \"time\"", BEAM_BUGS, "--timeout", "1");
}

TEST(a_hungry_path_ends_and_the_others_are_searched) {
  const char *const steps[] = {"for (;;) memset(malloc(1 << 20), 1, 1 << 20);",
                               "memset(malloc(1000 << 20), 1, 1000 << 20);",
                               "memset(malloc(200 << 20), x, 200 << 20);"};
  for (size_t i = 0; i < PW_COUNT(steps); i++) {
    scratch_write(*state, "a.c",
                  repeat(*state,
                         "#include <stdlib.h>\n#include <string.h>\nint f(int x) { if (x > 9) ",
                         steps[i], 1, " return 1 / x; }"));
    printed said = GUARDED(*state, "", 1, C_BUGS, "--memory", "400", "--no-confirm", "--jobs", "1");
    assert_mentions(said.output, "division by zero");
    assert_mentions(said.output, "--memory");
  }
  scratch_write(*state, "m.erl", ERLANG("f(1) -> g([]);\nf(X) -> 1 div X.\ng(L) -> [g([L])]."));
  SAYS(1, "\"stopped_by\": \"memory\"", BEAM_BUGS, "--no-fuzz", "--memory", "400", "--jobs", "1");
}

TEST(the_ranges_of_a_large_input_meet_the_memory) {
  scratch_write(*state, "a.c",
                "int f(int *a, int n) {\n  int s = 0;\n"
                "  for (int i = 0; i < n; i++) if (a[i] > 5) s++;\n  return s;\n}\n");
  SAYS(3, "needs more memory than --memory allows", "worst", "a.c", "--call",
       "f(int a[n] in 1..9, n)", "--size", "5000000", "--method", "generator", "--memory", "256",
       PATIENT);
  SAYS(3, "\"stopped_by\": \"memory\"", "bugs", "a.c", "--call", "f(int a[n] in 1..9, n)", "--size",
       "1000000", "--memory", "64", "--jobs", "1", PATIENT);
}

TEST(a_hungry_page_meets_the_memory) {
  scratch_write(*state, "a.php",
                "<?php echo '<p>'; $a = ['x'];\n"
                "for ($i = 0; $i < 30; $i++) $a = [$a, $a];\necho json_encode($a);");
  SAYS(3, "\"stopped_by\": \"memory\"", "output", "a.php", PATIENT, "--memory", "128");
}

TEST(endless_recursion_ends) {
  scratch_write(*state, "a.c", "int f(int x) { return f(x) ^ 1; }");
  SAYS(1, "stack-overflow", C_BUGS, "--no-confirm");
  scratch_write(*state, "a.php",
                "<?php function f($n) { return f($n + 1) . f($n + 2); } echo '<p>', f(0);");
  SAYS(0, "widened", "output", "a.php", PATIENT);
}

/* Each array has 2^200 leaves. */
TEST(walks_over_arrays_that_share_parts_end) {
  const char *const walks[] = {"$a == $b", "$a === $b", "$_GET[0] ? $a : $b", "json_encode($a)",
                               "compact($a)"};
  for (size_t i = 0; i < PW_COUNT(walks); i++) {
    scratch_write(*state, "a.php",
                  repeat(*state,
                         "<?php $a = ['<b>']; $b = ['<b>'];\n"
                         "for ($i = 0; $i < 200; $i++) { $a = [$a, $a]; $b = [$b, $b]; }\n"
                         "echo '<p>', ",
                         walks[i], 1, ";"));
    /* Whichever limit it meets first, there is a result. */
    printed said = RUN(*state, 0, "sh", "-c",
                       "\"$0\" output a.php --timeout 0.2 --json - || [ $? = 3 ]", PW_BINARY);
    assert_mentions(said.output, "\"coverage\"");
  }
}

TEST(a_full_disk_is_an_error_and_the_other_outputs_are_written) {
  scratch_write(*state, "a.c", DIVIDES);
  scratch_write(*state, "a.php", "<?php echo '<p>';");
  const char *const options[] = {"--json", "--html", "--sarif"}, *full = "No space left on device";
  GUARDED(*state, "", 0, "output", "a.php", "--json", "a.json");
  for (size_t i = 0; i < PW_COUNT(options); i++) {
    printed said = GUARDED(*state, "", 2, C_BUGS, "--no-confirm", options[i], "/dev/full");
    assert_mentions(said.errors, full);
    assert_mentions(said.output, "division by zero");
    REFUSED("", full, "output", "a.php", options[i], "/dev/full");
    REFUSED("", full, "report", "a.json", options[i], "/dev/full");
    REFUSED("", "gone/result: cannot write", C_BUGS, options[i], "gone/result");
  }
  REFUSED("exec >/dev/full", full, "output", "a.php", "--format", "xml");
  REFUSED("exec >/dev/full", full, "worst", "a.c", "--call", "f(int x)", "--size", "1", PATIENT);
  REFUSED("mkdir out; ln -s /dev/full out/x.bin", full, "worst", "a.c", "--call", "f(int x)",
          "--size", "1", "--out", "out", PATIENT);
  REFUSED("", "a.c/out: cannot make the folder", C_BUGS, "--out", "a.c/out");
}

/* A limit on the size of files fails a write part of the way through, as a full disk does. */
TEST(a_write_that_fails_halfway_leaves_the_old_file) {
  scratch_write(*state, "a.c", DIVIDES);
  scratch_write(*state, "m.erl", ERLANG("f(X) -> X."));
  scratch_write(*state, "a.php", "<?php echo '<p>';");
  REFUSED("mkdir to; echo old >to/page; ulimit -f 1", "to/page: cannot write", "output", "a.php",
          "--html", "to/page");
  assert_string_equal(RUN(*state, 0, "sh", "-c", "ls -A to; cat to/page").output, "page\nold\n");
  REFUSED("ulimit -f 1", "cannot write: File too large", C_BUGS);
  REFUSED("ulimit -f 1", "cannot write: File too large", BEAM_BUGS);
  printed said = GUARDED(*state, "ulimit -f 8", 3, C_BUGS);
  assert_mentions(said.errors, "cannot write: File too large");
  assert_mentions(said.output, "division by zero");
}

TEST(a_temporary_folder_is_needed_only_to_compile) {
  scratch_write(*state, "a.c", DIVIDES);
  scratch_write(*state, "a.php", "<?php echo '<p>';");
  REFUSED("TMPDIR=gone", "gone: cannot make a temporary folder", C_BUGS);
  GUARDED(*state, "TMPDIR=gone", 0, "output", "a.php");
}

#define WITH_FILES(test) cmocka_unit_test_setup_teardown(test, scratch_setup, scratch_teardown)

int main(void) {
  const struct CMUnitTest tests[] = {
      WITH_FILES(large_files_are_refused),
      WITH_FILES(deep_input_is_refused),
      WITH_FILES(large_calls_are_refused),
      WITH_FILES(a_program_that_never_ends_meets_the_timeout),
      WITH_FILES(a_hungry_path_ends_and_the_others_are_searched),
      WITH_FILES(the_ranges_of_a_large_input_meet_the_memory),
      WITH_FILES(a_hungry_page_meets_the_memory),
      WITH_FILES(endless_recursion_ends),
      WITH_FILES(walks_over_arrays_that_share_parts_end),
      WITH_FILES(a_full_disk_is_an_error_and_the_other_outputs_are_written),
      WITH_FILES(a_write_that_fails_halfway_leaves_the_old_file),
      WITH_FILES(a_temporary_folder_is_needed_only_to_compile),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
