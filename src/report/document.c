#include "report/document.h"

#include "base/system.h"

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

void pw_document_set_program(json_t *document, const char *language, const char *const *files,
                             size_t file_count, const char *call) {
  json_t *names = json_array();
  for (size_t i = 0; i < file_count; i++) json_array_append_new(names, pw_json_text(files[i]));
  pw_json_set(document, "language", pw_json_text(language));
  pw_json_set(document, "files", names);
  pw_json_set(document, "call", pw_json_text(call));
}

void pw_document_set_solver(json_t *document, const pw_solver_counts *counts) {
  json_t *answered = json_object();
  for (pw_layer layer = 0; layer < PW_LAYER_COUNT; layer++)
    pw_json_set(answered, pw_solver_layer_name(layer), pw_json_unsigned(counts->answered[layer]));
  pw_json_set(document, "solver",
              json_pack("{so so so}", "answered", answered, "unknown",
                        pw_json_unsigned(counts->unknown), "disagreements",
                        pw_json_unsigned(counts->disagreements)));
}

void pw_document_finish(json_t *document, double compile_seconds, double total_seconds,
                        const pw_warnings *warnings) {
  json_t *seconds = json_object_get(document, "seconds");
  pw_document_set_seconds(seconds, "compile", compile_seconds);
  pw_document_set_seconds(seconds, "total", total_seconds);
  pw_json_set(document, "peak_memory", pw_json_unsigned(pw_system_peak_memory()));
  pw_document_add_warnings(document, warnings);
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
