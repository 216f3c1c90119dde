/* Libraries from Debian, each to a depth that takes a moment. */
#include "base/os/files.h"
#include "support/command.h"
#include "support/test.h"

#include <stdio.h>

typedef struct library {
  const char *name, *depth;
  json_int_t least_lines;
} library;

static void runs_with_nothing_unsupported_or_unconfirmed(void **state) {
  const library *subject = *state;
  char path[512], call[128];
  snprintf(path, sizeof path, PW_SOURCE_FOLDER "/examples/bugs/libraries/%s.c", subject->name);
  pw_text source = {0};
  pw_error error;
  assert_true(pw_files_read(path, 1 << 16, &source, &error));
  assert_int_equal(sscanf(source.bytes, "// call: %127[^\n]", call), 1);
  scratch files = scratch_open();
  json_t *result = command_parse(PATHWISE(&files, 0, "bugs", path, "--call", call, "--depth",
                                          subject->depth, "--jobs", "1", "--json", "-")
                                     .output);
  assert_string_equal(pw_json_string_at(result, "stopped_by"), "depth");
  assert_int_equal(json_array_size(command_field(result, "unconfirmed")), 0);
  assert_true(json_integer_value(command_field(result, "coverage.covered")) >=
              subject->least_lines);
  json_decref(result);
  scratch_close(&files);
  pw_text_free(&source);
}

#define LIBRARY(title, ...)                                                                        \
  {                                                                                                \
    .name = title, .test_func = runs_with_nothing_unsupported_or_unconfirmed,                      \
    .initial_state = &(library) {                                                                  \
      title, __VA_ARGS__                                                                           \
    }                                                                                              \
  }

int main(void) {
  const struct CMUnitTest tests[] = {LIBRARY("c_lexer", "9", 100), LIBRARY("hash_table", "1", 10),
                                     LIBRARY("image_info", "5", 150), LIBRARY("sprintf", "3", 100)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
