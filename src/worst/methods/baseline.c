#include "worst/methods/baseline.h"

#include "base/random.h"
#include "worst/core/entry.h"
#include "worst/methods/rows.h"

#include <string.h>

/* The last two are for rows of text, which are slowest to tell apart if only their ends differ. */
typedef enum baseline_kind {
  SORTED,
  REVERSED,
  CONSTANT,
  RANDOM,
  NUMBERED,
  COUNTDOWN,
  KINDS
} baseline_kind;

static const char *const NAMES[KINDS] = {"sorted", "reversed", "constant",
                                         "random", "numbered", "countdown"};

typedef struct baseline {
  baseline_kind kind;
  int64_t constants[PW_MAX_INPUTS]; /* one for each input, moved into its range if need be */
} baseline;

static bool has_strings(const pw_input *input) { return input->is_text && input->rank == 2; }

static void discover(pw_worst_context *context, pw_proposals *proposals) {
  pw_inputs inputs;
  baseline_kind end = NUMBERED;
  if (pw_worst_describe_inputs(context, context->options->size, &inputs))
    for (size_t i = 0; i < inputs.count; i++)
      if (has_strings(&inputs.items[i])) end = KINDS;
  for (baseline_kind kind = 0; kind < end; kind++)
    pw_proposals_add(proposals, &pw_method_baseline, &(baseline){.kind = kind});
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

void pw_baseline_propose_like(const pw_inputs *example, pw_proposals *proposals) {
  baseline like = {.kind = CONSTANT};
  for (size_t i = 0; i < example->count; i++)
    if (!pw_input_is_float(&example->items[i])) like.constants[i] = commonest(&example->items[i]);
  pw_proposals_add(proposals, &pw_method_baseline, &like);
}

/* The index-th of `count` rising values: consecutive and near 0, or spread over a range too small.
 */
static int64_t rising(int64_t low, int64_t high, size_t index, size_t count) {
  uint64_t span = (uint64_t)high - (uint64_t)low;
  if (span < count - 1) return low + (int64_t)((span + 1) * index / count);
  return PW_MIN(PW_MAX(low, 0), high - (int64_t)(count - 1)) + (int64_t)index;
}

/* Each row is its own number, with the characters of the range as digits. NUL is not one. */
static int64_t digit(const pw_input *input, int64_t low, int64_t high, size_t index, bool rises) {
  size_t length = input->dimensions[1], row = index / length;
  uint64_t number = rises ? row : input->dimensions[0] - 1 - row;
  if (high > 0) low = PW_MAX(low, 1);
  uint64_t base = (uint64_t)(high - low) + 1;
  for (size_t place = index % length + 1; number && base > 1 && place < length; place++)
    number /= base;
  return low + (int64_t)(number % base);
}

static int64_t element(const baseline *self, const pw_inputs *inputs, size_t group, size_t index,
                       pw_random *random) {
  const pw_input *input = &inputs->items[group];
  int64_t low, high;
  pw_input_range(input, &low, &high);
  int64_t chosen;
  bool rises = self->kind == SORTED || self->kind == NUMBERED;
  if (self->kind == RANDOM) {
    /* Without a range, a number as wide as its type would make a loop or an allocation endless. */
    if (!input->bounded && !input->is_text) {
      low = PW_MAX(low, 0);
      high = PW_MIN(high, input->rank ? INT32_MAX : (int64_t)inputs->size);
    }
    chosen = (int64_t)((uint64_t)low + pw_random_below(random, (uint64_t)high - (uint64_t)low + 1));
  } else if (self->kind == CONSTANT) {
    chosen = self->constants[group];
  } else if (input->rank == 0) {
    /* A scalar beside sorted elements is most likely a key: put it past their end. */
    chosen = rises ? (int64_t)inputs->size : -1;
  } else if (self->kind >= NUMBERED && has_strings(input)) {
    chosen = digit(input, low, high, index, rises);
  } else {
    chosen = rising(low, high, rises ? index : input->count - 1 - index, input->count);
  }
  return PW_MIN(PW_MAX(chosen, low), high);
}

static void fill(const baseline *self, uint64_t seed, pw_inputs *inputs) {
  pw_inputs_allocate(inputs);
  pw_random random = {seed};
  for (size_t group = 0; group < inputs->count; group++) {
    pw_input *input = &inputs->items[group];
    for (size_t i = 0; i < input->count; i++)
      input->values[i] = pw_input_encode(input, element(self, inputs, group, i, &random));
  }
}

void pw_baseline_fill_random(uint64_t seed, pw_inputs *inputs) {
  fill(&(baseline){.kind = RANDOM}, seed, inputs);
}

bool pw_baseline_is_random(const pw_recipe *recipe) {
  return recipe->method == &pw_method_baseline && ((const baseline *)recipe->state)->kind == RANDOM;
}

static bool make(pw_worst_context *context, void *state, pw_attempt *attempt) {
  fill(state, context->options->seed, &attempt->inputs);
  return true;
}

static bool equals(const pw_worst_context *context, const void *left, const void *right) {
  (void)context;
  const baseline *first = left, *second = right;
  return first->kind == second->kind &&
         memcmp(first->constants, second->constants, sizeof first->constants) == 0;
}

static const char *label(const void *state) { return NAMES[((const baseline *)state)->kind]; }

static void save(const void *state, size_t input_count, json_t *entry) {
  json_t *constants = json_array();
  pw_entry_append_numbers(constants, ((const baseline *)state)->constants, input_count);
  json_object_set_new(entry, "constants", constants);
}

static bool load(const json_t *entry, const pw_inputs *inputs, void *state) {
  baseline *self = state;
  while (self->kind < KINDS && !pw_entry_is_kind(entry, NAMES[self->kind])) self->kind++;
  return self->kind < KINDS && pw_entry_read_numbers(json_object_get(entry, "constants"), 0,
                                                     self->constants, inputs->count);
}

const pw_method pw_method_baseline = {
    .name = "baseline",
    .role = PW_METHOD_BASELINE,
    .making = PW_MAKING_FILLS,
    .state_size = sizeof(baseline),
    .discover = discover,
    .make = make,
    .equals = equals,
    .label = label,
    .save = save,
    .load = load,
};
