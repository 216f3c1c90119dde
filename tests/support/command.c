#include "support/command.h"

#include "base/os/process.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

printed command_run(scratch *files, int status, const char *const *arguments) {
  pw_command command = {.arguments = arguments, .folder = files->folder};
  pw_budget budget = pw_budget_start(180, 0);
  pw_completion done;
  pw_error error;
  if (!pw_process_run(&command, &budget, &done, &error)) fail_msg("%s", error.message);
  printed texts = {pw_arena_copy(&files->arena, done.output.bytes, done.output.size),
                   pw_arena_copy(&files->arena, done.errors.bytes, done.errors.size)};
  pw_process_release(&done);
  if (done.status != status)
    fail_msg("exit %d (signal %d), wanted %d:\n%.700s", done.status, done.signal, status,
             texts.errors);
  return texts;
}

json_t *command_parse(const char *text) {
  json_error_t error;
  json_t *document = json_loads(text, 0, &error);
  if (!document) fail_msg("line %d: %s", error.line, error.text);
  return document;
}

json_t *command_field(const json_t *document, const char *path) {
  size_t length = strcspn(path, ".");
  char key[64];
  snprintf(key, sizeof key, "%.*s", (int)length, path);
  json_t *value = json_is_array(document) ? json_array_get(document, strtoul(key, NULL, 10))
                                          : json_object_get(document, key);
  if (!value) fail_msg("the result has no %s", path);
  return path[length] ? command_field(value, path + length + 1) : value;
}

const json_t *command_finding_on(const json_t *result, json_int_t line) {
  const json_t *findings = command_field(result, "findings");
  for (size_t i = 0; i < json_array_size(findings); i++)
    if (json_integer_value(command_field(json_array_get(findings, i), "line")) == line)
      return json_array_get(findings, i);
  fail_msg("nothing was found on line %d", (int)line);
  return NULL;
}
