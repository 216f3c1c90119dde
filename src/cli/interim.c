#include "cli/interim.h"

#ifdef PW_HAS_PHP

#include "cli/supervisor.h"
#include "report/document/document.h"

/* Saving may take a time that nobody notices, and beyond that this share of the run. */
static const double FREE_SECONDS = 0.1, SAVING_SHARE = 0.05;

static double seconds_to_write(const pw_interim *self) {
  return (double)self->findings.items.count * PW_CHECK_SECONDS_PER_FINDING;
}

static void save(pw_interim *self) {
  double started = pw_budget_now();
  json_t *document = json_deep_copy(self->blank);
  pw_check_findings_settle(&self->findings);
  pw_checks_report(self->checks, &self->findings, document);
  pw_document_finish(document, 0, started - self->started, &(pw_ledger){0});
  pw_supervisor_save(document);
  json_decref(document);
  self->has_unsaved = false;
  self->saving_seconds += pw_budget_now() - started;
}

void pw_interim_start(pw_interim *self, json_t *blank, const pw_checks *checks) {
  *self = (pw_interim){PTHREAD_MUTEX_INITIALIZER, checks, blank, .started = pw_budget_now()};
  save(self);
}

/* Until every page has run, any may turn out to be a fragment, whose tags are not its own fault. */
static pw_check_finding provisional(const pw_interim *self, pw_check_finding finding) {
  if (!finding.context) {
    finding.undefined = "";
  } else if (self->checks->options->confirm && !finding.undefined) {
    finding.replay = PW_REPLAY_UNTRIED;
    finding.replay_detail = "the analysis ended first";
  }
  return finding;
}

void pw_interim_add(pw_interim *self, size_t entry) {
  if (!self->checks->entries) return;
  const pw_check_findings *own = &self->checks->entries[entry];
  pthread_mutex_lock(&self->lock);
  pw_json_set(json_array_get(json_object_get(self->blank, "entries"), entry), "state",
              json_string(own->caveats.limit ? "cut" : "done"));
  for (size_t i = 0; i < own->items.count; i++) {
    if ((*pw_map_at(&self->keys, pw_check_finding_key(&own->items.items[i])))++) continue;
    PW_PUSH(self->findings.items, provisional(self, own->items.items[i]));
    self->has_unsaved = true;
  }
  pthread_mutex_unlock(&self->lock);
  pw_interim_save(self);
}

void pw_interim_save(pw_interim *self) {
  pthread_mutex_lock(&self->lock);
  double allowed = FREE_SECONDS + SAVING_SHARE * (pw_budget_now() - self->started);
  if (self->has_unsaved && self->saving_seconds + seconds_to_write(self) <= allowed) save(self);
  pthread_mutex_unlock(&self->lock);
}

pw_budget pw_interim_budget(pw_interim *self, const pw_budget *whole) {
  pw_budget budget = *whole;
  pthread_mutex_lock(&self->lock);
  budget.deadline -= seconds_to_write(self);
  pthread_mutex_unlock(&self->lock);
  return budget;
}

void pw_interim_free(pw_interim *self) {
  if (!self->blank) return;
  json_decref(self->blank);
  pw_check_findings_free(&self->findings);
  pw_map_free(&self->keys);
  pthread_mutex_destroy(&self->lock);
}

#endif
