#include "worst/methods/baseline.h"

#include "base/random.h"

const char *pw_baseline_name(pw_baseline_kind kind) {
  static const char *const names[PW_BASELINE_KINDS] = {"sorted", "reversed", "constant", "random"};
  return names[kind];
}

static int64_t commonest(const pw_input *input) {
  pw_map counts = {0};
  uint64_t most = 0;
  int64_t best = 0;
  for (size_t i = 0; i < input->count; i++) {
    uint64_t count = ++*pw_map_at(&counts, input->values[i]);
    if (count < most) continue;
    most = count;
    best = pw_input_integer(input, i);
  }
  pw_map_free(&counts);
  return best;
}

pw_baseline pw_baseline_like(const pw_inputs *example) {
  pw_baseline baseline = {.kind = PW_BASELINE_CONSTANT};
  for (size_t i = 0; i < example->count; i++)
    if (!pw_input_is_float(&example->items[i]))
      baseline.constants[i] = commonest(&example->items[i]);
  return baseline;
}

/* The index-th of `count` rising values: consecutive and near 0, or spread over a range too small.
 */
static int64_t rising(int64_t low, int64_t high, size_t index, size_t count) {
  uint64_t span = (uint64_t)high - (uint64_t)low;
  if (span < count - 1) return low + (int64_t)((span + 1) * index / count);
  return PW_MIN(PW_MAX(low, 0), high - (int64_t)(count - 1)) + (int64_t)index;
}

static int64_t element(const pw_baseline *baseline, const pw_inputs *inputs, size_t group,
                       size_t index, pw_random *random) {
  const pw_input *input = &inputs->items[group];
  int64_t low, high;
  pw_input_range(input, &low, &high);
  int64_t chosen;
  if (baseline->kind == PW_BASELINE_RANDOM) {
    /* Without a range, a number as wide as its type would make a loop or an allocation endless. */
    if (!input->bounded && !input->is_text) {
      low = PW_MAX(low, 0);
      high = PW_MIN(high, input->rank ? INT32_MAX : (int64_t)inputs->size);
    }
    chosen = (int64_t)((uint64_t)low + pw_random_below(random, (uint64_t)high - (uint64_t)low + 1));
  } else if (baseline->kind == PW_BASELINE_CONSTANT) {
    chosen = baseline->constants[group];
  } else if (input->rank == 0) {
    /* A scalar beside sorted elements is most likely a key: put it past their end. */
    chosen = baseline->kind == PW_BASELINE_SORTED ? (int64_t)inputs->size : -1;
  } else {
    chosen =
        rising(low, high, baseline->kind == PW_BASELINE_SORTED ? index : input->count - 1 - index,
               input->count);
  }
  return PW_MIN(PW_MAX(chosen, low), high);
}

void pw_baseline_fill(const pw_baseline *baseline, pw_inputs *inputs) {
  pw_inputs_allocate(inputs);
  pw_random random = {baseline->seed};
  for (size_t group = 0; group < inputs->count; group++) {
    pw_input *input = &inputs->items[group];
    for (size_t i = 0; i < input->count; i++)
      input->values[i] = pw_input_encode(input, element(baseline, inputs, group, i, &random));
  }
}
