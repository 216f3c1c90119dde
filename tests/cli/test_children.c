/* Whatever becomes of a child process, or of the command itself, it is reported and nothing is
 * left. Stand-ins act at a given step, so no test depends on how long a step takes. */
#include "support/stand_in.h"
#include "support/test.h"

#include <signal.h>
#include <string.h>

#define C_BUGS "bugs", "a.c", "--call", "f(int x)", "--timeout", "900"
#define C_WORST "worst", "a.c", "--call", "f(int x)", "--size", "1", "--timeout", "900"
#define BEAM_BUGS "bugs", "m.erl", "--call", "m:f(1)", "--timeout", "900"
#define PHP_OUTPUT "output", "a.php", "--timeout", "900"

/* For clang: make this script in place of the native program. */
#define LINK_SCRIPT(script)                                                                        \
  AT_LINK "for last; do :; done; printf '#!/bin/sh\\n" script "' >\"$last\"; chmod +x \"$last\""
#define EAT_MEMORY                                                                                 \
  "exec awk 'BEGIN { for (s = \"x\"; i < 28; i++) s = s s; system(\"sleep 999\") }'"

static int open_files(void **state) {
  scratch_setup(state);
  scratch *files = *state;
  scratch_write(files, "a.c", "int f(int x) { return 100 / (x ^ 7); }\n");
  scratch_write(files, "m.erl", "-module(m).\n-export([f/1]).\nf(X) -> 1 div X.\n");
  scratch_write(files, "a.php", "<?php echo '<p>', $_GET['a'], soundex('word'), '</p>';\n");
  return 0;
}

static void assert_field(const char *json, const char *path, const char *part) {
  json_t *document = command_parse(json);
  char *text = json_dumps(command_field(document, path), JSON_ENCODE_ANY);
  assert_mentions(text, part);
  free(text);
  json_decref(document);
}

TEST(a_crash_while_compiling_is_named) {
  stand_in_write(*state, "clang", "kill -SEGV $$");
  stand_in_write(*state, "erl", "echo last words; kill -SEGV $$");
  stand_in_write(*state, "mix", "kill -SEGV $$");
  assert_mentions(GUARDED(*state, "", 2, C_BUGS).errors, "a.c: clang ended with signal 11");
  assert_mentions(GUARDED(*state, "", 2, C_WORST).errors, "a.c: clang ended with signal 11");
  printed said = GUARDED(*state, "", 2, BEAM_BUGS);
  assert_mentions(said.errors, "the Erlang VM ended with signal 11");
  assert_mentions(said.errors, "last words");
  said = GUARDED(*state, ": >mix.exs", 2, "bugs", ".", "--call", "M.f(1)");
  assert_mentions(said.errors, "Mix ended with signal 11");
}

TEST(a_crash_that_clang_catches_is_named) {
  scratch_write(*state, "a.c", "#pragma clang __debug crash\nint f(int x) { return x; }\n");
  assert_mentions(GUARDED(*state, "", 2, C_BUGS).errors, "a.c: clang crashed");
}

TEST(a_crash_of_the_native_build_keeps_the_result) {
  stand_in_write(*state, "clang", AT_LINK "kill -SEGV $$");
  printed said = GUARDED(*state, "", 3, C_BUGS, "--json", "-");
  assert_field(said.output, "unconfirmed.0.inputs.x", "7");
  assert_mentions(said.errors, "clang ended with signal 11");
  said = GUARDED(*state, "", 0, C_WORST);
  assert_mentions(said.errors, "not verified");
  assert_mentions(said.errors, "clang ended with signal 11");
}

TEST(a_crash_of_a_replay_neither_confirms_nor_refutes) {
  scratch_write(*state, "a.c", "void abort(void);\nvoid f(int x) { if (x == 7) abort(); }\n");
  stand_in_write(*state, "clang", LINK_SCRIPT("kill -ABRT $$"));
  printed said = GUARDED(*state, "", 3, C_BUGS, "--json", "-");
  assert_field(said.output, "unconfirmed.0.replay.status", "untried");
  assert_field(said.output, "unconfirmed.0.replay.detail", "ended with signal 6");
  assert_mentions(GUARDED(*state, "", 3, C_WORST).output, "ended with signal 6");

  stand_in_write(*state, "erl",
                 "php -n -r 'while ($head = stream_get_contents(STDIN, 4)) {\n"
                 "  $request = stream_get_contents(STDIN, unpack(\"N\", $head)[1]);\n"
                 "  if (strpos(substr($request, 0, 16), \"confirm\")) exit;\n"
                 "  echo $head, $request;\n"
                 "}' <&3 | real \"$@\" 3<&0 </dev/null\nkill -SEGV $$");
  said = GUARDED(*state, "", 3, BEAM_BUGS, "--json", "-");
  assert_field(said.output, "unconfirmed.0.replay.status", "untried");
  assert_field(said.output, "unconfirmed.0.replay.detail", "ended with signal 11");
}

TEST(a_crash_of_php_keeps_the_result) {
  stand_in_write(*state, "php", "kill -SEGV $$");
  stand_in_write(*state, "php-cgi", "kill -SEGV $$");
  printed said = GUARDED(*state, "", 0, PHP_OUTPUT, "--json", "-");
  assert_field(said.output, "coverage.printed", "2");
  assert_mentions(said.errors, "crashed");
  said = GUARDED(*state, "", 3, PHP_OUTPUT, "--check", "xss", "--confirm", "--json", "-");
  assert_mentions(said.output, "php-cgi crashed");
}

