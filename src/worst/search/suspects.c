#include "worst/search/suspects.h"

#include "base/tunables.h"
#include "worst/core/effort.h"

#include <math.h>

/* An edge that seems to grow too fast, and then stops, would take all the time. */
static bool may_examine(const pw_pattern_search *self, uint32_t counter) {
  const uint64_t *wasted = pw_map_find(&self->wasted, counter);
  double spent = (double)(pw_effort_spent(self->context) - self->first_effort);
  double share = PW_TUNED(worst_suspect_share) / (double)(self->wasted.count + 1);
  return !wasted || (double)*wasted < share * (spent + PW_TUNED(worst_suspect_credit));
}

static void find_unknown(pw_pattern_search *search, const pw_pattern_set *set, pw_slope slope) {
  search->known.length = pw_pattern_set_length(set, search->sizer.input_count);
  pw_culprits_find(&search->gauge, slope, PW_TUNED(worst_suspect_degree), &search->suspects);
  pw_culprits_sift(&search->gauge, &search->known, slope, &search->suspects);
}

bool pw_suspects_find(pw_pattern_search *search, const pw_pattern_set *set, pw_slope slope,
                      bool is_news, uint32_t *counter) {
  find_unknown(search, set, slope);
  for (size_t i = 0; i < search->suspects.count; i++) {
    *counter = search->suspects.items[i].counter;
    if (is_news || may_examine(search, *counter)) return true;
  }
  return false;
}

/* From the two readings that are nearest to the size asked for. */
static double forecast(const pw_pattern_search *self, const pw_reading *readings, size_t count) {
  double wanted = (double)self->context->options->size;
  size_t at = 1;
  while (at + 1 < count && (double)readings[at].size < wanted) at++;
  double sizes[] = {(double)readings[at - 1].size, (double)readings[at].size};
  double cost = log((double)readings[at].total + 2);
  double rise = cost - log((double)readings[at - 1].total + 2);
  double degree = rise / log(sizes[1] / sizes[0]);
  cost += degree > PW_POLYNOMIAL_DEGREE ? rise * (wanted - sizes[1]) / (sizes[1] - sizes[0])
                                        : degree * log(wanted / sizes[1]);
  /* No polynomial gets this far. The noise in an exponential's rate must not outweigh brevity. */
  const double astronomical = 100;
  return cost > astronomical ? astronomical + log(cost / astronomical) : PW_MAX(cost, 1);
}

static void offer_costly(pw_pattern_search *self, const pw_pattern_set *set, double expected) {
  if (expected > self->costliest.forecast) self->costliest = (pw_lead){*set, .forecast = expected};
}

/* The first rung on which the culprit grows nearly as fast as at the top. */
static size_t first_clear_rung(const pw_ladder *ladder, const pw_culprit *culprit) {
  size_t at = 2;
  /* An exponential is polished with few repetitions, which leaves room for a steeper one. */
  if (culprit->degree > PW_POLYNOMIAL_DEGREE) {
    at = ladder->rungs.count - 1;
    while (at && pw_reading_count(&ladder->rungs.items[at - 1], culprit->counter) >=
                     PW_TUNED(worst_clear_count) / 4)
      at--;
    return at;
  }
  for (; at + 1 < ladder->rungs.count; at++) {
    const pw_reading *rung = &ladder->rungs.items[at];
    double degree = pw_slope_degree((pw_slope){rung - 2, 3, 0}, culprit->counter);
    if (pw_reading_count(rung, culprit->counter) >= PW_TUNED(worst_clear_count) &&
        pw_reading_count(rung - 2, culprit->counter) >= PW_TUNED(worst_least_excess) &&
        fabs(degree - culprit->degree) < PW_TUNED(worst_bend_degree))
      break;
  }
  return at;
}

static void describe_lead(const pw_pattern_search *self, const pw_ladder *ladder,
                          const pw_culprit *culprit, pw_lead *lead) {
  size_t rung = first_clear_rung(ladder, culprit);
  lead->forecast = forecast(self, ladder->rungs.items, ladder->rungs.count);
  lead->culprit = *culprit;
  lead->size = ladder->rungs.items[rung].size;
  lead->work = ladder->rungs.items[rung].work;
  lead->k = ladder->scales.items[rung];
}

