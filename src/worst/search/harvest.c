#include "worst/search/harvest.h"

#include "base/tunables.h"
#include "worst/core/effort.h"
#include "worst/search/polish.h"
#include "worst/search/tailor.h"

#include <string.h>

static int by_forecast(const void *left, const void *right) {
  const pw_lead *first = left, *second = right;
  if (first->forecast != second->forecast) return first->forecast < second->forecast ? 1 : -1;
  return (first->culprit.counter > second->culprit.counter) -
         (first->culprit.counter < second->culprit.counter);
}

static void sort_loops(pw_pattern_search *self) {
  if (self->loops.count) qsort(self->loops.items, self->loops.count, sizeof(pw_lead), by_forecast);
}

static void add_distinct(size_t input_count, const pw_pattern_set *set, pw_pattern_sets *sets) {
  pw_text own = {0}, other = {0};
  pw_pattern_set_pack(set, input_count, &own);
  bool is_new = true;
  for (size_t i = 0; is_new && i < sets->count; i++) {
    pw_text_clear(&other);
    pw_pattern_set_pack(&sets->items[i], input_count, &other);
    is_new = own.size != other.size || memcmp(own.bytes, other.bytes, own.size) != 0;
  }
  if (is_new) PW_PUSH(*sets, *set);
  pw_text_free(&own);
  pw_text_free(&other);
}

static void propose(pw_pattern_search *self, pw_lead lead, pw_evolved *evolved) {
  pw_tailor_lead(self, &lead);
  add_distinct(self->sizer.input_count, &lead.set, &evolved->best);
}

/* Each loop's pattern is polished for that loop's own count, and the costliest then for the total.
 */
static void propose_loops(pw_pattern_search *self, size_t most, pw_evolved *evolved) {
  double effort = self->thrift * PW_TUNED(worst_polish_effort);
  sort_loops(self);
  if (self->loops.count > most && pw_worst_is_gate(self->context))
    pw_ledger_gap(self->context->ledger, PW_GAP_LIMIT,
                  "%zu loops grew too fast, and only the costliest %zu were followed up",
                  self->loops.count, most);
  self->loops.count = PW_MIN(self->loops.count, most);
  for (size_t i = 0; i < self->loops.count; i++) {
    pw_lead *lead = &self->loops.items[i];
    pw_polish_lead(self, lead, lead->culprit.counter, effort);
  }
  sort_loops(self);
  if (!self->loops.count) return;
  pw_lead costliest = self->loops.items[0];
  costliest.culprit.is_loop = false;
  if (pw_polish_lead(self, &costliest, PW_POOL_TOTAL, effort)) propose(self, costliest, evolved);
  for (size_t i = 0; i < self->loops.count; i++) propose(self, self->loops.items[i], evolved);
}

static int by_density(const void *left, const void *right) {
  const pw_pool_entry *first = *(pw_pool_entry *const *)left;
  const pw_pool_entry *second = *(pw_pool_entry *const *)right;
  if (first->density != second->density) return first->density < second->density ? 1 : -1;
  if (first->length != second->length) return first->length < second->length ? -1 : 1;
  return first < second ? -1 : first > second;
}

/* The densest for each hottest line. */
static void propose_densest(pw_pattern_search *self, size_t most, pw_evolved *evolved) {
  PW_VECTOR(const pw_pool_entry *) sorted = {0};
  for (size_t i = 0; i < self->pool.entries.count; i++)
    if (self->pool.entries.items[i].places) PW_PUSH(sorted, &self->pool.entries.items[i]);
  if (sorted.count) qsort((void *)sorted.items, sorted.count, sizeof(void *), by_density);
  pw_lead lead = {0};
  for (size_t i = 0, taken = 0; i < sorted.count; i++) {
    const pw_pool_entry *entry = sorted.items[i];
    bool is_wanted = taken < most && !(entry->is_steep && self->loops.count);
    for (size_t k = 0; is_wanted && k < taken; k++)
      is_wanted = !pw_is_same_line(sorted.items[k]->hottest, entry->hottest);
    if (!is_wanted) continue;
    pw_pattern_set_unpack(&entry->packed, &lead.set);
    propose(self, lead, evolved);
    sorted.items[taken++] = entry;
  }
  PW_RELEASE(sorted);
}

static void offer_wordy(const pw_pattern_search *self, const pw_pattern_set *set, size_t most,
                        pw_evolved *evolved) {
  size_t count = self->sizer.input_count;
  if (evolved->wordy.count < most && pw_pattern_set_has(set, count, PW_FORM_WORD) &&
      !pw_pattern_set_has(set, count, PW_FORM_STAIR))
    add_distinct(count, set, &evolved->wordy);
}

/* The shortest of the pool, which have room for the most words, and then those that are proposed.
 */
static void list_wordy(const pw_pattern_search *self, pw_evolved *evolved) {
  size_t most = PW_TUNED(worst_wordy_patterns);
  pw_pattern_set set = {0};
  for (uint32_t length = 0; length < PW_MAX_SEGMENT && evolved->wordy.count < most; length++)
    for (size_t i = 0; i < self->pool.entries.count; i++) {
      const pw_pool_entry *entry = &self->pool.entries.items[i];
      if (!entry->places || entry->length != length) continue;
      pw_pattern_set_unpack(&entry->packed, &set);
      offer_wordy(self, &set, most, evolved);
    }
  for (size_t i = 0; i < evolved->best.count; i++)
    offer_wordy(self, &evolved->best.items[i], 2 * most, evolved);
}

void pw_harvest_patterns(pw_pattern_search *search, size_t most, pw_evolved *evolved) {
  propose_loops(search, pw_worst_is_gate(search->context) ? PW_TUNED(worst_most_loops) : most,
                evolved);
  double leading = search->loops.count ? search->loops.items->forecast : 0;
  if (search->costliest.forecast > leading) propose(search, search->costliest, evolved);
  propose_densest(search, PW_MAX(most - PW_MIN(most, evolved->best.count), 1), evolved);
  list_wordy(search, evolved);
}
