#include "report/document.h"

#include <math.h>
#include <string.h>

enum { SCHEMA = 1 };

json_t *pw_document_new(const char *command) {
  return json_pack("{si ss ss s[]}", "schema", SCHEMA, "command", command, "version", PW_VERSION,
                   "warnings");
}

void pw_document_add_warnings(json_t *document, const pw_warnings *warnings) {
  for (uint32_t i = 0; i < warnings->messages.count; i++)
    json_array_append_new(json_object_get(document, "warnings"),
                          pw_json_text(pw_names_text(&warnings->messages, i, NULL)));
}

void pw_document_set_seconds(json_t *object, const char *key, double seconds) {
  json_object_set_new(object, key, pw_json_real(round(seconds * 1e6) / 1e6));
}

static bool is_result(const json_t *document, const char *path, const char *command,
                      pw_error *error) {
  const json_t *schema = json_object_get(document, "schema");
  const char *saved = pw_json_string_at(document, "command");
  if (!json_is_integer(schema) || !*saved)
    return pw_error_set(error, "%s: not a result of pathwise; write one with --json", path);
  if (json_integer_value(schema) != SCHEMA)
    return pw_error_set(error, "%s: written in schema %lld, but this pathwise reads schema %d",
                        path, (long long)json_integer_value(schema), SCHEMA);
  if (strcmp(saved, command) != 0)
    return pw_error_set(error, "%s: a result of `pathwise %s`, not of `pathwise %s`", path, saved,
                        command);
  return true;
}

json_t *pw_document_read(const char *path, const char *command, pw_error *error) {
  json_t *document = pw_json_read(path, error);
  if (!document || is_result(document, path, command, error)) return document;
  json_decref(document);
  return NULL;
}
