#include "fuzz/campaign.h"

#include "base/tunables.h"

#include <string.h>

/* One path in so many is counted, until the count is beyond any search. */
enum { PATH_SAMPLING = 256, MOST_SAMPLED_PATHS = 1 << 18 };

pw_campaign *pw_campaign_new(const pw_fields *fields, size_t entry_count, pw_tokens dictionary) {
  pw_campaign *self = pw_memory_new(1, sizeof *self);
  pthread_mutex_init(&self->lock, NULL);
  self->fields = *fields;
  self->entry_count = entry_count;
  self->is_settled = pw_memory_new(entry_count, sizeof *self->is_settled);
  self->dictionary = dictionary;
  self->started = pw_budget_now();
  return self;
}

void pw_parcels_free(pw_parcels *parcels) {
  while (parcels->count) pw_text_free(&PW_POP(*parcels).input);
  PW_RELEASE(*parcels);
}

void pw_campaign_free(pw_campaign *campaign) {
  if (!campaign) return;
  pw_names_free(&campaign->names);
  pw_corpus_free(&campaign->corpus);
  pw_parcels_free(&campaign->inbox);
  pw_parcels_free(&campaign->failures);
  for (size_t i = 0; i < 2; i++) {
    PW_RELEASE(campaign->unchecked.lists[i]);
    PW_RELEASE(campaign->untraced.lists[i]);
  }
  pw_map *maps[] = {&campaign->faults, &campaign->former_checksums, &campaign->questions,
                    &campaign->attempts, &campaign->paths};
  for (size_t i = 0; i < PW_COUNT(maps); i++) pw_map_free(maps[i]);
  PW_RELEASE(campaign->history);
  free(campaign->is_settled);
  pthread_mutex_destroy(&campaign->lock);
  free(campaign);
}

pw_parcel pw_parcel_of(pw_span input, pw_origin origin, pw_end end) {
  pw_parcel parcel = {.origin = origin, .end = end};
  pw_text_append(&parcel.input, input.bytes, input.size);
  return parcel;
}

void pw_campaign_begin(pw_campaign *campaign, const pw_instrumentation *counted) {
  pthread_mutex_lock(&campaign->lock);
  pw_corpus_init(&campaign->corpus, counted);
  campaign->corpus.is_settled = campaign->is_settled;
  /* What the search has found so far is in the inbox, and is to fade at once. */
  campaign->shares = (pw_shares){0};
  for (const pw_counted_edge *edge = counted->edges.items;
       edge < counted->edges.items + counted->edges.count; edge++)
    if (edge->location) *pw_map_at(&campaign->questions, edge->location) = edge->branch + 1;
  /* A case with no parts stands for the least of each field. */
  if (!campaign->fields.is_structured)
    PW_PUSH(campaign->inbox,
            pw_parcel_of((pw_span){(const uint8_t *)"", 0}, PW_ORIGIN_HAVOC, PW_END_NONE));
  pthread_mutex_unlock(&campaign->lock);
}

void pw_campaign_copy_fields(pw_campaign *campaign, pw_fields *fields) {
  pthread_mutex_lock(&campaign->lock);
  *fields = campaign->fields;
  pthread_mutex_unlock(&campaign->lock);
}

/* Another path may take more of an open field than this one did. */
static void learn_field(pw_campaign *self, const pw_input *input) {
  pw_fields *fields = &self->fields;
  size_t at = pw_fields_find(fields, input->name);
  if (at == PW_MAX_INPUTS) return;
  pw_field *field = &fields->items[at];
  if (at == fields->count) {
    fields->count++;
    *field = (pw_field){.shape = *input, .step = 1, .is_optional = true, .is_open = true};
    field->shape.values = NULL;
    field->shape.name = pw_names_text(
        &self->names, pw_names_intern(&self->names, input->name, strlen(input->name)), NULL);
  } else if (field->is_open && input->count > field->shape.count) {
    field->shape.count = 2 * input->count;
    field->shape.dimensions[0] = (uint32_t)field->shape.count;
    field->shape.rank = 1;
  }
}

void pw_campaign_learn_fields(pw_campaign *campaign, const pw_inputs *inputs) {
  pthread_mutex_lock(&campaign->lock);
  for (size_t k = 0; k < inputs->count; k++) learn_field(campaign, &inputs->items[k]);
  pthread_mutex_unlock(&campaign->lock);
}

void pw_campaign_offer(pw_campaign *campaign, pw_span input, pw_origin origin) {
  pthread_mutex_lock(&campaign->lock);
  PW_PUSH(campaign->inbox, pw_parcel_of(input, origin, PW_END_NONE));
  pthread_mutex_unlock(&campaign->lock);
}

