#include "fuzz/trial.h"

#include "base/tunables.h"
#include "fuzz/checksums.h"
#include "fuzz/mutation/editor.h"
#include "fuzz/mutation/havoc.h"

enum { MOST_MATCHES = 8, MOST_CUTS = 256, MOST_SIMPLER = 6 };

void pw_trial_begin(pw_trial *trial) {
  pw_batch_clear(&trial->batch);
  trial->origins.count = 0;
  pw_campaign_copy_fields(trial->campaign, &trial->fields);
}

void pw_trial_load(pw_trial *trial, pw_span input) {
  pw_case opened;
  pw_case_open(&opened, &trial->fields, input);
  pw_mutant_load(&trial->mutant, &opened);
}

void pw_trial_add(pw_trial *trial, pw_origin origin) {
  pw_mutant_enlist(&trial->mutant, &trial->batch);
  PW_PUSH(trial->origins, (uint8_t)origin);
}

/* Runs that were cut raise the mean only while they are most of all runs. The program is then slow,
 * and otherwise it hangs. */
static void update_mean(pw_trial *self, double seconds) {
  const pw_batch *batch = &self->batch;
  int64_t cut = 0, count = (int64_t)batch->runs.count;
  for (int64_t i = 0; i < count; i++) cut += batch->runs.items[i].end == PW_END_TIME;
  self->lead += count - 2 * cut;
  if (!count || (cut && self->lead > 0)) return;
  self->run_seconds += (seconds - (double)count * self->run_seconds) / ((double)count + 8);
}

/* A run may take many times the mean. */
bool pw_trial_run(pw_trial *trial, const pw_budget *budget, pw_error *error) {
  pw_batch *batch = &trial->batch;
  batch->run_seconds = PW_MIN(PW_MAX(PW_TUNED(fuzz_run_least_seconds), 4 * trial->run_seconds),
                              PW_TUNED(fuzz_run_most_seconds));
  double began = pw_budget_now();
  if (!trial->runner->run(trial->runner, &trial->fields, batch, budget, error)) return false;
  update_mean(trial, pw_budget_now() - began);
  for (size_t i = 0; i < batch->runs.count; i++)
    trial->cost += batch->runs.items[i].cost + PW_TUNED(fuzz_run_cost);
  return true;
}

/* ---- Absorbing ---- */

/* Many lines may share a site, and the first case may not fail in the interpreter. So a few later
 * ones are handed on too, ever more seldom. */
static void note_failure(pw_trial *self, pw_span input, const pw_run *run, pw_gain gain) {
  if (!pw_end_is_fault(run->end) && run->end != PW_END_TIME) return;
  uint64_t count = ++*pw_map_at(&self->campaign->faults, pw_hash_mix(run->end, run->site));
  self->campaign->has_cut_run |= run->end == PW_END_TIME;
  if (count == 1 && run->end != PW_END_TIME) {
    pw_shares_credit(&self->campaign->shares, PW_SIDE_MUTATION, 1);
    self->campaign->cost_at_gain = self->campaign->cost;
  }
  bool is_due = !(count & (count - 1)) && __builtin_ctzll(count) % 3 == 0;
  if (!is_due && (gain != PW_GAIN_EDGE || run->has_survived || self->runner->editor)) return;
  PW_PUSH(self->failures, pw_parcel_of(input, PW_ORIGIN_NONE, run->end));
}

static bool is_watched(const pw_batch *batch, uint32_t site) {
  for (size_t i = 0; i < batch->watched_count; i++)
    if (batch->watched[i] == site) return true;
  return false;
}

/* The longest match is the least likely to be an accident. */
static const pw_substitution *pick_repair(pw_trial *self) {
  const pw_substitution *picked = NULL;
  for (size_t i = 0, ties = 0; i < self->substitutions.count; i++) {
    const pw_substitution *found = &self->substitutions.items[i];
    if (found->removed < 2 || (picked && found->removed < picked->removed)) continue;
    if (picked && found->removed > picked->removed) ties = 0;
    if (!pw_random_below(&self->random, ++ties)) picked = found;
  }
  return picked;
}

