#include "report/document/document.h"

#include "base/system.h"

#include <math.h>
#include <string.h>

enum { SCHEMA = 1 };

json_t *pw_document_new(const char *command) {
  return json_pack("{si ss ss s[] s[] s[] s[]}", "schema", SCHEMA, "command", command, "version",
                   PW_VERSION, "warnings", "gaps", "bounds", "assumptions");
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

void pw_document_set_coverage(json_t *object, size_t candidates, size_t reached, size_t printed) {
  pw_json_set(object, "candidates", pw_json_unsigned(candidates));
  pw_json_set(object, "reached", pw_json_unsigned(reached));
  pw_json_set(object, "printed", pw_json_unsigned(printed));
  pw_json_set(object, "reach", pw_json_share(reached, candidates));
  pw_json_set(object, "output", pw_json_share(printed, candidates));
  pw_json_set(object, "loss", pw_json_share(reached - printed, reached));
}

void pw_document_finish(json_t *document, double compile_seconds, double total_seconds,
                        const pw_ledger *ledger) {
  json_t *seconds = json_object_get(document, "seconds");
  pw_document_set_seconds(seconds, "compile", compile_seconds);
  pw_document_set_seconds(seconds, "total", total_seconds);
  pw_json_set(document, "peak_memory", pw_json_unsigned(pw_system_peak_memory()));
  pw_conclusion_record(document, ledger);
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
  if (command && strcmp(saved, command) != 0)
    return pw_error_set(error, "%s: a result of `pathwise %s`, not of `pathwise %s`", path, saved,
                        command);
  return true;
}

json_t *pw_document_read(const char *path, const char *command, pw_error *error) {
  json_t *document = pw_json_read(path, error);
  if (!document || !is_result(document, path, command, error)) {
    json_decref(document);
    return NULL;
  }
  /* Release 0.1.0 kept no ledger, so its gaps are read from the rest of its result. */
  if (!json_object_get(document, "gaps") && json_is_array(json_object_get(document, "warnings")))
    pw_conclusion_record(document, &(pw_ledger){0});
  return document;
}

/* JSON_TRUE stands for any Boolean. A list must hold objects, or strings if it is `warnings`. */
static bool has_form(const json_t *value, const char *key, json_type type) {
  if (!value || (type == JSON_TRUE ? !json_is_boolean(value) : json_typeof(value) != type))
    return false;
  json_type item_type = strcmp(key, "warnings") == 0 ? JSON_STRING : JSON_OBJECT;
  for (size_t i = 0; i < json_array_size(value); i++)
    if (json_typeof(json_array_get(value, i)) != item_type) return false;
  return true;
}

bool pw_document_check(const json_t *document, const char *path, pw_error *error) {
  static const struct {
    const char *command, *key;
    json_type type;
  } needs[] = {{NULL, "version", JSON_STRING},     {NULL, "warnings", JSON_ARRAY},
               {"worst", "found", JSON_TRUE},      {"worst", "cost", JSON_OBJECT},
               {"worst", "inputs", JSON_OBJECT},   {"worst", "curve", JSON_ARRAY},
               {"bugs", "findings", JSON_ARRAY},   {"bugs", "unconfirmed", JSON_ARRAY},
               {"bugs", "complete", JSON_TRUE},    {"bugs", "paths", JSON_INTEGER},
               {"output", "literals", JSON_ARRAY}, {"output", "coverage", JSON_OBJECT}};
  const char *command = pw_json_string_at(document, "command");
  bool is_known = false;
  for (size_t i = 0; i < PW_COUNT(needs); i++) {
    if (needs[i].command && strcmp(needs[i].command, command) != 0) continue;
    is_known |= needs[i].command != NULL;
    if (!has_form(json_object_get(document, needs[i].key), needs[i].key, needs[i].type))
      return pw_error_set(error, "%s: damaged: `%s` is missing or of the wrong type", path,
                          needs[i].key);
  }
  return is_known ||
         pw_error_set(error, "%s: a result of `pathwise %s`, which has no report", path, command);
}

void pw_document_path(const json_t *document, const char *file, pw_text *path) {
  const char *root = pw_json_string_at(document, "root");
  if (*root && *file != '/')
    pw_text_format(path, "%s%s", root, pw_text_ends_with(root, "/") ? "" : "/");
  pw_text_format(path, "%s", file);
}
