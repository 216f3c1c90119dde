#include "bugs/exchange.h"

#include "base/tunables.h"

#include <math.h>

static void offer(void *campaign, pw_span input) {
  pw_campaign_offer(campaign, input, PW_ORIGIN_FILE);
}

static bool write_all(pw_hybrid *self, const pw_parcels *cases, pw_error *error) {
  pw_fields fields;
  pw_campaign_copy_fields(self->campaign, &fields);
  for (size_t i = 0; i < cases->count; i++)
    if (!pw_corpus_folder_write(&self->folder, &fields, pw_span_of(&cases->items[i].input), error))
      return false;
  return true;
}

static void take_unsaved(pw_corpus *corpus, pw_parcels *cases) {
  for (pw_seed *seed = corpus->seeds.items; seed < corpus->seeds.items + corpus->seeds.count;
       seed++) {
    if (seed->is_saved || seed->ending == PW_ENDING_FATAL) continue;
    seed->is_saved = true;
    PW_PUSH(*cases, pw_parcel_of(pw_span_of(&seed->input), PW_ORIGIN_NONE, PW_END_NONE));
  }
}

void pw_exchange_if_due(pw_hybrid *hybrid) {
  pw_campaign *campaign = hybrid->campaign;
  bool updates = hybrid->round->options->updates_corpus;
  if (!hybrid->folder.path) return;
  pw_parcels unsaved = {0};
  pthread_mutex_lock(&campaign->lock);
  bool is_due = pw_budget_now() >= hybrid->next_exchange;
  if (is_due) hybrid->next_exchange = INFINITY;
  if (is_due && updates && campaign->corpus.seeds.count) take_unsaved(&campaign->corpus, &unsaved);
  pthread_mutex_unlock(&campaign->lock);
  if (!is_due) return;
  /* A folder that cannot be written is reported at the end, when all is written again. */
  write_all(hybrid, &unsaved, &(pw_error){0});
  pw_parcels_free(&unsaved);
  pw_fields fields;
  pw_campaign_copy_fields(campaign, &fields);
  pw_corpus_folder_read(&hybrid->folder, &fields, offer, campaign);
  pthread_mutex_lock(&campaign->lock);
  if (updates) hybrid->next_exchange = pw_budget_now() + PW_TUNED(fuzz_exchange_seconds);
  pthread_mutex_unlock(&campaign->lock);
}

void pw_exchange_finish(pw_hybrid *hybrid, const pw_parcels *kept, bool are_all) {
  pw_error error;
  if (!write_all(hybrid, kept, &error)) {
    pw_ledger_warn(hybrid->round->options->ledger, "the corpus was not updated: %s", error.message);
    return;
  }
  pw_map hashes = {0};
  for (size_t i = 0; i < kept->count; i++)
    pw_map_at(&hashes, pw_corpus_folder_hash(pw_span_of(&kept->items[i].input)));
  if (are_all) pw_corpus_folder_prune(&hybrid->folder, &hashes);
  pw_map_free(&hashes);
}
