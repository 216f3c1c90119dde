#include "cli/checks.h"

#ifdef PW_HAS_PHP

#include "lang/php/fragment.h"
#include "lang/php/members.h"
#include "page/check/confirm.h"
#include "report/checks.h"
#include "report/document.h"
#include "report/triage.h"

static bool read_settings(pw_check_options *settings, const pw_options *options, pw_error *error) {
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

bool pw_checks_start(pw_checks *checks, const pw_options *options, const pw_php_program *program,
                     pw_error *error) {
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
                     pw_budget *budget) {
  if (!checks->entries) return;
  size_t count;
  const char *name =
      pw_php_program_name(checks->program, pw_php_program_entries(checks->program, &count)[entry]);
  pw_check_model(model, name, &checks->settings, budget, &checks->entries[entry]);
}

/* A file that another includes is a fragment, whose tags are judged in the pages that it is part
 * of. */
static pw_check_findings gather(const pw_checks *checks, const pw_php_survey *survey) {
  pw_check_findings all = {0};
  for (size_t i = 0; i < checks->entry_count; i++) {
    const pw_check_findings *own = &checks->entries[i];
    uint32_t file = survey->entries.items[i].file;
    bool is_fragment = file < survey->files.count && survey->files.items[file].evidence.is_fragment;
    if (own->items.count && !is_fragment && !pw_php_program_deployment(checks->program)->prepend)
      is_fragment = pw_php_needs_other_files(checks->program, file);
    for (size_t k = 0; k < own->items.count; k++)
      if (!is_fragment || own->items.items[k].context) PW_PUSH(all.items, own->items.items[k]);
    all.is_cut |= own->is_cut;
    all.undecided += own->undecided;
  }
  pw_check_findings_settle(&all);
  return all;
}

/* Processor time, summed over the entry points. */
static void record_times(const pw_php_survey *survey, json_t *seconds) {
  double model = 0, checks = 0;
  for (size_t i = 0; i < survey->entries.count; i++) {
    model += survey->entries.items[i].seconds;
    checks += survey->entries.items[i].visit_seconds;
  }
  pw_document_set_seconds(seconds, "model", model);
  pw_document_set_seconds(seconds, "checks", checks);
}

pw_exit pw_checks_finish(const pw_checks *checks, const pw_php_survey *survey,
                         const pw_budget *budget, json_t *document, pw_ledger *ledger,
                         pw_exit status) {
  if (!checks->entries) return status;
  const char *root = pw_php_program_deployment(checks->program)->root;
  pw_check_findings all = gather(checks, survey);
  pw_error error;
  if (checks->options->confirm &&
      !pw_check_confirm(&all, root, pw_php_program_is_one_file(checks->program), budget, &error))
    pw_ledger_warn(ledger, "--confirm stopped: %s", error.message);
  if (all.is_cut) pw_ledger_warn(ledger, "time or memory ran out before some pages were checked");
  if (all.undecided)
    pw_ledger_warn(ledger,
                   "%zu suspects were passed over: their conditions were too hard to decide",
                   all.undecided);
  pw_report_checks(document, &checks->settings, &all);
  record_times(survey, json_object_get(document, "seconds"));
  pw_triage_apply(document, checks->baseline, root);
  if (all.is_cut || pw_verdict_conclude(document) == PW_CONCLUSION_OPEN) status = PW_EXIT_NO_ANSWER;
  pw_check_findings_free(&all);
  return json_array_size(json_object_get(document, "findings")) ? PW_EXIT_FINDINGS : status;
}

void pw_checks_free(pw_checks *checks) {
  for (size_t i = 0; i < checks->entry_count; i++) pw_check_findings_free(&checks->entries[i]);
  free(checks->entries);
  json_decref(checks->baseline);
  pw_check_options_free(&checks->settings);
}

#endif
