#include "fuzz/fuzzer.h"

#include "base/tunables.h"
#include "fuzz/checksums.h"
#include "fuzz/mutation/editor.h"
#include "fuzz/mutation/mutator.h"
#include "fuzz/tokens.h"
#include "fuzz/trial.h"

enum { LEAST_MUTANTS = 8, MOST_OFFERED = 128, MOST_MATCHES = 8, MOST_MUTATOR_FAILURES = 8 };

/* Each batch of mutants starts with the next parent, so that describing it takes no extra request.
 */
struct pw_fuzzer {
  pw_trial trial;
  pw_mutator mutator;
  pw_parent parent, next;
  bool has_parent;
  bool is_fresh;  /* the parent has had no mutants yet */
  pw_text donors; /* as the cases of a batch are */
  unsigned mutator_failures;
};

pw_fuzzer *pw_fuzzer_new(pw_campaign *campaign, pw_runner *runner, uint64_t seed) {
  pw_fuzzer *self = pw_memory_new(1, sizeof *self);
  self->trial = (pw_trial){.campaign = campaign, .runner = runner, .random = {seed}};
  self->mutator.havoc.random.state = pw_hash_mix(seed, 1);
  self->mutator.draw.random.state = pw_hash_mix(seed, 2);
  if (runner->editor) runner->editor->havoc = &self->mutator.havoc;
  return self;
}

static void free_parent(pw_parent *parent) {
  pw_text_free(&parent->input);
  PW_RELEASE(parent->hits);
  PW_RELEASE(parent->comparisons);
}

void pw_fuzzer_free(pw_fuzzer *fuzzer) {
  if (!fuzzer) return;
  pw_trial_free(&fuzzer->trial);
  pw_mutator_free(&fuzzer->mutator);
  free_parent(&fuzzer->parent);
  free_parent(&fuzzer->next);
  pw_text_free(&fuzzer->donors);
  free(fuzzer);
}

/* ---- The inbox ---- */

/* The inbox is a stack, and each entry's first case is to run first. */
static void offer_first_cases(pw_trial *trial) {
  pw_campaign *campaign = trial->campaign;
  pw_editor *editor = trial->runner->editor;
  pw_text structure = {0};
  pthread_mutex_lock(&campaign->lock);
  for (size_t entry = 0; !campaign->has_first_cases && entry < campaign->entry_count; entry++)
    for (size_t i = campaign->is_settled[entry] ? 0 : editor->count_first(editor, entry); i--;) {
      pw_text_clear(&structure);
      if (!editor->first(editor, entry, i, &structure)) continue;
      PW_PUSH(campaign->inbox, (pw_parcel){.origin = PW_ORIGIN_FILE});
      pw_case_add_structured(&PW_LAST(campaign->inbox).input, entry, pw_span_of(&structure));
    }
  campaign->has_first_cases = true;
  pthread_mutex_unlock(&campaign->lock);
  pw_text_free(&structure);
}

static void take_offered(pw_trial *trial) {
  pw_campaign *campaign = trial->campaign;
  pthread_mutex_lock(&campaign->lock);
  while (campaign->inbox.count && trial->batch.case_count < MOST_OFFERED) {
    pw_parcel offered = PW_POP(campaign->inbox);
    pw_trial_load(trial, pw_span_of(&offered.input));
    pw_trial_add(trial, offered.origin);
    pw_text_free(&offered.input);
  }
  pw_checksums_watch(campaign, NULL, 0, &trial->random, &trial->batch);
  pthread_mutex_unlock(&campaign->lock);
}

/* What the runner has left out goes back. */
static bool run_offered(pw_trial *trial, const pw_budget *budget, pw_error *error) {
  trial->batch.described = trial->batch.case_count;
  if (!pw_trial_run(trial, budget, error)) return false;
  pw_trial_absorb(trial);
  pw_span rest = pw_span_of(&trial->batch.cases);
  for (size_t i = 0; i < trial->batch.case_count; i++) {
    pw_span input = pw_batch_next(&rest);
    if (i >= trial->batch.runs.count)
      pw_campaign_offer(trial->campaign, input, trial->origins.items[i]);
  }
  return pw_trial_follow_up(trial, budget, error);
}

/* ---- Mutants ---- */

