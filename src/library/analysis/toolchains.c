#include "library/analysis/toolchains.h"

#include "base/os/files.h"
#include "library/analysis/languages.h"
#include "report/document/document.h"
#include "solve/solver.h"

static bool run_probe(pw_target *target, const pw_budget *budget, pw_error *error) {
  pw_inputs inputs = {0};
  pw_outcome outcome = {0};
  if (!target->describe(target, 1, &inputs, error)) return false;
  pw_inputs_allocate(&inputs);
  bool ran = target->prepare_real(target, budget, error) &&
             target->run_real(target, &inputs, budget, &outcome, error);
  pw_inputs_free(&inputs);
  return ran && (outcome.end == PW_END_RETURNED ||
                 pw_error_set(error, "a trial run ended with: %s", pw_end_name(outcome.end)));
}

static bool probe_file(const pw_language *language, const char *file, const pw_budget *budget,
                       json_t *row, pw_error *error) {
  pw_ledger ignored = {0};
  pw_target_request request = {.files = &file,
                               .file_count = 1,
                               .call = language->probe_call,
                               .budget = *budget,
                               .ledger = &ignored};
  pw_target *target = language->open(&request, &(pw_language_options){0}, error);
  bool works = target && run_probe(target, budget, error);
  if (works) pw_json_set(row, "toolchain", pw_json_text(target->toolchain));
  if (target) target->free(target);
  pw_ledger_free(&ignored);
  return works;
}

/* Compiles a tiny program and runs it on the real runtime. */
static bool probe(const pw_language *language, const pw_budget *budget, json_t *row,
                  pw_error *error) {
  if (!pw_languages_is_built(language, error)) return false;
  char *folder = pw_files_make_temporary(error);
  if (!folder) return false;
  pw_text file = {0}, source = {0};
  pw_text_format(&file, "%s/probe%s", folder, language->extensions[0]);
  pw_text_add(&source, language->probe_source);
  bool works = pw_files_write(file.bytes, source.bytes, source.size, error) &&
               probe_file(language, file.bytes, budget, row, error);
  pw_files_remove_tree(folder);
  free(folder);
  pw_text_free(&file);
  pw_text_free(&source);
  return works;
}

/* There is no toolchain to try. */
static json_t *describe_php(void) {
  bool has_php = pw_languages_php.open != NULL;
  return json_pack("{ss sb sb ss?}", "needs", pw_languages_php.needs, "ready", has_php, "built_in",
                   true, "problem", has_php ? NULL : "this pathwise was built without PHP");
}

json_t *pw_toolchains_check(const pw_budget *budget, bool *all_ready) {
  pw_error error;
  json_t *document = pw_document_new("doctor"), *languages = json_object();
  json_object_set_new(document, "libraries",
                      json_pack("{ss ss ss}", "Z3", pw_solver_z3_version(), "GMP", gmp_version,
                                "Jansson", jansson_version_str()));
  json_object_set_new(document, "languages", languages);
  *all_ready = pw_languages_php.open != NULL;
  const pw_language *language;
  for (size_t i = 0; (language = pw_languages_at(i)); i++) {
    json_t *row = json_pack("{ss}", "needs", language->needs);
    bool ready = probe(language, budget, row, &error);
    *all_ready &= ready;
    pw_json_set(row, "ready", json_boolean(ready));
    pw_json_set(row, "problem", pw_json_text(ready ? NULL : error.message));
    pw_json_set(languages, language->name, row);
  }
  pw_json_set(languages, "PHP", describe_php());
  return document;
}
