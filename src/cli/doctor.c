/* `pathwise doctor`: the libraries in use, and whether each language's toolchain really works. */
#include "base/os/files.h"
#include "cli/commands.h"
#include "cli/deliver.h"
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
  bool has_php = pw_languages_php.open;
  return json_pack("{ss sb sb ss?}", "needs", pw_languages_php.needs, "ready", has_php, "built_in",
                   true, "problem", has_php ? NULL : "this pathwise was built without PHP");
}

static void show(pw_terminal *out, const json_t *document) {
  const char *name;
  json_t *value;
  pw_terminal_row(out, "pathwise");
  pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s", pw_json_string_at(document, "version"));
  json_object_foreach(json_object_get(document, "libraries"), name, value) {
    pw_terminal_row(out, name);
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s", json_string_value(value));
  }
  json_object_foreach(json_object_get(document, "languages"), name, value) {
    pw_terminal_row(out, name);
    if (json_is_true(json_object_get(value, "ready"))) {
      const char *toolchain = pw_json_string_at(value, "toolchain");
      bool is_built_in = json_is_true(json_object_get(value, "built_in"));
      pw_terminal_put(out, PW_TERMINAL_PLAIN, "ready: %s%s%s",
                      is_built_in ? "built in, so no toolchain is needed"
                                  : "a trial program was compiled and run",
                      *toolchain ? " on " : "", toolchain);
      continue;
    }
    pw_terminal_message(out, PW_TERMINAL_ERROR, "not ready", pw_json_string_at(value, "problem"));
    pw_terminal_row(out, "");
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s needs %s", name, pw_json_string_at(value, "needs"));
  }
  pw_terminal_end_line(out);
}

static pw_exit run(const pw_cli_options *options) {
  pw_error error;
  bool is_usable = options->files.count ? pw_error_set(&error, "doctor takes no files")
                                        : pw_deliver_prepare(options, &error);
  if (!is_usable) return pw_console_refuse(&error);
  pw_budget budget = pw_options_budget(options);
  json_t *document = pw_document_new("doctor"), *languages = json_object();
  json_object_set_new(document, "libraries",
                      json_pack("{ss ss ss}", "Z3", pw_solver_z3_version(), "GMP", gmp_version,
                                "Jansson", jansson_version_str()));
  json_object_set_new(document, "languages", languages);
  bool all_ready = pw_languages_php.open != NULL;
  const pw_language *language;
  for (size_t i = 0; (language = pw_languages_at(i)); i++) {
    json_t *row = json_pack("{ss}", "needs", language->needs);
    bool ready = probe(language, &budget, row, &error);
    all_ready &= ready;
    pw_json_set(row, "ready", json_boolean(ready));
    pw_json_set(row, "problem", pw_json_text(ready ? NULL : error.message));
    pw_json_set(languages, language->name, row);
  }
  pw_json_set(languages, "PHP", describe_php());
  bool written = pw_deliver_document(options, document, show);
  json_decref(document);
  return !written ? PW_EXIT_BAD_INPUT : all_ready ? PW_EXIT_DONE : PW_EXIT_NO_ANSWER;
}

const pw_cli_command pw_cli_doctor = {
    .name = "doctor",
    .operands = "[--json FILE]",
    .summary = "Check each language's toolchain, and say what is missing.",
    .details = "Exit status: 0 every language is ready; 3 one is not.\n",
    .run = run};
