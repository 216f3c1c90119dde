#include "output/provisional.h"

#include "base/tunables.h"

#include <assert.h>

static double seconds_to_write(const pw_output_provisional *self) {
  return (double)self->result.findings.decided.count * PW_TUNED(check_seconds_per_finding);
}

static void save_now(pw_output_provisional *self) {
  double started = pw_budget_now();
  self->has_unsaved = false;
  if (!self->save) return;
  pw_check_findings_keep_best(&self->result.findings);
  self->save(self->context, &self->result);
  self->saving_seconds += pw_budget_now() - started;
}

void pw_output_provisional_start(pw_output_provisional *self, const pw_output_result *blank,
                                 bool awaits_replay, pw_output_saver *save, void *context) {
  assert(!blank->pages.count && !blank->findings.decided.count);
  *self = (pw_output_provisional){PTHREAD_MUTEX_INITIALIZER, save, context, awaits_replay, *blank,
                                  .started = pw_budget_now()};
  for (size_t i = 0; i < blank->evidence->entries.count; i++)
    PW_PUSH(self->evidence.entries, blank->evidence->entries.items[i]);
  self->result.evidence = &self->evidence;
  self->result.is_provisional = true;
  save_now(self);
}

/* Until every page has run, any may turn out to be a fragment, whose tags are not its own fault. */
static pw_check_finding weakened(const pw_output_provisional *self, pw_check_finding finding) {
  if (pw_check_needs_whole_page(finding.check)) {
    finding.confidence.level = PW_TAINT_WIDENED;
  } else if (self->awaits_replay && pw_check_finding_is_sure(&finding)) {
    finding.base.verdict = PW_VERDICT_UNDECIDED;
    finding.base.observed = "the analysis ended first";
  }
  return finding;
}

void pw_output_provisional_add(pw_output_provisional *self, size_t entry,
                               const pw_check_findings *findings) {
  pthread_mutex_lock(&self->lock);
  self->evidence.entries.items[entry].state =
      findings->caveats.limit ? PW_PAGE_ENTRY_CUT : PW_PAGE_ENTRY_DONE;
  for (size_t i = 0; i < findings->decided.count; i++) {
    const pw_check_finding *finding = &findings->decided.items[i];
    if ((*pw_map_at(&self->keys, pw_check_finding_key(finding)))++) continue;
    PW_PUSH(self->result.findings.decided, weakened(self, *finding));
    self->has_unsaved = true;
  }
  pthread_mutex_unlock(&self->lock);
  pw_output_provisional_save(self);
}

void pw_output_provisional_save(pw_output_provisional *self) {
  pthread_mutex_lock(&self->lock);
  double allowed = PW_TUNED(output_saving_free_seconds) +
                   PW_TUNED(output_saving_share) * (pw_budget_now() - self->started);
  if (self->has_unsaved && self->saving_seconds + seconds_to_write(self) <= allowed) save_now(self);
  pthread_mutex_unlock(&self->lock);
}

pw_budget pw_output_provisional_budget(pw_output_provisional *self, const pw_budget *whole) {
  pw_budget budget = *whole;
  pthread_mutex_lock(&self->lock);
  budget.deadline -= seconds_to_write(self);
  pthread_mutex_unlock(&self->lock);
  return budget;
}

void pw_output_provisional_free(pw_output_provisional *self) {
  pw_check_findings_free(&self->result.findings);
  PW_RELEASE(self->evidence.entries);
  pw_map_free(&self->keys);
  pthread_mutex_destroy(&self->lock);
}