void pw_campaign_offer_inputs(pw_campaign *campaign, const pw_inputs *inputs, pw_origin origin) {
  pw_campaign_learn_fields(campaign, inputs);
  pw_parcel parcel = {.origin = origin};
  pthread_mutex_lock(&campaign->lock);
  pw_case_from_inputs(&campaign->fields, inputs, &parcel.input);
  PW_PUSH(campaign->inbox, parcel);
  pthread_mutex_unlock(&campaign->lock);
}

void pw_campaign_add_failure(pw_campaign *campaign, pw_span input, pw_end end) {
  pthread_mutex_lock(&campaign->lock);
  PW_PUSH(campaign->failures, pw_parcel_of(input, PW_ORIGIN_NONE, end));
  pthread_mutex_unlock(&campaign->lock);
}

bool pw_campaign_take_failure(pw_campaign *campaign, pw_parcel *failure) {
  pthread_mutex_lock(&campaign->lock);
  bool has_one = campaign->failures.count != 0;
  if (has_one) *failure = PW_POP(campaign->failures);
  pthread_mutex_unlock(&campaign->lock);
  return has_one;
}

size_t pw_campaign_take_seed(pw_campaign *campaign, pw_seed_queue *queue, pw_text *input) {
  pthread_mutex_lock(&campaign->lock);
  size_t list = queue->lists[true].count != 0;
  size_t number = queue->lists[list].count ? PW_POP(queue->lists[list]) + 1 : 0;
  if (number) {
    const pw_text *seed = &campaign->corpus.seeds.items[number - 1].input;
    pw_text_clear(input);
    pw_text_append(input, pw_text_string(seed), seed->size);
  }
  pthread_mutex_unlock(&campaign->lock);
  return number;
}

/* Points lie ever further apart, so a long campaign has few. */
static void note_progress(pw_campaign *self) {
  pw_progress now = {pw_budget_now() - self->started, self->corpus.covered};
  size_t count = self->history.count;
  if (count > 1 && now.seconds < 1.1 * self->history.items[count - 2].seconds)
    self->history.count--;
  PW_PUSH(self->history, now);
}

static pw_side side_of(pw_origin origin) {
  return origin == PW_ORIGIN_SOLVER   ? PW_SIDE_SOLVING
         : origin == PW_ORIGIN_SEARCH ? PW_SIDE_SEARCH
                                      : PW_SIDE_MUTATION;
}

pw_gain pw_campaign_absorb(pw_campaign *campaign, pw_span input, const pw_batch *batch,
                           const pw_run *run, pw_origin origin) {
  campaign->runs[origin]++;
  if (run->path % PATH_SAMPLING == 1 && campaign->paths.count < MOST_SAMPLED_PATHS)
    pw_map_at(&campaign->paths, run->path);
  if (!run->is_described && campaign->corpus.seeds.count) return PW_GAIN_NONE;
  pw_gain gain = pw_corpus_consider(&campaign->corpus, input, run, pw_hits_of(batch, run), origin);
  if (!gain) return gain;
  uint32_t seed = (uint32_t)campaign->corpus.seeds.count - 1;
  pw_case opened;
  pw_case_open(&opened, &campaign->fields, input);
  campaign->corpus.seeds.items[seed].entry = (uint32_t)pw_case_entry(&opened);
  campaign->cost_at_gain = campaign->cost;
  PW_PUSH(campaign->unchecked.lists[gain == PW_GAIN_EDGE], seed);
  if (gain == PW_GAIN_EDGE && !pw_corpus_is_settled(&campaign->corpus, seed))
    PW_PUSH(campaign->untraced.lists[true], seed);
  pw_end fault = campaign->corpus.seeds.items[seed].fault;
  if (fault) PW_PUSH(campaign->failures, pw_parcel_of(input, origin, fault));
  campaign->gains[origin]++;
  pw_shares_credit(&campaign->shares, side_of(origin),
                   gain == PW_GAIN_EDGE ? 1 : PW_TUNED(share_count_gain));
  if (gain == PW_GAIN_EDGE) note_progress(campaign);
  return gain;
}

uint64_t pw_campaign_runs(const pw_campaign *campaign) {
  uint64_t runs = 0;
  for (size_t i = 0; i < PW_ORIGIN_COUNT; i++) runs += campaign->runs[i];
  return runs;
}

double pw_campaign_paths(const pw_campaign *campaign) {
  return (double)campaign->paths.count * PATH_SAMPLING;
}
