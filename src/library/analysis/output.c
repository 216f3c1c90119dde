#include "library/analysis/output.h"

#include "base/os/files.h"
#include "library/analysis/shard_question.h"
#include "library/supervisor/supervisor.h"
#include "output/output.h"
#include "report/document/document.h"
#include "report/document/output.h"
#include "report/export/export.h"
#include "report/variants.h"

#include <assert.h>
#include <string.h>

typedef enum format { SUMMARY, ANNOTATED, XML, OAK } format;

typedef struct job {
  const pw_settings *settings;
  pw_analysis analysis;
  format format;
  bool counts_all;
  pw_text page; /* what --match names */
  pw_check_options checks;
  json_t *question, *baseline;
  pw_application *application;
  pw_output_result result;
  /* A model lasts only while its entry point is visited, so these are written then. */
  size_t entry_count;
  pw_text *exports;                 /* a prologue, one for each entry point, and an epilogue */
  pw_page_definitions *definitions; /* for each entry point */
  json_t **variants;
} job;

static size_t export_count(const job *self) { return self->entry_count + 2; }

static void show_progress(void *context, const char *activity) {
  pw_analysis_progress(&((const job *)context)->analysis, activity);
}

static void export_model(void *context, size_t entry, const pw_page_model *model) {
  job *self = context;
  assert(entry < self->entry_count);
  const pw_page_entry *point = &self->application->evidence.entries.items[entry];
  pw_page_export page = {model, &self->application->sources, point->name,
                         self->entry_count > 1 || point->targets, &self->definitions[entry]};
  if (self->format == ANNOTATED) pw_report_page_annotated(&page, &self->exports[1 + entry]);
  if (self->format == OAK) pw_report_page_oak(&page, &self->exports[1 + entry]);
  if (self->format == XML) pw_report_page_xml(&page, &self->exports[1 + entry]);
  if (!self->settings->output.variants) return;
  size_t models = (self->entry_count + point->targets) * PW_MAX(self->settings->shard_count, 1);
  json_t *variants = pw_report_variants(model, page.sources, page.entry, models);
  if (!variants) return;
  if (!self->variants[entry]) self->variants[entry] = json_array();
  pw_json_set(variants, "target", pw_json_unsigned(json_array_size(self->variants[entry])));
  json_array_append_new(self->variants[entry], variants);
}

static void start_exports(job *self) {
  self->entry_count = self->application->evidence.entries.count;
  self->exports = pw_memory_new(export_count(self), sizeof *self->exports);
  self->definitions = pw_memory_new(self->entry_count, sizeof *self->definitions);
  self->variants = pw_memory_new(self->entry_count, sizeof(json_t *));
}

