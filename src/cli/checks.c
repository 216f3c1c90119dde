#include "cli/checks.h"

#ifdef PW_HAS_PHP

#include "lang/php/members.h"
#include "lang/php/project/fragment.h"
#include "page/check/confirm.h"
#include "report/document/checks.h"
#include "report/document/document.h"
#include "report/document/triage.h"

#include <string.h>

static bool read_settings(pw_check_options *settings, const pw_cli_options *options,
                          pw_error *error) {
  bool is_good = true;
  for (size_t i = 0; is_good && i < options->checks.count; i++)
    is_good = pw_check_enable(settings, options->checks.items[i], error);
  for (size_t i = 0; is_good && i < options->untrusted.count; i++)
    is_good = pw_check_distrust(settings, options->untrusted.items[i], error);
  for (size_t i = 0; is_good && i < options->sanitizers.count; i++)
    is_good = pw_check_add_sanitizer(settings, options->sanitizers.items[i], error);
  for (size_t i = 0; i < options->sources.count; i++)
    PW_PUSH(settings->sources, options->sources.items[i]);
  if (!is_good) return false;
  const char *idle = options->confirm            ? "--confirm"
                     : options->untrusted.count  ? "--untrusted"
                     : options->sources.count    ? "--source"
                     : options->sanitizers.count ? "--sanitizer"
                                                 : NULL;
  if (idle && !settings->xss) return pw_error_set(error, "%s needs --check xss", idle);
  if (options->baseline && !options->checks.count)
    return pw_error_set(error, "--baseline needs --check");
  if (options->match && options->checks.count)
    return pw_error_set(error, "give either --match or --check");
  return !options->confirm || pw_check_can_confirm(error);
}

bool pw_checks_start(pw_checks *checks, const pw_cli_options *options,
                     const pw_php_program *program, pw_error *error) {
  *checks =
      (pw_checks){options, program,
                  .settings = {.places = pw_php_sources(program), .member = pw_php_member_at}};
  if (!read_settings(&checks->settings, options, error)) return false;
  if (!options->checks.count) return true;
  pw_php_program_entries(program, &checks->entry_count);
  checks->entries = pw_memory_new(checks->entry_count, sizeof *checks->entries);
  return !options->baseline ||
         (checks->baseline = pw_document_read(options->baseline, "output", error));
}

void pw_checks_visit(const pw_checks *checks, size_t entry, const pw_page_model *model,
                     const pw_budget *budget) {
  if (!checks->entries) return;
  size_t count;
  const char *name =
      pw_php_program_name(checks->program, pw_php_program_entries(checks->program, &count)[entry]);
  pw_check_model(model, name, &checks->settings, budget, &checks->entries[entry]);
}

/* A file that another includes is a fragment, whose tags are judged in the pages that it is part
 * of. */
static bool is_fragment(const pw_checks *checks, const pw_php_analysis *survey, uint32_t file) {
  return (file < survey->files.count && survey->files.items[file].evidence.is_fragment) ||
         (!pw_php_program_deployment(checks->program)->prepend &&
          pw_php_needs_other_files(checks->program, file));
}

static bool counts(const pw_check_finding *finding, bool is_in_fragment) {
  return !is_in_fragment || strcmp(finding->kind, "xss") == 0;
}

static pw_check_findings gather(const pw_checks *checks, const pw_php_analysis *survey,
                                pw_ledger *ledger) {
  pw_check_findings all = {0};
  for (size_t i = 0; i < checks->entry_count; i++) {
    const pw_check_findings *own = &checks->entries[i];
    bool is_in_fragment = (own->items.count || own->undecided.count) &&
                          is_fragment(checks, survey, survey->entries.items[i].file);
    for (size_t k = 0; k < own->items.count; k++)
      if (counts(&own->items.items[k], is_in_fragment)) PW_PUSH(all.items, own->items.items[k]);
    for (size_t k = 0; k < own->undecided.count; k++)
      if (counts(&own->undecided.items[k], is_in_fragment))
        PW_PUSH(all.undecided, own->undecided.items[k]);
    pw_report_page_gaps(&own->caveats, survey->entries.items[i].name, ledger);
    all.caveats.limit = PW_MAX(all.caveats.limit, own->caveats.limit);
    all.caveats.is_sampled |= own->caveats.is_sampled;
    all.caveats.printed |= own->caveats.printed;
  }
  pw_check_findings_settle(&all);
  return all;
}

/* Processor time, summed over the entry points. */
static void record_times(const pw_php_analysis *survey, json_t *seconds) {
  double model = 0, checks = 0;
  for (size_t i = 0; i < survey->entries.count; i++) {
    model += survey->entries.items[i].seconds;
    checks += survey->entries.items[i].visit_seconds;
  }
  pw_document_set_seconds(seconds, "model", model);
  pw_document_set_seconds(seconds, "checks", checks);
}

void pw_checks_report(const pw_checks *checks, const pw_check_findings *findings,
                      json_t *document) {
  if (!checks->entries) return;
  pw_report_checks(document, &checks->settings, findings);
  pw_triage_apply(document, checks->baseline, pw_php_program_deployment(checks->program)->root);
}

void pw_checks_finish(const pw_checks *checks, const pw_php_analysis *survey,
                      const pw_budget *budget, json_t *document, pw_ledger *ledger) {
  if (!checks->entries) return;
  pw_check_findings all = gather(checks, survey, ledger);
  pw_error error;
  /* The findings that it leaves untried are gaps. */
  if (checks->options->confirm &&
      !pw_check_confirm(&all, pw_php_program_deployment(checks->program)->root,
                        pw_php_program_is_one_file(checks->program), budget, &error))
    pw_ledger_warn(ledger, "--confirm stopped: %s", error.message);
  pw_checks_report(checks, &all, document);
  pw_report_check_notes(document, &checks->settings, &all.caveats, ledger);
  record_times(survey, json_object_get(document, "seconds"));
  pw_check_findings_free(&all);
}

void pw_checks_free(pw_checks *checks) {
  for (size_t i = 0; i < checks->entry_count; i++) pw_check_findings_free(&checks->entries[i]);
  free(checks->entries);
  json_decref(checks->baseline);
  pw_check_options_free(&checks->settings);
}

#endif
