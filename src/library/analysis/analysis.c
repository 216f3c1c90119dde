#include "library/analysis/analysis.h"

#include "base/system.h"
#include "base/tunables.h"
#include "report/document/document.h"

#include <assert.h>

pw_analysis pw_analysis_start(const pw_settings *settings, const pw_client *client) {
  assert(client->deliver);
  return (pw_analysis){.settings = settings, .client = client, .started = pw_budget_now()};
}

unsigned pw_analysis_jobs(const pw_analysis *analysis) {
  return analysis->settings->jobs ? (unsigned)analysis->settings->jobs : pw_system_cores();
}

bool pw_analysis_was_interrupted(const pw_analysis *analysis) {
  const atomic_int *flag = analysis->settings->budget.interrupted;
  return flag && *flag;
}

bool pw_analysis_prepare(const pw_analysis *analysis, pw_error *error) {
  const pw_client *client = analysis->client;
  return !client->prepare || client->prepare(client->context, error);
}

void pw_analysis_progress(const pw_analysis *analysis, const char *activity) {
  if (analysis->client->progress)
    analysis->client->progress(activity, pw_budget_now() - analysis->started);
}

/* Nobody should take the result of an experiment for an ordinary one. */
static void warn_of_tunables(pw_ledger *ledger) {
  pw_text changes = {0};
  pw_tunables_describe_changes(&changes);
  if (changes.size) pw_ledger_warn(ledger, "PATHWISE_TUNE changed the defaults: %s", changes.bytes);
  pw_text_free(&changes);
}

void pw_analysis_stamp(const pw_analysis *analysis, json_t *document, double compile_seconds,
                       const pw_ledger *ledger) {
  pw_ledger notes = {0};
  pw_ledger_merge(&notes, ledger);
  warn_of_tunables(&notes);
  pw_document_finish(document, compile_seconds, pw_budget_now() - analysis->started, &notes);
  pw_ledger_free(&notes);
}