static void enclose_exports(job *self) {
  if (self->format != XML && self->format != OAK) return;
  pw_text_add(self->exports, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  if (!self->entry_count ||
      (self->entry_count == 1 && !self->application->evidence.entries.items[0].targets))
    return;
  pw_text_add(self->exports, "<DataModels>\n");
  pw_text_add(&self->exports[export_count(self) - 1], "</DataModels>\n");
}

static void free_exports(job *self) {
  for (size_t i = 0; self->exports && i < export_count(self); i++) pw_text_free(&self->exports[i]);
  for (size_t i = 0; i < self->entry_count; i++) {
    json_decref(self->variants[i]);
    pw_page_definitions_free(&self->definitions[i]);
  }
  free(self->definitions);
  free(self->exports);
  free(self->variants);
}

static json_t *make_document(const job *self, const pw_output_result *result, pw_ledger *ledger) {
  json_t *document = pw_report_output(result, self->baseline, ledger);
  pw_json_set(document, "shard", pw_json_text(self->settings->shard));
  json_object_set(document, "question", self->question);
  pw_analysis_stamp(&self->analysis, document, result->evidence->parse_seconds, ledger);
  return document;
}

static void save(void *context, const pw_output_result *result) {
  pw_ledger ledger = {0};
  json_t *document = make_document(context, result, &ledger);
  pw_supervisor_save(document);
  json_decref(document);
  pw_ledger_free(&ledger);
}

static bool read_format(const char *name, format *found, pw_error *error) {
  static const char *const names[] = {
      [SUMMARY] = "summary", [ANNOTATED] = "annotated", [XML] = "xml", [OAK] = "oak"};
  for (*found = SUMMARY; *found < PW_COUNT(names); ++*found)
    if (!name || strcmp(name, names[*found]) == 0) return true;
  return pw_error_set(error, "--format takes summary, annotated, xml or oak, not '%s'", name);
}

static bool read_choices(job *self, pw_error *error) {
  const pw_settings *settings = self->settings;
  const char *candidates = settings->output.candidates, *match = settings->output.match;
  if (settings->files.count != 1)
    return pw_error_set(error, "output takes one PHP file or folder; choose pages with --entry");
  if (!read_format(settings->output.format, &self->format, error)) return false;
  self->counts_all = candidates && strcmp(candidates, "all") == 0;
  if (candidates && !self->counts_all && strcmp(candidates, "markup") != 0)
    return pw_error_set(error, "--candidates takes markup or all, not '%s'", candidates);
  if (!match) return true;
  if (self->format != SUMMARY)
    return pw_error_set(error, "give either --match or --format %s", settings->output.format);
  if (settings->shard)
    return pw_error_set(error, "--match tries every entry point, so it takes no --shard");
  return pw_files_read(strcmp(match, "-") == 0 ? "/dev/stdin" : match, PW_MATCH_LARGEST_PAGE,
                       &self->page, error);
}

static bool read_checks(job *self, pw_error *error) {
  const pw_settings *settings = self->settings;
  pw_taint_policy *taint = &self->checks.taint;
  for (size_t i = 0; i < settings->checks.count; i++)
    if (!pw_check_enable(&self->checks, settings->checks.items[i], error)) return false;
  for (size_t i = 0; i < settings->output.untrusted.count; i++)
    if (!pw_taint_distrust(taint, settings->output.untrusted.items[i], error)) return false;
  for (size_t i = 0; i < settings->output.sanitizers.count; i++)
    if (!pw_taint_add_sanitizer(taint, settings->output.sanitizers.items[i], error)) return false;
  for (size_t i = 0; i < settings->output.sources.count; i++)
    PW_PUSH(taint->sources, settings->output.sources.items[i]);
  const char *idle = settings->output.confirm            ? "--confirm"
                     : settings->output.untrusted.count  ? "--untrusted"
                     : settings->output.sources.count    ? "--source"
                     : settings->output.sanitizers.count ? "--sanitizer"
                                                         : NULL;
  if (idle && !pw_check_is_enabled(&self->checks, PW_CHECK_XSS))
    return pw_error_set(error, "%s needs --check xss", idle);
  if (settings->baseline && !settings->checks.count)
    return pw_error_set(error, "--baseline needs --check");
  if (settings->output.match && settings->checks.count)
    return pw_error_set(error, "give either --match or --check");
  return !settings->baseline ||
         (self->baseline = pw_document_read(settings->baseline, "output", error));
}

static bool approve_inputs(const job *self, pw_error *error) {
  const pw_client *client = self->analysis.client;
  if (!client->approve_input) return true;
  pw_strings paths = self->application->inputs(self->application);
  bool approved = true;
  for (size_t i = 0; approved && i < paths.count; i++)
    approved = client->approve_input(client->context, paths.items[i], error);
  PW_RELEASE(paths);
  return approved;
}

/* Checks all that can be checked without running a page. */
static bool prepare(job *self, pw_error *error) {
  const pw_settings *settings = self->settings;
  if (!read_choices(self, error) || !pw_analysis_prepare(&self->analysis, error)) return false;
  self->application = pw_languages_php.open(settings->files.items[0], &settings->output.php, error);
  return self->application && approve_inputs(self, error) && read_checks(self, error);
}

static bool analyse(job *self, pw_error *error) {
  const pw_settings *settings = self->settings;
  start_exports(self);
  self->question = pw_shard_question_of_output(settings, self->application);
  pw_output_options options = {.jobs = pw_analysis_jobs(&self->analysis),
                               .counts_all = self->counts_all,
                               .checks = self->checks.enabled ? &self->checks : NULL,
                               .confirm = settings->output.confirm,
                               .page = settings->output.match ? &self->page : NULL,
                               .page_name = settings->output.match,
                               .budget = settings->budget,
                               .ledger = &self->analysis.ledger,
                               .progress = show_progress,
                               .save = pw_supervisor_is_watching() ? save : NULL,
                               .visit = export_model,
                               .context = self};
  /* Only the run shows which other files the application includes or reads. */
  if (!pw_output_run(self->application, &options, &self->result, error) ||
      !approve_inputs(self, error))
    return false;
  enclose_exports(self);
  pw_shard_question_add_read(self->question, self->application);
  return true;
}

static void add_variants(const job *self, json_t *document) {
  json_t *variants = json_array();
  for (size_t i = 0; i < self->entry_count; i++)
    if (self->variants[i]) json_array_extend(variants, self->variants[i]);
  pw_json_set(document, "variants", variants);
}

/* An export has no place for what it lacks, and a reader may take that for dead. */
static void warn_of_misses(job *self) {
  const pw_output_coverage *coverage = &self->result.coverage;
  const pw_page_evidence *evidence = self->result.evidence;
  size_t missed = coverage->total.candidates - coverage->total.printed, certain = 0;
  for (size_t i = 0; i < coverage->candidates.count; i++)
    certain += coverage->candidates.items[i].literal.is_certain;
  if (missed == certain) return;
  bool has_unseen = evidence->unseen.count;
  pw_ledger_warn(
      &self->analysis.ledger,
      "the export lacks %zu of the candidates: %zu cannot be printed, and %zu may be%s%s", missed,
      certain, missed - certain, has_unseen ? "; the run could not see past " : "",
      has_unseen ? evidence->unseen.items[0].text : "");
}

static void deliver(job *self, const pw_client *client) {
  if (self->format != SUMMARY) warn_of_misses(self);
  pw_delivery delivery = {.document = make_document(self, &self->result, &self->analysis.ledger),
                          .exports = self->exports,
                          .export_count = self->format == SUMMARY ? 0 : export_count(self)};
  if (self->settings->output.variants) add_variants(self, delivery.document);
  pw_supervisor_lift_limits();
  client->deliver(client->context, &delivery);
  json_decref(delivery.document);
}

bool pw_analyse_output(const pw_settings *settings, const pw_client *client, pw_error *error) {
  job self = {.settings = settings, .analysis = pw_analysis_start(settings, client)};
  bool has_result = prepare(&self, error) && analyse(&self, error);
  pw_analysis_progress(&self.analysis, NULL);
  if (has_result) deliver(&self, client);
  free_exports(&self);
  json_decref(self.question);
  json_decref(self.baseline);
  pw_output_free(&self.result);
  if (self.application) self.application->close(self.application);
  pw_check_options_free(&self.checks);
  pw_ledger_free(&self.analysis.ledger);
  pw_text_free(&self.page);
  return has_result;
}
