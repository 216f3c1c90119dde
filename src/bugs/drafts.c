#include "bugs/drafts.h"

#include "base/os/parallel.h"
#include "base/tunables.h"
#include "bugs/confirm.h"

enum { TICK_MILLISECONDS = 100 };

struct pw_drafts {
  pw_target *target;
  const pw_bugs_options *options;
  double started;

  atomic_uint_fast64_t paths;
  pthread_t thread;
  bool has_thread;

  pthread_mutex_t lock; /* guards the lists, the counts and the flags */
  pthread_cond_t stopped;
  pw_failures found, suspects;
  pw_map alike;
  bool is_unsaved, is_stopped;

  pthread_mutex_t busy;      /* held to read or change a witness, and guards the rest */
  double confirming_seconds; /* that are left */
  double next_save;
};

void pw_drafts_free(pw_drafts *drafts) {
  pw_failures_free(&drafts->found);
  pw_failures_free(&drafts->suspects);
  pw_map_free(&drafts->alike);
  pthread_mutex_destroy(&drafts->lock);
  pthread_mutex_destroy(&drafts->busy);
  pthread_cond_destroy(&drafts->stopped);
  free(drafts);
}

/* NULL past the end of the list. */
static pw_witness *witness_at(pw_drafts *self, const pw_failures *list, size_t index) {
  pthread_mutex_lock(&self->lock);
  pw_witness *witness = index < list->count ? &list->items[index]->witness : NULL;
  pthread_mutex_unlock(&self->lock);
  return witness;
}

static bool exchange_unsaved(pw_drafts *self, bool is_unsaved) {
  pthread_mutex_lock(&self->lock);
  bool was_unsaved = self->is_unsaved;
  self->is_unsaved = is_unsaved;
  pthread_mutex_unlock(&self->lock);
  return was_unsaved;
}

static void save(pw_drafts *self) {
  double began = pw_budget_now();
  if (!self->options->save || began < self->next_save || !exchange_unsaved(self, false)) return;
  pw_bugs_result result = {.tally.paths = self->paths};
  const pw_witness *witness;
  for (size_t i = 0; (witness = witness_at(self, &self->found, i)); i++) {
    pw_bug_list *list =
        pw_bugs_is_credible(self->options, witness) ? &result.findings : &result.unconfirmed;
    PW_PUSH(*list, (pw_bug){.witness = witness, .paths = 1});
  }
  for (size_t i = 0; (witness = witness_at(self, &self->suspects, i)); i++)
    if (witness->finding.verdict == PW_VERDICT_CONFIRMED)
      PW_PUSH(result.findings, (pw_bug){.witness = witness, .paths = 1});
  self->options->save(self->options->context, &result);
  pw_bugs_free(&result);
  self->next_save = began + PW_TUNED(bugs_saving_pause) * (pw_budget_now() - began);
}

void pw_drafts_add(pw_drafts *drafts, pw_executor *executor) {
  pw_failure *failure = pw_failure_new(executor);
  pthread_mutex_lock(&drafts->lock);
  PW_PUSH(drafts->found, failure);
  drafts->is_unsaved = true;
  pthread_mutex_unlock(&drafts->lock);
  if (pthread_mutex_trylock(&drafts->busy) != 0) return;
  save(drafts);
  pthread_mutex_unlock(&drafts->busy);
}

void pw_drafts_suspect(pw_drafts *drafts, pw_executor *executor, unsigned retries) {
  const pw_path *path = &executor->path;
  uint64_t key = pw_hash_mix(pw_hash_mix(path->entry, path->outcome.place.line), retries);
  pthread_mutex_lock(&drafts->lock);
  bool is_wanted = drafts->suspects.count < PW_TUNED(hang_most_suspects) &&
                   (*pw_map_at(&drafts->alike, key))++ < PW_TUNED(hang_suspects_alike);
  pthread_mutex_unlock(&drafts->lock);
  if (!is_wanted) return;
  pw_failure *failure = pw_failure_suspect(executor);
  pthread_mutex_lock(&drafts->lock);
  PW_PUSH(drafts->suspects, failure);
  pthread_mutex_unlock(&drafts->lock);
}

void pw_drafts_add_unexplained(pw_drafts *drafts, pw_failure *failure, bool is_doubtful) {
  failure->needs_proof = is_doubtful;
  pthread_mutex_lock(&drafts->lock);
  bool is_wanted = (*pw_map_at(&drafts->alike, pw_hash_mix(failure->witness.end, is_doubtful)))++ <
                   (is_doubtful ? PW_TUNED(hang_suspects_alike) : PW_TUNED(bugs_most_unexplained));
  if (is_wanted) PW_PUSH(drafts->suspects, failure);
  pthread_mutex_unlock(&drafts->lock);
  if (!is_wanted) pw_failure_free(failure);
}

void pw_drafts_hold(pw_drafts *drafts) { pthread_mutex_lock(&drafts->busy); }
void pw_drafts_release(pw_drafts *drafts) { pthread_mutex_unlock(&drafts->busy); }

pw_failures pw_drafts_take_suspects(pw_drafts *drafts) {
  pw_failures taken = {0}, *suspects = &drafts->suspects;
  pthread_mutex_lock(&drafts->lock);
  while (suspects->count && PW_LAST(*suspects)->witness.finding.verdict == PW_VERDICT_UNTRIED)
    PW_PUSH(taken, PW_POP(*suspects));
  pw_map_clear(&drafts->alike);
  pthread_mutex_unlock(&drafts->lock);
  return taken;
}

static bool has_hang(pw_drafts *self, const pw_failures *list, size_t entry) {
  const pw_witness *witness;
  for (size_t i = 0; (witness = witness_at(self, list, i)); i++)
    if (witness->end == PW_END_HANG && witness->entry == entry &&
        witness->finding.verdict == PW_VERDICT_CONFIRMED)
      return true;
  return false;
}