static void pick_donors(pw_fuzzer *self, const pw_corpus *corpus) {
  pw_text_clear(&self->donors);
  for (size_t i = 0; i < PW_TUNED(fuzz_donors); i++) {
    const pw_text *donor =
        &corpus->seeds.items[pw_random_below(&self->trial.random, corpus->seeds.count)].input;
    pw_case_add_part(&self->donors, pw_span_of(donor));
  }
  self->mutator.donors.count = 0;
  for (pw_span rest = pw_span_of(&self->donors); rest.size;) {
    PW_RESERVE(self->mutator.donors, self->mutator.donors.count + 1);
    pw_case_open(&self->mutator.donors.items[self->mutator.donors.count++], &self->trial.fields,
                 pw_batch_next(&rest));
  }
}

static void find_substitutions(pw_fuzzer *self, const pw_case *opened) {
  pw_substitutions *found = &self->trial.substitutions;
  for (size_t i = 0; i < self->parent.comparisons.count; i++) {
    size_t before = found->count;
    pw_substitutions_find(opened, &self->parent.comparisons.items[i], MOST_MATCHES, found);
    if (found->count > before)
      pw_checksums_consider(self->trial.campaign, &self->parent.comparisons.items[i]);
  }
}

/* Takes from the campaign all that a batch needs. Gives the number of mutants to make. */
static size_t prepare(pw_fuzzer *self, const pw_case *opened) {
  pw_trial *trial = &self->trial;
  const pw_corpus *corpus = &trial->campaign->corpus;
  self->next.seed = pw_corpus_pick(corpus, &trial->random);
  const pw_text *next = pw_corpus_input(corpus, self->next.seed, &trial->random);
  self->next.is_variant = next == &corpus->seeds.items[self->next.seed].variant;
  pw_text_clear(&self->next.input);
  pw_text_append(&self->next.input, pw_text_string(next), next->size);
  trial->substitutions.count = 0;
  if (!self->has_parent) return 0;
  const pw_seed *seed = &corpus->seeds.items[self->parent.seed];
  self->is_fresh = !seed->picks;
  /* Where a seed's operands stand in it changes as it shrinks and drifts. */
  if (!(seed->picks & (seed->picks - 1))) find_substitutions(self, opened);
  pick_donors(self, corpus);
  const pw_campaign *campaign = trial->campaign;
  pw_tokens_pick(campaign->corpus.counted, campaign->corpus.origins, &campaign->dictionary,
                 &self->parent, &trial->random, &self->mutator.havoc.tokens);
  trial->parent = self->parent.seed;
  trial->parent_path = self->parent.path;
  /* Now and then the drift starts again from the seed. */
  trial->drifts = self->parent.is_variant || !seed->variant.size ||
                  seed->picks % PW_TUNED(fuzz_drift_length) == 0;
  pw_corpus_keep(corpus, trial->parent, &trial->batch);
  pw_checksums_watch(trial->campaign, self->parent.comparisons.items,
                     self->parent.comparisons.count, &trial->random, &trial->batch);
  size_t count = PW_TUNED(fuzz_batch_cost) / (seed->cost + PW_TUNED(fuzz_run_cost));
  return PW_MIN(PW_MAX(count, LEAST_MUTANTS), PW_TUNED(fuzz_batch_mutants));
}

static void add_substitutions(pw_trial *trial, const pw_case *opened) {
  const pw_substitutions *found = &trial->substitutions;
  size_t most = PW_TUNED(fuzz_most_substitutions);
  for (size_t i = 0; i < PW_MIN(found->count, most); i++) {
    pw_mutant_load(&trial->mutant, opened);
    pw_substitution_apply(
        &found->items[found->count <= most ? i : pw_random_below(&trial->random, found->count)],
        &trial->mutant);
    pw_trial_add(trial, PW_ORIGIN_SUBSTITUTION);
  }
}

/* A parser that reads past the end of its input does so only if that ends at the wrong place. */
static void add_truncations(pw_trial *trial, const pw_case *opened) {
  for (size_t k = 0; k < trial->fields.count; k++) {
    const pw_field *field = &trial->fields.items[k];
    size_t unit = pw_field_unit(field), step = field->step * unit, size = opened->parts[k].size;
    for (size_t left = PW_TUNED(fuzz_most_truncations); left && size >= field->least * unit + step;
         left--) {
      pw_mutant_load(&trial->mutant, opened);
      pw_havoc_resize(&trial->mutant.parts[k], size -= step);
      trial->mutant.leader = k;
      pw_trial_add(trial, PW_ORIGIN_HAVOC);
    }
  }
}

/* Seeds are as short as they can be, so what the program would read next is not there to be
 * changed. */
