#include "worst/search/polish.h"

#include "base/tunables.h"
#include "worst/core/effort.h"
#include "worst/search/mutate.h"
#include "worst/search/suspects.h"

#include <math.h>

enum { POINTS = 3, BATCH = 16, WORK_FACTOR = 16 };

typedef struct climber {
  pw_pattern_search *search;
  const pw_lead *lead;
  uint32_t counter;
  double penalty; /* for each element */
  pw_budget budget;
  pw_pattern_set best;
  double score;
  bool has_gained;
  pw_pattern_set batch[BATCH];
  size_t count;
} climber;

static double count_of(const pw_reading *reading, uint32_t counter) {
  return counter == PW_POOL_TOTAL ? (double)reading->total : pw_reading_count(reading, counter);
}

/* The logarithm of the count at the size asked for, by a + b n + c n^degree through the points. For
 * an exponential it is that of the rate. */
static double extrapolate(const climber *self, const pw_reading *readings) {
  double size[POINTS], count[POINTS], power[POINTS];
  for (size_t i = 0; i < POINTS; i++) {
    size[i] = (double)readings[i].size, count[i] = count_of(&readings[i], self->counter);
    if (readings[i].end != PW_END_RETURNED || (i && size[i] <= size[i - 1])) return 0;
  }
  const pw_culprit *culprit = &self->lead->culprit;
  double seen = pw_slope_degree((pw_slope){readings, POINTS, 0}, culprit->counter);
  if (seen < pw_culprit_least_degree(culprit) || count[2] <= count[1] || count[1] <= 0) return 0;
  double steps[] = {size[1] - size[0], size[2] - size[1]};
  if (culprit->degree > PW_POLYNOMIAL_DEGREE)
    return log(PW_MAX_ELEMENTS * log(count[2] / count[1]) / steps[1]);
  /* A degree that is only a little higher comes of a slow start, and would win by extrapolation. */
  double degree = PW_MIN(seen < 1.75 ? 1.5 : floor(seen + 0.25), ceil(culprit->degree - 0.25));
  double wanted = (double)self->search->context->options->size;
  if (wanted <= size[2]) return log(PW_MAX(count[2] * pow(wanted / size[2], degree), 1));
  for (size_t i = 0; i < POINTS; i++) power[i] = pow(size[i], degree);
  double slope = (count[2] - count[1]) / steps[1], power_slope = (power[2] - power[1]) / steps[1];
  double factor =
      (slope - (count[1] - count[0]) / steps[0]) / (power_slope - (power[1] - power[0]) / steps[0]);
  double bend = pow(wanted, degree) - power[2] - power_slope * (wanted - size[2]);
  return log(count[2] + slope * (wanted - size[2]) + PW_MAX(factor, 0) * bend);
}

static void judge_batch(climber *self) {
  pw_gauge *gauge = &self->search->gauge;
  pw_gauge_run(gauge, WORK_FACTOR * self->lead->work + self->search->run_work, false);
  for (size_t i = 0; i < self->count; i++) {
    size_t length = pw_pattern_set_length(&self->batch[i], self->search->sizer.input_count);
    double score =
        extrapolate(self, gauge->readings.items + POINTS * i) - self->penalty * (double)length;
    if (score <= self->score) continue;
    self->best = self->batch[i];
    self->score = score;
    self->has_gained = true;
  }
  self->count = 0;
}

static void try_pattern(climber *self, const pw_pattern_set *set) {
  const pw_sizer *sizer = &self->search->sizer;
  uint64_t k = self->lead->k;
  pw_inputs ignored;
  uint64_t sizes[POINTS];
  for (size_t i = 0; i < POINTS; i++) {
    sizes[i] = pw_sizer_size(sizer, set, k / 4 << i);
    if (k < 4 || !pw_worst_describe_inputs(sizer->context, sizes[i], &ignored)) return;
  }
  if (pw_budget_left(&self->budget) <= 0) return;
  for (size_t i = 0; i < POINTS; i++) pw_sizer_add(sizer, set, sizes[i], &self->search->gauge);
  self->batch[self->count++] = *set;
  if (self->count == BATCH) judge_batch(self);
}

