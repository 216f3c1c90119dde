#include "support/lang/c_findings.h"

#include "support/test.h"

#include <stdlib.h>
#include <string.h>

void assert_json(const json_t *value, const char *expected) {
  char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
  assert_mentions(text, expected);
  free(text);
}

void assert_reproduces(scratch *files, const char *kind, const char *place) {
  const char *folder = pw_arena_format(&files->arena, "out/1-%s", kind);
  const char *driver = pw_arena_format(&files->arena, "%s/driver.c", folder);
  const char *line = strstr(scratch_read(files, driver, NULL), " *   ") + strlen(" *   ");
  const char *script =
      pw_arena_format(&files->arena, "cd %s && %.*s", folder, (int)strcspn(line, "\n"), line);
  assert_mentions(RUN(files, 1, "sh", "-c", script).errors, place);
}

void assert_finding(scratch *files, json_t *result, const char *inputs, const char *place) {
  const json_t *findings = command_field(result, "findings"), *first = json_array_get(findings, 0);
  assert_int_equal(json_array_size(findings), 1);
  assert_true(json_is_true(command_field(first, "confirmed")));
  assert_json(command_field(first, "inputs"), inputs);
  if (place) assert_reproduces(files, json_string_value(command_field(first, "kind")), place);
  json_decref(result);
}