static void plan_repair(pw_trial *self, pw_span input, const pw_run *run) {
  pw_case opened;
  pw_case_open(&opened, &self->fields, input);
  for (size_t i = 0; i < run->comparison_count; i++) {
    const pw_comparison *failed = &self->batch.comparisons.items[run->first_comparison + i];
    if (!is_watched(&self->batch, failed->site)) continue;
    self->substitutions.count = 0;
    pw_substitutions_find(&opened, failed, MOST_MATCHES, &self->substitutions);
    const pw_substitution *repair = pick_repair(self);
    pw_checksums_count(self->campaign, failed->site, repair != NULL);
    if (!repair) continue;
    pw_mutant_load(&self->mutant, &opened);
    pw_substitution_apply(repair, &self->mutant);
    pw_mutant_enlist(&self->mutant, &self->repairs);
    return;
  }
}

void pw_trial_absorb(pw_trial *trial) {
  pw_campaign *campaign = trial->campaign;
  const pw_batch *batch = &trial->batch;
  pw_span rest = pw_span_of(&batch->cases);
  pthread_mutex_lock(&campaign->lock);
  for (size_t i = 0; i < batch->runs.count; i++) {
    const pw_run *run = &batch->runs.items[i];
    pw_span input = pw_batch_next(&rest);
    pw_origin origin = trial->origins.items[i];
    campaign->cost += run->cost + PW_TUNED(fuzz_run_cost);
    if (origin == PW_ORIGIN_NONE) continue;
    pw_gain gain = pw_campaign_absorb(campaign, input, batch, run, origin);
    if (!gain && run->is_kept && batch->kept.count)
      pw_corpus_vary(&campaign->corpus, trial->parent, input, run,
                     trial->drifts && run->path != trial->parent_path);
    if (run->end != PW_END_RETURNED) note_failure(trial, input, run, gain);
    if (run->comparison_count && batch->watched_count && run->end != PW_END_TIME)
      plan_repair(trial, input, run);
  }
  pthread_mutex_unlock(&campaign->lock);
}

/* ---- Following up ---- */

static bool run_repairs(pw_trial *self, const pw_budget *budget, pw_error *error) {
  size_t kept = self->batch.kept.count;
  pw_trial_begin(self);
  self->batch.kept.count = kept;
  for (pw_span rest = pw_span_of(&self->repairs.cases); rest.size;) {
    pw_trial_load(self, pw_batch_next(&rest));
    pw_trial_add(self, PW_ORIGIN_REPAIR);
  }
  pw_batch_clear(&self->repairs);
  if (!pw_trial_run(self, budget, error)) return false;
  pw_trial_absorb(self);
  return true;
}

/* Adds the case itself, and then the case without each of many pieces, the largest first. */
static void add_cuts(pw_trial *self, pw_span input) {
  pw_case opened;
  pw_case_open(&opened, &self->fields, input);
  pw_mutant_load(&self->mutant, &opened);
  pw_trial_add(self, PW_ORIGIN_NONE);
  for (size_t k = 0; k < self->fields.count; k++) {
    const pw_field *field = &self->fields.items[k];
    size_t step = field->step * pw_field_unit(field), size = opened.parts[k].size, made = 0;
    if (field->least * pw_field_unit(field) >= size) continue;
    for (size_t steps = size / step; steps; steps = steps > 4 ? steps / 2 : steps - 1)
      for (size_t end = size; end >= steps * step && made < MOST_CUTS; made++) {
        pw_mutant_load(&self->mutant, &opened);
        self->mutant.leader = k;
        pw_havoc_replace(&self->mutant.parts[k], end - steps * step, steps * step, (pw_span){0});
        pw_trial_add(self, PW_ORIGIN_NONE);
        end -= (steps > 4 ? steps / 2 : 1) * step;
      }
  }
}