/* Removes ever shorter runs of elements, from the end of the part. */
static void shorten(climber *self, size_t input, pw_pattern_part part) {
  const pw_segment *held = &self->best.inputs[input].parts[part];
  for (size_t span = held->size; span; span /= 2) {
    do {
      judge_batch(self);
      self->has_gained = false;
      for (size_t at = 0; at + span <= held->size && !self->has_gained; at += (span + 1) / 2) {
        if (part == PW_PART_UNIT && span == held->size) break;
        pw_pattern_set shorter = self->best;
        pw_segment_splice(&shorter.inputs[input].parts[part], at, span, NULL, 0);
        try_pattern(self, &shorter);
      }
      judge_batch(self);
    } while (self->has_gained);
  }
}

/* An element that varies may not need to. */
static void make_plain(climber *self, size_t input, pw_pattern_part part) {
  for (size_t at = 0; at < self->best.inputs[input].parts[part].size; at++) {
    pw_pattern_set plain = self->best;
    pw_element *element = &plain.inputs[input].parts[part].elements[at];
    if (element->form == PW_FORM_PLAIN) continue;
    *element = (pw_element){.value = element->value};
    try_pattern(self, &plain);
    judge_batch(self);
  }
}

static void shorten_all(climber *self) {
  for (size_t input = 0; input < self->search->sizer.input_count; input++)
    for (pw_pattern_part part = PW_PART_COUNT; part-- > 0;) {
      shorten(self, input, part);
      make_plain(self, input, part);
    }
}

static void balance(climber *self, size_t input) {
  static const uint8_t extras[] = {1, 2, 3, 5, 7, 11};
  if (!self->best.inputs[input].parts[PW_PART_SECOND].size) return;
  pw_pattern_set even = self->best;
  for (size_t i = 0; i < 2 * PW_COUNT(extras); i++) {
    pw_pattern_set weighted = even;
    uint8_t *extra = weighted.inputs[input].proportions.extra;
    extra[i % 2] = extras[i / 2], extra[!(i % 2)] = 0;
    try_pattern(self, &weighted);
  }
  judge_batch(self);
}

static void mutate(climber *self) {
  pw_pattern_search *search = self->search;
  for (size_t fruitless = 0;
       fruitless < PW_TUNED(worst_fruitless_polish) && pw_budget_left(&self->budget) > 0;
       fruitless = self->has_gained ? 0 : fruitless + 1) {
    pw_pattern_set child = self->best, mate = self->best;
    size_t input = pw_material_below(&search->material, search->sizer.input_count);
    self->has_gained = false;
    pw_mutate_pattern(&child.inputs[input], &search->sizer.shape.items[input], &mate.inputs[input],
                      &search->material);
    try_pattern(self, &child);
  }
  judge_batch(self);
}

bool pw_polish_lead(pw_pattern_search *search, pw_lead *lead, uint32_t counter, double effort) {
  climber *self = pw_memory_new(1, sizeof *self);
  self->search = search, self->lead = lead, self->counter = counter, self->best = lead->set;
  self->penalty =
      counter == PW_POOL_TOTAL ? PW_TUNED(worst_length_penalty) : PW_TUNED(worst_brevity);
  self->budget = pw_effort_limit(search->context, search->gauge.budget, effort);
  try_pattern(self, &lead->set);
  judge_batch(self);
  double first_score = self->score;
  const pw_pool_entry *steepest = pw_pool_steepest(&search->pool, counter);
  if (steepest) {
    pw_pattern_set other = lead->set;
    pw_pattern_set_unpack(&steepest->packed, &other);
    try_pattern(self, &other);
    judge_batch(self);
  }
  if (self->score > 0) {
    shorten_all(self);
    for (size_t input = 0; input < search->sizer.input_count; input++) balance(self, input);
    double shortened = self->score;
    mutate(self);
    if (self->score > shortened) shorten_all(self);
  }
  pw_lead polished = *lead;
  polished.set = self->best;
  bool is_better = self->score > first_score && pw_suspects_confirm(search, &polished);
  if (is_better) *lead = polished;
  free(self);
  return is_better;
}
