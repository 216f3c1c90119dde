/* `pathwise output`: from options to a run of the analysis, and on to its outputs. */
#include "base/os/files.h"
#include "base/system.h"
#include "cli/commands.h"
#include "cli/deliver.h"
#include "cli/question.h"
#include "library/analysis/languages.h"
#include "library/supervisor/supervisor.h"
#include "output/output.h"
#include "report/document/document.h"
#include "report/document/output.h"
#include "report/page_export.h"
#include "report/variants.h"

#include <string.h>

typedef enum format { SUMMARY, ANNOTATED, XML } format;

/* What is written of an entry's model while it lasts. */
typedef struct view {
  pw_text export;
  json_t *variants;
} view;

typedef struct job {
  const pw_cli_options *options;
  format format;
  bool counts_all;
  pw_text page;
  pw_check_options checks;
  pw_budget budget;
  pw_ledger ledger;
  json_t *question, *baseline;
  pw_application *application;
  pw_output_result result;
  PW_VECTOR(view) views; /* by entry */
  double started;
} job;

static void show_progress(void *context, const char *activity) {
  const job *self = context;
  pw_console_progress(activity, pw_budget_now() - self->started);
}

static bool wants_variants(const pw_cli_options *options) {
  return options->html || options->variants;
}

static void export_model(void *context, size_t entry, const pw_page_model *model) {
  job *self = context;
  view *own = &self->views.items[entry];
  pw_page_export page = {model, &self->application->sources,
                         self->application->evidence.entries.items[entry].name,
                         self->views.count > 1};
  if (self->format == ANNOTATED) pw_report_page_annotated(&page, &own->export);
  if (self->format == XML) pw_report_page_xml(&page, &own->export);
  if (wants_variants(self->options))
    own->variants = pw_report_variants(model, page.sources, page.entry,
                                       self->views.count * PW_MAX(self->options->shard_count, 1));
}

static json_t *document_of(const job *self, const pw_output_result *result, pw_ledger *ledger) {
  json_t *document =
      pw_report_output(result, self->baseline, ledger, pw_budget_now() - self->started);
  pw_json_set(document, "shard", pw_json_text(self->options->shard));
  json_object_set(document, "question", self->question);
  return document;
}

static void save(void *context, const pw_output_result *result) {
  json_t *document = document_of(context, result, &(pw_ledger){0});
  pw_supervisor_save(document);
  json_decref(document);
}

static bool read_choices(job *self, pw_error *error) {
  static const char *const formats[] = {"summary", "annotated", "xml"};
  const pw_cli_options *options = self->options;
  if (options->files.count != 1)
    return pw_error_set(error, "output takes one PHP file or folder; choose pages with --entry");
  while (strcmp(options->format, formats[self->format]) != 0)
    if (self->format++ == XML)
      return pw_error_set(error, "--format takes summary, annotated or xml, not '%s'",
                          options->format);
  self->counts_all = strcmp(options->candidates, "all") == 0;
  if (!self->counts_all && strcmp(options->candidates, "markup") != 0)
    return pw_error_set(error, "--candidates takes markup or all, not '%s'", options->candidates);
  if (self->format != SUMMARY && pw_deliver_taking_standard(options))
    return pw_error_set(error, "%s and --format %s cannot both write to standard output",
                        pw_deliver_taking_standard(options), options->format);
  if (self->format != SUMMARY && options->match)
    return pw_error_set(error, "give either --match or --format %s", options->format);
  if (options->shard && options->match)
    return pw_error_set(error, "--match tries every entry point, so it takes no --shard");
  const char *page = options->match && !strcmp(options->match, "-") ? "/dev/stdin" : options->match;
  return !page || pw_files_read(page, PW_MATCH_LARGEST_PAGE, &self->page, error);
}

static bool read_checks(job *self, pw_error *error) {
  const pw_cli_options *options = self->options;
  pw_taint_policy *taint = &self->checks.taint;
  for (size_t i = 0; i < options->checks.count; i++)
    if (!pw_check_enable(&self->checks, options->checks.items[i], error)) return false;
  for (size_t i = 0; i < options->untrusted.count; i++)
    if (!pw_taint_distrust(taint, options->untrusted.items[i], error)) return false;
  for (size_t i = 0; i < options->sanitizers.count; i++)
    if (!pw_taint_add_sanitizer(taint, options->sanitizers.items[i], error)) return false;
  for (size_t i = 0; i < options->sources.count; i++)
    PW_PUSH(taint->sources, options->sources.items[i]);
  const char *idle = options->confirm            ? "--confirm"
                     : options->untrusted.count  ? "--untrusted"
                     : options->sources.count    ? "--source"
                     : options->sanitizers.count ? "--sanitizer"
                                                 : NULL;
  if (idle && !pw_check_is_enabled(&self->checks, PW_CHECK_XSS))
    return pw_error_set(error, "%s needs --check xss", idle);
  if (options->baseline && !options->checks.count)
    return pw_error_set(error, "--baseline needs --check");
  if (options->match && options->checks.count)
    return pw_error_set(error, "give either --match or --check");
  return !options->baseline ||
         (self->baseline = pw_document_read(options->baseline, "output", error));
}

