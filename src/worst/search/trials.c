#include "worst/search/trials.h"

#include "base/tunables.h"
#include "worst/search/suspects.h"

#include <math.h>

/* What is to be done with a pattern once the gauge is free again. */
typedef struct verdict {
  pw_reading first; /* a copy, if it is to be run again */
  bool is_suspect;
  uint32_t counter;
} verdict;

uint64_t pw_trials_size(const pw_pattern_search *search, const pw_pattern_set *set) {
  return search->is_direct ? search->context->options->size
                           : pw_sizer_size(&search->sizer, set, search->k);
}

void pw_trials_add(pw_trials *trials, const pw_pattern_set *set) {
  pw_pattern_search *search = trials->search;
  size_t input_count = search->sizer.input_count;
  search->patterns++;
  pw_text_clear(&trials->packed);
  pw_pattern_set_pack(set, input_count, &trials->packed);
  if ((*pw_map_at(&search->tried, pw_hash_bytes(trials->packed.bytes, trials->packed.size)))++ ||
      !pw_sizer_add(&search->sizer, set, pw_trials_size(search, set), &search->gauge))
    return;
  pw_pattern_set_unpack(&trials->packed, &trials->sets[trials->count++]);
  if (trials->count == PW_MOST_TRIALS) pw_trials_run(trials);
}

/* A pattern that counts as a shorter one did is unlikely to grow otherwise. */
static bool is_new_path(pw_pattern_search *search, const pw_pattern_set *set,
                        const pw_reading *reading) {
  uint64_t *least = pw_map_at(&search->paths, pw_hash_mix(reading->path, reading->total));
  uint64_t length = pw_pattern_set_length(set, search->sizer.input_count);
  if (*least && *least <= length &&
      (search->is_direct || reading->work >= PW_TUNED(worst_skipped_work)))
    return false;
  *least = length;
  return true;
}

/* True if it is news. */
static bool offer(pw_trials *self, const pw_pattern_set *set, pw_slope slope, uint64_t step) {
  pw_pattern_search *search = self->search;
  if (pw_pool_offer(&search->pool, &search->gauge, set, slope, step, self->picks) != PW_GAIN_NEW)
    return false;
  pw_note_news(search);
  return true;
}

static void read_first(pw_trials *self, const pw_pattern_set *set, const pw_reading *reading,
                       verdict *made) {
  pw_pattern_search *search = self->search;
  if (reading->end == PW_END_EFFORT)
    *made = (verdict){.is_suspect = true, .counter = PW_POOL_TOTAL};
  if (reading->end != PW_END_RETURNED || !is_new_path(search, set, reading)) return;
  if (search->is_direct)
    offer(self, set, (pw_slope){(pw_reading[]){{0}, *reading}, 2, 0}, 1);
  else
    made->first = pw_reading_copy(reading);
}

static void read_second(pw_trials *self, const pw_pattern_set *set, const pw_reading *reading,
                        verdict *made) {
  pw_pattern_search *search = self->search;
  made->is_suspect = reading->end == PW_END_EFFORT;
  made->counter = PW_POOL_TOTAL;
  if (reading->end != PW_END_RETURNED) return;
  pw_slope slope = {(pw_reading[]){made->first, *reading}, 2,
                    pw_sizer_size(&search->sizer, set, 0)};
  uint32_t suspect = pw_suspects_find(search, set, slope, offer(self, set, slope, search->k));
  made->is_suspect = suspect != 0;
  made->counter = suspect - 1;
}

void pw_trials_run(pw_trials *trials) {
  pw_pattern_search *search = trials->search;
  pw_gauge *gauge = &search->gauge;
  const pw_pattern_set *sets = trials->sets;
  verdict verdicts[PW_MOST_TRIALS] = {0};
  size_t again[PW_MOST_TRIALS], count = 0;
  pw_gauge_run(gauge, search->run_work, false);
  for (size_t i = 0; i < trials->count; i++) {
    read_first(trials, &sets[i], &gauge->readings.items[i], &verdicts[i]);
    if (verdicts[i].first.hits &&
        pw_sizer_add(&search->sizer, &sets[i],
                     pw_sizer_size(&search->sizer, &sets[i], 2 * search->k), gauge))
      again[count++] = i;
  }
  pw_gauge_run(gauge, search->run_work, false);
  for (size_t i = 0; i < count; i++)
    read_second(trials, &sets[again[i]], &gauge->readings.items[i], &verdicts[again[i]]);
  for (size_t i = 0; i < trials->count; i++) {
    free(verdicts[i].first.hits);
    if (verdicts[i].is_suspect)
      pw_suspects_examine(search, &sets[i], verdicts[i].counter,
                          verdicts[i].counter == PW_POOL_TOTAL ? 1 : search->k);
  }
  trials->count = 0;
}
