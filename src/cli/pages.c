/* `pathwise output`: from options to a survey of a PHP application, and on to its outputs. */
#include "cli/commands.h"

#ifdef PW_HAS_PHP

#include "base/os/files.h"
#include "base/system.h"
#include "cli/checks.h"
#include "cli/deliver.h"
#include "cli/interim.h"
#include "cli/question.h"
#include "cli/supervisor.h"
#include "report/document/document.h"
#include "report/document/output.h"
#include "report/page_export.h"
#include "report/variants.h"

#include <string.h>

typedef enum format { SUMMARY, ANNOTATED, XML } format;

/* What is kept of an entry's model. */
typedef struct view {
  pw_text export;
  pw_page_match match;
  json_t *variants;
} view;

typedef struct job {
  const pw_cli_options *options;
  format format;
  bool counts_all;
  pw_text page;
  pw_budget budget;
  pw_ledger listing, ledger;
  json_t *question;
  pw_php_program *program;
  pw_php_analysis survey;
  pw_php_coverage coverage;
  pw_checks checks;
  pw_interim interim;
  view *views; /* by entry */
  double started;
} job;

static void show_progress(void *context, const char *activity) {
  job *self = context;
  pw_console_progress(activity, pw_budget_now() - self->started);
  pw_interim_save(&self->interim);
}

static void look_at_model(void *context, size_t entry, const pw_page_model *model,
                          pw_budget *budget) {
  job *self = context;
  view *own = &self->views[entry];
  pw_budget checking = pw_interim_budget(&self->interim, budget);
  pw_checks_visit(&self->checks, entry, model, &checking);
  pw_interim_add(&self->interim, entry);
  pw_page_sources sources = pw_php_sources(self->program);
  pw_page_export page = {model, &sources, self->survey.entries.items[entry].name,
                         self->survey.entries.count > 1};
  if (self->format == ANNOTATED) pw_report_page_annotated(&page, &own->export);
  if (self->format == XML) pw_report_page_xml(&page, &own->export);
  if (self->options->html || self->options->variants)
    own->variants =
        pw_report_variants(model, &sources, self->survey.entries.items[entry].name,
                           self->survey.entries.count * PW_MAX(self->options->shard_count, 1));
  /* The model of an entry that was cut ends in an unknown, which would match anything. */
  if (self->options->match && self->survey.entries.items[entry].state != PW_ENTRY_CUT)
    pw_page_match_run(model, &sources, pw_text_string(&self->page), self->page.size, budget,
                      &own->match);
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
  return !page || pw_files_read(page, PW_PAGE_LARGEST, &self->page, error);
}

static bool spares_inputs(const job *self, pw_error *error) {
  pw_strings paths = pw_php_program_inputs(self->program);
  bool spares = pw_deliver_spares(self->options, self->options->match, error);
  for (size_t i = 0; spares && i < paths.count; i++)
    spares = pw_deliver_spares(self->options, paths.items[i], error);
  PW_RELEASE(paths);
  return spares;
}

static pw_output_result result_of(const job *self, const pw_php_analysis *survey) {
  return (pw_output_result){.path = self->options->files.items[0],
                            .counts_all = self->counts_all,
                            .is_one_file = pw_php_program_is_one_file(self->program),
                            .is_checked = self->options->checks.count,
                            .is_interrupted = *self->budget.interrupted,
                            .listing = &self->listing,
                            .survey = survey,
                            .coverage = &self->coverage};
}

static json_t *document_of(const job *self, const pw_output_result *result) {
  json_t *document = pw_report_output(result);
  pw_json_set(document, "shard", pw_json_text(self->options->shard));
  json_object_set(document, "question", self->question);
  return document;
}

static void start_interim(job *self, const uint32_t *entries, size_t count) {
  pw_php_analysis blank = {0};
  for (size_t i = 0; i < count; i++)
    PW_PUSH(blank.entries,
            (pw_php_entry_point){.name = pw_php_program_name(self->program, entries[i])});
  pw_output_result result = result_of(self, &blank);
  pw_interim_start(&self->interim, document_of(self, &result), &self->checks);
  pw_php_analysis_free(&blank);
}

static bool has_parsed_entry(const pw_php_analysis *survey) {
  for (size_t i = 0; i < survey->entries.count; i++)
    if (survey->entries.items[i].state != PW_ENTRY_UNPARSED) return true;
  return false;
}

/* False on bad input. Running out of time is a result. */
static bool analyse(job *self, pw_error *error) {
  const pw_cli_options *options = self->options;
  if (!read_choices(self, error) || !pw_deliver_prepare(options, error)) return false;
  self->program =
      pw_php_program_open(options->files.items[0], &options->php, &self->listing, error);
  if (!self->program || !spares_inputs(self, error)) return false;
  size_t count;
  const uint32_t *entries = pw_php_program_entries(self->program, &count);
  self->views = pw_memory_new(count, sizeof *self->views);
  if (!pw_checks_start(&self->checks, options, self->program, error)) return false;
  self->question = pw_question_of_output(options, self->program);
  start_interim(self, entries, count);
  pw_php_survey_options plan = {.jobs = options->jobs ? (unsigned)options->jobs : pw_system_cores(),
                                .budget = self->budget,
                                .context = self,
                                .visit = look_at_model,
                                .progress = show_progress};
  /* Only the run shows which other files the application includes or reads. */
  if (!pw_php_analysis_run(self->program, &plan, &self->survey, error) ||
      !spares_inputs(self, error))
    return false;
  if (!has_parsed_entry(&self->survey) && !options->shard)
    return pw_error_set(error, "%s", pw_php_program_file(self->program, entries[0])->error);
  pw_question_add_read(self->question, self->program);
  pw_php_coverage_measure(self->program, &self->survey, self->counts_all, &self->coverage);
  return true;
}