/* One round of delta debugging. False unless a smaller case fails at the same site. */
static bool cut_failure(pw_trial *self, pw_parcel *failure, const pw_budget *budget) {
  pw_trial_begin(self);
  add_cuts(self, pw_span_of(&failure->input));
  if (self->batch.case_count == 1 || !pw_trial_run(self, budget, &(pw_error){0})) return false;
  const pw_run *runs = self->batch.runs.items;
  pw_span rest = pw_span_of(&self->batch.cases), best = pw_span_of(&failure->input);
  for (size_t i = 0; i < self->batch.runs.count; i++) {
    pw_span input = pw_batch_next(&rest);
    if (runs[i].end == failure->end && runs[i].site == runs[0].site && input.size < best.size)
      best = input;
  }
  if (best.size == failure->input.size) return false;
  pw_text_clear(&failure->input);
  pw_text_append(&failure->input, best.bytes, best.size);
  return true;
}

/* Tries the next few simpler cases, and takes the first that fails at the same site. False if there
 * are no more. */
static bool try_simpler(pw_trial *self, pw_parcel *failure, size_t *way, bool *has_shrunk,
                        const pw_budget *budget) {
  pw_editor *editor = self->runner->editor;
  size_t ways[1 + MOST_SIMPLER] = {0};
  pw_trial_begin(self);
  pw_case opened;
  pw_case_open(&opened, &self->fields, pw_span_of(&failure->input));
  pw_mutant_load(&self->mutant, &opened);
  do {
    ways[self->batch.case_count] = self->batch.case_count ? (*way)++ : 0;
    pw_trial_add(self, PW_ORIGIN_NONE);
  } while (self->batch.case_count < PW_COUNT(ways) &&
           editor->shrink(editor, &opened, way, pw_mutant_restructure(&self->mutant)));
  self->batch.described = 1;
  if (self->batch.case_count == 1 || !pw_trial_run(self, budget, &(pw_error){0})) return false;
  const pw_run *runs = self->batch.runs.items;
  pw_span rest = pw_span_of(&self->batch.cases);
  for (size_t i = 0; i < self->batch.runs.count; i++) {
    pw_span input = pw_batch_next(&rest);
    if (!i || runs[i].end != failure->end || runs[i].site != runs[0].site) continue;
    pw_text_clear(&failure->input);
    pw_text_append(&failure->input, input.bytes, input.size);
    *way = ways[i];
    return *has_shrunk = true;
  }
  return self->batch.runs.count != 0;
}

/* It goes through the editor's ways for as long as any of them helps. */
static void shrink_structure(pw_trial *self, pw_parcel *failure, const pw_budget *budget) {
  uint64_t limit = self->cost + PW_TUNED(fuzz_shrink_cost);
  for (bool has_shrunk = true; has_shrunk;) {
    has_shrunk = false;
    for (size_t way = 0;
         self->cost < limit && try_simpler(self, failure, &way, &has_shrunk, budget);) {
    }
  }
}

static void shrink(pw_trial *self, pw_parcel *failure, const pw_budget *budget) {
  if (self->runner->editor) {
    shrink_structure(self, failure, budget);
    return;
  }
  pw_budget part = pw_budget_part(budget, PW_TUNED(fuzz_shrink_seconds));
  /* The budget is looked at between rounds, since a runner that passes it starts afresh. */
  while (pw_budget_left(&part) > 0 && cut_failure(self, failure, budget)) {
  }
}

bool pw_trial_follow_up(pw_trial *trial, const pw_budget *budget, pw_error *error) {
  bool ok = true;
  for (unsigned i = 0; ok && trial->repairs.case_count && i < PW_TUNED(fuzz_most_repairs); i++)
    ok = run_repairs(trial, budget, error);
  pw_batch_clear(&trial->repairs);
  trial->batch.watched_count = 0;
  while (trial->failures.count) {
    pw_parcel failure = PW_POP(trial->failures);
    if (ok && failure.end != PW_END_TIME) shrink(trial, &failure, budget);
    pw_campaign_add_failure(trial->campaign, pw_span_of(&failure.input), failure.end);
    pw_text_free(&failure.input);
  }
  return ok;
}

void pw_trial_free(pw_trial *trial) {
  trial->runner->free(trial->runner);
  pw_batch_free(&trial->batch);
  pw_batch_free(&trial->repairs);
  pw_mutant_free(&trial->mutant);
  PW_RELEASE(trial->origins);
  PW_RELEASE(trial->substitutions);
  pw_parcels_free(&trial->failures);
}
