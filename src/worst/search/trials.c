#include "worst/search/trials.h"

#include "worst/search/suspects.h"

uint64_t pw_trials_size(const pw_pattern_search *search, const pw_pattern_set *set) {
  return search->is_direct ? search->context->options->size
                           : pw_sizer_size(&search->sizer, set, search->k);
}

static bool add_runs(pw_pattern_search *search, const pw_pattern_set *set) {
  const pw_sizer *sizer = &search->sizer;
  uint64_t longer = pw_sizer_size(sizer, set, 2 * search->k);
  pw_inputs ignored;
  return (search->is_direct || pw_worst_describe_inputs(search->context, longer, &ignored)) &&
         pw_sizer_add(sizer, set, pw_trials_size(search, set), &search->gauge) &&
         (search->is_direct || pw_sizer_add(sizer, set, longer, &search->gauge));
}

void pw_trials_add(pw_trials *trials, const pw_pattern_set *set) {
  pw_pattern_search *search = trials->search;
  search->patterns++;
  pw_text_clear(&trials->packed);
  pw_pattern_set_pack(set, search->sizer.input_count, &trials->packed);
  if ((*pw_map_at(&search->tried, pw_hash_bytes(trials->packed.bytes, trials->packed.size)))++ ||
      !add_runs(search, set))
    return;
  pw_pattern_set_unpack(&trials->packed, &trials->sets[trials->count++]);
  if (trials->count == PW_MOST_TRIALS) pw_trials_run(trials);
}

/* True if the pattern is worth a ladder, for that counter. */
static bool judge(pw_pattern_search *search, const pw_pattern_set *set, const pw_reading *readings,
                  uint32_t *counter) {
  pw_reading pair[] = {{.end = PW_END_RETURNED}, readings[!search->is_direct]};
  if (!search->is_direct) pair[0] = readings[0];
  *counter = PW_POOL_TOTAL;
  if (pair[0].end != PW_END_RETURNED || pair[1].end != PW_END_RETURNED)
    return pair[1].end == PW_END_EFFORT;
  pw_slope slope = {pair, 2, search->is_direct ? 0 : pw_sizer_size(&search->sizer, set, 0)};
  bool is_news = pw_pool_offer(&search->pool, &search->gauge, set, slope,
                               search->is_direct ? 1 : search->k) == PW_POOL_NEWS;
  if (is_news) pw_note_news(search);
  return !search->is_direct && pw_suspects_find(search, set, slope, is_news, counter);
}

/* A ladder needs the gauge, so it waits until all the readings have been judged. */
void pw_trials_run(pw_trials *trials) {
  pw_pattern_search *search = trials->search;
  bool is_suspect[PW_MOST_TRIALS];
  uint32_t counters[PW_MOST_TRIALS];
  size_t count = trials->count, runs = search->is_direct ? 1 : 2;
  trials->count = 0;
  pw_gauge_run(&search->gauge, search->run_work, false);
  for (size_t i = 0; i < count; i++)
    is_suspect[i] =
        judge(search, &trials->sets[i], search->gauge.readings.items + runs * i, &counters[i]);
  for (size_t i = 0; i < count; i++)
    if (is_suspect[i]) pw_suspects_examine(search, &trials->sets[i], counters[i]);
}