static bool spares_inputs(const job *self, pw_error *error) {
  pw_strings paths = self->application->inputs(self->application);
  bool spares = pw_deliver_spares(self->options, self->options->match, error);
  for (size_t i = 0; spares && i < paths.count; i++)
    spares = pw_deliver_spares(self->options, paths.items[i], error);
  PW_RELEASE(paths);
  return spares;
}

/* False on bad input. Running out of time is a result. */
static bool analyse(job *self, pw_error *error) {
  const pw_cli_options *options = self->options;
  if (!read_choices(self, error) || !pw_deliver_prepare(options, error)) return false;
  self->application = pw_languages_open_application(options->files.items[0], &options->php, error);
  if (!self->application || !spares_inputs(self, error) || !read_checks(self, error)) return false;
  for (size_t i = 0; i < self->application->evidence.entries.count; i++)
    PW_PUSH(self->views, (view){0});
  self->question = pw_question_of_output(options, self->application);
  pw_output_options plan = {.jobs = options->jobs ? (unsigned)options->jobs : pw_system_cores(),
                            .counts_all = self->counts_all,
                            .checks = self->checks.enabled ? &self->checks : NULL,
                            .confirm = options->confirm,
                            .page = options->match ? &self->page : NULL,
                            .page_name = options->match,
                            .budget = self->budget,
                            .ledger = &self->ledger,
                            .progress = show_progress,
                            .save = save,
                            .visit = export_model,
                            .context = self};
  /* Only the run shows which other files the application includes or reads. */
  if (!pw_output_run(self->application, &plan, &self->result, error) || !spares_inputs(self, error))
    return false;
  pw_question_add_read(self->question, self->application);
  return true;
}

static bool print_string(const char *string) {
  return pw_deliver_file("-", &(pw_text){.bytes = (char *)string, .size = strlen(string)});
}

static bool print_exports(const job *self) {
  bool is_wrapped = self->format == XML && self->views.count > 1;
  bool written =
      self->format != XML || print_string("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  if (is_wrapped) written = written && print_string("<DataModels>\n");
  for (size_t i = 0; written && i < self->views.count; i++)
    written = pw_deliver_file("-", &self->views.items[i].export);
  return written && (!is_wrapped || print_string("</DataModels>\n"));
}

static void add_variants(const job *self, json_t *document) {
  json_t *variants = json_array();
  for (size_t i = 0; i < self->views.count; i++)
    if (self->views.items[i].variants) json_array_append(variants, self->views.items[i].variants);
  pw_json_set(document, "variants", variants);
}

static pw_exit deliver(job *self) {
  json_t *document = document_of(self, &self->result, &self->ledger);
  if (wants_variants(self->options)) add_variants(self, document);
  pw_supervisor_lift_limits();
  bool written = self->format == SUMMARY || print_exports(self);
  written &= pw_deliver_document(self->options, document,
                                 self->format == SUMMARY ? pw_terminal_show_result : NULL);
  pw_exit status = pw_deliver_status(self->options, document);
  json_decref(document);
  return written ? status : PW_EXIT_BAD_INPUT;
}

static pw_exit run(const pw_cli_options *options) {
  job self = {.options = options, .budget = pw_options_budget(options), .started = pw_budget_now()};
  pw_error error;
  bool has_result = analyse(&self, &error);
  pw_console_progress(NULL, 0);
  pw_exit status = has_result ? deliver(&self) : pw_console_refuse(&error);
  for (size_t i = 0; i < self.views.count; i++) {
    pw_text_free(&self.views.items[i].export);
    json_decref(self.views.items[i].variants);
  }
  PW_RELEASE(self.views);
  json_decref(self.question);
  json_decref(self.baseline);
  pw_output_free(&self.result);
  if (self.application) self.application->close(self.application);
  pw_check_options_free(&self.checks);
  pw_ledger_free(&self.ledger);
  pw_text_free(&self.page);
  return status;
}

const pw_cli_command pw_cli_output = {
    .name = "output",
    .operands = "PATH [--entry FILE]...",
    .summary = "Model every page that a PHP application can print, and find markup that it cannot.",
    .details = "PATH is a folder, or one file. Nothing outside it and the libraries is read, and\n"
               "nothing that the application does is carried out. Globs are relative to PATH.\n"
               "\nExamples:\n"
               "  pathwise output site --exclude tests\n"
               "  pathwise output site --entry index.php --format annotated\n"
               "  pathwise output site --check all --baseline accepted.json\n"
               "  pathwise output site --entry index.php --match saved.html\n"
               "\nExit status: 0 done; 1 findings, or the page of --match is not in the model;\n"
               "2 bad usage or input; 3 nothing found, but something was left out.\n",
    .run = run};
