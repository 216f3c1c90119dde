/* Runs each program with the command in its `run:` comment. The findings must be exactly its
 * `finds:` comments, which give a part of the message for their line; and where the command has
 * `--out out`, the tests that it writes must fail on the real VM. */
#include "base/text.h"
#include "base/vector.h"
#include "support/command.h"
#include "support/test.h"

#include <glob.h>
#include <string.h>

typedef PW_VECTOR(const char *) words;

/* Splits at spaces outside single quotes. The file, which is the third word, is replaced. */
static words read_command(scratch *files, const char *source, const char *path) {
  const char *at = strstr(source, " run: pathwise ");
  assert_non_null(at);
  words command = {0};
  for (at += strlen(" run:"); *at == ' ';) {
    bool is_quoted = *++at == '\'';
    size_t length = strcspn(at + is_quoted, is_quoted ? "'" : " \n");
    PW_PUSH(command, pw_arena_copy(&files->arena, at + is_quoted, length));
    at += length + (is_quoted ? 2 : 0);
  }
  command.items[0] = PW_BINARY;
  command.items[2] = path;
  return command;
}

static bool is_found(const json_t *findings, json_int_t line, const char *message) {
  size_t index;
  json_t *finding;
  json_array_foreach(findings, index, finding) {
    if (json_integer_value(command_field(finding, "line")) == line &&
        strstr(pw_json_string_at(finding, "message"), message))
      return json_is_true(command_field(finding, "confirmed"));
  }
  return false;
}

static size_t check_findings(scratch *files, const char *source, const json_t *findings) {
  size_t expected = 0;
  json_int_t line = 1;
  for (const char *at = source; *at; line += *at++ == '\n') {
    if (strncmp(at, " finds: ", strlen(" finds: ")) != 0) continue;
    const char *start = at + strlen(" finds: ");
    const char *message = pw_arena_copy(&files->arena, start, strcspn(start, "\n"));
    if (!is_found(findings, line, message)) fail_msg("line %d: missed %s", (int)line, message);
    expected++;
  }
  assert_int_equal(json_array_size(findings), expected);
  return expected;
}

/* Each other call is a fixed twin, whose silence must rest on every schedule. */
static void check_races(const json_t *result) {
  assert_true(json_is_true(command_field(result, "complete")));
  size_t index;
  json_t *item;
  json_array_foreach(command_field(result, "bounds"), index, item) {
    assert_null(strstr(json_string_value(item), "--reorderings"));
  }
  json_array_foreach(command_field(result, "findings"), index, item) {
    assert_mentions(pw_json_string_at(item, "call"), "racy");
    assert_true(json_array_size(command_field(item, "schedule")) > 2);
  }
}

static void check_written_tests(scratch *files, const char *path, size_t count) {
  if (pw_text_ends_with(path, ".ex")) {
    const char *output = RUN(files, 2, "elixir", "out/pathwise_findings_test.exs").output;
    assert_mentions(output, pw_arena_format(&files->arena, " %zu failure", count));
    return;
  }
  const char *run =
      "[{ok, _} = compile:file(F, [{d, 'LIMIT', 12}]) || F <- init:get_plain_arguments()],"
      "eunit:test(pathwise_findings_tests), halt().";
  assert_mentions(RUN(files, 0, "erl", "-noshell", "-pa", ".", "-eval", run, "-extra", path,
                      "out/pathwise_findings_tests.erl")
                      .output,
                  pw_arena_format(&files->arena, "Failed: %zu.", count));
}

static void check_program(void **state) {
  const char *path = *state;
  scratch files = scratch_open();
  const char *source = RUN(&files, 0, "cat", path).output;
  words command = read_command(&files, source, path);
  bool seeks_bugs = strcmp(command.items[1], "bugs") == 0;
  PW_PUSH(command, "--json=-");
  bool writes_tests = strstr(source, " --out ") != NULL;
  PW_PUSH(command, seeks_bugs ? "--no-fuzz" : "--out=out");
  PW_PUSH(command, NULL);
  json_t *result = command_parse(command_run(&files, seeks_bugs, command.items).output);
  if (seeks_bugs) {
    assert_int_equal(json_array_size(command_field(result, "unconfirmed")), 0);
    size_t count = check_findings(&files, source, command_field(result, "findings"));
    if (strstr(source, " --check race ")) check_races(result);
    if (writes_tests) check_written_tests(&files, path, strstr(source, "--stub") ? 1 : count);
  } else {
    assert_string_equal(pw_json_string_at(result, "growth"), "n^2");
    assert_mentions(RUN(&files, 0, "elixir", "out/run.exs").output, " us");
  }
  json_decref(result);
  PW_RELEASE(command);
  scratch_close(&files);
}

int main(void) {
  glob_t found;
  if (glob(PW_SOURCE_FOLDER "/tests/lang/beam/session/programs/*.e*", 0, NULL, &found) != 0 ||
      glob(PW_SOURCE_FOLDER "/tests/lang/beam/node/programs/*", GLOB_APPEND, NULL, &found) != 0 ||
      glob(PW_SOURCE_FOLDER "/examples/e*/*.e*", GLOB_APPEND, NULL, &found) != 0)
    return 1;
  struct CMUnitTest *tests = pw_memory_new(found.gl_pathc, sizeof *tests);
  for (size_t i = 0; i < found.gl_pathc; i++)
    tests[i] = (struct CMUnitTest){strrchr(found.gl_pathv[i], '/') + 1, check_program,
                                   .initial_state = found.gl_pathv[i]};
  int failures = _cmocka_run_group_tests("programs", tests, found.gl_pathc, NULL, NULL);
  free(tests);
  globfree(&found);
  return failures;
}