static void warn_of_plain_text(job *self) {
  if (2 * self->coverage.printed_others > self->coverage.printed_literals)
    pw_ledger_warn(&self->ledger,
                   "%zu of the %zu printed literals hold no < or >, so the measure sees too little "
                   "of this application; --candidates all counts them",
                   self->coverage.printed_others, self->coverage.printed_literals);
}

static bool is_better(const pw_page_match *a, const pw_page_match *b) {
  if (a->verdict != b->verdict) return a->verdict > b->verdict;
  return a->literal_bytes > b->literal_bytes;
}

static void add_match(job *self, json_t *document) {
  const pw_page_match *best = NULL;
  const char *name = NULL;
  for (size_t i = 0; i < self->survey.entries.count; i++) {
    const pw_php_entry_point *entry = &self->survey.entries.items[i];
    pw_page_match *match = &self->views[i].match;
    if (entry->state == PW_ENTRY_UNPARSED) continue;
    if (entry->state <= PW_ENTRY_CUT) match->verdict = PW_PAGE_UNDECIDED;
    if (best && !is_better(match, best)) continue;
    best = match;
    name = entry->name;
  }
  if (!best) return;
  pw_json_set(document, "match", pw_report_match(best, name, self->options->match, &self->page));
  if (best->verdict == PW_PAGE_MATCHES && best->literal_bytes < self->page.size / 4)
    pw_ledger_warn(&self->ledger, "unknowns matched most of this page, so the match says little");
  if (best->relaxed) {
    pw_ledger_warn(&self->ledger, "the search for an exact match reached its limit, so "
                                  "conditions were relaxed: this page may be impossible");
    pw_ledger_assume(&self->ledger, "a test may go both ways within the page");
  }
  if (best->verdict != PW_PAGE_UNDECIDED) return;
  const char *left = "the page of --match was neither found in the model nor ruled out";
  if (pw_budget_left(&self->budget) > 0)
    pw_ledger_gap(&self->ledger, PW_GAP_LIMIT, "%s", left);
  else
    pw_report_limit(PW_LIMIT_TIME, *self->budget.interrupted, left, &self->ledger);
}

static bool print_string(const char *string) {
  return pw_deliver_file("-", &(pw_text){.bytes = (char *)string, .size = strlen(string)});
}

static bool print_exports(const job *self) {
  bool is_wrapped = self->format == XML && self->survey.entries.count > 1;
  bool written =
      self->format != XML || print_string("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  if (is_wrapped) written = written && print_string("<DataModels>\n");
  for (size_t i = 0; written && i < self->survey.entries.count; i++)
    written = pw_deliver_file("-", &self->views[i].export);
  return written && (!is_wrapped || print_string("</DataModels>\n"));
}

static void add_variants(const job *self, json_t *document) {
  json_t *variants = json_array();
  for (size_t i = 0; i < self->survey.entries.count; i++)
    if (self->views[i].variants) json_array_append(variants, self->views[i].variants);
  pw_json_set(document, "variants", variants);
}

static json_t *make_document(job *self) {
  pw_output_result result = result_of(self, &self->survey);
  json_t *document = document_of(self, &result);
  pw_report_output_notes(&result, &self->ledger);
  if (self->options->html || self->options->variants) add_variants(self, document);
  if (self->options->match)
    add_match(self, document);
  else
    warn_of_plain_text(self);
  pw_checks_finish(&self->checks, &self->survey, &self->budget, document, &self->ledger);
  pw_json_set(document, "interrupted", json_boolean(*self->budget.interrupted));
  pw_document_finish(document, self->survey.parse_seconds, pw_budget_now() - self->started,
                     &self->ledger);
  return document;
}

static pw_exit deliver(job *self) {
  json_t *document = make_document(self);
  pw_supervisor_lift_limits();
  bool written = self->format == SUMMARY || print_exports(self);
  written &= pw_deliver_document(self->options, document,
                                 self->format == SUMMARY ? pw_terminal_show_output : NULL);
  pw_exit status = pw_deliver_status(document);
  json_decref(document);
  return written ? status : PW_EXIT_BAD_INPUT;
}

static pw_exit run(const pw_cli_options *options) {
  job self = {.options = options, .budget = pw_options_budget(options), .started = pw_budget_now()};
  pw_error error;
  bool has_result = analyse(&self, &error);
  pw_console_progress(NULL, 0);
  pw_exit status = has_result ? deliver(&self) : pw_console_refuse(&error);
  for (size_t i = 0; i < self.survey.entries.count; i++) {
    pw_text_free(&self.views[i].export);
    json_decref(self.views[i].variants);
    pw_page_match_free(&self.views[i].match);
  }
  free(self.views);
  json_decref(self.question);
  pw_interim_free(&self.interim);
  pw_checks_free(&self.checks);
  pw_php_coverage_free(&self.coverage);
  pw_php_analysis_free(&self.survey);
  pw_php_program_close(self.program);
  pw_ledger_free(&self.listing);
  pw_ledger_free(&self.ledger);
  pw_text_free(&self.page);
  return status;
}

#else

static pw_exit run(const pw_cli_options *options) {
  (void)options;
  pw_error error;
  pw_error_set(&error, "this pathwise was built without PHP: install " PW_PHP_NEEDS
                       ", then build it again");
  return pw_console_refuse(&error);
}

#endif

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