static void add_extensions(pw_trial *trial, const pw_case *opened) {
  for (size_t k = 0; PW_TUNED(fuzz_extends_seeds) && k < trial->fields.count; k++) {
    size_t size = opened->parts[k].size, most = pw_field_most_bytes(&trial->fields.items[k]);
    for (size_t added = 1; size + added / 2 < most; added *= 2) {
      pw_mutant_load(&trial->mutant, opened);
      pw_havoc_resize(&trial->mutant.parts[k], PW_MIN(size + added, most));
      trial->mutant.leader = k;
      pw_trial_add(trial, PW_ORIGIN_HAVOC);
    }
  }
}

static void mutate_for_user(void *context, pw_text *bytes, size_t most) {
  pw_fuzzer *self = context;
  pw_mutator_mutate_part(&self->mutator, self->trial.fields.raw - 1, bytes, most);
}

/* The user's mutator knows the format, so it replaces ours for as long as it works. */
static bool mutate_as_user_does(pw_fuzzer *self, const pw_budget *budget) {
  pw_trial *trial = &self->trial;
  if (!trial->campaign->corpus.counted->has_mutator || !trial->fields.raw ||
      self->mutator_failures == MOST_MUTATOR_FAILURES)
    return false;
  bool works = trial->runner->mutate(
      trial->runner, &trial->fields, &trial->mutant.parts[trial->fields.raw - 1],
      (uint32_t)pw_random_next(&trial->random), mutate_for_user, self, budget);
  if (pw_budget_left(budget) > 0) self->mutator_failures = works ? 0 : self->mutator_failures + 1;
  return works;
}

static void add_mutants(pw_fuzzer *self, const pw_case *opened, size_t count,
                        const pw_budget *budget) {
  pw_trial *trial = &self->trial;
  add_substitutions(trial, opened);
  if (self->is_fresh) {
    add_truncations(trial, opened);
    add_extensions(trial, opened);
  }
  for (size_t i = 0; i < count; i++) {
    pw_mutant_load(&trial->mutant, opened);
    if (!mutate_as_user_does(self, budget)) pw_mutator_mutate(&self->mutator, &trial->mutant);
    pw_trial_add(trial, PW_ORIGIN_HAVOC);
  }
}

/* A parent that has no mutant is run again, so that the count of runs always grows. */
static void add_edited(pw_fuzzer *self, const pw_case *opened, size_t count,
                       const pw_budget *budget) {
  pw_trial *trial = &self->trial;
  pw_editor *editor = trial->runner->editor;
  if (count)
    editor->adopt(editor, opened, self->mutator.donors.items, self->mutator.donors.count, budget);
  for (size_t i = 0; i < count; i++) {
    bool is_substitution = false;
    pw_mutant_load(&trial->mutant, opened);
    if (!editor->mutate(editor, pw_mutant_restructure(&trial->mutant), &is_substitution))
      pw_mutant_load(&trial->mutant, opened);
    pw_trial_add(trial, is_substitution ? PW_ORIGIN_SUBSTITUTION : PW_ORIGIN_HAVOC);
  }
}

static void adopt_next(pw_fuzzer *self) {
  const pw_batch *batch = &self->trial.batch;
  const pw_run *run = &batch->runs.items[0];
  pw_parent former = self->parent, *parent = &self->parent;
  *parent = self->next;
  self->next = former;
  parent->hits.count = parent->comparisons.count = 0;
  for (size_t i = 0; i < run->hit_count; i++)
    PW_PUSH(parent->hits, batch->hits.items[run->first_hit + i]);
  for (size_t i = 0; i < run->comparison_count; i++)
    PW_PUSH(parent->comparisons, batch->comparisons.items[run->first_comparison + i]);
  parent->path = run->path;
  self->has_parent = true;
}