/* Each hang takes the real runtime its whole allowance, so one for each entry must do. False if no
 * run could be made. */
static bool try_once(pw_drafts *self, pw_witness *witness, const pw_budget *budget) {
  if (witness->finding.verdict != PW_VERDICT_UNTRIED) return true;
  if (witness->end == PW_END_HANG && (has_hang(self, &self->found, witness->entry) ||
                                      has_hang(self, &self->suspects, witness->entry)))
    return true;
  bool has_run = pw_confirm_one(self->target, witness, budget);
  if (witness->finding.verdict == PW_VERDICT_CONFIRMED) exchange_unsaved(self, true);
  return has_run;
}

/* False once the drafts have been stopped. */
static bool pause_for(pw_drafts *self, long milliseconds) {
  pthread_mutex_lock(&self->lock);
  if (milliseconds && !self->is_stopped)
    pw_parallel_wait(&self->stopped, &self->lock, milliseconds);
  bool goes_on = !self->is_stopped;
  pthread_mutex_unlock(&self->lock);
  return goes_on;
}

static void confirm_early(pw_drafts *self, const pw_failures *list) {
  pw_witness *witness;
  for (size_t i = 0;
       self->confirming_seconds > 0 && pause_for(self, 0) && (witness = witness_at(self, list, i));
       i++) {
    double began = pw_budget_now();
    pw_budget budget = pw_budget_part(&self->options->budget, self->confirming_seconds);
    bool works = try_once(self, witness, &budget);
    self->confirming_seconds = works ? self->confirming_seconds - (pw_budget_now() - began) : 0;
    save(self);
  }
}

/* A worker could not do this, since one endless path or query may keep it for good. */
static void *tend(void *context) {
  pw_drafts *self = context;
  while (pause_for(self, TICK_MILLISECONDS)) {
    pthread_mutex_lock(&self->busy);
    save(self);
    if (pw_budget_now() > self->started + PW_TUNED(confirm_early_after_seconds)) {
      confirm_early(self, &self->found);
      confirm_early(self, &self->suspects);
    }
    pthread_mutex_unlock(&self->busy);
  }
  return NULL;
}

pw_drafts *pw_drafts_new(pw_target *target, const pw_bugs_options *options) {
  pw_drafts *self = pw_memory_new(1, sizeof *self);
  self->target = target;
  self->options = options;
  self->started = pw_budget_now();
  if (options->confirm)
    self->confirming_seconds = PW_TUNED(confirm_early_share) * pw_budget_left(&options->budget);
  pthread_mutex_init(&self->lock, NULL);
  pthread_mutex_init(&self->busy, NULL);
  pthread_cond_init(&self->stopped, NULL);
  self->has_thread = pthread_create(&self->thread, NULL, tend, self) == 0;
  return self;
}

void pw_drafts_count(pw_drafts *drafts, uint64_t paths) { drafts->paths = paths; }

void pw_drafts_stop(pw_drafts *drafts) {
  pthread_mutex_lock(&drafts->lock);
  drafts->is_stopped = true;
  pthread_cond_signal(&drafts->stopped);
  pthread_mutex_unlock(&drafts->lock);
  if (drafts->has_thread) pthread_join(drafts->thread, NULL);
  drafts->next_save = 0;
  save(drafts);
}

static bool has_confirmed_hang(const pw_groups *groups, size_t entry) {
  for (size_t i = 0; i < groups->all.count; i++) {
    const pw_group *group = &groups->all.items[i];
    const pw_witness *first = &group->failures.items[0]->witness;
    if (first->end == PW_END_HANG && first->entry == entry && pw_group_is_confirmed(group))
      return true;
  }
  return false;
}

/* If not, each of the entry's overlong paths came to an end after all. */
static bool was_cut(const pw_bugs_result *result, size_t entry) {
  for (size_t i = 0; i < result->entries.count; i++)
    if (result->entries.items[i].number == entry)
      return result->entries.items[i].tally.cuts & (PW_CUT_DEPTH | PW_CUT_MEMORY | PW_CUT_TIME);
  return false;
}

/* Hands the confirmed ones to the groups that lack one, and so those that no group knows of and
 * that have not been refuted. Frees the rest. */
static void hand_over(pw_failures *failures, pw_groups *groups) {
  while (failures->count) {
    pw_failure *failure = PW_POP(*failures);
    const pw_witness *witness = &failure->witness;
    const pw_group *group = pw_groups_find(groups, witness->entry, witness->end,
                                           witness->finding.place, witness->reason);
    pw_verdict verdict = witness->finding.verdict;
    if (verdict == PW_VERDICT_CONFIRMED
            ? !(group && pw_group_is_confirmed(group))
            : !group && !failure->needs_proof && verdict != PW_VERDICT_REFUTED)
      pw_groups_adopt(groups, failure);
    else
      pw_failure_free(failure);
  }
}

void pw_drafts_settle(pw_drafts *drafts, pw_bugs_result *result, const pw_budget *budget) {
  pw_groups *groups = result->groups;
  hand_over(&drafts->found, groups);
  pw_failures *suspects = &drafts->suspects;
  pw_failures_sort(suspects);
  bool works = drafts->options->confirm;
  for (size_t i = 0; i < suspects->count; i++) {
    pw_witness *witness = &suspects->items[i]->witness;
    if (witness->end == PW_END_HANG &&
        ((!witness->is_unexplained && !was_cut(result, witness->entry)) ||
         has_confirmed_hang(groups, witness->entry)))
      witness->finding.verdict = PW_VERDICT_REFUTED;
    works = works && try_once(drafts, witness, budget);
  }
  hand_over(suspects, groups);
}
