#include "worst/search/sizer.h"

#include "worst/patterns/layout.h"

#include <math.h>

enum { SMALL_SIZE = 16 };

static bool describe_pair(const pw_worst_context *context, uint64_t size, pw_inputs pair[2]) {
  return pw_worst_describe_inputs(context, size, &pair[0]) &&
         pw_worst_describe_inputs(context, 2 * size, &pair[1]);
}

bool pw_sizer_open(pw_sizer *sizer, const pw_worst_context *context) {
  *sizer = (pw_sizer){.context = context, .is_fixed = true};
  uint64_t wanted = context->options->size;
  if (!pw_worst_describe_inputs(context, wanted, &sizer->shape)) return false;
  sizer->input_count = PW_MIN(sizer->shape.count, PW_MAX_INPUT_PATTERNS);
  pw_inputs pair[2];
  bool grows = describe_pair(context, SMALL_SIZE, pair) || describe_pair(context, wanted / 2, pair);
  for (size_t i = 0; grows && i < sizer->input_count; i++) {
    const pw_input *small = &pair[0].items[i], *large = &pair[1].items[i];
    sizer->rotates[i] = small->rank == 2 && small->dimensions[1] != large->dimensions[1];
    double rooms[] = {sizer->rotates[i] ? small->dimensions[1] : (double)small->count,
                      sizer->rotates[i] ? large->dimensions[1] : (double)large->count};
    sizer->slope[i] = (rooms[1] - rooms[0]) / (double)PW_MAX(pair[0].size, 1);
    sizer->base[i] = 2 * rooms[0] - rooms[1];
    sizer->is_fixed &= sizer->slope[i] <= 0;
  }
  return sizer->input_count > 0;
}

uint64_t pw_sizer_size(const pw_sizer *sizer, const pw_pattern_set *set, uint64_t k) {
  double size = 0;
  for (size_t i = 0; i < sizer->input_count; i++) {
    if (sizer->slope[i] <= 0) continue;
    double needed = (double)pw_layout_length(&set->inputs[i], k) - sizer->base[i];
    size = PW_MAX(size, ceil(needed / sizer->slope[i]));
  }
  return sizer->is_fixed ? k : (uint64_t)size;
}

uint64_t pw_sizer_fit(const pw_sizer *sizer, const pw_pattern_set *set, uint64_t size) {
  uint64_t low = 0, high = PW_MAX_ELEMENTS;
  while (high - low > 1) {
    uint64_t k = PW_MIN(low + (high - low) / 2, 2 * low + 1);
    *(pw_sizer_size(sizer, set, k) <= size ? &low : &high) = k;
  }
  return low;
}

static bool make(const pw_sizer *sizer, const pw_pattern_set *set, uint64_t size,
                 pw_inputs *inputs) {
  if (!pw_worst_describe_inputs(sizer->context, PW_MAX(size, 1), inputs)) {
    inputs->count = 0;
    return false;
  }
  pw_inputs_allocate(inputs);
  pw_pattern_set_fill(set, inputs);
  return true;
}

bool pw_sizer_add(const pw_sizer *sizer, const pw_pattern_set *set, uint64_t size,
                  pw_gauge *gauge) {
  pw_inputs inputs;
  if (!make(sizer, set, size, &inputs)) return false;
  pw_gauge_add(gauge, &inputs);
  pw_inputs_free(&inputs);
  return true;
}

typedef struct climber {
  const pw_sizer *sizer;
  const pw_pattern_set *set;
} climber;

static bool make_rung(void *data, uint64_t k, pw_inputs *inputs) {
  const climber *self = data;
  return make(self->sizer, self->set, pw_sizer_size(self->sizer, self->set, k), inputs);
}

void pw_sizer_climb(const pw_sizer *sizer, const pw_pattern_set *set, uint64_t first_k,
                    pw_ladder *ladder) {
  ladder->make = make_rung;
  ladder->data = &(climber){sizer, set};
  pw_ladder_climb(ladder, first_k);
  ladder->data = NULL;
}
