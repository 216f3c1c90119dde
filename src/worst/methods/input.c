/* The user's own input, from --input. A smaller size of it is its start, in every dimension. */
#include "worst/methods/rows.h"

#include <inttypes.h>

static void discover(pw_worst_context *context, pw_proposals *proposals) {
  if (context->options->input) pw_proposals_add(proposals, &pw_method_input, NULL);
}

/* False if the part is larger than the whole in some dimension. */
static bool copy_start(const pw_input *whole, pw_input *part) {
  for (size_t i = 0; i < part->count; i++) {
    size_t from = 0, rest = i, stride = 1;
    for (unsigned axis = part->rank; axis-- > 0; stride *= whole->dimensions[axis]) {
      if (part->dimensions[axis] > whole->dimensions[axis]) return false;
      from += rest % part->dimensions[axis] * stride;
      rest /= part->dimensions[axis];
    }
    part->values[i] = whole->values[from];
  }
  return true;
}

static bool make(pw_worst_context *context, void *state, pw_attempt *attempt) {
  (void)state;
  const pw_inputs *whole = context->options->input;
  pw_inputs *inputs = &attempt->inputs;
  bool fits = inputs->size <= whole->size;
  if (fits) pw_inputs_allocate(inputs);
  for (size_t i = 0; fits && i < inputs->count; i++)
    fits = copy_start(&whole->items[i], &inputs->items[i]);
  return fits || pw_error_set(&attempt->failure.why, "the input has no part of size %" PRIu64,
                              inputs->size);
}

const pw_method pw_method_input = {
    .name = "input",
    .role = PW_METHOD_GIVEN,
    .making = PW_MAKING_FILLS,
    .discover = discover,
    .make = make,
};