static double worth_of(const pw_pattern_search *self, const pw_lead *lead) {
  return lead->forecast - PW_TUNED(worst_brevity) *
                              (double)pw_pattern_set_length(&lead->set, self->sizer.input_count);
}

static void add_loop(pw_pattern_search *self, const pw_pattern_set *set, const pw_ladder *ladder,
                     const pw_culprit *culprit) {
  pw_culprits_learn(&self->gauge, &self->known, pw_ladder_top(ladder), culprit);
  if (!self->loops.count) self->first_loop_time = pw_budget_now();
  size_t at = 0;
  while (at < self->loops.count &&
         !pw_is_same_line(self->loops.items[at].culprit.place, culprit->place))
    at++;
  pw_lead lead = {.set = *set};
  describe_lead(self, ladder, culprit, &lead);
  if (at == self->loops.count) {
    PW_PUSH(self->loops, lead);
    pw_note_news(self);
  } else if (worth_of(self, &lead) > worth_of(self, &self->loops.items[at])) {
    self->loops.items[at] = lead;
  }
}

static pw_ladder new_ladder(pw_pattern_search *self, const pw_known_culprits *known) {
  uint64_t work = pw_worst_is_gate(self->context) ? PW_TUNED(worst_gate_ladder_work)
                                                  : PW_TUNED(worst_ladder_work);
  return (pw_ladder){.gauge = &self->gauge,
                     .known = known,
                     .most_work = (uint64_t)(self->thrift * (double)work) + self->run_work};
}

/* A ladder that ended early, on a fault, has shown too little. */
static void keep_ladder(pw_pattern_search *self, const pw_pattern_set *set, pw_ladder *ladder) {
  if (ladder->rungs.count < 2) return;
  if (pw_end_is_fault(ladder->end) && PW_LAST(ladder->rungs).size < self->context->options->size)
    ladder->culprits.count = 0;
  for (size_t i = 0; i < ladder->culprits.count; i++)
    add_loop(self, set, ladder, &ladder->culprits.items[i]);
  if (!ladder->culprits.count)
    offer_costly(self, set, forecast(self, ladder->rungs.items, ladder->rungs.count));
}

static void climb(pw_pattern_search *self, const pw_pattern_set *set, uint64_t k) {
  self->known.length = pw_pattern_set_length(set, self->sizer.input_count);
  pw_ladder ladder = new_ladder(self, &self->known);
  pw_sizer_climb(&self->sizer, set, k, &ladder);
  keep_ladder(self, set, &ladder);
  pw_ladder_free(&ladder);
}

bool pw_suspects_have_exponential(const pw_pattern_search *self) {
  for (size_t i = 0; i < self->loops.count; i++)
    if (self->loops.items[i].culprit.degree > PW_POLYNOMIAL_DEGREE) return true;
  return false;
}

/* Patterns that are cut off are not in the pool, so only here can a steeper exponential take the
 * lead from one that is known. */
static void climb_from_start(pw_pattern_search *self, const pw_pattern_set *set) {
  self->known.length = pw_pattern_set_length(set, self->sizer.input_count);
  pw_ladder ladder = {.gauge = &self->gauge,
                      .least_size = pw_sizer_size(&self->sizer, set, self->k),
                      .most_work = 2 * self->run_work};
  pw_sizer_climb(&self->sizer, set, 1, &ladder);
  /* The mutants of an exponential are often too slow at any size, which says nothing new. */
  if (ladder.rungs.count < 2 && ladder.end == PW_END_EFFORT &&
      !pw_suspects_have_exponential(self)) {
    offer_costly(self, set, INFINITY);
    pw_ledger_gap(self->context->ledger, PW_GAP_LIMIT,
                  "a pattern was cut off for its length at every size, so slower inputs exist");
  } else if (ladder.culprits.count && ladder.culprits.items->degree <= PW_POLYNOMIAL_DEGREE) {
    climb(self, set, 1);
  } else {
    keep_ladder(self, set, &ladder);
  }
  pw_ladder_free(&ladder);
}

