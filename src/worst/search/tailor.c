#include "worst/search/tailor.h"

#include "base/tunables.h"

#include <math.h>

enum { POINTS = 3, WORK_FACTOR = 16 };

/* The least total at these sizes: 0 if a run fails, and infinite if all are cut off. */
static double least_total(pw_pattern_search *search, const pw_lead *lead, const uint64_t *sizes,
                          size_t count) {
  pw_gauge *gauge = &search->gauge;
  for (size_t i = 0; i < count; i++) pw_sizer_add(&search->sizer, &lead->set, sizes[i], gauge);
  pw_gauge_run(gauge, WORK_FACTOR * lead->work + search->run_work, false);
  double least = gauge->readings.count ? INFINITY : 0;
  for (size_t i = 0; i < gauge->readings.count; i++) {
    const pw_reading *reading = &gauge->readings.items[i];
    if (reading->end != PW_END_EFFORT)
      least = PW_MIN(least, reading->end == PW_END_RETURNED ? (double)reading->total : 0);
  }
  return least;
}

static double total_at(pw_pattern_search *search, const pw_lead *lead, uint64_t k) {
  return least_total(search, lead, &(uint64_t){pw_sizer_size(&search->sizer, &lead->set, k)}, 1);
}

/* Takes the change if the lead costs less at this k than at its own, and the change mends that. */
static void mend(pw_pattern_search *search, pw_lead *lead, uint64_t k,
                 void (*change)(pw_input_pattern *pattern)) {
  uint64_t size = pw_sizer_size(&search->sizer, &lead->set, k);
  double plain = least_total(search, lead, &size, 1);
  if (plain >= total_at(search, lead, lead->k)) return;
  pw_lead changed = *lead;
  for (size_t input = 0; input < search->sizer.input_count; input++)
    change(&changed.set.inputs[input]);
  changed.k = pw_sizer_fit(&search->sizer, &changed.set, size);
  while (changed.k & (changed.k - 1)) changed.k &= changed.k - 1;
  size =
      pw_sizer_size(&search->sizer, &changed.set, pw_sizer_fit(&search->sizer, &changed.set, size));
  if (least_total(search, &changed, &size, 1) > plain) *lead = changed;
}

static void double_parts(pw_input_pattern *pattern) {
  for (pw_segment *part = &pattern->parts[PW_PART_UNIT]; part <= &pattern->parts[PW_PART_SECOND];
       part += 2)
    pw_segment_append(part, part->elements, part->size);
}

static void round_unit(pw_input_pattern *pattern) { pattern->proportions.is_rounded = true; }

static void mend_repetitions(pw_pattern_search *search, pw_lead *lead) {
  mend(search, lead, lead->k + 2 + lead->k / 8 * 2, round_unit);
  if (!lead->set.inputs->proportions.is_rounded) mend(search, lead, lead->k + 1, double_parts);
}

typedef struct filling {
  pw_pattern_search *search;
  uint64_t sizes[POINTS];
  double total, enough;
  pw_lead plain, *best;
} filling;

static void try_filler(filling *self, size_t input, pw_pattern_part part, size_t at,
                       int32_t value) {
  if (self->total >= self->enough) return;
  pw_lead filled = self->plain;
  pw_segment_splice(&filled.set.inputs[input].parts[part], at, 0,
                    &(pw_element){.value = value, .form = PW_FORM_FILLER}, 1);
  double total = least_total(self->search, &filled, self->sizes, POINTS);
  if (total <= PW_TUNED(worst_edge_progress) * self->total) return;
  self->total = total;
  *self->best = filled;
}

/* Blanks at either end, or one of the pattern's own elements drawn out. */
static void try_fillers(filling *self, size_t input) {
  static const char blanks[] = " \na0";
  const pw_segment *parts = self->plain.set.inputs[input].parts;
  for (size_t i = 0; i < sizeof blanks; i++) {
    try_filler(self, input, PW_PART_SUFFIX, parts[PW_PART_SUFFIX].size, blanks[i]);
    try_filler(self, input, PW_PART_PREFIX, 0, blanks[i]);
    try_filler(self, input, PW_PART_MIDDLE, 0, blanks[i]);
  }
  for (pw_pattern_part part = 0; part < PW_PART_COUNT; part += 2)
    for (size_t at = 0; at < parts[part].size; at++)
      try_filler(self, input, part, at, parts[part].elements[at].value);
}

static void add_filler(pw_pattern_search *search, pw_lead *lead) {
  const pw_sizer *sizer = &search->sizer;
  uint64_t k = lead->k ? lead->k : 2 * search->k;
  uint64_t exact = pw_sizer_size(sizer, &lead->set, k);
  uint64_t next = pw_sizer_size(sizer, &lead->set, k + 1);
  if (next - exact < 2) return;
  filling self = {search, {exact + 1, (exact + next) / 2, next - 1}, .plain = *lead, .best = lead};
  self.enough = PW_TUNED(worst_unspoiled_share) * total_at(search, lead, k);
  self.total = least_total(search, lead, self.sizes, POINTS);
  for (size_t input = 0; input < sizer->input_count; input++) try_fillers(&self, input);
}

/* ---- A limit that refuses the whole input ---- */

static bool is_cut_off(pw_pattern_search *search, const pw_lead *lead, uint64_t k) {
  return isinf(total_at(search, lead, k));
}

/* The most repetitions at which the run is still too long to finish, if it does finish with as many
 * as the size asked for has room for; or 0. */
static uint64_t find_limit(pw_pattern_search *search, const pw_lead *lead) {
  uint64_t low = lead->k,
           high = pw_sizer_fit(&search->sizer, &lead->set, search->context->options->size);
  if (high <= low || is_cut_off(search, lead, high)) return 0;
  while (low < high && !is_cut_off(search, lead, low)) low *= 2;
  if (low >= high) return 0;
  while (high - low > 1) {
    uint64_t middle = low + (high - low) / 2;
    *(is_cut_off(search, lead, middle) ? &low : &high) = middle;
  }
  return low;
}

/* False if there is no such limit, or no filler that the program takes. */
static bool stay_within_limit(pw_pattern_search *search, pw_lead *lead) {
  uint64_t most = find_limit(search, lead), size = search->context->options->size;
  if (!most) return false;
  pw_lead filled = *lead;
  filling self = {search, {size, size, size}, 0, INFINITY, *lead, &filled};
  for (size_t input = 0; input < search->sizer.input_count; input++)
    self.plain.set.inputs[input].proportions.most = (uint32_t)most;
  for (size_t input = 0; input < search->sizer.input_count; input++) try_fillers(&self, input);
  if (isinf(self.total)) *lead = filled;
  return isinf(self.total);
}

void pw_tailor_lead(pw_pattern_search *search, pw_lead *lead) {
  if (search->sizer.is_fixed) return;
  if (lead->k) mend_repetitions(search, lead);
  if (lead->k && stay_within_limit(search, lead)) return;
  if (!search->is_direct) add_filler(search, lead);
}