TEST(children_keep_to_the_memory) {
  stand_in_write(*state, "clang", EAT_MEMORY);
  stand_in_write(*state, "erl", "(" EAT_MEMORY "); exit");
  assert_mentions(GUARDED(*state, "", 2, C_BUGS, "--memory", "128").errors,
                  "clang needed more memory than --memory allows");
  assert_mentions(GUARDED(*state, "", 2, BEAM_BUGS, "--memory", "128").errors,
                  "the Erlang VM needed more memory than --memory allows");
}

TEST(children_keep_to_the_time) {
  const char *const names[] = {"clang", "erl", "php"};
  for (size_t i = 0; i < PW_COUNT(names); i++) stand_in_write(*state, names[i], "hang");
#define SOON "--timeout", "0.2", "--json", "-"
  assert_field(GUARDED(*state, "", 3, C_BUGS, SOON).output, "stopped_by", "time");
  assert_field(GUARDED(*state, "", 3, C_WORST, SOON).output, "why_not", "time ran out");
  assert_field(GUARDED(*state, "", 3, BEAM_BUGS, SOON).output, "stopped_by", "time");
  assert_field(GUARDED(*state, "", 3, PHP_OUTPUT, SOON).output, "stopped_by", "time");
}

TEST(an_interrupt_reports_what_was_found) {
  const int signals[] = {SIGINT, SIGTERM, SIGHUP};
  stand_in_write(*state, "clang", AT_LINK "hang kill -$SIGNAL $COMMAND");
  stand_in_write(*state, "erl", "hang kill -TERM $COMMAND");
  stand_in_write(*state, "php", "hang kill -TERM $COMMAND");
  for (size_t i = 0; i < PW_COUNT(signals); i++) {
    /* Whoever started the tests may have had them ignore a signal. */
    signal(signals[i], SIG_DFL);
    const char *before =
        pw_arena_format(&((scratch *)*state)->arena, "export SIGNAL=%d", signals[i]);
    printed said = GUARDED(*state, before, 3, C_BUGS, "--json", "-");
    assert_field(said.output, "unconfirmed.0.inputs.x", "7");
    assert_field(said.output, "interrupted", "true");
  }
  stand_in_write(*state, "clang", LINK_SCRIPT("kill -TERM $COMMAND; exec sleep 999"));
  printed said = GUARDED(*state, "", 0, C_WORST, "--json", "-");
  assert_field(said.output, "found", "true");
  assert_mentions(said.errors, "interrupted");
  assert_field(GUARDED(*state, "", 3, BEAM_BUGS, "--json", "-").output, "interrupted", "true");
  said = GUARDED(*state, "", 3, PHP_OUTPUT, "--json", "-");
  assert_field(said.output, "literals.0.printed", "true");
  assert_field(said.output, "interrupted", "true");
}

/* Neither a read from a silent pipe nor a stopped process polls a budget. */
TEST(a_step_that_will_not_stop_is_ended) {
  printed said =
      GUARDED(*state, "mkfifo never", 3, C_BUGS, "--baseline", "never", "--timeout", "0.1");
  assert_mentions(said.errors, "no result: --timeout was passed");
  stand_in_write(*state, "clang",
                 "hang 'kill -STOP $PPID; while kill -TERM $COMMAND; do sleep 0.1; done'");
  GUARDED(*state, "", 128 + SIGTERM, C_BUGS);
}

TEST(a_step_that_takes_too_much_memory_is_ended) {
  /* Saved results are read whole, and this one has no end. */
  printed said =
      GUARDED(*state, "mkfifo endless; (head -c 500M /dev/zero; exec sleep 999) >endless 2>&1 &", 3,
              C_BUGS, "--baseline", "endless", "--memory", "64");
  assert_mentions(said.errors, "no result: --memory was passed");
}

TEST(the_end_of_the_analysis_itself_is_reported) {
  stand_in_write(*state, "clang", "hang kill -KILL $PPID");
  assert_mentions(GUARDED(*state, "", 3, C_BUGS).output, "the analysis ended with signal 9");
}

TEST(a_reader_that_the_shell_started_is_left_alone) {
  const char *script = "mkfifo result done\n"
                       "sh -c 'setsid sh -c \"cat result >copy; sleep 0.1; : >done\" &\n"
                       "exec \"$0\" output a.php --json result' \"$0\" && cat done copy";
  assert_mentions(RUN(*state, 0, "sh", "-c", script, PW_BINARY).output, "\"coverage\"");
}

#define WITH_FILES(test) cmocka_unit_test_setup_teardown(test, open_files, scratch_teardown)

int main(void) {
  const struct CMUnitTest tests[] = {
      WITH_FILES(a_crash_while_compiling_is_named),
      WITH_FILES(a_crash_that_clang_catches_is_named),
      WITH_FILES(a_crash_of_the_native_build_keeps_the_result),
      WITH_FILES(a_crash_of_a_replay_neither_confirms_nor_refutes),
      WITH_FILES(a_crash_of_php_keeps_the_result),
      WITH_FILES(children_keep_to_the_memory),
      WITH_FILES(children_keep_to_the_time),
      WITH_FILES(an_interrupt_reports_what_was_found),
      WITH_FILES(a_step_that_will_not_stop_is_ended),
      WITH_FILES(a_step_that_takes_too_much_memory_is_ended),
      WITH_FILES(the_end_of_the_analysis_itself_is_reported),
      WITH_FILES(a_reader_that_the_shell_started_is_left_alone),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