static bool run_mutants(pw_fuzzer *self, const pw_budget *budget, pw_error *error) {
  pw_trial *trial = &self->trial;
  pw_campaign *campaign = trial->campaign;
  pw_case opened;
  pw_case_open(&opened, &trial->fields, pw_span_of(&self->parent.input));
  pthread_mutex_lock(&campaign->lock);
  campaign->has_lost_mutator |= self->mutator_failures == MOST_MUTATOR_FAILURES;
  bool has_seeds = campaign->corpus.seeds.count != 0;
  size_t count = has_seeds ? prepare(self, &opened) : 0;
  pthread_mutex_unlock(&campaign->lock);
  if (!has_seeds) return true;
  pw_trial_load(trial, pw_span_of(&self->next.input));
  pw_trial_add(trial, PW_ORIGIN_NONE);
  trial->batch.described = 1;
  (trial->runner->editor ? add_edited : add_mutants)(self, &opened, count, budget);
  uint64_t before = trial->cost;
  if (!pw_trial_run(trial, budget, error)) return false;
  if (!trial->batch.runs.count) return true;
  pw_trial_absorb(trial);
  if (self->has_parent) {
    pthread_mutex_lock(&campaign->lock);
    pw_corpus_charge(&campaign->corpus, self->parent.seed,
                     (pw_hits){self->parent.hits.items, self->parent.hits.count},
                     trial->cost - before);
    pthread_mutex_unlock(&campaign->lock);
  }
  adopt_next(self);
  return pw_trial_follow_up(trial, budget, error);
}

bool pw_fuzzer_step(pw_fuzzer *fuzzer, const pw_budget *budget, pw_error *error) {
  pw_trial_begin(&fuzzer->trial);
  if (fuzzer->trial.runner->editor) offer_first_cases(&fuzzer->trial);
  take_offered(&fuzzer->trial);
  return fuzzer->trial.batch.case_count ? run_offered(&fuzzer->trial, budget, error)
                                        : run_mutants(fuzzer, budget, error);
}

/* ---- Minimising ---- */

static int by_size(const void *first, const void *second) {
  const pw_seed *left = *(const pw_seed *const *)first, *right = *(const pw_seed *const *)second;
  if (left->ending != right->ending) return left->ending < right->ending ? -1 : 1;
  if (left->input.size != right->input.size) return left->input.size < right->input.size ? -1 : 1;
  return (left > right) - (left < right);
}

static void keep(pw_parcels *kept, pw_span input) {
  PW_PUSH(*kept, pw_parcel_of(input, PW_ORIGIN_NONE, PW_END_NONE));
}

/* Gives how many of the seeds have been judged. */
static size_t sift(pw_trial *trial, const pw_seed *const *seeds, size_t count, pw_corpus *cover,
                   const pw_budget *budget, pw_parcels *kept) {
  pw_trial_begin(trial);
  for (size_t i = 0; i < PW_MIN(count, MOST_OFFERED); i++) {
    pw_trial_load(trial, pw_span_of(&seeds[i]->input));
    pw_trial_add(trial, PW_ORIGIN_NONE);
  }
  const pw_batch *batch = &trial->batch;
  trial->batch.described = batch->case_count;
  if (pw_budget_left(budget) <= 0 || !pw_trial_run(trial, budget, &(pw_error){0})) return 0;
  pw_span rest = pw_span_of(&batch->cases);
  for (const pw_run *run = batch->runs.items; run < batch->runs.items + batch->runs.count; run++) {
    pw_span input = pw_batch_next(&rest);
    if (pw_corpus_consider(cover, input, run, pw_hits_of(batch, run), PW_ORIGIN_FILE))
      keep(kept, input);
  }
  return batch->runs.count;
}

/* A greedy cover from the smallest case up, as libFuzzer's merge makes. */
void pw_fuzzer_minimise(pw_fuzzer *fuzzer, const pw_budget *budget, pw_parcels *kept) {
  pw_campaign *campaign = fuzzer->trial.campaign;
  while (campaign->inbox.count && pw_budget_left(budget) > 0 &&
         pw_fuzzer_step(fuzzer, budget, &(pw_error){0})) {
  }
  PW_VECTOR(const pw_seed *) seeds = {0};
  for (size_t i = 0; i < campaign->corpus.seeds.count; i++)
    if (campaign->corpus.seeds.items[i].ending != PW_ENDING_FATAL)
      PW_PUSH(seeds, &campaign->corpus.seeds.items[i]);
  if (seeds.count) qsort((void *)seeds.items, seeds.count, sizeof(const pw_seed *), by_size);
  pw_corpus cover;
  pw_corpus_init(&cover, campaign->corpus.counted);
  size_t at = 0;
  for (size_t judged = 1; at < seeds.count && judged; at += judged)
    judged = sift(&fuzzer->trial, seeds.items + at, seeds.count - at, &cover, budget, kept);
  for (; at < seeds.count; at++) keep(kept, pw_span_of(&seeds.items[at]->input));
  for (size_t i = 0; i < campaign->inbox.count; i++)
    keep(kept, pw_span_of(&campaign->inbox.items[i].input));
  pw_corpus_free(&cover);
  PW_RELEASE(seeds);
}