void pw_suspects_examine(pw_pattern_search *search, const pw_pattern_set *set, uint32_t counter) {
  uint64_t before = pw_effort_spent(search->context);
  size_t loops = search->loops.count;
  if (counter != PW_POOL_TOTAL)
    climb(search, set, search->k);
  else if (may_examine(search, counter))
    climb_from_start(search, set);
  if (search->loops.count == loops)
    *pw_map_at(&search->wasted, counter) += pw_effort_spent(search->context) - before;
}

bool pw_suspects_confirm(pw_pattern_search *search, pw_lead *lead) {
  pw_ladder ladder = new_ladder(search, NULL);
  uint64_t k = 1;
  for (uint64_t fit = PW_MIN(pw_sizer_fit(&search->sizer, &lead->set, lead->size), lead->k);
       8 * k <= fit;)
    k *= 2;
  ladder.least_size = lead->size;
  if (search->thrift >= 1)
    ladder.most_work = PW_MAX(ladder.most_work, PW_TUNED(worst_gate_ladder_work));
  pw_sizer_climb(&search->sizer, &lead->set, k, &ladder);
  bool holds = false;
  for (size_t i = 0; !holds && i < ladder.culprits.count; i++) {
    const pw_culprit *culprit = &ladder.culprits.items[i];
    holds = (!lead->culprit.is_loop || pw_is_same_line(culprit->place, lead->culprit.place)) &&
            culprit->degree >= pw_culprit_least_degree(&lead->culprit);
    if (holds) describe_lead(search, &ladder, culprit, lead);
  }
  pw_ladder_free(&ladder);
  return holds;
}

/* Each pattern gets its turn at one size before any is run at the next. */
static pw_pool_entry *next_to_probe(pw_pattern_search *self) {
  uint64_t wanted = self->context->options->size;
  if (!self->probe_size) self->probe_size = PW_MIN(PW_TUNED(worst_probe_size), wanted);
  for (;; self->probe_at++) {
    if (self->probe_at == self->pool.entries.count) {
      if (self->probe_size == wanted) return NULL;
      self->probe_size = PW_MIN(self->probe_size * PW_TUNED(worst_probe_factor), wanted);
      self->probe_at = 0;
    }
    pw_pool_entry *entry = &self->pool.entries.items[self->probe_at];
    if (entry->places && entry->probed_size < self->probe_size) return entry;
  }
}

static void probe(pw_pattern_search *self, const pw_pattern_set *set, uint64_t size) {
  uint64_t fit = pw_sizer_fit(&self->sizer, set, size), k = 4 * self->k;
  if (fit < k) return;
  while (2 * k <= fit) k *= 2;
  pw_gauge *gauge = &self->gauge;
  for (uint64_t each = k / 2; each <= k; each *= 2)
    pw_sizer_add(&self->sizer, set, pw_sizer_size(&self->sizer, set, each), gauge);
  pw_gauge_run(gauge, self->run_work + PW_TUNED(worst_probe_work) * size, false);
  const pw_reading *readings = gauge->readings.items;
  if (gauge->readings.count < 2) return;
  if (readings[1].end == PW_END_EFFORT) {
    climb(self, set, self->k);
  } else if (readings[0].end == PW_END_RETURNED && readings[1].end == PW_END_RETURNED) {
    pw_pool_cover(&self->pool, gauge, &readings[1]);
    offer_costly(self, set, forecast(self, readings, 2));
    find_unknown(self, set, (pw_slope){readings, 2, pw_sizer_size(&self->sizer, set, 0)});
    if (self->suspects.count) climb(self, set, k / 4);
  }
}

bool pw_suspects_probe(pw_pattern_search *search) {
  pw_pool_entry *entry = search->is_direct || !search->pool.live ? NULL : next_to_probe(search);
  if (!entry) return false;
  uint64_t before = pw_effort_spent(search->context);
  bool is_first = !entry->probed_size;
  entry->probed_size = search->probe_size;
  pw_pattern_set set;
  pw_pattern_set_unpack(&entry->packed, &set);
  /* A pattern that bends already would only be cut off. Its ladder may have been refused. */
  if (!entry->is_steep)
    probe(search, &set, search->probe_size);
  else if (is_first)
    climb(search, &set, search->k);
  search->probing_effort += pw_effort_spent(search->context) - before;
  return true;
}
